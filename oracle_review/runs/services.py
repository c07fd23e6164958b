import json
from collections import Counter

from django.db.models import Max, QuerySet

from oracle_review.candidates.models import Version
from oracle_review.candidates.services import prepared, why_not_run
from oracle_review.history.services import writing
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.releases.services import why_nothing_to_check
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.runs.findings import inputs_to_retry, track
from oracle_review.runs.models import Result, Run
from oracle_review.web.refusals import require
from rules.checking.check import Report, check
from rules.checking.report_data import report_to_data
from rules.oracle.records import Question

CHECK_TASK = "check_candidate"


def runs_of(oracle: Oracle) -> QuerySet[Run]:
    related = oracle.runs.select_related("job", "result", "snapshot", "version__candidate", "started_by")
    return related.defer("result__report_text", "snapshot__standing_text", "snapshot__approvals_text", "version__code")


def latest_runs(oracle: Oracle) -> dict[int, Run]:
    """By the id of their candidate."""
    latest = oracle.runs.values("version__candidate").annotate(last=Max("pk")).values("last")
    return {run.version.candidate_id: run for run in runs_of(oracle).filter(pk__in=latest)}


def why_not_start(member: Member, version: Version) -> str:
    return member.why_not("run") or why_nothing_to_check(member.oracle) or why_not_run(version)


def start_run(member: Member, version: Version, seed: int = 0) -> Run:
    """Against whatever is approved at this moment. Asking twice for a run that is under way gives that run."""
    oracle = member.oracle
    with member.acting("run") as log:
        require(why_not_start(member, version))
        snapshot, _ = take_snapshot(oracle)
        same = version.runs.filter(
            snapshot=snapshot, seed=seed, job__status__in=[Job.Status.QUEUED, Job.Status.RUNNING]
        )
        if under_way := same.first():
            return under_way
        number = (oracle.runs.aggregate(last=Max("number"))["last"] or 0) + 1
        log.note("started run", str(number), candidate=version.digest, oracle=snapshot.hash)
        return oracle.runs.create(
            number=number,
            version=version,
            snapshot=snapshot,
            seed=seed,
            job=enqueue(CHECK_TASK),
            started_by=member.user,
        )


def perform_run(lease: Lease) -> None:
    run = Run.objects.select_related("oracle", "snapshot", "version__candidate").get(job=lease.job)
    version, oracle = run.version, thaw(run.snapshot)
    with prepared(version) as candidate:
        report = check(
            oracle,
            [candidate],
            seed=run.seed,
            standing=run.snapshot.standing,
            retry=inputs_to_retry(run, oracle),
            progress=lease.progress,
        )
    result = _result(run, report)
    with writing(run.oracle_id, "a worker") as log, lease.finishing():
        result.save()
        log.note("finished run", str(run.number), verdict=report.verdict)
        # A slow run must not undo what a later one has already found.
        if not Result.objects.filter(run__version__candidate=version.candidate, run__number__gt=run.number).exists():
            track(run, report, log)


def _result(run: Run, report: Report) -> Result:
    records = report.candidates[0].records
    totals = Counter(result.record.kind for result in records)
    passed = Counter(result.record.kind for result in records if result.outcome == "passed")
    return Result(
        run=run,
        verdict=report.verdict,
        tally={kind: [passed[kind], total] for kind, total in totals.items()},
        open_questions=len(report.oracle.of_kind(Question)),
        report_text=json.dumps(report_to_data(report)),
    )
