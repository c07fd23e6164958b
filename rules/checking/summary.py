"""How a candidate fared, in counts that add up across the parts of a check."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rules.checking.parts import PartResult

NAMED = 5


@dataclass(frozen=True)
class Summary:
    """How a candidate fared on some parts. It is small, and plain enough to store."""

    tally: dict[str, dict[str, int]]  # For each kind of record, how many had each outcome.
    unchecked: list[str]  # The first few.
    faults: list[str]  # Of references.
    unasked: int
    asked_again: int = 0
    runtime: str = ""
    confinement: str = ""
    load_error: str = ""
    stopped: str = ""  # After what it was asked no more.

    def count(self, outcome: str) -> int:
        return sum(outcomes.get(outcome, 0) for outcomes in self.tally.values())

    @property
    def gaps(self) -> list[str]:
        gaps = list(self.faults)
        if self.stopped and self.unasked:
            gaps.append(f"after {self.stopped}, {self.unasked:,} inputs were left unchecked")
        if self.unchecked:
            gaps.append(f"these records were not checked: {some_of(self.unchecked, self.count('unchecked'))}")
        return gaps


def combined(summaries: Sequence[Summary]) -> Summary:
    def first(name: str) -> str:
        return next(filter(None, (getattr(summary, name) for summary in summaries)), "")

    tally: dict[str, Counter[str]] = {}
    for summary in summaries:
        for kind, outcomes in summary.tally.items():
            tally.setdefault(kind, Counter()).update(outcomes)
    return Summary(
        runtime="; ".join(dict.fromkeys(filter(None, (summary.runtime for summary in summaries)))),
        confinement="; ".join(dict.fromkeys(filter(None, (summary.confinement for summary in summaries)))),
        load_error=first("load_error"),
        stopped=first("stopped"),
        unasked=sum(summary.unasked for summary in summaries),
        asked_again=sum(summary.asked_again for summary in summaries),
        tally={kind: dict(outcomes) for kind, outcomes in tally.items()},
        unchecked=[record for summary in summaries for record in summary.unchecked][:NAMED],
        faults=[fault for summary in summaries for fault in summary.faults],
    )


def summary_of(judged: PartResult) -> Summary:
    """All but how the candidate ran."""
    part = judged.part
    return Summary(
        unasked=len(part.requests) - len(judged.answers),
        tally={kind: dict(outcomes) for kind, outcomes in judged.tally.items()},
        unchecked=[part.records[at].id for at in islice(judged.places("unchecked"), NAMED)],
        faults=[plan.fault for plan in part.plans.values() if plan.fault],
    )


def some_of(ids: Sequence[str], total: int) -> str:
    return ", ".join(ids[:NAMED]) + (f" and {total - NAMED:,} more" if total > NAMED else "")
