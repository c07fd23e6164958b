"""Many combinations of a few values for each slot, written as requests at the cost of one string's formatting."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from operator import getitem
from random import Random

from rules.candidates.answers import request
from rules.comparing.panel import Panel
from rules.comparing.slots import Slot, replaced
from rules.contract.values import Value, Values

Rows = Iterable[tuple[int, ...]]
SURE = 14  # Tries of each combination by chance, which miss it about once in a million.


def sweep(panel: Panel, base: Values, columns: dict[Slot, list[Value]], rows: Rows) -> None:
    """Each row holds, for each slot, the position of its value in that slot's column. `base` supplies the rest."""
    marked = base
    for at, slot in enumerate(columns):
        marked = replaced(marked, slot.path, f"\0{at}\0")
    skeleton = request(panel.contract.inputs, marked).replace("{", "{{").replace("}", "}}")
    form = re.sub(r'"\\u0000([0-9]+)\\u0000"', r"{\1}", skeleton).format
    written = [[request({"v": slot.spec}, {"v": value})[5:-1] for value in values] for slot, values in columns.items()]
    paths, values = [slot.path for slot in columns], list(columns.values())
    names = [str(path[0]) for path in paths] if all(len(path) == 1 for path in paths) else []

    def key_of(row: tuple[int, ...]) -> str:
        return form(*map(getitem, written, row))

    def given_of(row: tuple[int, ...]) -> Values:
        if names:
            return base | dict(zip(names, map(getitem, values, row), strict=True))
        given = base
        for path, value in zip(paths, map(getitem, values, row), strict=True):
            given = replaced(given, path, value)
        return given

    panel.sweep(rows, key_of, given_of)


def by_chance(sizes: Sequence[int], rows: int, random: Random) -> Rows:
    return zip(*(random.choices(range(size), k=rows) for size in sizes), strict=True)


def every_triple(sizes: Sequence[int], random: Random) -> Rows:
    """Rows in which any three columns take every combination of their values, by the shortest of three ways."""
    prime = next(n for n in count(max(*sizes, len(sizes), 3)) if all(n % factor for factor in range(2, n)))
    chance = SURE * math.prod(sorted(sizes)[-3:])
    if math.prod(sizes) <= min(chance, prime**3):
        return product(*map(range, sizes))
    return by_chance(sizes, chance, random) if chance < prime**3 else _orthogonal(sizes, prime, random)


def _orthogonal(sizes: Sequence[int], prime: int, random: Random) -> Iterator[tuple[int, ...]]:
    """A row for each quadratic over the integers modulo a prime: exactly one passes through any three points."""
    symbols = [random.sample([at % size for at in range(prime)], prime) * 2 for size in sizes]
    for square, linear in product(range(prime), repeat=2):
        starts = [(square * at * at + linear * at) % prime for at in range(len(sizes))]
        yield from zip(*(each[start : start + prime] for each, start in zip(symbols, starts, strict=True)), strict=True)
