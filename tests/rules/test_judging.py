import pytest

from rules.errors import InputError
from rules.oracle.opening import open_oracle
from tests.support.oracles import checked, oracle_of, outcomes
from tests.support.places import EVERY_FEATURE


def one_record(tmp_path, output, record, answer, inputs="{x: {type: boolean}}"):
    oracle = oracle_of(f"inputs: {inputs}\noutputs: {{y: {output}}}\nrecords: [{{id: r, {record}}}]")
    return checked(tmp_path, oracle, f"from decimal import Decimal\ndef rule(x): return {answer}")


@pytest.mark.parametrize(
    ("options", "expected", "answer", "verdict"),
    [
        ("", "0.3", "0.1 + 0.2", "pass"),
        ("", "0.3", "Decimal('0.30000000000000004')", "fail"),
        ("", "0.333333333333333333", "1 / 3", "pass"),
        ("", "300000.00", "300000.01", "fail"),
        ("places: 2", "1.01", "1.005", "pass"),
        ("places: 2", "1.01", "1.0049", "fail"),
        ("tolerance: 0.5", "10", "10.5", "pass"),
        ("tolerance: 0.5", "10", "10.51", "fail"),
        ("relative_tolerance: 0.01", "200", "198", "pass"),
        ("relative_tolerance: 0.01", "200", "197", "fail"),
        ("min: 0, places: 2", "0", "0.3 - 0.1 - 0.2", "pass"),
        ("may_be_unknown: true", "0", "None", "fail"),
    ],
)
def test_cases_and_assertions_compare_numbers_alike(tmp_path, options, expected, answer, verdict):
    for record in (
        f"kind: case, given: {{x: true}}, expect: {{y: {expected}}}",
        f"kind: assertion, then: y == {expected}",
    ):
        assert one_record(tmp_path, f"{{type: number, {options}}}", record, answer)["verdict"] == verdict, record


@pytest.mark.parametrize(
    ("expected", "good", "bad"),
    [
        ("{about: 5, within: 1}", 6, 7),
        ("{between: [1, 3]}", 1, None),
        ("{one_of: [1, unknown]}", None, 2),
        ("{not: 1}", None, 1),
        ("unknown", None, 0),
    ],
)
def test_each_form_of_expectation_can_pass_and_fail(tmp_path, expected, good, bad):
    record = f"kind: case, given: {{x: true}}, expect: {{y: {expected}}}"
    verdicts = [
        one_record(tmp_path, "{type: integer, may_be_unknown: true}", record, answer)["verdict"]
        for answer in (good, bad)
    ]
    assert verdicts == ["pass", "fail"]


@pytest.mark.parametrize(
    ("output", "then", "verdict"),
    [
        ("integer", "y is unknown", "pass"),
        ("integer", "y != 1", "pass"),
        ("integer", "y == 1", "fail"),
        ("integer", "y >= 0", "fail"),
        ("integer", "y + 1 != 0", "fail"),
        ("integer", "y is unknown or y >= 0", "pass"),
        ("boolean", "y", "fail"),
        ("boolean", "not y", "fail"),
    ],
)
def test_an_unknown_output_is_an_answer_like_any_other(tmp_path, output, then, verdict):
    assert (
        one_record(tmp_path, f"{{type: {output}, may_be_unknown: true}}", f"kind: assertion, then: {then}", None)[
            "verdict"
        ]
        == verdict
    )


def test_an_input_that_leaves_then_unknown_is_skipped_and_counted(tmp_path):
    result = one_record(
        tmp_path,
        "{type: boolean}",
        "kind: assertion, then: y == x",
        "bool(x)",
        "{x: {type: boolean, may_be_unknown: true}}",
    )
    [record] = result["records"]
    assert (result["verdict"], record["checked"], record["skipped_because"]) == ("pass", 2, {"left unknown": 1})


@pytest.mark.parametrize(
    "record",
    [
        "kind: assertion, when: x and not x, then: y",
        "kind: relation, when: x, set: {x: true}, then: after.y",
        "kind: case, given: {x: true}",
        "kind: question, asks: Why",
    ],
)
def test_a_check_that_checked_nothing_is_no_pass(tmp_path, record):
    result = one_record(tmp_path, "{type: boolean}", record, True)
    assert result["verdict"] == "incomplete"
    assert set(outcomes(result).values()) <= {"unchecked"}


def test_a_division_by_zero_is_the_oracles_fault(tmp_path):
    with pytest.raises(InputError, match=r"record “r”: .*division by zero, for x = 0"):
        one_record(tmp_path, "{type: integer}", "kind: assertion, then: y < 1 / x", 0, "{x: {type: integer}}")


def test_an_optional_output_is_checked_only_where_it_is_given(tmp_path):
    oracle = oracle_of("""
        inputs: {x: {type: boolean}}
        outputs: {y: {type: integer}, step: {type: integer, optional: true}}
        records: [{id: c, kind: case, given: {x: true}, expect: {y: 1, step: 2}}]
    """)
    answers = ["1", "{'y': 1}", "{'y': 1, 'step': 2}", "{'y': 1, 'step': 3}", "{'step': 2}"]
    assert [checked(tmp_path, oracle, f"def rule(x): return {answer}")["verdict"] for answer in answers] == [
        "pass"
    ] * 3 + ["fail"] * 2


REGIONS = """
inputs: {x: {type: integer, min: 1, max: 4}}
outputs: {y: {type: integer}}
records:
  - {id: a, kind: assertion, then: y == x}
"""


def test_a_question_excuses_nothing_but_an_unspecified_region_does(tmp_path):
    code = "def rule(x): return min(x, 3)"
    assert (
        checked(tmp_path, oracle_of(REGIONS + "  - {id: q, kind: question, asks: Why, covers: x == 4}"), code)[
            "verdict"
        ]
        == "fail"
    )
    result = checked(tmp_path, oracle_of(REGIONS + "  - {id: u, kind: unspecified, covers: x == 4}"), code)
    assert (result["verdict"], result["records"][0]["skipped_because"]) == ("pass", {"unspecified": 1})


def test_an_answered_case_in_an_unspecified_region_is_a_contradiction(tmp_path):
    more = "  - {id: u, kind: unspecified, covers: x == 4}\n  - {id: c, kind: case, given: {x: 4}, expect: {y: 4}}"
    result = checked(tmp_path, oracle_of(REGIONS + more), "def rule(x): return x")
    assert result["verdict"] == "incomplete"
    assert "the case c has an answer, but u says" in result["incomplete_because"][0]


@pytest.mark.parametrize(
    ("old", "new", "failed"),
    [
        ("", "", []),
        ("claimed < eighteenth", "claimed <= eighteenth", ["the-amount"]),
        (
            "minors * RATES[region]",
            "minors * RATES[region] + sum(c['rank'] == 9 for c in children)",
            ["the-amount", "older-rank-is-irrelevant"],
        ),
    ],
)
def test_an_oracle_with_every_feature_tells_right_from_wrong(tmp_path, old, new, failed):
    code = (EVERY_FEATURE / "allowance.py").read_text().replace(old, new)
    found = outcomes(checked(tmp_path, open_oracle(EVERY_FEATURE)[0], code, "rule.py:allowance"))
    assert [key for key, outcome in found.items() if outcome != "passed"] == failed


@pytest.mark.parametrize(
    ("options", "then", "answer", "verdict"),
    [
        ("tolerance: 0.01", "y / 50000 <= 0.001", "500", "fail"),
        ("tolerance: 0.01", "y / 50000 <= 0.001", "50.01", "pass"),
        ("tolerance: 0.5", "y * 12 == 60", "5.5", "pass"),
        ("tolerance: 0.5", "y * 12 == 60", "5.51", "fail"),
        ("tolerance: 0.5", "floor(y) == 7", "6.2", "fail"),
        ("tolerance: 1, max: 100", "y == 99", "101", "fail"),
        ("tolerance: 1, max: 100", "y == 100", "101", "pass"),
        ("", "y - 333 == 1 / 3", "1000 / 3", "pass"),
        ("", "y == 1 / 3", "__import__('fractions').Fraction(1, 3)", "pass"),
    ],
)
def test_a_tolerance_belongs_to_the_output_whatever_is_calculated_from_it(tmp_path, options, then, answer, verdict):
    assert (
        one_record(tmp_path, f"{{type: number, {options}}}", f"kind: assertion, then: {then}", answer)["verdict"]
        == verdict
    )


@pytest.mark.parametrize(
    ("then", "verdict"),
    [("a == b", "pass"), ("b == a", "pass"), ("s > 0 and a > 1", "fail"), ("a > 1 and s > 0", "fail")],
)
def test_the_order_of_operands_decides_nothing(tmp_path, then, verdict):
    outputs = "{a: {type: number}, b: {type: number, tolerance: 0.1}, s: {type: integer, optional: true}}"
    oracle = oracle_of(
        f"inputs: {{x: {{type: boolean}}}}\noutputs: {outputs}\nrecords: [{{id: r, kind: assertion, then: {then}}}]"
    )
    assert checked(tmp_path, oracle, "def rule(x): return {'a': 1, 'b': 1.05}")["verdict"] == verdict
