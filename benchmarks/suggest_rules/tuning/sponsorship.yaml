source: |
  Sponsored Work Rules, Part 4

  4.1 Permission is granted to a person aged 18 or over who meets the skill, salary, language and funds requirements.
  4.2 Skill. The job must be at level 6 or above, or at level 3 or above if it is on the shortage list.
  4.3 Salary. Only the pay for the first 48 hours of each week counts, so the salary for a longer week is reduced in
  proportion. The salary that counts must be at least the general threshold and at least the going rate for the job.
  4.4 The general threshold is 36,000 crowns. It is 29,000 for a shortage job or for a new entrant, who is an
  applicant under 26. A new entrant, and nobody else, need be paid only 70% of the going rate.
  4.5 Language. The applicant must have passed a test at level B1 or higher, or hold a degree taught in English.
  4.6 Funds. The applicant must hold 1,200 crowns, and 300 more for each dependant. This does not apply to one who has
  lived here for 12 months or more. A sponsor's guarantee stands in for the 1,200 but not for the dependants' sums.
  4.7 A refusal names the first requirement that is not met, in the order of paragraph 4.1.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 70}
    job_level: {type: integer, min: 1, max: 8}
    shortage: {type: boolean, label: The job is on the shortage list}
    salary: {type: integer, min: 15000, max: 120000, unit: crowns a year}
    weekly_hours: {type: integer, min: 20, max: 60}
    going_rate: {type: integer, min: 20000, max: 80000, unit: crowns a year}
    test_level: {type: choice, choices: [not taken, A1, A2, B1, B2, C1, C2]}
    english_degree: {type: boolean}
    savings: {type: integer, min: 0, max: 10000}
    dependants: {type: integer, min: 0, max: 6}
    months_here: {type: integer, min: 0, max: 60}
    guarantee: {type: boolean}
  outputs:
    decision: {type: choice, choices: [granted, age, skill, salary, language, funds]}
right:
  rule.py: |
    PASSES = ("B1", "B2", "C1", "C2")


    def rule(age, job_level, shortage, salary, weekly_hours, going_rate, test_level, english_degree,
             savings, dependants, months_here, guarantee):
        if age < 18:
            return "age"
        if job_level < (3 if shortage else 6):
            return "skill"
        counted = salary * 48 / weekly_hours if weekly_hours > 48 else salary
        new_entrant = age < 26
        threshold = 29000 if shortage or new_entrant else 36000
        rate = going_rate * 70 / 100 if new_entrant else going_rate
        if counted < threshold or counted < rate:
            return "salary"
        if test_level not in PASSES and not english_degree:
            return "language"
        needed = 300 * dependants + (0 if guarantee else 1200)
        if months_here < 12 and savings < needed:
            return "funds"
        return "granted"
planted:
  an applicant of 26 is a new entrant: [rule.py, "age < 26", "age <= 26"]
  the lower threshold needs both grounds: [rule.py, "shortage or new_entrant", "shortage and new_entrant"]
  long residents must show funds too: [rule.py, "months_here < 12 and ", ""]
  each dependant needs 350: [rule.py, "300 * dependants", "350 * dependants"]
  a degree does not replace the test: [rule.py, " and not english_degree", ""]
other:
  a short week is scaled up to 48 hours: [rule.py, " if weekly_hours > 48 else salary", ""]
  the guarantee covers the dependants:
    [rule.py, "300 * dependants + (0 if guarantee else 1200)", "0 if guarantee else 1200 + 300 * dependants"]
  levels are compared by alphabet, so an untaken test passes:
    - rule.py
    - "PASSES = (\"B1\", \"B2\", \"C1\", \"C2\")"
    - "PASS_LEVEL = \"B1\""
    - "test_level not in PASSES"
    - "test_level < PASS_LEVEL"
  the going rate is compared with the whole salary: [rule.py, "counted < rate", "salary < rate"]
  a shortage job gets the lower going rate too: [rule.py, "100 if new_entrant", "100 if shortage or new_entrant"]
