source: |
  Conservation standard for works on paper: review of display history

  Each showing is recorded by its opening date, its length in weeks and its light level. It ends that many weeks after
  it opens. Its dose in lux-hours is the level times 50 hours a week; count half as much again where the glazing had no
  ultraviolet filter. Showings at other museums count in the same way as our own.

  Add up the doses of showings that opened in the review year or the two calendar years before it. The allowance is
  60,000 for a highly sensitive work and 150,000 for any other. A work over its allowance is withdrawn.

  A work should also rest between one showing and the next for at least twice the length of the earlier showing. This
  applies to the whole history, however old. Refer to a conservator any work that is not withdrawn but has missed a
  rest, or has been shown above 80 lux within the three years reviewed. All other works are available.
contract: |
  inputs:
    review_year: {type: integer, min: 2024, max: 2026}
    highly_sensitive: {type: boolean}
    showings:
      type: list
      max_length: 5
      meaning: In any order
      of:
        type: group
        fields:
          opened: {type: date, min: 2016-01-01, max: 2024-12-31}
          weeks: {type: integer, min: 1, max: 26}
          lux: {type: integer, min: 30, max: 120}
          filtered: {type: boolean}
  outputs:
    decision: {type: choice, choices: [available, refer, withdrawn]}
  accepts: all(len([b for b in showings if b.opened == a.opened]) == 1 for a in showings)
right:
  rule.py: |
    from datetime import timedelta


    def dose(showing):
        return showing["lux"] * 50 * showing["weeks"] * (1 if showing["filtered"] else 1.5)


    def rested(earlier, later):
        closed = earlier["opened"] + timedelta(weeks=earlier["weeks"])
        return later["opened"] - closed >= timedelta(weeks=2 * earlier["weeks"])


    def rule(review_year, highly_sensitive, showings):
        history = sorted(showings, key=lambda s: s["opened"])
        recent = [s for s in history if s["opened"].year >= review_year - 2]
        if sum(map(dose, recent)) > (60_000 if highly_sensitive else 150_000):
            return "withdrawn"
        missed_rest = not all(rested(a, b) for a, b in zip(history, history[1:]))
        too_bright = any(s["lux"] > 80 for s in recent)
        return "refer" if missed_rest or too_bright else "available"
planted:
  80 lux is too bright: [rule.py, "> 80", ">= 80"]
  the earliest year is left out: [rule.py, ">= review_year", "> review_year"]
  a referral needs both faults: [rule.py, "missed_rest or", "missed_rest and"]
  the filter is ignored: [rule.py, ' * (1 if showing["filtered"] else 1.5)', ""]
  the larger allowance is 160000: [rule.py, "150_000", "160_000"]
other:
  the rest is set by the later showing: [rule.py, '2 * earlier["weeks"]', '2 * later["weeks"]']
  the rest runs from the opening:
    - rule.py
    - "    closed = earlier[\"opened\"] + timedelta(weeks=earlier[\"weeks\"])\n"
    - ""
    - "- closed"
    - '- earlier["opened"]'
  only recent rests are checked: [rule.py, "zip(history, history[1:])", "zip(recent, recent[1:])"]
  each showing is held against the allowance alone:
    [rule.py, "sum(map(dose, recent))", "max(map(dose, recent), default=0)"]
  the showings are assumed to be in order: [rule.py, 'sorted(showings, key=lambda s: s["opened"])', "list(showings)"]
