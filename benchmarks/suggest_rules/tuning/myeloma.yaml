source: |
  Protocol 14, section 4: who may be enrolled.

  Inclusion (all are required)
  - Aged 18 to 75 inclusive.
  - A diagnosis code that begins C90.0, in capitals. Codes in any other form are not accepted.
  - Measurable disease: serum paraprotein of at least 10 g/L, or urine paraprotein of at least 200 mg a day.
  - One to three earlier lines of treatment.
  - Platelets of at least 75, or at least 50 where plasma cells make up more than half of the marrow.

  Exclusion
  - Any earlier transplant from a donor.
  - A transplant of the patient's own cells less than 12 weeks ago.
  - Active hepatitis B. Where the result is awaited and nothing else stands in the way, the patient is pending.
contract: |
  inputs:
    age: {type: integer, min: 14, max: 90}
    code: {type: text, pattern: '[Cc]90\.[0-2][0-2]?'}
    serum: {type: number, min: 0, max: 60, places: 1, unit: g/L}
    urine: {type: integer, min: 0, max: 1000, unit: mg a day}
    lines: {type: integer, min: 0, max: 5}
    platelets: {type: integer, min: 10, max: 400}
    plasma_percent: {type: integer, min: 0, max: 100}
    donor_transplant: {type: boolean}
    weeks_since_autograft: {type: integer, min: 0, max: 156, may_be_none: true}
    hepatitis_b: {type: boolean, may_be_unknown: true}
  outputs:
    status: {type: choice, choices: [eligible, pending, ineligible]}
right:
  rule.py: |
    def rule(age, code, serum, urine, lines, platelets, plasma_percent, donor_transplant,
             weeks_since_autograft, hepatitis_b):
        platelet_floor = 50 if plasma_percent > 50 else 75
        inclusion = [
            18 <= age <= 75,
            code.startswith("C90.0"),
            serum >= 10 or urine >= 200,
            1 <= lines <= 3,
            platelets >= platelet_floor,
        ]
        exclusion = [
            donor_transplant,
            weeks_since_autograft is not None and weeks_since_autograft < 12,
            hepatitis_b,
        ]
        if not all(inclusion) or any(exclusion):
            return "ineligible"
        return "pending" if hepatitis_b is None else "eligible"
planted:
  a lower-case code is accepted: [rule.py, "code.startswith", "code.upper().startswith"]
  an awaited result is read as negative: [rule.py, '"pending" if hepatitis_b is None else ', ""]
  both paraproteins are required: [rule.py, "10 or urine", "10 and urine"]
  seventy-five is too old: [rule.py, "age <= 75", "age < 75"]
  the wait after an autograft is 8 weeks: [rule.py, "< 12", "< 8"]
other:
  the code must match whole: [rule.py, 'code.startswith("C90.0")', 'code == "C90.0"']
  an autograft this week is taken for none: [rule.py, " is not None and", " and"]
  a packed marrow waives the platelet count:
    - rule.py
    - "    platelet_floor = 50 if plasma_percent > 50 else 75\n"
    - ""
    - "platelets >= platelet_floor"
    - "platelets >= 75 or plasma_percent > 50"
  an awaited result hides the other exclusions:
    - rule.py
    - "if not all(inclusion) or any(exclusion):"
    - "if not all(inclusion):"
    - 'return "pending" if hepatitis_b is None else "eligible"'
    - |-
      if hepatitis_b is None:
              return "pending"
          return "ineligible" if any(exclusion) else "eligible"
  the range of earlier lines is read as one or three: [rule.py, "1 <= lines <= 3", "lines in (1, 3)"]
