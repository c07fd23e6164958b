"""The ways in which a candidate might be wrong that one input would show, each with a weight.

A weight of 1 is that of a limit which is one step out. The weights are judgements, adjusted on the benchmark's
tuning rules.
"""

from collections.abc import Hashable, Iterator
from datetime import date
from itertools import combinations
from typing import NamedTuple

from rules.audit.suggesting.asking import Asker, amount_of
from rules.audit.suggesting.clues import Clues, Period
from rules.audit.suggesting.lists import CHOICE, ORDER, repeats
from rules.audit.suggesting.probing import Probed
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.traits import EXTREME, LACKING, Trait, Traits
from rules.comparing.slots import Path, Slot, is_known, value_at
from rules.contract.values import Value

MAX_PAIRED = 14
NO_REASON = ("plain",)


class Doubt(NamedTuple):
    key: Hashable
    weight: float
    chance: float  # That this input shows it.
    reason: tuple[str, ...]


class _Condition(NamedTuple):
    scale: Scale
    weight: float
    is_live: bool  # Another value would change the answer.
    is_special: bool  # It is a choice, or a yes or no, and not the ordinary one.


def _item_of(slot: Slot) -> Path:
    """The item of a list that it lies in, or nothing."""
    return slot.path[: len(slot.list_path) + 1] if slot.list_path else ()


class Doubter:
    def __init__(self, clues: Clues, asker: Asker, ignored: set[Scale]) -> None:
        self.clues, self.asker, self.traits = clues, asker, Traits(clues, ignored, bool(asker.amounts))
        self.share = 1 / max(len(clues.scales), 4)
        self._has_figures = len(clues.figures) > 1
        self._periods = [Period(0, "day"), *clues.periods]

    def doubts(self, probed: Probed) -> list[Doubt]:
        found = [*self._omissions(probed), *self._limits(probed), *self._lists(probed), *self._outputs(probed)]
        for one, other in probed.mix_ups:
            weight = 1.5 if other in self.traits.ignored else 0.3
            found.append(Doubt(("mix-up", one, other), weight, 0.9, ("mix-up", one.title, other.title)))
        return found

    def _omissions(self, probed: Probed) -> Iterator[Doubt]:
        """A missing condition shows where it holds. A missing exception needs the test that it waives to decide."""
        sort, scale_of = probed.sort, self.clues.scale
        live: dict[tuple[str, int], str] = {}
        live_paths = {path for path, _ in probed.live}
        scales = {slot.path: scale for slot, scale, _ in probed.values}
        for (path, way), then in probed.live.items():
            live[scales[path].name, way] = then
            yield Doubt(("decides", scales[path]), 0.5, 0.8, ("decides", scales[path].title))
            yield Doubt(("leads", scales[path], way, sort, then), 0.25, 0.9, ("decides", scales[path].title))
        near = {item for slot, _, _ in probed.values if slot.path in live_paths and (item := _item_of(slot))}

        def standing(slot: Slot) -> str | None:
            """Nothing in an item can matter unless the item counts, or nearly does."""
            item = _item_of(slot)
            if not item or item in probed.counting or not self.asker.lead:
                return ""
            return " nearly" if item in near else None

        traits = [(slot, slot, each) for slot, scale, value in probed.values for each in self.traits.of(scale, value)]
        basic: dict[tuple[str, Path], _Condition] = {}
        for slot, other, trait in [*traits, *self.traits.of_pairs(probed.values)]:
            one, two = standing(slot), standing(other)
            if one is None or two is None or not trait.weight:
                continue
            name, weight, reason, chance = trait.name + (one or two), trait.weight, trait.reason, trait.chance
            scale = scale_of(slot)
            yield Doubt((name, sort), weight / 2, chance, reason)
            for test in live:
                yield Doubt((name, sort, test), weight * self.closeness(scale.name, test[0]), chance, reason)
            if slot.path in live_paths:
                yield Doubt((name, "live"), weight / 2, chance, reason)
            if trait.is_basic:
                is_special = not scale.is_amount and slot.read(probed.given) != scale.ordinary
                basic[name, _item_of(slot)] = _Condition(scale, weight, slot.path in live_paths, is_special)
        yield from self._interactions(basic, sort)
        # An exception may only move a limit, and then it shows just beside that limit.
        for slot, way in probed.edges:
            scale = scale_of(slot)
            for (name, item), held in basic.items():
                if not held.scale.is_amount and held.scale is not scale and item in ((), _item_of(slot)):
                    weight = held.weight * self.closeness(scale.name, held.scale.name) / 2
                    yield Doubt((name, scale, way, sort), weight, 0.8, ("pair", scale.title, held.scale.title))

    def closeness(self, one: str, other: str) -> float:
        """How likely a condition on one input is to bear on another: more so where one sentence has both."""
        return 0.4 if one == other else self.share * (3 if (one, other) in self.clues.related else 1.2)

    def _interactions(self, basic: dict[tuple[str, Path], _Condition], sort: str) -> Iterator[Doubt]:
        """Two conditions may be taken in the wrong order, or one may be wrongly let to override the other."""
        for ((one, item), first), ((two, other_item), second) in combinations(list(basic.items())[:MAX_PAIRED], 2):
            if item and other_item and item != other_item:
                continue
            weight = (first.weight + second.weight) * self.closeness(first.scale.name, second.scale.name)
            by_live = (0.15, 0.7, 1.5 if self.asker.amounts else 0.7) if self.asker.lead else (0.7,)
            weight *= by_live[first.is_live + second.is_live]
            if first.is_special and second.is_special and (first.is_live or second.is_live):
                weight += 0.8 * self.closeness(first.scale.name, second.scale.name)
            reason = ("pair", first.scale.title, second.scale.title)
            yield Doubt((one, two, sort, first.is_live, second.is_live), weight, 0.9, reason)

    def _limits(self, probed: Probed) -> Iterator[Doubt]:
        for slot, way in probed.edges if self.asker.lead else self._presumed_edges(probed):
            scale, value = self.clues.scale(slot), slot.read(probed.given)
            if doubt := self.limit(scale, value, way):
                yield doubt
                yield Doubt((doubt.key, probed.sort), 0.15, 0.5, doubt.reason)
            elif scale.is_date:
                yield from self._window(probed, slot, way)
            else:
                yield Doubt(("worked limit", scale, way, probed.sort), 0.5, 0.6, ("limit", scale.title))

    def limit(self, scale: Scale, value: Value, way: int) -> Doubt | None:
        """For a line at a mark. One that the source draws elsewhere, or not at all, is the more doubtful."""
        ends = [end for end in (value, scale.beside(value, way)) if end in scale.marks]
        lines = {line for line in scale.lines if set(line) & set(ends)}
        is_seen = any(value in line and scale.beside(value, way) in line for line in lines)
        if not ends or (lines and not is_seen) or (scale.is_date and self.asker.lead and not is_seen):
            return None  # It is by chance that a line which is worked out lies here.
        cuts = [scale.cuts[end] * (way if end == value else -way) for end in ends if end in scale.cuts]
        weight = 1 if not self._has_figures else 2 if not cuts else {1: 0.7, 0: 1, -1: 3}[max(cuts)]
        weight = weight if is_seen or not self.asker.lead else min(weight, 1)
        return Doubt(("limit", scale, value, way), weight, 0.95, ("limit", scale.title))

    def _presumed_edges(self, probed: Probed) -> Iterator[tuple[Slot, int]]:
        """With no candidate, lines are where the source draws them."""
        days = [day for _, scale, day in probed.values if scale.is_date and is_known(day)]
        for slot, scale, value in probed.values:
            if not is_known(value) or not (scale.is_amount or scale.is_date):
                continue
            ends = {period.after(day, 1) for day in days for period in self.clues.periods} if scale.is_date else set()
            for way in (-1, 1):
                is_on = (value in scale.marks and scale.cuts.get(value, 0) != -way) or value in ends
                near = scale.beside(value, way)
                if is_on or (near in scale.marks and scale.cuts.get(near, 0) != way) or near in ends:
                    yield slot, way

    def _window(self, probed: Probed, slot: Slot, way: int) -> Iterator[Doubt]:
        """A line between two dates is the same line wherever in the calendar they lie."""
        scale, day = self.clues.scale(slot), slot.read(probed.given)
        partners = [other for other, its in probed.edges if its == -way and other != slot and other.spec.type == "date"]
        if not self.asker.lead:
            partners = [other for other, its, held in probed.values if its.is_date and is_known(held) and other != slot]
        misses = [
            (abs(abs((day - other.read(probed.given)).days) - period.days) - period.days / 500, at, period)
            for at, other in enumerate(partners)
            for period in self._periods
        ]
        miss, at, period = min(misses, default=(99, 0, None))
        reason = ("window", scale.title)
        if period is None or miss > 3.5:
            gap = max((abs((day - other.read(probed.given)).days) for other in partners), default=0)
            yield Doubt(("worked window", scale, way, probed.sort, gap.bit_length()), 0.4, 0.7, reason)
            return
        other, other_day = self.clues.scale(partners[at]), partners[at].read(probed.given)
        key = ("window", scale, way, other, round(period.days / 30) if period.days > 25 else -period.days)
        yield Doubt(key, 0.6, 0.85, reason)
        yield Doubt((key, probed.sort), 0.1, 0.5, reason)
        first, last = sorted((day, other_day))
        if period.days > 25:
            for name in _calendar_traps(first, last):
                yield Doubt(("window", scale, way, other, name), 0.15, 0.7, ("calendar", scale.title))

    def _lists(self, probed: Probed) -> Iterator[Doubt]:
        for scale, name in probed.rereadings:
            kind = name.partition(" ")[0]
            yield Doubt(("reread", scale, name), {ORDER: 0.6, CHOICE: 0.25}.get(kind, 1), 0.7, (kind, scale.title))
        live = {path for path, _ in probed.live}
        for slot, scale, length in probed.values:
            if not scale.is_length or length < 2:
                continue
            path = slot.path[:-1]
            for name, *places in repeats(scale.spec.item, value_at(probed.given, path)):
                counting = sum((*path, at) in probed.counting for at in places)
                is_live = any((*path, at, name)[: len(path) + 1 + bool(name)] in live for at in places)
                if counting or is_live or not self.asker.lead:
                    weight = 0.1 if name and scale.spec.item.fields[name].type not in ("date", "text") else 0.4
                    yield Doubt(("repeat", scale, name, counting, probed.sort), weight, 0.8, ("repeats", scale.title))
            for at in range(length):
                if (*path, at) in probed.counting:
                    place = "first" if at == 0 else "last" if at == length - 1 else "middle"
                    yield Doubt(("counts", scale, place), 0.2, 0.9, ("several", scale.title))

    def _outputs(self, probed: Probed) -> Iterator[Doubt]:
        """A cap or floor may be missing. No reason here says which way the answer lies."""
        if self.asker.lead:
            is_broken = probed.answer.kind != "outputs"
            yield Doubt(
                ("sort", probed.sort), 12 if is_broken else 2 if "negative" in probed.sort else 0.3, 0.97, NO_REASON
            )
        for name, seen in self.asker.amounts.items():
            value: Value = probed.answer.outputs.get(name)
            if amount_of(value) is None or not seen:
                continue
            if isinstance(value, date):
                traits: list[Trait] = list(self.traits.of_day(value, name))
                yield from (Doubt((name, each.name), 3 * each.weight, each.chance, NO_REASON) for each in traits)
                continue
            for share in (4, 20, 200):
                if value >= seen[-1 - len(seen) // share]:
                    yield Doubt((name, "high", share), EXTREME, 0.9, NO_REASON)
            small = [each for each in seen[:: len(seen) // 200 + 1] if each > 0][:10] if value > 0 else []
            yield from (
                Doubt((name, "low", at), EXTREME, 0.9, NO_REASON) for at in (0, -1) if small and value <= small[at]
            )
            for figure in self.clues.spare[:8]:
                if value and value != figure and seen[0] <= figure <= seen[-1]:
                    yield Doubt((name, figure, value > figure), LACKING / 2, 0.9, NO_REASON)


def _calendar_traps(first: date, last: date) -> Iterator[str]:
    """Where counts of days, months and years part ways."""
    if first.day > 28 and (last.day < first.day):
        yield "leap day" if (first.month, first.day) == (2, 29) else "short month"
    leap_years = (year for year in range(first.year, last.year + 1) if year % 4 == 0)
    yield f"over a leap day: {any(first < date(year, 3, 1) <= last for year in leap_years)}"
    if first.year != last.year and (last - first).days < 360:
        yield "new year"
