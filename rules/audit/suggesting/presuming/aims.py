"""What an input aims at: its traits, and the source's limits that it stands on or beside."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import combinations
from typing import TypeAlias

from rules.audit.suggesting.calendars import traps
from rules.audit.suggesting.clues import SAME_DAY, Clues, Held
from rules.audit.suggesting.levers import item_of
from rules.audit.suggesting.presuming import weights
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.traits import MAX_DATES, Trait, Traits
from rules.comparing.slots import is_known
from rules.contract.values import Value, Values

Tried: TypeAlias = dict[Trait, tuple[Trait, ...]]  # Each aim, with the traits that it is tried beside.
MAX_PARTNERS = 48


class Aims:
    def __init__(self, clues: Clues) -> None:
        self.traits, self._periods = Traits(clues, set()), [SAME_DAY, *clues.stated]
        self._at_marks = cache(lambda scale, value: list(self._of_limits(scale, value)))
        self._at_windows = cache(lambda *ends: list(self._of_periods(*ends)))

    def of(self, scale: Scale, value: Value) -> list[Trait]:
        return self.traits.of(scale, value) + self._at_marks(scale, value)

    def tried(self, given: Values, values: Held) -> Tried:
        """An aim in an item of a list is tried beside that item's own traits too."""
        by_item = self.traits.by_item(given, values, ())
        for slot, scale, value in values:
            by_item[item_of(slot)] += self._at_marks(scale, value)
        days = [each for each in values if each[1].is_date and is_known(each[2])][:MAX_DATES]
        for (slot, *first), (other, *last) in combinations(sorted(days, key=lambda each: each[2]), 2):
            by_item[item_of(slot) or item_of(other)] += self._at_windows(*first, *last)
        whole = by_item.pop((), [])
        within: dict[Trait, list[Trait]] = defaultdict(list)
        for aims in by_item.values():
            for aim in aims:
                within[aim] += aims
        return dict.fromkeys(whole, _partners(whole)) | {aim: _partners(own + whole) for aim, own in within.items()}

    def _of_limits(self, scale: Scale, value: Value) -> Iterator[Trait]:
        for mark in scale.marks if is_known(value) else ():
            cut = scale.cuts.get(mark)
            share = 1 if cut else weights.GUESSED if cut is None else weights.UNWORDED
            ways = [cut] if cut else [-1, 1]
            reason = ("limit", scale.title) if cut else scale.against(mark)  # It may be an award or a rate.
            if value == mark:
                yield self.traits.trait("on", scale, ("on", mark), reason, share, (mark,))
            for way in (way for way in ways if value == scale.beside(mark, way)):
                yield self.traits.trait("across", scale, ("across", mark, way), reason, share / len(ways), (mark,))

    def _of_periods(self, start: Scale, first: date, end: Scale, last: date) -> Iterator[Trait]:
        for period in self._periods:
            if abs(miss := (last - period.after(first, 1)).days) > 1:
                continue
            share = (weights.UNWORDED if miss else 1) * (weights.GUESSED if period is SAME_DAY else 1)
            yield self.traits.trait(
                "window", end, (start, period, miss), ("window", end.title), share, (period.amount,)
            )
            for trap in traps(first, last) if period.days > 25 else ():
                yield self.traits.trait("calendar", end, (start, trap), ("calendar", end.title))


def _partners(traits: list[Trait]) -> tuple[Trait, ...]:
    return tuple(each for each in dict.fromkeys(traits) if each.kind in weights.PARTNERS)[:MAX_PARTNERS]
