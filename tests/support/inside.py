"""What `Installation.ask` runs within an installation: setting the scene, and reading what was really stored."""

from collections import Counter
from pathlib import Path

from django.db.models import Count

from oracle_review.accounts.services import issue_token
from oracle_review.history.models import Event
from oracle_review.history.services import first_break
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import set_roles
from oracle_review.records.models import Record
from oracle_review.review.models import Review, Verdict
from oracle_review.review.services import change_policy
from oracle_review.runs.models import Run
from rules.oracle.standing import Policy
from tests.support.imports import approve_by_sample, import_tickets
from tests.support.places import TICKETS
from tests.support.shelves import assert_shelves_are_true
from tests.support.team import Team, browser_of, user

APPROVALS, FIRST_VISIT = 2, 1_000_000


def set_the_scene(reviewers, approved, waiting):
    """Cases in force for runs to check, and others that each need two reviewers."""
    team = Team(TICKETS)
    change_policy(team.lead, Policy(approvals=APPROVALS, sample=5))
    team.approve(":policy")
    for by in (team.reviewer, team.second):
        team.approve(":contract", by=by)
    approve_by_sample(team.reviewer, import_tickets(team.lead, range(FIRST_VISIT, FIRST_VISIT + approved)), team.second)
    import_tickets(team.lead, range(1, waiting + 1))
    people = [user(f"reviewer-{number}") for number in range(reviewers)]
    for person in people:
        set_roles(team.lead, person, ["reviewer"])
    sessions = {person.username: browser_of(person).cookies["sessionid"].value for person in people}
    return {"oracle": team.url("overview"), "sessions": sessions, "token": issue_token(team.lead.user, "script")}


def approve_folder(folder):
    team = Team(Path(folder))
    team.approve(":contract", *team.oracle.records.filter(kind="assertion").values_list("key", flat=True))
    return str(team.oracle.pk), issue_token(team.engineer.user, "script")


def what_was_stored():
    assert_shelves_are_true()
    oracle = Oracle.objects.get()
    reviewed = Record.objects.filter(kind="case", proposals__reviews__reviewer__username__startswith="reviewer-")
    approvers = (
        Review.objects.filter(verdict=Verdict.APPROVED)
        .values_list("proposal")
        .annotate(n=Count("reviewer", distinct=True))
    )
    approvers = dict(approvers.order_by())
    in_force = set(reviewed.exclude(approval=None).values_list("approval", flat=True))
    events = [event.entry for event in Event.objects.filter(content__contains='"finished run"')]
    return {
        "reviews": list(Review.objects.values_list("reviewer__username", "proposal", "verdict")),
        "approvers": [approvers.get(proposal, 0) for proposal in in_force],
        "finished": Counter(event["subject"] for event in events),
        "runs": {run.number: run.verdict for run in Run.objects.filter(result__isnull=False)},
        "batches": dict(Record.objects.exclude(batch=None).values_list("batch").annotate(n=Count("pk")).order_by()),
        "failed_jobs": list(Job.objects.filter(status=Job.Status.FAILED).values_list("task", "error")),
        "jobs": Job.objects.count(),
        "first_break": first_break(oracle.pk),
    }
