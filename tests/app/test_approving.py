"""Only people approve, independently, and exactly what they saw."""

from dataclasses import replace

import pytest

from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records import services as records
from oracle_review.records.reading import policy_of
from oracle_review.review import services as review
from oracle_review.review.models import Review
from oracle_review.review.queue import next_for, waiting_for
from oracle_review.web.refusals import Refused
from rules.errors import InputError
from rules.oracle.standing import Policy
from tests.support.places import EVERY_FEATURE
from tests.support.team import Team

ASSERTION = "exclusion-overrides"
FACTS = {"diagnosis": False, "medication": False, "lab": True, "exclusion": False}
QUOTE = [{"source": "protocol", "quote": "No kind needs the support of another."}]


def test_an_import_approves_nothing_and_the_contract_comes_first(team):
    assert set(team.oracle.records.exclude(approval=None).values_list("kind", flat=True)) == {"policy"}
    assert next_for(team.reviewer).kind == "contract"
    with pytest.raises(Refused, match="contract must be approved first"):
        team.approve(ASSERTION)


def test_no_other_role_nor_an_operator_nor_a_token_approves(team):
    team.engineer.user.is_operator = team.engineer.user.is_superuser = True
    team.engineer.user.save()
    for member in (team.lead, team.engineer, team.viewer, replace(team.reviewer, token="ci")):
        with pytest.raises(Refused, match=r"Only a reviewer|A token cannot"):
            review.approve(member, team.pending(":contract"))
    assert not Review.objects.exists()


def test_a_role_that_was_just_taken_away_no_longer_counts(team):
    set_roles(team.lead, team.reviewer.user, ["viewer"])
    with pytest.raises(Refused, match="Only a reviewer"):
        team.approve(":contract")


def test_an_uploader_or_a_tokens_owner_cannot_approve_their_own(approved):
    approved.edit(ASSERTION, by=replace(approved.reviewer, token="ci"), when="exclusion and lab")
    with pytest.raises(Refused, match="another reviewer"):
        approved.approve(ASSERTION)
    approved.edit(ASSERTION, because="A colleague's rewording changes nothing.")
    assert not waiting_for(approved.reviewer).exists()
    with pytest.raises(Refused, match="another reviewer"):
        approved.approve(ASSERTION)
    other = Team()
    set_roles(other.lead, other.lead.user, ["lead", "reviewer"])
    with pytest.raises(Refused, match="another reviewer"):
        other.approve(":contract", by=member_of(other.lead.user, other.oracle.pk))


def test_a_team_of_one_may(db):
    team = Team(alone=True)
    team.approve(":contract", "diagnosis-alone", by=team.lead)
    [given] = team.record("diagnosis-alone").approval.reviews.all()
    assert given.is_own and not given.blind


def test_two_approvals_take_two_people_and_a_double_click_is_one(team):
    records.set_policy(team.lead, Policy(approvals=2))
    team.approve(":contract", ":contract")
    assert (team.record(":contract").state, Review.objects.count()) == ("proposed", 1)
    team.approve(":contract", by=team.second)
    assert team.record(":contract").state == "approved"


def test_loosening_the_policy_is_a_proposal(approved):
    for looser in (Policy(team_of_one=True), Policy(blind=False)):
        records.set_policy(approved.lead, looser)
        assert policy_of(approved.oracle) == Policy()
    approved.approve(":policy")
    assert policy_of(approved.oracle) == Policy(blind=False)


def test_an_edit_that_races_an_approval_is_not_approved_by_it(team):
    team.approve(":contract")
    seen = team.pending(ASSERTION)
    team.edit(ASSERTION, then='decision != "include"')
    with pytest.raises(Refused, match="changed while you were looking"):
        review.approve(team.reviewer, seen)
    assert team.record(ASSERTION).state == "proposed"


def test_an_edit_does_not_replace_one_that_its_writer_never_saw(team):
    loaded = team.record(ASSERTION)
    team.edit(ASSERTION, because="First.")
    with pytest.raises(Refused, match="Someone changed this"):
        records.propose_record(team.lead, loaded.latest.data | {"because": "Second."}, loaded, after=loaded.latest_id)


def test_a_changed_field_makes_stale_only_what_uses_it_and_reverting_approves_nothing(approved):
    def stale():
        return set(approved.oracle.records.filter(stale=True).values_list("key", flat=True))

    approved.edit_field("lab", meaning="Within the last year.")
    assert stale() == set()
    approved.approve(":contract")
    assert stale() == {"diagnosis-alone", "all-evidence", "diagnosis-not-needed"}
    approved.edit_field("lab", meaning="")
    approved.approve(":contract")
    assert len(stale()) == 3
    approved.approve_everything()
    assert stale() == set()


def test_a_changed_definition_makes_its_users_stale_and_cannot_be_withdrawn_under_them(db):
    team = Team(EVERY_FEATURE)
    team.approve(":contract")
    with pytest.raises(Refused, match="definition of barred, rate, young"):
        team.approve("the-amount")
    team.approve_everything()
    team.edit("rates", table={"north": "1", "south": "2", "none": "0"})
    team.approve("rates")
    assert [record.key for record in team.oracle.records.filter(stale=True)] == ["the-amount"]
    with pytest.raises(Refused, match="no longer make sense: the-amount"):
        records.propose_ending(team.engineer, team.record("rates"), "withdraw", "Unneeded.")


def test_a_contract_that_would_break_approved_records_cannot_be_approved_as_it_is(approved):
    approved.edit_field("decision", choices=["yes", "no"])
    with pytest.raises(Refused, match="must say what becomes of them"):
        approved.approve(":contract")
    assert approved.record(":contract").shown.number == 1


def test_a_record_needs_a_reason_and_a_passage_unless_it_is_local(approved):
    for key, grounds in (("cited", {"cites": QUOTE}), ("local", {"basis": "local"})):
        records.propose_record(
            approved.engineer, {"id": key, "kind": "assertion", "when": "lab", "then": "decision is not unknown"}
        )
        for partial, lacks in (
            ({}, "a reason and a passage"),
            ({"because": "So."}, "a passage"),
            (grounds, "a reason"),
        ):
            with pytest.raises(InputError, match=f"needs {lacks}"):
                review.approve(approved.reviewer, approved.pending(key), partial)
        review.approve(approved.reviewer, approved.pending(key), grounds | {"because": "So."})
        assert approved.record(key).state == "approved"


def test_a_reviewer_cannot_rewrite_a_record_while_approving_it(team):
    team.approve(":contract")
    before = team.record(ASSERTION).latest
    review.approve(team.reviewer, team.pending(ASSERTION), {"because": "Mine.", "basis": "local", "then": "true"})
    assert team.record(ASSERTION).approval.revision == before


def test_answering_a_case_that_has_no_answer_is_reviewing_it_unless_you_asked_it(approved):
    record = records.propose_record(approved.second, {"kind": "case", "given": FACTS})
    grounds, answer = {"because": "One kind is enough.", "cites": QUOTE}, {"decision": "include"}
    with pytest.raises(Refused, match="another reviewer"):
        review.approve(approved.second, record.pending, grounds, answer)
    review.approve(approved.reviewer, record.pending, grounds, answer)
    review.approve(approved.reviewer, record.pending, grounds, answer)
    with pytest.raises(Refused, match="was not saved"):
        review.approve(approved.reviewer, record.pending, grounds, {"decision": "exclude"})
    in_force = approved.record(record.key).approval
    assert (in_force.revision.data["expect"], in_force.revision.data["origin"]["name"]) == (answer, "reviewer")
    assert in_force.reviews.get().blind


def test_a_reviewer_who_cannot_tell_has_raised_a_question_and_no_more(team):
    team.approve(":contract")
    review.cannot_tell(team.reviewer, team.pending("diagnosis-alone"), "How recent?", [])
    question = Review.objects.get(verdict="unsure").question
    assert (team.record("diagnosis-alone").state, question.state) == ("questioned", "proposed")
    assert "cites" not in question.latest.data
    assert not waiting_for(team.reviewer).filter(key="diagnosis-alone").exists()
    team.approve("diagnosis-alone", by=team.second)
    assert team.record("diagnosis-alone").state == "approved"


def test_a_question_closes_only_after_the_records_that_answer_it(approved):
    data = {
        "kind": "assertion",
        "when": "exclusion is unknown",
        "then": "decision is unknown",
        "because": "So.",
        "basis": "local",
    }
    answer = records.propose_record(approved.engineer, data)
    records.propose_ending(
        approved.engineer, approved.record("exclusion-not-checked"), "answer", "It is unknown.", [answer]
    )
    with pytest.raises(Refused, match="must be approved first"):
        approved.approve("exclusion-not-checked")
    approved.approve(answer.key)
    approved.edit(answer.key, then='decision == "exclude"')
    with pytest.raises(Refused, match="must be approved first"):
        approved.approve("exclusion-not-checked")
    approved.approve(answer.key, "exclusion-not-checked")
    assert approved.record("exclusion-not-checked").state == "answered"


def test_a_stricter_policy_needs_the_people_and_reopens_what_does_not_meet_it(approved):
    with pytest.raises(Refused, match="Invite reviewers first"):
        review.change_policy(approved.lead, Policy(approvals=4))
    review.change_policy(approved.lead, Policy(approvals=2))
    assert approved.record(ASSERTION).state == "stale"
    approved.approve(ASSERTION)
    approved.approve(ASSERTION, by=approved.second)
    assert approved.record(ASSERTION).state == "approved"


def test_what_cannot_be_evaluated_cannot_be_approved(approved):
    approved.edit(ASSERTION, when="1 / (1 if lab else 0) > 0")
    with pytest.raises(Refused, match="division by zero"):
        approved.approve(ASSERTION)


def test_the_queue_looks_past_any_number_of_records_that_must_wait(approved):
    records.propose_record(approved.reviewer, {"kind": "definition", "name": "usual", "given": FACTS})
    for _ in range(30):
        records.propose_record(approved.engineer, {"kind": "case", "like": "usual"})
    approved.edit(ASSERTION, because="Reworded.")
    assert next_for(approved.reviewer).key == ASSERTION
