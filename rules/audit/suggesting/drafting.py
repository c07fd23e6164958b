"""Believable inputs, and how far an input strays from the ordinary."""

import math
import re
from collections.abc import Callable
from datetime import date
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from random import Random
from typing import TypeVar

from rules.audit.suggesting.calendars import ORDINARY_DAY
from rules.audit.suggesting.clues import LONG_DAYS, Clues, Held, Period
from rules.audit.suggesting.scales import OLDEST, WIDEST, Scale, roundest
from rules.comparing.slots import LENGTH, PRESENCE, Path, is_known, replaced
from rules.comparing.texts import edited
from rules.contract.fields import Field
from rules.contract.numbers import Number, numeral, simplest
from rules.contract.values import Value, Values

T = TypeVar("T")
ABSURD = 300
INFANCY = 1100  # In days. A birth that must be as recent as this is drawn as any other date is.
_PRESENT = re.compile(r"today|as_?of|now|current|index|review|assess|reference|evaluat|check", re.IGNORECASE)
_GAPS = [Period(10, "day"), Period(2, "month"), Period(8, "month"), Period(3, "year")]


def within(scale: Scale, day: date) -> date:
    return min(max(day, scale.least or date.min), scale.most or date.max)


class Drafter:
    def __init__(self, clues: Clues, random: Random) -> None:
        self.clues, self.random, self.scales = clues, random, clues.scales
        self.whole = Field("group", fields=clues.inputs)
        others = [scale for scale in clues.dates if not scale.is_birth]
        self.present = next((each for each in others if 0 not in each.slot.path and _PRESENT.search(each.name)), None)
        seen = sorted(day for scale in others for day in scale.seen if isinstance(day, date))
        self.today = seen[len(seen) // 2] if seen else ORDINARY_DAY
        for scale in others:
            if not scale.holds(self.today):
                inward = -1 if scale.most and self.today > scale.most else 1
                self.today = within(scale, Period(198, "day").after(within(scale, self.today), inward))
        self.ages = [period for period in clues.periods if period.unit == "year"] or [Period(40, "year")]

    @cached_property
    def _believable_days(self) -> list[date]:
        return [self.today, *(period.after(self.today, way) for period in self.clues.decades for way in (-1, 1))]

    def ordinary(self) -> Values:
        days = iter(range(10**6))

        def choose(scale: Scale) -> Value:
            if scale.is_birth:
                return within(scale, Period(100, "day").after(Period(40, "year").after(self.today, -1), -1))
            if scale.is_date:
                later = 0 if scale is self.present else 10 * (next(days) - len(self.clues.dates))
                return within(scale, Period(later, "day").after(self.today, 1))
            return scale.ordinary

        return dict(self._built(self.whole, (), choose))

    def some(self, items: list[T], most: int) -> list[T]:
        return self.random.sample(items, min(len(items), most))

    def drawn(self, *, wide: bool = False) -> Values:
        """Some inputs keep near the ordinary, and others stray in every value. Some have small or like items.

        A `wide` one has amounts from all that the contract allows, as the source's figures may not show their size.
        """
        straying = self.random.choice((0.3, 0.6, 1, 1))
        days = [self.today]
        if self.present:
            days = [self.random.choice([self.today] * 6 + self.present.levels)]

        likeness, last = self.random.choice((0, 0, 0.85)), dict[Scale, Value]()

        def fresh(scale: Scale) -> Value:
            if wide and scale.is_amount and self.random.random() < 0.7:
                return self._anywhere(scale)
            if likeness and scale.slot.list_path and scale.is_amount and self.random.random() < 0.3:
                return scale.lowest
            return self.value(scale) if self.random.random() < straying or scale.is_length else scale.ordinary

        def choose(scale: Scale) -> Value:
            if not scale.is_date:
                if scale not in last or self.random.random() >= likeness:
                    last[scale] = fresh(scale)
                return last[scale]
            day = within(scale, days[0]) if scale is self.present else self.day(scale, days)
            days.extend([day] if is_known(day) and not scale.is_birth else [])
            return day

        return dict(self._built(self.whole, (), choose))

    def _anywhere(self, scale: Scale) -> Value:
        """Most often a round amount."""
        low = scale.low if scale.least is None else max(scale.least, -WIDEST * abs(scale.farthest))
        high = scale.farthest if scale.is_length else scale.widest
        steps = self.random.randint(0, max((high - low) // scale.step, 0))
        value = simplest(scale.on_grid(low, math.ceil) + steps * scale.step)
        rounded: Value = round(value, 2 - len(str(abs(int(value))))) if self.random.random() < 0.6 else value
        return next((simplest(each) for each in (rounded, value) if scale.fits(each)), scale.ordinary)

    def varied(self, given: Values) -> Values:
        """With a value or two drawn afresh."""
        values = self.clues.values_in(given)
        days = [day for _, scale, day in values if scale.is_date and is_known(day)] or [self.today]
        for slot, scale, value in self.some(values, self.random.choice((1, 1, 2))):
            if scale.is_date:
                others = [self.day(scale, self.some(days, len(days)))]
            elif scale.spec.type == "text" and is_known(value):
                others = [self.value(scale), *self.clues.pools.fitting(slot, [edited(value, self.random)])]
            else:
                others = [self.value(scale)] + [self._anywhere(scale) for _ in range(3 * scale.is_amount)]
            given = self.clues.pools.put(given, slot, self.random.choice(others))
        return given

    def part(self, spec: Field, path: Path, days: list[date]) -> Value:
        """One more item for a list, in an input that has these days."""
        known = days or [self.today]
        return self._built(spec, path, lambda each: self.day(each, known) if each.is_date else self.value(each))

    def _built(self, spec: Field, path: Path, choose: Callable[[Scale], Value]) -> Value:
        if (presence := self.scales.get((*path, PRESENCE))) and (state := choose(presence)) is not True:
            return state
        if spec.of:
            length = choose(self.scales[(*path, LENGTH)])
            return tuple(self._built(spec.of, (*path, 0), choose) for _ in range(length))
        if spec.type == "group":
            return {name: self._built(inner, (*path, name), choose) for name, inner in spec.fields.items()}
        return choose(self.scales[path])

    def value(self, scale: Scale) -> Value:
        random = self.random
        chance = random.random()
        if scale.is_length:
            return min(scale.least + random.choice((0, 1, 1, 2, 2, 2, 3, 3, 3, 4, scale.high)), scale.high)
        if not scale.is_amount or (scale.options and chance > 0.8):
            known = [option for option in scale.options if is_known(option)]
            return random.choice(known if known and chance < 0.6 else scale.options)
        if chance < 0.15 and scale.loose:
            loose = random.choice(scale.loose)
            return loose if scale.low <= loose <= scale.high or not scale.marks else scale.ordinary
        if chance < 0.35:
            return _round_value(scale.low, scale.high, scale.step, *sorted(random.randrange(16) for _ in "ab"))
        return random.choice(scale.plain if chance < 0.6 else scale.levels)

    def uneven(self, scale: Scale, value: Value) -> list[Value]:
        """Values near this one that have something to round."""
        if scale.spec.type == "number" and scale.step < 1:
            parts = [Fraction(1, 2), Fraction(self.random.randrange(1, 100), 100) // scale.step * scale.step]
            found = [simplest(value // 1 + self.random.randrange(2) + part) for part in parts]
        else:
            found = [value + self.random.randint(1, max(int(abs(value)) // 15, 2))]
        return [each for each in found if scale.fits(each)]

    def day(self, scale: Scale, others: list[date]) -> Value:
        random = self.random
        if scale.options and random.random() < 0.2:
            return random.choice(scale.options)
        if scale.levels and random.random() < 0.15:
            return random.choice(scale.levels)
        start = random.choice([others[0], random.choice(others)])
        if scale.is_birth and not (scale.least and (start - scale.least).days < INFANCY):
            day = random.choice([*self.ages, Period(random.choice((5, 30, 45, 60, 85)), "year")]).after(start, -1)
            slack = random.choice((0, 0, 1, -1, 100, -100, -1200))
        else:
            periods = [period for period in self.clues.periods if period.days < LONG_DAYS and random.random() < 0.7]
            periods += self.clues.decades
            period = random.choice(periods or _GAPS) if random.random() < 0.6 else random.choice(_GAPS)
            day = period.after(start, -1 if random.random() < (0.85 if self.present else 0.5) else 1)
            slack = random.choice((0, 0, 0, 1, -1, int(period.days / 2), -int(period.days / 2)))
        return within(scale, Period(slack, "day").after(day, 1))

    def shifted(self, given: Values, pivot: date, onto: date, *, by_months: bool) -> Values:
        """With every date moved as the pivot is. Their gaps keep their length in days, or else in months."""
        for slot, scale, day in self.clues.values_in(given):
            if scale.is_date and is_known(day):
                months = Period(round((day - pivot).days / 30.4375) if by_months else 0, "month")
                moved = Period((day - months.after(pivot, 1)).days, "day").after(months.after(onto, 1), 1)
                given = replaced(given, slot.path, within(scale, moved))
        return given

    def oddness(self, values: Held) -> float:
        """About 1 for each value that a reader must stop at, and ABSURD for what nobody would believe."""
        days = [(scale, day) for _, scale, day in values if scale.is_date and is_known(day)]
        total = sum(_oddness(scale, value) for _, scale, value in values if not scale.is_date)
        present = next((day for scale, day in days if scale is self.present), None)
        events = [day for scale, day in days if not scale.is_birth]
        gap = max(((last - first).days for first, last in pairwise(sorted(events))), default=0)
        total += min(3 * math.log2(max(gap / self.clues.usual_gap, 1)) ** 2, 80)
        oldest = max(OLDEST, *(period.amount + 2 for period in self.ages))
        for scale, day in days:
            if scale.is_birth:
                latest = max(events, default=self.today)
                is_absurd = day > (present or latest) or latest.year - day.year > oldest
                total += ABSURD * is_absurd + 8 * (day > min(events, default=day))
            else:
                nearest = min(abs(day.year - each.year) for each in [*self._believable_days, *scale.marks])
                total += nearest / 4 + max(nearest - 20, 0) + 4 * (present is not None and day > present)
                total += 0.3 * (day != self.today) + 2 * (day in (scale.least, scale.most))
        return total


@lru_cache(4096)
def _round_value(low: Number, high: Number, step: Number, start: int, end: int) -> Number:
    """In a part of a range, whose 16 parts are narrower at its low end."""
    return roundest(low + (high - low) * Fraction(start, 16) ** 2, low + (high - low) * Fraction(end, 16) ** 2, step)


def _oddness(scale: Scale, value: Value) -> float:
    if scale.is_length:
        return 1.5 * value + 3 * max(value - 4, 0)
    if value == scale.ordinary:
        return 0
    if not scale.is_amount or not is_known(value):
        return 0.7
    if value in scale.plain:
        return 0.3
    if scale.is_vital and 2 * value < scale.lowest:
        return ABSURD
    digits = len(numeral(abs(value)).replace(".", "").strip("0"))
    beyond = not scale.lowest <= value <= scale.farthest and value != 0
    extremity = (not scale.low < value < scale.high) + 2 * (value > scale.high)
    if beyond and not scale.is_age and value <= scale.widest and (scale.most is not None or value > scale.farthest):
        extremity += 4  # The contract vouches for it, or a missing cap calls for it.
    elif beyond and scale.is_age and value <= OLDEST and any(abs(value - each) <= 1 for each in scale.lacking):
        extremity += 4  # The source may, with a figure that was only guessed to be an age.
    elif beyond:
        extremity += ABSURD if scale.is_age or value > 5 * scale.farthest > 0 else 12
    return 0.4 + 0.3 * min(digits, 6) + extremity
