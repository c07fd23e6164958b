"""What is planted, and how it reads. Nothing here runs a candidate."""

import pytest

from rules.audit.mistakes.mistake import KINDS
from rules.audit.mistakes.planting import MAX_MISTAKES, plant, planting
from rules.candidates.candidate import Options, find_candidate
from tests.support.dmn import contract_of
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import PRECEDENCE, needs_node, needs_shared
from tests.support.planted import BENEFIT, DMN, JAVASCRIPT, POLICY, PYTHON, candidate_of

CONTRACT = oracle_of(BENEFIT, policy_md=POLICY).contract
FORMS = [PYTHON, pytest.param(JAVASCRIPT, marks=needs_node), DMN]
AGE = contract_of("age: {type: integer}", "out: {type: boolean}")


def descriptions(candidate, contract=CONTRACT):
    return [mistake.description for mistake in plant(candidate, contract)]


@pytest.mark.parametrize("files", FORMS)
def test_every_kind_is_planted_in_each_form_and_only_where_the_function_reaches(tmp_path, files):
    mistakes = plant(candidate_of(tmp_path, files), CONTRACT)
    assert {mistake.kind for mistake in mistakes} == KINDS.keys() - {"named"}
    words = "\n".join(mistake.description for mistake in mistakes)
    assert "age 80 itself is left out" in words
    assert "unknown is read as no for “Veteran”" in words
    assert "“A1” is left out of the list that diagnosis code is looked for in" in words
    assert "21001 instead of 21000" in words
    assert " 999" not in words


def test_a_constant_is_described_by_its_use_and_placed_where_it_is_written(tmp_path):
    places = {each.description: (each.file, each.line) for each in plant(candidate_of(tmp_path, PYTHON), CONTRACT)}
    assert places["age is tested for “at most 81” instead of “at most 80”"] == ("rule.py", 3)
    assert places["the entry for “south” in the limits is 23999 instead of 24000"] == ("tables.py", 1)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def rule(p): return 80 >= p['age']", "age 80 itself is left out of “at most 80”"),
        ("def rule(p): return p.get('age') > 80", "age 80 itself is counted as “over 80”"),
        ("def rule(**p): a = p['age']; return 18 <= a < 65", "it drops the condition that age is under 65"),
        ("def rule(age): return any(age >= n for n in (40, 50))", "age is tested for “at least 51”"),
        ("def rule(age): return min(age * 2, 90) > 7", "the upper limit of 90 on age times 2 is dropped"),
        ("def rule(age): return age // 10 > 3", "age divided by 10 is rounded up"),
        ("def make(n):\n def f(age): return age > n\n return f\nrule = make(65)", "age 65 itself is counted"),
        ("class R:\n TOP = 70\n def ok(self, age): return age < self.TOP\ndef rule(age): return R().ok(age)", "70"),
    ],
)
def test_names_and_constants_are_followed_back_to_the_inputs(tmp_path, code, words):
    assert any(words in each for each in descriptions(candidate_in(tmp_path, code), AGE))


def test_fields_of_items_and_dates_are_described_in_the_contracts_words(tmp_path):
    contract = contract_of("visits: {type: list, of: {type: group, fields: {day: {type: date}}}}", "n: {type: integer}")
    code = "from datetime import date\ndef rule(visits): return len([v for v in visits if v['day'] < date(2020, 3, 1)])"
    words = descriptions(candidate_in(tmp_path, code), contract)
    assert "day of an item in visits on 1 March 2020 itself is counted as “before 1 March 2020”" in words
    assert any("“before 29 February 2020” instead of “before 1 March 2020”" in each for each in words)


@needs_node
def test_javascripts_dates_read_as_dates_and_a_counter_is_not_taken_for_a_limit(tmp_path):
    contract = contract_of("days: {type: list, of: {type: date}}", "late: {type: boolean}")
    code = """
        exports.rule = (days) => {
          for (let i = 0; i < days.length; i++) {}
          return days.length > 2 && days.some((day) => day > "2020-12-31");
        };
    """
    words = descriptions(candidate_in(tmp_path, code, "rule.js:rule"), contract)
    assert "it drops the condition that some item in days is after 31 December 2020" in words
    assert "an item in days is tested for “after 1 January 2021” instead of “after 31 December 2020”" in words
    assert not any("instead of “over 0”" in each for each in words)


def test_nothing_is_planted_in_messages_or_logging(tmp_path):
    code = 'def rule(age):\n "Over 5."\n print(age > 11)\n assert age > 12\n raise ValueError(f"{age + 13}" * 14)'
    assert descriptions(candidate_in(tmp_path, code), AGE) == []


@needs_shared
@needs_node
def test_the_branches_of_other_variants_in_one_file_are_left_alone():
    contract = contract_of("a: {type: text}, b: {type: text}", "order: {type: integer}")
    text = PRECEDENCE.read_bytes()
    others = [b'fault === "rounded"', b"sign(x.toLowerCase(), y.toLowerCase())", b"sign(x.build, y.build)"]
    shut = [range(text.index(each), text.index(each) + len(each)) for each in others]
    mistakes = plant(find_candidate(f"{PRECEDENCE}:compare", Options()), contract)
    starts = [edit.start for mistake in mistakes if mistake.places for edit in mistake.edits]
    assert len(starts) > 40
    assert not [start for start in starts for span in shut if start in span]


def test_planting_runs_none_of_the_code(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\ndef rule(age): return age > 5"
    assert descriptions(candidate_in(tmp_path, code), AGE)
    assert not (tmp_path / "ran").exists()


def test_a_large_candidate_gets_a_capped_number_of_every_kind_spread_through_it(tmp_path):
    rules = "".join(f"    if age > {n} and age != {n + 7}: return True\n" for n in range(600))
    planted = planting(candidate_in(tmp_path, f"def rule(age):\n{rules}"), AGE)
    assert planted.was_capped
    assert len(planted.mistakes) == MAX_MISTAKES
    for kind in ("boundary", "and_or", "dropped", "constant"):
        lines = [mistake.line for mistake in planted.mistakes if mistake.kind == kind]
        assert min(lines) < 50 < 550 < max(lines)


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("rule.py:rule", "def rule(age):\n  return (", "rule.py, line 2: it cannot be parsed"),
        ("rule.py:rule", "def rule(age): return " + "+".join(["age"] * 2000), "nested too deeply"),
        pytest.param("rule.js:rule", "\nexports.rule = (age) => {\n if (;\n};", "line 2: it cannot", marks=needs_node),
        ("rule.sql", "select 1", "only in Python, JavaScript and DMN"),
    ],
    ids=["python", "deep", "javascript", "sql"],
)
def test_it_says_why_nothing_could_be_planted(tmp_path, name, code, cause):
    assert cause in planting(candidate_in(tmp_path, code, name), AGE).why_not_in_code
