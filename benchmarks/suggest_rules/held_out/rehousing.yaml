source: |
  An applicant may join the housing register from the age of 18, or from 16 if leaving care. They must have lived in
  the borough for at least 24 months, or work there for 16 hours a week or more. Care leavers and people fleeing abuse
  need no such connection.

  Savings of more than £16,000 bar an applicant. From the age of 60 that limit is £50,000. Rent arrears of £1,000 or
  more are a bar too, unless the applicant has kept to a repayment plan for at least 6 months or is fleeing abuse.

  Those who may join are put in a band. Band A is for anyone fleeing abuse or short of two or more bedrooms. Band B is
  for care leavers and those short of one bedroom. Everyone else is in band C, including those with rooms to spare.
  An applicant who is let in only because of a repayment plan goes down one band, though never below C.
contract: |
  inputs:
    age: {type: integer, min: 14, max: 100}
    status: {type: choice, choices: [general, leaving care, fleeing abuse]}
    months_resident: {type: integer, min: 0, max: 240}
    work_hours: {type: integer, min: 0, max: 60, label: Hours a week worked in the borough}
    savings: {type: integer, min: 0, max: 80000, unit: pounds}
    arrears: {type: integer, min: 0, max: 4000, unit: pounds}
    plan_months: {type: integer, min: 0, max: 24, label: Months of keeping to a repayment plan}
    bedrooms_needed: {type: integer, min: 1, max: 5}
    bedrooms_now: {type: integer, min: 0, max: 5}
  outputs:
    band: {type: choice, choices: [A, B, C, not eligible]}
right:
  rule.py: |
    def rule(age, status, months_resident, work_hours, savings, arrears, plan_months, bedrooms_needed, bedrooms_now):
        care, abuse = status == "leaving care", status == "fleeing abuse"
        if age < (16 if care else 18):
            return "not eligible"
        if not (months_resident >= 24 or work_hours >= 16 or care or abuse):
            return "not eligible"
        if savings > (50000 if age >= 60 else 16000):
            return "not eligible"
        owes = arrears >= 1000 and not abuse
        if owes and plan_months < 6:
            return "not eligible"
        short = bedrooms_needed - bedrooms_now
        if abuse or short >= 2:
            rank = 0
        elif care or short == 1:
            rank = 1
        else:
            rank = 2
        if owes:
            rank = min(rank + 1, 2)
        return "ABC"[rank]
  rule.js: |
    exports.rule = (a) => {
      const care = a.status === "leaving care", abuse = a.status === "fleeing abuse";
      const oldEnough = a.age >= 18 || (care && a.age >= 16);
      const local = a.months_resident >= 24 || a.work_hours >= 16;
      const limit = a.age < 60 ? 16000 : 50000;
      const inDebt = a.arrears >= 1000, onPlan = a.plan_months >= 6;
      if (!oldEnough || a.savings > limit) return "not eligible";
      if (!local && !care && !abuse) return "not eligible";
      if (abuse) return "A";
      if (inDebt && !onPlan) return "not eligible";
      const short = a.bedrooms_needed - a.bedrooms_now;
      let band = short > 1 ? "A" : short > 0 || care ? "B" : "C";
      if (inDebt) band = band === "A" ? "B" : "C";
      return band;
    };
planted:
  the higher savings limit starts at 61: [rule.py, "age >= 60", "age > 60"]
  arrears of exactly 1000 are no bar: [rule.js, "a.arrears >= 1000", "a.arrears > 1000"]
  care leavers need a connection: [rule.py, " or care or abuse):", " or abuse):"]
  both residence and work are required: [rule.js, ">= 24 || a.work_hours", ">= 24 && a.work_hours"]
  a plan counts after 3 months: [rule.py, "plan_months < 6", "plan_months < 3"]
other:
  spare bedrooms count as a shortage:
    [rule.py, "bedrooms_needed - bedrooms_now", "abs(bedrooms_needed - bedrooms_now)"]
  a care leaver is put in band B before overcrowding is looked at:
    [rule.js, 'short > 1 ? "A" : short > 0 || care ? "B"', 'care ? "B" : short > 1 ? "A" : short > 0 ? "B"']
  people fleeing abuse may join at 16 too: [rule.py, "16 if care else", "16 if care or abuse else"]
  anyone on a plan goes down a band: [rule.js, "if (inDebt) band", "if (onPlan) band"]
  a plan sends band A straight to C: [rule.py, "rank = min(rank + 1, 2)", "rank = 2"]
second: |
  def rule(age, status, months_resident, work_hours, savings, arrears, plan_months, bedrooms_needed, bedrooms_now):
      care, abuse = status == "leaving care", status == "fleeing abuse"
      if age < (16 if care else 18):
          return "not eligible"
      if not (care or abuse or months_resident >= 24 or work_hours >= 16):
          return "not eligible"
      if savings > (50000 if age >= 60 else 16000):
          return "not eligible"
      needs_plan = arrears >= 1000 and not abuse
      if needs_plan and plan_months < 6:
          return "not eligible"
      short = bedrooms_needed - bedrooms_now
      band = 0 if abuse or short >= 2 else 1 if care or short == 1 else 2
      return "ABC"[min(band + needs_plan, 2)]
