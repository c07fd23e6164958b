source: |
  A full-time student under 25 gets a bursary of £1,200 if household income is £21,000 or less, and £600 if it is no more
  than £34,000. Take £2,500 off the income for each other dependent child in the home. Part-time students get half.

  A student who has been in care gets £2,000 whatever their income, age or mode of study. Nobody repeating a year is paid.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 70}
    income: {type: integer, min: 0, max: 200000, unit: pounds}
    other_children: {type: integer, min: 0, max: 6}
    mode: {type: choice, choices: [full-time, part-time]}
    care_leaver: {type: boolean, label: Has been in care}
    repeating: {type: boolean, label: Repeating a year}
  outputs:
    pounds: {type: integer}
right:
  rule.py: |
    def rule(age, income, other_children, mode, care_leaver, repeating):
        if repeating:
            return 0
        if care_leaver:
            return 2000
        if age >= 25:
            return 0
        assessed = income - 2500 * other_children
        award = 1200 if assessed <= 21000 else 600 if assessed <= 34000 else 0
        return award // 2 if mode == "part-time" else award
  rule.js: |
    exports.rule = (s) => {
      if (s.repeating) return 0;
      if (s.care_leaver) return 2000;
      const assessed = s.income - s.other_children * 2500;
      let award = 0;
      if (assessed <= 34000) award = 600;
      if (assessed <= 21000) award = 1200;
      if (s.mode !== "full-time") award /= 2;
      return s.age < 25 ? award : 0;
    };
planted:
  age 25 is young enough: [rule.js, "< 25", "<= 25"]
  21,000 is in the lower band: [rule.py, "<= 21000", "< 21000"]
  the upper limit is 35,000: [rule.js, "34000", "35000"]
  repeating does not matter: [rule.py, "    if repeating:\n        return 0\n", ""]
  a child is worth 2,000: [rule.py, "2500", "2000"]
other:
  care comes before repeating: [rule.js, "if (s.repeating) return 0;", "if (s.repeating && !s.care_leaver) return 0;"]
  only one child is allowed for: [rule.py, "2500 * other_children", "2500 * min(other_children, 1)"]
  a part-time care leaver gets half: [rule.js, "return 2000", 'return s.mode === "full-time" ? 2000 : 1000']
  children count only for the full award: [rule.js, "assessed <= 34000", "s.income <= 34000"]
  part-time students get nothing: [rule.py, "award // 2", "0"]
