"""What awaits one person's review, in the order that makes sense to do it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import reduce
from math import ceil
from operator import or_

from django.db.models import Exists, OuterRef, Q, QuerySet

from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle, Role
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.held_back import shelves_for
from oracle_review.records.models import CONTRACT, POLICY, SETTINGS, SOURCE, TERMS, Exposure, Record, Sample, Sampling
from oracle_review.records.reading import context_of, policy_of, whole
from oracle_review.records.shelves import Label, Shelved
from oracle_review.review.models import Review, Verdict
from oracle_review.review.suggested import suggester_id
from rules.oracle.records import noun_of
from rules.wording import counted

# What others rest on comes first. Cases come before the rules that would give their answers away.
_KINDS = (*SETTINGS, *TERMS, "case", "assertion", "relation", "reference", "unspecified", "question")
# Guesses, not measurements. A reviewer's own pace replaces the one for cases.
_SECONDS = {CONTRACT: 180, SOURCE: 300, "case": 30}
_USUAL_SECONDS = 60
_LOOKED_THROUGH = 200  # On each shelf, for one that need not wait.


@dataclass(frozen=True)
class Workload:
    kinds: Counter[str]
    pace: float | None = None

    @property
    def count(self) -> int:
        return self.kinds.total()

    @property
    def minutes(self) -> int:
        seconds = _SECONDS | ({"case": self.pace} if self.pace else {})
        return ceil(sum(seconds.get(kind, _USUAL_SECONDS) * count for kind, count in self.kinds.items()) / 60)

    @property
    def time(self) -> str:
        return counted(self.minutes, "minute") if self.minutes < 120 else counted(round(self.minutes / 60), "hour")

    @property
    def words(self) -> str:
        return f"{self.count:,} need{'s' if self.count == 1 else ''} you, about {self.time}"

    @property
    def parts(self) -> list[str]:
        nouns = {SOURCE: "source change"}
        return [
            f"the {kind}" if kind in (CONTRACT, POLICY) else counted(self.kinds[kind], nouns.get(kind, noun_of(kind)))
            for kind in _KINDS
            if self.kinds[kind]
        ]


class Queue:
    def __init__(self, member: Member, shelves: list[Shelved] | None = None) -> None:
        self.member = member
        self.shelves: list[Shelved] = []
        self.sampled: set[int] = set()
        if member.why_not("review"):
            return
        self.policy = policy_of(member.oracle)
        waiting = [shelf for shelf in (shelves_for(member) if shelves is None else shelves) if shelf.label.waiting]
        batches = {shelf.label.batch for shelf in waiting if shelf.label.sampling in (Sampling.DRAWN, Sampling.HELD)}
        if batches and self.policy.sample:  # A policy that allows none has stopped them all.
            live = Sample.objects.filter(batch__in=batches, status__in=Sample.LIVE)
            self.sampled = set(live.values_list("batch", flat=True))
        self.shelves = sorted((shelf for shelf in waiting if self._is_theirs(shelf.label)), key=self._rank)

    def _is_theirs(self, label: Label) -> bool:
        awaits_sample = label.sampling == Sampling.HELD and label.batch in self.sampled
        own = self.member.user.pk in label.writers and not self.policy.team_of_one
        return not (label.misfit or awaits_sample or own)

    def _is_drawn(self, label: Label) -> bool:
        return label.sampling == Sampling.DRAWN and label.batch in self.sampled

    def _rank(self, shelf: Shelved) -> tuple[object, ...]:
        """What is nearest to being settled comes first."""
        label = shelf.label
        return _KINDS.index(label.kind), bool(label.objection), not self._is_drawn(label), -label.approvals, shelf.pk

    def _left_on(self, shelf: Shelved) -> QuerySet[Record]:
        records, user = Record.with_held_back.filter(shelf=shelf.pk), self.member.user
        own = Review.objects.filter(proposal=OuterRef("pending"), reviewer=user)
        if shelf.label.reviewed:
            doubts = Review.objects.filter(proposal=OuterRef("proposal"), reviewer=user, verdict=Verdict.UNSURE)
            doubted_since = Exists(doubts.filter(pk__gt=OuterRef("pk"), undo=None))
            standing = own.filter(Q(question=None) | Q(question__ending=""), ~doubted_since, undo=None)
            records = records.filter(~Exists(standing.exclude(verdict=Verdict.MATCHED)))
        if self._is_drawn(shelf.label):
            seen = Exposure.objects.filter(record=OuterRef("pk"), user=user)
            records = records.filter(~Exists(seen) | Exists(own.filter(verdict=Verdict.MATCHED, blind=True)))
        return records

    def kinds_waiting(self) -> Counter[str]:
        kinds: Counter[str] = Counter()
        for shelf in self.shelves:
            is_all = not shelf.label.reviewed and not self._is_drawn(shelf.label)
            kinds[shelf.label.kind] += shelf.size if is_all else self._left_on(shelf).count()
        return kinds

    def records(self) -> QuerySet[Record]:
        return reduce(or_, map(self._left_on, self.shelves), Record.with_held_back.none())

    def _suggested_first(self) -> list[Shelved]:
        may_be_some = any(shelf.label.kind == "case" and not shelf.label.batch for shelf in self.shelves[1:])
        writer = suggester_id() if may_be_some else None
        return sorted(self.shelves, key=lambda shelf: shelf.label.writers != (writer,) or bool(shelf.label.objection))

    def _in_order(self, skipped: Collection[int], in_hand: Counter[int]) -> Iterator[tuple[str, int]]:
        for shelf in self._suggested_first():
            still_needed = max(self.policy.approvals - shelf.label.approvals, 1)
            passed = {*skipped, *(pk for pk, hands in in_hand.items() if hands >= still_needed)}
            ids = self._left_on(shelf).order_by("pk").values_list("pk", flat=True)
            for most in (len(passed) + 1, len(passed) + _LOOKED_THROUGH):
                unseen = [pk for pk in ids[:most] if pk not in passed]
                yield from ((shelf.label.kind, pk) for pk in unseen)
                passed.update(unseen)

    def first(self, skipped: Collection[int] = (), in_hand: Counter[int] | None = None) -> int | None:
        """The id of the next record. `in_hand` counts the colleagues who have each open just now."""
        if not self.shelves:
            return None
        context = context_of(self.member.oracle)
        for kind, pk in self._in_order(skipped, in_hand or Counter()):
            if kind not in SETTINGS and f":{CONTRACT}" in context.unapproved:
                return None
            if kind == "case" and not context.unapproved:
                return pk  # It can wait only for the contract or a definition.
            record = whole(self.member.oracle, pk)
            if record.pending and not why_it_must_wait(record.pending, context):
                return pk
        return None


def lacks_reviewers(oracle: Oracle) -> Callable[[Label], bool]:
    """Whether what waits needs more approvals than there are reviewers who did not write it."""
    policy = policy_of(oracle)
    reviewers = set(oracle.grants.filter(role=Role.REVIEWER).values_list("user", flat=True))
    return lambda label: len(reviewers.difference(() if policy.team_of_one else label.writers)) < policy.approvals


def waiting_for(member: Member) -> QuerySet[Record]:
    return Queue(member).records()


def next_for(member: Member, skipped: Collection[int] = ()) -> Record | None:
    pk = Queue(member).first(skipped)
    return None if pk is None else whole(member.oracle, pk)
