source: |
  WEIGHBRIDGE PRICES

  We weigh you in and out and charge on the difference, rounded up to the next 20 kg.

  Per tonne: rubble £25, green waste £60, mixed waste £180, plasterboard £140.
  Rubble or green waste with more than 5% of anything else in it is charged as mixed.

  Householders: the first 200 kg of each load is free (not plasterboard) on your first 4 visits of the year.
  Traders: no free weight, and a minimum charge of £30 for the weighed load.

  Mattresses are £12 each on top, for everybody. Householders' first mattress on any visit is free.
contract: |
  inputs:
    weight_in: {type: integer, min: 900, max: 4500, unit: kg}
    weight_out: {type: integer, min: 900, max: 3000, unit: kg}
    waste: {type: choice, choices: [rubble, green, mixed, plasterboard]}
    contamination: {type: integer, min: 0, max: 30, unit: "%"}
    customer: {type: choice, choices: [householder, trader]}
    earlier_visits: {type: integer, min: 0, max: 12, label: Visits this year before this one}
    mattresses: {type: integer, min: 0, max: 5}
  accepts: weight_in > weight_out
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.js: |
    const PER_TONNE = { rubble: 25, green: 60, mixed: 180, plasterboard: 140 };

    exports.rule = (load) => {
      const trader = load.customer === "trader";
      let kg = Math.ceil((load.weight_in - load.weight_out) / 20) * 20;
      const spoiled = ["rubble", "green"].includes(load.waste) && load.contamination > 5;
      const rate = PER_TONNE[spoiled ? "mixed" : load.waste];
      if (!trader && load.earlier_visits < 4 && load.waste !== "plasterboard") kg = Math.max(kg - 200, 0);
      let charge = (kg * rate) / 1000;
      if (trader) charge = Math.max(charge, 30);
      charge += 12 * (trader ? load.mattresses : Math.max(load.mattresses - 1, 0));
      return Math.round(charge * 100) / 100;
    };
planted:
  five per cent spoils a load: [rule.js, "contamination > 5", "contamination >= 5"]
  weight is rounded to the nearest 20: [rule.js, "Math.ceil", "Math.round"]
  plasterboard has the free weight: [rule.js, ' && load.waste !== "plasterboard"', ""]
  the minimum is 25: [rule.js, "charge, 30", "charge, 25"]
  a fifth visit has the free weight: [rule.js, "visits < 4", "visits <= 4"]
other:
  contaminated plasterboard is charged as mixed: [rule.js, '["rubble", "green"].includes(load.waste) && ', ""]
  mattresses count towards the minimum: [rule.js, "  if (trader) charge = Math.max(charge, 30);\n", "", "  return Math", "  if (trader) charge = Math.max(charge, 30);\n  return Math"]
  a light load earns a credit: [rule.js, "kg = Math.max(kg - 200, 0)", "kg -= 200"]
  the free mattress ends after four visits: [rule.js, "(trader ? load.mattresses", "(trader || load.earlier_visits >= 4 ? load.mattresses"]
  each weighing is rounded: [rule.js, "Math.ceil((load.weight_in - load.weight_out) / 20) * 20", "(Math.ceil(load.weight_in / 20) - Math.ceil(load.weight_out / 20)) * 20"]
