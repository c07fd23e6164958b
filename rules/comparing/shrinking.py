"""The simplest input that still differs for the same reason."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice

from rules.comparing.limits import Limit, Prober
from rules.comparing.panel import Seen
from rules.comparing.pieces import Piece, flavour
from rules.comparing.slots import ABSENT, LENGTH, Slot, is_known, replaced, slots_of, value_at
from rules.comparing.texts import simplifications, text_size
from rules.contract.values import Value, Values

PASSES, BATCH, MAX_EDITS = 3, 24, 150


class Shrinker:
    """A step is kept only while each of the `key` limits can still end the difference.

    That is what stops a slide: in an input where another cause shows, ending this one would leave that one.
    """

    def __init__(self, prober: Prober, seen: Seen, key: Sequence[Limit], rivals: Sequence[Piece] = ()) -> None:
        """`rivals` are the thresholds of other causes, which it keeps clear of."""
        self.rivals = rivals
        self.prober, self.pools, self.panel, self.seen, self.key = prober, prober.pools, prober.panel, seen, key
        self.question = self.panel.placer.question(seen.given)
        self._held: dict[Slot, Limit] = {}

    def _take_first(self, points: Iterable[Values], *, keep_flavour: bool = False) -> bool:
        prober, points = self.prober, iter(points)
        while batch := list(islice(points, BATCH)):
            for seen in self.panel.ask(batch):
                if (
                    seen
                    and prober.shows(seen)
                    and set(seen.aspects) <= set(self.seen.aspects)
                    and all(rival.meets(self.seen) for rival in self.rivals if rival.meets(seen))
                    and (not keep_flavour or flavour(prober, seen) == flavour(prober, self.seen))
                    and self.panel.placer.question(seen.given) in (self.question, None)
                    and all(self._can_end(seen, limit) for limit in self.key)
                ):
                    self.seen = seen
                    return True
        return False

    def _can_end(self, seen: Seen, limit: Limit) -> bool:
        """A range that stays where it is must end on both sides."""
        if limit.steps and len(limit.edges) == 2 and limit.slot in self._held:
            return all(map(self.prober.is_cured, self.prober.along(seen.given, limit.slot, limit.cures[:2])))
        return any(map(self.prober.is_cured, self.prober.along(seen.given, limit.slot, limit.cures)))

    def _slots(self) -> list[Slot]:
        return slots_of(self.pools.inputs, self.seen.given)

    def drop_items(self) -> Seen:
        """It leaves one item, since an empty list is often a case of its own."""
        for _ in range(MAX_EDITS):
            if not self._take_first(self._shorter_lists(), keep_flavour=True):
                break
        return self.seen

    def _shorter_lists(self) -> Iterator[Values]:
        given = self.seen.given
        for slot in (slot for slot in self._slots() if slot.path[-1] == LENGTH):
            items = value_at(given, slot.path[:-1])
            halves = [items[: len(items) // 2], items[len(items) // 2 :]]
            for shorter in (*zip(items), *halves, *(items[:at] + items[at + 1 :] for at in range(len(items)))):
                if max(slot.spec.min_length, 1) <= len(shorter) < len(items):
                    yield replaced(given, slot.path[:-1], shorter)

    def shorten_texts(self, slots: Sequence[Slot]) -> Seen:
        for _ in range(MAX_EDITS):
            if not self._take_first(self._simpler_texts(slots), keep_flavour=len(slots) == 1):
                break
        return self.seen

    def _simpler_texts(self, slots: Sequence[Slot]) -> Iterator[Values]:
        """Each edit is tried first in all the texts that share the part, since a pair may have to stay alike."""
        given = self.seen.given
        texts = {slot: text for slot in slots if is_known(text := slot.read(given))}
        for slot, text in texts.items():
            for start, end, new in simplifications(text):
                edit = text[:start] + new + text[end:]
                if text_size(edit) >= text_size(text) or not self.pools.fitting(slot, [edit]):
                    continue
                alone = together = replaced(given, slot.path, edit)
                for other, theirs in texts.items():
                    at = start if theirs[start:end] == text[start:end] else len(theirs) - len(text) + start
                    if other is not slot and at >= 0 and theirs.startswith(text[start:end], at):
                        for fitted in self.pools.fitting(other, [theirs[:at] + new + theirs[at + end - start :]]):
                            together = replaced(together, other.path, fitted)
                yield from (together, alone) if together is not alone else (alone,)

    def simplest(self, fixed: Sequence[Limit], texts: Sequence[Slot]) -> Seen:
        """The `fixed` limits go on holding. `texts` have been shortened already."""
        held = self._held = {limit.slot: limit for limit in fixed}
        deciding = {limit.slot for limit in self.key}
        for rival in self.rivals:
            if rival.meets(self.seen):
                ways_out = (
                    self.pools.put(self.seen.given, each.slot, cure) for each in rival.key for cure in each.cures
                )
                self._take_first(point for point in ways_out if all(limit.holds(point) for limit in fixed))
        for _ in range(PASSES):
            before = self.seen
            for slot in sorted(self._slots(), key=lambda slot: (slot in deciding, slot in held, slot.is_leaf)):
                if slot not in texts and slot.read(self.seen.given) is not ABSENT:
                    self._simplify(slot, held.get(slot))
            if self.seen is before:
                break
        return self.seen

    def _simplify(self, slot: Slot, limit: Limit | None) -> None:
        def take(values: Iterable[Value]) -> bool:
            points = (self.pools.put(self.seen.given, slot, value) for value in values)
            return self._take_first(point for point in points if limit is None or limit.holds(point))

        here, origin = slot.read(self.seen.given), self.pools.origin(slot) if slot.is_ordered else 0
        if not slot.is_ordered:
            options = self.pools.options(slot)
            take(options[: options.index(here)] if here in options else options[:BATCH])
            if slot.is_leaf and slot.spec.type == "text" and limit is None:
                self.shorten_texts([slot])
            return
        steps = {*self.pools.ladder(slot), *((limit and limit.steps) or ())}
        far = abs(slot.step_of(here) - origin) if is_known(here) else max(abs(step - origin) for step in steps) + 1
        nearer = sorted((s for s in steps if abs(s - origin) < far), key=lambda s: (abs(s - origin), s < origin))
        take(slot.value_at(step) for step in nearer if not step % slot.scale or step == origin)
        for _ in range(MAX_EDITS if is_known(slot.read(self.seen.given)) else 0):
            if not take(map(slot.value_at, self._closer(slot, origin))):
                break
        if is_known(here := slot.read(self.seen.given)) and slot.step_of(here) != origin:
            low, high = self.pools.span(slot)
            take(slot.value_at(step) for step in _rounder(slot, here, origin) if low <= step <= high)

    def _closer(self, slot: Slot, origin: int) -> list[int]:
        """Whole values on the way from the origin, ever nearer to the present one."""
        step, (low, high) = slot.step_of(slot.read(self.seen.given)), self.pools.span(slot)
        sign, units = (1 if step > origin else -1), abs(step - origin) // slot.scale
        whole = (
            sign * (abs(step) // slot.scale) * slot.scale if slot.spec.type == "number" and step * sign > 0 else step
        )
        steps = [whole - sign * (units >> shift) * slot.scale for shift in range(1, units.bit_length() + 1)]
        return [
            each for each in dict.fromkeys(steps) if abs(each - origin) < abs(step - origin) and low <= each <= high
        ]


def _rounder(slot: Slot, value: Value, origin: int) -> list[int]:
    """Neighbours with fewer decimal places, or that begin a year or a month."""
    step = slot.step_of(value)
    if isinstance(value, date):
        starts = [value.replace(month=1, day=1), value.replace(day=1)]
        return [
            day.toordinal() for day in starts if day != value and abs(day.toordinal() - origin) < abs(step - origin)
        ]
    units = [unit for unit in (slot.scale // 10**places for places in range(len(str(slot.scale)) - 1)) if step % unit]
    return [each for unit in units for each in sorted((step // unit * unit, (step // unit + 1) * unit), key=abs)]
