"""Which stale approvals each change to a source accounts for. It reads no record, and so stays quick."""

from dataclasses import dataclass

from django.db.models import Count, Q

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Sweep
from oracle_review.records.reading import records_of
from oracle_review.records.source_changes import SourceChange


@dataclass(frozen=True)
class Cause:
    """`words` follow "5 approvals". `rows` picks out its records, and `url` is where they are settled."""

    key: str
    words: str
    count: int
    rows: Q
    url: str


def _words(change: SourceChange) -> str:
    if change.succeeds:
        return f"predate {change.new_name}"
    if change.has_new_text:
        return f"predate revision {change.new_number} of {change.name}"
    return f"lie outside the period of {change.name}"


def stale_through_sources(oracle: Oracle, *, with_held_back: bool = False) -> list[Cause]:
    """No record is under two. The contract counts as one, and records that are stale for other reasons are left out."""
    sweeps = {sweep.pk: sweep for sweep in Sweep.objects.filter(oracle=oracle).select_related("proposal__revision")}
    stale = records_of(oracle, with_held_back=with_held_back).filter(
        stale=True, approval__reopening__sweep__in=list(sweeps)
    )
    return [
        Cause(
            f"source-{pk}",
            _words(SourceChange.read(sweeps[pk].proposal.revision.data)),
            count,
            Q(stale=True, approval__reopening__sweep=pk),
            oracle.url("source-change", sweeps[pk].proposal_id),
        )
        for pk, count in sorted(stale.values_list("approval__reopening__sweep").annotate(Count("pk")))
    ]
