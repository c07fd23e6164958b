"""A run is split into chunks that any worker may take, and can be cancelled."""

from dataclasses import replace

import pytest
from django.utils import timezone

from oracle_review.jobs.models import Job
from oracle_review.jobs.services import claim, execute, sweep
from oracle_review.runs import chunks, sightings
from oracle_review.runs.chunks import checker_for, perform_chunk, share_out
from oracle_review.runs.models import Run
from oracle_review.runs.services import cancel_run, perform_run
from oracle_review.web.refusals import Refused
from rules.candidates.session import Session
from rules.checking import parts
from tests.support.oracles import HEAD
from tests.support.team import Team, browser_of, token_client

PARITY = """
inputs: {n: {type: integer}}
outputs: {even: {type: boolean}}
tables: [{file: cases.csv, because: So., basis: local}]
"""
RIGHT, OPPOSITE = "def decide(n): return n % 2 == 0", "def decide(n): return n % 2 == 1"


@pytest.fixture
def twelve(db, tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "CASES_IN_A_PART", 4)
    (tmp_path / "oracle.yaml").write_text(HEAD + PARITY)
    (tmp_path / "cases.csv").write_text("id,n,even\n" + "".join(f"c{n},{n},{n % 2 == 0}\n" for n in range(12)))
    team = Team(tmp_path)
    team.approve_everything()
    return team


def shared_out(run):
    """As if its worker had been killed just after making the chunks."""
    share_out(claim(run.job_id), run, checker_for(run).spans)
    Job.objects.filter(pk=run.job_id).update(due=timezone.now())
    sweep()
    return list(run.chunks.all())


def test_chunks_done_by_others_in_any_order_and_twice_over_give_one_whole_report(twelve):
    run = twelve.start(code="def decide(n): return n % 2 == 0 and n != 10")
    _, second, third = shared_out(run)
    for chunk in (third, second, third):
        execute(chunk.job_id, perform_chunk)
    execute(run.job_id, perform_run)
    run = Run.objects.get(pk=run.pk)
    [candidate] = run.result.report["candidates"]
    assert [entry["id"] for entry in candidate["records"]] == [f"c{n}" for n in range(12)]
    assert ([found["record"] for found in candidate["findings"]], run.result.tally) == (["c10"], {"case": [11, 12]})
    assert [chunk.job.attempt for chunk in run.chunks.all()] == [1, 1, 1] and run.progress == (12, 12)
    page = browser_of(twelve.engineer).get(run.get_absolute_url())
    assert [entry["id"] for entry in page.context["entries"]][:3] == ["c10", "c0", "c1"]


def test_a_chunk_whose_worker_died_is_taken_back(twelve):
    run = twelve.start(code=RIGHT)
    lost = shared_out(run)[1]
    claim(lost.job_id)
    Job.objects.filter(pk=lost.job_id).update(due=timezone.now())
    execute(run.job_id, perform_run)
    assert (Run.objects.get(pk=run.pk).verdict, Job.objects.get(pk=lost.job_id).attempt) == ("pass", 2)


def test_a_chunk_that_fails_fails_its_run_with_the_reason(twelve):
    run = twelve.start(code=RIGHT)
    Job.objects.filter(pk=shared_out(run)[1].job_id).update(status="failed", error="The worker stopped.")
    execute(run.job_id, perform_run)
    run = Run.objects.get(pk=run.pk)
    assert (run.job.status, run.job.error, run.verdict) == ("failed", "The worker stopped.", None)
    assert not Job.objects.filter(status__in=Job.ACTIVE).exists()


def test_a_candidate_that_hangs_is_not_waited_for_again_in_every_chunk(twelve, monkeypatch):
    start = Session.__init__
    monkeypatch.setattr(
        Session,
        "__init__",
        lambda self, found, contract: start(
            self, replace(found, options=replace(found.options, timeout=0.2)), contract
        ),
    )
    [candidate] = twelve.run(code="import time\ndef decide(n): time.sleep(60)").result.report["candidates"]
    assert [found["kind"] for found in candidate["findings"]] == ["timeout"] * 3
    assert "after 3 time-outs, 9 inputs were left unchecked" in candidate["incomplete_because"]


def test_a_run_that_is_cancelled_midway_gives_no_verdict_and_changes_no_finding(twelve, monkeypatch):
    run, found = twelve.start(code=OPPOSITE), chunks.findings_of
    monkeypatch.setattr(chunks, "findings_of", lambda judged: cancel_run(twelve.engineer, run) or found(judged))
    execute(run.job_id, perform_run)
    run = Run.objects.get(pk=run.pk)
    assert (run.verdict, twelve.findings()) == (None, {})
    assert set(Job.objects.values_list("status", flat=True)) == {"cancelled"}
    assert "The run was cancelled" in browser_of(twelve.viewer).get(run.get_absolute_url()).text


def test_only_someone_who_may_run_can_cancel_and_only_a_run_under_way(twelve):
    run = twelve.start(code=RIGHT)
    assert browser_of(twelve.viewer).post(twelve.url("cancel-run", run.number)).status_code == 403
    for _ in range(2):
        assert browser_of(twelve.engineer).post(twelve.url("cancel-run", run.number)).status_code == 302
    done = twelve.run(code=RIGHT)
    with pytest.raises(Refused, match="already ended"):
        cancel_run(twelve.engineer, done)
    assert [each.job.status for each in Run.objects.order_by("pk")] == ["cancelled", "done"]


def test_a_token_can_cancel(twelve):
    run = twelve.start(code=RIGHT)
    reply = token_client(twelve.engineer).post(f"/api/v1/oracles/{twelve.oracle.pk}/runs/{run.number}/cancel/")
    assert (reply.json()["status"], reply.json()["verdict"]) == ("cancelled", None)


def test_of_many_cases_that_fail_alike_a_few_are_followed_and_others_take_their_place(twelve, monkeypatch):
    monkeypatch.setattr(sightings, "CASES_THAT_FAIL_ALIKE", 2)
    run = twelve.run(code=OPPOSITE)
    assert (sorted(twelve.findings()), run.result.unfollowed) == (["c0", "c1", "c2", "c3"], 8)
    assert len(run.result.report["candidates"][0]["findings"]) == 12
    run = twelve.run(code="def decide(n): return (n % 2 == 0) == (n < 3)")
    open_now = [record for record, status in twelve.findings().items() if status == "open"]
    assert (open_now, run.result.unfollowed) == (["c3", "c4", "c5", "c6"], 5)
