"""Applying an approved migration.

The contract and all but the cases change in the approving transaction. Cases follow a few at a time, on a worker where
they are many. Until the last has, nothing is approved and no snapshot is taken, so nothing passes on half an oracle.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from django.db.models import QuerySet

from oracle_review.history.services import BATCH, Log, writing
from oracle_review.jobs.pacing import in_steps
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.oracles.access import Member
from oracle_review.oracles.services import renew_stamp
from oracle_review.records.adopting import CHUNK
from oracle_review.records.carrying import carry_over, carry_to_revisions
from oracle_review.records.footing import ask_again, assess, assess_for_review, leave_drawn_samples, make_stale
from oracle_review.records.forecasting import Fate, Forecaster, Step
from oracle_review.records.models import LIVE, SETTINGS, Action, Migrating, Passage, Proposal, Record, Revision
from oracle_review.records.reading import Context, context_before, context_from, context_of, with_revisions
from oracle_review.records.revisions import followed_passages
from oracle_review.records.shelves import shelve

MIGRATE_TASK = "migrate_cases"
_SAME = "a change to the contract was approved as leaving its meaning as it was"


def begin(log: Log, row: Migrating, before: Context) -> None:
    row.before = [before.contract.pk, *(revision.pk for _, revision in before.terms)]
    row.is_under_way = True
    row.save()
    others = _live(row).exclude(kind__in=("case", *SETTINGS))
    mover = _Mover(log, row, Forecaster(before, row.proposal, row.migration))
    mover.move(list(with_revisions(others)))
    if _move_some_cases(mover):
        row.job = enqueue(MIGRATE_TASK)
        row.save()


def _live(row: Migrating) -> QuerySet[Record]:
    return Record.with_held_back.filter(LIVE, oracle=row.proposal.record.oracle_id).order_by("pk")


def _cases_left(row: Migrating) -> QuerySet[Record]:
    return _live(row).filter(kind="case", pk__gt=row.reached)


def _move_some_cases(mover: "_Mover") -> bool:
    """Whether any are left."""
    row = mover.row
    cases = list(with_revisions(_cases_left(row))[: CHUNK + 1])
    mover.move(cases[:CHUNK])
    row.reached, row.is_under_way = max((case.pk for case in cases[:CHUNK]), default=0), len(cases) > CHUNK
    row.save()
    if not row.is_under_way:
        mover.log.note("finished migrating to", row.proposal.record.name, revision=row.proposal.revision.number)
        renew_stamp(row.proposal.record.oracle_id)
    return row.is_under_way


def migrate_rest(lease: Lease) -> None:
    row = Migrating.objects.select_related("proposal__record__oracle").get(job=lease.job)
    oracle, before = row.proposal.record.oracle, context_before(row)
    forecaster, total = Forecaster(before, row.proposal, row.migration), _cases_left(row).count()

    def step(log: Log) -> bool:
        lease.advance(CHUNK, total)
        row.refresh_from_db(fields=["reached", "is_under_way"])
        return row.is_under_way and _move_some_cases(_Mover(log, row, forecaster))

    in_steps(lease, partial(writing, oracle.pk, "Oracle Review"), step)


def under_way(member: Member) -> Migrating | None:
    return Migrating.objects.filter(proposal__record__oracle=member.oracle, is_under_way=True).first()


def resume(member: Member) -> None:
    """After its job has failed."""
    with member.acting("propose") as log:
        if (row := under_way(member)) and not (row.job and row.job.is_active):
            row.job = enqueue(MIGRATE_TASK)
            row.save()
            log.note("resumed migrating to", row.proposal.record.name)


class _Mover:
    def __init__(self, log: Log, row: Migrating, forecaster: Forecaster) -> None:
        self.log, self.row, self.forecaster, self.cause = log, row, forecaster, row.proposal

    def move(self, records: Sequence[Record]) -> None:
        forecaster = self.forecaster
        steps = [forecaster.step(record, record.shown) for record in records if record.approval]
        proposed = [
            forecaster.step(record, record.pending.revision)
            for record in records
            if record.pending
            and record.pending.action == Action.ADOPT
            and record.pending.revision.contract_id != self.cause.revision_id  # Or it was written since.
        ]
        context = self._context_after(records, [*proposed, *steps])
        self._move_approvals(context, steps, {step.record for step in proposed if step.fate != Fate.SUSPENDED})
        self._move_proposals(context, [step for step in proposed if step.rewritten])
        ask_again(self.log, context, records)

    def _context_after(self, records: Sequence[Record], steps: list[Step]) -> Context:
        """Definitions rest on each other, so their footings need all the new revisions before any is stored."""
        oracle = self.cause.record.oracle
        if not any(record.kind == "definition" for record in records):
            return context_of(oracle)
        kept = {step.record: step for step in steps if step.record.kind == "definition" and step.fate != Fate.SUSPENDED}
        terms = [
            (record, step.rewritten or step.revision) for record, step in sorted(kept.items(), key=lambda p: p[0].pk)
        ]
        return context_from(oracle, [(self.cause.record, self.cause.revision), *terms])

    def _move_approvals(self, context: Context, steps: list[Step], still_proposed: set[Record]) -> None:
        log, cause = self.log, self.cause
        same, rewritten = [], defaultdict(list)
        for step in (step for step in steps if step.fate != Fate.SUSPENDED):
            is_sound = not (step.record.stale or context.is_displaced(step.rewritten or step.revision))
            holds = is_sound and step.fate == Fate.KEPT
            if step.rewritten:
                rewritten[holds].append((step.record, _numbered(step.rewritten)))
            elif (footing := assess(context, step.revision)[0]) != step.record.footing:
                same.append((step.record, footing if holds else ""))
        carry_over(log, cause, _SAME, same)
        make_stale(log, context, [record for record, footing in same if not footing])
        carry_to_revisions(log, context, cause, _SAME, rewritten[True])
        for record, _ in rewritten[False]:
            record.stale = True
        carry_to_revisions(log, context, cause, self.forecaster.note, rewritten[False], anew=True)
        self._suspend([step.record for step in steps if step.fate == Fate.SUSPENDED], still_proposed)

    def _suspend(self, records: list[Record], still_proposed: set[Record]) -> None:
        note = f"It does not fit revision {self.cause.revision.number} of the contract, and must be corrected."
        rows = [self._proposal(each, each.shown, Action.SUSPEND, note=note) for each in records]
        for record, suspension in zip(records, Proposal.objects.bulk_create(rows, BATCH), strict=True):
            correction = record.pending if record in still_proposed else None
            record.take_effect(suspension)
            record.contested, record.objection = False, ""
            if correction:
                correction.pk, correction.round, correction._state.adding = None, record.round, True
                correction.save()  # It is proposed again, in the round that now begins.
                record.await_review(correction)
                record.ending = ""
        if records:
            shelve(*records)
            self.log.note_many("suspended", records[0].name, len(records), why=note)

    def _move_proposals(self, context: Context, steps: list[Step]) -> None:
        rows, passages = [], []
        for step in steps:
            old, revision = step.record.pending, step.rewritten
            assert old is not None and revision is not None
            footing, misfit = assess_for_review(context, _numbered(revision))
            details = {"footing": footing, "misfit": misfit, "note": f"{old.note} {self.forecaster.note}".strip()}
            rows.append(self._proposal(step.record, revision, Action.ADOPT, **details))
            rows[-1].first_writer_id = old.first_writer_id
            rows[-1].author_id = old.author_id if step.fate == Fate.KEPT else self.cause.author_id
            passages += followed_passages(context, revision)
        Revision.objects.bulk_create([row.revision for row in rows], BATCH)
        Passage.objects.bulk_create(passages, BATCH)
        records = [step.record for step in steps]
        leave_drawn_samples(self.log, records)
        for record, proposal in zip(records, Proposal.objects.bulk_create(rows, BATCH), strict=True):
            record.latest = proposal.revision
            record.await_review(proposal)
        if records:
            shelve(*records)
            self.log.note_many("migrated the proposal for", records[0].name, len(records))

    def _proposal(self, record: Record, revision: Revision, action: str, **details: str) -> Proposal:
        writers = dict.fromkeys(("author_id", "first_writer_id"), self.cause.author_id)
        return Proposal(record=record, revision=revision, action=action, round=record.round, **writers, **details)


def _numbered(revision: Revision) -> Revision:
    """Both what is in force and what is proposed may be rewritten, one after the other."""
    assert revision.record.latest is not None
    revision.number = revision.record.latest.number + 1
    return revision
