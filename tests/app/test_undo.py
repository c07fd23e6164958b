import pytest

from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.queue import waiting_for
from oracle_review.review.undoing import undo
from oracle_review.web.refusals import Refused
from rules.oracle.standing import Policy
from tests.support.imports import answer_and_approve, import_tickets
from tests.support.team import browser_of

CASE = "visit-1"


@pytest.fixture
def case(tickets):
    import_tickets(tickets.engineer, [1, 2])
    return tickets.record(CASE)


def test_an_undone_approval_leaves_force_stays_in_the_history_and_is_not_blind_again(tickets, case):
    first = answer_and_approve(tickets.reviewer, case)
    for _ in range(2):
        undo(tickets.reviewer, first)
    assert tickets.record(CASE).state == "proposed" and case in waiting_for(tickets.reviewer)
    second = review.approve(tickets.reviewer, case.pending)
    assert (first.blind, second.blind, tickets.record(CASE).state) == (True, False, "approved")
    assert "Undone" in browser_of(tickets.viewer).get(case.get_absolute_url()).content.decode()
    [approval] = make_release(tickets.lead, "").snapshot.standing.approvals[CASE]
    assert not approval.blind


def test_undo_never_turns_a_fail_into_a_pass(tickets, case):
    given = answer_and_approve(tickets.reviewer, case)
    tickets.approve("visit-2")
    wrong = "def decide(visit): return 'free' if visit == 1 else 'full'"
    assert tickets.run(code=wrong).verdict == "fail"
    undo(tickets.reviewer, given)
    assert (tickets.record(CASE).state, tickets.run(code=wrong).verdict) == ("stale", "fail")


def test_an_undone_correction_stays_in_force_as_stale(tickets, case):
    tickets.approve(CASE)
    tickets.edit(CASE, because="Reworded.")
    undo(tickets.reviewer, review.approve(tickets.reviewer, tickets.pending(CASE)))
    assert tickets.record(CASE).state == "stale"


def test_one_of_two_approvals_and_a_dissent_can_be_taken_back(tickets, case):
    review.change_policy(tickets.lead, Policy(approvals=2))
    undo(tickets.reviewer, answer_and_approve(tickets.reviewer, case))
    answer_and_approve(tickets.second, case)
    assert (tickets.record(CASE).state, tickets.record(CASE).approvals) == ("proposed", 1)
    differing = review.answer(tickets.third, case.pending, {"price": "free"})
    review.approve(tickets.reviewer, case.pending)
    assert tickets.record(CASE).state == "disputed"
    undo(tickets.third, differing)
    assert tickets.record(CASE).state == "approved"


def test_undoing_a_first_answer_leaves_the_case_unanswered(tickets, case):
    record = propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 9}})
    grounds = {"because": "So.", "basis": "local"}
    undo(tickets.reviewer, review.approve(tickets.reviewer, record.pending, grounds, {"price": "full"}))
    assert tickets.record(record.key).shown.data == record.latest.data
    again = review.approve(tickets.reviewer, tickets.pending(record.key), grounds, {"price": "free"})
    assert (again.blind, tickets.record(record.key).shown.data["expect"]) == (False, {"price": "free"})


def test_undoing_a_doubt_retracts_its_question(tickets, case):
    doubt = review.cannot_tell(tickets.reviewer, case.pending, "Which visit is the first?", [])
    undo(tickets.reviewer, doubt)
    assert [tickets.record(key).state for key in (CASE, doubt.question.key)] == ["proposed", "retracted"]


def test_what_cannot_be_undone_says_why(team):
    contract = review.approve(team.reviewer, team.pending(":contract"))
    ruled = review.dissent(team.second, team.pending("exclusion-overrides"), "rejected", "No.")
    review.rule(team.third, team.record("exclusion-overrides"), [ruled.pk], upheld=False, reason="It is stated.")
    refusals = [(team.reviewer, contract, "already taken effect"), (team.second, ruled, "ruled on")]
    for member, given, why in [*refusals, (team.reviewer, ruled, "only your own")]:
        with pytest.raises(Refused, match=why):
            undo(member, given)
    assert browser_of(team.third).post(team.url("undo"), {"review": ruled.pk}).status_code == 404


def test_the_button_undoes_a_differing_answer_and_is_not_offered_for_what_is_final(team):
    client, case = browser_of(team.reviewer), team.record("diagnosis-alone")

    def post(record, **fields):
        return client.post(team.url("review", record.pk), {"proposal": record.pending_id} | fields, follow=True)

    assert 'form="undo"' not in post(team.record(":contract"), do="approve").content.decode()
    last = post(case, **{"expect-decision": '"exclude"'}).context["desk"].last_id
    explained = post(case, do="change", reason="It is not enough.").context["desk"].last_id
    assert client.post(team.url("undo"), {"review": explained}, follow=True).context["desk"].last_id == last
    assert team.record(case.key).state == "disputed"
    assert client.post(team.url("undo"), {"review": last}).url == team.url("review", case.pk)
    assert team.record(case.key).state == "proposed"


@pytest.mark.parametrize("reworded", [False, True])
@pytest.mark.parametrize("relied_on", [False, True])
def test_undoing_a_slip_brings_its_dissent_back(tickets, case, reworded, relied_on):
    review.answer(tickets.reviewer, case.pending, {"price": "free"})
    if reworded:
        tickets.edit(CASE, because="Reworded.")
    tickets.approve(CASE, by=tickets.second)
    slip = review.approve(tickets.reviewer, tickets.pending(CASE))
    if relied_on:
        make_release(tickets.lead, "")
    record = undo(tickets.reviewer, slip)
    assert (record.state, record.is_disputed) == ("stale" if relied_on else "disputed", True)


def test_a_first_answer_that_a_colleague_has_reviewed_is_corrected_not_undone(tickets, case):
    review.change_policy(tickets.lead, Policy(approvals=2))
    record = propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 9}})
    first = review.approve(tickets.reviewer, record.pending, {"because": "So.", "basis": "local"}, {"price": "full"})
    review.answer(tickets.second, tickets.pending(record.key), {"price": "free"})
    with pytest.raises(Refused, match="Propose a correction"):
        undo(tickets.reviewer, first)
