"""What a reviewer is shown of a case or a rule."""

import pytest

from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records.reading import context_of
from oracle_review.records.services import propose_record
from oracle_review.review import services as review
from oracle_review.review.examples import examples_of
from oracle_review.workflows.services import import_oracle
from rules.checking.search import Search
from tests.support.oracles import oracle_of
from tests.support.places import EVERY_FEATURE, HOUSEHOLD, TICKETS
from tests.support.team import Team, browser_of, user

CASE = "two-children"


@pytest.fixture
def household(db):
    team = Team(HOUSEHOLD)
    team.approve(":contract")
    return team


def page(team, member, key=CASE):
    return browser_of(member).get(team.url("review", team.record(key).pk))


def test_worked_steps_are_not_asked_for_and_show_after_a_mismatch(household):
    blind = page(household, household.reviewer)
    assert list(blind.context["form"].expect) == ["grant", "reviewed"]
    assert "125.05" not in blind.content.decode()
    review.answer(household.reviewer, household.pending(CASE), {"grant": "0", "reviewed": True})
    rows = page(household, household.reviewer).context["compared"]
    assert [(row.label, row.own, row.expected, row.agrees) for row in rows] == [
        ("Children", "", "2", False),
        ("Deduction", "", "125.05 EUR", False),
        ("Grant", "0 EUR", "114.95 EUR", False),
        ("The claim is reviewed", "Yes", "Yes", True),
    ]
    slip = review.approve(household.reviewer, household.pending(CASE))
    assert (slip.slipped, slip.blind, household.record(CASE).state) == (True, False, "approved")


def test_a_colleagues_answer_shows_only_after_ones_own(household):
    review.answer(household.second, household.pending(CASE), {"grant": "77.70", "reviewed": True})
    assert "77.70 EUR" not in page(household, household.reviewer).content.decode()
    review.answer(household.reviewer, household.pending(CASE), {"grant": "114.95", "reviewed": True})
    assert "77.70 EUR" in page(household, household.reviewer).content.decode()


def test_the_adjudicator_sees_both_answers_and_both_reasons(household):
    review.answer(household.second, household.pending(CASE), {"grant": "0", "reviewed": True})
    review.dissent(household.second, household.pending(CASE), "rejected", "The elder is 18 in that month.")
    review.look(household.third, household.record(CASE))
    text = browser_of(household.third).get(household.record(CASE).get_absolute_url()).content.decode()
    dispute = text[text.index('aria-label="Dispute"') : text.index("Overruling approves nothing")]
    for words in ("114.95 EUR", "18 only on the next day", "Grant: 0 EUR", "18 in that month"):
        assert words in dispute


def test_examples_show_what_a_rule_just_misses(team):
    def misses(key):
        examples = examples_of(team.pending(key), context_of(team.oracle))
        return [({fact.name: fact.value for fact, _ in miss.row}, miss.is_unknown) for miss in examples.misses]

    alone = {"diagnosis": True, "medication": False, "lab": False}
    assert misses("exclusion-overrides") == [
        (alone | {"exclusion": False}, False),
        (alone | {"exclusion": None}, True),
    ]
    assert (alone | {"exclusion": False}, False) in misses("diagnosis-not-needed")


def test_examples_never_come_from_the_cases_of_another_oracle(tickets):
    def visits_shown(team):
        rule = {"id": "full", "kind": "assertion", "when": "visit >= 80", "then": "price == 'full'"}
        examples = examples_of(propose_record(team.engineer, rule).pending, context_of(team.oracle))
        return [row[0][0].value for row in examples.rows]

    propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 4321}})
    assert 4321 in visits_shown(tickets)
    assert 4321 not in visits_shown(Team(TICKETS))


def test_examples_show_both_sides_of_a_boundary(tickets):
    rule = {"kind": "assertion", "when": "visit >= 80", "then": "price == 'full'"}
    examples = examples_of(propose_record(tickets.engineer, rule).pending, context_of(tickets.oracle))
    assert (examples.rows[0][0][0].value, [miss.row[0][0].value for miss in examples.misses]) == (80, [79])


def test_a_long_set_of_codes_is_not_searched_for_boundaries(db, monkeypatch):
    team = Team(EVERY_FEATURE)
    team.edit("barred", set=[f"{letter}{number:02}" for letter in "ABCDEFGHIJ" for number in range(100)])
    monkeypatch.setattr(Search, "_pursue", None)
    examples = examples_of(team.pending("the-amount"), context_of(team.oracle))
    assert examples.rows and examples.misses


def test_examples_look_like_the_cases_in_all_that_the_rule_does_not_speak_of(household):
    rule = {"kind": "assertion", "when": "claimed >= '2027-01-01'", "then": "grant >= 0"}
    examples = examples_of(propose_record(household.engineer, rule).pending, context_of(household.oracle))
    (claimed, _), (members, _), _ = examples.rows[0]
    assert (claimed.words, examples.misses[0].row[0][0].words) == ("1 January 2027", "31 December 2026")
    assert {row[1][0].words for row in examples.rows} == {members.words} and "12 June 1985" in members.words


def test_a_change_says_what_it_sends_back_and_that_a_new_unit_converts_nothing(household):
    household.approve(CASE, "income-unknown")
    household.edit_field("deduction", unit="USD")
    contract = household.record(":contract")
    editors = browser_of(household.engineer).get(contract.get_absolute_url())
    for text in (page(household, household.reviewer, ":contract").content.decode(), editors.content.decode()):
        assert "sends 1 approved record back" in text and "20 EUR would become 20 USD" in text


def test_a_small_score_is_answered_by_its_own_digit(db):
    fields = "inputs: {ill: {type: boolean}}\noutputs: {score: {type: integer, min: 0, max: 5, may_be_unknown: true}}\n"
    cases = "records: [{id: c, kind: case, given: {ill: no}, expect: {score: 0}, because: So., basis: local}]"
    member = import_oracle(user("lead"), oracle_of(fields + cases), alone=False)
    set_roles(member, user("reviewer"), ["reviewer"])
    contract, case = member.oracle.records.filter(pending__isnull=False).order_by("pk")
    review.approve(member_of(user("reviewer"), member.oracle.pk), contract.pending)
    client, url = browser_of(user("reviewer")), member.oracle.url("review", case.pk)
    *scores, unknown = client.get(url).context["form"].buttons
    assert [button.key for button in scores] == list("012345")
    for button in (unknown, scores[0]):
        client.post(url, {"proposal": case.pending_id, button.name: button.value})
    assert [each.verdict for each in case.pending.reviews.order_by("pk")] == ["differed", "matched"]
