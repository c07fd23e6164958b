source: |
  # Sore throat

  Give one point each for: a temperature of 38.0 °C or more; pus on the tonsils; tender glands in the neck; no cough; and
  coming within 3 days of the start. Add a point for a child under 15, and take one away from anyone aged 45 or over.

  With 4 points or more, offer an antibiotic. With 2 or 3, take a swab. Otherwise give advice. A patient whose immunity is
  suppressed is offered an antibiotic from 2 points.
contract: |
  inputs:
    age: {type: integer, min: 3, max: 110}
    temperature: {type: number, min: 34, max: 43, places: 1, unit: °C}
    pus: {type: boolean, label: Pus on the tonsils}
    tender_glands: {type: boolean}
    cough: {type: boolean}
    days_ill: {type: integer, min: 0, max: 30}
    immunosuppressed: {type: boolean}
  outputs:
    action: {type: choice, choices: [advice, swab, antibiotic]}
right:
  rule.py: |
    def rule(age, temperature, pus, tender_glands, cough, days_ill, immunosuppressed):
        points = sum([temperature >= 38.0, pus, tender_glands, not cough, days_ill <= 3])
        if age < 15:
            points += 1
        elif age >= 45:
            points -= 1
        if points >= 4 or (immunosuppressed and points >= 2):
            return "antibiotic"
        return "swab" if points >= 2 else "advice"
  rule.js: |
    exports.rule = (p) => {
      let points = 0;
      if (p.temperature >= 38) points++;
      if (p.pus) points++;
      if (p.tender_glands) points++;
      if (!p.cough) points++;
      if (p.days_ill <= 3) points++;
      if (p.age < 15) points++;
      if (p.age >= 45) points--;
      if (points < 2) return "advice";
      return points > 3 || p.immunosuppressed ? "antibiotic" : "swab";
    };
planted:
  38.0 is no fever: [rule.py, ">= 38.0", "> 38.0"]
  day 3 is too late: [rule.js, "<= 3", "< 3"]
  a child is under 16: [rule.py, "age < 15", "age < 16"]
  age 45 loses no point: [rule.js, ">= 45", "> 45"]
  suppressed immunity is enough alone: [rule.py, "(immunosuppressed and points >= 2)", "immunosuppressed"]
other:
  a cough scores: [rule.js, "!p.cough", "p.cough"]
  older patients lose nothing: [rule.py, "    elif age >= 45:\n        points -= 1\n", ""]
  pus and glands share a point: [rule.py, "pus, tender_glands, not", "pus or tender_glands, not"]
  immunity adds one point: [rule.js, "points > 3 || p.immunosuppressed", "points + p.immunosuppressed > 3"]
  the temperature is rounded: [rule.js, "p.temperature >= 38", "Math.round(p.temperature) >= 38"]
