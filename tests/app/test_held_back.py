"""Writing, reviewing and keeping up cases that are held back."""

from dataclasses import replace

import pytest

from oracle_review.history.models import Event
from oracle_review.jobs.services import execute
from oracle_review.oracles.services import set_roles
from oracle_review.questions import services as questions
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.impact import impact_of
from oracle_review.records.models import Record, Sample
from oracle_review.records.reading import context_of
from oracle_review.records.services import propose_migration, propose_record
from oracle_review.redaction.planning import Plan, Target
from oracle_review.redaction.services import redact
from oracle_review.releases.services import why_not_release
from oracle_review.releases.snapshots import take_snapshot
from oracle_review.review import sampling
from oracle_review.review import services as review
from oracle_review.review.queue import next_for
from oracle_review.revisions import impact as source_impact
from oracle_review.revisions.services import propose_correction
from oracle_review.web.refusals import Refused
from oracle_review.workflows.models import Upload
from rules.documents.extract import extract
from rules.errors import InputError
from rules.oracle.changing.migration import Migration
from rules.oracle.record_reader import read_record
from rules.oracle.standing import Policy
from tests.support.forms import resubmit
from tests.support.held_back import add_cases, visit_case
from tests.support.imports import answer_and_approve, band
from tests.support.team import browser_of, token_client
from tests.support.traces import tables_holding
from tests.support.uploads import LOCAL, Importer

SHEET = "visit,price\n3,free\n7001,full\n7002,free\n"


def held():
    return Record.with_held_back.filter(held_back=True).order_by("pk")


def test_a_case_is_held_back_on_its_form_and_reviewed_blind_as_any_other(tickets):
    url = tickets.url("new-record", "case")
    typed = {"given-visit": "7002", "expect-price": '"free"', "held_back": "on", "id": "large"} | LOCAL
    assert "Hold it back" not in browser_of(tickets.engineer).get(url).text
    refused = resubmit(browser_of(tickets.engineer), url, **typed)
    assert "Only a lead or reviewer" in str(refused.context["form"].errors)
    assert resubmit(browser_of(tickets.lead), url, **typed).status_code == 302
    [record] = held()
    assert next_for(tickets.reviewer) == record
    page = browser_of(tickets.reviewer).get(tickets.url("review", record.pk))
    assert page.context["blind"] and "Held back" in page.text
    assert answer_and_approve(tickets.reviewer, record).blind
    assert tickets.record(record.key).state == "approved"
    assert not Event.objects.filter(content__contains="large").exists()
    # Its id is still free for an engineer, who so learns nothing by trying it.
    assert propose_record(tickets.engineer, visit_case(7002, id="large")).key == "large"
    with pytest.raises(InputError, match="already has the id"):
        propose_record(tickets.lead, visit_case(9, id="large"), held_back=True)


def test_nothing_that_may_have_been_seen_can_be_held_back(tickets):
    [seen] = add_cases(tickets, 3, held_back=False)
    with pytest.raises(Refused, match="only as it is first written"):
        propose_record(tickets.lead, visit_case(6), seen, after=seen.latest_id, held_back=True)
    with pytest.raises(InputError, match="visit-3 has or had these inputs"):
        propose_record(tickets.lead, visit_case(3, id="copy"), held_back=True)
    with pytest.raises(Refused, match="An agent cannot"):
        propose_record(replace(tickets.lead, token="agent", agent="model"), visit_case(6), held_back=True)
    with pytest.raises(InputError, match="whoever has this text can read the case"):
        read_record(visit_case(6, held_back=True), context_of(tickets.oracle).rulebook.contract)
    assert not held()


def test_a_reviewers_script_can_write_them_and_learns_nothing_by_it(tickets):
    add_cases(tickets, 7002)

    def post(member, content):
        body = {"content": content, "held_back": True}
        return token_client(member).post(tickets.url("api-records"), body, content_type="application/json")

    assert post(tickets.engineer, visit_case(7005)).status_code == 403
    assert "only a case" in post(tickets.lead, {"kind": "question", "asks": "Why?"}).json()["detail"]
    for visit in (7002, 7005):  # The first has the id and inputs of one that is there.
        reply = post(tickets.second, visit_case(visit))
        assert (reply.status_code, reply.json()) == (202, {"name": f"held-back case {held().last().pk}"})
    assert held().count() == 3
    assert token_client(tickets.second).get(tickets.url("api-record", held().last().key)).status_code == 404


def test_a_column_that_claims_to_hold_rows_back_is_warned_of(tickets):
    report = Importer(tickets.lead, tickets.url("import"), "visit,price,Held-back\n7002,free,yes\n").report
    assert "agents would see every row" in report["warnings"][0]


def test_the_answer_to_a_held_back_question_waits_for_the_case_that_settles_it(tickets):
    record = propose_record(tickets.lead, visit_case(7002), held_back=True)
    question = review.cannot_tell(
        tickets.second, record.pending, "Is 7002 a third?", record.shown.data["cites"]
    ).question
    public = propose_record(tickets.lead, {"kind": "question", "asks": "Why?", "basis": "local"})
    tickets.approve(question.key, public.key)
    lead, typed = browser_of(tickets.lead), {"note": "It is.", "others": record.key}
    assert "no approved or proposed record" in lead.post(tickets.url("answer-question", public.pk), typed).text
    assert lead.post(tickets.url("answer-question", question.pk), typed).status_code == 302
    assert record.name in why_it_must_wait(tickets.pending(question.key))
    tickets.approve(record.key)
    assert why_it_must_wait(tickets.pending(question.key)) == ""


def test_an_import_is_compared_with_held_back_cases_only_if_it_is_held_back(tickets):
    add_cases(tickets, 3, held_back=False)

    def upload(member, content=SHEET, **fields):
        return Importer(member, tickets.url("import"), content, **fields)

    def counts(importer):
        return importer.report["new"], importer.report["repeats"], importer.report["conflicts"]["count"]

    assert "Only a lead or reviewer" in upload(tickets.engineer, held_back="on").response.text
    first = upload(tickets.lead, held_back="on")
    first.post(**LOCAL)
    assert (counts(first), held().count()) == ((2, 1, 0), 2)
    other = SHEET.replace("7002,free", "7002,full")
    assert counts(upload(tickets.lead, other, held_back="on")) == (0, 2, 1)
    assert counts(upload(tickets.engineer, other)) == counts(upload(tickets.lead, other)) == (2, 1, 0)
    set_roles(tickets.lead, tickets.second.user, ["lead"])
    set_roles(tickets.lead, tickets.lead.user, ["engineer"])
    assert first.page.status_code == 404 and Upload.objects.filter(held_back=True).count() == 2


def test_an_import_of_them_can_be_approved_by_sample(tickets):
    review.change_policy(tickets.lead, Policy(sample=10))
    tickets.approve(":policy")
    rows = "".join(f"{visit},{band(visit)}\n" for visit in range(7000, 7030))
    Importer(tickets.lead, tickets.url("import"), f"visit,price\n{rows}", held_back="on").post(**LOCAL)
    batch = tickets.oracle.batches.last()
    sampling.draw(tickets.reviewer, batch)
    while record := next_for(tickets.reviewer):
        answer_and_approve(tickets.reviewer, record)
    sampling.accept(tickets.reviewer, batch)
    execute(Sample.objects.get().job_id, sampling.approve_rest)
    standing = take_snapshot(tickets.oracle).standing
    assert (standing.held_back.cases, standing.samples, held().filter(sampling="approved").count()) == (30, {}, 20)
    assert not Event.objects.filter(content__contains=held().last().key).exists()


def test_making_a_case_visible_is_for_good_and_takes_its_questions_along(tickets):
    record = propose_record(tickets.lead, visit_case(7002), held_back=True)
    question = review.cannot_tell(tickets.reviewer, record.pending, "Is visit 7002 a third?", []).question
    assert list(held()) == [record, question]
    with pytest.raises(InputError, match="choose a lead or a reviewer"):
        questions.assign(tickets.lead, question, tickets.engineer.user, None)
    with pytest.raises(InputError, match="Make it visible first"):
        questions.propose_answer(tickets.lead, question, "So.", meaning=("visit", "As in 7002."))
    engineer, url = browser_of(tickets.engineer), tickets.url("make-visible", record.pk)
    assert engineer.post(url).status_code == 404
    for _ in range(2):
        assert browser_of(tickets.reviewer).post(url).status_code == 302
    assert not held() and "Is visit 7002 a third?" in engineer.get(record.get_absolute_url()).text
    assert Event.objects.filter(content__contains="made visible").count() == 2
    tickets.edit(record.key, by=tickets.lead, because="Edited.")
    assert not held()


def test_a_proposed_contract_cannot_be_used_to_search_for_their_inputs(tickets):
    add_cases(tickets, 3, held_back=False)
    [record] = add_cases(tickets, 7002)
    impacts = []
    for highest in (8000, 7000):
        proposal = tickets.edit_field("visit", max=highest).pending
        impacts.append(impact_of(tickets.engineer, proposal))
    assert impacts[0] == impacts[1] and not impacts[1].needs_migration
    assert impact_of(tickets.reviewer, proposal).stale == impacts[1].stale + 1
    tickets.approve(":contract", "visit-3")
    record = tickets.record(record.key)
    assert record.stale and record.pending.misfit
    assert browser_of(tickets.reviewer).get(record.get_absolute_url()).status_code == 200
    assert why_not_release(tickets.engineer).startswith("Some held-back cases are stale.")
    run = tickets.run(code="def decide(visit): return 'free'")
    assert run.verdict == "incomplete" and "no longer fit" in run.result.held_back["not_checked_because"]
    assert "7002" not in run.result.report_text


def test_a_migration_moves_them_and_only_reviewers_see_that_in_its_preview(tickets):
    add_cases(tickets, 3, held_back=False)
    kept, lost = add_cases(tickets, 6, 7002)
    proposal = tickets.edit_field("visit", max=7000).pending
    proposal = propose_migration(tickets.engineer, proposal.pk, Migration()).pending
    forecasts = [impact_of(member, proposal).forecast for member in (tickets.engineer, tickets.lead)]
    assert [(each.suspended, each.named) for each in forecasts] == [(0, []), (1, [lost])]
    tickets.approve(":contract")
    assert tickets.record(lost.key).state == "suspended" and tickets.record(kept.key).approval


def test_a_revised_source_or_a_stricter_policy_makes_them_stale(tickets):
    third, other = add_cases(tickets, 7002, 7003)
    source = tickets.oracle.source_revisions.get()
    content = bytes(source.original).replace(b"third visit", b"fourth visit")
    change = propose_correction(tickets.engineer, source, extract(source.filename, content), content)
    assert source_impact.impact_of(change).records() == []
    assert source_impact.impact_of(change, with_held_back=True).records() == [third.pk, other.pk]
    review.approve(tickets.reviewer, change, signed_off=True)
    assert tickets.record(third.key).stale
    [local] = add_cases(tickets, 7004, cites=[], basis="local")
    review.change_policy(tickets.lead, Policy(approvals=2))
    assert tickets.record(local.key).stale


def test_a_redaction_reaches_them_and_their_findings(tickets, settings):
    add_cases(tickets, 3, held_back=False)
    [record] = add_cases(tickets, 700100, story="Zebrafinch, born in 1931")
    assert tickets.run(code="def decide(visit): return 'free'").verdict == "fail"
    target = Target((record.key,))
    redact(tickets.lead, target, "Real data.", Plan(tickets.oracle, target).fingerprint)
    assert tables_holding("zebrafinch") == tables_holding("700100") == set()
