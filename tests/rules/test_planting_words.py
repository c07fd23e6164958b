"""A description tells a reviewer what changes, and says nothing that is untrue of the inputs."""

import pytest

from rules.audit.mistakes.planting import plant
from tests.support.dmn import contract_of
from tests.support.oracles import candidate_in
from tests.support.places import needs_node

CONTRACT = contract_of(
    "age: {type: integer}, sent: {type: date}, mode: {type: choice, choices: [bus, rail]}, "
    "trips: {type: list, of: {type: group, fields: {miles: {type: integer}}}}",
    "fare: {type: choice, choices: [free, full]}",
)
ARGUMENTS = "age, sent, mode, trips"
LONG_TRIPS = "the number of times that (miles of an item in trips is over 9)"


def python(body, words):
    return "rule.py:rule", f"from datetime import date\ndef rule({ARGUMENTS}):\n " + body.replace("\n", "\n "), words


def javascript(body, words):
    return pytest.param("rule.js:rule", f"exports.rule = ({{ {ARGUMENTS} }}) => {{ {body} }};", words, marks=needs_node)


def descriptions(folder, name, code):
    return [each.description for each in plant(candidate_in(folder, code, name), CONTRACT)]


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        python(
            "if age < 5: return 'free'\nreturn 'full'", "the answer is “free” instead of “full” when age is at least 5"
        ),
        javascript(
            "if (age < 5) return 'free'; return 'full';",
            "the answer is “free” instead of “full” when age is at least 5",
        ),
        python(
            "if age < 5: return 'free'\nif age > 70: return 'free'\nreturn 'full'",
            "the answer is “free” instead of “full” when no earlier rule applies",
        ),
        python(
            "for t in trips:\n if t['miles'] < 5: return 'free'\nreturn 'full'",
            "the answer is “free” instead of “full” when no earlier rule applies",
        ),
        python("return sent.weekday() >= 5", "sent is tested for “a Sunday” instead of “a Saturday or Sunday”"),
        python("return sent.isoweekday() == 5", "sent is tested for “a Saturday” instead of “a Friday”"),
        python("return sent.weekday() != 6 and age > 3", "it drops the condition that sent is any day but Sunday"),
        javascript(
            "return [0, 6].includes(new Date(sent).getUTCDay());",
            "sent is tested for “a Saturday” instead of “a Saturday or Sunday”",
        ),
        python(
            "return (sent.month, sent.day) >= (11, 15) and age > 3",
            "it drops the condition that the month and day of sent is on or after 15 November",
        ),
        python("return (sent.month, sent.day) == (2, 29)", "the month of sent is compared with 3 instead of 2"),
        python("return sent < date(sent.year, 4, 6)", "the month of a date that involves sent is 5 instead of 4"),
        python("return sent < sent.replace(day=6)", "the day of a date that involves sent is 7 instead of 6"),
        javascript(
            "return sent.slice(0, 4) > 2020;", "the year of sent is tested for “over 2021” instead of “over 2020”"
        ),
        python("return len(trips) > 2", "2 itself is counted as “over 2”, for the number of items in trips"),
        python(
            "return sum(t['miles'] > 9 for t in trips) > 2", f"{LONG_TRIPS} is tested for “over 3” instead of “over 2”"
        ),
        python(
            "return len([t for t in trips if t['miles'] > 9]) > 2",
            f"{LONG_TRIPS} is tested for “over 3” instead of “over 2”",
        ),
        javascript(
            "return trips.filter((t) => t.miles > 9).length > 2;",
            f"{LONG_TRIPS} is tested for “over 3” instead of “over 2”",
        ),
        python(
            "def is_long(t): return t['miles'] > 9\nreturn any(map(is_long, trips))",
            "miles of an item in trips is tested for “over 10” instead of “over 9”",
        ),
        javascript(
            "return Math.floor((Date.parse(sent) - Date.parse('2020-01-01')) / (1000 * 60 * 60 * 24)) > 30;",
            "the days from 1 January 2020 to sent is tested for “over 31” instead of “over 30”",
        ),
        javascript(
            "return new Date(sent).getTime() + 28 * 86400000 > Date.parse('2020-01-01') && age > 3;",
            "it drops the condition that sent plus 28 days is after 1 January 2020",
        ),
        python(
            "def add_months(d, n): return d.replace(month=n)\nreturn add_months(sent, 6) < date(2020, 1, 1) and age",
            "it drops the condition that sent plus 6 months is before 1 January 2020",
        ),
        python(
            "from datetime import timedelta\nreturn sent - timedelta(days=7) < date(2020, 1, 1) and age",
            "it drops the condition that sent minus 7 days is before 1 January 2020",
        ),
        python("return max(sent, date(2020, 1, 1))", "it takes sent even where 1 January 2020 is later"),
        python("return age + (0 if age >= 50 else 4)", "it does not add the part for when age is under 50"),
        python("return age in range(18, 71)", "age is tested for “18 to 71” instead of “18 to 70”"),
        python("return age not in range(18, 71) and trips", "it drops the condition that age is not from 18 to 70"),
        javascript("return (age ?? 0) > 7;", "age (or else 0) is tested for “over 8” instead of “over 7”"),
        python("hours = 7 * 24\nreturn pow(age, hours)", "a factor in the hours is 8 instead of 7"),
        python(
            "return sum(n for met, n in [(age > 74, 2), (mode == 'bus', 1)] if met)",
            "the amount for when age is over 74 is 3 instead of 2",
        ),
        javascript(
            "switch (mode) { case 'bus': case 'rail': return 'free'; default: return 'full'; }",
            "the answer is “full” instead of “free” when mode is “bus” or “rail”",
        ),
        python(
            "match mode, age:\n case 'bus', 3: return 'free'\n case _: return 'full'",
            "the answer is “full” instead of “free” when mode is “bus” and age is 3",
        ),
        python(
            "match age:\n case n if n > 70: return 'free'\n case _: return 'full'",
            "the answer is “full” instead of “free” when age is over 70",
        ),
        python("return age and mode == 'bus'", "it drops the condition that age is not 0"),
        python("return max(65 - age, 0)", "the amount that age is taken from is 66 instead of 65"),
        python("base, extra = 900, 240\nreturn pow(base, age) + pow(extra, age)", "the extra is 241 instead of 240"),
        python(
            "rates = {'bus': 3}\nreturn rates.get(mode, 7)",
            "the value where mode is not in the rates is 8 instead of 7",
        ),
        python(
            "return pow(age, age) > 180", "a value that involves age is tested for “over 181” instead of “over 180”"
        ),
    ],
)
def test_it_reads_in_the_contracts_words(tmp_path, name, code, words):
    assert words in descriptions(tmp_path, name, code)


@pytest.mark.parametrize(
    ("name", "code", "untrue"),
    [
        python("kept = [t for t in trips if pow(t['miles'], age) > 9]\nreturn len(kept) > 2", "of items in trips"),
        javascript("const kept = trips.slice(1); return kept.length > 2;", "of items in trips"),
        python("if age < 5: return 'free'\nreturn 'free' if pow(age, age) % age else 'full'", "“full” when age"),
        python("return sent < date(sent.year, 4, 6)", "sent is tested for"),
        javascript(
            "const d = new Date(sent); d.setUTCDate(d.getUTCDate() + 14); return d.getUTCDay() === 0 && age > 3;",
            "that sent is a Sunday",
        ),
    ],
)
def test_a_value_that_comes_from_an_input_is_not_taken_for_it(tmp_path, name, code, untrue):
    found = descriptions(tmp_path, name, code)
    assert found
    assert not [each for each in found if untrue in each]


@needs_node
@pytest.mark.parametrize("day", ["86400000", "(24 * 60 * 60 * 1000)", "(1000 * 3600 * 24)"])
def test_the_numbers_by_which_javascript_reads_a_date_are_not_the_rules(tmp_path, day):
    code = "exports.rule = ({ sent }) => sent.slice(5) > '04-05' && Date.parse(sent) / DAY > 30;".replace("DAY", day)
    mistakes = plant(candidate_in(tmp_path, code, "rule.js:rule"), CONTRACT)
    assert {edit.new for each in mistakes if each.kind == "constant" for edit in each.edits} == {"(29)", "(31)"}


def test_the_step_that_an_amount_is_rounded_to_is_not_taken_for_a_figure(tmp_path):
    _, code, _ = python("from decimal import Decimal\nCENT = Decimal('0.01')\nreturn Decimal(age).quantize(CENT)", "")
    assert {each.kind for each in plant(candidate_in(tmp_path, code, "rule.py:rule"), CONTRACT)} == {"rounding"}
