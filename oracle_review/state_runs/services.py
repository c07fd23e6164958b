import json
from dataclasses import replace
from pathlib import Path

from django.db import transaction

from oracle_review.candidates import allowed
from oracle_review.candidates.services import server_options, submit, why_not_run
from oracle_review.history.services import writing
from oracle_review.jobs.services import Lease
from oracle_review.oracles.access import Member
from oracle_review.releases import keys
from oracle_review.releases.snapshots import thaw
from oracle_review.runs.chunks import run_to_work_on
from oracle_review.runs.models import Run
from oracle_review.runs.services import start_run
from oracle_review.state_runs.findings import scenarios_to_retry, track
from oracle_review.state_runs.models import Recording
from oracle_review.state_runs.questions import ask_about_the_unclassified
from oracle_review.state_runs.results import result_of
from oracle_review.state_runs.turns import turn_at
from oracle_review.web.refusals import Refused, require
from rules.candidates.confinement.support import support
from rules.canonical import canonical
from rules.checking.check import standing_doubts
from rules.gate.application import Application, load_application
from rules.gate.gate import run_gate
from rules.gate.recording import with_signature
from rules.gate.report import Report
from rules.oracle.stored.opened import StoredState, stored_state

SECONDS_BETWEEN_TRIES = 3


def start_application(member: Member, name: str) -> Run:
    """It becomes a candidate of the oracle the first time. If it cannot run, nothing is stored."""
    with transaction.atomic():
        return start_run(member, submit(member, application=name))


def _application(name: str) -> Application:
    """Read for each run, so that the operator's latest word holds."""
    application = replace(load_application(Path(allowed.application(name))), name=name)
    if application.start and application.confined and (obstacle := support().why_not):
        raise Refused(
            f"{name} cannot be confined here, because {obstacle}. It could read the gold and the signing key, "
            "so it runs only once the operator writes `confined: false` in its file."
        )
    return application


def perform_gate(lease: Lease) -> None:
    run = run_to_work_on(job=lease.job)
    require(why_not_run(run.version))
    state, application = stored_state(thaw(run.snapshot)), _application(run.version.application)
    with turn_at(application.name, lease.job) as is_ours:
        if not is_ours:
            lease.postpone(SECONDS_BETWEEN_TRIES)
            return
        report = run_gate(
            state,
            application,
            retry=scenarios_to_retry(run),
            hidden=server_options().hidden,
            doubts=standing_doubts(run.snapshot.standing),
            progress=lambda done, total, _: lease.progress(done, total),
        )
        _store(lease, run, state, report)


def _store(lease: Lease, run: Run, state: StoredState, report: Report) -> None:
    result = result_of(run, state, report)
    later = Run.objects.filter(version__candidate=run.version.candidate_id, number__gt=run.number)
    with writing(run.oracle_id, "a worker") as log, lease.finishing():
        result.save()
        if report.recording:
            Recording.objects.create(result=result, content=canonical(report.recording))
        if not later.filter(result__isnull=False).exists():  # That one has the last word on the findings.
            track(run, state, report, log)
            ask_about_the_unclassified(run, report, log)
        log.note("finished run", str(run.number), verdict=result.verdict, build=report.build)


def recording_file(member: Member, run: Run) -> tuple[bytes, str]:
    require(member.why_not("run"))
    if (recording := Recording.objects.filter(result__run=run).first()) is None:
        raise Refused(f"Run {run.number} has no recording. An application's run has one if its browser lane passed.")
    signed = with_signature(json.loads(recording.content), keys.signing_key())
    return canonical(signed).encode(), f"recording-{run.number}.json"
