"""A wrong threshold inside a wider difference, such as a wrong rate, where no input shows it alone.

It still shows as a step that one candidate takes at one value and the other at another.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.comparing.blaming import Blame, jumps
from rules.comparing.limits import Limit, Prober
from rules.comparing.panel import Seen
from rules.comparing.pieces import Piece
from rules.comparing.slots import Slot, is_known, slots_of
from rules.contract.numbers import Number, is_number, places_of
from rules.contract.values import Values

MAX_CONSTANTS, SETTINGS = 40, 3


@dataclass(frozen=True)
class _StepProber(Prober):
    """For it, the difference is there between the two steps, in settings where the first step is taken."""

    slot: Slot
    steps: tuple[int, int]

    def shows(self, seen: Seen | None) -> bool:
        if seen is None or not super().shows(seen) or not is_known(value := self.slot.read(seen.given)):
            return False
        low, high = self.steps
        return low <= self.slot.step_of(value) <= high and len(_steppers(self, seen.given, self.slot, low)) == 1

    def is_cured(self, seen: Seen | None) -> bool:
        return seen is not None and not self.shows(seen)


def nested_pieces(piece: Piece) -> Iterator[Piece]:
    prober, members = piece.prober, piece.members
    if piece.own or piece.computed or not all(map(is_number, prober.readings(piece.seen) or [None])):
        return
    for seen in dict.fromkeys([piece.seen, *members[:SETTINGS]]):
        for slot in slots_of(prober.pools.inputs, seen.given):
            if slot.is_ordered and slot.is_leaf and not slot.list_path:
                yield from _between_steps(prober, seen.given, slot)


def _between_steps(prober: Prober, given: Values, slot: Slot) -> Iterator[Piece]:
    constants = prober.pools.exact(slot)[:MAX_CONSTANTS]
    edges = sorted({slot.step_of(value) + shift for value in constants for shift in (0, 1)})
    low, high = prober.pools.span(slot)
    prober.along(
        given, slot, [slot.value_at(s) for edge in edges for s in range(edge - 2, edge + 2) if low <= s <= high]
    )
    lone = [(edge, sides) for edge in edges if len(sides := _steppers(prober, given, slot, edge)) == 1]
    while len(lone) > 1:
        (first, ours), (second, theirs) = lone.pop(0), lone[0]
        if ours.keys() == theirs.keys() or not Fraction(2, 3) < Fraction(*ours.values(), *theirs.values()) < Fraction(
            3, 2
        ):
            continue
        del lone[0]
        inner = _StepProber(prober.panel, prober.pools, prober.aspect, slot, (first, second - 1))
        before, start, end, after = map(slot.value_at, (first - 1, first, second - 1, second))
        seen, *beside = prober.along(given, slot, [start, before, after])
        if seen and inner.shows(seen) and all(map(prober.shows, beside)):
            ends = ((start, before), (end, after))
            yield Piece(
                inner, seen, [Blame(Limit(slot, (), inner.steps, ends, (before, after), ()), ends, is_written=True)]
            )


def _steppers(prober: Prober, given: Values, slot: Slot, edge: int) -> dict[int, Number]:
    """Each of the two candidates whose answer jumps on reaching this step, with the size of its jump."""
    low, high = prober.pools.span(slot)
    if not low + 2 <= edge < high:
        return {}
    line = prober.along(given, slot, [slot.value_at(step) for step in (edge, edge - 1, edge + 1, edge - 2)])
    rows = [row for seen in line if seen and (row := prober.readings(seen)) and all(map(is_number, row))]
    if len(rows) < 4:
        return {}
    places = max(min(places_of(amount) or 0, 9) for row in rows for amount in row)
    noise = max(Fraction(3, 2 * 10**places), abs(rows[0][0]) * Fraction(1, 10**12)) if places else 0
    columns = list(zip(*rows, strict=True))
    return {
        side: each[0] - each[1] for side, each in enumerate(columns) if jumps(list(each), noise) and each[0] != each[1]
    }
