"""Checking a run's held-back cases, after the visible records. Only counts leave here, but for reviewers' findings."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from django.db.models import QuerySet
from msgspec import structs

from oracle_review.candidates.services import prepared
from oracle_review.history.services import BATCH, Log, writing
from oracle_review.jobs.services import Lease, LeaseLost
from oracle_review.oracles.access import Member
from oracle_review.records.held_back import salt_of, salted
from oracle_review.records.models import Proposal
from oracle_review.records.source_changes import is_sweeping
from oracle_review.releases.held_back import count_stale
from oracle_review.releases.models import HeldBackSet
from oracle_review.runs import allowance
from oracle_review.runs.findings import track
from oracle_review.runs.models import Attempt, Run
from oracle_review.runs.sightings import Sighting, sightings_in
from rules.batching import batched
from rules.candidates.candidate import Candidate
from rules.canonical import canonical
from rules.checking.check import Checker
from rules.checking.held_back import HeldBackOutcome, PassageCount
from rules.checking.summary import Summary
from rules.errors import InputError
from rules.oracle.line_reader import LineReader
from rules.oracle.oracle import Oracle
from rules.oracle.records import Record
from rules.version import __version__

SHORTEST_SECONDS = 1.0
_PULSE_SECONDS = 0.1


@dataclass(frozen=True)
class _Case:
    record: Record
    record_id: int
    approval_id: int
    digest: str


class HeldBackCheck:
    """`check` asks the candidate if it may, and `store` is called in the transaction that stores the run's result."""

    def __init__(self, lease: Lease, run: Run, visible: Oracle) -> None:
        self.lease, self.run, self.visible = lease, run, visible
        self.held = HeldBackSet.objects.filter(snapshot=run.snapshot_id).first()
        self.outcome: HeldBackOutcome | None = None
        self.doubts: list[str] = []
        self.cases: list[_Case] = []
        self.attempt: Attempt | None = None
        self.sightings: list[Sighting] = []

    def check(self, summary: Summary) -> None:
        if self.held is None:
            return
        if summary.load_error or summary.count("failed"):
            self.outcome = HeldBackOutcome(
                self.held.cases, not_checked_because="it must first pass the visible records"
            )
            return
        self.outcome = self._outcome(self.held)
        if self.outcome.not_checked_because:
            self.doubts.append(self.outcome.words())
        if count_stale(self.run.oracle) or is_sweeping(self.run.oracle):
            self.doubts.append("something that held-back cases rested on has changed, so a reviewer must see to them")

    def _outcome(self, held: HeldBackSet) -> HeldBackOutcome:
        def unchecked(why: str) -> HeldBackOutcome:
            return HeldBackOutcome(held.cases, not_checked_because=why)

        if self.run.version.url:
            return unchecked("an endpoint could keep the inputs that it is sent")
        if not allowance.was_asked_for(self.run):
            return unchecked("their runs are limited, and nobody has run this candidate yet; run it by hand")
        with prepared(self.run.version) as candidate:
            if not candidate.support.abi:
                return unchecked("this machine cannot confine the candidate, which could then keep its inputs")
            self.cases = list(self._read(held.approval_ids))
            if len(self.cases) < held.cases:
                return unchecked("some no longer fit the contract and definitions, so a reviewer must correct them")
            subject = self._subject(held)
            return self._without_asking(held, subject) or self._ask(candidate, subject)

    def _read(self, approval_ids: list[int]) -> Iterator[_Case]:
        """Less any that does not fit, or has been redacted. No error is passed on, since it would quote the case."""
        rulebook, reader = self.visible.rulebook, LineReader(self.visible.contract)
        for ids in batched(approval_ids, BATCH):
            approvals = Proposal.objects.filter(pk__in=ids).order_by("pk")
            rows = approvals.values_list("revision__content", "record", "pk", "revision__digest")
            for content, record_id, approval_id, digest in rows:
                with suppress(InputError):
                    record = reader.read(content)
                    if not rulebook.is_plainly_sound(bare := structs.replace(record, cites=())):
                        rulebook.examine(bare)  # Its quotes may be of a revision that the snapshot does not hold.
                    yield _Case(record, record_id, approval_id, digest)

    def _subject(self, held: HeldBackSet) -> str:
        """All that the outcome depends on."""
        rests_on = [self.run.snapshot.contract_id, self.visible.rulebook.meaning_digests, __version__]
        return salted(salt_of(self.run.oracle), canonical([self.run.version_id, held.digest, *rests_on]))

    def _without_asking(self, held: HeldBackSet, subject: str) -> HeldBackOutcome | None:
        """The outcome that is known already, or a refusal. Otherwise it spends an attempt.

        Only a person has a failure tried again, which a busy machine may have caused.
        """
        run = self.run
        with writing(run.oracle_id, "a worker") as log:
            if not self.lease.held.exists():
                raise LeaseLost
            last = _attempts_of(run).select_related("run__result").defer("run__result__report_text").last()
            if last and last.subject == subject and last.run.verdict:
                known = HeldBackOutcome.from_data(last.run.result.held_back)
                if not (known.failed and run.started_by_id) or allowance.next_chance(run):
                    return known
            # A worker that died had paid for this one, and told nobody anything.
            self.attempt = Attempt.objects.filter(run=run).first()
            if self.attempt is None:
                if chance := allowance.next_chance(run):
                    why, when = allowance.refusal(run, chance), chance.isoformat()
                    return HeldBackOutcome(held.cases, not_checked_because=why, try_again_at=when)
                self.attempt = Attempt.objects.create(oracle=run.oracle, run=run, subject=subject)
                log.note("checked the held-back cases in run", str(run.number))
        return None

    @property
    def _oracle(self) -> Oracle:
        digests = {case.record.id: case.digest for case in self.cases}
        return replace(self.visible, records=tuple(case.record for case in self.cases), known_digests=digests)

    def _ask(self, candidate: Candidate, subject: str) -> HeldBackOutcome:
        """In an order that its author can neither know nor choose. A case that goes unanswered has failed."""
        assert self.attempt is not None
        Random(subject).shuffle(self.cases)
        checker, started = Checker(self._oracle, int(subject[:12], 16)), time.monotonic()
        part = checker.plan(range(len(self.cases)), {})
        [judged] = checker.attempt(candidate, [part], lambda done, total: self.lease.progress(0, 0)).parts
        self.sightings = [_without_text(seen) for seen in sightings_in(self.run, judged, held_back=True)]
        failed = [case for case, outcome in zip(self.cases, judged.outcomes, strict=True) if outcome != "p"]
        self.attempt.failed = sorted(case.record_id for case in failed)
        self._round_the_time_up(started)
        return HeldBackOutcome(len(self.cases), len(failed), _by_passage(failed))

    def _round_the_time_up(self, started: float) -> None:
        """Anyone can see how long a run took, and a candidate could spell out its inputs by pausing."""
        seconds = SHORTEST_SECONDS
        while started + seconds < time.monotonic():
            seconds *= 2
        while (left := started + seconds - time.monotonic()) > 0:
            self.lease.progress(0, 0)
            time.sleep(min(left, _PULSE_SECONDS))

    def store(self, log: Log) -> None:
        if self.attempt:
            self.attempt.save(update_fields=["failed"])
        is_latest = self.attempt is not None and self.attempt == _attempts_of(self.run).last()
        if is_latest or self.held is None:  # With none left, their findings are no longer checked.
            approvals = {case.record.id: case.approval_id for case in self.cases}
            track(self.run, self._oracle, self.sightings, "", log, approvals)


def _attempts_of(run: Run) -> QuerySet[Attempt]:
    """Its candidate's."""
    return Attempt.objects.filter(oracle=run.oracle_id, run__version__candidate=run.version.candidate_id).order_by("pk")


def _without_text(sighting: Sighting) -> Sighting:
    """What the candidate printed or raised is never kept."""
    detail = sighting.detail and {key: value for key, value in sighting.detail.items() if key != "message"}
    return sighting._replace(detail=detail)


def _by_passage(failed: list[_Case]) -> list[PassageCount]:
    counts: Counter[tuple[str, str]] = Counter()
    for case in failed:
        counts.update({(cited.source, " ".join(cited.quote.split())) for cited in case.record.cites} or [("", "")])
    worst_first = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return [PassageCount(source or None, quote or None, count) for (source, quote), count in worst_first]


def failed_in(member: Member, run: Run) -> list[int]:
    """The ids of the rows of the held-back cases that it failed, for those who may know."""
    if not (member.sees_held_back and run.result.held_back and run.result.held_back["failed"]):
        return []
    attempt = _attempts_of(run).filter(run__number__lte=run.number, failed__isnull=False).last()
    return list(attempt.failed or []) if attempt else []
