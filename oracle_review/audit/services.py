"""Starting audits, and doing them on a worker."""

import json
from contextlib import nullcontext
from typing import Any

from django.db.models import Case, Count, QuerySet, Sum, When
from django.db.models.functions import Coalesce

from oracle_review.accounts.models import User
from oracle_review.audit.marks import no_requirement
from oracle_review.audit.models import Audit, Mark, Result, Suggesting
from oracle_review.audit.named import mistakes_of, those_that_fit
from oracle_review.audit.summary import capped, summary_of
from oracle_review.candidates.models import Version
from oracle_review.candidates.services import prepared, why_not_run
from oracle_review.history.services import Log, next_number, writing
from oracle_review.jobs import services as jobs
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import ENDINGS, LIVE, SETTINGS
from oracle_review.records.reading import context_of
from oracle_review.records.requoting import oracle_from
from oracle_review.releases.models import Release, Snapshot
from oracle_review.releases.snapshots import edition, take_snapshot, thaw
from oracle_review.web.refusals import require
from rules import shapes
from rules.audit.audit import audit as examine
from rules.audit.contradictions import search
from rules.audit.data import audit_to_data, contradiction_to_data
from rules.audit.independence import expectations
from rules.audit.mistakes.auditing import NAMED
from rules.audit.reasoning.survey import Survey
from rules.canonical import digest
from rules.errors import InputError, quoted
from rules.oracle import oracle as engine
from rules.wording import counted

AUDIT_TASK = "audit_oracle"


def audits_of(oracle: Oracle) -> QuerySet[Audit]:
    related = oracle.audits.select_related("job", "result", "started_by", "version__candidate")
    return related.defer("result__report_text", "version__code").order_by("-number")


def latest_audit(oracle: Oracle) -> Audit | None:
    """The last finished one of the newest snapshot that has any."""
    finished = audits_of(oracle).filter(snapshot__isnull=False, result__isnull=False)
    return finished.order_by("-snapshot_id", "-number").first()


def _edition(oracle: Oracle, approved: str, version: Version | None, of_proposals: bool) -> str:
    if of_proposals:
        return digest([approved, str(oracle.records.aggregate(count=Count("pending"), sum=Sum("pending_id")))])
    named = list(mistakes_of(version.candidate).values_list("pk", flat=True)) if version else []
    return digest([approved, Mark.objects.filter(source__oracle=oracle).count(), named])


def why_out_of_date(audit: Audit, approved: str = "") -> str:
    """`approved` is the oracle's present edition, where the caller knows it."""
    if audit.edition != _edition(audit.oracle, approved or edition(audit.oracle), audit.version, audit.of_proposals):
        if audit.release_id:
            sequence = audit.oracle.releases.values_list("sequence", flat=True).get(pk=audit.release_id)
            return f"It is of release {sequence}, and the oracle has changed since."
        return "What it examined has changed since."
    if audit.version and audit.version.candidate.latest_version() != audit.version:
        return f"{audit.version.candidate.name} has a newer version."
    return ""


def start_audit(
    member: Member, version: Version | None = None, *, author: str = "", seed: int = 0, of_proposals: bool = False
) -> Audit:
    with member.acting("propose") as log:
        if version and of_proposals:
            raise InputError("proposals are searched for contradictions alone, so leave the candidate out")
        snapshot = None if of_proposals else take_snapshot(member.oracle)
        return queue_audit(log, member.oracle, member.user, snapshot, version, author=author, seed=seed)


def queue_audit(
    log: Log,
    oracle: Oracle,
    user: User,
    snapshot: Snapshot | None,
    version: Version | None,
    *,
    author: str = "",
    seed: int = 0,
    release: Release | None = None,
    wake: bool = True,
) -> Audit:
    """Asking twice for one that is under way gives that one. An `author` that is given once stays with its version.

    The caller holds the oracle's lock.
    """
    require(why_not_run(version) if version else "")
    named_before = oracle.audits.filter(version=version).order_by("-number").values_list("author", flat=True)
    author = (shapes.prose(author) or named_before.first() or "") if version else ""
    asked = {"snapshot": snapshot, "release": release, "version": version, "author": author, "seed": seed}
    asked["edition"] = _edition(oracle, snapshot.edition if snapshot else edition(oracle), version, snapshot is None)
    if under_way := oracle.audits.filter(job__status__in=Job.ACTIVE, **asked).first():
        return under_way
    audit = oracle.audits.create(
        number=next_number(oracle.audits.all()),
        contract_id=snapshot.contract_id if snapshot else context_of(oracle).contract.pk,
        job=jobs.enqueue(AUDIT_TASK, wake=wake),
        started_by=user,
        **asked,
    )
    log.note("started audit", str(audit.number), **({"release": release.sequence} if release else {}))
    return audit


def cancel(member: Member, work: Audit | Suggesting) -> bool:
    """Whether it was still under way."""
    with member.acting("propose") as log:
        if was_under_way := jobs.cancel(work.job):
            log.note("cancelled audit" if isinstance(work, Audit) else "cancelled suggestions", str(work.number))
        return was_under_way


def _as_proposed(oracle: Oracle) -> tuple[engine.Oracle, int]:
    """The oracle with every proposed record and edit in it, and how many were left out for not fitting."""
    live = oracle.records.filter(LIVE).exclude(kind__in=[*SETTINGS, "definition"]).exclude(pending__action__in=ENDINGS)
    era = Case(When(pending=None, then="approval__revision__era"), default="pending__revision__era")
    content = Coalesce("pending__revision__content", "approval__revision__content")
    return oracle_from(oracle, context_of(oracle), list(live.order_by("pk").values_list(content, era)))


def _search_proposals(audit: Audit, lease: jobs.Lease) -> dict[str, Any]:
    def tick() -> None:
        lease.progress(0, 0)

    oracle, misfits = _as_proposed(audit.oracle)
    found = search(Survey(oracle, audit.seed).look_everywhere(tick), tick)
    limits = [*found.limits, *[f"{counted(misfits, 'record')} did not fit the contract."] * bool(misfits)]
    return {
        "verdict": "fail" if found.found else "incomplete" if found.faults else "pass",
        "incomplete_because": list(found.faults),
        "contradictions": [contradiction_to_data(oracle, each) for each in found.found],
        "consistency": {"proved": found.complete and not misfits, "limits": limits, "inputs_examined": found.examined},
    }


def _examine(audit: Audit, lease: jobs.Lease) -> dict[str, Any]:
    assert audit.snapshot is not None
    oracle, version = thaw(audit.snapshot), audit.version
    with prepared(version) if version else nullcontext() as candidate:
        named, unfit = those_that_fit(mistakes_of(version.candidate), candidate) if version and candidate else ([], [])
        found = examine(
            oracle,
            candidate,
            seed=audit.seed,
            standing=audit.snapshot.standing,
            no_requirement=no_requirement(audit.oracle, oracle.sources),
            author=[version.uploaded_by.username, *audit.authors] if version else [],
            named=named,
            progress=lease.progress,
        )
    report = audit_to_data(found)
    for row in unfit:
        report["planting"]["notes"].append(f"{NAMED} {quoted(row.description)} no longer fitted the code.")
    if version and (count := _imported_by(version.uploaded_by, audit.oracle, oracle)):
        report["independence"]["warnings"].append(
            f"{version.uploaded_by.username} uploaded the candidate and also imported {counted(count, 'expectation')} "
            "without saying who gave them, so a misreading of the source may be in both."
        )
    return report


def _imported_by(user: User, oracle: Oracle, frozen: engine.Oracle) -> int:
    theirs = set(oracle.records.filter(batch__uploader=user).values_list("key", flat=True))
    return sum(
        each.id in theirs and (each.origin.kind, each.origin.name) == ("import", "") for each in expectations(frozen)
    )


def perform_audit(lease: jobs.Lease) -> None:
    audit = Audit.objects.select_related("oracle").get(job=lease.job)
    report = _search_proposals(audit, lease) if audit.of_proposals else _examine(audit, lease)
    summary, text = summary_of(report), json.dumps(capped(report))
    with writing(audit.oracle_id, "a worker") as log, lease.finishing():
        Result.objects.create(audit=audit, summary=summary, report_text=text)
        log.note("finished audit", str(audit.number), contradictions=summary["contradictions"])
