source: |
  Outpatient clinics: patients who miss appointments

  Look only at appointments in the last 365 days, counting one that was exactly 365 days ago. An appointment is missed if the patient
  did not come, or cancelled with less than 24 hours' notice. One that the clinic cancelled is never missed. Nor is one that was
  booked less than 7 days ahead, because the letter may not have come in time.

  A patient with no missed appointments is simply rebooked. One who has missed any is sent a warning letter. A patient is discharged
  to their family doctor instead if they have missed three or more, or if they have missed two since they last attended. If they have
  not attended in the period, all their missed appointments count as being since they last attended.

  A patient who is under 18, or has a safeguarding flag, or is on the cancer pathway is never discharged by this rule. Where they
  otherwise would be, a consultant reviews the case.
contract: |
  inputs:
    age: {type: integer, min: 0, max: 100, unit: years}
    safeguarding_flag: {type: boolean}
    pathway: {type: choice, choices: [routine, urgent, cancer]}
    appointments:
      type: list
      label: Past appointments, in any order
      max_length: 7
      of:
        type: group
        fields:
          days_ago: {type: integer, min: 1, max: 500, unit: days}
          status: {type: choice, choices: [attended, did not come, patient cancelled, clinic cancelled]}
          booked_ahead: {type: integer, min: 0, max: 90, unit: days}
          notice_hours: {type: integer, min: 0, max: 96, unit: hours, meaning: Used only for a cancellation.}
  accepts: all(len([b for b in appointments if b.days_ago == a.days_ago]) == 1 for a in appointments)
  outputs:
    action: {type: choice, choices: [rebook, warning letter, discharge, consultant review]}
right:
  rule.py: |
    """Apply the outpatient policy on missed appointments."""

    import logging
    from typing import Any, Iterable, Mapping, NamedTuple

    logger = logging.getLogger(__name__)

    LOOKBACK_DAYS = 365
    MIN_CANCELLATION_HOURS = 24
    MIN_BOOKING_DAYS = 7
    TOTAL_MISSED_LIMIT = 3
    CONSECUTIVE_MISSED_LIMIT = 2
    ADULT_AGE = 18


    class Appointment(NamedTuple):
        days_ago: int
        status: str
        booked_ahead: int
        notice_hours: int


    def _recent_history(rows: Iterable[Mapping[str, Any]]) -> list[Appointment]:
        """Return the appointments within the period, oldest first."""
        parsed = (Appointment(**row) for row in rows)
        recent = [entry for entry in parsed if entry.days_ago <= LOOKBACK_DAYS]
        return sorted(recent, key=lambda entry: entry.days_ago, reverse=True)


    def _is_missed(entry: Appointment) -> bool:
        # The letter for a short-notice booking may not have come in time.
        if entry.booked_ahead < MIN_BOOKING_DAYS:
            return False
        cancelled_late = (
            entry.status == "patient cancelled"
            and entry.notice_hours < MIN_CANCELLATION_HOURS
        )
        return entry.status == "did not come" or cancelled_late


    def _count_missed(history: list[Appointment]) -> tuple[int, int]:
        """Return the number missed in all, and the current run of them."""
        total = run = 0
        for entry in history:
            if _is_missed(entry):
                total += 1
                run += 1
            elif entry.status == "attended":
                run = 0
        return total, run


    def rule(
        age: int,
        safeguarding_flag: bool,
        pathway: str,
        appointments: list[dict[str, Any]],
    ) -> str:
        """Choose the next step for a patient."""
        if age < 0:
            raise ValueError("age must not be negative")

        missed, in_a_row = _count_missed(_recent_history(appointments))
        logger.debug("missed=%d, in a row=%d", missed, in_a_row)

        if missed == 0:
            return "rebook"

        due_for_discharge = (
            missed >= TOTAL_MISSED_LIMIT
            or in_a_row >= CONSECUTIVE_MISSED_LIMIT
        )
        if not due_for_discharge:
            return "warning letter"

        protected = any([
            age < ADULT_AGE,
            safeguarding_flag,
            pathway == "cancer",
        ])
        return "consultant review" if protected else "discharge"
planted:
  24 hours' notice is late: [rule.py, "notice_hours < MIN", "notice_hours <= MIN"]
  short-notice bookings count:
    - rule.py
    - "MIN_BOOKING_DAYS = 7\n"
    - ""
    - "    # The letter for a short-notice booking may not have come in time.\n    if entry.booked_ahead < MIN_BOOKING_DAYS:\n        return False\n"
    - ""
  discharge needs both counts: [rule.py, "        or in_a_row", "        and in_a_row"]
  adults start at 16: [rule.py, "ADULT_AGE = 18", "ADULT_AGE = 16"]
  the 365th day is left out: [rule.py, "days_ago <= LOOKBACK", "days_ago < LOOKBACK"]
other:
  the list is taken to be in order:
    - rule.py
    - "    recent = [entry for entry in parsed if entry.days_ago <= LOOKBACK_DAYS]\n    return sorted(recent, key=lambda entry: entry.days_ago, reverse=True)"
    - "    return [entry for entry in parsed if entry.days_ago <= LOOKBACK_DAYS]"
  any appointment not missed ends the run: [rule.py, "        elif entry.status == \"attended\":", "        else:"]
  a late cancellation by the clinic counts:
    - rule.py
    - "entry.status == \"patient cancelled\""
    - "entry.status.endswith(\"cancelled\")"
  the history is sorted newest first: [rule.py, ", reverse=True)", ")"]
  protected patients are reviewed at the first miss:
    - rule.py
    - "    if not due_for_discharge:\n        return \"warning letter\"\n\n"
    - ""
    - "    return \"consultant review\" if protected else \"discharge\""
    - "    if protected:\n        return \"consultant review\"\n    return \"discharge\" if due_for_discharge else \"warning letter\""
