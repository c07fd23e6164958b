"""Confirming all the records of one changed passage together.

Each record gets a revision with its quotes moved, and this reviewer's approval of it, so that it stands just as if they
had confirmed it alone. Whatever needs more thought than the passage does is left to be reviewed one by one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import partial

from django.db.models import F

from oracle_review.history.services import BATCH, Log
from oracle_review.jobs.pacing import in_steps
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Grant
from oracle_review.records import gate
from oracle_review.records.adopting import CHUNK
from oracle_review.records.footing import BEDROCK, stands_but_for_its_passages
from oracle_review.records.models import CONTRACT, Action, Proposal, Record, Sample, SampleApproval, Sampling
from oracle_review.records.moving import Mover, move_quotes, why_it_cannot_move
from oracle_review.records.reading import policy_of, with_revisions
from oracle_review.records.services import current
from oracle_review.records.source_changes import is_sweeping
from oracle_review.review import deciding
from oracle_review.review.models import Review, Verdict
from oracle_review.review.sitting import MOVED_ON
from oracle_review.revisions.models import Confirmation
from oracle_review.revisions.passages import ChangedPassage
from oracle_review.sources.following import Move
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.web.refusals import require
from rules.batching import batched
from rules.oracle.record_reader import read_record

CONFIRM_TASK = "confirm_passage"
# Each follows a number of records.
OUTCOMES = {
    "approved": "approved under the new words",
    "waiting": "approved by you, and in need of another approval",
    "moved": "only proposed, and now quoting the new words, to be reviewed as usual",
    "own": "left, as you wrote or uploaded them",
    "hidden": "left, as you have yet to answer or see them",
    "disputed": "left, as they are disputed",
    "changing": "left, as another change to them awaits review or came after you looked",
    "unseen": "left, as they cite another changed passage that has no successor yet, or was not shown",
    "stale": "left, as more than the source has changed under them",
    "outside": "left, as their dates would still lie outside their periods",
}
_CONFIRM, _MOVE = "confirm", "moved"
_MOST_SEEN_AT_ONCE = 5_000


def why_not_confirm(passage: ChangedPassage) -> str:
    if not passage.is_open:
        return "There is nothing to confirm here."
    if is_sweeping(passage.member.oracle):
        return "The change is still being applied to the records. Confirm them when that has finished."
    return why_it_cannot_move([passage.move]) or passage.member.why_not("review")


def confirm(passage: ChangedPassage, seen: Collection[str], newest: int) -> Confirmation:
    """`seen` has the tokens of the moves that were shown, and `newest` is the last proposal that there was then."""
    member, was = passage.member, passage.move
    with member.acting("review") as log:
        passage = ChangedPassage(member, move := Move(was.old, was.start, was.end, was.new))
        require(why_not_confirm(passage) or ("" if move.token in seen else MOVED_ON))
        where = {"old": move.old, "start": move.start, "end": move.end, "new": move.new, "reviewer": member.user}
        last = Confirmation.objects.filter(**where).order_by("pk").last()
        if last and (last.seen, last.newest) == (sorted(seen), newest) and _did_or_does_something(last):
            return last  # A double click.
        confirmation = Confirmation.objects.create(seen=sorted(seen), newest=newest, **where)
        log.note("confirmed a changed passage of", move.old.name, moves=confirmation.seen)
        if _confirm_some(log, passage, confirmation):
            confirmation.job = enqueue(CONFIRM_TASK)
            confirmation.save()
        return confirmation


def _did_or_does_something(confirmation: Confirmation) -> bool:
    if confirmation.job and confirmation.job.is_active:
        return True
    moved = Proposal.objects.filter(pk__gt=confirmation.newest, moved_by=confirmation.reviewer_id)
    return moved.filter(record__oracle=confirmation.old.oracle_id).exists()


def confirm_rest(lease: Lease) -> None:
    """It stops if the reviewer loses their role, or the source changes again."""
    confirmation = Confirmation.objects.select_related("reviewer").get(job=lease.job)
    old, new = (SourceRevision.objects.defer(*BULKY).get(pk=pk) for pk in (confirmation.old_id, confirmation.new_id))
    oracle, user = old.oracle, confirmation.reviewer
    member = Member(
        user, oracle, frozenset(Grant.objects.filter(oracle=oracle, user=user).values_list("role", flat=True))
    )
    move = Move(old, confirmation.start, confirmation.end, new)
    total = ChangedPassage(member, move).records.filter(pk__gt=confirmation.reached).count()

    def step(log: Log) -> bool:
        lease.advance(CHUNK, total)
        confirmation.refresh_from_db(fields=["reached", "outcomes"])
        require(why_not_confirm(passage := ChangedPassage(member, move)))
        return _confirm_some(log, passage, confirmation)

    in_steps(lease, partial(member.acting, "review"), step)


def _confirm_some(log: Log, passage: ChangedPassage, confirmation: Confirmation) -> bool:
    """Whether any are left. Approving what others rest on may change them, so each such goes alone."""
    rows = list(passage.records.filter(pk__gt=confirmation.reached).values_list("pk", "kind")[: CHUNK + 1])
    groups = [[pk] for pk, kind in rows[:CHUNK] if kind in BEDROCK]
    outcomes = Counter(confirmation.outcomes)
    for ids in [*groups, [pk for pk, kind in rows[:CHUNK] if kind not in BEDROCK]]:
        outcomes += _Group(ChangedPassage(passage.member, passage.move), confirmation, ids).confirm(log)
    confirmation.reached = max((pk for pk, _ in rows[:CHUNK]), default=confirmation.reached)
    confirmation.outcomes = outcomes
    confirmation.save()
    return len(rows) > CHUNK


class _Group:
    """Some records, with all that decides what may be done with each."""

    def __init__(self, passage: ChangedPassage, confirmation: Confirmation, ids: list[int]) -> None:
        self.member, self.context, self.confirmation = passage.member, passage.context, confirmation
        self.mover = Mover(self.context, passage.move.new if passage.is_succession else None)
        self.policy = policy_of(self.member.oracle)
        self.records = list(with_revisions(Record.with_held_back.filter(pk__in=ids)).order_by("pk"))
        self.hidden = set(gate.hidden_from(self.member).filter(pk__in=ids).values_list("pk", flat=True))
        self.reviews: dict[int, list[Review]] = defaultdict(list)
        reviews = Review.objects.filter(proposal__record__in=ids).select_related("proposal", "ruling", "undo")
        for review in reviews.order_by("pk"):
            self.reviews[review.proposal.record_id].append(review)
        approved = [record.approval.reviewed_id for record in self.records if record.approval]
        by_sample = SampleApproval.objects.filter(proposal__in=approved).select_related("sample")
        # Asked for again on the very footing that was approved: it was sent back for some reason beside that.
        asked = Proposal.objects.filter(record__in=ids, action=Action.CONFIRM, pk__gt=F("record__approval"))
        self.asked_on = set(asked.values_list("record", "footing"))
        self.samples = {row.proposal_id: row.sample for row in by_sample}

    def _approvals(self, record: Record, proposal_id: int | None) -> list[Review]:
        own = (each for each in self.reviews[record.pk] if each.proposal_id == proposal_id and not each.is_undone)
        return deciding.approvals_among(own)

    def _was_sound(self, record: Record, approval: Proposal) -> bool:
        if record.kind == CONTRACT or not record.stale:
            return True
        if (record.pk, record.footing) in self.asked_on:
            return False
        if record.sampling == Sampling.APPROVED:
            sample = self.samples[approval.reviewed_id]
            is_met = sample.status != Sample.Status.VOID and deciding.sample_meets(sample, self.policy)
        else:
            is_met = deciding.are_enough(self._approvals(record, approval.reviewed_id), approval, self.policy)
        return is_met and stands_but_for_its_passages(self.context, record)

    def _has_moved(self, record: Record) -> bool:
        """What awaits review is what was approved, with just the moves that are on offer."""
        pending = record.pending
        if pending is None or self.context.owed(pending.revision):
            return False
        return pending.revision.data == self.mover.moved(record.shown)

    def _step(self, record: Record) -> str:
        approval, pending, user = record.approval, record.pending, self.member.user.pk
        is_as_approved = approval and (not pending or pending.action == Action.CONFIRM or self._has_moved(record))
        subject = approval if is_as_approved else pending
        assert subject is not None
        moves = self.mover.moves(subject.revision)
        if not moves or (pending and pending.ends_the_record):
            return "changing"
        if any(move.citation is None or move.token not in self.confirmation.seen for move in moves):
            return "unseen"
        if not is_as_approved:
            return _MOVE
        faults = {
            "changing": subject.pk > self.confirmation.newest,
            "own": user in subject.writer_ids | (pending or subject).writer_ids and not self.policy.team_of_one,
            "hidden": record.pk in self.hidden,
            "disputed": record.is_disputed,
            "stale": not self._was_sound(record, subject),
            "outside": self._stays_outside(record),
        }
        return next((fault for fault, holds in faults.items() if holds), _CONFIRM)

    def _stays_outside(self, record: Record) -> bool:
        rulebook = self.context.rulebook
        if record.kind != "case" or not rulebook.periods:
            return False
        return rulebook.is_outside_its_period(read_record(self.mover.moved(record.shown), rulebook.contract))

    def confirm(self, log: Log) -> Counter[str]:
        steps, user = {record: self._step(record) for record in self.records}, self.member.user
        confirmed = [record for record, step in steps.items() if step == _CONFIRM]
        unmoved = [record for record in confirmed if not self._has_moved(record)]
        move_quotes(log, self.mover, [record for record, step in steps.items() if step == _MOVE], user)
        move_quotes(log, self.mover, unmoved, user, as_approved=True)
        fresh = [
            record
            for record in confirmed
            if all(each.reviewer_id != user.pk for each in self._approvals(record, record.pending_id))
        ]
        approved = self._approve(log, fresh) if fresh else 0
        others = Counter(step for step in steps.values() if step != _CONFIRM)
        return others + Counter(approved=approved, waiting=len(confirmed) - approved)

    def _approve(self, log: Log, records: list[Record]) -> int:
        user = self.member.user
        reviews = [
            Review(proposal=each.pending, reviewer=user, verdict=Verdict.APPROVED, together=True) for each in records
        ]
        for record, review in zip(records, Review.objects.bulk_create(reviews, BATCH), strict=True):
            Review.undo.related.set_cached_value(review, None)  # It is new, so there is no need to ask.
            review.proposal.record = record
            self.reviews[record.pk].append(review)
        log.note_many("reviewed", records[0].name, len(records), review=reviews[0].pk)
        gate.note_seen(user, [record.pk for record in records if record.kind == "case"])
        if records[0].kind not in BEDROCK:
            return deciding.settle_confirmed(log, self.context, {each: self.reviews[each.pk] for each in records})
        deciding.settle(log, record := current(records[0]))
        return int(record.pending_id is None)


def look(passage: ChangedPassage) -> int:
    """Choose to see the passage's approved cases without answering them. Proposals stay hidden."""
    member = passage.member
    ids = list(passage.hidden.filter(pending__action=Action.CONFIRM).values_list("pk", flat=True))
    for some in batched(ids, _MOST_SEEN_AT_ONCE):
        with member.acting("review") as log:
            gate.note_seen(member.user, some)
            log.note_many("chose to see the answer to", Record.with_held_back.get(pk=some[0]).name, len(some))
    return len(ids)
