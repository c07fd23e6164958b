"""Suggestions with no candidate, from the contract and the source alone."""

from datetime import timedelta

import pytest

from rules.audit.suggesting import suggest
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.presuming.hiding import Hiding
from tests.rules.test_suggesting import inputs, loans
from tests.support.oracles import oracle_of
from tests.support.suggesting import clues_of

CLAIMS = """
    sources: {policy: policy.md}
    inputs:
      cost: {type: integer, min: 0, max: 5000}
      receipt: {type: boolean}
      cause: {type: choice, choices: [fire, flood, wear]}
    outputs: {paid: {type: boolean}}
"""
SCORE = """
    sources: {card: card.md}
    inputs:
      pulse: {type: integer, min: 30, max: 200}
      age: {type: integer, min: 18, max: 100}
      saturation: {type: integer, min: 70, max: 100}
      breaths: {type: integer, min: 5, max: 60}
      confused: {type: boolean}
      smoker: {type: boolean}
    outputs: {points: {type: integer}}
"""
CARD = """Score a point for each of these:
- a pulse over 110;
- age 65 or over;
- saturation under 92%;
- at least 24 breaths a minute;
- the patient is confused;
- the patient is a smoker."""


@pytest.mark.parametrize(
    ("policy", "name", "hides", "clear"),
    [
        ("Nothing is paid for wear.", "cause", "wear", "fire"),
        ("We pay only for fire or flood.", "cause", "wear", "flood"),
        ("You must send a receipt.", "receipt", False, True),
        ("You may claim if you have a receipt.", "receipt", False, True),
        ("We pay as long as there is a receipt.", "receipt", False, True),
        ("Nothing is paid without a receipt.", "receipt", False, True),
        ("Claims without a valid receipt are refused.", "receipt", False, True),
        ("Wear is never paid, with or without a receipt.", "cause", "wear", "fire"),
        ("We refuse without delay all claims for wear.", "cause", "wear", "fire"),
        ("We pay on a receipt whatever else is so.", "receipt", True, False),
        ("We never pay a cost over 900.", "cost", 901, 900),
        ("The cost must be at least 50.", "cost", 49, 50),
        ("The cost must be at least 50, but we do not ask why.", "cost", 49, 50),
    ],
)
def test_the_wording_tells_which_values_may_hide_the_others(policy, name, hides, clear):
    clues = clues_of(oracle_of(CLAIMS, policy_md=policy))
    hiding, scale = Hiding(clues, Closeness(clues)), clues.scales[name,]
    assert hiding.clear(scale, hides) < hiding.clear(scale, clear) == 1


def test_an_exception_to_a_refusal_hides_nothing():
    clues = clues_of(oracle_of(CLAIMS, policy_md="Wear is not paid, unless there is a receipt."))
    assert Hiding(clues, Closeness(clues)).clear(clues.scales["receipt",], True) == 1


@pytest.mark.parametrize("seed", range(3))
def test_five_cases_stand_on_both_sides_of_every_limit_of_a_score(seed):
    cases = inputs(oracle_of(SCORE, card_md=CARD), count=5, seed=seed)
    wanted = {"pulse": {110, 111}, "age": {64, 65}, "saturation": {91, 92}, "breaths": {23, 24}}
    for name, values in (wanted | {"confused": {False, True}, "smoker": {False, True}}).items():
        assert values <= {given[name] for given in cases}, name


def test_a_period_is_tried_on_its_last_day_and_the_next():
    contract = """
    sources: {policy: policy.md}
    inputs: {bought: {type: date}, returned: {type: date}}
    accepts: bought <= returned
    outputs: {refund: {type: boolean}}
    """
    cases = inputs(oracle_of(contract, policy_md="Goods may be returned within 28 days."), count=6)
    assert {timedelta(28), timedelta(29)} <= {given["returned"] - given["bought"] for given in cases}


def test_limits_that_cases_stand_on_give_way_to_others():
    records = """
    records:
      - {id: a, kind: case, given: {age: 21, income: 18000, arrears: 3, bankrupt: false}, expect: {lend: true}}
      - {id: b, kind: case, given: {age: 21, income: 18000, arrears: 3, bankrupt: true}, expect: {lend: false}}
    """
    on_limits = {"age": 21, "income": 18000, "arrears": 3}.items()
    [first], [later] = inputs(loans(), count=1), inputs(loans(records), count=1)
    assert len(on_limits & first.items()) >= 2 and not on_limits & later.items()


def test_a_longer_list_starts_with_the_shorter_one_and_repeats_no_case():
    cases = inputs(loans(), count=25, seed=3)
    assert cases[:4] == inputs(loans(), count=4, seed=3) and len({str(given) for given in cases}) == 25


def test_the_list_ends_when_every_input_has_been_asked_about():
    oracle = oracle_of("""
    inputs: {member: {type: boolean}, late: {type: boolean}}
    outputs: {fee: {type: integer}}
    records:
      - {id: a, kind: case, given: {member: true, late: true}, expect: {fee: 1}}
    """)
    found = sorted(tuple(each.given.values()) for each in suggest(oracle))
    assert found == [(False, False), (False, True), (True, False)]


def test_the_list_goes_on_where_few_inputs_are_drawn_by_chance():
    contract = """
    inputs: {last: {type: date, min: 9999-12-01}, first: {type: date, max: 0001-02-01}}
    outputs: {due: {type: boolean}}
    """
    assert len(inputs(oracle_of(contract), count=15)) == 15


def test_limits_are_tried_where_the_source_has_more_sentences_than_are_read_for_names():
    policy = "Be fair. " * 600 + "The cost must be at least 50. Nothing is paid for wear."
    assert {49, 50} <= {given["cost"] for given in inputs(oracle_of(CLAIMS, policy_md=policy), count=5)}


def test_amounts_stay_near_the_sources_figures_where_the_answer_is_no_amount():
    cases = inputs(oracle_of(CLAIMS, policy_md="The cost must be at least 50."), count=10)
    assert max(given["cost"] for given in cases) <= 120


@pytest.mark.parametrize("seed", range(3))
def test_a_requirement_is_failed_by_a_few_cases_and_met_by_the_rest(seed):
    contract = SCORE.replace("points: {type: integer}", "enters: {type: boolean}").replace("confused", "consent")
    card = """Adults aged 30 to 75 may enter if they have given consent. The pulse must be at least 50 and below 110.
    Saturation must be 92% or more. Nobody may enter who takes over 24 breaths a minute."""
    cases = inputs(oracle_of(contract, card_md=card), count=10, seed=seed)
    assert 1 <= sum(not given["consent"] for given in cases) <= 3
