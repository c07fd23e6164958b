"""Ask z3 for an input that satisfies some conditions."""

from collections.abc import Sequence
from contextlib import suppress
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

# Counted in z3's own steps, not seconds, so that a slower machine finds the same inputs.
RESOURCE_LIMIT = 1_000_000
LEAST_PLACES = 6
SHORT_LIST, LONGEST_LIST = 3, 25


def solve(fields: dict[str, Field], conditions: Sequence[t.Node]) -> Values | None:
    """Values for the fields that the conditions name, or None where none was found, which proves nothing.

    A condition that cannot be translated is left out, so the caller must check the result with the evaluator.
    """
    whole = t.all_of(*conditions)
    constants = t.constants_in(whole)
    numbers, dates = list(filter(is_number, constants)), [value for value in constants if isinstance(value, date)]
    places = max([LEAST_PLACES, *((places_of(number) or 0) + 3 for number in numbers)])
    length = max([SHORT_LIST, *(int(number) + 1 for number in numbers if number < LONGEST_LIST)])
    if _loop_depth(whole) > 1:
        length = min(length, SHORT_LIST + 2)
    by_month = any(isinstance(node, t.Call) and node.function in MONTH_FUNCTIONS for node in whole.walk())
    symbols, used = Symbols(length, places, dates, Months() if by_month else Days()), t.names_in(whole)
    names = {name: symbols.declare(field) for name, field in fields.items() if name in used}
    translator = Translator(symbols, names)

    solver = z3.SimpleSolver(ctx=symbols.context)
    solver.set(rlimit=RESOURCE_LIMIT, random_seed=0)
    for condition in t.conjuncts(whole):
        with suppress(BeyondSolver):
            solver.add(translator.holds(condition))
    solver.add(*symbols.constraints)
    if solver.check() != z3.sat:
        return None
    found = {name: read_back(solver.model(), symbols.calendar, fields[name], symbol) for name, symbol in names.items()}
    return found if _storable(found) else None


def _loop_depth(node: t.Node) -> int:
    own = len(node.loops) if isinstance(node, t.Comprehension) else 0
    return own + max(map(_loop_depth, node.children()), default=0)


def _storable(value: object) -> bool:
    if isinstance(value, dict | tuple):
        return all(map(_storable, value.values() if isinstance(value, dict) else value))
    try:
        shapes.storable(str(value))
    except InputError:
        return False
    return True
