"""Suggestions for faults that need two things at once: an order of steps, many like items, a far line."""

import pytest

from rules.audit.suggesting.rewriting.orders import MAX_ORDERS, STEPS, TESTS
from tests.support.suggesting import suggested, versions


def test_steps_change_places_only_where_that_could_matter_and_run(tmp_path):
    head, tail = "def rule(a, b):\n    fee = 10 * a\n", "    note = b\n    return fee\n"
    cap, cut = "    fee = min(fee, 50)\n", "    if b:\n        fee -= 5\n"
    assert versions(tmp_path, head + cap + cut + tail, STEPS) == [head + cut + cap + tail]


def test_tests_change_places_in_javascript_too(tmp_path):
    frame, one, other = "exports.rule = (p) => {{ {} {} return 0; }};", "if (p.a) return 1;", "if (p.b) { return 2; }"
    assert versions(tmp_path, frame.format(one, other), TESTS, name="rule.js") == [frame.format(other, one)]


def test_a_test_in_a_chain_gives_way_to_each_later_one(tmp_path):
    frame = "def rule(a, b, c):\n    return 1 if {} else 2 if {} else 3 if c else 0\n"
    tests = [("(a) and not (b)", "b"), ("(a) and not (c)", "b"), ("a", "(b) and not (c)")]
    assert versions(tmp_path, frame.format("a", "b"), STEPS) == [frame.format(*each) for each in tests]


def test_orders_are_few_however_many_steps_there_are(tmp_path):
    tests = "".join(f"    if a == {number}:\n        return {number}\n" for number in range(20))
    assert len(versions(tmp_path, f"def rule(a):\n{tests}", TESTS)) == MAX_ORDERS


@pytest.mark.parametrize(("name", "code"), [("rule.py", "def rule(:"), ("rule.sql", "select 1")])
def test_code_that_cannot_be_parsed_has_no_other_orders(tmp_path, name, code):
    assert versions(tmp_path, code, name=name) == []


def test_two_tests_with_different_answers_are_soon_made_to_meet(tmp_path):
    contract = """
inputs: {age: {type: integer, min: 0, max: 99}, soldier: {type: boolean}, bail: {type: boolean}, ill: {type: boolean}}
outputs: {duty: {type: choice, choices: [barred, excused, serves]}}
"""
    code = """
    def rule(age, soldier, bail, ill):
        if age < 18 or age > 75:
            return "barred"
        if soldier:
            return "excused"
        if bail:
            return "barred"
        return "excused" if ill else "serves"
    """
    source = "Jurors are 18 to 75. Anyone on bail is barred. Of the rest, soldiers and the ill are excused."
    cases = suggested(tmp_path, contract, source, code, 3)
    assert any(18 <= given["age"] <= 75 and given["soldier"] and given["bail"] for given in cases)


def test_a_limit_on_the_number_of_like_items_is_reached(tmp_path):
    contract = """
inputs:
  cards: {type: list, of: {type: group, fields: {
    colour: {type: choice, choices: [yellow, red, blue]}, friendly: {type: boolean}, appealed: {type: boolean}}}}
outputs: {banned: {type: boolean}}
"""
    counted = "sum(c == {'colour': 'yellow', 'friendly': False, 'appealed': False} for c in cards)"
    code = f"def rule(cards):\n    return {counted} > 6 or any(c['colour'] == 'red' for c in cards)\n"
    source = "A red card or six yellow ones mean a ban. A yellow in a friendly, or one that was appealed, is left out."
    cases = suggested(tmp_path, contract, source, code, 5)
    assert any(eval(counted, dict(given)) == 6 and "red" not in str(given) for given in cases)


def test_a_line_that_moves_is_followed_past_the_sources_figures(tmp_path):
    contract = """
inputs: {hours: {type: integer, min: 1, max: 168}, level: {type: integer, min: 20, max: 900}}
outputs: {action: {type: choice, choices: [wait, treat, transfuse]}}
"""
    code = "def rule(hours, level):\n    gap = level - 100 - 4 * hours\n    return {}\n".format(
        "'transfuse' if gap >= 50 else 'treat' if gap >= 0 else 'wait'"
    )
    source = "Treat a level of at least 100, and 4 more for each hour up to 96 hours. Transfuse a level 50 above that."
    cases = suggested(tmp_path, contract, source, code, 4)
    assert any(each["hours"] > 96 and 484 <= each["level"] < 150 + 4 * each["hours"] for each in cases)


def test_codes_are_made_that_begin_as_the_source_says(tmp_path):
    contract = """
inputs: {club: {type: text, pattern: "[A-Za-z]{2}[0-9]{3}"}}
outputs: {member: {type: boolean}}
"""
    code = "import re\ndef rule(club):\n    return bool(re.match('[EQ]A', club))\n"
    cases = suggested(tmp_path, contract, "Members' codes begin with EA, in capitals or not.", code, 3)
    assert any(given["club"].startswith("ea") for given in cases)
