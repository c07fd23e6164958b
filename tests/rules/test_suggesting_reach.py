"""Suggestions for faults that show only on inputs which chance seldom draws."""

from random import Random

import pytest

from rules.audit.suggesting import suggest
from rules.audit.suggesting.calendars import days_named
from rules.audit.suggesting.drafting import Drafter
from rules.checking.constants import mentions_in_code
from rules.contract.values import first_violation
from tests.support.oracles import candidate_in, oracle_of
from tests.support.suggesting import clues_of, suggested


def is_exposed(folder, contract, source, right, old, new, count):
    def answers(code):
        exec(code, scope := {})
        return [scope["rule"](**given) for given in cases]

    cases = suggested(folder, contract, source, right.replace(old, new), count)
    return answers(right) != answers(right.replace(old, new))


def test_a_wrong_cap_is_reached_though_the_sources_figures_are_far_smaller_than_the_inputs(tmp_path):
    contract = "inputs: {seconds: {type: integer, min: 0, max: 9000}}\noutputs: {pence: {type: integer}}"
    code = "def rule(seconds):\n    return 0 if seconds < 5 else min(seconds // 60 * 25, 2000)\n"
    source = "A call of under 5 seconds is free. Others cost 25p a whole minute, up to £20."
    assert is_exposed(tmp_path, contract, source, code, "2000", "2500", 2)


def test_a_limit_on_a_sum_is_found_where_the_answer_is_an_amount(tmp_path):
    contract = """
inputs:
  salary: {type: integer, min: 12000, max: 130000}
  years: {type: integer, min: 0, max: 48}
  age: {type: integer, min: 50, max: 75}
outputs: {pounds: {type: integer}}
"""
    code = """def rule(salary, years, age):
    is_protected = age >= 60 and age + years >= 90
    return salary * years * (100 if is_protected else 100 - 4 * max(65 - age, 0)) // 6000
"""
    source = "Going before 65 costs 4% a year, unless you are at least 60 and your age and years add up to 90 or more."
    assert is_exposed(tmp_path, contract, source, code, ">= 90", "> 90", 2)


def test_a_value_is_told_from_the_one_that_it_was_worked_out_from(tmp_path):
    contract = """
inputs: {income: {type: integer, min: 0, max: 45000}, benefits: {type: integer, min: 0, max: 9000}}
outputs: {pounds: {type: integer}}
"""
    code = """def rule(income, benefits):
    counted = income - benefits
    return 0 if counted >= 26000 else 3000 - counted // 10
"""
    source = "Below an income of £26,000, you get £3,000 less a tenth of it. Benefits are no income."
    assert is_exposed(tmp_path, contract, source, code, "if counted", "if income", 3)


def test_an_answer_is_made_to_fall_at_the_end_of_a_leap_years_february(tmp_path):
    contract = "inputs: {sent: {type: date, min: 2022-01-01, max: 2026-12-31}}\noutputs: {due: {type: date}}"
    code = """import calendar, datetime
def rule(sent):
    day = sent + datetime.timedelta(days=200)
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])
"""
    source = "It is due at the end of the month in which 200 days have passed."
    assert is_exposed(tmp_path, contract, source, code, "monthrange(day.year", "monthrange(2023", 3)


def test_a_day_of_the_year_that_the_source_names_is_tried(tmp_path):
    contract = "inputs: {ordered: {type: date}}\noutputs: {festive: {type: boolean}}"
    code = "def rule(ordered):\n    return (11, 15) <= (ordered.month, ordered.day) <= (12, 24)\n"
    assert is_exposed(tmp_path, contract, "Orders from 15 November to 24 December.", code, "<= (12", "< (12", 4)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("From 24 December to January 1st, and on 29\nFebruary.", [(12, 24), (1, 1), (2, 29)]),
        ("Since 1 March 2021, March 2020 or March 3, 2019, 12 may go, but not on 31 April.", []),
    ],
)
def test_days_of_the_year_are_those_with_no_year(text, days):
    assert days_named(text) == days


@pytest.mark.parametrize("limit", ["min: 2100-01-01", "min: 9999-01-01", "max: 1990-01-01", "max: 0001-12-31"])
def test_dates_with_one_limit_far_from_today_get_cases(tmp_path, limit):
    contract = f"inputs: {{sent: {{type: date, {limit}}}}}\noutputs: {{due: {{type: date}}}}"
    cases = suggested(tmp_path, contract, "It is due by 31 December.", "def rule(sent):\n    return sent\n", 4)
    assert len(cases) == 4 and all(abs(given["sent"].year - int(limit[5:9])) < 15 for given in cases)


def test_a_choice_that_is_a_bare_key_in_javascript_is_in_the_code():
    oracle = oracle_of(
        "sources: {rule: rule.md}\ninputs: {aid: {type: choice, choices: [stick, frame, chair]}}\n"
        "outputs: {points: {type: integer}}",
        rule_md="A stick scores 10, a frame 15 and a chair 20.",
    )
    mentions = mentions_in_code({"rule.js": "const POINTS = { stick: 10, frame: 15, chair: 20 };"})
    clues = clues_of(oracle, [mentions])
    assert clues.one_sided(*clues.scales.values()) == []


@pytest.mark.parametrize("kind", ["integer", "number", "number, places: 2"])
@pytest.mark.parametrize(
    "limits", ["min: -900, max: -7", "max: -7", "max: 0", "min: 5, max: 5", "min: 3", "max: 9000000"]
)
def test_wide_and_varied_inputs_keep_within_the_contract(kind, limits):
    spec = f"{{type: {kind}, {limits}}}"
    oracle = oracle_of(f"inputs: {{one: {spec}, all: {{type: list, of: {spec}}}}}\noutputs: {{due: {{type: boolean}}}}")
    drafter = Drafter(clues_of(oracle), Random(0))
    drawn = [drafter.varied(drafter.drawn(wide=True)) for _ in range(60)]
    assert [first_violation(oracle.contract.inputs, given) or None for given in drawn] == [None] * 60


def test_a_constant_too_large_for_a_float_is_no_trouble(tmp_path):
    contract = "inputs: {days: {type: integer, min: 0}}\noutputs: {late: {type: boolean}}"
    code = f"def rule(days):\n    return 30 < days < {10**320}\n"
    assert {"days": 30} in suggested(tmp_path, contract, "It is late after 30 days, and lost after 90.", code, 5)


@pytest.mark.parametrize("has_candidate", [True, False])
def test_inputs_that_accepts_ties_together_change_together(tmp_path, has_candidate):
    oracle = oracle_of("""
    inputs:
      car: {type: boolean}
      miles: {type: integer, min: 0, max: 900}
      passengers: {type: integer, min: 0, max: 6}
      parking: {type: integer, min: 0, max: 80}
      tolls: {type: integer, min: 0, max: 80}
      fares: {type: integer, min: 0, max: 400}
    accepts: (car or miles == 0) and (car or passengers == 0) and (car or parking == 0) and (car or tolls == 0)
    outputs: {pounds: {type: integer}}
    """)
    code = "def rule(car, miles, passengers, parking, tolls, fares):\n    return miles + passengers + parking + fares\n"
    for seed in range(3):
        found = suggest(oracle, [candidate_in(tmp_path, code)] * has_candidate, count=5, seed=seed)
        assert all(oracle.rulebook.accepts(each.given) for each in found)
        assert any(each.given["fares"] and not each.given["car"] for each in found)


def test_an_age_of_0_is_tried_where_code_could_take_it_for_none(tmp_path):
    contract = """
inputs:
  child_age: {type: integer, min: 0, max: 17, unit: years, may_be_none: true}
  income: {type: integer, min: 0, max: 90000}
outputs: {eligible: {type: boolean}}
"""
    code = "def rule(child_age, income):\n    return bool(child_age and child_age < 5) and income < 31000\n"
    found = suggested(tmp_path, contract, "A child under 5 qualifies you, on an income below £31,000.", code, 3)
    assert any(given["child_age"] == 0 and given["income"] < 31000 for given in found)
