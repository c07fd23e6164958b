"""Runs of applications on the server. One drives the real shop, and the rest are given what the gate reports."""

import json
import runpy
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.utils import timezone

from oracle_review.candidates.services import submit
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import cancel, claim, execute
from oracle_review.records.services import propose_record
from oracle_review.redaction.planning import Plan, Target
from oracle_review.redaction.services import redact
from oracle_review.releases import keys
from oracle_review.runs.models import Result, Run
from oracle_review.runs.reruns import ask_for_reruns
from oracle_review.state_runs import services
from oracle_review.state_runs.turns import turn_at
from oracle_review.triage.services import untriaged_count
from rules.errors import InputError
from rules.gate.gate import run_gate
from rules.gate.recording import read_signed
from rules.gate.report import Failure, LaneResult, Report
from rules.oracle.signing import public_key
from rules.state.findings import Finding
from tests.support.places import ROOT
from tests.support.replaying import replayed
from tests.support.team import Team, browser_of, token_client

SHOP = ROOT / "examples" / "shop"
FIRST, SECOND, CUSTOMER = "place-order/A", "place-order/B", "add-customer/a"
EVERY = [CUSTOMER, FIRST, SECOND]
LOST = Finding("wrong_value", "orders", {"reference": "A"}, "note", "<b>Fragile</b>", None)
DROPPED = Failure("wrong_value", "The note is lost.", "browser", FIRST, "create", "orders", LOST)
UNSEEN = Failure("page", "No total.", "browser", FIRST, "create", "place-order", expected="Total", actual="Saved")


def unclassified(column, table="orders"):
    finding = Finding("unclassified_column" if column else "unclassified_table", table, field=column)
    return Failure(finding.kind, "It is new.", "browser", "", "baseline", "orders" if column else "", finding)


def _approved_shop():
    team = Team(SHOP / "oracle")
    team.approve_everything()
    return team


@pytest.fixture
def shop(db, settings):
    settings.APPLICATIONS = json.dumps({"shop": str(SHOP / "app" / "application.yaml")})
    return replayed(_approved_shop)


def worked(run):
    execute(run.job_id, services.perform_gate)
    return Run.objects.get(pk=run.pk)


@pytest.fixture
def reported(shop, monkeypatch):
    """Runs the shop, with these failures and these scenarios in the browser. Gives the statuses of the findings."""

    def run(*failures, browser=EVERY, bulk=EVERY, lanes=2, build="sha256:build"):
        report = Report("shop", {}, build, failures=list(failures))
        for lane, scenarios in (("browser", browser), ("bulk", bulk))[:lanes]:
            own = [each for each in failures if each.lane == lane]
            failed = [each.scenario for each in own if each.scenario]
            passed = [] if len(failed) < len(own) else [name for name in scenarios if name not in failed]
            report.lanes.append(LaneResult(lane, scenarios, passed, failed))
            if own:
                break
        monkeypatch.setattr(services, "run_gate", lambda *_, **options: vars(run).update(options) or report)
        assert worked(services.start_application(shop.engineer, "shop")).verdict
        return [finding.status for finding in shop.oracle.findings.order_by("pk")]

    return run


def test_a_fault_in_the_real_shop_goes_to_triage_until_a_run_passes(shop, settings, monkeypatch, tmp_path):
    def in_a_thread(*arguments, **options):  # As in a worker. This one may hold the browser of another test.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(run_gate, *arguments, **options).result()

    monkeypatch.setattr(services, "run_gate", in_a_thread)
    monkeypatch.setenv("SHOP_PASSWORD", "a secret of the shop")
    file = runpy.run_path(str(SHOP / "plant.py"))["plant"]("new-column", tmp_path)
    settings.APPLICATIONS, sound = json.dumps({"shop": str(file)}), settings.APPLICATIONS
    engineer, api = browser_of(shop.engineer), token_client(shop.engineer)
    assert engineer.post(shop.url("state-applications"), {"application": "shop"}).url == shop.url("run", 1)
    assert worked(shop.oracle.runs.get()).verdict == "fail"
    assert "shop: unclassified column in orders.coupon" in engineer.get(shop.url("triage")).text
    assert "How is the column coupon of orders to be compared?" in engineer.get(shop.url("questions")).text
    assert "has no recording" in engineer.get(shop.url("recording", 1)).text

    settings.APPLICATIONS = sound
    assert api.post(shop.url("api-candidates"), {"application": "shop"}).status_code == 202
    run = worked(shop.oracle.runs.get(number=2))
    assert (run.verdict, shop.findings()) == ("pass", {"orders": "fixed"})
    assert run.result.tally == {"scenario": [2, 2], "table": [7, 7]}
    page = engineer.get(run.get_absolute_url()).text
    assert "concurrency" in page and run.snapshot.hash in page and run.result.head["candidates"][0]["build"] in page
    recording = api.get(shop.url("api-recording", 2))
    assert read_signed(recording.json(), [public_key(keys.signing_key())]).scenarios
    assert "a secret of the shop" not in recording.text + run.result.report_text
    assert browser_of(shop.viewer).get(shop.url("recording", 2)).status_code == 403
    new_key = keys.rotate("the operator", leaked=True).new
    assert read_signed(engineer.get(shop.url("recording", 2)).json(), [new_key]).scenarios


def test_only_what_the_operator_lists_runs(shop, settings):
    api = token_client(shop.engineer)
    for sent in ({"application": str(SHOP / "app" / "application.yaml")}, {}, {"application": "shop", "command": "x"}):
        assert api.post(shop.url("api-candidates"), sent).status_code == 400
    assert browser_of(shop.viewer).post(shop.url("state-applications"), {"application": "shop"}).status_code == 403
    assert not shop.oracle.candidates.exists()
    run = services.start_application(shop.engineer, "shop")
    settings.APPLICATIONS = ""
    assert "not an application that the operator allows" in worked(run).job.error


def test_an_application_is_no_candidate_of_a_decision_oracle(team, settings):
    settings.APPLICATIONS = json.dumps({"shop": "/srv/shop.yaml"})
    with pytest.raises(InputError, match="leave this out"):
        submit(team.engineer, application="shop")


def test_scenarios_that_fail_alike_are_one_finding_which_is_fixed_only_when_its_own_passes(shop, reported):
    other = replace(DROPPED, scenario=SECOND)
    assert reported(DROPPED, other) == ["open"]
    assert shop.oracle.findings.get().failing == 2
    assert reported(UNSEEN) == ["open", "open"]  # Its scenario stopped at something else.
    assert reported.retry == [FIRST]
    assert reported(unclassified("coupon")) == ["open", "open", "open"]  # No scenario ran.
    assert reported(Failure("build_changed", "It changed.")) == ["open"] * 4
    assert reported() == ["fixed"] * 4
    assert reported(other) == ["open", "fixed", "fixed", "fixed"]
    assert shop.oracle.findings.order_by("pk").first().trend == "back again"


def test_an_application_that_does_not_start_fixes_nothing(reported):
    reported(DROPPED)
    assert reported(Failure("start", "It stopped."), lanes=0) == ["open", "open"]
    assert reported(DROPPED) == ["open", "fixed"]


def test_a_finding_of_the_bulk_lane_waits_for_the_bulk_lane(reported):
    assert reported(replace(DROPPED, lane="bulk")) == ["open"]
    assert reported(replace(UNSEEN, scenario=SECOND)) == ["open", "open"]
    assert reported() == ["fixed", "fixed"]


def test_no_longer_checking_something_does_not_fix_it(shop, reported):
    gone = replace(DROPPED, scenario=SECOND, finding=replace(LOST, field="delivery"))
    assert reported(DROPPED, UNSEEN, gone) == ["open"] * 3
    exclusion = {"kind": "exclusion", "table": "orders", "column": "note", "covered_by": "Nothing.", "basis": "local"}
    declares = json.loads(json.dumps(shop.record("place-order").latest.data["declares"]))
    declares["steps"][0]["do"].pop()
    shop.approve(propose_record(shop.engineer, exclusion | {"because": "It is awkward."}).key)
    shop.approve(shop.edit("place-order", declares=declares).key)
    assert reported(browser=[FIRST], bulk=[FIRST]) == ["unchecked"] * 3


def test_what_is_new_in_the_store_is_asked_about_once(shop, reported):
    new = [unclassified("coupon"), unclassified("odd / name\n"), unclassified(None, "voucher")]
    reported(*new)
    assert reported(*new[1:]) == ["fixed", "open", "open"]
    questions = shop.oracle.records.filter(kind="question").order_by("pk")
    assert [(each.approval, each.shown.data["origin"]["kind"]) for each in questions] == [(None, "candidate")] * 3
    assert questions[2].shown.data["asks"] == "How is the table voucher to be compared?"
    engineer, (gone, still_there, _) = browser_of(shop.engineer), shop.oracle.findings.order_by("pk")
    assert "No application that stores it can pass" in engineer.get(questions[1].get_absolute_url()).text
    pages = (engineer.get(shop.url("finding", each.pk)).text for each in (gone, still_there))
    assert ["Runs fail until" in page for page in pages] == [False, True]
    shop.approve(questions[0].key)
    assert reported(*new) == ["open"] * 3


def test_two_runs_of_an_application_differ_by_their_builds(shop, reported):
    engineer = browser_of(shop.engineer)
    for build in ("sha256:one", "sha256:one", "sha256:two"):
        reported(build=build)
    for number, words in ((2, "The same"), (3, "Different")):
        assert f"Build</th><td>{words}" in engineer.get(shop.url("run-difference", number)).text


def test_findings_are_in_the_same_triage_figures_and_api(shop, reported):
    missing = Finding("missing_row", "audit", {"action": "placed"}, expected={"action": "placed", "staff_id": 1})
    reported(DROPPED, UNSEEN, replace(DROPPED, kind="missing_row", record="audit", finding=missing))
    reported(Failure("request", "It stopped.", "browser", step="sign in"), unclassified(None, "voucher"))
    engineer, api, found = browser_of(shop.engineer), token_client(shop.engineer), shop.oracle.findings.order_by("pk")
    assert "&lt;b&gt;Fragile" in engineer.get(shop.url("finding", found[0].pk)).text
    pages = [("overview",), ("candidates",), ("grid",), ("run", 1), ("run", 2), ("run-difference", 2)]
    pages += [("candidate", found[0].candidate_id), *(("finding", each.pk) for each in found)]
    pages += [(name, each.pk) for name in ("blame-oracle", "blame-source") for each in found.exclude(record=None)]
    for page in pages:
        assert engineer.get(shop.url(*page), follow=True).status_code == 200, page
    correcting = engineer.get(shop.url("blame-oracle", found[0].pk), {"gold": ""})
    assert correcting.context["editing"].kind == "gold"
    for route in (("api-run", 1), ("api-run-records", 1), ("api-figures",), ("api-finding-repair", found[0].pk)):
        assert api.get(shop.url(*route)).status_code == 200, route
    detail = api.get(shop.url("api-findings")).json()["results"][0]["detail"]
    assert (detail["scenario"], detail["step"], detail["key"]) == (FIRST, "create", {"reference": "A"})
    engineer.post(shop.url("blame-program", found[0].pk), {"judged": found[0].digest})
    assert (untriaged_count(shop.oracle), found[0].status) == (4, "open")


def test_a_stale_record_keeps_a_run_from_passing_and_nothing_reruns_by_itself(shop, reported):
    reported()
    assert reported.doubts == []
    columns = shop.record("customers").latest.data["columns"]
    shop.approve(shop.edit("customers", columns=columns | {"key": ["email", "name"]}).key)
    ask_for_reruns()
    assert not Job.objects.filter(status__in=Job.ACTIVE).exists()
    reported()
    assert "add-customer" in reported.doubts[0]


def test_redacting_the_gold_removes_what_runs_said_of_it(shop, reported):
    reported(DROPPED, Failure("request", "It stopped at Fragile.", "browser"))
    target = Target(keys=("gold",))
    redact(shop.lead, target, "Real data.", Plan(shop.oracle, target).fingerprint)
    assert not shop.oracle.findings.exists() and not Result.objects.exists()


def test_runs_of_one_application_take_turns(shop, reported):
    reported()
    run, other = services.start_application(shop.engineer, "shop"), Job.objects.create(due=timezone.now())
    with turn_at("shop", claim(other.pk).job) as is_ours:
        cancel(other)  # Its worker has yet to notice.
        job = worked(run).job
        assert is_ours and (job.status, job.attempt) == ("queued", 0)
        Job.objects.filter(pk=other.pk).update(due=timezone.now())  # Or has died.
        assert worked(run).verdict == "pass"
