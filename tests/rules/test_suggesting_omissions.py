"""Conditions and alternatives that a test lacks, though the code uses their inputs elsewhere."""

from random import Random

import pytest

from rules.audit.mistakes.mistake import edited
from rules.audit.suggesting import suggest, weights
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.omitting import omissions, weighing
from rules.audit.suggesting.traits import Traits
from rules.checking.constants import mentions_in_code
from tests.support.oracles import candidate_in, oracle_of

CONTRACT = """
sources: {rule: rule.md}
inputs:
  age: {type: integer, min: 0, max: 110}
  waves: {type: integer, min: 0, max: 300}
  trips: {type: integer, min: 0, max: 500}
  boat: {type: choice, choices: [dinghy, canoe, yacht, raft]}
  coach: {type: boolean}
  dusk: {type: boolean}
  member: {type: boolean}
outputs: {verdict: {type: choice, choices: [barred, escorted, charged, free]}}
"""
SOURCE = """Nobody aged under 14 goes out, unless with a coach.
Waves over 80 bar a canoe or a dinghy.
Nobody goes out at dusk with fewer than 25 trips, unless with a coach.
A raft is escorted, and so is any boat in waves over 150.
A member aged 65 or more goes free.
So does a member with at least 200 trips who takes a yacht.
"""
RIGHT = """def rule(age, waves, trips, boat, coach, dusk, member):
    if age < 14 and not coach:
        return "barred"
    if waves > 80 and (boat == "canoe" or boat == "dinghy"):
        return "barred"
    if dusk and trips < 25 and not coach:
        return "barred"
    if boat == "raft" or waves > 150:
        return "escorted"
    if member and age >= 65:
        return "free"
    return "free" if member and trips >= 200 and boat == "yacht" else "charged"
"""


def found_in(folder, code, name="rule.py:rule", source=SOURCE):
    oracle, candidate = oracle_of(CONTRACT, rule_md=source), candidate_in(folder, code, name)
    clues = Clues(oracle, [mentions_in_code(candidate.texts())], [], Random(0))
    return omissions(candidate, oracle.contract, clues), clues


def versions(folder, code, name="rule.py:rule"):
    return [edited(code.encode(), each.edits).decode() for each in found_in(folder, code, name)[0]]


def likeliest(folder, code):
    """Its line, and what it lacks."""
    doubts = [
        (weight, each.line, *subject) for each in found_in(folder, code)[0] for subject, weight in each.lacks.items()
    ]
    _, line, scale, value = max(doubts, key=lambda each: each[0])
    return line, scale.name if value is None else value


@pytest.mark.parametrize(
    ("old", "new", "lacked"),
    [
        ("14 and not coach", "14", (2, "coach")),
        ("25 and not coach", "25", (6, "coach")),
        ("member and age", "age", (10, "member")),
        (" or waves > 150", "", (8, "waves")),
    ],
)
def test_what_only_a_tests_own_sentence_names_is_the_likeliest_lack(tmp_path, old, new, lacked):
    assert likeliest(tmp_path, RIGHT.replace(old, new)) == lacked


def test_an_input_is_not_lacked_where_a_variable_brings_it_in(tmp_path):
    def weight(code):
        found, clues = found_in(tmp_path, code)
        return max(each.lacks[clues.scales["coach",], None] for each in found if each.line == 3)

    code = RIGHT.replace("    if age < 14 and not coach", "    alone = not coach\n    if age < 14 and alone")
    assert weight(code) < weight(code.replace(" and alone", "")) / 4


@pytest.mark.parametrize(
    ("old", "new"), [("member and age", "age"), ('boat == "raft" or ', ""), (' and boat == "yacht"', "")]
)
def test_a_condition_that_is_left_out_of_one_test_is_soon_exposed(tmp_path, old, new):
    exec(RIGHT, right := {})
    exec(code := RIGHT.replace(old, new), wrong := {})
    cases = suggest(oracle_of(CONTRACT, rule_md=SOURCE), [candidate_in(tmp_path, code)], count=5)
    assert any(right["rule"](**each.given) != wrong["rule"](**each.given) for each in cases)


def test_each_place_for_another_operand_is_tried_once(tmp_path):
    frame = "def rule(age, coach, dusk):\n    return {}\n"
    tests = ["False", "True", "True and (coach or dusk)", "age > 3 and (True)"]
    tests += ["age > 3 and (False or dusk)", "age > 3 and (coach or False)"]
    assert versions(tmp_path, frame.format("age > 3 and (coach or dusk)")) == list(map(frame.format, tests))


@pytest.mark.parametrize(
    ("name", "code", "outcomes"),
    [
        (
            "rule.py:rule",
            "def rule(age):\n    while age > 9:\n        age -= 9\n    return age < 3\n",
            ["False", "True"],
        ),
        (
            "rule.js:rule",
            "exports.rule = (p) => { while (p.age > 9) p.age -= 9; return p.age < 3; };",
            ["false", "true"],
        ),
        (
            "rule.js:rule",
            "exports.rule = (p) => { for (; p.age > 9; ) p.age--; return p.age < 3; };",
            ["false", "true"],
        ),
    ],
)
def test_a_loops_own_test_is_left_alone(tmp_path, name, code, outcomes):
    test = "p.age < 3" if name.startswith("rule.js") else "age < 3"
    assert versions(tmp_path, code, name) == [code.replace(test, each) for each in outcomes]


@pytest.mark.parametrize("source", [SOURCE, "Be fair.", "Be fair. " * 2000 + "Waves over 80 bar all."])
def test_the_doubts_are_limited_in_number_and_weight_however_long_the_code_or_source(tmp_path, source):
    code = RIGHT.replace("    if dusk", "    if trips == 7 or coach:\n        age += 1\n" * 300 + "    if dusk")
    found, _ = found_in(tmp_path, code, source=source)
    assert len(found) == weighing.MAX_OMISSIONS
    assert 0 < round(sum(sum(each.lacks.values()) for each in found), 6) <= weights.OMISSIONS


def test_a_missing_alternative_is_sought_in_the_choice_that_its_sentence_names(tmp_path):
    found, clues = found_in(tmp_path, RIGHT.replace('boat == "raft" or ', ""))
    [passing] = [each for each in found if each.line == 8 and each.passes]
    boat, traits = clues.scales["boat",], Traits(clues, set())
    assert max(boat.spec.choices, key=lambda each: passing.weight(traits.of(boat, each)[0])) == "raft"


@pytest.mark.parametrize(
    ("name", "code"), [("rule.py:rule", "def rule(:\n"), ("rule.sql", "SELECT age > 3 FROM inputs")]
)
def test_code_that_cannot_be_read_has_none(tmp_path, name, code):
    assert found_in(tmp_path, code, name)[0] == []


def test_the_words_of_a_very_long_text_are_not_read(tmp_path):
    def lacks(text):
        found, _ = found_in(tmp_path, f"def rule(boat):\n    return boat == '{text}'\n")
        return list(found[0].lacks.values())

    assert lacks("at dusk " * 200) == lacks("") != lacks("at dusk")
