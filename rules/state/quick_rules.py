"""The quick way through a rule that is an equation of sums and products: a column at a time, in exact decimals.

A row that it cannot settle, and any other rule, goes to the expression language.
"""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, localcontext
from itertools import chain, islice, repeat
from typing import Any

from rules.contract.numbers import is_number, numeral, places_of
from rules.language import tree as t
from rules.state.paired import Paired
from rules.state.rule_names import RuleNames

_EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_UNUSABLE = Decimal("NaN")  # It spreads through arithmetic, and equals nothing.
_CHUNK, _MOST_PLACES = 5000, 30
_FAR = Decimal("1e-12")  # Sides that are relatively further apart differ even when rounded to a float's digits.
HOLDS, UNSURE, BROKEN = range(3)


class _TooHard(Exception):
    pass


def _decimal(value: Any) -> int | Decimal:
    if isinstance(value, float):
        return found if (found := Decimal(repr(value))).is_finite() else _UNUSABLE
    return value if isinstance(value, int | Decimal) else _UNUSABLE


def _decimals(values: Iterator[Any]) -> Iterator[Iterable[Any]]:
    while chunk := list(islice(values, _CHUNK)):
        if (types := set(map(type, chunk))) == {int}:
            yield chunk
        elif types <= {int, float} and math.isfinite(sum(chunk)):
            yield map(Decimal, map(repr, chunk))
        else:
            distinct = set(chunk)
            yield map(dict(zip(distinct, map(_decimal, distinct), strict=True)).__getitem__, chunk)


class _Columns:
    def __init__(self, table: Paired, children: dict[str, Paired], names: RuleNames, side: str) -> None:
        self.table, self.children, self.names, self.side = table, children, names, side

    def stored(self, table: Paired, column: str) -> Iterator[Any]:
        return chain.from_iterable(_decimals(table.spools[self.side].values(column)))

    def of(self, node: t.Node, loop: tuple[str, Paired] | None = None) -> Iterator[Any]:
        """The node's value for each row of the table, or within a loop for each row that refers to it."""
        match node:
            case t.Literal(value) if is_number(value) and places_of(value) is not None:
                return repeat(Decimal(numeral(value)))
            case t.Name(name) if not loop and name in self.names.columns:
                return self.stored(self.table, self.names.columns[name])
            case t.Member(t.Name(variable), name) if loop and variable == loop[0]:
                return self.stored(loop[1], self.names.members[loop[1].plan.name][name])
            case t.Arithmetic(sign, left, right) if sign in _SIGNS:
                return map(_SIGNS[sign], self.of(left, loop), self.of(right, loop))
            case t.Call("round", (amount, t.Literal(int() as places))) if 0 <= places <= _MOST_PLACES:
                return map(_EXACT.quantize, self.of(amount, loop), repeat(Decimal(1).scaleb(-places)))
            case t.Call("len", (t.Name(name),)) if not loop and name in self.children:
                return self.totals(self.children[name], repeat(1))
            case t.Call("sum", (t.Comprehension(element, (t.Loop(variable, t.Name(name), None),)),)) if not loop:
                return self.totals(self.children[name], self.of(element, (variable, self.children[name])))
        raise _TooHard

    def totals(self, child: Paired, amounts: Iterator[Any]) -> Iterator[Any]:
        links = child.links_to(self.table, self.side)
        if len(links) > 1:
            raise _TooHard
        totals: list[Any] = [0] * len(self.table.identity[self.side])  # Its last few take what refers to no row.
        for owner, amount in zip(links[0], amounts, strict=False):
            totals[owner] += amount
        return iter(totals)


def _outcome(left: Any, right: Any) -> int:
    if left == right:
        return HOLDS
    return BROKEN if abs(left - right) > abs(left) * _FAR else UNSURE


def quick_outcomes(
    tree: t.Node, table: Paired, children: dict[str, Paired], names: RuleNames, side: str
) -> Sequence[int] | None:
    """For each row, what is known of the bound rule. All that it names must be numbers."""
    if not (isinstance(tree, t.Compare) and tree.operator == "=="):
        return None
    columns = _Columns(table, children, names, side)
    with localcontext(_EXACT):
        try:
            outcomes = map(_outcome, columns.of(tree.left), columns.of(tree.right))
        except _TooHard:
            return None
        return bytes(islice(outcomes, table.size[side]))
