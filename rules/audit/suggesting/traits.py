"""What is true of an input that a rule might turn on, and how likely it is that a candidate has left that out."""

import re
from bisect import bisect_left, bisect_right
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.scales import Scale
from rules.comparing.slots import Slot, is_known
from rules.contract.values import Value, show
from rules.language.describing import value_words

PLAIN, IGNORED, LACKING, STATE, EXTREME, CALENDAR = 0.12, 1.6, 2.0, 0.6, 0.4, 0.12
_UNKNOWN = re.compile(r"unknown|missing|not (known|recorded|available)", re.IGNORECASE)


class Trait(NamedTuple):
    name: str
    weight: float
    reason: tuple[str, ...]  # A sentence of `explaining`, and what fills it.
    is_basic: bool = False  # Each value has one such trait, and those are tried in pairs.
    chance: float = 0.9  # That one input with this trait shows the mistake.


class Traits:
    def __init__(self, clues: Clues, ignored: set[Scale], has_amounts: bool) -> None:
        """`ignored` never changed a candidate's answer. Where an output is an amount, extremes tell more."""
        self.clues, self.ignored = clues, ignored
        self._has_amounts = has_amounts
        self._known: dict[tuple[Scale, Value], list[Trait]] = {}
        self._has_weekdays = any(word in clues.text.lower() for word in ("weekend", "sunday", "working", "business"))
        self._speaks_of_unknown = bool(_UNKNOWN.search(clues.text))
        self._lacking = [period for period, is_lacking in clues.periods.items() if is_lacking][:6]

    def of(self, scale: Scale, value: Value) -> list[Trait]:
        if (found := self._known.get((scale, value))) is None:
            traits = self._of(scale, value)
            found = self._known[scale, value] = [each._replace(name=f"{scale.name} {each.name}") for each in traits]
        return found

    def _of(self, scale: Scale, value: Value) -> Iterator[Trait]:
        title, is_ignored = scale.title, scale in self.ignored
        if not is_known(value):
            weight = LACKING if value is None and self._speaks_of_unknown else STATE * (1 + (value is None))
            yield Trait(show(value), weight, ("unknown" if value is None else "none", title), True)
        elif scale.is_date:
            yield from self._beside_figures(scale, value)
            yield from self.of_day(value, title)
        elif scale.is_amount:
            yield from self._beside_figures(scale, value)
            yield from self._of_amount(scale, value)
        elif scale.spec.type == "text":
            weight = LACKING * scale.lacking.get(value, 0) or (PLAIN if value in scale.options else 0)
            yield Trait(value if weight else "", weight, ("matters", title), value in scale.loose)
            known = [text for text in scale.loose if value not in scale.loose]
            if any(value.lower() == text.lower() for text in known):
                yield Trait("in other letters", STATE, ("spelling", title))
            elif any(map(value.startswith, known)):
                yield Trait("with more at its end", STATE, ("spelling", title))
        else:
            is_unnamed = isinstance(value, str) and self.clues.lacks(value)
            weight = STATE if is_unnamed else PLAIN
            if is_ignored:
                weight = IGNORED * (1 if value != scale.options[0] else 0.3) / max(len(scale.options) / 3, 1)
            yield Trait(show(value), weight / max(len(scale.options) / 8, 1), ("matters", title), True)

    def _beside_figures(self, scale: Scale, value: Value) -> Iterator[Trait]:
        for figure, sureness in scale.lacking.items():
            reason = ("figure", scale.title, value_words(None if scale.is_length else scale.spec, figure))
            cut = scale.cuts.get(figure, 0)
            if value > figure or (value == figure and cut < 0):
                yield Trait(f"above {figure}", LACKING * sureness, reason)
            elif value < figure or cut > 0:
                yield Trait(f"below {figure}", LACKING * sureness, reason)
            else:
                yield Trait(f"at {figure}", LACKING * sureness / 4, reason)

    def _of_amount(self, scale: Scale, value: Value) -> Iterator[Trait]:
        title, is_ignored = scale.title, scale in self.ignored
        zone = bisect_left(scale.marks, value) + bisect_right(scale.marks, value)
        if zone % 2:  # On a mark, which belongs with the values on one side of it.
            zone += -1 if scale.cuts.get(value, 0) > 0 else 1
        # Between a figure that the code lacks and the next line, the code may be using the wrong one of the two.
        bounds = scale.marks[max(zone // 2 - 1, 0) : zone // 2 + 1]
        sureness = max(scale.lacking.get(mark, 0) for mark in bounds) if len(bounds) == 2 else 0
        yield Trait(f"zone {zone}", max(PLAIN, LACKING * sureness / 2), ("matters", title), True)
        is_explained = any(map(scale.cuts.get, scale.lacking))
        extreme = IGNORED if is_ignored and not is_explained else EXTREME if self._has_amounts else EXTREME * 0.6
        if value >= scale.farthest > scale.high:
            is_needed = not is_explained and (is_ignored or self._has_amounts or not scale.cuts)
            yield Trait("farthest", extreme / 2 if is_needed else 0, ("high", title))
        if value >= scale.high:
            yield Trait("high", extreme / (1 + scale.is_length), ("high", title))
        if value <= scale.low:
            yield Trait("low", extreme, ("low", title))
        if value == 0:
            yield Trait("zero", PLAIN, ("low", title))
        if scale.is_length:
            yield from (Trait(f"over {least}", extreme / 2, ("several", title)) for least in (1, 2) if value > least)
        elif value % 1:
            yield Trait("half" if value % 1 == Fraction(1, 2) else "fraction", PLAIN / 2, ("uneven", title), chance=0.6)
        elif value % 10 and value > 100:
            yield Trait("uneven", PLAIN / 2, ("uneven", title), chance=0.6)

    def of_day(self, day: date, title: str) -> Iterator[Trait]:
        if day.day == 31:
            yield Trait("month end", CALENDAR, ("month end", title), chance=0.5)
        elif day.month == 2 and day.day == monthrange(day.year, 2)[1]:
            yield Trait(f"February {day.day}", CALENDAR, ("month end", title), chance=0.7)
        if self._has_weekdays and day.weekday() > 3:
            yield Trait(f"weekday {day.weekday()}", STATE, ("weekday", title))

    def of_pairs(self, values: list[tuple[Slot, Scale, Value]]) -> Iterator[tuple[Slot, Slot, Trait]]:
        """How each two dates lie to each other."""
        days = [each for each in values if each[1].is_date and is_known(each[2])][:8]
        for (slot, scale, day), (other_slot, other, other_day) in combinations(days, 2):
            gap, names = (other_day - day).days, f"{scale.name} {other.name}"
            reason = ("dates", scale.title, other.title)
            is_ignored = scale in self.ignored or other in self.ignored
            order = "same" if not gap else "before" if gap > 0 else "after"
            if not (scale.is_birth or other.is_birth):
                weight = IGNORED / 2 if is_ignored else STATE if slot.list_path != other_slot.list_path else EXTREME / 2
                yield slot, other_slot, Trait(f"{names} {order}", weight, reason)
                if abs(gap) > 1100:
                    yield slot, other_slot, Trait(f"{names} long {order}", IGNORED / 2 if is_ignored else PLAIN, reason)
            for period in self._lacking:
                if scale.is_birth != other.is_birth or period.days < 6000:
                    end = period.after(min(day, other_day), 1)
                    side = "within" if max(day, other_day) < end else "past" if max(day, other_day) > end else "at"
                    weight = LACKING / max(len(self.clues.dates) - 1, 1) / (4 if side == "at" else 1)
                    words = ("period", scale.title, value_words(None, period.amount), period.unit)
                    yield slot, other_slot, Trait(f"{names} {order} {side} {period}", weight, words)
