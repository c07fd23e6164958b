"""What an audit of a run's own oracle and candidate found."""

from contextlib import suppress
from typing import Any

from oracle_review.audit import blindness
from oracle_review.audit.models import Audit
from oracle_review.audit.presenting import shares_of
from oracle_review.audit.services import audits_of, start_audit
from oracle_review.candidates.services import why_not_run
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.records.presenting import facts
from oracle_review.releases.snapshots import edition
from oracle_review.runs.models import Run
from oracle_review.web.refusals import require
from rules.contract.values import read_values
from rules.errors import InputError
from rules.oracle.contract import Contract

MOST_MISTAKES, MOST_CONTRADICTIONS = 50, 20


def why_not_audit(member: Member, run: Run) -> str:
    if run.snapshot.withdrawn or run.snapshot.edition != edition(member.oracle):
        return (
            "The approved oracle has changed since this run, and an audit examines it as it stands. "
            "Run the candidate again, and audit that."
        )
    return member.why_not("propose") or why_not_run(run.version)


def audit_run(member: Member, run: Run) -> Audit:
    with member.acting("propose"):
        require(why_not_audit(member, run))
        return start_audit(member, run.version, seed=run.seed)


def audit_section(member: Member, run: Run, contract: Contract) -> dict[str, Any]:
    """One with no candidate still tells of contradictions and gaps. Without `planting`, no mistake was tried."""
    alike = audits_of(member.oracle).filter(snapshot__hash=run.snapshot.hash, snapshot__withdrawn=None)
    own, finished = alike.filter(version=run.version), alike.filter(result__isnull=False)
    planted = (each for each in finished.filter(version=run.version) if "passes" in each.result.summary)
    audit = next(planted, None) or finished.filter(version=run.version).first() or finished.first()
    section: dict[str, Any] = {
        "under_way": own.filter(job__status__in=Job.ACTIVE).first(),
        "why_not": why_not_audit(member, run),
    }
    if audit is None or (report := blindness.visible_report(member, audit)) is None:
        return section
    contradictions = report["contradictions"][:MOST_CONTRADICTIONS]
    section |= {
        "audit": audit,
        "report": report,
        "summary": audit.result.summary,
        "shares": shares_of(report["inputs"]),
        "contradictions": contradictions,
        "other_contradictions": audit.result.summary["contradictions"] - len(contradictions),
    }
    if audit.version_id != run.version_id or not (planting := report.get("planting")):
        return section
    section |= {"warnings": report["independence"]["warnings"], "fault": planting["fault"]}
    if planting["fault"]:
        return section
    passing = [mistake for mistake in report["mistakes"] if mistake["status"] == "passes"][:MOST_MISTAKES]
    for mistake in passing:
        with suppress(InputError):  # A case that must be refused may lie outside the contract.
            given = facts(contract.inputs, read_values(contract.inputs, mistake["given"] or {}))
            mistake["example"] = "; ".join(f"{fact.label}: {fact.words}" for fact in given)
    counts = planting["counts"]
    return section | {
        "planting": planting,
        "passing": passing,
        "other_passing": counts["passes"] - len(passing),
        "hidden": report["hidden"].get("mistakes", 0),
    }
