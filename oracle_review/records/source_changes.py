"""A proposed change to a source: a revision that corrects it, one that succeeds it from a date, or another period."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record, Sweep
from oracle_review.records.reading import Context
from oracle_review.sources.models import BULKY, SourceRevision
from rules.canonical import present
from rules.errors import InputError
from rules.oracle.periods import Period, Periods, check_periods, read_period

SWEEPING = "The last change to a source is still being applied to the records. Try again when that has finished."
NEEDS_AS_OF = (
    "A period needs the contract to name its as-of input: the date that says which revision judges a case. "
    "Propose that change to the contract first, and have it approved."
)


@dataclass(frozen=True)
class SourceChange:
    """`name` and `number` are the revision in force, and `period` is that of the one which results."""

    name: str
    number: int
    new_name: str
    new_number: int
    digest: str
    period: Period
    added: int = 0  # Pieces of new text, which a reviewer must sign off.

    @classmethod
    def read(cls, data: dict[str, Any]) -> "SourceChange":
        fields: dict[str, Any] = data | {"period": read_period(data.get("period", {}))}
        return cls(**fields)

    def to_data(self) -> dict[str, Any]:
        return present(**vars(self) | {"period": self.period.to_data()})

    @property
    def succeeds(self) -> bool:
        return self.new_name != self.name

    @property
    def has_new_text(self) -> bool:
        return self.succeeds or self.new_number != self.number

    def words(self) -> str:
        if self.succeeds:
            return f"{self.new_name} succeeds {self.name} {self.period.words()}"
        if self.has_new_text:
            return f"Revision {self.new_number} of {self.name} corrects revision {self.number}"
        return f"{self.name} is in force {self.period.words()}"

    def revisions(self, oracle: Oracle) -> tuple[SourceRevision, SourceRevision]:
        rows = oracle.source_revisions.defer(*BULKY)
        return rows.get(name=self.name, number=self.number), rows.get(name=self.new_name, number=self.new_number)

    def periods(self, before: Periods) -> Periods:
        """A source that is succeeded ends the day before, unless it had ended already."""
        periods = before | {self.new_name: self.period}
        if self.succeeds and self.period.start:
            old, eve = before.get(self.name, Period()), self.period.start - timedelta(days=1)
            periods[self.name] = replace(old, end=min(old.end or eve, eve))
        return {name: period for name, period in periods.items() if period != Period()}


def check_change(change: SourceChange, context: Context) -> None:
    periods, contract = change.periods(context.lineage.periods), context.rulebook.contract
    if periods and not contract.as_of:
        raise InputError(NEEDS_AS_OF)
    try:
        check_periods(periods, [*context.sources, change.new_name], contract.as_of)
    except InputError as error:
        problem = error.problems[0]
        raise InputError(f"That would not do for {problem.place[1]}: {problem.cause}.") from None


def is_sweeping(oracle: Oracle) -> bool:
    """A change to a source is adopted, and some records may not have been marked stale yet."""
    return Sweep.objects.filter(oracle=oracle, is_done=False).exists()


def why_not_adopt(record: Record, change: SourceChange, context: Context) -> str:
    if is_sweeping(record.oracle):
        return SWEEPING
    reopened = Record.with_held_back.filter(
        oracle=record.oracle_id, stale=True, approval__reopening__sweep__proposal__record=record
    )
    if change.succeeds and reopened.exists():
        return f"Some approvals are stale from the last change to {change.name}. Confirm or correct those first."
    try:
        check_change(change, context)
    except InputError as error:
        return str(error)
    return ""
