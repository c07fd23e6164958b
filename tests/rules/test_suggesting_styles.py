"""`suggest` reads what code does, and not what its comments, leftovers or layout seem to say."""

from itertools import product

import pytest

from rules.audit.mistakes.planting import plant
from rules.audit.suggesting.accepting import acceptance
from rules.audit.suggesting.reading import read
from rules.audit.suggesting.usage import Usage
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import needs_node
from tests.support.suggesting import clues_of, suggested

CONTRACT = """
inputs: {age: {type: integer, min: 0, max: 100}, income: {type: integer, min: 0, max: 90000}, on_leave: {type: boolean}}
outputs: {due: {type: boolean}}
"""
SOURCE = "The grant is due to anyone aged at least 18 whose income is under 23,500."
ORACLE = oracle_of("sources: {rule: rule.md}\n" + CONTRACT, rule_md=SOURCE)
RULE = "def rule(age, income, on_leave):\n"
EXPORT = "exports.rule = ({ age, income, on_leave }) => "


def javascript(code):
    return pytest.param("rule.js:rule", code, marks=needs_node)


def python(code):
    return "rule.py:rule", code


def lacking(folder, name, code):
    mentions = read(candidate_in(folder, code, name), ORACLE.contract).mentions()
    return {figure for scale in clues_of(ORACLE, [mentions]).scales.values() for figure in scale.lacking}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python(f'{RULE} """Adults qualify.\n\n Income must be under 23500.\n """\n return age >= 18'),
        python(f"TOP = 23500\n{RULE} return age >= 18"),
        python(f"TOP = 23500\ndef is_poor(n): return n < TOP\n{RULE} return age >= 18"),
        python(f"{RULE} is_poor = income < 23500\n return age >= 18"),
        python(f"class Limits:\n age: int = 18\n top: int = 23500\n{RULE} return age >= Limits.age"),
        python(f"LIMITS = {{'least': 18, 'top': 23500}}\n{RULE} return age >= LIMITS['least']"),
        python(f"import logging\n{RULE} logging.info('limit %s', 23500)\n return age >= 18"),
        javascript(f"const TOP = 23500;\n{EXPORT}age >= 18;"),
        javascript(f"const LIMITS = Object.freeze({{ least: 18, top: 23500 }});\n{EXPORT}age >= LIMITS.least;"),
    ],
)
def test_a_figure_that_only_prose_or_a_leftover_holds_is_lacking(tmp_path, name, code):
    assert lacking(tmp_path, name, code) == {23500}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python(f"TOP = 23500\n{RULE} return age >= 18 and income < TOP"),
        python(f"TOPS = {{'a': 23500, 'b': 30000}}\n{RULE} return age >= 18 and income < min(TOPS.values())"),
        python(f"ALL = []\n@ALL.append\ndef poor(n): return n < 23500\n{RULE} return age >= 18 and ALL[0](income)"),
        python(f"{RULE} if income >= 23500:\n  raise ValueError('too much')\n return age >= 18"),
        python(f"TOP = 23500\n{RULE} return age >= 18 and income < globals()['TOP']"),
        javascript(f"const L = {{ least: 18, top: 23500 }}, {{ top }} = L;\n{EXPORT}age >= L.least && income < top;"),
        javascript("export function rule({ age, income }) { return age >= 18 && income < 23500; }"),
        javascript("function decide(p) { return p.age >= 18 && p.income < 23500; }\nexport { decide as rule };"),
    ],
)
def test_a_figure_that_bears_on_the_answer_is_not_lacking(tmp_path, name, code):
    assert lacking(tmp_path, name.replace(".js", ".mjs") if "export " in code else name, code) == set()


def steps_of(folder, name, code):
    """The inputs that stand together, for each step."""
    steps = read(candidate_in(folder, code, name), ORACLE.contract).steps()
    usage = Usage(clues_of(ORACLE).scales.values(), steps)
    return sorted(sorted(scale.name for scale in its) for step in steps if (its := usage.named_in(step)))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        python(f"{RULE} if on_leave: return False\n return age >= 18 and income < 9"),
        python(f"{RULE} if on_leave: return False  # Whatever the age.\n return (\n age >= 18\n and income < 9\n )"),
        python(f"def ok(a, b): return a >= 18 and b < 9\n{RULE} if on_leave: return False\n return ok(age, income)"),
        python(f"{RULE} if age < 0: raise ValueError\n if on_leave: return False\n return age >= 18 and income < 9"),
        javascript(EXPORT + "{\nif (on_leave) return false;\nreturn age >= 18 &&\nincome < 9;\n};"),
        ("rule.sql", "select case when :onLeave then 0\nelse :age >= 18 and :income < 9 end as due"),
    ],
)
def test_the_same_inputs_stand_together_in_any_layout(tmp_path, name, code):
    assert steps_of(tmp_path, name, code) == [["age", "income"], ["on_leave"]]


@pytest.mark.parametrize("test", ["age > 18", "18 < age", "age > ADULT", "Limits.ADULT < age", "over(age, 18)"])
def test_a_limit_is_read_from_either_side_and_through_its_name(tmp_path, test):
    code = f"ADULT = 18\nclass Limits:\n ADULT = 18\ndef over(a, b): return a > b\n{RULE} return {test}"
    candidate = candidate_in(tmp_path, code)
    [moved] = [each for each in plant(candidate, ORACLE.contract) if each.kind == "boundary"]
    assert read(candidate, ORACLE.contract).compared_at(moved.edits[0]) == (">", 18)


def test_no_case_is_spent_on_the_edges_of_checks_that_raise_an_error(tmp_path):
    plain = f"{RULE} return age >= 18 and income < 23500"
    checked = plain.replace("\n", "\n if not 0 <= age <= 100 or income < 0:\n  raise ValueError('impossible')\n")
    cases = suggested(tmp_path, CONTRACT, SOURCE, checked, 4)
    assert not [each for each in cases if each["age"] in (0, 100)]


def test_what_is_remembered_of_a_looping_condition_is_what_it_gives():
    oracle = oracle_of("""
inputs:
  note: {type: boolean}
  most: {type: integer}
  shifts: {type: list, may_be_unknown: true, of: {type: group, fields: {start: {type: integer}, paid: {type: boolean}}}}
accepts: all(len([b for b in shifts if b.start == a.start]) <= most for a in shifts)
outputs: {due: {type: boolean}}
""")
    items = [{"start": start, "paid": paid} for start, paid in product((1, 2), (True, False))]
    lists = [None, (), *product(items, repeat=2)]
    every = [{"note": a, "most": b, "shifts": c} for a, b, c in product((True, False), (1, 2), lists)]
    wanted = list(map(oracle.rulebook.accepts, every))
    assert set(wanted) == {True, False}
    assert list(map(acceptance(oracle), every)) == wanted
