from datetime import date
from fractions import Fraction

import pytest

from rules.errors import InputError
from rules.language.bind import bind
from rules.language.evaluate import CannotEvaluate, evaluator
from rules.language.parse import parse
from rules.language.write import write
from tests.support.samples.expressions import SCOPE, VALUES


def value_of(text):
    return evaluator(bind(parse(text), SCOPE, None))(VALUES)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("1 / 3 * 3", 1),
        ("2 ** -2", Fraction(1, 4)),
        ("[round(2.5), round(-2.5), round(1.005, 2), round(15, -1)]", (3, -3, Fraction(101, 100), 20)),
        ("[-n // 2, -n % 2, n % -2, floor(-0.5), ceil(0.5), abs(-n)]", (-4, 1, -1, -1, 1, 7)),
        ("1 < n <= 7 != 8", True),
        ("[min(n, 3), max([n, 3]), sum([])]", (3, 7, 0)),
        ("'b' in word and len(word + 'd') == 4 and starts_with(lower(word), 'ab')", True),
        ("matches(word, '[A-Z][a-z]')", False),
        ("colour in ['red'] and colour not in ('blue',)", True),
        ("add_years(date(2000, 2, 29), 18)", date(2018, 2, 28)),
        ("add_months(date('2021-01-31'), 1)", date(2021, 2, 28)),
        ("years_between('2000-02-29', '2018-02-28')", 18),
        ("months_between('2021-01-31', '2021-02-27')", 0),
        ("days_between('2020-03-01', add_days('2020-03-01', -2))", -2),
        ("[u and false, u and true, u or true, u or false, not u]", (False, None, True, None, None)),
        ("[m + 1, m * 0, 1 if u else 1]", (None, None, None)),
        ("[m == 1, m != 1, m > 1, m in [1], m == m]", (None,) * 5),
        (
            "[m is unknown, m is none, quit is none, quit is unknown, n is not unknown]",
            (True, False, True, False, True),
        ),
        ("quit is not none and quit < '2020-01-01'", False),
        ("quit == '2020-01-01'", False),
        ("any(p.age < 5 for p in people)", True),
        ("all(p.age < 5 for p in people)", None),
        ("any(true for p in people if p.age < 5)", True),
        ("len([p for p in people if p.age < 5])", None),
        ("sum(p.age for p in people)", None),
        ("sum(p.age for p in people if p.age is not unknown)", 3),
        ("len([1 for a in people for b in people])", 4),
    ],
)
def test_evaluation_is_exact_and_three_valued(text, value):
    assert value_of(text) == value
    assert parse(write(parse(text))) == parse(text)


@pytest.mark.parametrize(
    "text", ["n / 0", "n % 0", "min([])", "quit < '2020-01-01'", "9 ** 9 ** 9", "add_years('2020-01-01', 9000)"]
)
def test_what_cannot_be_evaluated_is_the_oracles_fault(text):
    with pytest.raises(CannotEvaluate):
        value_of(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wrod == 'a'", "did you mean “word”"),
        ("colour == 'rde'", "did you mean “red”"),
        ("colour in ['red', 'bleu']", "did you mean “blue”"),
        ("n == 'a'", "compares a number with text"),
        ("any([] + [1])", "any takes a list of conditions"),
        ("n and u", "true or false is needed"),
        ("n + 1", "gives a number, not true or false"),
        ("out > 1", "only inputs may be used here"),
        ("before.n > 1", "belong in the “then” of a relation"),
        ("n = 1", "write == to compare"),
        ("n >", "ends too soon"),
        ("word == “a”", "straight quotes"),
        ("m is None", "write unknown"),
        ("quit - quit > 1", "days_between"),
        ("any(n > 1 for n in people)", "already names something"),
        ("matches(word, word)", "written out"),
        ("open('x')", "no function “open”"),
        ("__import__('os').getcwd()", "not part of the expression language"),
        ("word.__class__ == 1", "a group is needed"),
        ("(lambda: 1)", "not part of the expression language"),
        ("not " * 100 + "u", "nested deeper"),
        ("(" * 1000 + "u" + ")" * 1000, "nested"),
        ("u or " * 2000 + "u", "longer than the limit"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        bind(parse(text), SCOPE)
