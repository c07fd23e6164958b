"""The ways in which a list may be misread, and the shapes of list that show them."""

from collections.abc import Callable, Iterator
from itertools import combinations
from operator import itemgetter

from rules.comparing.slots import is_known
from rules.contract.fields import Field
from rules.contract.values import Value

ORDER, REPEATS, CHOICE = "order", "repeats", "choice"
Items = tuple[Value, ...]


def _parts(item: Field, items: Items) -> Iterator[tuple[str, Field, Callable[[Value], Value]]]:
    """The single values that every one of the items has."""
    if not all(map(is_known, items)):
        return
    parts: list[tuple[str, Field, Callable[[Value], Value]]] = [("", item, lambda each: each)]
    for name, spec, read in [(name, spec, itemgetter(name)) for name, spec in item.fields.items()] or parts:
        if not spec.of and not spec.fields and all(is_known(read(each)) for each in items):
            yield name, spec, read


def rereadings(item: Field, items: Items) -> Iterator[tuple[str, Items]]:
    """The list as a mistaken program would see it. Each name opens with ORDER, REPEATS or CHOICE."""
    if len(items) < 2:
        return
    yield f"{ORDER} reversed", items[::-1]
    yield f"{CHOICE} first", items[:1]
    yield f"{CHOICE} last", items[-1:]
    for name, spec, read in _parts(item, items):
        if spec.type in ("date", "text") or not name:
            yield f"{REPEATS} of {name}", tuple({read(each): each for each in items}.values())
        if spec.type == "date" or (spec.is_numeric and not any(each.type == "date" for each in item.parts())):
            ordered = tuple(sorted(items, key=read))
            yield f"{ORDER} rising {name}", ordered
            yield f"{ORDER} falling {name}", ordered[::-1]
            yield f"{CHOICE} least {name}", ordered[:1]
            yield f"{CHOICE} greatest {name}", ordered[-1:]


def repeats(item: Field, items: Items) -> Iterator[tuple[str, int, int]]:
    """What two items have in common, and their positions. "" is the whole item."""
    parts = [(name, read) for name, spec, read in _parts(item, items) if name and spec.type != "boolean"]
    for (one, first), (other, second) in combinations(enumerate(items[:6]), 2):
        if first == second:
            yield "", one, other
        yield from ((name, one, other) for name, read in parts if read(first) == read(second))


def trends(item: Field, items: Items) -> Iterator[tuple[str, str, bool]]:
    """For each two ordered values of the items, whether the second rises with the first or falls."""
    ordered = [(name, read) for name, spec, read in _parts(item, items) if spec.is_numeric or spec.type == "date"]
    for (one, first), (other, second) in combinations(ordered[:4], 2) if len(items) > 1 else ():
        least, greatest = min(items, key=first), max(items, key=first)
        if second(least) != second(greatest):
            yield one, other, second(least) < second(greatest)
