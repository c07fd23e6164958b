source: |
  Life cover: what happens when a premium is missed

  A missed premium may be paid during a period of grace, and cover then carries on unbroken. The period ends 30 days after the due
  date, or 15 days after it where premiums are paid monthly. If we sent a reminder, the period never ends sooner than 10 days after
  the reminder was sent.

  After the period of grace the policy lapses, and the holder may offer the arrears and ask us to reinstate it. We do so without
  questions about health if the offer is made no more than 90 days after the due date, provided that the policy had reached its
  second anniversary by the due date and has not been reinstated before. Otherwise we need medical evidence.

  A lapsed policy cannot be reinstated after the third anniversary of the due date. Nor can it be on or after the holder's 70th
  birthday. An anniversary or birthday of 29 February falls on 28 February in other years.
contract: |
  inputs:
    policy_start: {type: date, min: 2016-01-01, max: 2024-12-31}
    premium_due: {type: date, min: 2022-01-01, max: 2025-12-31, label: Due date of the missed premium}
    frequency: {type: choice, choices: [monthly, quarterly, yearly]}
    reminder_sent: {type: date, min: 2022-01-01, max: 2026-03-31, may_be_none: true}
    offered_on: {type: date, min: 2022-01-01, max: 2027-12-31, label: Day on which payment is offered}
    holder_born: {type: date, min: 1950-01-01, max: 1997-12-31}
    earlier_reinstatements: {type: integer, min: 0, max: 3}
  accepts: policy_start < premium_due <= offered_on and (reminder_sent is none or premium_due <= reminder_sent <= offered_on)
  outputs:
    outcome: {type: choice, choices: [cover continues, reinstate, medical evidence, cannot reinstate]}
right:
  rule.py: |
    from dataclasses import dataclass
    from datetime import date, timedelta
    from enum import Enum


    class Outcome(Enum):
        CONTINUES = "cover continues"
        REINSTATE = "reinstate"
        EVIDENCE = "medical evidence"
        CLOSED = "cannot reinstate"


    GRACE_PERIODS = {
        "monthly": timedelta(days=15),
        "quarterly": timedelta(days=30),
        "yearly": timedelta(days=30),
    }
    REMINDER_PERIOD = timedelta(days=10)
    SIMPLE_WINDOW = timedelta(days=90)
    QUALIFYING_YEARS = 2
    REINSTATEMENT_YEARS = 3
    AGE_LIMIT = 70


    def anniversary(of: date, years: int) -> date:
        try:
            return of.replace(year=of.year + years)
        except ValueError:  # 29 February in a common year
            return of.replace(year=of.year + years, day=28)


    @dataclass(frozen=True)
    class MissedPremium:
        """A premium that was not paid when due, and the policy that it belongs to."""

        inception: date
        due: date
        schedule: str
        reminded: date | None
        times_reinstated: int

        @property
        def grace_ends(self) -> date:
            """The last day on which payment keeps the cover unbroken."""
            end = self.due + GRACE_PERIODS[self.schedule]
            if self.reminded is not None:
                end = max(end, self.reminded + REMINDER_PERIOD)
            return end

        def is_out_of_time(self, day: date) -> bool:
            return day > anniversary(self.due, REINSTATEMENT_YEARS)

        def waives_evidence(self, day: date) -> bool:
            """Whether the policy can be reinstated without questions about health."""
            return all(
                [
                    day <= self.due + SIMPLE_WINDOW,
                    anniversary(self.inception, QUALIFYING_YEARS) <= self.due,
                    self.times_reinstated == 0,
                ]
            )


    def rule(
        policy_start: date,
        premium_due: date,
        frequency: str,
        reminder_sent: date | None,
        offered_on: date,
        holder_born: date,
        earlier_reinstatements: int,
    ) -> str:
        """Decide what follows from an offer to pay a missed premium."""
        if frequency not in GRACE_PERIODS:
            raise ValueError(f"Unknown premium frequency: {frequency}")

        missed = MissedPremium(policy_start, premium_due, frequency, reminder_sent, earlier_reinstatements)
        too_old = offered_on >= anniversary(holder_born, AGE_LIMIT)

        if offered_on <= missed.grace_ends:
            outcome = Outcome.CONTINUES
        elif too_old or missed.is_out_of_time(offered_on):
            outcome = Outcome.CLOSED
        elif missed.waives_evidence(offered_on):
            outcome = Outcome.REINSTATE
        else:
            outcome = Outcome.EVIDENCE
        return outcome.value
planted:
  the last day of grace is too late: [rule.py, "offered_on <= missed.grace_ends", "offered_on < missed.grace_ends"]
  an earlier reinstatement is ignored:
    - rule.py
    - "                self.times_reinstated == 0,\n"
    - ""
    - "    times_reinstated: int\n"
    - ""
    - "reminder_sent, earlier_reinstatements)"
    - "reminder_sent)"
  both bars are needed to close the policy: [rule.py, "too_old or missed", "too_old and missed"]
  quarterly premiums have 15 days: [rule.py, "\"quarterly\": timedelta(days=30)", "\"quarterly\": timedelta(days=15)"]
  the 70th birthday is in time: [rule.py, "offered_on >= anniversary", "offered_on > anniversary"]
other:
  the 90 days run from the end of grace: [rule.py, "self.due + SIMPLE_WINDOW", "self.grace_ends + SIMPLE_WINDOW"]
  an early reminder shortens the grace: [rule.py, "max(end, self.reminded + REMINDER_PERIOD)", "self.reminded + REMINDER_PERIOD"]
  the policy's age is taken at the offer: [rule.py, "QUALIFYING_YEARS) <= self.due", "QUALIFYING_YEARS) <= day"]
  age is the difference of the years:
    - rule.py
    - "offered_on >= anniversary(holder_born, AGE_LIMIT)"
    - "offered_on.year - holder_born.year >= AGE_LIMIT"
  the age limit applies during grace:
    - rule.py
    - "    if offered_on <= missed.grace_ends:\n        outcome = Outcome.CONTINUES\n    elif too_old or missed.is_out_of_time(offered_on):\n        outcome = Outcome.CLOSED"
    - "    if too_old or missed.is_out_of_time(offered_on):\n        outcome = Outcome.CLOSED\n    elif offered_on <= missed.grace_ends:\n        outcome = Outcome.CONTINUES"
