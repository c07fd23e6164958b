source: |
  Universities Athletic Union, by-law 6: who may compete

  6.1 A competitor must be enrolled for at least 12 credits this term, or 9 if a postgraduate. A student in the final term
  of their course is excused from this minimum.
  6.2 A competitor must have a grade average of 2.00 or better. In the first year of study, 1.80 is enough.
  6.3 Nobody may compete who has already played four seasons. A medical waiver allows one more season.
  6.4 A student who transferred from another member university must wait until 180 days have passed since the transfer.
  Postgraduates do not have to wait.
  6.5 The registrar's standing code must be neither SUS (suspended) nor EXP (expelled). Registrars send these codes in
  capitals or small letters, and either means the same.
  6.6 A student who fails only the grade requirement, and whose average is no more than 0.20 short, may train but not
  compete. Any other student who fails a requirement is ineligible.
contract: |
  inputs:
    credits: {type: integer, min: 0, max: 24, label: Credits this term}
    level: {type: choice, choices: [undergraduate, postgraduate]}
    year_of_study: {type: integer, min: 1, max: 7}
    final_term: {type: boolean}
    grade_average: {type: number, min: 0, max: 4, places: 2}
    seasons_played: {type: integer, min: 0, max: 6}
    medical_waiver: {type: boolean}
    days_since_transfer: {type: integer, min: 0, max: 1500, unit: days, may_be_none: true}
    standing_code: {type: text, pattern: "GOOD|good|PRO|pro|SUS|sus|EXP|exp", label: Registrar's standing code}
  outputs:
    status: {type: choice, choices: [compete, train only, ineligible]}
right:
  rule.py: |
    """Athlete eligibility under by-law 6.

    Every requirement is checked and the failures are collected, because the
    outcome depends on which of them were missed.
    """

    from decimal import Decimal
    from typing import Final, List, Optional

    MIN_CREDITS: Final = {"undergraduate": 12, "postgraduate": 9}
    MIN_AVERAGE: Final = Decimal("2.00")
    MIN_AVERAGE_FIRST_YEAR: Final = Decimal("1.80")
    TRAINING_MARGIN: Final = Decimal("0.20")
    SEASON_LIMIT: Final = 4
    WAIVER_EXTRA_SEASONS: Final = 1
    TRANSFER_WAIT_DAYS: Final = 180
    BARRED_CODES: Final = frozenset({"SUS", "EXP"})

    REASON_CREDITS: Final = "too few credits"
    REASON_GRADES: Final = "grade average too low"
    REASON_SEASONS: Final = "no seasons left"
    REASON_TRANSFER: Final = "transfer wait not served"
    REASON_STANDING: Final = "not in good standing"


    def required_average(year: int) -> Decimal:
        """The grade average needed in the given year of study (6.2)."""
        return MIN_AVERAGE_FIRST_YEAR if year == 1 else MIN_AVERAGE


    def seasons_allowed(has_waiver: bool) -> int:
        """The number of seasons that a student may play in all (6.3)."""
        return SEASON_LIMIT + (WAIVER_EXTRA_SEASONS if has_waiver else 0)


    def rule(
        credits: int,
        level: str,
        year_of_study: int,
        final_term: bool,
        grade_average: Decimal,
        seasons_played: int,
        medical_waiver: bool,
        days_since_transfer: Optional[int],
        standing_code: str,
    ) -> str:
        """Return "compete", "train only" or "ineligible"."""
        if level not in MIN_CREDITS:
            raise ValueError(f"Unrecognised level: {level!r}")

        reasons: List[str] = []

        # 6.1 Course load, from which students in their final term are excused
        if credits < MIN_CREDITS[level] and not final_term:
            reasons.append(REASON_CREDITS)

        # 6.2 Grades
        shortfall = required_average(year_of_study) - grade_average
        if shortfall > 0:
            reasons.append(REASON_GRADES)

        # 6.3 Seasons
        if seasons_played >= seasons_allowed(medical_waiver):
            reasons.append(REASON_SEASONS)

        # 6.4 Transfers
        if (
            days_since_transfer is not None
            and level != "postgraduate"
            and days_since_transfer < TRANSFER_WAIT_DAYS
        ):
            reasons.append(REASON_TRANSFER)

        # 6.5 Standing
        if standing_code.strip().upper() in BARRED_CODES:
            reasons.append(REASON_STANDING)

        if not reasons:
            return "compete"
        # 6.6 A near miss on grades alone still allows training
        if reasons == [REASON_GRADES] and shortfall <= TRAINING_MARGIN:
            return "train only"
        return "ineligible"
planted:
  codes in small letters are missed: [rule.py, ".strip().upper()", ".strip()"]
  a season is allowed past the limit: [rule.py, "seasons_played >= seasons", "seasons_played > seasons"]
  postgraduates wait after a transfer: [rule.py, "        and level != \"postgraduate\"\n", ""]
  the average is rounded to one place:
    - rule.py
    - "(year_of_study) - grade_average"
    - "(year_of_study) - round(grade_average, 1)"
  postgraduates need 8 credits: [rule.py, "\"postgraduate\": 9", "\"postgraduate\": 8"]
other:
  training is allowed despite other failures:
    - rule.py
    - "reasons == [REASON_GRADES]"
    - "REASON_GRADES in reasons"
    - "on grades alone still"
    - "on grades still"
  the margin is always measured from the full average:
    - rule.py
    - "and shortfall <= TRAINING_MARGIN"
    - "and grade_average >= MIN_AVERAGE - TRAINING_MARGIN"
  a waiver lifts the limit on seasons altogether:
    - rule.py
    - "WAIVER_EXTRA_SEASONS: Final = 1\n"
    - ""
    - |+
      def seasons_allowed(has_waiver: bool) -> int:
          """The number of seasons that a student may play in all (6.3)."""
          return SEASON_LIMIT + (WAIVER_EXTRA_SEASONS if has_waiver else 0)


    - ""
    - "    # 6.3 Seasons\n    if seasons_played >= seasons_allowed(medical_waiver):"
    - "    # 6.3 Seasons, unless medically waived\n    if seasons_played >= SEASON_LIMIT and not medical_waiver:"
  a transfer made today counts as no transfer: [rule.py, "days_since_transfer is not None\n", "days_since_transfer\n"]
  the first season is taken for the first year:
    - rule.py
    - |
      def required_average(year: int) -> Decimal:
          """The grade average needed in the given year of study (6.2)."""
          return MIN_AVERAGE_FIRST_YEAR if year == 1 else MIN_AVERAGE
    - |
      def required_average(seasons: int) -> Decimal:
          """The grade average needed, which is lower for first-year athletes (6.2)."""
          return MIN_AVERAGE_FIRST_YEAR if seasons == 0 else MIN_AVERAGE
    - "required_average(year_of_study)"
    - "required_average(seasons_played)"
