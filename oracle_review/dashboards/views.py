from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oracle_review.accounts.views import signed_in
from oracle_review.audit.presenting import shares_of
from oracle_review.audit.services import latest_audit, why_out_of_date
from oracle_review.dashboards.navigation import counts
from oracle_review.oracles.access import Member, member_view, memberships
from oracle_review.oracles.models import Role
from oracle_review.questions.chart import chart_of
from oracle_review.questions.listing import entries_of, unresolved
from oracle_review.records.list_views import STATES
from oracle_review.records.models import CONTRACT, SETTINGS
from oracle_review.records.reading import policy_of, setting
from oracle_review.records.sampled import samples_among
from oracle_review.records.shelves import how_many, shelves_of
from oracle_review.releases.services import why_nothing_to_check
from oracle_review.review.desks import workload_of
from oracle_review.runs.candidate_views import board
from oracle_review.web.pages import once

QUESTIONS_SHOWN = 5


def home(request: HttpRequest) -> HttpResponse:
    rows = [(member, counts(member, shelves_of(member.oracle))) for member in memberships(signed_in(request))]
    return render(request, "dashboards/home.html", {"oracles": rows})


def _first_steps(member: Member, has_records: bool) -> list[tuple[str, str, bool]]:
    """The way from an empty oracle to a verdict: each step's words, its page, and whether it is done."""
    oracle = member.oracle
    steps = [
        (
            "Add the source: the guideline, policy or specification",
            oracle.url("sources"),
            oracle.source_revisions.exists(),
        ),
        ("Describe the inputs and outputs", oracle.url("edit-contract"), setting(oracle, CONTRACT) is not None),
        ("Write a case, or import a spreadsheet of them", oracle.url("records"), has_records),
        ("Review and approve", oracle.url("desk"), not why_nothing_to_check(oracle)),
        ("Upload a candidate, and get its verdict", oracle.url("candidates"), oracle.runs.exists()),
    ]
    if not policy_of(oracle).team_of_one:
        has_reviewer = oracle.grants.filter(role=Role.REVIEWER).exists()
        steps.insert(3, ("Invite a reviewer", oracle.url("people"), has_reviewer))
    return [] if all(done for _, _, done in steps) else steps


@member_view()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    oracle = member.oracle
    shelves, entries = once(request, shelves_of, oracle), entries_of(member)
    records = [shelf for shelf in shelves if shelf.label.kind not in SETTINGS]
    states = {name.replace(" ", "_") + "_count": how_many(records, state.shelves) for name, state in STATES.items()}
    states["total"] = how_many(records, lambda label: label.in_force or label.waiting)
    questions = unresolved(entries)
    context = {
        "counts": counts(member, shelves),
        "workload": workload_of(member, shelves),
        "samples": samples_among(records),
        "states": states,
        "awaiting": how_many(shelves, lambda label: label.waiting),
        "steps": _first_steps(member, bool(states["total"])),
        "questions": questions[:QUESTIONS_SHOWN],
        "chart": chart_of(entries),
        "overdue": sum(entry.is_overdue for entry in questions),
        "proposed_questions": sum(entry.record.approval_id is None for entry in questions),
        "release": oracle.releases.defer("content").order_by("sequence").last(),
        "policy": policy_of(oracle),
    }
    if audit := latest_audit(oracle):
        shares = shares_of(audit.result.summary["inputs"])
        context |= {"audit": audit, "shares": shares, "audit_is_old": bool(why_out_of_date(audit))}
    return render(request, "dashboards/overview.html", context | board(oracle))
