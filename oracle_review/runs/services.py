import json

from django.db.models import Max, QuerySet

from oracle_review.accounts.models import User
from oracle_review.candidates.models import Version
from oracle_review.candidates.services import why_not_run
from oracle_review.history.services import Log, next_number, writing
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import Lease, cancel, enqueue
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.releases.held_back import listing_of
from oracle_review.releases.models import BULKY_IN_SNAPSHOT
from oracle_review.releases.services import why_nothing_to_check
from oracle_review.releases.snapshots import take_snapshot
from oracle_review.runs.chunks import checker_for, run_to_work_on, see_through, share_out
from oracle_review.runs.findings import track
from oracle_review.runs.held_back import HeldBackCheck
from oracle_review.runs.models import Chunk, Result, Run
from oracle_review.runs.packing import unpack
from oracle_review.runs.sightings import Sighting
from oracle_review.web.refusals import Refused, require
from rules.checking.check import CandidateResult, Checker, Report
from rules.checking.report_data import report_to_data
from rules.checking.summary import Summary, combined
from rules.oracle.opening import Pin
from rules.oracle.records import Case, Question

CHECK_TASK, GATE_TASK = "check_candidate", "gate_application"


def runs_of(oracle: Oracle) -> QuerySet[Run]:
    related = oracle.runs.select_related("job", "result", "snapshot", "version__candidate", "started_by")
    return related.defer("result__report_text", *BULKY_IN_SNAPSHOT, "version__code")


def latest_runs(oracle: Oracle) -> dict[int, Run]:
    """By the id of their candidate."""
    latest = oracle.runs.values("version__candidate").annotate(last=Max("pk")).values("last")
    return {run.version.candidate_id: run for run in runs_of(oracle).filter(pk__in=latest)}


def why_not_start(member: Member, version: Version) -> str:
    return member.why_not("run") or why_nothing_to_check(member.oracle) or why_not_run(version)


def start_run(member: Member, version: Version, seed: int = 0) -> Run:
    """Against whatever is approved at this moment. Asking twice for a run that is under way gives that run."""
    with member.acting("run") as log:
        require(why_not_start(member, version))
        return queue_run(log, member.oracle, version, seed, member.user)


def queue_run(log: Log, oracle: Oracle, version: Version, seed: int, user: User | None) -> Run:
    """The caller holds the oracle's lock."""
    snapshot = take_snapshot(oracle)
    alike = version.runs.filter(snapshot=snapshot, seed=seed, job__status__in=Job.ACTIVE)
    if user and listing_of(snapshot):  # A rerun may be refused the held-back cases where a person would not be.
        alike = alike.exclude(started_by=None)
    if under_way := alike.first():
        return under_way
    number = next_number(oracle.runs.all())
    log.note("started run", str(number), candidate=version.digest, oracle=snapshot.hash)
    job = enqueue(GATE_TASK if version.application else CHECK_TASK)
    return oracle.runs.create(number=number, version=version, snapshot=snapshot, seed=seed, job=job, started_by=user)


def why_not_cancel(member: Member, run: Run) -> str:
    return member.why_not("run") or ("" if run.job.is_active else "This run has already ended.")


def cancel_run(member: Member, run: Run) -> None:
    """It gives no verdict, and changes no finding. Cancelling twice does no harm."""
    with member.acting("run") as log:
        if cancel(run.job):
            cancel(*Job.objects.filter(chunk__run=run))
            log.note("cancelled run", str(run.number))
        run.job.refresh_from_db()
        if run.job.status != Job.Status.CANCELLED:
            require(why_not_cancel(member, run))


def perform_run(lease: Lease) -> None:
    """Share out the chunks, take as many as other workers leave, and put their results together."""
    run = run_to_work_on(job=lease.job)
    require(why_not_run(run.version))
    checker = checker_for(run)
    try:
        share_out(lease, run, checker.spans)
        see_through(lease, run)
    except Refused:
        cancel(*Job.objects.filter(chunk__run=run))
        raise
    chunks = list(run.chunks.values_list("summary_text", "sightings"))
    summary = combined([Summary(**json.loads(text)) for text, _ in chunks])
    sightings = [Sighting(*seen) for _, packed in chunks for seen in unpack(packed)]
    held_back = HeldBackCheck(lease, run, checker.oracle)
    held_back.check(summary)
    result = _result(run, checker, summary, held_back)
    with writing(run.oracle_id, "a worker") as log, lease.finishing():
        if not _is_overtaken(run):
            followed = track(run, checker.oracle, sightings, summary.load_error, log)
            result.unfollowed = summary.tally.get(Case.kind, {}).get("failed", 0) - followed
        held_back.store(log)
        result.save()
        log.note("finished run", str(run.number), verdict=result.verdict)


def _is_overtaken(run: Run) -> bool:
    """A later run that has begun has read the findings as they were, and has the last word on them."""
    later = Chunk.objects.filter(run__version__candidate=run.version.candidate, run__number__gt=run.number)
    return later.filter(run__job__status__in=[*Job.ACTIVE, Job.Status.DONE]).exists()


def _result(run: Run, checker: Checker, summary: Summary, held_back: HeldBackCheck) -> Result:
    standing, version = run.snapshot.standing, run.version
    doubts = [*checker.doubts(standing), *held_back.doubts]
    candidate = CandidateResult(version.candidate.name, version.digest, summary, doubts, held_back=held_back.outcome)
    report = Report(checker.oracle, None, standing, Pin(), run.seed, [candidate])
    return Result(
        run=run,
        verdict=report.verdict,
        tally={kind: [counts.get("passed", 0), sum(counts.values())] for kind, counts in summary.tally.items()},
        open_questions=len(checker.oracle.of_kind(Question)),
        held_back=held_back.outcome.to_data() if held_back.outcome else None,
        report_text=json.dumps(report_to_data(report)),
    )
