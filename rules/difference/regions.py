"""Whether one condition takes in another."""

from contextlib import suppress
from datetime import date

from rules.checking.spaces import every_input, is_small
from rules.contract.fields import Field
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values
from rules.difference.changes import Effect, reach
from rules.errors import InputError
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.evaluate import ORDERINGS, CannotEvaluate, UnusableAnswer, evaluator
from rules.language.scope import Scope

MOST_TRIED = 5000
SOLVER_STEPS = 3_000_000
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


def follows(known: t.Node, wanted: t.Node) -> bool:
    """From their forms alone. False proves nothing."""
    if wanted in (known, t.TRUE):
        return True
    if parts := _parts(wanted, "and"):
        return all(follows(known, part) for part in parts)
    if parts := _parts(known, "or"):
        return all(follows(part, wanted) for part in parts)
    # Taking both apart at once could take exponential time, so only one is.
    if (parts := _parts(wanted, "or")) and any(_is_met(known, part) for part in parts):
        return True
    return _is_met(known, wanted)


def _parts(node: t.Node, joint: str) -> tuple[t.Node, ...]:
    if isinstance(node, t.Chain) and joint == "and":
        return node.links
    return node.operands if isinstance(node, t.Logic) and node.operator == joint else ()


def _is_met(known: t.Node, wanted: t.Node) -> bool:
    if parts := _parts(wanted, "and"):
        return all(_is_met(known, part) for part in parts)
    if parts := _parts(known, "and"):
        return any(_is_met(part, wanted) for part in parts)
    return known == wanted or _is_tighter(known, wanted)


def _bound(node: t.Node) -> tuple[t.Node, str, Value] | None:
    if isinstance(node, t.Compare) and node.operator in _MIRRORED:
        for subject, sign, limit in (
            (node.left, node.operator, node.right),
            (node.right, _MIRRORED[node.operator], node.left),
        ):
            if isinstance(limit, t.Literal) and (is_number(limit.value) or isinstance(limit.value, date)):
                return subject, sign, limit.value
    return None


def _is_tighter(known: t.Node, wanted: t.Node) -> bool:
    first, second = _bound(known), _bound(wanted)
    if not first or not second or first[0] != second[0] or second[1] == "==":
        return False
    (_, sign, limit), (_, wanted_sign, wanted_limit) = first, second
    if (sign != "==" and sign[0] != wanted_sign[0]) or isinstance(limit, date) != isinstance(wanted_limit, date):
        return False
    return bool(ORDERINGS[wanted_sign](limit, wanted_limit) or (limit == wanted_limit and "=" not in sign))


class Regions:
    """Compares conditions on the inputs. Past a bound on its effort, it says only that it cannot tell."""

    def __init__(self) -> None:
        self.tries_left, self.steps_left = 100 * MOST_TRIED, SOLVER_STEPS

    def compare(
        self, old: t.Node, new: t.Node, scope: Scope, subject: str, *, wider_is: Effect, unknown_is_in: bool = False
    ) -> tuple[Effect, str]:
        lost, gained = (self._has_more(one, other, scope, unknown_is_in) for one, other in ((old, new), (new, old)))
        if (gained if wider_is == Effect.WEAKER else lost) is None:
            return Effect.UNCLEAR, f"{subject} was changed"
        if lost is False and gained is False:
            return Effect.NEUTRAL, f"{subject} was reworded"
        if (lost and gained is None) or (gained and lost is None):
            return Effect.WEAKER, f"{subject} was {'narrowed' if lost else 'widened'}, at least in part"
        return reach(lost is not False, gained is not False, subject, wider_is=wider_is)

    def _has_more(self, one: t.Node, other: t.Node, scope: Scope, unknown_is_in: bool) -> bool | None:
        """Whether some input lies in `one` and not in `other`, or None where that was not settled."""
        if follows(one, other):
            return False
        with suppress(InputError, CannotEvaluate, UnusableAnswer):
            one, other = bind(one, scope), bind(other, scope)
            if follows(one, other):
                return False
            in_one, in_other = evaluator(one), evaluator(other)
            outside = (False,) if unknown_is_in else (False, None)

            def parts_them(given: Values) -> bool:
                return in_one(given) not in outside and in_other(given) in outside

            named = t.names_in(t.all_of(one, other))
            fields = {name: spec for name, spec in scope.fields.items() if name in named}
            if self.tries_left > 0 and is_small(fields, MOST_TRIED):
                inputs = list(every_input(fields))
                self.tries_left -= len(inputs)
                return any(map(parts_them, inputs))
            if (found := self._solve(fields, [one, t.Not(other)])) and parts_them(found):
                return True
        return None

    def _solve(self, fields: dict[str, Field], conditions: list[t.Node]) -> Values | None:
        from rules.language.solver import Budget, solve  # z3 is slow to load, and seldom needed here.

        budget = Budget(left=self.steps_left)
        found = solve(fields, conditions, budget)
        self.steps_left = budget.left
        return found
