"""However code holds its figures and joins its conditions, the same mistakes are planted and they read alike."""

from itertools import product

import pytest

from rules.audit.mistakes.planting import plant
from rules.audit.mistakes.trying import Variants
from rules.candidates.answers import requests_for
from tests.support.dmn import contract_of
from tests.support.oracles import candidate_in
from tests.support.places import needs_node

CONTRACT = contract_of(
    "age: {type: integer}, member: {type: boolean}, mode: {type: choice, choices: [bus, rail, ferry]}",
    "fare: {type: choice, choices: [free, half, full]}",
)
INPUTS = [
    {"age": age, "member": member, "mode": mode}
    for age, member, mode in product((9, 59, 60, 61), (True, False), ("bus", "rail", "ferry"))
]
IMPORTS = """
from dataclasses import dataclass
from enum import Enum
from types import MappingProxyType, SimpleNamespace
from typing import NamedTuple
"""


def python(top, test="age >= 60", answer="'free'"):
    return "rule.py:rule", f"{IMPORTS}{top}\ndef rule(age, member, mode):\n return {answer} if {test} else 'full'"


def javascript(top, test="age >= 60", answer="'free'"):
    code = f"{top}\nexports.rule = ({{ age, member, mode }}) => ({test} ? {answer} : 'full');"
    return pytest.param("rule.js:rule", code, marks=needs_node)


def changes(folder, name, code):
    """For each description, the answers that the mistake gives in place of the candidate's."""
    candidate = candidate_in(folder, code, name)
    mistakes = plant(candidate, CONTRACT)
    with Variants(candidate, CONTRACT, mistakes) as variants:
        differences = variants.differences(requests_for(CONTRACT.inputs, INPUTS))
        assert not variants.load_errors
    return {
        mistake.description: {tuple(INPUTS[at].values()): answer.outputs.get("fare") for at, answer in found.items()}
        for mistake, found in zip(mistakes, differences, strict=True)
    }


def where(answer, test):
    return {tuple(given.values()): answer for given in INPUTS if test(**given)}


DATACLASS = "@dataclass\nclass Policy:\n low: int = 5\n old: int = {}\n"
OBJECT = "class Policy:\n def __init__(self, old): self._old = old\n"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python("class Policy:\n OLD = 60", "age >= Policy.OLD"),
        python(DATACLASS.format(60) + "POLICY = Policy()", "age >= POLICY.old"),
        python(DATACLASS.format(70) + "POLICY = Policy(old=60)", "age >= POLICY.old"),
        python(DATACLASS.format(70) + "POLICY = Policy(3, 60)", "age >= POLICY.old"),
        python(DATACLASS.format(70) + "POLICY = Policy(**{'old': 60})", "age >= POLICY.old"),
        python(DATACLASS.format(60) + "class Local(Policy): pass", "age >= Local().old"),
        python(DATACLASS.format(60) + " def fits(self, years): return years >= self.old", "Policy().fits(age)"),
        python(OBJECT + " def ok(self, n): return n >= self._old\ndef f(p, n): return p.ok(n)", "f(Policy(60), age)"),
        python(OBJECT + " @property\n def old(self): return self._old", "age >= Policy(60).old"),
        python("class Person(NamedTuple):\n years: int", "Person(age).years >= 60"),
        python("POLICY = MappingProxyType({'old': 60})", "age >= POLICY['old']"),
        python("POLICY = {'old': 60}", "age >= POLICY.get('old')"),
        python("POLICY = SimpleNamespace(old=60)", "age >= POLICY.old"),
        python("def old(n): return n >= 60\nBY = {'bus': old}", "BY.get(mode, old)(age)"),
        javascript("const POLICY = Object.freeze({ old: 60 });", "age >= POLICY.old"),
        javascript("class Policy { static OLD = 60; }", "age >= Policy.OLD"),
        javascript("class P { constructor(n) { this.n = n; } fits(a) { return a >= this.n; } }", "new P(60).fits(age)"),
        javascript("const isOld = (n) => n >= 60;", "[age].some(isOld)"),
    ],
)
def test_a_limit_is_followed_wherever_it_is_held(tmp_path, name, code):
    found = changes(tmp_path, name, code)
    at_sixty = where("full", lambda age, **_: age == 60)
    assert found["age 60 itself is left out of “at least 60”"] == at_sixty
    assert found["age is tested for “at least 61” instead of “at least 60”"] == at_sixty


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python("", "all([age >= 60, member])"),
        python("", "all({'old': age >= 60, 'joined': member}.values())"),
        javascript("", "[age >= 60, member].every(Boolean)"),
        javascript("", "[age >= 60, member].every((met) => met)"),
        javascript("", "Object.values({ old: age >= 60, member }).every(Boolean)"),
    ],
)
def test_conditions_in_a_list_are_dropped_one_by_one(tmp_path, name, code):
    found = changes(tmp_path, name, code)
    unjoined = where("free", lambda age, member, **_: age >= 60 and not member)
    young = where("free", lambda age, member, **_: age < 60 and member)
    assert found["it drops the condition that “Member” is yes"] == unjoined
    assert found["it drops the condition that age is at least 60"] == young
    assert found["any one is enough, where all are needed: age is at least 60; “Member” is yes"] == unjoined | young


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python("", "sum([age >= 60, member]) > 1"),
        javascript("", "[age >= 60, member].reduce((sum, each) => sum + each, 0) > 1"),
    ],
)
def test_points_in_a_list_are_dropped_one_by_one(tmp_path, name, code):
    found = changes(tmp_path, name, code)["it does not add the part for when “Member” is yes"]
    assert found == where("full", lambda age, member, **_: age >= 60 and member)


FARES = "class Fare(str, Enum):\n FREE = 'free'\n HALF = 'half'\n"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python("FREE = 'free'", answer="FREE"),
        python(FARES, answer="Fare.FREE.value"),
        python(FARES, answer="Fare.FREE"),
        javascript("const Fare = Object.freeze({ FREE: 'free' });", answer="Fare.FREE"),
    ],
)
def test_an_answer_that_has_a_name_is_changed_where_it_is_given(tmp_path, name, code):
    found = changes(tmp_path, name, code)
    [words] = [each for each in found if "“half” instead of “free”" in each]
    assert words.endswith("when age is at least 60")
    assert found[words] == where("half", lambda age, **_: age >= 60)


def test_an_enum_stands_for_the_choice_that_it_spells(tmp_path):
    modes = "class Mode(Enum):\n BUS = 'bus'\n RAIL = 'rail'\n FERRY = 'ferry'"
    found = changes(tmp_path, *python(modes, "Mode(mode) in {Mode.BUS, Mode.RAIL}"))
    assert found["“rail” is left out of the list that mode is looked for in"] == where(
        "full", lambda mode, **_: mode == "rail"
    )


@pytest.mark.parametrize(
    "held",
    [
        "seen = {'old': False}\n if age >= 60: seen['old'] = True\n is_old = seen['old']",
        "seen = {'bus': 0, 'rail': 0, 'ferry': 0}\n seen[mode] += age >= 60\n is_old = seen['bus']",
        "seen = [False]\n seen[0] = age >= 60\n is_old = seen[0]",
        "seen = Seen()\n seen.old = age >= 60\n is_old = seen.old",
    ],
)
def test_a_field_that_is_written_to_is_not_taken_for_a_constant(tmp_path, held):
    code = f"class Seen:\n old = False\ndef rule(age, member, mode):\n {held}\n"
    code += " if is_old:\n  return 'free' if member else 'half'\n return 'full'"
    assert changes(tmp_path, "rule.py:rule", code)["it drops the rule for when “Member” is yes"]


def test_a_rounding_that_is_imported_by_name_is_planted_in(tmp_path):
    found = changes(tmp_path, *python("from math import floor", "floor(age / 60) > 0"))
    assert found["age divided by 60 is rounded up"] == where("free", lambda age, **_: age < 60)


def test_a_helper_that_serves_two_inputs_is_described_by_the_one_that_has_the_figure(tmp_path):
    contract = contract_of("pulse: {type: integer}, breaths: {type: integer}", "points: {type: integer}")
    code = "def over(n, top): return int(n > top)\ndef rule(pulse, breaths): return over(pulse, 90) + over(breaths, 24)"
    words = [each.description for each in plant(candidate_in(tmp_path, code), contract)]
    assert "pulse is tested for “over 91” instead of “over 90”" in words
    assert "breaths is tested for “over 23” instead of “over 24”" in words


def test_a_mistake_in_a_check_of_the_input_says_so(tmp_path):
    code = "def rule(age, member, mode):\n if age < 9:\n  raise ValueError('too young')\n return 'full'"
    found = changes(tmp_path, "rule.py:rule", code)
    assert found["age 9 itself is counted as “under 9”, in a check that raises an error"] == where(
        None, lambda age, **_: age == 9
    )


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python("", "sum(1 for met in (member, (age >= 60), mode == 'bus') if met) >= 2"),
        python("", "[member, age >= 60, mode == 'bus'].count(True) >= 2"),
        python("", "sum(map(int, [member, age >= 60, mode == 'bus'])) >= 2"),
        python("", "sum(n for met, n in [(member, 1), (age >= 60, 1), (mode == 'bus', 1)] if met) >= 2"),
        python("", "len([k for k, v in {'a': member, 'b': age >= 60, 'c': mode == 'bus'}.items() if v]) >= 2"),
        javascript("", "[member, (age >= 60), mode === 'bus'].filter(Boolean).length >= 2"),
        javascript("", "Object.values({ member, old: age >= 60, bus: mode === 'bus' }).filter(Boolean).length >= 2"),
        javascript("", "[[member, 1], [age >= 60, 1], [mode === 'bus', 1]].reduce((t, [m, n]) => t + m * n, 0) >= 2"),
    ],
)
def test_each_criterion_that_is_counted_is_left_out_in_turn(tmp_path, name, code):
    found, start = changes(tmp_path, name, code), "it leaves out the criterion that "
    assert found[start + "“Member” is yes"] == where(
        "full", lambda age, member, mode: member and (age >= 60) != (mode == "bus")
    )
    assert found[start + "age is at least 60"] == where(
        "full", lambda age, member, mode: age >= 60 and member != (mode == "bus")
    )
    assert start + "mode is “bus”" in found


def test_nothing_is_left_out_of_a_list_whose_items_are_taken_by_position(tmp_path):
    found = changes(tmp_path, *python("def first(pair): return pair[0]", "first([age >= 60, member])"))
    assert found
    assert not [each for each in found if "leaves out" in each]


SWITCH = (
    "exports.rule = ({{ age, member, mode }}) => {{ switch ({}) {{ {} return 'free'; default: return 'full'; }} }};"
)
MATCH = "def rule(age, member, mode):\n match {}:\n  case {}: return 'free'\n  case _: return 'full'"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("rule.py:rule", MATCH.format("mode", "'bus' | 'rail'")),
        ("rule.py:rule", MATCH.format("mode, age", "('bus', _) | ('rail', _)")),
        ("rule.py:rule", MATCH.format("mode", "'rail': return 'free'\n  case 'bus'")),
        pytest.param("rule.js:rule", SWITCH.format("mode", "case 'bus': case 'rail':"), marks=needs_node),
        pytest.param(
            "rule.js:rule", SWITCH.format("true", "case mode === 'bus': case mode === 'rail':"), marks=needs_node
        ),
    ],
)
def test_each_label_of_a_branch_is_dropped_in_turn(tmp_path, name, code):
    found = changes(tmp_path, name, code)
    for label in ("bus", "rail"):
        expected = {tuple(given.values()): "full" for given in INPUTS if given["mode"] == label}
        assert found[f"it drops the rule for when mode is “{label}”"] == expected


def test_either_of_two_amounts_may_be_the_limit_that_is_dropped(tmp_path):
    found = changes(tmp_path, *python("", "min(age, 130 - age) >= 61"))
    assert found["the upper limit of age on 130 minus age is dropped"] == where("free", lambda age, **_: age < 61)
    assert "the upper limit of 130 minus age on age is dropped" in found
