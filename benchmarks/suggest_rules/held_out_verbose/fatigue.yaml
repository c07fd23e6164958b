source: |
  Roster check for ambulance crews

  The check looks at one person's shifts for one week, which never overlap. Working time is the length of a shift less its unpaid
  break. Training counts as working time. Standby at home does not, and is left out of every part of this check.

  A roster is rejected if any shift has more than 12 hours of working time, or more than 8 for a trainee. It is rejected if a shift
  that lasts more than 6 hours has a break of less than 30 minutes. It is rejected if the week's working time is more than 48 hours,
  or more than 60 for someone who has signed the opt-out. A trainee's opt-out has no effect.

  There should be at least 11 hours from the end of one shift to the start of the next. One shorter rest in the week needs a manager's
  approval, and two or more mean that the roster is rejected. During a declared major incident any number of short rests can be
  approved by a manager, but the other limits still apply. A roster with nothing to reject or approve is accepted.
contract: |
  inputs:
    grade: {type: choice, choices: [trainee, technician, paramedic]}
    opted_out: {type: boolean, label: Signed the opt-out}
    major_incident: {type: boolean}
    shifts:
      type: list
      max_length: 7
      of:
        type: group
        fields:
          start: {type: integer, min: 0, max: 167, unit: hours, label: Hours from the start of the week}
          length: {type: integer, min: 2, max: 14, unit: hours}
          break_minutes: {type: integer, min: 0, max: 90, unit: minutes, label: Unpaid break}
          duty: {type: choice, choices: [operational, training, standby]}
  accepts: all(len([b for b in shifts if a.start <= b.start < a.start + a.length]) == 1 for a in shifts)
  outputs:
    verdict: {type: choice, choices: [accept, needs approval, reject]}
right:
  rule.py: |
    """Fatigue checks on one week of a crew member's roster."""

    from __future__ import annotations

    MINUTES_PER_HOUR = 60

    LIMITS = {
        "shift_hours": 12,
        "trainee_shift_hours": 8,
        "break_needed_after_hours": 6,
        "break_minutes": 30,
        "weekly_hours": 48,
        "opted_out_weekly_hours": 60,
        "rest_hours": 11,
        "short_rests_allowed": 1,
    }

    WORKING_DUTIES = ("operational", "training")


    def working_minutes(shift: dict) -> int:
        """Length of the shift without its unpaid break."""
        return shift["length"] * MINUTES_PER_HOUR - shift["break_minutes"]


    def count_short_rests(worked: list[dict]) -> int:
        """Number of gaps between shifts that are below the minimum rest."""
        ordered = sorted(worked, key=lambda shift: shift["start"])
        gaps = (
            later["start"] - (earlier["start"] + earlier["length"])
            for earlier, later in zip(ordered, ordered[1:])
        )
        return sum(1 for gap in gaps if gap < LIMITS["rest_hours"])


    def find_breaches(worked: list[dict], is_trainee: bool, has_opt_out: bool) -> list[str]:
        """Describe each breach of the limits on hours and breaks."""
        breaches = []

        shift_cap = LIMITS["trainee_shift_hours" if is_trainee else "shift_hours"]
        for shift in worked:
            if working_minutes(shift) > shift_cap * MINUTES_PER_HOUR:
                breaches.append(f"shift at hour {shift['start']} is too long")
            if (
                shift["length"] > LIMITS["break_needed_after_hours"]
                and shift["break_minutes"] < LIMITS["break_minutes"]
            ):
                breaches.append(f"shift at hour {shift['start']} lacks a proper break")

        # Trainees cannot opt out of the weekly limit.
        extended = has_opt_out and not is_trainee
        weekly_cap = LIMITS["opted_out_weekly_hours" if extended else "weekly_hours"]
        if sum(map(working_minutes, worked)) > weekly_cap * MINUTES_PER_HOUR:
            breaches.append("too many hours in the week")

        return breaches


    def rule(grade: str, opted_out: bool, major_incident: bool, shifts: list[dict]) -> str:
        """Return "accept", "needs approval" or "reject"."""
        for shift in shifts:
            if working_minutes(shift) <= 0:
                raise ValueError("a break must be shorter than its shift")

        worked = [shift for shift in shifts if shift["duty"] in WORKING_DUTIES]
        breaches = find_breaches(worked, grade == "trainee", opted_out)

        short_rests = count_short_rests(worked)
        if short_rests > LIMITS["short_rests_allowed"] and not major_incident:
            breaches.append("too many short rests")

        if breaches:
            return "reject"
        return "needs approval" if short_rests else "accept"
planted:
  a six-hour shift needs a break: [rule.py, "shift[\"length\"] > LIMITS", "shift[\"length\"] >= LIMITS"]
  a trainee may opt out:
    - rule.py
    - "    # Trainees cannot opt out of the weekly limit.\n    extended = has_opt_out and not is_trainee\n"
    - ""
    - "if extended else"
    - "if has_opt_out else"
  the break is 20 minutes: [rule.py, "\"break_minutes\": 30", "\"break_minutes\": 20"]
  working time is cut to whole hours:
    - rule.py
    - "if working_minutes(shift) > shift_cap * MINUTES_PER_HOUR"
    - "if working_minutes(shift) // MINUTES_PER_HOUR > shift_cap"
  a major incident changes nothing: [rule.py, " and not major_incident", ""]
other:
  rest is measured from start to start: [rule.py, "(earlier[\"start\"] + earlier[\"length\"])", "earlier[\"start\"]"]
  standby interrupts a rest: [rule.py, "= count_short_rests(worked)", "= count_short_rests(shifts)"]
  a major incident makes any breach approvable:
    - rule.py
    - " and not major_incident"
    - ""
    - "        return \"reject\""
    - "        # A manager can approve exceptions during a major incident.\n        return \"needs approval\" if major_incident else \"reject\""
  breaks count towards the week:
    - rule.py
    - "sum(map(working_minutes, worked)) > weekly_cap * MINUTES_PER_HOUR"
    - "sum(shift[\"length\"] for shift in worked) > weekly_cap"
  training is not working time: [rule.py, "(\"operational\", \"training\")", "(\"operational\",)"]
