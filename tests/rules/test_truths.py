"""The translation that proofs rest on, held to the evaluator: answers, states, rounding and tolerance included."""

from fractions import Fraction

import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.audit.reasoning.replies import Reply
from rules.contract.values import NONE, State
from rules.language.bind import bind
from rules.language.evaluate import CannotEvaluate, OutputNotGiven, UnusableAnswer, evaluator
from rules.language.parse import parse
from rules.language.terms import Terms, either, no
from rules.language.truths import Truths
from tests.rules.test_solver import SCOPE as INPUTS
from tests.rules.test_solver import conditions, forms, inputs, maybe_integers
from tests.support.oracles import scope_of

SCOPE = scope_of(
    "{n: {type: integer, may_be_unknown: true}, b: {type: boolean, may_be_unknown: true}}",
    """{y: {type: number, places: 1, may_be_unknown: true}, z: {type: number, tolerance: 0.5, may_be_none: true},
        r: {type: number, relative_tolerance: 0.2}, ok: {type: boolean, may_be_unknown: true},
        ys: {type: list, of: {type: integer, may_be_unknown: true}}, o: {type: integer, optional: true}}""",
).judging()
amounts = st.recursive(
    st.sampled_from(["y", "z", "r", "n", "1", "0.25", "o", "sum(ys)", "len(ys)"]),
    lambda inner: forms(["({} + {})", "({} * {})", "({} / {})", "max({}, {})", "({} if ok else {})"], inner, inner),
    max_leaves=2,
)
_TESTS = ["ok", "b", "y is unknown", "z == none", "y == (unknown if b else 1)", "n in ys", "ys == [1, n]", "ok == b"]
claims = st.recursive(
    st.sampled_from([*_TESTS, "all(i > 0 for i in ys)", "z in [1, 2]"])
    | forms(["{} == {}", "{} != {}", "{} < {}", "{} >= {}"], amounts, amounts),
    lambda inner: forms(["({} and {})", "({} or {})", "(not {})"], inner, inner),
    max_leaves=3,
)
quarters, maybe = st.integers(-8, 8).map(lambda count: Fraction(count, 4)), st.none() | st.booleans()
answers = st.fixed_dictionaries(
    {
        "y": st.none() | quarters,
        "z": st.just(NONE) | quarters,
        "r": quarters,
        "ok": maybe,
        "ys": st.lists(maybe_integers, max_size=2).map(tuple),
    }
)


def assert_agreement(tree, symbolic, known):
    try:
        truth = evaluator(tree)(symbolic | known)
        outcome = "state" if isinstance(truth, State) else {True: "true", False: "false", None: "open"}[truth]
    except OutputNotGiven:
        outcome = "missing"
    except (CannotEvaluate, UnusableAnswer):
        outcome = ""
    terms = Terms([tree])
    translated = Truths(terms, {name: terms.constant(value) for name, value in symbolic.items()}, known).truth(tree)
    agrees = getattr(translated, outcome) if outcome else no(either(*translated))
    is_exact = not terms.preferences or "o" not in terms.reading(tree)[0]
    for claim, wanted in [(agrees, z3.sat), *[(no(agrees), z3.unsat)] * is_exact]:
        solver = z3.SimpleSolver(ctx=terms.symbols.context)
        solver.add(terms.term(claim), *terms.constraints)
        assert solver.check() == wanted


@settings(max_examples=250)
@given(claims, answers, st.fixed_dictionaries({"n": maybe_integers, "b": maybe}))
def test_claims_on_answers_agree_with_the_evaluator(text, outputs, values):
    assert_agreement(bind(parse(text), SCOPE), Reply(SCOPE.outputs, outputs).seen, values)


@settings(max_examples=150)
@given(conditions, inputs)
def test_conditions_on_inputs_agree_with_the_evaluator(text, values):
    assert_agreement(bind(parse(text), INPUTS), values, {})
