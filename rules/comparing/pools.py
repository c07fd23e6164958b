"""The values worth trying in each slot, given the constants in candidates, records and sources."""

import math
from collections.abc import Iterable, Sequence
from datetime import date
from fractions import Fraction
from random import Random

from rules.checking.drawing import Drawer
from rules.checking.spaces import states
from rules.comparing.slots import Path, Slot, is_known, replaced, value_at
from rules.comparing.texts import edited, text_size
from rules.contract.fields import Field, usual_span
from rules.contract.numbers import is_number, simplest
from rules.contract.values import Value, Values, violation

MAX_CONSTANTS = 2000
MAX_RUNGS = 150
MAX_LENGTH = 60
LARGEST = 10**15  # Past it, languages differ for reasons that are no rule's.
PLAIN_DAY = date(2020, 1, 1)


class Pools:
    def __init__(self, inputs: dict[str, Field], constants: Sequence[Value], random: Random) -> None:
        """`constants` has the most telling first."""
        self.inputs, self.random = inputs, random
        plain = (
            each for each in constants if isinstance(each, str | date) or (is_number(each) and abs(each) <= LARGEST)
        )
        self.constants = list(dict.fromkeys(plain))[:MAX_CONSTANTS]
        self.numbers = [value for value in self.constants if is_number(value)]
        years = [year for year in self.numbers if isinstance(year, int) and 1800 < year < 2200]
        self.drawer = Drawer(random, self.constants + [date(year, 1, 1) for year in years])
        self._spans: dict[Path, tuple[int, int]] = {}
        self._exact: dict[Path, list[Value]] = {}
        self._ladders: dict[Path, list[int]] = {}
        self._options: dict[Path, list[Value]] = {}

    def fitting(self, slot: Slot, values: Iterable[Value]) -> list[Value]:
        """Those of the values that the slot accepts."""
        spec = slot.spec
        if spec.type == "text":
            values = (str(value) if type(value) is int and spec.pattern else value for value in values)
        kinds = (int, Fraction) if spec.is_numeric else (date,) if spec.type == "date" else (str,)
        typed = dict.fromkeys(value for value in values if type(value) in kinds and spec.type != "boolean")
        return [
            value for value in typed if not violation(spec, value) and not (is_number(value) and abs(value) > LARGEST)
        ]

    def exact(self, slot: Slot) -> list[Value]:
        if slot.role not in self._exact:
            self._exact[slot.role] = self.fitting(slot, self.constants) if slot.is_leaf else []
        return self._exact[slot.role]

    def span(self, slot: Slot) -> tuple[int, int]:
        """The steps that an ordered slot is searched between: its limits, or else well past every constant."""
        if slot.role not in self._spans:
            self._spans[slot.role] = self._span(slot)
        return self._spans[slot.role]

    def _span(self, slot: Slot) -> tuple[int, int]:
        spec = slot.spec
        if slot.is_length:
            return spec.min_length, max(
                spec.min_length, min(MAX_LENGTH if spec.max_length is None else spec.max_length, MAX_LENGTH)
            )
        if spec.type == "date":
            first, last = usual_span(spec, self.drawer.dates)
            return first.toordinal(), last.toordinal()
        limits = [abs(limit) for limit in (spec.min, spec.max) if limit is not None]
        reach = 10 * max(10**5, *limits, *(abs(number) for number in self.numbers if abs(number) < 10**12), 0)
        low, high = -reach if spec.min is None else spec.min, reach if spec.max is None else spec.max
        return math.ceil(low * slot.scale), math.floor(high * slot.scale)

    def origin(self, slot: Slot) -> int:
        low, high = self.span(slot)
        return min(max(PLAIN_DAY.toordinal() if slot.spec.type == "date" else 0, low), high)

    def ladder(self, slot: Slot) -> list[int]:
        """Steps across the whole span, in order: its ends, the constants, and round values of every size."""
        if slot.role not in self._ladders:
            low, high = self.span(slot)
            origin = self.origin(slot)
            sizes = [digit * 10**power * slot.scale // 100 for power in range(2, 18) for digit in (1, 3)]
            steps = {low, high, origin, *(origin + sign * size for size in sizes for sign in (1, -1))}
            steps |= {low + (high - low) * part // 8 for part in range(8)}
            steps |= {slot.step_of(value) for value in self.exact(slot)[:MAX_RUNGS]}
            steps |= set(range(low, low + 13)) if high - low < 13 or slot.is_length else set()
            self._ladders[slot.role] = sorted(step for step in steps if low <= step <= high)
        return self._ladders[slot.role]

    def options(self, slot: Slot) -> list[Value]:
        """The values of a slot that have no order, the simplest first."""
        if slot.role not in self._options:
            spec = slot.spec
            known: list[Value] = [] if slot.is_ordered else [*spec.choices] or [False, True]
            if spec.type == "text":
                drawn = [self.drawer.value(spec) for _ in range(30)]
                texts = self.fitting(slot, ["", "a", "0", *self.exact(slot)[:MAX_RUNGS], *drawn])
                known = sorted(texts, key=text_size)
            self._options[slot.role] = [] if slot.is_length else (known if slot.is_leaf else [True]) + states(spec)
        return self._options[slot.role]

    def edges(self, slot: Slot) -> list[Value]:
        """Each side of every constant and limit, also where the code counts in hundredths."""
        if not slot.is_leaf:
            return list(range(self.span(slot)[0], self.span(slot)[1] + 1)) if slot.is_length else states(slot.spec)
        more: list[Value] = []
        if slot.spec.is_numeric:
            centres = [
                simplest(number * Fraction(factor)) for number in self.numbers[:200] for factor in (1, 100, "0.01")
            ]
            more = [simplest(centre + shift) for centre in centres for shift in (0, 1, -1, Fraction(1, 2))]
            more += [simplest(centre + Fraction(sign, slot.scale)) for centre in centres[::3] for sign in (1, -1)]
        elif slot.spec.type == "text":
            texts = self.drawer.texts[:200]
            more = [edited(text, self.random) for text in texts for _ in range(4)]
            more += [text + end for text in texts for end in ("0", "1", ".9", "00", "000", "a")]
        return list(dict.fromkeys([*self.drawer.edges(slot.spec), *self.fitting(slot, more)]))

    def put(self, given: Values, slot: Slot, value: Value) -> Values:
        """A list grows by repeating its last item, and what becomes known is as plain as can be."""
        if slot.is_leaf:
            return replaced(given, slot.path, value)
        path = slot.path[:-1]
        whole = value_at(given, path)
        if slot.is_length:
            if not isinstance(whole, tuple):
                return given
            padding = whole[-1:] or (self.plainest(slot.spec.item, (*path, 0)),)
            return replaced(given, path, (whole + padding * (value - len(whole)))[:value])
        if value is True:
            value = whole if is_known(whole) else self.plainest(slot.spec, path)
        return replaced(given, path, value)

    def plainest(self, spec: Field, path: Path) -> Value:
        if spec.fields:
            return {name: self.plainest(inner, (*path, name)) for name, inner in spec.fields.items()}
        if spec.of:
            return (self.plainest(spec.of, (*path, 0)),) * spec.min_length
        slot = Slot(path, spec)
        return slot.value_at(self.origin(slot)) if slot.is_ordered else next(iter(self.options(slot)), "")

    def evenly(self, spec: Field, path: Path = ()) -> Value:
        """A value with no leaning toward edges, by which to estimate shares."""
        slot, random = Slot(path, spec), self.random
        if spec.type in ("boolean", "choice"):
            return random.choice(self.options(slot))
        if spec.type == "text" or (states(spec) and random.random() < 0.1):
            return random.choice(states(spec)) if spec.type != "text" else self.drawer.value(spec)
        if spec.fields:
            return {name: self.evenly(inner, (*path, name)) for name, inner in spec.fields.items()}
        if spec.of:
            longest = min(spec.min_length + 5, spec.min_length + 5 if spec.max_length is None else spec.max_length)
            return tuple(self.evenly(spec.of, (*path, 0)) for _ in range(random.randint(spec.min_length, longest)))
        return slot.value_at(random.randint(*self.span(slot)))

    def varied(self, slot: Slot) -> Value:
        """A value of any size, often a round one, since exact ties between computed amounts need those."""
        random = self.random
        if not slot.is_ordered or (self.options(slot) and random.random() < 0.08):
            return random.choice(self.options(slot) or [""])
        ladder = self.ladder(slot)
        at = random.randrange(len(ladder))
        step = random.randint(ladder[at], ladder[min(at + 1, len(ladder) - 1)])
        if slot.spec.is_numeric:
            rounded = round(step, random.choice((1, 2, 2, 3, 4, 20)) - len(str(abs(step))))
            step = rounded if ladder[0] <= rounded <= ladder[-1] else step
        return slot.value_at(step)
