source: |
  ## Section B – Cutting your trip short

  ### ✔ What is covered

  **We** will pay for the unused part of **your** prepaid trip costs if **you** have to come home early because of
  illness, a bereavement or a fire or burglary at **your home**. **We** work this out pro rata, on the number of nights
  lost out of the nights booked.

  | | Essential | Classic | Premier |
  |---|---|---|---|
  | Most **we** will pay | £1,000 | £3,000 | £7,500 |
  | **Excess** | £150 | £95 | Nil |
  | Fire or burglary at **home** | Not covered | ✔ | ✔ |

  ### ✘ What is not covered

  1. The **excess**, which **we** take off before applying the limit. If **you** were aged 70 or over when the policy
     started, the **excess** is doubled for illness claims. There is no **excess** if **you** bought Excess Waiver.
  2. Any claim where fewer than two (2) nights are lost.
  3. Illness arising from a **pre-existing medical condition**, unless **you** declared it and **we** accepted it.
  4. Trips booked to last more than 31 nights (45 nights on Premier).

  > **Please note:** You must call our 24-hour Assistance Line *before* you travel home. If you don't, we'll reduce the
  > amount we would otherwise have paid by a quarter. Payments are rounded to the nearest penny.
contract: |
  inputs:
    product_code: {type: choice, choices: [TRV-ESS, TRV-CLS, TRV-PRM]}
    addons: {type: list, max_length: 3, of: {type: choice, choices: [XS_WAIVER, WINTER, GADGET]}}
    age_at_inception: {type: integer, min: 18, max: 95}
    cause: {type: choice, choices: [MEDICAL, DEATH, HOME_FIRE, HOME_THEFT, WORK, OTHER]}
    pemc_status: {type: choice, choices: [UNRELATED, UNDECLARED, DECLINED, ACCEPTED]}
    trip_cost_pence: {type: integer, min: 0, max: 2500000}
    nights_booked: {type: integer, min: 1, max: 90}
    nights_used: {type: integer, min: 0, max: 90}
    assistance_called: {type: boolean}
  accepts: nights_used <= nights_booked
  outputs:
    settlement_pence: {type: integer, min: 0}
right:
  rule.js: |
    const PLANS = {
      "TRV-ESS": { limit: 100000, excess: 15000, nights: 31, home: false },
      "TRV-CLS": { limit: 300000, excess: 9500, nights: 31, home: true },
      "TRV-PRM": { limit: 750000, excess: 0, nights: 45, home: true },
    };

    exports.rule = (c) => {
      const plan = PLANS[c.product_code];
      const illness = c.cause === "MEDICAL";
      const covered = illness || c.cause === "DEATH" || (plan.home && c.cause.startsWith("HOME_"));
      const lost = c.nights_booked - c.nights_used;
      if (!covered || lost < 2 || c.nights_booked > plan.nights) return 0;
      if (illness && ["UNDECLARED", "DECLINED"].includes(c.pemc_status)) return 0;
      let excess = plan.excess;
      if (illness && c.age_at_inception >= 70) excess *= 2;
      if (c.addons.includes("XS_WAIVER")) excess = 0;
      const loss = (c.trip_cost_pence * lost) / c.nights_booked;
      let payable = Math.max(0, Math.min(loss - excess, plan.limit));
      if (!c.assistance_called) payable *= 0.75;
      return Math.round(Number(payable.toFixed(6)));
    };
planted:
  two nights are too few: [rule.js, "lost < 2", "lost <= 2"]
  seventy has the single excess: [rule.js, ">= 70", "> 70"]
  Essential covers the home: [rule.js, "plan.home && ", ""]
  Premier stops at 31 nights: [rule.js, "nights: 45", "nights: 31"]
  rounded down: [rule.js, "Math.round", "Math.floor"]
other:
  the excess comes off after the limit: [rule.js, "Math.min(loss - excess, plan.limit)", "Math.min(loss, plan.limit) - excess"]
  the excess is doubled for any cause: [rule.js, "illness && c.age", "c.age"]
  declaring a condition is enough: [rule.js, '["UNDECLARED", "DECLINED"].includes(c.pemc_status)', 'c.pemc_status === "UNDECLARED"']
  the waiver removes only the standard excess: [rule.js, ")) excess = 0", ")) excess -= plan.excess"]
  the length of the trip is the nights used: [rule.js, "c.nights_booked > plan", "c.nights_used > plan"]
