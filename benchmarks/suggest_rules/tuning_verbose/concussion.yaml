source: |
  Match-day head impact score

  Score every player who leaves the field after a blow to the head.
  Symptoms: give 1 point for 1 to 3 symptoms, 2 points for 4 to 8, and 4 points for 9 or more.
  Recall: give 1 point for each of the five words that the player fails to recall, up to 3 points.
  Balance: give 2 points if the player makes at least 3 more errors than at their pre-season baseline. Where the baseline is not
  known, give the 2 points for 6 errors or more.
  History: give 1 point for a concussion in the past year, or 2 points for two or more.
  Add 1 point for a player under 18, but only if they have scored under another heading.

  A total of 0 or 1 allows a return to play. From 2 to 6 the player is stood down. At 7 or more they go to hospital.
  A player who lost consciousness or has vomited more than once goes to hospital whatever the total. Record the total in every case.
contract: |
  inputs:
    age: {type: integer, min: 10, max: 50, unit: years}
    symptoms: {type: integer, min: 0, max: 22, label: Number of symptoms}
    words_recalled: {type: integer, min: 0, max: 5}
    balance_errors: {type: integer, min: 0, max: 30}
    baseline_errors: {type: integer, min: 0, max: 30, label: Balance errors before the season, may_be_unknown: true}
    recent_concussions: {type: integer, min: 0, max: 5, label: Concussions in the past year}
    lost_consciousness: {type: boolean}
    times_vomited: {type: integer, min: 0, max: 6}
  outputs:
    total: {type: integer}
    action: {type: choice, choices: [return to play, stand down, hospital]}
right:
  rule.py: |
    """Match-day head impact score."""

    from typing import NamedTuple, Optional, Sequence, TypedDict


    class Band(NamedTuple):
        lowest: int
        points: int


    class Assessment(TypedDict):
        total: int
        action: str


    # Bands run from the highest down; the first one reached applies.
    SYMPTOM_BANDS = (Band(9, 4), Band(4, 2), Band(1, 1))
    HISTORY_BANDS = (Band(2, 2), Band(1, 1))

    WORD_LIST_LENGTH = 5
    MAX_RECALL_POINTS = 3
    BALANCE_POINTS = 2
    BALANCE_WORSENING = 3
    BALANCE_ERRORS_WITHOUT_BASELINE = 6
    ADULT_AGE = 18
    YOUTH_POINTS = 1
    STAND_DOWN_FROM = 2
    HOSPITAL_FROM = 7


    def _band_points(value: int, bands: Sequence[Band]) -> int:
        for band in bands:
            if value >= band.lowest:
                return band.points
        return 0


    def _recall_points(correct: int) -> int:
        if not 0 <= correct <= WORD_LIST_LENGTH:
            raise ValueError(f"words recalled must be from 0 to {WORD_LIST_LENGTH}")
        missed = WORD_LIST_LENGTH - correct
        return min(missed, MAX_RECALL_POINTS)


    def _balance_points(observed: int, reference: Optional[int]) -> int:
        """Compare today's errors with the player's own baseline."""
        if reference is None:
            # No pre-season test on file: use the fixed cut-off.
            impaired = observed >= BALANCE_ERRORS_WITHOUT_BASELINE
        else:
            impaired = observed - reference >= BALANCE_WORSENING
        return BALANCE_POINTS if impaired else 0


    def _action_for(score: int, red_flag: bool) -> str:
        if red_flag or score >= HOSPITAL_FROM:
            return "hospital"
        if score >= STAND_DOWN_FROM:
            return "stand down"
        return "return to play"


    def rule(
        age: int,
        symptoms: int,
        words_recalled: int,
        balance_errors: int,
        baseline_errors: Optional[int],
        recent_concussions: int,
        lost_consciousness: bool,
        times_vomited: int,
    ) -> Assessment:
        """Score a player and say what should happen next."""
        components = {
            "symptoms": _band_points(symptoms, SYMPTOM_BANDS),
            "recall": _recall_points(words_recalled),
            "balance": _balance_points(balance_errors, baseline_errors),
            "history": _band_points(recent_concussions, HISTORY_BANDS),
        }
        total = sum(components.values())

        # Youth only adds to a score; it never starts one.
        if age < ADULT_AGE and total > 0:
            total += YOUTH_POINTS

        red_flag = any(
            [
                lost_consciousness,
                times_vomited > 1,
            ]
        )
        return Assessment(total=total, action=_action_for(total, red_flag))
planted:
  vomiting once is a red flag: [rule.py, "times_vomited > 1", "times_vomited >= 1"]
  both red flags are needed: [rule.py, "red_flag = any(", "red_flag = all("]
  recall has no ceiling:
    - rule.py
    - "MAX_RECALL_POINTS = 3\n"
    - ""
    - "    missed = WORD_LIST_LENGTH - correct\n    return min(missed, MAX_RECALL_POINTS)"
    - "    return WORD_LIST_LENGTH - correct"
  the top symptom band gives 3: [rule.py, "Band(9, 4)", "Band(9, 3)"]
  no baseline means no balance points:
    - rule.py
    - "BALANCE_ERRORS_WITHOUT_BASELINE = 6\n"
    - ""
    - |2
          if reference is None:
              # No pre-season test on file: use the fixed cut-off.
              impaired = observed >= BALANCE_ERRORS_WITHOUT_BASELINE
          else:
              impaired = observed - reference >= BALANCE_WORSENING
    - "    impaired = reference is not None and observed - reference >= BALANCE_WORSENING\n"
other:
  a baseline of zero is taken as missing: [rule.py, "if reference is None:", "if not reference:"]
  better balance scores as well: [rule.py, "observed - reference >=", "abs(observed - reference) >="]
  the bands add up:
    - rule.py
    - "the first one reached applies"
    - "points accrue for each one reached"
    - |2
          for band in bands:
              if value >= band.lowest:
                  return band.points
          return 0
    - "    return sum(band.points for band in bands if value >= band.lowest)\n"
  the action is chosen before the youth point:
    - rule.py
    - "    total = sum(components.values())"
    - "    subtotal = sum(components.values())\n    total = subtotal"
    - "and total > 0"
    - "and subtotal > 0"
    - "_action_for(total, red_flag))"
    - "_action_for(subtotal, red_flag))"
  the fixed cut-off applies despite a baseline:
    - rule.py
    - |2
          """Compare today's errors with the player's own baseline."""
          if reference is None:
              # No pre-season test on file: use the fixed cut-off.
              impaired = observed >= BALANCE_ERRORS_WITHOUT_BASELINE
          else:
              impaired = observed - reference >= BALANCE_WORSENING
    - |2
          """Check today's errors against the fixed cut-off and any baseline."""
          impaired = observed >= BALANCE_ERRORS_WITHOUT_BASELINE or (
              reference is not None and observed - reference >= BALANCE_WORSENING
          )
    - "BALANCE_ERRORS_WITHOUT_BASELINE = 6\n"
    - "BALANCE_ERROR_CUT_OFF = 6\n"
    - "    impaired = observed >= BALANCE_ERRORS_WITHOUT_BASELINE or (\n"
    - "    impaired = observed >= BALANCE_ERROR_CUT_OFF or (\n"
