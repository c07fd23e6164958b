"""One table's rows on both sides, and which of them are the same thing."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from typing import Any

from rules.state.database import Row
from rules.state.findings import GOLD, SIDES, STORE
from rules.state.plan import TablePlan
from rules.state.spool import Spool, shortened
from rules.state.values import Reading, plain

# What a reference may point at besides a row. They index the last items of an identity array, which are themselves.
CIRCLE, NOWHERE, NULL = _SPECIAL = (-3, -2, -1)
UNPAIRED = -1
PAIRED, MISSING, EXTRA, AMBIGUOUS = range(4)
MAX_KEY_SHOWN = 6


def numbers(values: Any = ()) -> "array[int]":
    return array("i", values)


def where(truths: Any, rows: Sequence[int]) -> "array[int]":
    return numbers(compress(rows, truths))


class Paired:
    """Each row has an *identity*, which is the same on both sides for the same thing.

    A gold row's identity is its position. A store row has its partner's, or else one past all of the gold's. Rows
    that share a key share an identity. References are compared by the identities that they point at.
    """

    def __init__(self, plan: TablePlan, spools: dict[str, Spool], readings: dict[str, Reading]) -> None:
        self.plan, self.spools, self.readings = plan, spools, readings
        self.size = {side: len(spools[side]) for side in SIDES}
        golds, total = self.size[GOLD], sum(self.size.values())
        self.identity = {GOLD: numbers(range(golds)), STORE: numbers(range(golds, total))}
        for identities in self.identity.values():
            identities.extend(_SPECIAL)
        self.partner = numbers([UNPAIRED]) * golds
        self.standing = bytearray([MISSING]) * golds + bytearray([EXTRA]) * self.size[STORE]
        self.differs = bytearray(total)
        self.repeats: dict[str, dict[int, int]] = {GOLD: {}, STORE: {}}
        self.targets: dict[str, Paired] = {}
        self.pointers: dict[str, dict[str, array[int]]] = {GOLD: {}, STORE: {}}
        self.is_paired = False

    def pair(self, gold_row: int, store_row: int) -> None:
        self.standing[self.size[GOLD] + store_row] = self.standing[gold_row] = PAIRED
        self.identity[STORE][store_row], self.partner[gold_row] = gold_row, store_row

    def rows_standing(self, side: str, standing: int) -> "array[int]":
        start = 0 if side == GOLD else self.size[GOLD]
        return where(map(standing.__eq__, self.standing[start : start + self.size[side]]), range(self.size[side]))

    def follow(self, column: str, target: "Paired", to: str) -> dict[str, Any]:
        """Find the row that each reference points at. Gives a value that several rows of a side have as their id."""
        self.targets[column], shared = target, {}
        for side in SIDES:
            ids = target.spools[side]
            rows: dict[Any, int] = dict(zip(ids.values(to), range(len(ids)), strict=True))
            if len(rows) < len(ids):
                repeated = (one for row, one in enumerate(ids.values(to)) if one is not None and rows[one] != row)
                if (first := next(repeated, None)) is not None:
                    shared[side] = first
            rows[None] = NULL
            self.pointers[side][column] = numbers(map(rows.get, self.spools[side].values(column), repeat(NOWHERE)))
        return shared

    def links_to(self, other: "Paired", side: str) -> list[Sequence[int]]:
        return [self.pointers[side][column] for column, target in self.targets.items() if target is other]

    def comparable(self, side: str, column: str, rows: Sequence[int]) -> Iterator[Any]:
        """Values that are equal across the sides just where the column agrees. The rows must be in order."""
        if column not in self.targets:
            values = self.spools[side].values(column, rows)
            return map(shortened, values) if any(column in spool.long for spool in self.spools.values()) else values
        pointers = self.pointers[side][column]
        picked = pointers if len(rows) == len(pointers) else numbers(map(pointers.__getitem__, rows))
        identities = map(self.targets[column].identity[side].__getitem__, picked)
        if NOWHERE not in picked:
            return identities
        stored = self.spools[side].values(column, rows)
        return ((value,) if found == NOWHERE else found for found, value in zip(identities, stored, strict=True))

    def shown(self, side: str, column: str, row: int, depth: int = 0) -> Any:
        """A value as findings give it. A reference is the key of what it points at, unless its id cannot differ."""
        target = self.targets.get(column)
        if target and not target.plan.identical and (pointer := self.pointers[side][column][row]) >= 0:
            return target.key(side, pointer, depth + 1) if depth < MAX_KEY_SHOWN else "…"
        return plain(self.spools[side].value(column, row), self.readings[column].kind)

    def key(self, side: str, row: int, depth: int = 0) -> dict[str, Any]:
        """A paired row always goes by the gold's key."""
        if side == STORE and self.identity[STORE][row] < self.size[GOLD]:
            side, row = GOLD, self.identity[STORE][row]
        return {column: self.shown(side, column, row, depth) for column in self.plan.key}

    def whole(self, side: str, row: int) -> dict[str, Any]:
        return {column: self.shown(side, column, row) for column in self.plan.compared}

    def locator(self, side: str, row: int) -> Row | None:
        columns = [*filter(None, [self.plan.id]), *self.plan.key, *self.plan.refers]
        return None if row == UNPAIRED else {column: self.spools[side].value(column, row) for column in columns}

    def about(self, gold_row: int) -> dict[str, Any]:
        """What every finding about this row says."""
        return {
            "table": self.plan.name,
            "key": self.key(GOLD, gold_row),
            "gold_row": self.locator(GOLD, gold_row),
            "store_row": self.locator(STORE, self.partner[gold_row]),
        }
