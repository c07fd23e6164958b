"""Cases that a clinician would believe, and reasons that are true of them."""

import pytest

from rules.audit.suggesting import suggest
from rules.audit.suggesting.figures import figures_in, stem
from rules.checking.constants import mentions_in_code
from tests.support.oracles import candidate_in, oracle_of
from tests.support.suggesting import clues_of

SCORE = """
sources: {rule: rule.md}
inputs:
  breathing: {type: integer, min: 0, max: 80, unit: breaths per minute}
  age: {type: integer, min: 16, max: 110}
  band: {type: choice, choices: [A, B, C, D]}
outputs: {admit: {type: boolean}}
"""
SOURCE = "A point is scored for breathing of 30 breaths per minute or more, age over 64, or band C or D. Admit at 2."


def score():
    return oracle_of(SCORE, rule_md=SOURCE + " A total of 0 or 1 goes home.")


@pytest.mark.parametrize("has_candidate", [True, False])
def test_every_patient_is_breathing(tmp_path, has_candidate):
    code = "def rule(breathing, age, band):\n    return (breathing >= 30) + (age > 64) + (band in 'CD') >= 2\n"
    found = suggest(score(), [candidate_in(tmp_path, code)] * has_candidate, count=10, warn=pytest.fail)
    assert min(each.given["breathing"] for each in found) >= 5


@pytest.mark.parametrize(
    ("text", "cut"), [("30 breaths per minute or more", -1), ("16 hours a week or less", 1), ("5 days a week", 0)]
)
def test_the_side_of_a_limit_is_read_past_a_rate(text, cut):
    assert figures_in(f"It is {text}.")[0].cut == cut


def test_a_figure_that_no_wording_makes_a_limit_is_not_called_one():
    contract = "sources: {rule: rule.md}\ninputs: {rent: {type: integer, min: 0}}\noutputs: {award: {type: integer}}"
    reasons = " ".join(each.why for each in suggest(oracle_of(contract, rule_md="For rent we pay £400."), count=5))
    assert "“Rent” against the source's figure of 400" in reasons
    assert "limit" not in reasons


def test_a_choice_of_one_letter_is_named_only_by_that_letter():
    clues = clues_of(score(), [mentions_in_code({"rule.py": "def rule(band): return band == 'C'"})])
    assert clues.one_sided(clues.scales["band",]) == ["D"]


def test_children_are_a_child():
    assert stem("children") == stem("child") != stem("childcare")


@pytest.mark.parametrize("body", ["return RATES", "return {'wrong_name': True}"])
def test_a_candidate_that_never_answers_is_warned_of(tmp_path, body):
    warnings, code = [], f"def rule(breathing, age, band):\n    {body}\n"
    assert suggest(score(), [candidate_in(tmp_path, code)], count=1, warn=warnings.append)
    [warning] = warnings
    assert "no usable answer to any input" in warning


def test_dates_lie_no_further_apart_than_the_source_gives_grounds_for(tmp_path):
    contract = """
        sources: {rule: rule.md}
        inputs: {ordered: {type: date}, delivered: {type: date}, express: {type: boolean}}
        outputs: {late: {type: boolean}}
    """
    oracle = oracle_of(contract, rule_md="A parcel is late after 10 days, or after 3 days if it went express.")
    code = "def rule(ordered, delivered, express):\n    return (delivered - ordered).days > (3 if express else 10)\n"
    found = suggest(oracle, [candidate_in(tmp_path, code)], count=10)
    assert max(abs(each.given["delivered"] - each.given["ordered"]).days for each in found) <= 200


@pytest.mark.parametrize(
    ("days", "is_named"), [("Monday to Friday", True), ("Mon–Fri", True), ("a month from Friday", False)]
)
def test_a_working_week_makes_weekends_worth_a_case(days, is_named):
    contract = "sources: {rule: rule.md}\ninputs: {day: {type: date}}\noutputs: {open: {type: boolean}}"
    assert clues_of(oracle_of(contract, rule_md=f"We open {days}."), []).has_weekdays == is_named
