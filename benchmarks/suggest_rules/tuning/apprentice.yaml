source: |
  Apprenticeship funding rules: who can be funded

  F1. The learner must be at least 16 on 31 August of the calendar year in which the training starts.
  F2. The learner must be employed for at least 30 hours a week, or 16 if they have a disability or are a carer.
  F3. The course must be at a higher level than the learner's highest qualification. The same level is allowed if the subject is
  different. A lower level is never funded.
  F4. We fund an eligible learner in full if they are under 19 on the day training starts. We also do so if they are under 25 on that
  day and either are a care leaver or work for an employer with fewer than 50 staff. Other eligible learners are co-funded.
contract: |
  inputs:
    born: {type: date, min: 1996-01-01, max: 2011-12-31}
    starts: {type: date, min: 2025-01-01, max: 2026-12-31}
    hours: {type: integer, min: 8, max: 48}
    circumstance: {type: choice, choices: [disability, carer, care leaver, other]}
    course_level: {type: integer, min: 2, max: 7}
    highest_level: {type: integer, min: 0, max: 7}
    same_subject: {type: boolean}
    staff: {type: integer, min: 1, max: 250}
  outputs:
    funding: {type: choice, choices: [full, co-funded, not funded]}
right:
  rule.py: |
    from datetime import date


    def age_on(born, day):
        return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


    def rule(born, starts, hours, circumstance, course_level, highest_level, same_subject, staff):
        if age_on(born, date(starts.year, 8, 31)) < 16:
            return "not funded"
        if hours < (16 if circumstance in ("disability", "carer") else 30):
            return "not funded"
        if course_level < highest_level or (course_level == highest_level and same_subject):
            return "not funded"
        age = age_on(born, starts)
        if age < 19 or (age < 25 and (circumstance == "care leaver" or staff < 50)):
            return "full"
        return "co-funded"
planted:
  50 staff is small: [rule.py, "staff < 50", "staff <= 50"]
  a care leaver needs a small employer: [rule.py, "or staff", "and staff"]
  the same level is never funded: [rule.py, "course_level < highest_level or (course_level == highest_level and same_subject)", "course_level <= highest_level"]
  reduced hours are 20: [rule.py, "16 if", "20 if"]
  19 is funded in full: [rule.py, "age < 19", "age <= 19"]
other:
  the lowest age is taken on the first day: [rule.py, "from datetime import date\n\n\n", "", "date(starts.year, 8, 31)", "starts"]
  a different subject allows a lower level: [rule.py, "course_level < highest_level or (course_level == highest_level and same_subject)", "course_level <= highest_level and same_subject"]
  care leavers have reduced hours: [rule.py, 'in ("disability", "carer")', '!= "other"']
  small employers are funded at any age: [rule.py, '(age < 25 and (circumstance == "care leaver" or staff < 50))', '(age < 25 and circumstance == "care leaver") or staff < 50']
  every age is taken on 31 August: [rule.py, "    age = age_on(born, starts)\n", "", "    if age_on(born, date(starts.year, 8, 31)) < 16:", "    age = age_on(born, date(starts.year, 8, 31))\n    if age < 16:"]
