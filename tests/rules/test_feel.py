"""FEEL's expressions and unary tests, with its null."""

from datetime import date
from fractions import Fraction

import pytest

from rules.dmn.program import output_trees
from rules.errors import InputError
from rules.language.evaluate import evaluator
from tests.support.dmn import contract_of, decision, model, table
from tests.support.samples.dmn import GIVEN, INPUTS

TYPES = {bool: "boolean", str: "text", date: "date"}


def value_of(logic, kind, **given):
    contract = contract_of(INPUTS, f"out: {{type: {kind}}}")
    return evaluator(output_trees(model(decision("Out", logic)).encode(), contract)["out"])(GIVEN | given)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - 8 / 4 / 2", 6),
        ("7--.5", Fraction(15, 2)),
        ("0.1 + 0.2 = 0.3", True),
        ("-3 ** 2", 9),
        ("2 ** 3 ** 2", 64),
        ("4 ** -2", Fraction(1, 16)),
        ("2 ** 0.5", Fraction("1.414213562373095048801688724209698")),
        ("1.5e3", 1500),
        ('"Grüß " + "横綱"', "Grüß 横綱"),
        (r'"a\"b\n\u00e9\uD83D\uDE00\d // x"', 'a"b\né😀\\d // x'),
        ("1 /* one */ + 1 // two", 2),
        ('"a" < "b"', True),
        ("Applicant's  age in years + 1", 41),
        ("aged between 18 and 40 and aged in [1..40] and aged in (1, >39) and aged in [40, 41]", True),
        ("aged in (1..40)", False),
        ("max(1, aged, 3) + min([4, 5]) + sum(1, 2) + count(ns)", 47),
        ('d + duration("P1Y")', date(2025, 2, 28)),
        ('d - duration("PT36H")', date(2024, 2, 27)),
        ('d - date("2024-01-30") = @"P30D"', True),
        ('duration("P1Y6M") / duration("P6M")', 3),
        ("n = null", True),
        ("n = 1", False),
        ("n != 1", True),
        ("n = loan.rate", True),
        ("null = null", True),
        ("b and false", False),
        ("b or true", True),
        ("if b then 1 else 2", 2),
        ("if n > 0 then 1 else if aged > 0 then 2 else 3", 2),
    ],
)
def test_an_expression_gives_what_feel_says(text, expected):
    found = value_of(text, TYPES.get(type(expected), "number"))
    assert (found, isinstance(found, bool)) == (expected, isinstance(expected, bool))


@pytest.mark.parametrize(
    "text",
    [
        *["1 / 0", "1 / (aged - 40)", "n + 1", "null * 2", "-n", "0 ** -1", "(-8) ** 0.5", "10 ** 7000"],
        *["max(1, n)", "sum(ns)", "loan.term months"],
    ],
)
def test_a_number_that_does_not_exist_is_null(text):
    assert value_of(text, "number") is None


@pytest.mark.parametrize("text", ["b and true", "b or false", "not(b)", "not(null)", "n < 1", "1 >= null", "null or b"])
def test_logic_has_three_values(text):
    assert value_of(text, "boolean") is None


@pytest.mark.parametrize(
    ("test", "passing"),
    [
        ("-", [None, 1, 2, 3]),
        ("", [None, 1, 2, 3]),
        ("2", [2]),
        ("-1, 3", [3]),
        ("< 2, >= 3", [1, 3]),
        ("[1..3)", [1, 2]),
        ("]1..3[", [2]),
        ("(1..3]", [2, 3]),
        ("[1..2[, (2)", [1, 2]),
        ("> aged - 38", [3]),
        ("null", [None]),
        ("not(null)", [1, 2, 3]),
        ("not(1, 2)", [None, 3]),
        ("not(< 2)", [2, 3]),
        ("!= 2", [None, 1, 3]),
        ("? * 2 > 3", [2, 3]),
        ("ns", [None, 3]),
    ],
)
def test_a_unary_test_passes_these_values(test, passing):
    logic = table("FIRST", f"n => out \n {test} => true \n - => false")
    assert [n for n in (None, 1, 2, 3) if value_of(logic, "boolean", n=n, ns=(3, None))] == passing


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("for i in ns return i", "a “for” loop is beyond"),
        ("some i in ns satisfies i > 0", "“some” is beyond"),
        ("{a: 1}.a", "a context is beyond"),
        ("ns[1]", "a filter or index is beyond"),
        ("string length(s)", "the function “string length” is beyond"),
        ("n instance of number", "“instance of” is beyond"),
        ("function(a) a", "a function definition is beyond"),
        ("max(list: ns)", "naming an argument is beyond"),
        ("d.year", "the property “year” of a date is beyond"),
        ("ns = ns", "comparing a list as a whole is beyond"),
        ("[1..2]", "a range as a value is beyond"),
        ('date and time("2020-01-01T00:00:00")', "“date and time” is not supported"),
        ('date("2023-02-29")', "not a day in the calendar"),
        ('duration("P")', "not a duration"),
        ("agedd + 1", "nothing here is named “agedd”; did you mean “aged”?"),
        ("loan.rat", "no component “rat”; did you mean “rate”?"),
        ("s + 1", "“+” does not take a string and a number"),
        ('n = "1"', "it compares a number with a string"),
        ('if b then 1 else "a"', "it mixes a number with a string"),
        ("n and b", "a number where a boolean is needed"),
        ("1 +", "expected a value, but found the end"),
        ("1 2", "expected the end, but found “2”"),
        ('"open', "no closing quotation mark"),
        (r'"\uD83D"', "half of a surrogate pair"),
        ("(" * 5000 + "1" + ")" * 5000, "nested deeper than the limit"),
        ("-" * 5000 + "1", "nested deeper than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_the_rest_is_refused_by_name_and_place(text, message):
    with pytest.raises(InputError, match=r"^decision “Out”, in “") as raised:
        value_of(text, "number")
    assert message in str(raised.value)


def test_a_very_long_sum_is_evaluated():
    assert value_of(" + ".join(["aged"] * 3000), "number") == 120_000
