"""Facts at particular inputs, put to z3. It is used where the answers are too many to list and guessing has failed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import z3

from rules.audit.reasoning.facts import Fact, Point, Undecided
from rules.audit.reasoning.replies import Reply, has_part
from rules.contract.fields import Field
from rules.contract.numbers import FLOAT_DIGITS, is_number, size
from rules.contract.values import Value
from rules.language import tree as t
from rules.language.likeness import between, in_range, same
from rules.language.symbols import BeyondSolver
from rules.language.terms import Condition, Held, Terms, both, choose, either, no
from rules.language.truths import Truths
from rules.oracle.expectations import Expectation

STEPS = 400_000  # z3's own, for one question, so that a slower machine gets the same result.
STEPS_FOR_A_FACT = 10_000
SHORT_LIST, LONG_LIST = 3, 20
# Of the greatest figure in the facts: a float's error in an answer a thousand times as great. A share of each answer
# itself would be exact, but the solver cannot follow that along a chain of more than two or three steps.
BLUR = Fraction(1000, 10 ** (FLOAT_DIGITS - 1))


def new_solver(terms: Terms, steps: int = STEPS) -> Any:
    solver = z3.SimpleSolver(ctx=terms.symbols.context)
    solver.set(rlimit=steps, random_seed=0, ctrl_c=False)
    return solver


def is_satisfiable(solver: Any, *assumptions: Any) -> bool:
    try:
        outcome = solver.check(*assumptions)
    except z3.Z3Exception:  # As when it runs out of memory.
        raise Undecided from None
    if outcome == z3.unknown:
        raise Undecided
    return bool(outcome == z3.sat)


def _within(value: Value) -> Iterator[Value]:
    """Itself, and all its items and fields."""
    yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        yield from _within(inner)


def _lengths(value: Value) -> Iterator[int]:
    return (len(each) for each in _within(value) if isinstance(each, tuple))


class Problem:
    """Translates the facts once, to be asked about any of them. With `floats`, answers may be binary floats."""

    def __init__(self, outputs: dict[str, Field], facts: Sequence[Fact], *, floats: bool = False) -> None:
        expected = [wanted.values for fact in facts if not fact.rule for wanted in fact.case.expect.values()]
        longest = max([SHORT_LIST, *(length for values in expected for value in values for length in _lengths(value))])
        rules = dict.fromkeys(fact.rule for fact in facts if fact.rule)
        self.outputs, self.terms = outputs, Terms([rule.claim.then for rule in rules], min(longest, LONG_LIST))
        terms = self.terms
        if floats and has_part(outputs, lambda part: part.type == "number"):
            written = [value for rule in rules for value in t.constants_in(rule.claim.then)]
            read = [fact.values.get(name) for fact in facts if fact.rule for name in fact.rule.reads]
            figures = filter(is_number, _within((1, *expected, *written, *read)))
            terms.allow_floats(BLUR * max(map(size, figures)))
        self.answers = {point: self._declare() for point in dict.fromkeys(p for fact in facts for p in fact.points)}
        self.switches = {fact: terms.boolean() for fact in facts}
        self.solver = new_solver(terms, STEPS + STEPS_FOR_A_FACT * len(facts))
        self.solver.add(*(terms.term(either(no(on), self._is_met(fact))) for fact, on in self.switches.items()))
        self.solver.add(*terms.constraints)

    def _declare(self) -> dict[str, Held]:
        answer = {name: self.terms.declare(spec, answer=True) for name, spec in self.outputs.items()}
        self.terms.constraints += [self.terms.term(in_range(self.terms, answer[n], s)) for n, s in self.outputs.items()]
        return answer

    def _is_met(self, fact: Fact) -> Condition:
        if fact.rule:
            sides = zip(fact.rule.sides, fact.points, strict=True)
            names = {side + name: held for side, point in sides for name, held in self.answers[point].items()}
            passes = Truths(self.terms, names, fact.values).truth(fact.rule.claim.then).passes
        else:
            answer, expected = self.answers[fact.points[0]], fact.case.expect
            passes = both(*(self._meets(answer[n], expected[n], self.outputs[n]) for n in expected if n in answer))
        return no(passes) if fact.negated else passes

    def _meets(self, held: Held, wanted: Expectation, spec: Field) -> Condition:
        terms, values = self.terms, wanted.values
        if wanted.form in ("about", "between"):
            low, high = (
                (values[0] - wanted.within, values[-1] + wanted.within) if wanted.within else (values[0], values[-1])
            )
            return both(held.has_value, between(terms, held.value, low, high, spec))
        try:
            alike = either(*(same(terms, held, terms.constant(value, answer=True), spec)[0] for value in values))
        except BeyondSolver:
            return terms.boolean()
        may_be_as_long = any(length > terms.symbols.list_length for value in values for length in _lengths(value))
        alike = choose(held.longer, may_be_as_long and terms.boolean(), alike)
        return no(alike) if wanted.form == "not" else alike

    def conflict(self, facts: Sequence[Fact]) -> list[Fact] | None:
        """Some of the facts that cannot be met together, or None where the solver finds answers that meet them."""
        wanted = set(facts)  # Left free, the others would stay on from the last question, and could make this one hard.
        switches = [on if fact in wanted else z3.Not(on) for fact, on in self.switches.items()]
        if self.terms.floats is not False and is_satisfiable(self.solver, no(self.terms.floats), *switches):
            return None
        if is_satisfiable(self.solver, *switches):
            return None
        core = {switch.get_id() for switch in self.solver.unsat_core()}
        return [fact for fact in facts if self.switches[fact].get_id() in core] or list(facts)

    def replies(self, facts: Sequence[Fact]) -> dict[Point, Reply]:
        """The answers last found. The evaluator must agree that they meet the facts."""
        for attempt in range(2):
            if attempt and not is_satisfiable(self.solver, *self.terms.preferences, *map(self.switches.get, facts)):
                break
            replies = self._read()
            if all(fact.is_met(self.outputs, *map(replies.__getitem__, fact.points)) for fact in facts):
                return replies
        raise Undecided

    def _read(self) -> dict[Point, Reply]:
        model, terms = self.solver.model(), self.terms
        from_float = terms.floats is not False and z3.is_true(model.eval(terms.floats))
        try:
            return {
                point: Reply(
                    self.outputs, {n: terms.read(model, s, answer[n]) for n, s in self.outputs.items()}, from_float
                )
                for point, answer in self.answers.items()
            }
        except ValueError:
            raise Undecided from None

    def could_differ(self, points: Sequence[Point], replies: dict[Point, Reply]) -> list[Point]:
        """Some of the points that can be answered otherwise with every fact met. If it gives none, none can."""
        terms, switch = self.terms, self.terms.boolean()
        differences = {
            point: no(
                both(
                    *(
                        both(no(held.longer), same(terms, held, terms.constant(replies[point].seen[name]), None)[0])
                        for name, held in self.answers[point].items()
                    )
                )
            )
            for point in points
        }
        self.solver.add(terms.term(either(no(switch), *differences.values())))
        if not is_satisfiable(self.solver, switch, *self.switches.values()):
            return []
        model = self.solver.model()
        return [point for point, term in differences.items() if z3.is_true(model.eval(terms.term(term), True))]
