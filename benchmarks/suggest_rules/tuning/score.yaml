source: |
  # The Harbour chest score

  Add the points. Age 65 to 79 scores 1, and 80 or over scores 2. A breathing rate of 24 or more scores 1, and of 30 or
  more scores 2. Systolic pressure below 95, or diastolic pressure of 55 or less, scores 1. New confusion scores 2,
  except in a patient with dementia, where it scores 1. Oxygen saturation below 92% scores 1; in a patient with COPD the
  limit is 88%. A temperature below 35.5 or above 39.0 scores 1. The total is capped at 7.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 110}
    resp_rate: {type: integer, min: 4, max: 60, label: Breathing rate}
    sbp: {type: integer, min: 50, max: 250, label: Systolic pressure, unit: mmHg}
    dbp: {type: integer, min: 20, max: 150, label: Diastolic pressure, unit: mmHg}
    confusion: {type: boolean}
    dementia: {type: boolean}
    spo2: {type: integer, min: 50, max: 100, label: Oxygen saturation, unit: "%"}
    copd: {type: boolean}
    temperature: {type: number, min: 30, max: 43, places: 1}
  outputs:
    score: {type: integer}
  accepts: dbp < sbp
right:
  rule.py: |
    AGE_POINTS = [(80, 2), (65, 1)]
    RATE_POINTS = [(30, 2), (24, 1)]

    def points(value, table):
        return next((score for start, score in table if value >= start), 0)

    def rule(p):
        total = points(p["age"], AGE_POINTS) + points(p["resp_rate"], RATE_POINTS)
        total += p["sbp"] < 95 or p["dbp"] <= 55
        if p["confusion"]:
            total += 1 if p["dementia"] else 2
        total += p["spo2"] < (88 if p["copd"] else 92)
        total += p["temperature"] < 35.5 or p["temperature"] > 39.0
        return min(total, 7)
  rule.js: |
    function rule({ age, resp_rate, sbp, dbp, confusion, dementia, spo2, copd, temperature }) {
      let score = 0;
      if (age >= 80) score += 2;
      else if (age >= 65) score += 1;
      if (resp_rate >= 30) score += 2;
      else if (resp_rate >= 24) score += 1;
      if (sbp < 95 || dbp <= 55) score += 1;
      if (confusion) score += dementia ? 1 : 2;
      const limit = copd ? 88 : 92;
      if (spo2 < limit) score += 1;
      if (temperature < 35.5 || temperature > 39) score += 1;
      return Math.min(score, 7);
    }
    module.exports = { rule };
planted:
  diastolic 55 scores nothing: [rule.js, "dbp <= 55", "dbp < 55"]
  39.0 scores: [rule.py, "> 39.0", ">= 39.0"]
  both pressures are needed: [rule.py, "95 or p", "95 and p"]
  the COPD limit is 89: [rule.js, "88", "89"]
  a rate of 30 scores 1: [rule.js, "rate >= 30", "rate > 30"]
other:
  no cap: [rule.py, "min(total, 7)", "total"]
  dementia is ignored: [rule.js, "dementia ? 1 : 2", "2"]
  the age bands add up: [rule.js, "else if (age", "if (age"]
  each pressure scores: [rule.py, 'p["sbp"] < 95 or p["dbp"] <= 55', '(p["sbp"] < 95) + (p["dbp"] <= 55)']
  a low temperature is left out: [rule.js, "temperature < 35.5 || ", ""]
  an older guideline's pressures: [rule.py, "< 95", "< 90", "<= 55", "<= 60"]
