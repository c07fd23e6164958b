"""One dissent blocks until it is adjudicated."""

import pytest

from oracle_review.records import services as records
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.deciding import open_dissents
from oracle_review.web.refusals import Refused

ASSERTION = "exclusion-overrides"


def rule_on(team, key, by, *, upheld):
    record = team.record(key)
    review.rule(by, record, [each.pk for each in open_dissents(record)], upheld=upheld, reason="I read it again.")


def test_one_dissent_blocks_even_across_an_edit(team):
    team.approve(":contract")
    review.dissent(team.second, team.pending(ASSERTION), "rejected", "Too broad.")
    team.edit(ASSERTION, because="Reworded.")
    team.approve(ASSERTION)
    assert team.record(ASSERTION).state == "disputed"
    team.approve(ASSERTION, by=team.second)
    assert team.record(ASSERTION).state == "approved"


@pytest.mark.parametrize(
    ("upheld", "approvals", "state"), [(False, 0, "proposed"), (False, 1, "approved"), (True, 1, "rejected")]
)
def test_a_third_person_settles_a_dispute(team, upheld, approvals, state):
    team.approve(":contract")
    review.dissent(team.second, team.pending(ASSERTION), "change", "Too broad.")
    team.approve(*[ASSERTION] * approvals)
    for party in (team.lead, team.second, team.engineer):
        with pytest.raises(Refused):
            rule_on(team, ASSERTION, party, upheld=upheld)
    rule_on(team, ASSERTION, team.third, upheld=upheld)
    assert team.record(ASSERTION).state == state


def test_a_dissent_that_arrives_just_too_late_is_kept_and_takes_nothing_out_of_force(team):
    team.approve(":contract")
    seen = team.pending(ASSERTION)
    team.approve(ASSERTION)
    review.dissent(team.second, seen, "rejected", "Too broad.")
    assert (team.record(ASSERTION).state, team.record(ASSERTION).is_disputed) == ("approved", True)
    rule_on(team, ASSERTION, team.third, upheld=True)
    assert (team.record(ASSERTION).state, team.pending(ASSERTION).action) == ("approved", "suspend")


def test_raising_a_question_does_not_take_back_a_dissent(team):
    team.approve(":contract")
    review.dissent(team.second, team.pending(ASSERTION), "rejected", "Too broad.")
    team.approve(ASSERTION)
    review.cannot_tell(team.second, team.pending(ASSERTION), "What does it cover?", [])
    assert team.record(ASSERTION).state == "disputed"


def test_retracting_and_proposing_again_does_not_shake_one_off(team):
    team.approve(":contract")
    review.dissent(team.second, team.pending(ASSERTION), "rejected", "Too broad.")
    records.retract(team.lead, team.record(ASSERTION))
    assert not team.record(ASSERTION).is_disputed
    team.edit(ASSERTION)
    assert team.record(ASSERTION).state == "disputed"


def test_a_faulted_record_stays_disputed_until_it_is_corrected(approved):
    review.dissent(approved.second, approved.record(ASSERTION).approval, "rejected", "Too broad.")
    approved.edit(ASSERTION, when="exclusion and lab")
    records.retract(approved.engineer, approved.record(ASSERTION))
    assert make_release(approved.lead, "").snapshot.standing.disputed == (ASSERTION,)
    approved.edit(ASSERTION, when="exclusion and diagnosis")
    rule_on(approved, ASSERTION, approved.third, upheld=True)
    assert approved.record(ASSERTION).is_disputed
    approved.approve(ASSERTION)
    assert not approved.record(ASSERTION).is_disputed
