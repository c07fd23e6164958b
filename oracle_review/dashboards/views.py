"""The first page, an oracle's overview, and the lists behind their figures."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from oracle_review.accounts.views import signed_in
from oracle_review.audit.presenting import input_figures, measures_of, shares_of
from oracle_review.dashboards.exporting import csv_of
from oracle_review.dashboards.facts import Facts
from oracle_review.dashboards.figures import Dashboard
from oracle_review.dashboards.lists import ALL, LISTS, TRENDS
from oracle_review.dashboards.panels import Bars, panels_of
from oracle_review.dashboards.readiness import readiness_of
from oracle_review.dashboards.releases import charts_of
from oracle_review.dashboards.selections import Joined, Selection
from oracle_review.oracles.access import Member, member_view, memberships
from oracle_review.oracles.models import Role
from oracle_review.records.held_back import shelves_for
from oracle_review.records.models import CONTRACT, SETTINGS
from oracle_review.records.reading import context_of, policy_of
from oracle_review.records.sampled import samples_among
from oracle_review.records.shelves import how_many
from oracle_review.review.desks import workload_of
from oracle_review.web.pages import once, paged
from rules.oracle.stored.gaps import unclassified
from rules.oracle.stored.records import GOLD


def _board(request: HttpRequest, member: Member) -> Dashboard:
    return Dashboard([Facts(member, once(request, shelves_for, member))])


def _chosen(board: Dashboard, name: str, part: str) -> tuple[str, str, list[Selection]]:
    """A list's title, noun and shares. A part may have emptied since its figure was drawn."""
    if name in LISTS:
        return LISTS[name].title, LISTS[name].noun, board.selections(name).get(part, [])
    with suppress(ValueError):
        if name in TRENDS and (known := board.selections_on(name, date.fromisoformat(part))):
            return TRENDS[name].title, TRENDS[name].noun, known
    raise Http404


def _list_page(request: HttpRequest, board: Dashboard) -> HttpResponse:
    title, noun, selections = _chosen(board, request.GET["list"], request.GET.get("part", ALL))
    shares = [each.good for each in selections if each.good is not None]
    context = {
        "title": f"{title}: {selections[0].label}" if selections and selections[0].label else title,
        "noun": noun,
        "good": sum(shares) if shares else None,
        "page": paged(request, Joined(selections)),
        "names_oracles": board.across and noun != "oracle",
    }
    return render(request, "dashboards/list.html", context)


@member_view()
def figure_list(request: HttpRequest, member: Member) -> HttpResponse:
    if "list" not in request.GET:
        return redirect(member.oracle.url("overview"))
    return _list_page(request, _board(request, member))


@member_view()
def figures_csv(request: HttpRequest, member: Member) -> HttpResponse:
    return csv_of(request, _board(request, member))


def _summed_up(board: Dashboard) -> dict[str, Any]:
    [facts] = board.oracles
    counts = {name: board.figure(name) for name in ("yours", "review", "triage", "stale")}
    return counts | {"facts": facts, "readiness": readiness_of(board), "open": board.questions["open"]}


def home(request: HttpRequest) -> HttpResponse:
    board = Dashboard([Facts(member) for member in memberships(signed_in(request))], across=True)
    if "list" in request.GET:
        return _list_page(request, board)
    if request.GET.get("format") == "csv":
        return csv_of(request, board)
    context = {
        "oracles": list(map(_summed_up, board.each)),
        "released": [facts for facts in board.oracles if facts.release],
        "reviews": any(facts.member.may["review"] for facts in board.oracles),
    }
    return render(request, "dashboards/home.html", context | (panels_of(board) if board.oracles else {}))


def _first_steps(facts: Facts) -> list[tuple[str, str, bool]]:
    """The way from an empty oracle to a verdict: each step's words, its page, and whether it is done."""
    oracle, shelves = facts.oracle, facts.shelves
    has_records = how_many(shelves, lambda label: label.kind not in SETTINGS and (label.in_force or label.waiting)) > 0
    steps = [
        (
            "Add the source: the guideline, policy or specification",
            oracle.url("sources"),
            oracle.source_revisions.exists(),
        ),
        (
            "Describe the inputs and outputs",
            oracle.url("edit-contract"),
            any(shelf.label.kind == CONTRACT for shelf in shelves),
        ),
        ("Write a case, or import a spreadsheet of them", oracle.url("records"), has_records),
        ("Review and approve", oracle.url("desk"), facts.checked > 0),
        ("Upload a candidate, and get its verdict", oracle.url("candidates"), any(each.run for each in facts.verdicts)),
    ]
    if oracle.is_state:
        terms, url = context_of(oracle).rulebook.terms, oracle.url("state-tables")
        steps[1:3] = [
            ("Upload the gold data", url, GOLD in terms),
            ("Say how each table is compared", url, GOLD in terms and not any(unclassified(terms))),
        ]
        steps[-1] = "Check an application, and get its verdict", *steps[-1][1:]
    if not policy_of(oracle).team_of_one:
        has_reviewer = oracle.grants.filter(role=Role.REVIEWER).exists()
        steps.insert(3, ("Invite a reviewer", oracle.url("people"), has_reviewer))
    return [] if all(done for _, _, done in steps) else steps


def _audit_panel(facts: Facts) -> dict[str, Any]:
    if facts.audit is None:
        return {}
    shares = zip(shares_of(facts.audit.result.summary["inputs"]), input_figures(facts.audit).values(), strict=True)
    total = facts.audit.result.summary["inputs"]["total"] or 1
    return {
        "audit": facts.audit,
        "measures": measures_of(facts.audit),
        "shares": [(share["tone"], 100 * share["start"] / total, figure) for share, figure in shares],
    }


@member_view()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    board = _board(request, member)
    [facts], passed = board.oracles, board.figures("passed")
    standings = {each.standing for each in facts.verdicts}
    context = {
        "facts": facts,
        "workload": workload_of(member, facts.shelves),
        "states": Bars("State", list(facts.records.values())),
        "samples": samples_among(facts.shelves),
        "steps": _first_steps(facts) if member.may["propose"] else [],
        "verdicts": [
            (each, [passed.get(f"{kind}/{each.candidate.name}") for kind in member.oracle.checked_kinds])
            for each in facts.verdicts
        ],
        "running": "running" in standings,
        "needs_run": "unrun" in standings and facts.checked,
        "release_is_behind": facts.release and not facts.is_current(facts.release.edition),
        "release_charts": charts_of(facts.releases),
        "auditable": member.oracle.releases.filter(snapshot__withdrawn=None).order_by("-sequence").values("sequence"),
        "policy": policy_of(member.oracle),
    }
    return render(request, "dashboards/overview.html", context | panels_of(board) | _audit_panel(facts))
