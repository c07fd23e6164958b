source: |
  # Upper gut bleeding: risk score at first assessment

  Add the points for each of the following.

  - Blood urea scores 2 from 6.5 mmol/L, 3 from 8.0, and 5 from 12.0. In a patient on dialysis, urea is not scored.
  - In men, haemoglobin scores 1 below 130 g/L and 3 below 120. In women it scores 1 below 120. In either sex it scores 6 below 100.
  - Systolic pressure scores 1 below 110 mmHg, 2 below 100, and 3 below 90.
  - A pulse of 100 or more scores 1. For a patient on a beta blocker, a pulse of 90 or more does.
  - Black stools score 1, and a faint scores 2.
  - Liver disease or heart failure scores 2, and having both still scores 2.

  Within each item, only the highest band that applies is counted. A patient with a total of 0 or 1 may go home. A total of 9 or more
  calls for urgent endoscopy, and so does a systolic pressure below 90 whatever the total. Everyone else is admitted to the ward.
contract: |
  inputs:
    sex: {type: choice, choices: [female, male]}
    urea: {type: number, min: 1, max: 30, places: 1, unit: mmol/L, label: Blood urea}
    on_dialysis: {type: boolean}
    haemoglobin: {type: integer, min: 50, max: 190, unit: g/L}
    systolic: {type: integer, min: 60, max: 200, unit: mmHg, label: Systolic blood pressure}
    pulse: {type: integer, min: 35, max: 170, unit: beats a minute}
    beta_blocker: {type: boolean}
    black_stools: {type: boolean}
    fainted: {type: boolean}
    history: {type: choice, choices: [neither, liver disease, heart failure, both]}
  outputs:
    score: {type: integer, min: 0, max: 30}
    plan: {type: choice, choices: [home, ward, urgent endoscopy]}
right:
  rule.py: |
    """Risk score for upper gut bleeding."""

    from typing import Final, Sequence, TypedDict

    Band = tuple[float, int]  # (threshold, points), listed from the most severe

    UREA_BANDS: Final = ((12.0, 5), (8.0, 3), (6.5, 2))
    HAEMOGLOBIN_BANDS: Final = {
        "male": ((100, 6), (120, 3), (130, 1)),
        "female": ((100, 6), (120, 1)),
    }
    SYSTOLIC_BANDS: Final = ((90, 3), (100, 2), (110, 1))
    HISTORY_POINTS: Final = {
        "neither": 0,
        "liver disease": 2,
        "heart failure": 2,
        "both": 2,
    }

    FAST_PULSE: Final = 100
    FAST_PULSE_ON_BETA_BLOCKER: Final = 90
    DISCHARGE_MAX_SCORE: Final = 1
    URGENT_MIN_SCORE: Final = 9
    SHOCK_SYSTOLIC: Final = 90


    class Assessment(TypedDict):
        score: int
        plan: str


    def _points_from(value: float, bands: Sequence[Band]) -> int:
        """Points for a measurement that is worse when high."""
        for threshold, points in bands:
            if value >= threshold:
                return points
        return 0


    def _points_below(value: float, bands: Sequence[Band]) -> int:
        """Points for a measurement that is worse when low."""
        for threshold, points in bands:
            if value < threshold:
                return points
        return 0


    def _plan_for(total: int, pressure: int) -> str:
        if total >= URGENT_MIN_SCORE or pressure < SHOCK_SYSTOLIC:
            return "urgent endoscopy"
        if total <= DISCHARGE_MAX_SCORE:
            return "home"
        return "ward"


    def rule(
        sex: str,
        urea: float,
        on_dialysis: bool,
        haemoglobin: int,
        systolic: int,
        pulse: int,
        beta_blocker: bool,
        black_stools: bool,
        fainted: bool,
        history: str,
    ) -> Assessment:
        """Score the patient and choose where they go next."""
        if sex not in HAEMOGLOBIN_BANDS:
            raise ValueError(f"unsupported sex: {sex!r}")

        # Beta blockers blunt the rise in heart rate.
        pulse_limit = FAST_PULSE_ON_BETA_BLOCKER if beta_blocker else FAST_PULSE

        components = {
            "urea": 0 if on_dialysis else _points_from(urea, UREA_BANDS),
            "haemoglobin": _points_below(haemoglobin, HAEMOGLOBIN_BANDS[sex]),
            "systolic": _points_below(systolic, SYSTOLIC_BANDS),
            "pulse": 1 if pulse >= pulse_limit else 0,
            "stools": 1 if black_stools else 0,
            "faint": 2 if fainted else 0,
            "history": HISTORY_POINTS[history],
        }
        score = sum(components.values())
        return Assessment(score=score, plan=_plan_for(score, systolic))
planted:
  urea on a threshold takes the lower band: [rule.py, "value >= threshold", "value > threshold"]
  beta blockers are ignored:
    - rule.py
    - "FAST_PULSE_ON_BETA_BLOCKER: Final = 90\n"
    - ""
    - "    # Beta blockers blunt the rise in heart rate.\n    pulse_limit = FAST_PULSE_ON_BETA_BLOCKER if beta_blocker else FAST_PULSE\n\n"
    - ""
    - "pulse >= pulse_limit"
    - "pulse >= FAST_PULSE"
  low pressure alone is not urgent:
    - rule.py
    - "SHOCK_SYSTOLIC: Final = 90\n"
    - ""
    - "total: int, pressure: int"
    - "total: int"
    - " or pressure < SHOCK_SYSTOLIC"
    - ""
    - "_plan_for(score, systolic)"
    - "_plan_for(score)"
  the top urea band starts at 10: [rule.py, "(12.0, 5)", "(10.0, 5)"]
  urea is rounded to a whole number: [rule.py, "_points_from(urea,", "_points_from(round(urea),"]
other:
  two conditions score twice: [rule.py, "\"both\": 2", "\"both\": 4"]
  women take the men's points below 120: [rule.py, "((100, 6), (120, 1))", "((100, 6), (120, 3))"]
  the pressure bands are tried mildest first:
    - rule.py
    - "((90, 3), (100, 2), (110, 1))"
    - "((110, 1), (100, 2), (90, 3))"
    - ", listed from the most severe"
    - ""
  stools and faint have each other's points: [rule.py, "1 if black_stools", "2 if black_stools", "2 if fainted", "1 if fainted"]
  dialysis takes the top urea points:
    - rule.py
    - "        \"urea\": 0 if on_dialysis else"
    - "        # Urea cannot be interpreted on dialysis, so the top band is assumed.\n        \"urea\": UREA_BANDS[0][1] if on_dialysis else"
