source: |
  Harvest purchase terms: barley

  Loads are rejected above 19.0% moisture or above 12% screenings.

  Weight. For moisture above 14.5%, the delivered weight is reduced by 1.2% for each percentage point of the excess, pro rata. There is no bonus for drier grain.

  Price. Feed barley is £160 a tonne. A malting premium of £35 is added where nitrogen is between 1.45% and 1.85% inclusive and germination is at least 98%; a load
  with no germination result is paid as feed. Screenings above 6% cost £2 a tonne for each point over, on malting loads only.

  Charges. Loads above 16.0% moisture bear a drying charge of £8 per tonne delivered, which is waived for members. Our haulage, where used, is £6 per tonne delivered with a minimum
  of £60. Nothing is paid or charged on a rejected load.
contract: |
  inputs:
    tonnes: {type: number, min: 2, max: 30, places: 1}
    moisture: {type: number, min: 11, max: 20, places: 1}
    screenings: {type: integer, min: 0, max: 14}
    nitrogen: {type: number, min: 1.3, max: 2.1, places: 2}
    germination: {type: integer, min: 92, max: 100, may_be_unknown: true}
    member: {type: boolean}
    haulage: {type: boolean}
  outputs:
    pounds: {type: number, places: 2, tolerance: 0.01}
right:
  rule.js: |
    exports.rule = (load) => {
      if (load.moisture > 19 || load.screenings > 12) return 0;
      const excess = Math.max(load.moisture - 14.5, 0);
      const weight = load.tonnes * (1 - 0.012 * excess);
      const germinates = load.germination !== null && load.germination >= 98;
      const malting = germinates && load.nitrogen >= 1.45 && load.nitrogen <= 1.85;
      let price = 160;
      if (malting) price += 35 - 2 * Math.max(load.screenings - 6, 0);
      let due = weight * price;
      if (load.moisture > 16 && !load.member) due -= 8 * load.tonnes;
      if (load.haulage) due -= Math.max(6 * load.tonnes, 60);
      return Math.round(due * 100) / 100;
    };
planted:
  nitrogen of 1.85 is too high: [rule.js, "<= 1.85", "< 1.85"]
  rejection needs both faults: [rule.js, "19 || load", "19 && load"]
  members pay for drying: [rule.js, " && !load.member", ""]
  germination of 97 is enough: [rule.js, ">= 98", ">= 97"]
  the excess is rounded up to whole points: [rule.js, "Math.max(load.moisture - 14.5, 0)", "Math.max(Math.ceil(load.moisture - 14.5), 0)"]
other:
  dry grain gains weight: [rule.js, "Math.max(load.moisture - 14.5, 0)", "load.moisture - 14.5"]
  feed loads lose for screenings too: [rule.js, "price += 35 - 2 *", "price += 35;\n  price -= 2 *"]
  drying is charged on the reduced weight: [rule.js, "8 * load.tonnes", "8 * weight"]
  a missing germination result passes: [rule.js, "!== null &&", "=== null ||"]
  the haulage minimum is used as a maximum: [rule.js, "Math.max(6 *", "Math.min(6 *"]
