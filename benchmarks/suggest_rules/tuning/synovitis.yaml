source: |
  Early arthritis clinic: triage score.

  Joints. Take the highest row that fits the swollen joints: more than 10 in all, at least one of them small, 5 points;
  4 or more small, 3; 1 to 3 small, 2; 2 or more large, 1; otherwise 0.

  Antibodies. Rheumatoid factor is positive above 14 and anti-CCP above 20. Score 3 if either is more than three times
  its own limit, otherwise 2 if either is positive. A test that was not done scores nothing.

  Inflammation. Score 1 if CRP is above 10 or ESR is above 30.

  Duration. Score 1 for symptoms of 6 weeks or more.

  A total of 6 or more is urgent, and so is any total where an X-ray shows erosions. But a patient with no swollen joint
  is never urgent.
contract: |
  inputs:
    small_joints: {type: integer, min: 0, max: 30}
    large_joints: {type: integer, min: 0, max: 12}
    rheumatoid_factor: {type: integer, min: 0, max: 200, may_be_unknown: true}
    anti_ccp: {type: integer, min: 0, max: 200, may_be_unknown: true}
    crp: {type: integer, min: 0, max: 150}
    esr: {type: integer, min: 0, max: 120}
    weeks: {type: integer, min: 0, max: 52}
    erosions: {type: boolean}
  outputs:
    score: {type: integer, min: 0, max: 20}
    urgent: {type: boolean}
right:
  rule.py: |
    def joint_points(small, large):
        if small + large > 10 and small >= 1:
            return 5
        if small >= 4:
            return 3
        if small >= 1:
            return 2
        return 1 if large >= 2 else 0


    def antibody_points(level, limit):
        if level is None or level <= limit:
            return 0
        return 3 if level > 3 * limit else 2


    def rule(small_joints, large_joints, rheumatoid_factor, anti_ccp, crp, esr, weeks, erosions):
        score = joint_points(small_joints, large_joints)
        score += max(antibody_points(rheumatoid_factor, 14), antibody_points(anti_ccp, 20))
        if crp > 10 or esr > 30:
            score += 1
        if weeks >= 6:
            score += 1
        swollen = small_joints + large_joints > 0
        return {"score": score, "urgent": swollen and (score >= 6 or erosions)}
planted:
  the top row needs no small joint: [rule.py, " > 10 and small >= 1", " > 10"]
  exactly three times the limit is high: [rule.py, "level > 3 * limit", "level >= 3 * limit"]
  both markers must be raised: [rule.py, "10 or esr", "10 and esr"]
  the ESR limit is 20: [rule.py, "esr > 30", "esr > 20"]
  six weeks are too few: [rule.py, "weeks >= 6", "weeks > 6"]
other:
  the two antibodies are added up to three:
    [rule.py, "max(antibody_points(rheumatoid_factor, 14), ", "min(3, antibody_points(rheumatoid_factor, 14) + "]
  erosions override the need for swelling:
    [rule.py, "swollen and (score >= 6 or erosions)", "swollen and score >= 6 or erosions"]
  large joints count towards the four: [rule.py, "if small >= 4", "if small and small + large >= 4"]
  anti-CCP is used only when rheumatoid factor scores nothing:
    [rule.py, "+= max(", "+= ", "14), ", "14) or ", "20))", "20)"]
  no swelling gives a score of zero:
    - rule.py
    - "    swollen = small_joints + large_joints > 0\n"
    - "    if small_joints + large_joints == 0:\n        return {\"score\": 0, \"urgent\": False}\n"
    - "swollen and (score >= 6 or erosions)"
    - "score >= 6 or erosions"
