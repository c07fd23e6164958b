"""The solver's translation, held to the evaluator."""

from datetime import date
from fractions import Fraction

import pytest
import z3
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.contract.values import NONE, first_violation
from rules.language.bind import bind
from rules.language.calendars import MONTH_FUNCTIONS, Days, Months
from rules.language.evaluate import CannotEvaluate, evaluator
from rules.language.parse import parse
from rules.language.solver import solve
from rules.language.symbols import Symbol, Symbols
from rules.language.translate import Translator
from tests.support.oracles import scope_of

SCOPE = scope_of("""
    n: {type: integer, may_be_unknown: true}
    x: {type: number, may_be_none: true}
    b: {type: boolean, may_be_unknown: true}
    d: {type: date}
    e: {type: date}
    s: {type: text}
    ns: {type: list, of: {type: integer, may_be_unknown: true}}
""")


def forms(templates, *parts):
    return st.builds(lambda template, *filled: template.format(*filled), st.sampled_from(templates), *parts)


_NUMBER_LEAVES = ["n", "x", "3", "-2", "0.5", "len(s)", "len(ns)", "sum(ns)", "max(ns)", "sum(i for i in ns if i > 0)"]
_DATE_LEAVES = [
    "days_between(d, e)",
    "months_between(d, e)",
    "years_between(d, e)",
    "days_between(add_months(d, 13), e)",
    "months_between(add_days(d, 1), add_days(e, 40))",
]
_NUMBER_FORMS = [
    "({} + {})",
    "({} - {})",
    "({} * {})",
    "({} / {})",
    "({} // {})",
    "({} % {})",
    "min({}, {})",
    "({} if b else {})",
]
numbers = st.recursive(
    st.sampled_from(_NUMBER_LEAVES + _DATE_LEAVES),
    lambda inner: forms(
        [*_NUMBER_FORMS, "round({})", "round({}, 1)", "floor({})", "ceil({})", "abs({})", "(-{})"], inner, inner
    ),
    max_leaves=3,
)
_TESTS = [
    "b",
    "n is unknown",
    "x is none",
    "'a' in s",
    "matches(s, '[ab]+c?')",
    "n in ns",
    "all(i > 0 for i in ns)",
    "d < e",
]
conditions = st.recursive(
    st.sampled_from(_TESTS) | forms(["{} == {}", "{} != {}", "{} < {}", "{} >= {}"], numbers, numbers),
    lambda inner: forms(["({} and {})", "({} or {})", "(not {})"], inner, inner),
    max_leaves=3,
)
maybe_integers = st.none() | st.integers(-5, 5)
days = st.dates(date(1999, 1, 1), date(2005, 1, 1)) | st.sampled_from(
    [date(2000, 2, 29), date(2001, 2, 28), date(2000, 1, 31)]
)
inputs = st.fixed_dictionaries(
    {
        "n": maybe_integers,
        "x": st.just(NONE) | st.integers(-50, 50).map(lambda quarters: Fraction(quarters, 4)),
        "b": st.none() | st.booleans(),
        "d": days,
        "e": days,
        "s": st.text("abc\\", max_size=3),
        "ns": st.lists(maybe_integers, max_size=3).map(tuple),
    }
)


def pinned(symbols, field, value):
    if isinstance(value, tuple):
        return Symbol([(symbols.true, pinned(symbols, field.of, item)) for item in value], symbols.false, symbols.false)
    state = symbols.constant(value)
    return state if state.value is not None else Symbol(symbols.declare(field).value, state.unknown, state.none)


@settings(max_examples=300)
@given(conditions, inputs)
def test_the_translation_agrees_with_the_evaluator(text, values):
    tree = bind(parse(text), SCOPE)
    try:
        truth = evaluator(tree)(values)
    except CannotEvaluate:
        assume(False)
    symbols = Symbols(3, 6, [], Months if any(name in text for name in MONTH_FUNCTIONS) else Days)
    translator = Translator(
        symbols, {name: pinned(symbols, SCOPE.inputs[name], value) for name, value in values.items()}
    )
    term = translator.term(tree)
    agrees = term.unknown if truth is None else translator.is_(term, truth)
    for claim, outcome in ((agrees, z3.sat), (z3.Not(agrees), z3.unsat)):
        solver = z3.SimpleSolver(ctx=symbols.context)
        solver.add(claim, *symbols.constraints)
        assert solver.check() == outcome


@pytest.mark.parametrize(
    "text",
    [
        "n * 7 + 3 == 864195",
        "x is not none and x * 4 == 0.0000005",
        "years_between(d, e) == 18 and days_between(d, e) == 6574",
        "starts_with(s, 'é\\\\u{41}') and len(s) == 9",
        "len(ns) == 9 and sum(ns) == 1234 and all(i > 100 for i in ns)",
        "b is unknown and x is none",
    ],
)
def test_it_finds_what_chance_would_not(text):
    tree = bind(parse(text), SCOPE)
    found = solve(SCOPE.inputs, [tree])
    assert evaluator(tree)(found) is True
    assert not first_violation({name: SCOPE.inputs[name] for name in found}, found)
    assert solve(SCOPE.inputs, [tree]) == found


def test_it_finds_nothing_where_there_is_nothing():
    assert solve(SCOPE.inputs, [bind(parse("n > 3 and n < 4"), SCOPE)]) is None
