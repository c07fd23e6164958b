source: |
  Moving for work? Here is what the company contributes.

  You qualify when your new office is at least 50 miles from your current home and your contract is permanent or runs for 12 months or longer.

  We refund your removal invoice in full up to $2,000, and half of anything beyond that. On top comes a settling-in payment of 4% of salary
  for homeowners or 2% for renters, rounded down to whole dollars, and $300 for each dependant who moves with you, for up to four dependants.

  The whole package is limited to $8,000. If it was you who asked for the transfer, you receive half of what you would otherwise have been paid.
  Any advance we have given you is then taken off. We never ask for an advance back, so the balance is never less than zero.
contract: |
  inputs:
    miles: {type: integer, min: 0, max: 800}
    contract_months: {type: integer, min: 1, max: 48, may_be_none: true, meaning: None for a permanent contract.}
    invoice: {type: integer, min: 0, max: 9000, unit: dollars}
    salary: {type: integer, min: 20000, max: 160000, unit: dollars}
    homeowner: {type: boolean}
    dependants: {type: integer, min: 0, max: 7}
    own_request: {type: boolean}
    advance: {type: integer, min: 0, max: 3000, unit: dollars}
  outputs:
    balance: {type: number, places: 2}
right:
  rule.js: |
    exports.rule = (e) => {
      const longEnough = e.contract_months === null || e.contract_months >= 12;
      if (e.miles < 50 || !longEnough) return 0;
      const removal = e.invoice <= 2000 ? e.invoice : 2000 + (e.invoice - 2000) / 2;
      const settling = Math.floor((e.salary * (e.homeowner ? 4 : 2)) / 100);
      const family = 300 * Math.min(e.dependants, 4);
      let total = Math.min(removal + settling + family, 8000);
      if (e.own_request) total /= 2;
      return Math.max(total - e.advance, 0);
    };
planted:
  fifty miles is too near: [rule.js, "e.miles < 50", "e.miles <= 50"]
  either condition qualifies: [rule.js, "50 || !longEnough", "50 && !longEnough"]
  the settling-in payment is rounded to the nearest: [rule.js, "Math.floor", "Math.round"]
  three dependants at most: [rule.js, "e.dependants, 4", "e.dependants, 3"]
  the limit is 8500: [rule.js, "8000", "8500"]
other:
  a permanent contract is too short: [rule.js, "e.contract_months === null || ", ""]
  halving comes before the limit: [rule.js, "Math.min(removal + settling + family, 8000)", "removal + settling + family", "Math.max(total - e.advance", "Math.max(Math.min(total, 8000) - e.advance"]
  the balance can be negative: [rule.js, "Math.max(total - e.advance, 0)", "total - e.advance"]
  dependants are paid outside the limit: [rule.js, "settling + family, 8000)", "settling, 8000) + family"]
  the advance comes off before halving: [rule.js, "family, 8000);", "family, 8000) - e.advance;", "total - e.advance, 0", "total, 0"]
