source: |
  What the plan pays in a year

  Preventive care is paid in full and does not touch the deductible. Cosmetic care is not covered. For everything else,
  the member pays the first $500 of the year ($1,000 on the family plan), taking bills in the order listed. After that
  the plan pays 80% in the network and 60% outside it. Emergencies are always treated as in the network. The plan pays
  at most $20,000 a year.
contract: |
  inputs:
    plan: {type: choice, choices: [single, family]}
    bills:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          amount: {type: integer, min: 1, max: 60000, unit: $}
          care: {type: choice, choices: [routine, preventive, emergency, cosmetic]}
          in_network: {type: boolean}
  outputs:
    paid: {type: number, places: 2}
right:
  rule.js: |
    module.exports.rule = ({ plan, bills }) => {
      let deductible = plan === "family" ? 1000 : 500;
      let cents = 0;
      for (const bill of bills) {
        if (bill.care === "cosmetic") continue;
        if (bill.care === "preventive") {
          cents += bill.amount * 100;
          continue;
        }
        const own = Math.min(deductible, bill.amount);
        deductible -= own;
        cents += (bill.amount - own) * (bill.in_network || bill.care === "emergency" ? 80 : 60);
      }
      return Math.min(cents / 100, 20000);
    };
planted:
  the family deductible is 1500: [rule.js, "1000", "1500"]
  half is paid outside: [rule.js, ": 60", ": 50"]
  emergencies outside get less: [rule.js, ' || bill.care === "emergency"', ""]
  cosmetic care is covered: [rule.js, "    if (bill.care === \"cosmetic\") continue;\n", ""]
other:
  a deductible for each bill: [rule.js, "    deductible -= own;\n", ""]
  a small bill uses it all: [rule.js, "deductible -= own", "deductible = 0"]
  a cosmetic bill ends the year: [rule.js, '"cosmetic") continue', '"cosmetic") break']
  prevention is free only in the network: [rule.js, '=== "preventive"', '=== "preventive" && bill.in_network']
  no yearly limit: [rule.js, "Math.min(cents / 100, 20000)", "cents / 100"]
  the limit is for each bill: [rule.js, "Math.min(cents / 100, 20000)", "cents / 100", "cents += (bill.amount - own) * (", "cents += Math.min(20000 * 100, (bill.amount - own) * (", "80 : 60)", "80 : 60))"]
