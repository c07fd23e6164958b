import json
from math import comb

import pytest

from oracle_review.cli.main import main
from oracle_review.jobs.services import execute
from oracle_review.records import services as records
from oracle_review.records.models import Sample
from oracle_review.releases.services import make_release
from oracle_review.review import sampling
from oracle_review.review import services as review
from oracle_review.review.queue import waiting_for
from oracle_review.review.undoing import undo
from oracle_review.web.refusals import Refused
from rules.oracle import standing
from rules.oracle.files import Zip
from rules.oracle.standing import Policy
from tests.support.imports import answer_and_approve, approve_by_sample, drawn_from, import_tickets
from tests.support.team import browser_of, token_client

RULE = "def decide(visit): return 'free' if visit % 3 == 0 else 'full'"
WORDS = "approved by sample, 10 of 40"


@pytest.fixture
def batch(tickets):
    review.change_policy(tickets.lead, Policy(sample=10))
    tickets.approve(":policy")
    return import_tickets(tickets.engineer, range(1, 41))


def status(batch):
    return Sample.objects.get(batch=batch).status


@pytest.mark.parametrize(
    ("drawn", "of", "wrong"), [(59, 100_000, 4949), (299, 1_000_000, 9967), (10, 11, 1), (20, 21, 0)]
)
def test_the_bound_is_the_most_wrong_cases_that_a_draw_misses_more_than_once_in_twenty(drawn, of, wrong):
    assert standing.Sample.of_size(drawn, of).at_most_wrong == wrong
    missed = [comb(of - count, drawn) / comb(of, drawn) for count in (wrong, wrong + 1)]
    assert missed[0] > 0.05 >= missed[1]


def test_allowing_samples_or_a_smaller_one_is_a_proposal(tickets):
    batch = import_tickets(tickets.engineer, range(1, 41))
    assert review.change_policy(tickets.lead, Policy(sample=20)).pending
    with pytest.raises(Refused, match="policy does not allow"):
        sampling.draw(tickets.reviewer, batch)
    tickets.approve(":policy")
    assert review.change_policy(tickets.lead, Policy(sample=30)).pending is None
    assert review.change_policy(tickets.lead, Policy(sample=29)).pending


def test_a_contradiction_among_the_rest_is_warned_of_once_the_sample_has_passed_without_naming_it(tickets, batch):
    def page():
        return browser_of(tickets.reviewer).get(batch.get_absolute_url()).content.decode()

    sampling.draw(tickets.reviewer, batch)
    for record in drawn_from(batch):
        answer_and_approve(tickets.reviewer, record)
    assert "would contradict" not in page()
    undrawn = tickets.oracle.records.filter(sampling="held").first()
    given, expect = undrawn.latest.data["given"], undrawn.latest.data["expect"]
    rule = {
        "id": "other",
        "kind": "assertion",
        "when": f"visit == {given['visit']}",
        "basis": "local",
        "because": "So.",
    }
    records.propose_record(tickets.engineer, rule | {"then": f"price != '{expect['price']}'"})
    tickets.approve("other")
    assert "No program could pass 1 of these cases" in page()
    assert f">{undrawn.key}<" not in page()


def test_only_the_drawn_cases_are_queued_and_nothing_is_approved_until_all_pass(tickets, batch):
    sampling.draw(tickets.reviewer, batch)
    *others, last = drawn = drawn_from(batch)
    assert set(waiting_for(tickets.second)) == set(drawn) and len(drawn) == 10
    for record in others:
        answer_and_approve(tickets.reviewer, record)
    with pytest.raises(Refused, match="1 of the drawn cases"):
        sampling.accept(tickets.reviewer, batch)
    answer_and_approve(tickets.second, last)
    with pytest.raises(Refused, match="Only a reviewer"):
        sampling.accept(tickets.lead, batch)
    assert tickets.oracle.records.filter(kind="case", approval__isnull=False).count() == 10


def test_every_page_and_report_says_approved_by_sample(tickets, batch, tmp_path, capsys):
    approve_by_sample(tickets.reviewer, batch)
    assert status(batch) == "approved" and not tickets.oracle.records.filter(pending__isnull=False).exists()
    one = tickets.oracle.records.filter(sampling="approved", key__in=[f"visit-{n}" for n in range(3, 41, 3)]).first()
    tickets.run(code=RULE)
    tickets.run(code="def decide(visit): return 'full'")
    release = make_release(tickets.lead, "")
    finding = tickets.oracle.findings.get(record=one)
    pages = [("overview",), ("records",), ("record", one.pk), ("batch", batch.pk), ("run", 1), ("release", 1)]
    for page in [*pages, ("finding", finding.pk)]:
        text = browser_of(tickets.viewer).get(tickets.url(*page)).content.decode().lower()
        assert WORDS in text and "at most 9 of the 40 (22.5%) are wrong" in text, page
    listed = token_client(tickets.viewer).get(tickets.url("api-record", one.key)).json()
    assert listed["sample"] == {"drawn": 10, "of": 40, "at_most_wrong": 9}

    assert "sample" in json.loads(Zip(bytes(release.content)).read("manifest.json"))["features"]
    (tmp_path / "release.zip").write_bytes(release.content)
    (tmp_path / "rule.py").write_text(RULE)
    call = ["check", str(tmp_path / "release.zip"), f"{tmp_path}/rule.py:decide", "--hash", release.snapshot.hash]
    assert main([*call, "--junit", str(tmp_path / "junit.xml")]) == 0
    assert WORDS in " ".join(capsys.readouterr().out.split())
    assert (tmp_path / "junit.xml").read_text().count(WORDS) == 30
    main([*call, "--json"])
    assert json.loads(capsys.readouterr().out)["samples"] == [listed["sample"] | {"records": 30}]


def test_one_wrong_answer_stops_it_whatever_is_said_or_undone_afterwards(tickets, batch):
    sampling.draw(tickets.reviewer, batch)
    record = drawn_from(batch)[0]
    wrong = {"free": "full", "full": "free"}[record.latest.data["expect"]["price"]]
    undo(tickets.reviewer, review.answer(tickets.reviewer, record.pending, {"price": wrong}))
    review.approve(tickets.reviewer, record.pending)
    assert status(batch) == "stopped"
    assert waiting_for(tickets.second).count() == 39
    assert sampling.draw(tickets.second, batch).status == "stopped"
    with pytest.raises(Refused, match="no open sample"):
        sampling.accept(tickets.reviewer, batch)


@pytest.mark.parametrize("changes", [{}, {"id": lambda visit: f"again-{visit}"}, {"because": lambda visit: "Again."}])
def test_importing_the_rows_again_gives_no_fresh_draw(tickets, batch, changes):
    sampling.draw(tickets.reviewer, batch)
    sampling.give_up(tickets.lead, batch)
    for record in tickets.oracle.records.filter(batch=batch)[:20]:
        records.retract(tickets.engineer, record)
    for record in tickets.oracle.records.filter(batch=batch)[20:]:
        tickets.edit(record.key, given={"visit": record.pk + 5000})
    again = import_tickets(tickets.engineer, range(1, 43), **changes)
    with pytest.raises(Refused, match=r"more than 10 unreviewed cases .* and has 2\."):
        sampling.draw(tickets.reviewer, again)


def test_a_drawn_case_cannot_be_looked_at_or_approved_by_someone_who_has_seen_it(tickets, batch):
    review.look(tickets.reviewer, tickets.record("visit-1"))
    sample = sampling.draw(tickets.reviewer, batch)
    assert (sample.of, tickets.record("visit-1").sampling) == (39, "")
    record = drawn_from(batch)[0]
    with pytest.raises(Refused, match="must be answered blind"):
        review.look(tickets.reviewer, record)
    import_tickets(tickets.second, range(1, 41))  # Being told that each row is a repeat shows its answer.
    assert record not in waiting_for(tickets.second)
    with pytest.raises(Refused, match="only someone who answers it blind"):
        answer_and_approve(tickets.second, record)


def test_editing_a_drawn_case_stops_it_and_an_edited_one_is_never_swept_in(tickets, batch):
    sampling.draw(tickets.reviewer, batch)
    held = tickets.oracle.records.filter(sampling="held").first()
    tickets.edit(held.key, expect={"price": {"one_of": ["free", "full"]}})
    approve_by_sample(tickets.reviewer, batch)
    assert [record.key for record in tickets.oracle.records.filter(approval=None)] == [held.key]

    other = import_tickets(tickets.engineer, range(100, 120))
    sampling.draw(tickets.reviewer, other)
    tickets.edit(drawn_from(other)[0].key, because="Reworded.")
    assert status(other) == "stopped"


def test_a_changed_contract_stops_a_sample_but_not_one_yet_to_be_drawn(tickets, batch):
    other = import_tickets(tickets.engineer, range(100, 120))
    sampling.draw(tickets.reviewer, batch)
    tickets.edit_field("visit", meaning="In this year.")
    tickets.approve(":contract")
    assert (status(batch), sampling.draw(tickets.reviewer, other).of) == ("stopped", 20)


def test_cases_with_no_reason_or_passage_are_left_for_a_person(tickets, batch):
    other = import_tickets(tickets.engineer, range(100, 130), because=lambda visit: "So." if visit < 115 else "")
    approve_by_sample(tickets.reviewer, other)
    assert Sample.objects.get(batch=other).of == 15
    assert tickets.oracle.records.filter(batch=other, approval=None).count() == 15


def test_each_drawn_case_needs_as_many_reviewers_as_any_other(tickets, batch):
    review.change_policy(tickets.lead, Policy(approvals=2, sample=10))
    with pytest.raises(Refused, match="10 of the drawn cases"):
        approve_by_sample(tickets.reviewer, batch)
    approve_by_sample(tickets.second, batch)
    assert status(batch) == "approved"


def test_a_stricter_policy_makes_it_stale_or_stops_it_midway(tickets, batch):
    approve_by_sample(tickets.reviewer, batch)
    other = import_tickets(tickets.engineer, range(100, 120))
    sampling.draw(tickets.reviewer, other)
    for record in drawn_from(other):
        answer_and_approve(tickets.reviewer, record)
    sampling.accept(tickets.reviewer, other)
    review.change_policy(tickets.lead, Policy())
    execute(Sample.objects.get(batch=other).job_id, sampling.approve_rest)
    assert tickets.oracle.records.filter(stale=True).count() == 30
    assert (status(other), tickets.oracle.records.filter(batch=other, approval=None).count()) == ("stopped", 10)


def test_a_drawn_case_that_later_proves_wrong_voids_the_bound(tickets, batch):
    approve_by_sample(tickets.reviewer, batch)
    reworded, wrong, *_ = drawn_from(batch)
    tickets.approve(tickets.edit(reworded.key, because="Reworded.").key)
    assert status(batch) == "approved"
    tickets.approve(records.propose_ending(tickets.engineer, wrong, "suspend", "It is wrong.").key)
    assert (status(batch), tickets.oracle.records.filter(stale=True).count()) == ("void", 30)
    assert "no longer holds" in browser_of(tickets.viewer).get(batch.get_absolute_url()).content.decode()


def test_a_dissent_on_a_case_that_was_not_drawn_stops_it_too(tickets, batch):
    sampling.draw(tickets.reviewer, batch)
    held = tickets.edit(tickets.oracle.records.filter(sampling="held").first().key, because="Reworded.")
    review.dissent(tickets.second, held.pending, "rejected", "It is wrong.")
    assert status(batch) == "stopped"


def test_retracting_a_faulted_case_gives_no_draw_but_a_slip_is_forgiven(tickets, batch):
    review.answer(tickets.second, tickets.pending("visit-1"), {"price": "free"})
    review.approve(tickets.second, tickets.pending("visit-1"))
    assert sampling.why_not_draw(tickets.reviewer, sampling.Progress.of(batch)) == ""
    review.answer(tickets.second, tickets.pending("visit-2"), {"price": "free"})
    records.retract(tickets.engineer, tickets.record("visit-2"))
    assert "has disagreed" in sampling.why_not_draw(tickets.reviewer, sampling.Progress.of(batch))


@pytest.mark.parametrize("policy", [Policy(), Policy(sample=20)])
def test_a_sample_that_the_policy_no_longer_allows_lets_its_cases_go(tickets, batch, policy):
    sampling.draw(tickets.reviewer, batch)
    review.change_policy(tickets.lead, policy)
    assert (status(batch), waiting_for(tickets.reviewer).count()) == ("stopped", 40)
