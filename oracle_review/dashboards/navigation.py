"""The tabs of an oracle, with their counts."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from oracle_review.oracles.access import Member
from oracle_review.records.reading import open_questions
from oracle_review.review.queue import waiting_for
from oracle_review.triage.services import untriaged

# Each tab's label, its route, and the first parts of the paths that belong to it.
_TABS = [
    ("Overview", "overview", ("", "history")),
    ("Review", "queue", ("review",)),
    ("Triage", "triage", ("triage",)),
    ("Questions", "questions", ("questions",)),
    ("Records", "records", ("records", "contract", "policy")),
    ("Sources", "sources", ("sources",)),
    ("Candidates", "candidates", ("candidates", "runs")),
    ("Releases", "releases", ("releases",)),
    ("People", "people", ("people",)),
]


@dataclass(frozen=True)
class Tab:
    label: str
    url: str
    count: int
    is_current: bool


def counts(member: Member) -> dict[str, int]:
    oracle = member.oracle
    return {
        "queue": waiting_for(member).count(),
        "triage": untriaged(oracle).count(),
        "questions": open_questions(oracle).count(),
    }


def _tabs(member: Member, path: str) -> list[Tab]:
    section, waiting = path.removeprefix(member.oracle.url("overview")).partition("/")[0], counts(member)
    return [
        Tab(label, member.oracle.url(route), waiting.get(route, 0), section in sections)
        for label, route, sections in _TABS
    ]


def navigation_context(request: HttpRequest) -> dict[str, Any]:
    member = getattr(request, "member", None)
    if member is None:
        return {}
    return {"member": member, "oracle": member.oracle, "tabs": SimpleLazyObject(partial(_tabs, member, request.path))}
