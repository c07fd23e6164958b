source: |
  Testing pool rules, article 5: whereabouts failures

  A failure is a missed test or a late filing. A visit at which the athlete was absent outside their declared hour is logged, but
  is not a failure. Nor is anything that was overturned on review. A failure counts if it happened fewer than 365 days ago.
  Late filings count only for athletes in the international pool.

  Taking the failures that remain from the oldest to the newest, one that happened 7 days or fewer after the last one counted is
  not counted, because the athlete will not yet have had notice.

  One or two counted failures bring a warning. Three or more bring a charge. For an athlete who has been sanctioned before, two
  are enough for a charge. A minor is never charged, and is referred to the welfare officer wherever an adult would be charged.
  With no counted failures the record is clear.
contract: |
  inputs:
    entries:
      type: list
      label: Whereabouts log, in any order
      max_length: 8
      of:
        type: group
        fields:
          days_ago: {type: integer, min: 0, max: 500, unit: days}
          kind: {type: choice, choices: [missed test, late filing, absent outside hour]}
          overturned: {type: boolean}
    pool: {type: choice, choices: [international, national]}
    sanctioned_before: {type: boolean}
    minor: {type: boolean, label: Under 18}
  outputs:
    failures: {type: integer, label: Counted failures}
    outcome: {type: choice, choices: [clear, warning, charge, welfare referral]}
right:
  rule.py: |
    """Article 5: count an athlete's whereabouts failures and decide what follows."""

    from collections.abc import Iterable, Mapping
    from dataclasses import dataclass
    from enum import Enum
    from typing import Any

    LOOKBACK_DAYS = 365
    NOTICE_DAYS = 7
    CHARGE_THRESHOLD = 3
    REPEAT_CHARGE_THRESHOLD = 2


    class Kind(Enum):
        MISSED_TEST = "missed test"
        LATE_FILING = "late filing"
        ABSENT_OUTSIDE_HOUR = "absent outside hour"


    #: What amounts to a failure in each pool.
    FAILURE_KINDS = {
        "international": {Kind.MISSED_TEST, Kind.LATE_FILING},
        "national": {Kind.MISSED_TEST},
    }


    @dataclass(frozen=True)
    class Entry:
        days_ago: int
        kind: Kind
        overturned: bool

        @classmethod
        def parse(cls, raw: Mapping[str, Any]) -> "Entry":
            if raw["days_ago"] < 0:
                raise ValueError("a log entry cannot lie in the future")
            return cls(raw["days_ago"], Kind(raw["kind"]), raw["overturned"])

        def is_live_failure(self, tier: str) -> bool:
            return all(
                [
                    self.kind in FAILURE_KINDS[tier],
                    not self.overturned,
                    self.days_ago < LOOKBACK_DAYS,
                ]
            )


    def count_with_notice(failures: Iterable[Entry]) -> int:
        """Count failures, passing over those that came before notice of the last."""
        count = 0
        previous = None
        for failure in sorted(failures, key=lambda item: item.days_ago, reverse=True):
            if previous is not None and previous.days_ago - failure.days_ago <= NOTICE_DAYS:
                continue
            count += 1
            previous = failure
        return count


    def outcome_for(count: int, repeat: bool, is_minor: bool) -> str:
        threshold = REPEAT_CHARGE_THRESHOLD if repeat else CHARGE_THRESHOLD
        if count >= threshold:
            return "welfare referral" if is_minor else "charge"
        return "warning" if count else "clear"


    def rule(
        entries: list[Mapping[str, Any]],
        pool: str,
        sanctioned_before: bool,
        minor: bool,
    ) -> dict[str, Any]:
        """Review one athlete's log."""
        if pool not in FAILURE_KINDS:
            raise ValueError(f"unknown pool: {pool!r}")

        log = [Entry.parse(raw) for raw in entries]
        live = [entry for entry in log if entry.is_live_failure(pool)]
        count = count_with_notice(live)

        return {
            "failures": count,
            "outcome": outcome_for(count, sanctioned_before, minor),
        }
planted:
  a failure 365 days ago counts: [rule.py, "days_ago < LOOKBACK", "days_ago <= LOOKBACK"]
  a gap of 7 days is enough: [rule.py, "<= NOTICE_DAYS", "< NOTICE_DAYS"]
  overturned failures count: [rule.py, "                not self.overturned,\n", ""]
  an earlier sanction makes no difference:
    - rule.py
    - "REPEAT_CHARGE_THRESHOLD = 2\n"
    - ""
    - |2
          threshold = REPEAT_CHARGE_THRESHOLD if repeat else CHARGE_THRESHOLD
          if count >= threshold:
    - "    if count >= CHARGE_THRESHOLD:\n"
    - "repeat: bool, "
    - ""
    - "(count, sanctioned_before, minor)"
    - "(count, minor)"
  days are sorted as text:
    - rule.py
    - "key=lambda item: item.days_ago"
    - "key=lambda item: (str(item.days_ago), item.kind.value)"
other:
  an uncounted failure restarts the notice:
    - rule.py
    - |2
              if previous is not None and previous.days_ago - failure.days_ago <= NOTICE_DAYS:
                  continue
              count += 1
    - |2
              if previous is None or previous.days_ago - failure.days_ago > NOTICE_DAYS:
                  count += 1
  the log is taken to be in order:
    - rule.py
    - "sorted(failures, key=lambda item: item.days_ago, reverse=True)"
    - "failures"
    - "previous.days_ago - failure.days_ago"
    - "abs(previous.days_ago - failure.days_ago)"
  a minor is referred for any failure:
    - rule.py
    - |2
          if count >= threshold:
              return "welfare referral" if is_minor else "charge"
    - |2
          if is_minor and count:
              return "welfare referral"
          if count >= threshold:
              return "charge"
  notice is reckoned for each kind apart:
    - rule.py
    - "    count = count_with_notice(live)\n"
    - |2
          count = sum(
              count_with_notice(entry for entry in live if entry.kind is kind)
              for kind in Kind
          )
  the two flags are passed the wrong way round:
    - rule.py
    - "(count, sanctioned_before, minor)"
    - "(count, minor, sanctioned_before)"
