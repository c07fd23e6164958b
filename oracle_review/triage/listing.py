"""Findings and splits as one list: what needs a decision first, and then what has had one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import QueryDict

from oracle_review.comparisons.models import Entrant, Split
from oracle_review.comparisons.standing import needs_an_answer
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.runs.models import Finding
from oracle_review.triage.presenting import FindingView
from oracle_review.triage.presenting_splits import SplitView
from oracle_review.triage.services import with_blame
from oracle_review.web.pages import posted_id

STATES = [
    ("", "Open"),
    *((trend, trend.capitalize()) for trend in Finding.Trend.values),
    (Finding.Status.FIXED, "Fixed or gone"),
    (Finding.Status.UNCHECKED, "No longer checked"),
]


@dataclass(frozen=True)
class Wanted:
    mine: bool = False
    candidate: int = 0
    state: str = ""

    @classmethod
    def of(cls, query: QueryDict) -> "Wanted":
        state = query.get("state", "")
        return cls("mine" in query, posted_id(query.get("candidate", "")), state if state in dict(STATES) else "")

    @property
    def is_narrowed(self) -> bool:
        return self != Wanted()

    @property
    def is_closed(self) -> bool:
        return self.state in Finding.Status.values


def findings_of(oracle: Oracle, *, with_held_back: bool = False) -> QuerySet[Finding]:
    findings = with_blame(Finding.of(oracle, with_held_back=with_held_back))
    return findings.select_related("candidate", "record", "last_run", "thread__owner")


def splits_of(oracle: Oracle) -> QuerySet[Split]:
    return oracle.splits.select_related("comparison__contract", "question", "raised", "thread__owner")


class Listing:
    """A sequence for a paginator, which reads only the page that is asked for."""

    def __init__(self, member: Member, wanted: Wanted) -> None:
        findings = findings_of(member.oracle, with_held_back=member.sees_held_back).order_by("pk")
        splits = splits_of(member.oracle).order_by("rank", "-followed_to", "pk")
        if wanted.mine:
            findings, splits = findings.filter(thread__owner=member.user), splits.filter(thread__owner=member.user)
        if wanted.candidate:
            took_part = Entrant.objects.filter(comparison=OuterRef("comparison"), version__candidate=wanted.candidate)
            findings, splits = findings.filter(candidate=wanted.candidate), splits.filter(Exists(took_part))
        self.waiting: list[QuerySet[Any]] = []
        self.rest: list[QuerySet[Any]]
        if wanted.is_closed:
            gone = splits.filter(status=Split.Status.GONE) if wanted.state == Finding.Status.FIXED else splits.none()
            self.rest = [findings.filter(status=wanted.state), gone]
            return
        trend = {"trend": wanted.state} if wanted.state else {}
        findings = findings.filter(status=Finding.Status.OPEN, **trend)
        splits = splits.filter(status=Split.Status.OPEN, **trend)
        self.waiting = [findings.filter(blame=None), splits.filter(needs_an_answer())]  # type: ignore[misc]
        self.rest = [findings.exclude(blame=None), splits.exclude(needs_an_answer())]  # type: ignore[misc]

    @cached_property
    def _sizes(self) -> list[int]:
        return [part.count() for part in self.waiting + self.rest]

    @property
    def to_triage(self) -> int:
        return sum(self._sizes[: len(self.waiting)])

    def __len__(self) -> int:
        return sum(self._sizes)

    def __getitem__(self, wanted: slice) -> list[FindingView | SplitView]:
        start, stop, items = wanted.start, wanted.stop, []
        for part, size in zip(self.waiting + self.rest, self._sizes, strict=True):
            if size and start < size and stop > 0:
                items += part[max(start, 0) : stop]
            start, stop = start - size, stop - size
        return [SplitView(item) if isinstance(item, Split) else FindingView(item) for item in items]
