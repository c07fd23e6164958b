"""Running held-back cases, and releasing an oracle that has some."""

import json
import sys
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest
from django.db.models import F

from oracle_review.candidates.forms import submit_fields
from oracle_review.candidates.services import submit
from oracle_review.cli.main import main
from oracle_review.cli.remote_printing import ReportPrinter
from oracle_review.cli.terminal import Terminal
from oracle_review.history.services import writing
from oracle_review.jobs.services import execute
from oracle_review.records.held_back import salt_of
from oracle_review.releases.services import make_release
from oracle_review.review.revealing import reveal
from oracle_review.runs import allowance, held_back
from oracle_review.runs.models import Attempt, Finding, Run
from oracle_review.runs.services import cancel_run, perform_run, queue_run, start_run
from rules.candidates import description
from rules.candidates.confinement.support import Support
from rules.errors import InputError
from rules.oracle import release as manifests
from tests.support.docs import example
from tests.support.endpoint import endpoint
from tests.support.held_back import MEMORISED, OTHER, RIGHT, THIRD, add_cases
from tests.support.imports import band
from tests.support.team import browser_of, token_client
from tests.support.traces import unpacked


@pytest.fixture
def team(tickets, monkeypatch):
    monkeypatch.setattr(held_back, "SHORTEST_SECONDS", 0.01)
    add_cases(tickets, 3, 4, held_back=False)
    tickets.held = add_cases(tickets, 7002, 7005, 7006)
    return tickets


def finished(run):
    execute(run.job_id, perform_run)
    return Run.objects.get(pk=run.pk)


def rerun(team, version):
    with writing(team.oracle.pk, "a worker") as log:
        run = queue_run(log, team.oracle, version, 0, None)
    return finished(run)


def statuses():
    return list(Finding.with_held_back.filter(held_back=True).values_list("status", flat=True))


def test_a_candidate_that_fits_only_the_visible_cases_fails_and_is_told_the_passage(team, capsys):
    run = team.run(code=MEMORISED)
    data = token_client(team.engineer).get(team.url("api-run", run.number)).json()
    assert (data["verdict"], data["report"]["candidates"][0]["findings"]) == ("fail", [])
    assert data["held_back"] == data["report"]["candidates"][0]["held_back"]
    assert data["held_back"] | {"words": ""} == json.loads(example("held-back.md", "json")) | {"words": ""}
    ReportPrinter(Terminal(sys.stdout), data["report"], data["contract"], dict).print(data)
    printed = capsys.readouterr().out
    assert "fails 2 of 3 held-back cases" in printed and THIRD in printed and OTHER not in printed
    for page in ("candidates", "grid"):
        assert "Fails only held-back cases" in browser_of(team.engineer).get(team.url(page)).text

    reviewer, finding = browser_of(team.reviewer), Finding.with_held_back.first()
    page = reviewer.get(run.get_absolute_url())
    assert [record for record, _ in page.context["held_back_failures"]] == team.held[:2]
    assert reviewer.get(team.url("triage")).context["to_triage"] == 2
    assert browser_of(team.engineer).get(team.url("triage")).context["to_triage"] == 0
    reviewer.post(team.url("blame-program", finding.pk), {"judged": finding.digest})
    assert reviewer.get(team.url("triage")).context["to_triage"] == 1

    broken = team.run(code="def decide(visit): return 'full'")
    assert (broken.verdict, broken.result.held_back["checked"], statuses()) == ("fail", False, ["open"] * 2)
    repaired = team.run(code=RIGHT)
    assert (repaired.verdict, repaired.result.held_back["words"]) == ("pass", "3 of 3 held-back cases passed")
    assert (statuses(), Attempt.objects.count()) == (["fixed"] * 2, 2)
    changed = browser_of(team.engineer).get(f"{repaired.get_absolute_url()}difference/?against={run.number}").text
    assert all(words in changed for words in ("No visible record", "fails 2 of 3 held-back", "3 of 3 held-back"))


def test_one_allowance_covers_every_candidate_and_says_when_to_try_again(team, settings):
    settings.HELD_BACK_RUNS = "2"
    versions = [submit(team.engineer, "rule.py", RIGHT.encode(), "decide", name) for name in "abc"]
    for version in versions:
        cancel_run(team.engineer, start_run(team.engineer, version))
    first, second = rerun(team, versions[0]), rerun(team, versions[1])
    assert (first.verdict, second.verdict) == ("pass", "incomplete")
    assert "run it by hand" in second.result.held_back["not_checked_because"]
    # Both are queued while one attempt is left.
    second, third = map(finished, [start_run(team.lead, versions[1]), start_run(team.engineer, versions[2])])
    assert (second.verdict, third.verdict, Attempt.objects.count()) == ("pass", "incomplete", 2)
    outcome = third.result.held_back
    when = datetime.fromisoformat(outcome["try_again_at"])
    assert timedelta(0) < when - Attempt.objects.first().created - timedelta(days=1) <= timedelta(minutes=1)
    assert f"run it again from {when:%Y-%m-%d %H:%M} UTC" in third.result.head["candidates"][0]["incomplete_because"][0]

    add_cases(team, 5, held_back=False)  # That changes nothing for the held-back cases, so the outcome is known.
    assert (rerun(team, versions[0]).verdict, Attempt.objects.count()) == ("pass", 2)
    Attempt.objects.filter(run=first).update(created=F("created") - timedelta(days=1))
    assert finished(start_run(team.engineer, versions[2])).verdict == "pass"
    add_cases(team, 7008)
    assert finished(start_run(team.engineer, versions[0])).result.held_back["checked"] is False


def test_a_candidate_spends_nothing_until_someone_runs_it_and_they_do_not_join_its_rerun(team):
    version = submit(team.engineer, "rule.py", RIGHT.encode(), "decide", "draft-1a")
    unasked = rerun(team, version)
    assert (unasked.verdict, Attempt.objects.count()) == ("incomplete", 0)
    assert "run it by hand" in unasked.result.held_back["not_checked_because"]
    with writing(team.oracle.pk, "a worker") as log:
        automatic = queue_run(log, team.oracle, version, 0, None)
    assert automatic != start_run(team.engineer, version) == start_run(team.lead, version)


@pytest.mark.parametrize("written", ["0", "-1", "ten", "1.5"])
def test_the_allowance_is_a_whole_number(settings, written):
    settings.HELD_BACK_RUNS = written
    with pytest.raises(InputError, match="ORACLE_REVIEW_HELD_BACK_RUNS"):
        allowance.runs_allowed()


def test_they_are_asked_in_a_process_that_has_seen_no_visible_input(team):
    code = "seen = set()\ndef decide(visit):\n    seen.add(visit < 7000)\n    assert len(seen) == 1\n"
    assert team.run(code=code + RIGHT.partition("\n")[2]).verdict == "pass"


def test_an_attempt_is_spent_even_if_the_run_is_cancelled_while_they_are_asked(team, settings, monkeypatch):
    settings.HELD_BACK_RUNS = "1"
    with monkeypatch.context() as patch:
        patch.setattr(
            held_back.HeldBackCheck, "_round_the_time_up", lambda check, _: cancel_run(team.engineer, check.run)
        )
        assert not team.run(code=MEMORISED).verdict and statuses() == []
    assert "at most 1 time in 24 hours" in team.run(code=MEMORISED).result.held_back["not_checked_because"]


def test_they_never_go_to_an_unconfined_candidate(team, settings, monkeypatch):
    settings.UPLOADED_CODE = "allow"
    monkeypatch.setattr(description, "support", lambda: Support(0, "this system is not Linux"))
    run = team.run(code=RIGHT)
    assert (run.verdict, Attempt.objects.count()) == ("incomplete", 0)
    assert "cannot confine" in run.result.held_back["not_checked_because"]


def test_they_never_go_to_an_endpoint(team, settings):
    with endpoint(lambda given: (200, {"value": band(given["visit"])})) as server:
        settings.ENDPOINTS = server.url
        run = finished(start_run(team.engineer, submit_fields(team.engineer, {"url": server.url, "name": "served"})))
    assert {json.loads(body)["visit"] for *_, body in server.seen} == {3, 4}
    assert run.verdict == "incomplete" and "an endpoint could keep" in run.result.held_back["not_checked_because"]


def test_a_case_that_is_made_visible_gets_a_finding_of_its_own(team):
    team.run(code=MEMORISED)
    for record in team.held:
        reveal(team.lead, record)
    run = team.run(code=MEMORISED)
    assert (run.verdict, run.result.held_back, statuses()) == ("fail", None, ["unchecked"] * 2)
    assert team.findings() == {record.key: "open" for record in team.held[:2]}


def test_a_release_lists_them_and_every_offline_pass_says_that_it_did_not_check_them(
    team, tmp_path, capsys, monkeypatch
):
    def command(*arguments):
        return main(list(map(str, arguments))), "".join(capsys.readouterr())

    first = make_release(team.engineer, "")
    add_cases(team, 7008)
    second = make_release(team.engineer, "")
    old, new = (release.snapshot.standing.held_back for release in (first, second))
    assert first.snapshot.hash == second.snapshot.hash and (old.cases, new.cases) == (3, 4) and old.digest != new.digest
    listed = token_client(team.engineer).get(team.url("api-release", 2)).json()["held_back"]
    assert listed == {"cases": 4, "digest": new.digest}
    for secret in (b"7002", salt_of(team.oracle)):
        assert not any(
            b"visit-" + secret in part or (len(secret) > 4 and secret in part)
            for part in unpacked(bytes(second.content))
        )

    monkeypatch.chdir(tmp_path)
    for name, content in {"1.zip": first.content, "2.zip": second.content, "rule.py": MEMORISED.encode()}.items():
        (tmp_path / name).write_bytes(content)
    check = ("check", "2.zip", "rule.py:decide", "--hash", second.snapshot.hash)
    status, text = command(*check, "--junit", "report.xml")
    assert status == 0 and text.strip().endswith("1 passed; 4 held-back cases not checked")
    assert "4 held-back cases were not checked" in ElementTree.parse("report.xml").find(".//skipped").get("message")
    report = json.loads(command(*check, "--json")[1])
    assert (report["verdict"], report["held_back"], report["candidates"][0]["held_back"]["checked"]) == (
        "pass",
        listed,
        False,
    )
    assert "it had 3, and has 4" in command("diff", "1.zip", "2.zip")[1]
    for kind in ("pytest", "node-test", "csv"):
        assert "held back: 4 cases" in command("export", "2.zip", "--format", kind, "--out", kind)[1]
    assert "4 held-back cases were not checked" in (tmp_path / "pytest" / "tests.jsonl").read_text()

    monkeypatch.setattr(manifests, "FEATURES", manifests.FEATURES - {"held_back"})
    status, text = command(*check)
    assert status == 2 and "the release needs held_back" in text
