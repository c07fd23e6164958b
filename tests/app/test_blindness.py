"""Every expectation is read through one gate."""

import pytest

from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.web.refusals import Refused
from tests.support.imports import import_tickets
from tests.support.team import browser_of, token_client

CASE = "diagnosis-alone"
GIVEAWAYS = ["One kind of evidence is enough", "Reworded giveaway", "Because of the giveaway"]


def approval_after(team, *answers, by=None):
    member = by or team.second
    for answer in answers:
        review.answer(member, team.pending(CASE), {"decision": answer})
    proposal = team.pending(CASE)
    review.approve(member, proposal)
    return proposal.reviews.filter(reviewer=member.user).latest("pk")


def test_a_matching_answer_approves_nothing_until_the_passage_has_been_seen(team):
    team.approve(":contract")
    with pytest.raises(Refused, match="Answer the case first"):
        approval_after(team)
    review.answer(team.second, team.pending(CASE), {"decision": "include"})
    assert team.record(CASE).state == "proposed"
    assert approval_after(team, "include").blind


@pytest.mark.parametrize("first", ["exclude", None])
def test_another_answer_is_a_dissent_and_a_second_try_is_not_blind(team, first):
    team.approve(":contract")
    review.answer(team.second, team.pending(CASE), {"decision": first})
    team.approve(CASE)
    assert team.record(CASE).state == "disputed"
    assert not approval_after(team, "include").blind
    assert team.record(CASE).state == "approved"


def test_what_was_seen_in_another_role_still_counts(team):
    team.approve(":contract")
    browser_of(team.viewer).get(team.url("record", team.record(CASE).pk))
    set_roles(team.lead, team.viewer.user, ["reviewer"])
    assert not approval_after(team, "include", by=member_of(team.viewer.user, team.oracle.pk)).blind


def test_fetching_a_release_is_seeing_its_answers(approved):
    release = make_release(approved.engineer, "")
    browser_of(approved.second).get(approved.url("download-release", release.sequence))
    approved.edit(CASE, because="Reworded.")
    assert not approval_after(approved, "include").blind


def test_neither_a_failure_nor_a_marked_passage_gives_an_answer_away(approved):
    approved.run()
    approved.edit(CASE, because=GIVEAWAYS[1])
    review.dissent(approved.third, approved.pending(CASE), "change", GIVEAWAYS[2])
    report = token_client(approved.second).get(approved.url("api-run", 1)).json()["report"]
    assert CASE not in [finding["record"] for finding in report["candidates"][0]["findings"]]
    assert (
        "<mark>"
        not in browser_of(approved.second).get(approved.url("review", approved.record(CASE).pk)).content.decode()
    )
    assert approval_after(approved, "include").blind


def test_a_question_about_a_case_does_not_carry_its_passage(team):
    team.approve(":contract")
    review.answer(team.reviewer, team.pending(CASE), {"decision": "include"})
    review.cannot_tell(team.reviewer, team.pending(CASE), "How recent?", [])
    assert "cites" not in team.oracle.records.latest("pk").latest.data


def test_a_reason_on_an_unanswered_case_is_shown_and_ends_blindness(approved):
    data = {key: value for key, value in approved.record(CASE).latest.data.items() if key not in ("id", "expect")}
    record = propose_record(approved.engineer, data)
    assert GIVEAWAYS[0] in browser_of(approved.second).get(approved.url("review", record.pk)).content.decode()
    review.approve(approved.second, record.pending, {}, {"decision": "include"})
    assert not approved.record(record.key).approval.reviews.get().blind


def test_looking_at_a_case_with_the_same_inputs_ends_blindness(tickets):
    import_tickets(tickets.engineer, [1, 2, 4], given=lambda visit: {"visit": 1})
    review.look(tickets.reviewer, tickets.record("visit-1"))
    answers = [(tickets.reviewer, "visit-2"), (tickets.second, "visit-2"), (tickets.second, "visit-4")]
    assert [review.answer(who, tickets.pending(key), {"price": "full"}).blind for who, key in answers] == [
        False,
        True,
        True,
    ]


def test_reading_a_colleagues_doubt_about_an_unanswered_case_ends_blindness(tickets):
    record = propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 3}})
    review.cannot_tell(tickets.reviewer, record.pending, "I would say free, but is it?", [])
    browser_of(tickets.second).get(record.get_absolute_url())
    assert not review.approve(
        tickets.second, record.pending, {"because": "So.", "basis": "local"}, {"price": "free"}
    ).blind
