"""Reviews that come from a page left open, or that go back on an earlier one."""

import pytest
from django.db import connection

from oracle_review.records import services as records
from oracle_review.records.importing import import_records
from oracle_review.records.reading import context_of
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.queue import waiting_for
from oracle_review.review.undoing import undo
from oracle_review.web.refusals import Refused
from rules.oracle.record_reader import read_record
from rules.oracle.standing import Policy
from tests.support.imports import answer_and_approve, import_tickets

CASE = "visit-1"
SECOND_THOUGHTS = {
    "doubt": lambda member, proposal: review.cannot_tell(member, proposal, "Which visit is the first?", []),
    "dissent": lambda member, proposal: review.dissent(member, proposal, "rejected", "It is free."),
}


@pytest.fixture
def case(tickets):
    import_tickets(tickets.engineer, [1, 2])
    return tickets.record(CASE)


@pytest.mark.parametrize("say", SECOND_THOUGHTS.values(), ids=SECOND_THOUGHTS)
def test_what_is_in_force_still_names_an_approver_who_has_second_thoughts(tickets, case, say):
    answer_and_approve(tickets.reviewer, case)
    for key in (CASE, ":contract"):
        say(tickets.reviewer, tickets.record(key).approval)
    standing = make_release(tickets.lead, "").snapshot.standing
    assert [each.by for each in (*standing.approvals[CASE], *standing.contract_approvals)] == ["reviewer"] * 2
    assert standing.disputed == ((CASE,) if say is SECOND_THOUGHTS["dissent"] else ())


@pytest.mark.parametrize("say", SECOND_THOUGHTS.values(), ids=SECOND_THOUGHTS)
def test_it_also_names_one_who_approved_late_and_is_the_only_approver_left(tickets, case, say):
    first = answer_and_approve(tickets.reviewer, case)
    answer_and_approve(tickets.second, case)
    undo(tickets.reviewer, first)
    say(tickets.second, case.pending)
    assert [each.by for each in make_release(tickets.lead, "").snapshot.standing.approvals[CASE]] == ["second"]


@pytest.mark.parametrize("say", SECOND_THOUGHTS.values(), ids=SECOND_THOUGHTS)
def test_an_approver_with_second_thoughts_is_left_out_when_approvals_are_counted_again(tickets, case, say):
    answer_and_approve(tickets.reviewer, case)
    answer_and_approve(tickets.second, case)
    say(tickets.reviewer, case.pending)
    review.change_policy(tickets.lead, Policy(approvals=2))
    assert tickets.record(CASE).stale


def test_an_approval_that_gave_way_to_a_doubt_must_be_given_again_when_the_question_closes(tickets, case):
    review.change_policy(tickets.lead, Policy(approvals=2))
    answer_and_approve(tickets.reviewer, case)
    question = SECOND_THOUGHTS["doubt"](tickets.reviewer, case.pending).question
    assert case not in waiting_for(tickets.reviewer)
    records.retract(tickets.reviewer, question)
    answer_and_approve(tickets.second, case)
    assert tickets.record(CASE).state == "proposed" and case in waiting_for(tickets.reviewer)
    review.approve(tickets.reviewer, case.pending)
    assert len(make_release(tickets.lead, "").snapshot.standing.approvals[CASE]) == 2


@pytest.mark.parametrize("say", [review.approve, *SECOND_THOUGHTS.values()], ids=["approve", *SECOND_THOUGHTS])
def test_an_old_page_does_not_take_back_a_dissent_from_a_correction(tickets, case, say):
    tickets.approve(CASE)
    tickets.edit(CASE, expect={"price": "free"})
    review.look(tickets.second, case)
    review.dissent(tickets.second, tickets.pending(CASE), "rejected", "It was right before.")
    with pytest.raises(Refused, match="changed while you were looking"):
        say(tickets.second, case.pending)
    tickets.approve(CASE, by=tickets.third)
    assert tickets.record(CASE).shown.data["expect"] == {"price": "full"}


def test_undoing_an_approval_that_came_after_a_release_leaves_the_record_in_force(tickets, case):
    first = answer_and_approve(tickets.reviewer, case)
    make_release(tickets.lead, "")
    late = answer_and_approve(tickets.second, case)
    assert undo(tickets.reviewer, first).state == "approved"
    assert undo(tickets.second, late).state == "stale"


def test_undoing_twice_leaves_a_released_record_in_force(tickets, case):
    first = answer_and_approve(tickets.reviewer, case)
    make_release(tickets.lead, "")
    undo(tickets.reviewer, first)
    tickets.edit(CASE, because="Reworded.")
    assert undo(tickets.reviewer, review.approve(tickets.reviewer, tickets.pending(CASE))).state == "stale"


def test_a_first_answer_is_refused_if_the_output_has_changed_its_meaning_since_the_page_was_opened(tickets):
    grounds = {"because": "So.", "basis": "local"}
    proposed = records.propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 9}})
    rulebook = context_of(tickets.oracle).rulebook
    rows = [{"id": "none", "given": {"visit": 0}, "expect": "refused"}, {"id": CASE, "given": {"visit": 1}}]
    cases = [read_record(row | {"kind": "case"}, rulebook.contract) for row in rows]
    import_records(tickets.engineer, rulebook, cases, "visits.csv")
    tickets.edit_field("price", meaning="What the companion pays.")
    seen = [proposed.pending, tickets.pending(CASE)]
    tickets.approve(":contract")
    for proposal in seen:
        with pytest.raises(Refused, match="changed while you were looking"):
            review.approve(tickets.reviewer, proposal, grounds, {"price": "free"})
    review.approve(tickets.reviewer, tickets.pending(CASE), grounds, {"price": "full"})
    assert tickets.record(CASE).state == "approved"


@pytest.mark.parametrize("has_changed", [False, True])
def test_a_case_stored_with_no_answer_before_it_rested_on_the_outputs_can_still_be_answered(tickets, has_changed):
    record = records.propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 9}})
    context, revision = context_of(tickets.oracle), record.pending.revision
    earlier = context.footing(context.rulebook.examine(context.read(revision)), bounded=True)
    assert earlier != record.pending.footing
    with connection.cursor() as cursor:
        cursor.execute("update records_proposal set footing = %s where id = %s", [earlier, record.pending_id])
    if has_changed:
        tickets.edit_field("price", meaning="What the companion pays.")
        tickets.approve(":contract")
    pending = tickets.pending(record.key)
    assert (pending.revision, pending.pk != record.pending_id) == (revision, has_changed)
    review.approve(tickets.reviewer, pending, {"because": "So.", "basis": "local"}, {"price": "full"})
    assert tickets.record(record.key).state == "approved"
