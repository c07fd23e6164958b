source: |
  Refer an adult for weight-loss surgery if their body mass index is 40 or more, or at least 35 with type 2 diabetes, high blood
  pressure or sleep apnoea. With diabetes found in the last 10 years, an index of 30 is enough. Lower each index by 2.5 for a
  person of South Asian family background.

  They must first have spent 6 months in a weight programme, unless their index is over 50. Do not refer in pregnancy.
contract: |
  inputs:
    age: {type: integer, min: 12, max: 100}
    bmi: {type: number, min: 15, max: 80, places: 1, label: Body mass index}
    years_with_diabetes: {type: integer, min: 0, max: 60, may_be_none: true}
    high_blood_pressure: {type: boolean}
    sleep_apnoea: {type: boolean}
    south_asian: {type: boolean}
    programme_months: {type: integer, min: 0, max: 36}
    pregnant: {type: boolean}
  outputs:
    refer: {type: boolean}
right:
  rule.py: |
    def rule(age, bmi, years_with_diabetes, high_blood_pressure, sleep_apnoea, south_asian, programme_months, pregnant):
        if age < 18 or pregnant:
            return False
        if programme_months < 6 and bmi <= 50:
            return False
        diabetes = years_with_diabetes is not None
        needed = 40
        if diabetes or high_blood_pressure or sleep_apnoea:
            needed = 35
        if diabetes and years_with_diabetes <= 10:
            needed = 30
        return bmi >= needed - (2.5 if south_asian else 0)
  rule.js: |
    exports.rule = (p) => {
      const index = p.bmi + (p.south_asian ? 2.5 : 0);
      const diabetes = p.years_with_diabetes !== null;
      const ill = diabetes || p.high_blood_pressure || p.sleep_apnoea;
      const heavy = index >= 40 || (ill && index >= 35) || (diabetes && p.years_with_diabetes <= 10 && index >= 30);
      const prepared = p.programme_months >= 6 || p.bmi > 50;
      return p.age >= 18 && !p.pregnant && heavy && prepared;
    };
planted:
  an index of 35 is too low: [rule.js, "index >= 35", "index > 35"]
  six months is too short: [rule.py, "< 6", "<= 6"]
  sleep apnoea does not count: [rule.js, " || p.sleep_apnoea", ""]
  pregnancy does not matter: [rule.py, " or pregnant", ""]
  recent means five years: [rule.py, "<= 10", "<= 5"]
other:
  diabetes found this year is no diabetes: [rule.js, "p.years_with_diabetes !== null", "Boolean(p.years_with_diabetes)"]
  only the highest index is lowered: [rule.py, "2.5 if south_asian else", "2.5 if south_asian and needed == 40 else"]
  everyone needs the programme: [rule.js, " || p.bmi > 50", ""]
  the index is raised instead: [rule.py, "needed - (", "needed + ("]
  recent diabetes is forgotten: [rule.js, " || (diabetes && p.years_with_diabetes <= 10 && index >= 30)", ""]
