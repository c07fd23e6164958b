"""Contracts that give no limits, or only very wide ones."""

import pytest

from rules.audit.suggesting import suggest
from rules.audit.suggesting.clues import Period
from tests.support.oracles import candidate_in, oracle_of
from tests.support.suggesting import clues_of, suggested


def scale_of(name, field, source="Be fair."):
    contract = f"sources: {{rule: rule.md}}\ninputs: {{{name}: {field}}}\noutputs: {{fee: {{type: integer}}}}"
    return clues_of(oracle_of(contract, rule_md=source)).scales[(name,)]


def test_an_amount_is_made_large_enough_to_matter(tmp_path):
    contract = "inputs: {seconds: {type: integer, min: 0}, peak: {type: boolean}}\noutputs: {pence: {type: integer}}"
    source = "A call of under 5 seconds is free. Others cost 10p, and after the first hour 2p a minute, or 4p at peak."
    code = """
        def rule(seconds, peak):
            if seconds < 5:
                return 0
            minutes = seconds // 60
            return 10 + max(minutes - 60, 0) * (4 if peak else 3)
    """
    assert any(each["seconds"] >= 3660 and not each["peak"] for each in suggested(tmp_path, contract, source, code, 3))


def test_a_missing_cap_on_a_small_share_is_reached(tmp_path):
    contract = "inputs: {duty: {type: integer, min: 0}}\noutputs: {fee: {type: integer}}"
    source = "The fee is 2 per cent of the duty, but not under £15 and at most £400."
    code = "def rule(duty):\n    return max(duty // 50, 15)\n"
    assert max(each["duty"] for each in suggested(tmp_path, contract, source, code, 4)) > 20_050


def test_a_count_stays_small_where_only_small_counts_matter(tmp_path):
    contract = (
        """inputs: {sedatives: {type: integer, min: 0}, frail: {type: boolean}}\noutputs: {score: {type: integer}}"""
    )
    source = "Score 5 for each medicine, to a maximum of 15. Frailty scores 30. Rescreen within 48 or sooner."
    code = """
        def rule(sedatives, frail):
            medicines = sedatives
            return min(medicines + medicines + medicines + medicines + medicines, 15) + 30 * frail
    """
    assert max(each["sedatives"] for each in suggested(tmp_path, contract, source, code, 8)) <= 20


def test_code_that_hangs_on_a_great_amount_still_gets_suggestions(tmp_path):
    contract = "inputs: {nights: {type: integer, min: 1}}\noutputs: {fee: {type: integer}}"
    code = """
        def rule(nights):
            while len(str(nights)) > 3:
                pass
            return 22 * nights - 10 * (nights >= 14)
    """
    found = suggest(oracle_of(contract), [candidate_in(tmp_path, code, timeout=0.5)], count=3)
    assert 14 in [each.given["nights"] for each in found]


def test_a_rule_of_one_amount_is_not_thought_to_have_limits_at_round_values(tmp_path):
    contract = "inputs: {nights: {type: integer, min: 1}}\noutputs: {fee: {type: integer}}"
    code = "def rule(nights):\n    return 3 + 22 * nights - 10 * (nights >= 14)\n"
    found = suggest(oracle_of(contract), [candidate_in(tmp_path, code)])
    assert {each.given["nights"] for each in found if "limit" in each.why} <= {13, 14}
    assert max(each.given["nights"] for each in found) < 300


def test_a_year_is_one_in_which_the_dates_fall(tmp_path):
    contract = "inputs: {year: {type: integer, min: 0}, flown: {type: date}}\noutputs: {counts: {type: boolean}}"
    code = "def rule(year, flown):\n    return flown.year == year\n"
    cases = suggested(tmp_path, contract, "A flight counts in the year in which it is flown.", code, 4)
    assert {each["year"] == each["flown"].year for each in cases} == {True, False}
    assert all(1900 <= each["year"] <= 2035 for each in cases)


@pytest.mark.parametrize(
    ("name", "field", "source", "limits"),
    [
        ("pickup_hour", "{type: integer, min: 8}", "", (8, 23)),
        ("hourOfDay", "{type: integer}", "", (0, 23)),
        ("start_month", "{type: integer}", "", (1, 12)),
        ("start_month", "{type: integer, max: 36}", "", (None, 36)),
        ("start_month", "{type: integer}", "Visits stop after month 18 or later.", (None, None)),
        ("visits_per_month", "{type: integer}", "", (None, None)),
        ("hours", "{type: integer}", "", (None, None)),
        ("tax_year", "{type: integer, min: 0, max: 9999}", "", (1900, 2035)),
        ("year_of_birth", "{type: integer}", "Those born before 1890 or after 2040 are left out.", (1880, 2050)),
        ("school_year", "{type: integer}", "", (None, None)),
        ("saturation", "{type: integer, unit: '%'}", "Admit at a saturation below 92.", (0, 100)),
        ("debt", "{type: integer}", "Refuse a debt over 40% of income.", (None, None)),
        ("income_percent", "{type: integer}", "Income must be under 130% of the line.", (None, None)),
    ],
)
def test_limits_that_go_without_saying(name, field, source, limits):
    scale = scale_of(name, field, source or "Be fair.")
    assert (scale.least, scale.most) == limits


def test_a_figure_that_may_be_an_age_is_passed_by_somebody_who_otherwise_qualifies(tmp_path):
    contract = """
inputs: {age: {type: integer, min: 16, max: 99}, income: {type: integer, min: 0, max: 200000}}
outputs: {loan: {type: boolean}}"""
    source = "A loan needs an age of at least 21. Nothing is lent above 73. Income must be at least 18,000."
    code = "def rule(age, income):\n    return age >= 21 and income >= 18000\n"
    assert any(each["age"] > 73 and each["income"] >= 18000 for each in suggested(tmp_path, contract, source, code, 7))


@pytest.mark.parametrize(
    ("period", "forms"),
    [((30, "day"), {30}), ((28, "day"), {28, 4}), ((3, "week"), {3, 21}), ((36, "month"), {36, 3, 1095, 1096})],
)
def test_code_has_a_period_only_in_a_form_of_the_same_length(period, forms):
    assert Period(*period).forms == forms


@pytest.mark.parametrize(
    "field",
    [
        f"type: integer, min: {10**350}",
        "type: integer, max: -5",
        "type: integer, min: -40",
        "type: number, min: 0.000001, places: 30",
        "type: number, may_be_unknown: true",
    ],
)
@pytest.mark.parametrize("answer", ["amount", "10**399 + int(amount or 0)", "1 // (amount > 7)", "max(amount, 7)"])
def test_odd_ranges_and_answers_are_sized_without_harm(tmp_path, field, answer):
    contract = f"inputs: {{amount: {{{field}}}}}\noutputs: {{fee: {{type: number}}}}"
    assert len(suggested(tmp_path, contract, "Be fair.", f"def rule(amount):\n    return {answer}\n", 2)) == 2
