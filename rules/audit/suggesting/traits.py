"""What is true of an input that a rule might turn on."""

from bisect import bisect_left
from calendar import monthrange
from collections import defaultdict
from collections.abc import Container, Hashable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import combinations, pairwise

from rules.audit.suggesting.clues import SAME_DAY, Clues, Held
from rules.audit.suggesting.levers import Reason, item_of
from rules.audit.suggesting.lists import repeats, trends
from rules.audit.suggesting.scales import Scale
from rules.comparing.slots import Path, Slot, is_known, value_at
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values, show
from rules.language.describing import value_words

MAX_DATES = 8
# These kinds rest on a sign that the code has left something out.
SUSPECTS = frozenset({"ignored", "unmentioned", "lacking", "omitted", "lacking gap", "weekday"})


@dataclass(frozen=True, eq=False)
class Trait:
    """There is one object for each, so they are quick to look up."""

    kind: str
    scale: Scale
    reason: Reason
    share: float = 1
    values: tuple[Value, ...] = ()  # By which the source would speak of it.
    is_elsewhere: bool = False

    @cached_property
    def of_some_item(self) -> tuple["Trait", "Trait"]:
        """As seen from outside its item: where that item makes no difference, and where it does."""
        return replace(self, is_elsewhere=True), replace(self, is_elsewhere=True)


class Traits:
    def __init__(self, clues: Clues, ignored: set[Scale]) -> None:
        """`ignored` never changed a candidate's answer."""
        self.clues, self.ignored = clues, ignored
        self._traits: dict[Hashable, Trait] = {}
        self._of_value: dict[tuple[Scale, Value], list[Trait]] = {}
        self._of_gap: dict[tuple[Scale, Scale, date, date], list[Trait]] = {}
        self._lacking = [period for period, is_lacking in clues.periods.items() if is_lacking][:6]
        self.one_sided = {scale: clues.one_sided(scale) for scale in clues.scales.values()}
        self._gaps = sorted({period.days for period in clues.stated or clues.periods})[:6]

    def trait(
        self, kind: str, scale: Scale, name: Hashable, reason: Reason, share: float = 1, values: tuple[Value, ...] = ()
    ) -> Trait:
        if (found := self._traits.get((scale, name))) is None:
            found = self._traits[scale, name] = Trait(kind, scale, reason, share, values)
        return found

    def of(self, scale: Scale, value: Value) -> list[Trait]:
        """But for a date, the first is the value's class: values of one class should be treated alike."""
        if (found := self._of_value.get((scale, value))) is None:
            found = self._of_value[scale, value] = list(self._of(scale, value))
        return found

    def by_item(self, given: Values, values: Held, counting: Container[Path]) -> dict[Path, list[Trait]]:
        """By the item of a list that has them. The others are under no path. `counting` bear on the answer."""
        found = defaultdict[Path, list[Trait]](list)
        columns = defaultdict(list)
        for slot, scale, value in values:
            found[item := item_of(slot)] += self.of(scale, value)
            if scale.is_length:
                path = slot.path[:-1]
                items = value_at(given, path)
                telling = [each for at, each in enumerate(items) if (*path, at) in counting]
                for trend in trends(scale.spec.item, tuple(telling) if telling[1:] else () if telling else items):
                    found[item].append(self.trait("trend", scale, trend, ("several", scale.title)))
                for at, trait in self._shapes(scale, items):
                    found[item or (*path, at)].append(trait)
            elif item and scale.is_amount:
                columns[scale].append(value)
        for scale, column in columns.items():
            found[()] += self.of_total(scale, column)
        for slot, other, of_pair in self.of_pairs(values):
            found[item_of(other) or item_of(slot)] += of_pair
        return found

    def _shapes(self, scale: Scale, items: tuple[Value, ...]) -> Iterator[tuple[int, Trait]]:
        if len(items) > 1:
            for at, name in ((0, "first"), (len(items) - 1, "last")):
                yield at, self.trait("shape", scale, name, ("several", scale.title), 0.4)
        for name, *places in repeats(scale.spec.item, items):
            share = 0.2 if name and scale.spec.item.fields[name].type not in ("date", "text") else 1
            trait = self.trait("shape", scale, ("repeats", name), ("repeats", scale.title), share)
            yield from ((at, trait) for at in places)

    def _unless_ignored(self, kind: str, scale: Scale) -> str:
        return "ignored" if scale in self.ignored else kind

    def _of(self, scale: Scale, value: Value) -> Iterator[Trait]:
        matters = ("matters", scale.title)
        if not is_known(value):
            reason = ("unknown" if value is None else "none", scale.title)
            yield self.trait(self._unless_ignored("state", scale), scale, show(value), reason, 1, (value,))
        elif scale.is_date:
            yield from self._beside_figures(scale, value)
            yield from self._of_day(scale, value)
        elif scale.is_amount:
            if value in scale.numbered:
                kind = self._unless_ignored("choice" if scale.is_singled_out(value) else "lacking", scale)
                yield self.trait(kind, scale, ("numbered", value), matters, 1, (value,))
            yield from self._of_amount(scale, value)
            yield from self._beside_figures(scale, value)
        elif scale.spec.type == "text":
            yield self._of_text(scale, value)
        else:
            odd = self.one_sided[scale]
            kind = self._unless_ignored("omitted" if odd else "choice", scale)
            is_usual = value not in odd if odd else value == scale.options[0]
            share = 2 if any(map(self.clues.lacks, odd)) else 1  # The source may only have other words for it.
            yield self.trait(kind, scale, show(value), matters, share / (1 + is_usual), (value,))

    def _of_text(self, scale: Scale, text: str) -> Trait:
        if text in scale.loose:
            kind = self._unless_ignored("lacking" if text in scale.lacking else "choice", scale)
            return self.trait(kind, scale, text, ("matters", scale.title))
        if any(text.lower() == known.lower() for known in scale.loose):
            kind = self._unless_ignored("spelling", scale)
            return self.trait(kind, scale, ("in other letters",), ("spelling", scale.title))
        if any(map(text.startswith, scale.loose)):
            return self.trait("spelling", scale, ("with more at its end",), ("spelling", scale.title))
        return self.trait("choice", scale, (text if text in scale.options else "",), ("matters", scale.title), 0.3)

    def _beside_figures(self, scale: Scale, value: Value) -> Iterator[Trait]:
        """Values on both sides of each of two figures may all lie outside the band between them."""
        kind, lacking = self._unless_ignored("lacking", scale), scale.lacking
        reasons = {figure: scale.against(figure) for figure in lacking}
        is_above = {each: value > each or (value == each and scale.cuts.get(each, 0) < 0) for each in lacking}
        for figure, sureness in lacking.items():
            if value != figure or not scale.is_on_the_fence(value):
                yield self.trait(kind, scale, (figure, is_above[figure]), reasons[figure], sureness, (figure,))
        for low, high in pairwise(sorted(lacking)):
            if is_above[low] and not is_above[high] and scale.cuts.get(low) and scale.cuts.get(high):
                sureness = min(lacking[low], lacking[high])
                yield self.trait(kind, scale, (low, "to", high), reasons[low], sureness, (low, high))

    def _of_amount(self, scale: Scale, value: Value) -> Iterator[Trait]:
        title = scale.title
        yield self.trait("zone", scale, scale.zone(value), ("matters", title), 1, tuple(scale.marks_around(value)))
        far = "far" if any(map(scale.cuts.get, scale.lacking)) else self._unless_ignored("far", scale)
        # Where the source and the candidate agree on its lines, there is seldom another beyond them.
        share = 0.4 if far == "far" and scale.lines and scale.cuts and not scale.may_go_far else 1
        if value >= scale.farthest > scale.high:
            yield self.trait(far, scale, "farthest", ("high", title), 1 if scale.may_go_far else 0.4)
        if 0 != value <= scale.lowest < scale.low:
            yield self.trait(far, scale, "lowest", ("low", title))
        if value >= scale.high:
            yield self.trait(far, scale, "high", ("high", title), 0.4 if scale.is_length else share)
        if value <= scale.low:
            yield self.trait(far, scale, "low", ("low", title), share)
        if value == 0:
            yield self.trait("far", scale, "zero", ("low", title), share / 2)
        if scale.is_length:
            yield from (self.trait("shape", scale, f"over {few}", ("several", title)) for few in (1, 2) if value > few)
        elif value % 1:
            yield self.trait("uneven", scale, "half" if value % 1 == Fraction(1, 2) else "part", ("uneven", title))
        elif value % 10 and value > 100:
            yield self.trait("uneven", scale, "uneven", ("uneven", title))

    def _of_day(self, scale: Scale, day: date) -> Iterator[Trait]:
        if day.day == 31 or (day.month == 2 and day.day == monthrange(day.year, 2)[1]):
            yield self.trait("day", scale, f"day {day.day}", ("month end", scale.title))
        if not scale.is_birth:
            yield from self._of_named_day(scale, day)
        for period in [SAME_DAY, *self.clues.stated][:4] if self.clues.has_weekdays else []:
            if (weekday := period.after(day, 1).weekday()) > (3 if period is SAME_DAY else 4):
                yield self.trait("weekday", scale, (period, weekday), ("weekday", scale.title))

    def _of_named_day(self, scale: Scale, day: date) -> Iterator[Trait]:
        """Each comes with the numbers that code may have for it."""
        clues, (months, weekdays, days_of_month) = self.clues, self.clues.calendar
        for name, is_named, *numbers in (
            ("month", day.month in months, day.month, day.month - 1),
            ("weekday", day.weekday() in weekdays, day.weekday(), day.isoweekday()),
            ("day of any month", day.day in days_of_month, day.day),
            (f"day of month {day.month}", (day.month, day.day) in clues.named_days, day.day),
        ):
            if is_named:
                kind = self._unless_ignored("lacking" if clues.lacks(*numbers) else "choice", scale)
                yield self.trait(kind, scale, (name, *numbers), ("matters", scale.title))

    def of_total(self, scale: Scale, values: list[Value]) -> Iterator[Trait]:
        """A limit may be on the sum of a list's items, which shows only where no one of them passes it."""
        numbers = list(filter(is_number, values))
        for mark in dict.fromkeys([*scale.cuts, *self.clues.spare[:4]]):
            if numbers and max(numbers) <= mark < sum(numbers):
                kind = "lacking" if mark in scale.lacking or mark in self.clues.spare else "shape"
                reason = ("total", scale.title, value_words(None, mark))
                yield self.trait(kind, scale, (mark, "in all"), reason, 1, (mark,))

    def of_pairs(self, values: Held) -> Iterator[tuple[Slot, Slot, list[Trait]]]:
        """How each two dates lie to each other."""
        days = [each for each in values if each[1].is_date and is_known(each[2])][:MAX_DATES]
        for (slot, scale, day), (other_slot, other, other_day) in combinations(days, 2):
            if (key := (scale, other, day, other_day)) not in self._of_gap:
                self._of_gap[key] = list(self._of_dates(*key))
            yield slot, other_slot, self._of_gap[key]

    def _of_dates(self, scale: Scale, other: Scale, day: date, other_day: date) -> Iterator[Trait]:
        gap, reason = (other_day - day).days, ("dates", scale.title, other.title)
        order, idle = (gap > 0) - (gap < 0), other if other in self.ignored else scale
        kind = self._unless_ignored("gap", idle)
        zone = bisect_left(self._gaps, abs(gap)) * (scale is not other)
        yield self.trait(kind, other, (scale, order, zone), reason, 0.5)
        if not (scale.is_birth or other.is_birth):
            yield self.trait(kind, other, (scale, order), reason, 0.5)
            if abs(gap) > self.clues.long_gap:
                yield self.trait(kind, other, (scale, order, "long"), reason, 0.5)
        for period in self._lacking:
            end, last = period.after(min(day, other_day), 1), max(day, other_day)
            if last != end and scale is not other and (scale.is_birth != other.is_birth or period.days < 6000):
                words = ("period", scale.title, value_words(None, period.amount), period.unit)
                yield self.trait("lacking gap", other, (scale, order, period, last > end), words)
