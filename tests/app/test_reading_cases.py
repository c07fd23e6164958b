"""What a reviewer is shown of a case or a rule."""

import pytest

from oracle_review.records.reading import context_of
from oracle_review.records.services import propose_record
from oracle_review.review import services as review
from oracle_review.review.examples import examples_of
from rules.checking.search import Search
from tests.support.places import EVERY_FEATURE, HOUSEHOLD
from tests.support.team import Team, browser_of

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

    nothing = {"diagnosis": False, "medication": False, "lab": False}
    assert misses("exclusion-overrides") == [
        (nothing | {"exclusion": False}, False),
        (nothing | {"exclusion": None}, True),
    ]
    assert (nothing | {"diagnosis": True, "exclusion": False}, False) in misses("diagnosis-not-needed")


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
