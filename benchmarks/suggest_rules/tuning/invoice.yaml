source: |
  Late payment

  1. An invoice falls due 30 days after it is issued, or 45 for a public body. If that is a Saturday or Sunday, it falls
     due on the Monday.
  2. Payment up to 5 days late costs nothing. Otherwise interest runs from the due date at 8% a year, on a year of 365 days.
  3. A fee is added to any interest: £40 on a debt below £1,000, £70 below £10,000, and £100 otherwise. Consumers pay no fee.
  4. Nothing is charged on a disputed invoice. Charges never exceed a quarter of the debt.
contract: |
  inputs:
    issued: {type: date, min: 2022-01-01, max: 2027-12-31}
    paid: {type: date, min: 2022-01-01, max: 2029-12-31}
    debt: {type: number, min: 1, max: 250000, places: 2}
    customer: {type: choice, choices: [business, public body, consumer]}
    disputed: {type: boolean, may_be_unknown: true}
  outputs:
    late: {type: boolean}
    charge: {type: number, places: 2, tolerance: 0.01}
  accepts: issued <= paid
right:
  rule.js: |
    const DAY = 86400000;
    exports.rule = ({ issued, paid, debt, customer, disputed }) => {
      let due = Date.parse(issued) + (customer === "public body" ? 45 : 30) * DAY;
      while ([0, 6].includes(new Date(due).getUTCDay())) due += DAY;
      const days = (Date.parse(paid) - due) / DAY;
      const late = days > 0;
      if (disputed || days <= 5) return { late, charge: 0 };
      const fee = customer === "consumer" ? 0 : debt < 1000 ? 40 : debt < 10000 ? 70 : 100;
      const charge = Math.min(fee + (debt * 0.08 * days) / 365, debt / 4);
      return { late, charge: Math.round(charge * 100) / 100 };
    };
planted:
  the due day is late: [rule.js, "days > 0", "days >= 0"]
  five days cost: [rule.js, "<= 5", "< 5"]
  10000 has the middle fee: [rule.js, "< 10000", "<= 10000"]
  a year of 360 days: [rule.js, "365", "360"]
  consumers pay the fee: [rule.js, 'customer === "consumer" ? 0 : ', ""]
other:
  Saturday is a working day: [rule.js, "[0, 6]", "[0]"]
  interest runs from the end of grace: [rule.js, "0.08 * days", "0.08 * (days - 5)"]
  only interest is capped: [rule.js, "Math.min(fee + (", "fee + Math.min(("]
  a disputed invoice is never late: [rule.js, "late = days > 0", "late = days > 0 && !disputed"]
  no cap: [rule.js, "Math.min(fee + (debt * 0.08 * days) / 365, debt / 4)", "fee + (debt * 0.08 * days) / 365"]
