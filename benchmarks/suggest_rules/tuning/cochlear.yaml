source: |
  Referral for implant assessment

  Audiogram: an ear is severely affected when its threshold is 80 dB or worse at two or more of 500, 2000 and 4000 Hz.
  Both ears must be severely affected, though not necessarily at the same frequencies.

  Refer a patient who meets the audiogram criterion, has tried hearing aids for at least 3 months and, if aged 18 or
  over, scores under 50% on the aided word test. Children need no word test.

  After meningitis the cochlea may ossify. Refer urgently if either ear is severely affected, whatever the hearing aid
  trial or word score.
contract: |
  inputs:
    age: {type: integer, min: 0, max: 100}
    left:
      type: group
      fields:
        hz500: {type: integer, min: 0, max: 120, unit: dB}
        hz2000: {type: integer, min: 0, max: 120, unit: dB}
        hz4000: {type: integer, min: 0, max: 120, unit: dB}
    right:
      type: group
      fields:
        hz500: {type: integer, min: 0, max: 120, unit: dB}
        hz2000: {type: integer, min: 0, max: 120, unit: dB}
        hz4000: {type: integer, min: 0, max: 120, unit: dB}
    months_of_aids: {type: integer, min: 0, max: 36}
    word_score: {type: integer, min: 0, max: 100, unit: percent}
    meningitis: {type: boolean}
  outputs:
    referral: {type: choice, choices: [urgent, routine, not indicated]}
right:
  rule.py: |
    def severe(ear):
        return sum(level >= 80 for level in ear.values()) >= 2


    def rule(age, left, right, months_of_aids, word_score, meningitis):
        if meningitis and (severe(left) or severe(right)):
            return "urgent"
        audiogram = severe(left) and severe(right)
        poor_benefit = age < 18 or word_score < 50
        if audiogram and months_of_aids >= 3 and poor_benefit:
            return "routine"
        return "not indicated"
planted:
  a threshold of 80 is not severe: [rule.py, "level >= 80", "level > 80"]
  meningitis needs both ears: [rule.py, "severe(left) or severe(right)", "severe(left) and severe(right)"]
  children need the word test: [rule.py, "age < 18 or ", ""]
  a score of 50 qualifies: [rule.py, "word_score < 50", "word_score <= 50"]
  the trial is six months: [rule.py, "aids >= 3", "aids >= 6"]
other:
  the thresholds are averaged:
    [rule.py, "sum(level >= 80 for level in ear.values()) >= 2", "sum(ear.values()) / len(ear) >= 80"]
  the better ear is taken at each frequency:
    [rule.py, "severe(left) and severe(right)", "severe({hz: min(left[hz], right[hz]) for hz in left})"]
  children are excused the aid trial too:
    [rule.py, "months_of_aids >= 3 and poor_benefit", "(age < 18 or months_of_aids >= 3) and poor_benefit"]
  the frequencies must be neighbours:
    - rule.py
    - "sum(level >= 80 for level in ear.values()) >= 2"
    - 'ear["hz2000"] >= 80 and (ear["hz500"] >= 80 or ear["hz4000"] >= 80)'
  a routine referral hides an urgent one:
    - rule.py
    - "    if meningitis and (severe(left) or severe(right)):\n        return \"urgent\"\n"
    - ""
    - '    return "not indicated"'
    - "    if meningitis and (severe(left) or severe(right)):\n        return \"urgent\"\n    return \"not indicated\""
