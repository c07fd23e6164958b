source: |
  FY26 sales plan: quarterly commission

  Credited sales = new business + half of renewals - cancellations (never below zero).

  * Below 60% of quota: no commission.
  * From 60%: 5% of all credited sales up to quota, and 9% of the part above quota.
  * Reps in their first 6 months (tenure 0 to 5) skip the 60% gate and are guaranteed $1,500.
  * Kicker: $750 for 5 or more new customers, provided quota was met.
  * Total payout, kicker included, is capped at $12,000.
  * Reps on a performance plan receive 75% of the capped figure. The new-rep guarantee still holds in full.

  Round the payout to the nearest dollar, halves up.
contract: |
  inputs:
    quota: {type: integer, min: 20000, max: 150000}
    new_business: {type: integer, min: 0, max: 160000}
    renewals: {type: integer, min: 0, max: 80000}
    cancellations: {type: integer, min: 0, max: 30000}
    tenure: {type: integer, min: 0, max: 36, unit: months}
    new_customers: {type: integer, min: 0, max: 12}
    performance_plan: {type: boolean}
  outputs:
    dollars: {type: integer}
right:
  rule.js: |
    exports.rule = (r) => {
      const sales = Math.max(r.new_business + r.renewals / 2 - r.cancellations, 0);
      const ramping = r.tenure < 6;
      if (!ramping && sales * 100 < r.quota * 60) return 0;
      let cents = 5 * Math.min(sales, r.quota) + 9 * Math.max(sales - r.quota, 0);
      if (r.new_customers >= 5 && sales >= r.quota) cents += 75000;
      cents = Math.min(cents, 1200000);
      if (r.performance_plan) cents *= 0.75;
      if (ramping) cents = Math.max(cents, 150000);
      return Math.round(cents / 100);
    };
planted:
  month six is still new: [rule.js, "< 6;", "<= 6;"]
  the kicker needs no quota: [rule.js, " && sales >= r.quota", ""]
  the gate is 65 percent: [rule.js, "* 60", "* 65"]
  the payout is rounded down: [rule.js, "Math.round", "Math.floor"]
  five customers are too few: [rule.js, ">= 5", "> 5"]
other:
  the kicker is outside the cap: [rule.js, "  cents = Math.min(cents, 1200000);\n", "", "  if (r.new_customers", "  cents = Math.min(cents, 1200000);\n  if (r.new_customers"]
  a performance plan cuts the guarantee: [rule.js, "  if (r.performance_plan) cents *= 0.75;\n", "", "  return Math", "  if (r.performance_plan) cents *= 0.75;\n  return Math"]
  cancellations are halved with renewals: [rule.js, "r.renewals / 2 - r.cancellations", "(r.renewals - r.cancellations) / 2"]
  the kicker tests new business alone: [rule.js, "&& sales >= r.quota", "&& r.new_business >= r.quota"]
  new reps under the gate get only the guarantee: [rule.js, "if (!ramping && sales * 100 < r.quota * 60) return 0;", "if (sales * 100 < r.quota * 60) return ramping ? 1500 : 0;"]
