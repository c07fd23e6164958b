"""Ask z3 for an input that satisfies some conditions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

import z3

from rules import shapes
from rules.contract.fields import Field
from rules.contract.numbers import is_number, places_of
from rules.contract.values import Values
from rules.errors import InputError
from rules.language import tree as t
from rules.language.calendars import MONTH_FUNCTIONS, Days, Months
from rules.language.symbols import BeyondSolver, Symbols, read_back
from rules.language.translate import Translator

LEAST_PLACES = 6
SHORT_LIST, NESTED_LIST, LONG_LIST = 3, 5, 40


@dataclass
class Budget:
    """Counted in z3's own steps, not seconds, so that a slower machine finds the same inputs."""

    for_each_query: int = 1_000_000
    left: int = 2_000_000


def solve(fields: dict[str, Field], conditions: Sequence[t.Node], budget: Budget | None = None) -> Values | None:
    """Values for the fields that the conditions name, or None where none was found, which proves nothing.

    A condition that cannot be translated is left out, so the caller must check the result with the evaluator.
    """
    whole, budget = t.all_of(*conditions), budget or Budget()
    named = t.names_in(whole)
    used = {name: field for name, field in fields.items() if name in named}
    may_be_longer = _adds_up(whole) and any(part.of for field in used.values() for part in field.parts())
    longer = [NESTED_LIST if _loop_depth(whole) > 1 or _has_nested_lists(used) else LONG_LIST] if may_be_longer else []
    for length in (SHORT_LIST, *longer):
        if budget.left > 0 and (found := _query(used, whole, length, budget)) is not None:
            return found if _storable(found) else None
    return None


def _query(fields: dict[str, Field], whole: t.Node, list_length: int, budget: Budget) -> Values | None:
    constants = t.constants_in(whole)
    places = max([LEAST_PLACES, *((places_of(number) or 0) + 3 for number in filter(is_number, constants))])
    by_month = any(isinstance(node, t.Call) and node.function in MONTH_FUNCTIONS for node in whole.walk())
    dates = [value for value in constants if isinstance(value, date)]
    symbols = Symbols(list_length, places, dates, Months if by_month else Days)
    names = {name: symbols.declare(field) for name, field in fields.items()}
    translator = Translator(symbols, names)

    solver = z3.SimpleSolver(ctx=symbols.context)
    # Left to itself, z3 would swallow Ctrl-C and report that it found nothing.
    solver.set(rlimit=budget.for_each_query, random_seed=0, ctrl_c=False)
    for condition in t.conjuncts(whole):
        with suppress(BeyondSolver):
            solver.add(translator.holds(condition))
    solver.add(*symbols.constraints)
    outcome = solver.check()
    # Building the terms in Python is work too, which z3 does not count.
    budget.left -= solver.statistics().get_key_value("rlimit count") + symbols.effort
    if outcome != z3.sat:
        return None
    return {name: read_back(solver.model(), symbols.calendar, fields[name], symbol) for name, symbol in names.items()}


def _adds_up(node: t.Node) -> bool:
    """Whether a longer list might satisfy what a short one cannot."""
    if isinstance(node, t.Compare) and node.operator == "==" and node.right == t.Literal(1):
        return False
    return (isinstance(node, t.Call) and node.function in ("sum", "len")) or any(map(_adds_up, node.children()))


def _loop_depth(node: t.Node) -> int:
    own = len(node.loops) if isinstance(node, t.Comprehension) else 0
    return own + max(map(_loop_depth, node.children()), default=0)


def _has_nested_lists(fields: dict[str, Field]) -> bool:
    lists = [part.of for field in fields.values() for part in field.parts() if part.of]
    return any(inner.of for item in lists for inner in item.parts())


def _storable(value: object) -> bool:
    if isinstance(value, dict | tuple):
        return all(map(_storable, value.values() if isinstance(value, dict) else value))
    try:
        shapes.storable(str(value))
    except InputError:
        return False
    return True
