source: |
  The carer's payment is for a person aged 16 or over who spends at least 35 hours a week caring for someone who
  receives the middle or higher rate of disability support. Hours spent caring for different people cannot be added up.

  The carer must earn no more than £151 a week, after taking off half of their pension contributions and what they pay
  for replacement care while they work. Replacement care counts only up to half of the earnings that are left after the
  pension deduction.

  A student with 21 or more hours of classes a week cannot claim, unless the course has been formally suspended. If it
  is not known whether another person already claims for the same care, a claim that meets every other condition is
  referred to an officer. If another person does claim, it is refused.
contract: |
  inputs:
    age: {type: integer, min: 12, max: 90}
    cared_for:
      type: list
      min_length: 1
      max_length: 3
      of:
        type: group
        fields:
          hours: {type: integer, min: 1, max: 56, unit: hours a week}
          rate: {type: choice, choices: [no award, lower, middle, higher]}
    earnings: {type: number, min: 0, max: 600, places: 2, unit: pounds a week}
    pension: {type: number, min: 0, max: 100, places: 2, unit: pounds a week, label: Pension contributions}
    replacement_care: {type: number, min: 0, max: 250, places: 2, unit: pounds a week}
    class_hours: {type: integer, min: 0, max: 40}
    course_suspended: {type: boolean}
    other_claimant: {type: boolean, may_be_unknown: true}
  accepts: pension <= earnings
  outputs:
    decision: {type: choice, choices: [awarded, referred, refused]}
right:
  rule.py: |
    from decimal import Decimal

    def rule(age, cared_for, earnings: Decimal, pension: Decimal, replacement_care: Decimal,
             class_hours, course_suspended, other_claimant):
        hours = [each["hours"] for each in cared_for if each["rate"] in ("middle", "higher")]
        caring = max(hours, default=0) >= 35
        left = earnings - pension / 2
        counted = left - min(replacement_care, left / 2)
        student = class_hours >= 21 and not course_suspended
        if age < 16 or not caring or counted > 151 or student:
            return "refused"
        if other_claimant is None:
            return "referred"
        return "refused" if other_claimant else "awarded"
  rule.js: |
    const pence = (pounds) => Math.round(pounds * 100);
    const qualifies = (person) => ["middle", "higher"].includes(person.rate);
    exports.rule = (c) => {
      if (c.other_claimant === true) return "refused";
      if (c.age < 16) return "refused";
      if (!c.cared_for.some((p) => qualifies(p) && p.hours >= 35)) return "refused";
      if (c.class_hours > 20 && !c.course_suspended) return "refused";
      const left = pence(c.earnings) - pence(c.pension) / 2;
      const care = Math.min(pence(c.replacement_care), left / 2);
      if (left - care > 15100) return "refused";
      return c.other_claimant === null ? "referred" : "awarded";
    };
planted:
  exactly 35 hours is too few: [rule.py, ">= 35", "> 35"]
  a suspended course still bars a claim: [rule.js, " && !c.course_suspended", ""]
  an unknown claimant is read as no claimant: [rule.js, 'c.other_claimant === null ? "referred" : ', ""]
  the earnings limit is 139: [rule.py, "> 151", "> 139"]
  the lowest age is 18: [rule.js, "c.age < 16", "c.age < 18"]
other:
  hours for different people are added: [rule.py, "max(hours, default=0)", "sum(hours)"]
  the hours and the award may be for different people:
    - rule.js
    - "!c.cared_for.some((p) => qualifies(p) && p.hours >= 35)"
    - "!(c.cared_for.some(qualifies) && c.cared_for.some((p) => p.hours >= 35))"
  replacement care is limited by gross earnings: [rule.py, "left / 2", "earnings / 2"]
  an unknown claimant is referred before the other tests:
    - rule.js
    - "  if (c.age < 16)"
    - "  if (c.other_claimant === null) return \"referred\";\n  if (c.age < 16)"
  half of the replacement care is taken off:
    [rule.js, "Math.min(pence(c.replacement_care), left / 2)", "Math.min(pence(c.replacement_care), left) / 2"]
second: |
  from decimal import Decimal


  def rule(age, cared_for, earnings, pension, replacement_care, class_hours, course_suspended, other_claimant):
      caring = any(each["hours"] >= 35 and each["rate"] in ("middle", "higher") for each in cared_for)
      left = Decimal(str(earnings)) - Decimal(str(pension)) / 2
      net = left - min(Decimal(str(replacement_care)), left / 2)
      student = class_hours >= 21 and not course_suspended
      if age < 16 or not caring or net > 151 or student or other_claimant:
          return "refused"
      return "referred" if other_claimant is None else "awarded"
