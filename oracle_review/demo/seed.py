"""Two fictional oracles, part-way through their work. They are set up through the same services that the pages call."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.accounts.services import register
from oracle_review.audit.of_releases import audit_release
from oracle_review.candidates.models import Version
from oracle_review.candidates.services import submit
from oracle_review.comparisons.services import start_comparison
from oracle_review.home import ASSETS
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.oracles.access import Member, member_of, oracles_of
from oracle_review.oracles.models import Oracle, Role
from oracle_review.oracles.services import set_roles
from oracle_review.questions.services import assign
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review.queue import next_for
from oracle_review.review.services import approve, look
from oracle_review.runs.services import start_run
from oracle_review.workflows.services import import_oracle
from rules.oracle.opening import open_oracle

RELEASE_TASK = "release_the_demo"
COHORT = ASSETS / "examples" / "cohort"
SCREENING = ASSETS / "examples" / "screening"
ACCOUNTS = {
    "lead": Role.LEAD,
    "reviewer": Role.REVIEWER,
    "second-reviewer": Role.REVIEWER,
    "engineer": Role.ENGINEER,
    "viewer": Role.VIEWER,
}
_APPROVED = [
    ":contract",
    "diagnosis-alone",
    "all-evidence",
    "exclusion-overrides",
    "exclusion-not-checked",
    "medication-for-another-condition",
]
_FIRST_RELEASED = [":contract", "heavy-smoker", "too-young"]
_CANDIDATES = ["any_evidence", "restrictive", "exclude_everyone", "includes_without_evidence"]
_NOTHING = {"diagnosis": False, "medication": False, "lab": False, "exclusion": False}
_PROPOSED: list[dict[str, Any]] = [
    {
        "id": "no-evidence",
        "given": _NOTHING,
        "expect": {"decision": "exclude"},
        "because": "There is no evidence of any kind.",
        "cites": [{"source": "protocol", "quote": "A patient with none of the three is not included."}],
    },
    {"id": "laboratory-result-alone", "given": _NOTHING | {"lab": True}},
]


@transaction.atomic
def demo_visitor() -> User:
    """The account that the printed link signs in. Whatever the demo lacks is set up first."""
    if not User.objects.filter(is_demo=True).exists():
        _seed_cohort({name: _account(name) for name in ACCOUNTS})
    users = {user.username: user for user in User.objects.filter(is_demo=True)}
    if not Oracle.objects.filter(slug=SCREENING.name, grants__user__is_demo=True).exists():
        _seed_screening(users)
    return users["reviewer"]


def _account(name: str) -> User:
    # Whoever opens the printed link started the server, so each account that they switch to is the operator's.
    user = User(username=name, is_demo=True, is_operator=True)
    user.set_unusable_password()
    return register(user)


def _staffed(users: dict[str, User], folder: Path) -> tuple[Member, Member, Member]:
    lead = import_oracle(users["lead"], open_oracle(folder)[0], alone=False)
    for name, role in ACCOUNTS.items():
        set_roles(lead, users[name], [role])
    reviewer, engineer = (member_of(users[name], lead.oracle.pk) for name in ("second-reviewer", "engineer"))
    return lead, reviewer, engineer


def _seed_screening(users: dict[str, User]) -> None:
    """Both candidates pass, and one is wrong. A few suggested answers show which."""
    _, reviewer, engineer = _staffed(users, SCREENING)
    for key in _FIRST_RELEASED:
        _approve(reviewer, key)
    release = make_release(engineer, "The first cases")
    while record := next_for(reviewer):
        _approve(reviewer, record.key)
    versions = [_submit(engineer, SCREENING, name) for name in ("first_attempt", "as_written")]
    for version in versions:
        start_run(engineer, version)
    # These are left for the sweeper, so that neither the start nor the first verdicts are kept waiting.
    audit_release(engineer, release, versions[-1], wake=False)
    enqueue(RELEASE_TASK, wake=False)


def make_second_release(lease: Lease) -> None:
    engineer = User.objects.get(is_demo=True, username="engineer")
    oracle = oracles_of(engineer).filter(slug=SCREENING.name).earliest("created")
    make_release(member_of(engineer, oracle.pk), "With the rules")
    lease.finish()


def _seed_cohort(users: dict[str, User]) -> None:
    lead, reviewer, engineer = _staffed(users, COHORT)
    for key in _APPROVED:
        _approve(reviewer, key)
    for case in _PROPOSED:
        propose_record(engineer, case | {"kind": "case", "origin": {"kind": "model"}})
    question = lead.oracle.records.get(key="exclusion-not-checked")
    assign(lead, question, users["reviewer"], timezone.localdate() + timedelta(days=7))
    versions = [_submit(engineer, COHORT, name) for name in _CANDIDATES]
    for version in versions:
        start_run(engineer, version)
    start_comparison(engineer, versions)


def _submit(engineer: Member, folder: Path, name: str) -> Version:
    code = (folder / "candidates" / f"{name}.py").read_bytes()
    return submit(engineer, f"{name}.py", code, "decide", name.replace("_", "-"), bundled=True)


def _approve(reviewer: Member, key: str) -> None:
    record = reviewer.oracle.records.get(key=key)
    assert record.pending is not None
    look(reviewer, record)  # A script gives no blind answer, and the demo must not say that it did.
    approve(reviewer, record.pending)
