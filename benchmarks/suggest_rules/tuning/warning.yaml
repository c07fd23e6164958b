source: |
  Add the points for each sign.

  | sign | 0 | 1 | 2 |
  |---|---|---|---|
  | Breaths a minute | 12 to 20 | 9 to 11, or 21 to 24 | 8 or fewer, or 25 or more |
  | Oxygen saturation | 96% or more | 92 to 95% | 91% or less |
  | Temperature | 36.1 to 38.0 °C | 36.0 or less, or 38.1 to 39.0 | over 39.0 |

  Add 2 points for supplemental oxygen, and 3 for any state other than alert. In chronic lung disease, a saturation of
  88% or more scores nothing. Call a doctor at a total of 5 or more, and for anyone who is not alert.
contract: |
  inputs:
    breaths: {type: integer, min: 4, max: 60}
    saturation: {type: integer, min: 60, max: 100, unit: "%"}
    temperature: {type: number, min: 32, max: 43, places: 1, unit: °C}
    on_oxygen: {type: boolean}
    state: {type: choice, choices: [alert, confused, drowsy, unresponsive]}
    lung_disease: {type: boolean}
  outputs:
    total: {type: integer}
    call_doctor: {type: boolean}
right:
  rule.py: |
    def rule(breaths, saturation, temperature, on_oxygen, state, lung_disease):
        total = 0
        if breaths <= 8 or breaths >= 25:
            total += 2
        elif breaths <= 11 or breaths >= 21:
            total += 1
        if not (lung_disease and saturation >= 88):
            total += 2 if saturation <= 91 else 1 if saturation <= 95 else 0
        if temperature > 39.0:
            total += 2
        elif temperature <= 36.0 or temperature > 38.0:
            total += 1
        if on_oxygen:
            total += 2
        unwell = state != "alert"
        if unwell:
            total += 3
        return {"total": total, "call_doctor": total >= 5 or unwell}
  rule.js: |
    const band = (value, rows) => rows.find(([most]) => value <= most)[1];
    exports.rule = (p) => {
      const breathing = band(p.breaths, [[8, 2], [11, 1], [20, 0], [24, 1], [Infinity, 2]]);
      const exempt = p.lung_disease && p.saturation >= 88;
      const oxygen = exempt ? 0 : band(p.saturation, [[91, 2], [95, 1], [Infinity, 0]]);
      const heat = band(p.temperature, [[36, 1], [38, 0], [39, 1], [Infinity, 2]]);
      const alert = p.state === "alert";
      const total = breathing + oxygen + heat + (p.on_oxygen ? 2 : 0) + (alert ? 0 : 3);
      return {total, call_doctor: total >= 5 || !alert};
    };
planted:
  25 breaths scores one: [rule.py, "breaths >= 25", "breaths > 25"]
  38.0 is a fever: [rule.py, "temperature > 38.0", "temperature >= 38.0"]
  a doctor only above five: [rule.js, "total >= 5", "total > 5"]
  oxygen scores one: [rule.js, "p.on_oxygen ? 2", "p.on_oxygen ? 1"]
  lung disease always exempts: [rule.js, " && p.saturation >= 88", ""]
other:
  confusion counts as alert: [rule.py, 'state != "alert"', 'state in ("drowsy", "unresponsive")']
  cold scores nothing: [rule.js, "[36, 1], ", ""]
  no exemption for lung disease: [rule.js, "exempt ? 0 : ", ""]
  oxygen replaces the saturation points: [rule.js, "oxygen + heat + (p.on_oxygen ? 2 : 0)", "heat + (p.on_oxygen ? 2 : oxygen)"]
  the doctor is called by the total alone: [rule.py, " or unwell}", "}"]
