"""The tabs of an oracle, with their counts."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from oracle_review.accounts.views import signed_in
from oracle_review.inbox.services import unread_count
from oracle_review.oracles.access import Member
from oracle_review.oracles.kinds import why_not_route
from oracle_review.oracles.models import Oracle
from oracle_review.records.held_back import shelves_for
from oracle_review.records.shelves import Shelved, how_many
from oracle_review.review.queue import Queue
from oracle_review.triage.services import untriaged_count
from oracle_review.web.pages import once
from oracle_review.workflows.upload_services import unfinished_uploads

# Each tab's label, its route, and the first parts of the paths that belong to it.
_TABS = [
    ("Overview", "overview", ("", "history", "figures")),
    ("Review", "desk", ("queue", "review", "batches", "agreement")),
    ("Triage", "triage", ("triage",)),
    ("Questions", "questions", ("questions",)),
    ("Records", "records", ("records", "contract", "policy")),
    ("Tables", "state-tables", ("tables",)),
    ("Sources", "sources", ("sources",)),
    ("Drafting", "drafts", ("drafting",)),
    ("Candidates", "candidates", ("candidates", "runs", "comparisons")),
    ("Audit", "latest-audit", ("audit", "audits", "suggestions", "suites")),
    ("Releases", "releases", ("releases",)),
    ("People", "people", ("people",)),
]


@dataclass(frozen=True)
class Tab:
    label: str
    url: str
    count: int
    is_current: bool


def counts(member: Member, shelves: list[Shelved]) -> dict[str, int]:
    return {
        "desk": Queue(member, shelves).kinds_waiting().total(),
        "triage": untriaged_count(member.oracle, with_held_back=member.sees_held_back),
        "questions": how_many(shelves, lambda label: label.kind == "question" and label.in_force),
    }


@lru_cache(maxsize=256)
def _addresses(oracle: Oracle) -> dict[str, str]:
    return {route: oracle.url(route) for _, route, _ in _TABS if not why_not_route(oracle, route)}


def _tabs(request: HttpRequest, member: Member) -> list[Tab]:
    urls, waiting = _addresses(member.oracle), counts(member, once(request, shelves_for, member))
    section = request.path.removeprefix(urls["overview"]).partition("/")[0]
    return [
        Tab(label, urls[route], waiting.get(route, 0), section in sections)
        for label, route, sections in _TABS
        if route in urls
    ]


def navigation_context(request: HttpRequest) -> dict[str, Any]:
    member = getattr(request, "member", None)
    context: dict[str, Any] = {"unread": lambda: unread_count(signed_in(request))}
    if member is None:
        return context
    context["unfinished_upload"] = lambda: unfinished_uploads(member).first()
    return context | {
        "member": member,
        "oracle": member.oracle,
        "tabs": SimpleLazyObject(partial(_tabs, request, member)),
    }
