from datetime import date

import pytest

from rules.checking import search
from rules.checking.plan import Planner
from rules.contract.values import first_violation
from rules.oracle.opening import open_oracle
from tests.support.oracles import checked, oracle_of
from tests.support.places import EVERY_FEATURE

LARGE = """
inputs:
  a: {type: integer, min: 0, max: 1000000}
  b: {type: integer, min: 0, max: 1000000}
  x: {type: number, min: 0, places: 2}
  born: {type: date}
  today: {type: date, min: 2020-01-01, max: 2030-01-01}
  code: {type: text, pattern: '[A-Z]{3}-[0-9]{4}'}
  doses: {type: list, of: {type: integer, min: 0, max: 9999}}
outputs: {y: {type: boolean}}
records:
"""


def plan_of(record, contract=LARGE, seed=0):
    oracle = oracle_of(f"{contract}  - {{id: r, {record}}}")
    return Planner(oracle, seed).plan(oracle.records[-1])


@pytest.mark.parametrize(
    ("condition", "mistake"),
    [
        ("a >= 65432", "a > 65432"),
        ("a + 2 * b <= 777777", "a + 2 * b < 777777"),
        ("a + 2 * b <= 777777", "a + 2 * b <= 777778"),
        ("x * 12 > 50000", "x > 4166.67"),
        ("a > 999000 and b > 999000 and x < 1", "a > 999000 and b > 999000 and x <= 1"),
        ("a == 3 * b + 17 or code == 'XYZ-0042'", "code == 'XYZ-0042'"),
        (
            "years_between(born, today) >= 18",
            "today.timetuple()[:3] > (born.year + 18, born.month, born.day)",
        ),
        ("years_between(born, today) >= 18", "today.timetuple()[:3] >= (born.year + 18, born.month, born.day)"),
        ("days_between(born, today) != 90", "(today - born).days not in (90, 91)"),
        ("round(x) % 2 == 0", "round(x) % 2 == 0"),
        ("lower(code) == 'abc-0001'", "code == 'abc-0001'"),
        ("len(doses) >= 30", "len(doses) > 30"),
        ("sum(doses) > 99999", "sum(doses[:10]) > 99999"),
        ("any(d > 7000 and d < a for d in doses)", "any(7000 <= d < a for d in doses)"),
        ("sum(doses) > 12345", "sum(doses) >= 12345"),
        ("any(2 * d > 7000 for d in doses)", "any(d >= 3500 for d in doses)"),
    ],
)
def test_a_boundary_moved_by_one_step_is_caught_in_a_large_space(tmp_path, condition, mistake):
    oracle = oracle_of(f'{LARGE}  - {{id: r, kind: assertion, then: "y == ({condition})"}}')
    result = checked(tmp_path, oracle, f"def rule(a, b, x, born, today, code, doses): return {mistake}")
    assert [finding["kind"] for finding in result["findings"]][:1] == ["wrong"]


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("a * 7 + b == 864195 and a - b == 5", lambda given: (given["a"], given["b"]) == (108025, 108020)),
        ("starts_with(code, 'QRS-99')", lambda given: given["code"].startswith("QRS-99")),
        ("len(doses) == 8 and sum(doses) == 70001", lambda given: sum(given["doses"]) == 70001),
    ],
)
def test_the_solver_finds_inputs_that_chance_would_not(when, holds):
    plan = plan_of(f'kind: assertion, when: "{when}", then: y')
    assert len(plan.trials) > 20 and not plan.exhaustive
    assert all(holds(trial.given) for trial in plan.trials)


def test_cases_inputs_limits_leap_days_and_month_ends_are_all_tried():
    facts = "a: 4321, b: 8765, x: 1, born: 2000-01-01, today: 2021-01-01, code: AAA-0000, doses: []"
    case = f"  - {{id: c, kind: case, given: {{{facts}}}}}\n"
    given = [trial.given for trial in plan_of("kind: assertion, then: y", LARGE + case).trials]
    assert (given[0]["a"], given[0]["b"]) == (4321, 8765)
    assert {0, 1000000} <= {each["a"] for each in given}
    assert {date(2020, 2, 29), date(2021, 1, 31), date(2030, 1, 1)} <= {each["today"] for each in given}


def test_the_seed_alone_decides_the_inputs():
    def requests(seed):
        return [trial.request for trial in plan_of("kind: assertion, when: a + b == 123457, then: y", seed=seed).trials]

    assert requests(1) == requests(1) != requests(2)


def test_every_generated_input_is_in_the_contract():
    oracle, _ = open_oracle(EVERY_FEATURE)
    records = [record for record in oracle.records if record.kind in ("assertion", "relation")]
    trials = [trial for record in records for trial in Planner(oracle).plan(record).trials]
    assert len(trials) >= 300 * len(records)
    for given in filter(None, (side for trial in trials for side in (trial.given, trial.after))):
        assert first_violation(oracle.contract.inputs, given) is None
        assert oracle.rulebook.accepts(given)


SMALL = """
inputs: {xs: {type: list, of: {type: integer, min: 1, max: 3}, min_length: 2, max_length: 3}}
outputs: {y: {type: integer}}
records:
"""


@pytest.mark.parametrize(
    ("edit", "before", "afters"),
    [
        ("do: add, where: item > 1", (1, 2), [(1, 2, 2), (1, 2, 3)]),
        ("do: add", (1, 2, 3), []),
        ("do: remove, where: item != 2", (1, 2, 3), [(2, 3), (1, 2)]),
        ("do: reorder", (1, 2, 3), [(3, 2, 1), (2, 3, 1), (2, 1, 3)]),
        ("do: change_one, to: item + 1", (1, 2, 3), [(2, 2, 3), (1, 3, 3)]),
        ("do: change_each, where: item < 3, to: item + 1", (1, 2, 3), [(2, 3, 3)]),
    ],
)
def test_each_verb_edits_a_list(edit, before, afters):
    plan = plan_of(f"kind: relation, edit: {{list: xs, {edit}}}, then: after.y == before.y", SMALL)
    assert [trial.after["xs"] for trial in plan.trials if trial.given["xs"] == before] == afters


def test_then_may_name_the_item_that_was_removed(tmp_path):
    oracle = oracle_of(
        SMALL + "  - {id: r, kind: relation, edit: {do: remove, list: xs}, then: after.y == before.y - item}"
    )
    assert [
        checked(tmp_path, oracle, f"def rule(xs): return {answer}")["verdict"] for answer in ("sum(xs)", "len(xs)")
    ] == ["pass", "fail"]


def test_pairs_that_leave_the_contract_or_change_nothing_are_counted():
    contract = "inputs: {n: {type: integer, min: 0, max: 3}}\noutputs: {y: {type: integer}}\nrecords:\n"
    plan = plan_of(
        "kind: relation, vary: {k: {type: integer, min: 0, max: 1}}, change: {n: n + k}, then: after.y >= before.y",
        contract,
    )
    assert (len(plan.trials), plan.skipped, plan.exhaustive) == (
        3,
        {"nothing changed": 4, "outside the contract": 1},
        True,
    )


_FLAGS = [f"b{number}" for number in range(18)]
_WIDE = "x: {type: integer, min: 0, max: 10000000}"
_CODES = f"{{id: d, kind: definition, name: codes, set: {[*range(1000, 5000, 10)]}}}"


@pytest.mark.parametrize(
    ("inputs", "records", "mistake"),
    [
        (
            _WIDE + ", k: {type: integer}",
            "kind: assertion, then: (y if x >= 123456 else not y) if k == 777 else not y",
            "k == 777 and x > 123456",
        ),
        (_WIDE, "kind: assertion, then: y}, {id: u, kind: unspecified, covers: x > 73519", "x < 73519"),
        (_WIDE, "kind: relation, change: {x: x * 3}, then: after.y == (after.x > 555555)", "x >= 555555"),
        (_WIDE, f"kind: assertion, when: x in codes, then: y}}, {_CODES[:-1]}", "x != 4990"),
        ("x: {type: number, min: 0, max: 0.009}", "kind: assertion, then: y", "x in (0, 0.009)"),
        ("x: {type: text}", "kind: assertion, then: y == (len(x) <= 255)", "len(x) < 255"),
        (
            ", ".join(f"{flag}: {{type: boolean}}" for flag in _FLAGS),
            f"kind: assertion, then: y == ({' and '.join(_FLAGS)})",
            "False",
        ),
    ],
    ids=[
        "under a guard",
        "beside a region",
        "after a change",
        "one code of 400",
        "a narrow range",
        "long text",
        "18 flags",
    ],
)
def test_a_mistake_in_a_corner_is_caught(tmp_path, inputs, records, mistake):
    oracle = oracle_of(f"inputs: {{{inputs}}}\noutputs: {{y: {{type: boolean}}}}\nrecords: [{{id: r, {records}}}]")
    assert checked(tmp_path, oracle, f"def rule(x=0, k=0): return {mistake}")["findings"][0]["kind"] == "wrong"


def test_a_search_that_runs_out_of_budget_says_so(monkeypatch):
    record = "kind: assertion, then: y == (7 * a + 3 * b == 777778)"
    assert not plan_of(record).was_cut_short
    monkeypatch.setattr(search, "STEPS_FOR_ALL_GOALS", 1)
    assert plan_of(record).was_cut_short
