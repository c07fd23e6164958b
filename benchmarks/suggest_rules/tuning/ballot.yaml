source: |
  Rule 31. Entitlement to vote in elections to the National Executive

  (a) A full or part-time member may vote who was admitted not less than 91 days before the ballot opens. A retired member may do
  so on the same condition, but only for the office of President. Student members have no vote.
  (b) For a member who transferred from another union the period in (a) shall be 28 days.
  (c) No member shall vote who is more than 8 weeks in arrears, save that a member on parental leave or on strike may be up to
  26 weeks in arrears.
  (d) For a regional seat, the first two letters of the member's branch code, however capitalised, must be those of the region.
  (e) Where the state of a member's arrears cannot be established, a member otherwise entitled shall have a provisional vote.
contract: |
  inputs:
    grade: {type: choice, choices: [full, part-time, retired, student]}
    admitted: {type: date, min: 2025-01-01, max: 2026-03-01}
    opens: {type: date, min: 2026-03-01, max: 2026-04-30}
    transferred: {type: boolean}
    arrears: {type: integer, min: 0, max: 35, unit: weeks, may_be_unknown: true}
    status: {type: choice, choices: [working, sick leave, parental leave, on strike]}
    seat: {type: choice, choices: [President, Treasurer, NW, SE], label: The office or the region}
    branch: {type: text, pattern: "(NW|SE|nw|se)[0-9]{2}"}
  outputs:
    vote: {type: choice, choices: [entitled, provisional, not entitled]}
right:
  rule.py: |
    def rule(grade, admitted, opens, transferred, arrears, status, seat, branch):
        if grade == "student" or (grade == "retired" and seat != "President"):
            return "not entitled"
        if (opens - admitted).days < (28 if transferred else 91):
            return "not entitled"
        if seat in ("NW", "SE") and branch[:2].upper() != seat:
            return "not entitled"
        if arrears is None:
            return "provisional"
        allowed = 26 if status in ("parental leave", "on strike") else 8
        return "entitled" if arrears <= allowed else "not entitled"
planted:
  arrears at the limit bar a vote: [rule.py, "<= allowed", "< allowed"]
  branch codes must be capitals: [rule.py, ".upper()", ""]
  unknown arrears are none: [rule.py, "    if arrears is None:\n        return \"provisional\"\n", "", "if arrears <=", "if (arrears or 0) <="]
  the period is 90 days: [rule.py, "91", "90"]
  retired members never vote: [rule.py, 'grade == "student" or (grade == "retired" and seat != "President")', 'grade in ("student", "retired")']
other:
  a transfer waives the period: [rule.py, "(opens - admitted).days < (28 if transferred else 91)", "not transferred and (opens - admitted).days < 91"]
  sick leave has the longer allowance: [rule.py, 'status in ("parental leave", "on strike")', 'status != "working"']
  a provisional vote skips the region test: [rule.py, "    if arrears is None:\n        return \"provisional\"\n", "", "    if seat in", "    if arrears is None:\n        return \"provisional\"\n    if seat in"]
  retired members vote for both national offices: [rule.py, 'seat != "President"', 'seat in ("NW", "SE")']
  leave or a strike excuses any arrears: [rule.py, '    allowed = 26 if status in ("parental leave", "on strike") else 8', '    excused = status in ("parental leave", "on strike")', "arrears <= allowed", "excused or arrears <= 8"]
