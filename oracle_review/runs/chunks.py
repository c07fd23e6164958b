"""A run's chunks. Each is a job of its own, so any worker may take one, and a killed worker loses only that one."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from oracle_review.candidates.services import prepared, server_options, why_not_run_code
from oracle_review.history.services import writing
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import Lease, LeaseLost, cancel, enqueue, execute, sweep
from oracle_review.releases.models import BULKY_IN_SNAPSHOT
from oracle_review.releases.snapshots import thaw
from oracle_review.runs.models import Chunk, Run
from oracle_review.runs.packing import pack
from oracle_review.runs.sightings import inputs_to_retry, sightings_in
from oracle_review.web.refusals import Refused
from rules.checking.check import Checker
from rules.checking.parts import PartResult
from rules.checking.result_data import entries_of, findings_of
from rules.checking.summary import Summary, summary_of
from rules.oracle.records import Reference

CHUNK_TASK = "check_chunk"
WAIT_SECONDS = 0.05
WAITS_BETWEEN_SWEEPS = 20


def run_to_work_on(**which: Any) -> Run:
    runs = Run.objects.select_related("oracle", "snapshot", "version__candidate", "job")
    return runs.defer(*BULKY_IN_SNAPSHOT).get(**which)


def checker_for(run: Run) -> Checker:
    oracle = thaw(run.snapshot)
    if (reason := why_not_run_code()) and (references := oracle.of_kind(Reference)):
        raise Refused(f"The reference {references[0].id} is uploaded code too. {reason}")
    return Checker(oracle, run.seed, server_options())


def share_out(lease: Lease, run: Run, spans: Sequence[range]) -> None:
    """A later attempt at the run keeps the chunks that there are."""
    with writing(run.oracle_id, "a worker"):
        if not lease.held.exists():
            raise LeaseLost
        if not run.chunks.exists():
            for number, span in enumerate(spans):
                job = enqueue(CHUNK_TASK, wake=number > 0)  # This worker is about to take the first.
                run.chunks.create(start=span.start, stop=span.stop, job=job)


def see_through(lease: Lease, run: Run) -> None:
    """Returns once every chunk is done. This worker takes any that wait, so a run never waits for a free one."""
    waits = 0
    while unfinished := list(Job.objects.filter(chunk__run=run).exclude(status=Job.Status.DONE).order_by("pk")):
        if not lease.held.exists():
            raise LeaseLost
        if ended := [job for job in unfinished if not job.is_active]:
            raise Refused(ended[0].error or "A part of it was cancelled.")
        if queued := [job for job in unfinished if job.status == Job.Status.QUEUED]:
            execute(queued[0].pk, perform_chunk)
            continue
        time.sleep(WAIT_SECONDS)
        if (waits := waits + 1) % WAITS_BETWEEN_SWEEPS == 0:
            sweep()


def _has_given_up(run: Run) -> bool:
    """Otherwise a candidate that hangs would be waited for anew in every chunk."""
    summaries = map(json.loads, run.chunks.exclude(summary_text="").values_list("summary_text", flat=True))
    return any(summary["stopped"] or summary["load_error"] for summary in summaries)


def _check(lease: Lease, run: Run, checker: Checker, span: range) -> tuple[PartResult, Summary]:
    part = checker.plan(span, inputs_to_retry(run, checker.oracle), lambda done, total: lease.progress(0, 0))
    if _has_given_up(run):
        judged = PartResult(part, checker.oracle.contract, {})
        return judged, summary_of(judged)
    with prepared(run.version) as candidate:
        result = checker.attempt(candidate, [part], lease.progress)
    lease.progress(len(result.parts[0].answers), len(part.requests))
    return result.parts[0], result.summary


def perform_chunk(lease: Lease) -> None:
    chunk = Chunk.objects.get(job=lease.job)
    run = run_to_work_on(pk=chunk.run_id)
    if not run.job.is_active:
        cancel(lease.job)
        return
    checker = checker_for(run)
    judged, summary = _check(lease, run, checker, range(chunk.start, chunk.stop))
    records = judged.part.records
    chunk.summary_text = json.dumps(asdict(summary))
    chunk.outcomes = pack([[record.id for record in records], [record.kind for record in records], judged.outcomes])
    chunk.entries = pack(entries_of(judged, checker.oracle, run.snapshot.standing))
    chunk.findings, chunk.sightings = pack(findings_of(judged)), pack(sightings_in(run, judged))
    with lease.finishing():
        chunk.save()
