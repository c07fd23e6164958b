from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oracle_review.accounts.views import signed_in
from oracle_review.dashboards.navigation import counts
from oracle_review.oracles.access import Member, member_of, member_view, oracles_of
from oracle_review.oracles.models import Role
from oracle_review.records.list_views import STATES
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import listed, open_questions, policy_of, setting
from oracle_review.releases.services import why_nothing_to_check
from oracle_review.runs.candidate_views import board

QUESTIONS_SHOWN = 8


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    members = [member_of(user, oracle.pk) for oracle in oracles_of(user)]
    return render(request, "dashboards/home.html", {"oracles": [(member, counts(member)) for member in members]})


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
        ("Write a case, citing its passage", oracle.url("new-record", "case"), has_records),
        ("Review and approve", oracle.url("queue"), not why_nothing_to_check(oracle)),
        ("Upload a candidate, and get its verdict", oracle.url("candidates"), oracle.runs.exists()),
    ]
    if not policy_of(oracle).team_of_one:
        has_reviewer = oracle.grants.filter(role=Role.REVIEWER).exists()
        steps.insert(3, ("Invite a reviewer", oracle.url("people"), has_reviewer))
    return [] if all(done for _, _, done in steps) else steps


@member_view()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    oracle = member.oracle
    tallies = {state.replace(" ", "_") + "_count": Count("pk", filter=condition) for state, condition in STATES.items()}
    states = listed(oracle).aggregate(**tallies, total=Count("pk", filter=Q(ending="")))
    context = {
        "counts": counts(member),
        "states": states,
        "awaiting": oracle.records.filter(pending__isnull=False).count(),
        "steps": _first_steps(member, bool(states["total"])),
        "questions": open_questions(oracle)[:QUESTIONS_SHOWN],
        "proposed_questions": listed(oracle).filter(kind="question", approval=None, pending__isnull=False).count(),
        "release": oracle.releases.defer("content").order_by("sequence").last(),
        "policy": policy_of(oracle),
    }
    return render(request, "dashboards/overview.html", context | board(oracle))
