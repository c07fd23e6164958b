"""How far each slot of a differing input can move before the difference ends."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from rules.comparing.agreeing import Aspect
from rules.comparing.panel import Panel, Seen
from rules.comparing.pools import Pools
from rules.comparing.slots import ABSENT, Path, Slot, is_known, slots_of
from rules.comparing.texts import edited
from rules.contract.values import Value, Values

SAMPLES, WALKS, TRIES, TEXT_EDITS = 60, 5, 3, 20
Extent = tuple[Path, tuple[int, int] | frozenset[Value]]


@dataclass(frozen=True)
class Limit:
    """The values of one slot at which the difference stays, while the other slots are held."""

    slot: Slot
    values: tuple[Value, ...]  # Those with no order.
    steps: tuple[int, int] | None  # The run of ordered ones around the input's own.
    edges: tuple[tuple[Value, Value], ...]  # A value that differs, and one beside it that does not.
    cures: tuple[Value, ...]  # Values that do not differ, the nearest first.
    line: tuple[Seen, ...]  # All that was seen along the slot.

    @property
    def extent(self) -> Extent:
        return self.slot.role, self.steps or frozenset(self.values)

    def holds(self, given: Values) -> bool:
        value = self.slot.read(given)
        if self.steps and is_known(value):
            return self.steps[0] <= self.slot.step_of(value) <= self.steps[1]
        return value is not ABSENT and value in self.values


@dataclass(frozen=True)
class Prober:
    """Experiments on one aspect of a difference."""

    panel: Panel
    pools: Pools
    aspect: Aspect

    def shows(self, seen: Seen | None) -> bool:
        return seen is not None and self.aspect in seen.aspects

    def is_cured(self, seen: Seen | None) -> bool:
        return seen is not None and self.aspect not in seen.aspects and self.readings(seen) is not None

    def readings(self, seen: Seen) -> tuple[Value, Value] | None:
        one, other = seen.answers[self.aspect.one], seen.answers[self.aspect.other]
        return (self.aspect.reading(one), self.aspect.reading(other)) if one and other else None

    def along(self, given: Values, slot: Slot, values: Sequence[Value]) -> list[Seen | None]:
        return self.panel.ask([self.pools.put(given, slot, value) for value in values])

    def isolated(self, seen: Seen) -> tuple[Seen, list[Limit]]:
        """An input like this one that has a single reason to differ, and its limits.

        With two reasons at once, no one slot ends the difference, and the slots of both look free. Changing all the
        free ones together shows that, and the last input to differ on the way there has one reason left.
        """
        seen, limits = self._narrowed(seen, self.limits(seen))
        start = seen
        for _ in range(WALKS):
            held = {limit.slot for limit in limits}
            free = [slot for slot in slots_of(self.pools.inputs, seen.given) if slot.is_leaf and slot not in held]
            last = next(self._last_to_differ(seen, dict.fromkeys(free)), seen) if len(free) > 1 else seen
            if last is seen:
                break
            seen, limits = last, self.limits(last)
        return (seen, limits) if seen is start else self._narrowed(seen, limits)

    def _narrowed(self, seen: Seen, limits: list[Limit]) -> tuple[Seen, list[Limit]]:
        """One cause may lengthen another's limit. A slanting boundary ends a walk too, but narrows nothing."""
        wide = {each.slot: each for each in limits if each.slot.is_leaf and len(set(each.steps or each.values)) > 1}
        tries = ((last, self.limits(last)) for last in self._last_to_differ(seen, wide))
        return next((each for each in tries if _narrowness(each[1]) > _narrowness(limits)), (seen, limits))

    def _last_to_differ(self, seen: Seen, slots: Mapping[Slot, Limit | None]) -> Iterator[Seen]:
        """On each of a few walks that change the slots one by one, within their limits, and end with no difference."""
        walks = []
        for _ in range(SAMPLES if slots else 0):
            given, order = seen.given, self.pools.random.sample(list(slots), len(slots))
            walks.append([given := self.pools.put(given, slot, self._within(slot, slots[slot])) for slot in order])
        ends = self.panel.ask([walk[-1] for walk in walks])
        for walk in [walk for walk, end in zip(walks, ends, strict=True) if self.is_cured(end)][:TRIES]:
            steps = takewhile(lambda step: not self.is_cured(step), self.panel.ask(walk))
            yield [seen, *filter(None, steps)][-1]

    def _within(self, slot: Slot, limit: Limit | None) -> Value:
        if limit is None:
            return self.pools.varied(slot)
        return (
            slot.value_at(self.pools.random.randint(*limit.steps))
            if limit.steps
            else self.pools.random.choice(limit.values)
        )

    def limits(self, seen: Seen) -> list[Limit]:
        found = (self._limit(seen, slot) for slot in slots_of(self.pools.inputs, seen.given))
        return [limit for limit in found if limit]

    def _limit(self, seen: Seen, slot: Slot) -> Limit | None:
        pools, here = self.pools, slot.read(seen.given)
        options = pools.options(slot)
        if slot.is_leaf and slot.spec.type == "text" and is_known(here):
            options = options + pools.fitting(slot, [edited(here, pools.random) for _ in range(TEXT_EDITS)])
        elif slot.is_ordered and slot.is_leaf and not is_known(here):
            options = options + [slot.value_at(step) for step in pools.ladder(slot)]
        tried = list(zip(options, self.along(seen.given, slot, options), strict=True))
        values = [value for value, each in tried if self.shows(each) or (each is None and not slot.is_ordered)]
        cures = [value for value, each in tried if self.is_cured(each)]
        line = [each for _, each in tried if each]
        if not slot.is_ordered or not is_known(here):
            edges = tuple((here, cure) for cure in cures[:6])
            values = list(dict.fromkeys([here, *values]))
            return Limit(slot, tuple(values), None, edges, tuple(cures[:6]), tuple(line)) if cures else None
        sides = [self._side(seen.given, slot, direction, line) for direction in (-1, 1)]
        edges = tuple((slot.value_at(end), beyond[0]) for end, beyond in sides if beyond)
        cures = [beyond[at] for at in (0, -1) for _, beyond in sides if beyond] or cures
        steps = (sides[0][0], sides[1][0])
        return Limit(slot, tuple(values), steps, edges, tuple(dict.fromkeys(cures)), tuple(line)) if cures else None

    def _side(self, given: Values, slot: Slot, direction: int, line: list[Seen]) -> tuple[int, list[Value]]:
        """The last step that differs in that direction, and the values past it that do not."""
        start, (low, high) = slot.step_of(slot.read(given)), self.pools.span(slot)
        strides = {start + direction * 5**power for power in range(24)} | set(self.pools.ladder(slot))
        steps = sorted((s for s in strides if low <= s <= high and (s - start) * direction > 0), reverse=direction < 0)
        answers = self.along(given, slot, [slot.value_at(step) for step in steps])
        line += filter(None, answers)
        cured = [step for step, each in zip(steps, answers, strict=True) if self.is_cured(each)]
        if not cured:
            return (min(low, start) if direction < 0 else max(high, start)), []
        before = steps[: steps.index(cured[0])]
        inside = [start, *(step for step, each in zip(before, answers, strict=False) if self.shows(each))][-1]
        inside, outside = self.edge_between(given, slot, inside, cured[0])
        return inside, [slot.value_at(step) for step in (outside, *cured)]

    def edge_between(self, given: Values, slot: Slot, inside: int, outside: int) -> tuple[int, int]:
        """Neighbouring steps, unless inputs that tell nothing lie between them."""
        while abs(outside - inside) > 1:
            steps = list(dict.fromkeys(inside + (outside - inside) * part // 8 for part in range(1, 8)))
            was = inside, outside
            for step, each in zip(steps, self.along(given, slot, [slot.value_at(s) for s in steps]), strict=True):
                if self.is_cured(each):
                    outside = step
                    break
                inside = step if each else inside
            if was == (inside, outside):
                break
        return inside, outside


def _narrowness(limits: list[Limit]) -> tuple[int, int]:
    """Ranges that end on both sides, and then how few values the other limits allow."""
    ranges = sum(len(limit.edges) == 2 for limit in limits if limit.steps)
    return ranges, -sum(len(limit.values) - 1 for limit in limits if not limit.steps)
