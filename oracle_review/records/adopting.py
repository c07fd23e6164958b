"""What follows when a change to a source is approved.

The change takes effect at once, in one short transaction. A sweep then marks the records, a few at a time. Until it
ends, a snapshot works out for itself which are stale, so that nothing passes on an approval that the change undid.
"""

from collections.abc import Sequence
from functools import partial

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast

from oracle_review.history.services import BATCH, Log, writing
from oracle_review.jobs.pacing import in_steps
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.oracles.models import Oracle
from oracle_review.records.carrying import carry_over
from oracle_review.records.footing import ask_again, assess, make_stale
from oracle_review.records.models import Passage, Proposal, Record, Reopening, Sweep
from oracle_review.records.reading import Context, context_of, with_revisions
from oracle_review.records.source_changes import SourceChange
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import SourceRevision
from oracle_review.sources.services import adopt_revision, set_period

SWEEP_TASK = "sweep_records"
CHUNK = 300


def cited_spans(source: SourceRevision) -> set[tuple[int, int]]:
    """By any revision of any record, and so by one that is suspended now and comes back."""
    arrivals = {span for step in source.adoptions.all() for span in step.kept_spans.values()}
    return arrivals | set(source.passages.values_list("start", "end").distinct())


def adopt(log: Log, oracle: Oracle, proposal: Proposal) -> None:
    """The caller holds the lock, and has put the proposal in force."""
    change = SourceChange.read(proposal.revision.data)
    (old, new), periods = change.revisions(oracle), change.periods(Lineage(oracle).periods)
    if change.succeeds or not change.has_new_text:
        set_period(log, old, periods.get(old.name))
    if change.has_new_text:
        adopt_revision(log, old, new, periods.get(new.name), cited_spans(old))
    sweep = Sweep.objects.create(oracle=oracle, proposal=proposal, source=old)
    if _sweep_some(log, sweep):
        sweep.job = enqueue(SWEEP_TASK)
        sweep.save()


def passages_in(source: SourceRevision, *, every_revision: bool = True) -> QuerySet[Passage]:
    """To be narrowed to one record's. The cast keeps SQLite off the index by place, where one may have 100,000 rows."""
    namesakes = SourceRevision.objects.filter(oracle=source.oracle_id, name=source.name)
    ids = list(namesakes.values_list("pk", flat=True)) if every_revision else [source.pk]
    return Passage.objects.alias(within=Cast("source", BigIntegerField())).filter(within__in=ids)


def citing(passages: QuerySet[Passage]) -> Q:
    """The records whose approval or proposal has one of these."""
    approved, pending = (passages.filter(revision=OuterRef(f"{side}__revision")) for side in ("approval", "pending"))
    return Q(Exists(approved)) | Q(Exists(pending))


def _citing(sweep: Sweep) -> QuerySet[Record]:
    """A period also bears on those that still quote a replaced revision."""
    return Record.with_held_back.filter(citing(passages_in(sweep.source)), oracle=sweep.oracle_id)


def _sweep_some(log: Log, sweep: Sweep) -> bool:
    """Whether any are left."""
    oracle = sweep.oracle
    ids = list(_citing(sweep).filter(pk__gt=sweep.reached).order_by("pk").values_list("pk", flat=True)[: CHUNK + 1])
    records = list(with_revisions(Record.with_held_back.filter(pk__in=ids[:CHUNK])).order_by("pk"))
    context, change = context_of(oracle), SourceChange.read(sweep.proposal.revision.data)
    new = context.sources[change.new_name]
    arrived = _note_passages(context, records, new) if change.has_new_text else set()
    approved = [record for record in records if record.approval]
    undone = [
        record for record in approved if context.is_displaced(record.shown) and _has_lost_footing(context, record)
    ]
    Reopening.objects.bulk_create(
        (Reopening(approval_id=record.approval_id, sweep=sweep) for record in undone), BATCH, ignore_conflicts=True
    )
    make_stale(log, context, undone)
    ask_again(log, context, [record for record in records if record.pending_id and record not in set(undone)])
    kept = [(record, record.footing) for record in approved if record.shown.pk in arrived]
    carry_over(log, sweep.proposal, f"its passages are unchanged in {new.title}", kept)
    sweep.reached, sweep.is_done = max(ids[:CHUNK], default=0), len(ids) <= CHUNK
    sweep.save()
    return not sweep.is_done


def _has_lost_footing(context: Context, record: Record) -> bool:
    return assess(context, record.shown)[0] != record.footing


def _note_passages(context: Context, records: Sequence[Record], new: SourceRevision) -> set[int]:
    """So that the new revision's page lists who cites it. It gives the ids of the revisions that do."""
    live = {side.revision for record in records for side in (record.approval, record.pending) if side}
    rows = [
        Passage(revision=revision, source=new, start=place.start, end=place.end)
        for revision in sorted(live, key=lambda revision: revision.pk)
        if revision.era != context.lineage.era
        for place in context.places(revision)
        if place.source == new
    ]
    return {row.revision_id for row in Passage.objects.bulk_create(rows, BATCH)}


def sweep_rest(lease: Lease) -> None:
    start = Sweep.objects.select_related("oracle").get(job=lease.job)
    total = _citing(start).filter(pk__gt=start.reached).count()

    def step(log: Log) -> bool:
        lease.advance(CHUNK, total)
        sweep = Sweep.objects.select_related("oracle", "proposal__revision").get(pk=start.pk)
        return not sweep.is_done and _sweep_some(log, sweep)

    in_steps(lease, partial(writing, start.oracle_id, "Oracle Review"), step)
