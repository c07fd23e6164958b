source: |
  Ward outbreaks of diarrhoea and vomiting: infection control guideline

  The ward keeps a log of those who fall ill, one entry for each, in no particular order. Days are numbered from the
  start of the month.

  Cases. Count patients and staff, but not visitors. Leave out anyone whose illness has another explanation, such as
  laxatives, unless their sample was positive. A negative sample does not by itself rule a case out.

  Outbreak. There is an outbreak if three cases began within any three consecutive days, or if two cases that both have
  positive samples began within any five consecutive days.

  Closure. In an outbreak the ward is closed until three clear days have passed after the day on which the latest case
  began, and is under watch from the following day for the rest of the month. Without an outbreak it is under watch if a
  case began today or yesterday, and otherwise open.
contract: |
  inputs:
    today: {type: integer, min: 1, max: 31}
    log:
      type: list
      max_length: 7
      of:
        type: group
        fields:
          onset: {type: integer, min: 1, max: 31, label: Day on which the illness began}
          who: {type: choice, choices: [patient, staff, visitor]}
          sample: {type: choice, choices: [positive, negative, not taken]}
          other_explanation: {type: boolean}
  accepts: all(entry.onset <= today for entry in log)
  outputs:
    ward: {type: choice, choices: [open, watch, closed]}
right:
  rule.py: |
    def is_case(entry):
        if entry["who"] == "visitor":
            return False
        return entry["sample"] == "positive" or not entry["other_explanation"]


    def clustered(entries, count, span):
        days = sorted(e["onset"] for e in entries)
        return any(last - first < span for first, last in zip(days, days[count - 1:]))


    def rule(today, log):
        cases = [e for e in log if is_case(e)]
        if not cases:
            return "open"
        confirmed = [e for e in cases if e["sample"] == "positive"]
        quiet = today - max(e["onset"] for e in cases)
        if clustered(cases, 3, 3) or clustered(confirmed, 2, 5):
            return "closed" if quiet <= 3 else "watch"
        return "watch" if quiet <= 1 else "open"
planted:
  the windows are a day longer: [rule.py, "first < span", "first <= span"]
  the ward reopens on the third clear day: [rule.py, "quiet <= 3", "quiet < 3"]
  an outbreak needs both clusters: [rule.py, "3) or clustered", "3) and clustered"]
  a positive sample does not override another explanation: [rule.py, 'entry["sample"] == "positive" or ', ""]
  it takes four cases: [rule.py, "cases, 3, 3", "cases, 4, 3"]
other:
  the log is taken to be in order: [rule.py, 'sorted(e["onset"] for e in entries)', '[e["onset"] for e in entries]']
  cases on one day count once: [rule.py, 'sorted(e["onset"] for e in entries)', 'sorted({e["onset"] for e in entries})']
  positive visitors count as confirmed: [rule.py, "[e for e in cases if", "[e for e in log if"]
  any entry restarts the clear days: [rule.py, 'max(e["onset"] for e in cases)', 'max(e["onset"] for e in log)']
  only the latest cases are checked for a cluster:
    - rule.py
    - "any(last - first < span for first, last in zip(days, days[count - 1:]))"
    - "len(days) >= count and days[-1] - days[-count] < span"
