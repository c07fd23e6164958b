source: |
  # Autumn booster

  A booster is due to anyone aged 70 or over on the day of the clinic, and to those aged 16 or over who live in a care
  home or have a diagnosis whose code begins with D80, D81 or N18. Codes are recorded in either letter case. At least 91
  days must have passed since the last dose, or the person must wait. A person with a severe allergy is never given it.
contract: |
  inputs:
    date_of_birth: {type: date}
    clinic_date: {type: date, min: 2024-01-01, max: 2026-12-31}
    last_dose: {type: date, min: 2021-01-01, max: 2026-12-31, may_be_none: true}
    care_home: {type: boolean}
    diagnoses: {type: list, max_length: 5, of: {type: text, pattern: '[A-Za-z][0-9]{2}(\.[0-9])?'}}
    allergy: {type: choice, choices: [no allergy, mild, severe]}
  outputs:
    advice: {type: choice, choices: [due, wait, not due]}
  accepts: date_of_birth <= clinic_date and (last_dose is none or date_of_birth <= last_dose <= clinic_date)
right:
  rule.py: |
    RISK_CODES = ("D80", "D81", "N18")

    def age_on(born, day):
        return day.year - born.year - ((day.month, day.day) < (born.month, born.day))

    def rule(date_of_birth, clinic_date, last_dose, care_home, diagnoses, allergy):
        age = age_on(date_of_birth, clinic_date)
        at_risk = care_home or any(code.upper().startswith(RISK_CODES) for code in diagnoses)
        if allergy == "severe" or not (age >= 70 or (age >= 16 and at_risk)):
            return "not due"
        if last_dose is not None and (clinic_date - last_dose).days < 91:
            return "wait"
        return "due"
  rule.js: |
    exports.rule = function (p) {
      if (p.allergy === "severe") return "not due";
      let age = p.clinic_date.slice(0, 4) - p.date_of_birth.slice(0, 4);
      if (p.clinic_date.slice(5) < p.date_of_birth.slice(5)) age -= 1;
      const coded = p.diagnoses.some((code) => ["D80", "D81", "N18"].includes(code.slice(0, 3).toUpperCase()));
      if (age < (p.care_home || coded ? 16 : 70)) return "not due";
      const days = p.last_dose ? (new Date(p.clinic_date) - new Date(p.last_dose)) / 86400000 : Infinity;
      return days >= 91 ? "due" : "wait";
    };
planted:
  day 91 waits: [rule.js, ">= 91", "> 91"]
  16 is too young: [rule.py, "age >= 16", "age > 16"]
  letter case counts: [rule.py, ".upper()", ""]
  the birthday is a day late: [rule.js, "slice(5) < p", "slice(5) <= p"]
  the age is 75: [rule.js, "70", "75"]
  a care home alone is not enough: [rule.py, "care_home or any", "care_home and any"]
other:
  age by the year alone: [rule.py, " - ((day.month, day.day) < (born.month, born.day))", ""]
  years of 365 days: [rule.py, "age_on(date_of_birth, clinic_date)", "(clinic_date - date_of_birth).days // 365"]
  a code is left out: [rule.js, '"D81", ', ""]
  whole codes only: [rule.js, ".slice(0, 3)", ""]
  only the first diagnosis: [rule.py, "in diagnoses)", "in diagnoses[:1])"]
  no lower age: [rule.py, "(age >= 16 and at_risk)", "at_risk"]
