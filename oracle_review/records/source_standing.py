"""Where one revision of a source stands among the others, for its page and for the list of sources."""

from dataclasses import dataclass
from functools import cached_property

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import SOURCE, Proposal
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import SourceRevision
from rules.oracle.periods import Period


def changes_of(oracle: Oracle) -> list[Proposal]:
    """Every change to a source that was ever proposed, in order."""
    records = list(oracle.records.filter(kind=SOURCE).values_list("pk", flat=True))
    return list(
        Proposal.objects.filter(record__in=records).select_related("record", "revision", "sweep").order_by("pk")
    )


@dataclass(frozen=True)
class SourceStanding:
    source: SourceRevision
    lineage: Lineage
    changes: list[Proposal]

    @property
    def is_adopted(self) -> bool:
        return self.source.pk in self.lineage.revisions

    @property
    def in_force(self) -> SourceRevision | None:
        return self.lineage.sources.get(self.source.name)

    @property
    def is_in_force(self) -> bool:
        return self.in_force == self.source

    @property
    def revisions(self) -> list[SourceRevision]:
        return [each for each in self.lineage.revisions.values() if each.name == self.source.name]

    @property
    def period(self) -> Period | None:
        return self.lineage.periods.get(self.source.name) if self.is_in_force else None

    @property
    def earlier(self) -> SourceRevision | None:
        return self.lineage.sources.get(self.period.succeeds) if self.period else None

    @property
    def later(self) -> SourceRevision | None:
        return self.lineage.successor_of(self.source.name)

    @cached_property
    def _own(self) -> list[Proposal]:
        return [each for each in self.changes if self.source.name in map(each.revision.data.get, ("name", "new_name"))]

    @property
    def pending(self) -> Proposal | None:
        return next((each for each in self._own if each.pk == each.record.pending_id), None)

    @property
    def adopted(self) -> list[Proposal]:
        return [each for each in self._own if hasattr(each, "sweep")]
