"""The search of a space that is too large to list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, permutations, zip_longest

from rules.comparing.bisecting import bisect_lines, readings
from rules.comparing.panel import Panel, Seen
from rules.comparing.pools import Pools
from rules.comparing.slots import Path, Slot, is_known, replaced, slots_of, value_at
from rules.comparing.texts import twins
from rules.contract.dates import add_days, add_months, add_years
from rules.contract.fields import Field
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values, first_violation

EVEN, DRAWN, VARIATIONS, EDGES, PAIRS = 1500, 1500, 3000, 8000, 5000
LINES, STEPS_FOR_LINES = 300, 7000  # In each round.
BASES, LONG_LIST = 200, 8


class Explorer:
    def __init__(self, panel: Panel, pools: Pools) -> None:
        self.panel, self.pools, self.inputs, self.random = panel, pools, pools.inputs, pools.random
        self.bases: list[Values] = []  # Accepted inputs to vary, with as many different answers as were seen.
        self._by_answer: dict[str, list[Values]] = defaultdict(list)

    def start_from(self, points: Sequence[Values]) -> list[Seen]:
        seen = [each for each in self.panel.ask(points) if each]
        self._learn(seen)
        return seen

    def _learn(self, seen: Sequence[Seen]) -> None:
        for each in self.random.sample(list(seen), min(len(seen), 3000)):
            # Long lists make every later step slow, so they are tried but not built on.
            if not self._by_answer or not _has_a_long_list(each.given):
                self._by_answer[_gist(each)].append(each.given)
        for alike in self._by_answer.values():
            self.random.shuffle(alike)
        dealt = chain.from_iterable(zip_longest(*self._by_answer.values()))
        self.bases = list(islice(filter(None, dealt), BASES))

    def _try(self, points: Iterator[Values], most: int) -> None:
        if self.bases:
            self.start_from(list(islice(points, most)))

    def evenly(self) -> list[Seen]:
        whole = Field("group", fields=self.inputs)
        return self.start_from(self.valid([self.pools.evenly(whole) for _ in range(EVEN)]))

    def by_chance(self) -> None:
        self.start_from(self.valid([self.pools.drawer.values(self.inputs) for _ in range(DRAWN)]))
        self._try((self._varied(self.random.choice(self.bases), 0.8) for _ in range(DRAWN)), DRAWN)

    def valid(self, points: list[Values]) -> list[Values]:
        return [point for point in points if not first_violation(self.inputs, point)]

    def vary(self, cases: Sequence[Values]) -> None:
        self._try((self._varied(self.random.choice(cases or self.bases), 0.15) for _ in range(VARIATIONS)), VARIATIONS)

    def _varied(self, given: Values, chance: float) -> Values:
        slots = slots_of(self.inputs, given)
        chosen = self.random.choice(slots)
        for slot in slots:
            if slot is chosen or (slot.is_leaf and self.random.random() < chance):
                given = self.pools.put(given, slot, self.pools.varied(slot))
        return given

    def edges(self) -> None:
        """Every edge of every slot, each in as many surroundings as the budget allows."""
        homes: dict[Path, list[tuple[Values, Slot]]] = defaultdict(list)
        for base in self.bases:
            for slot in slots_of(self.inputs, base):
                homes[slot.role].append((base, slot))
        columns = [[(places, value) for value in self.pools.edges(places[0][1])] for places in homes.values()]
        wanted = list(filter(None, chain.from_iterable(zip_longest(*columns))))
        rounds = (each for _ in range(30) for each in wanted)
        chosen = ((self.random.choice(places), value) for places, value in rounds)
        self._try((self.pools.put(base, slot, value) for (base, slot), value in chosen), EDGES)

    def pairs(self) -> None:
        """Two slots of one type that are equal, or nearly so, or a constant apart."""
        homes = []
        for base in self.bases:
            slots = [slot for slot in slots_of(self.inputs, base) if slot.is_leaf and is_known(slot.read(base))]
            texts = [(slot, slot) for slot in slots if slot.spec.type == "text"]
            alike = [
                (one, other)
                for one, other in permutations(slots[:40], 2)
                if (one.spec.is_numeric and other.spec.is_numeric)
                or one.spec.type == other.spec.type in ("text", "date")
            ]
            homes += [(base, texts + alike * 2)] if texts or alike else []
        chosen = (self.random.choice(homes) for _ in range(3 * PAIRS if homes else 0))
        made = (self._paired(base, *self.random.choice(options)) for base, options in chosen)
        self._try(filter(None, made), PAIRS)

    def _paired(self, base: Values, one: Slot, other: Slot) -> Values | None:
        random, first = self.random, one.read(base)
        second, apart = first, random.choice([0, *self.pools.numbers[:40]]) * random.choice((1, -1))
        if one.spec.type == "text":
            first, second = random.sample(twins(first, random), 2)
        elif one.spec.type == "date":
            first = random.choice([first, self.pools.drawer.value(one.spec)])
            with suppress(OverflowError, ValueError, TypeError, AttributeError):
                later = random.choice((add_days, add_months, add_years))(first, int(apart))
                second = add_days(later, random.choice((0, 0, 1, -1)))
        else:
            second = random.choice([first, first + apart, apart - first, first * abs(apart)])
        if not self.pools.fitting(one, [first]) or not (fitted := self.pools.fitting(other, [second])):
            return None
        return replaced(replaced(base, one.path, first), other.path, fitted[0])

    def boundaries(self) -> None:
        """The second round starts at the boundaries of the first, where one more condition may decide."""
        starts = self.bases
        for _ in range(2):
            lines = []
            for _ in range(LINES if starts else 0):
                given = self._varied(self.random.choice(starts), self.random.choice((0, 0.5)))
                ordered = [slot for slot in slots_of(self.inputs, given) if slot.is_ordered]
                lines += [(given, self.random.choice(ordered))] if ordered else []
            found = bisect_lines(self.panel, self.pools, lines, STEPS_FOR_LINES)
            self._try((self._varied(seen.given, 0.2) for _ in range(3) for seen in found), VARIATIONS // 2)
            starts = [seen.given for seen in found] + self.bases

    def filled(self) -> list[Values]:
        """The bases, each with the same slots: every group known, and one item in every list that may have one."""
        return [self._fill(base, Field("group", fields=self.inputs), ()) for base in self.bases]

    def _fill(self, given: Values, spec: Field, path: Path) -> Values:
        value = value_at(given, path)
        if spec.fields:
            given = given if is_known(value) else replaced(given, path, self.pools.plainest(spec, path))
            for name, inner in spec.fields.items():
                given = self._fill(given, inner, (*path, name))
        elif spec.of and spec.max_length != 0:
            length = max(spec.min_length, 1 if spec.of.fields or spec.of.of else min(3, spec.max_length or 3))
            items = (value if is_known(value) else ()) + (self.pools.plainest(spec.of, (*path, 0)),) * length
            given = replaced(given, path, items[:length])
            for at in range(length):
                given = self._fill(given, spec.of, (*path, at))
        return given


def _has_a_long_list(value: Value) -> bool:
    if isinstance(value, tuple):
        return len(value) > LONG_LIST or any(map(_has_a_long_list, value))
    return isinstance(value, dict) and any(map(_has_a_long_list, value.values()))


def _gist(seen: Seen) -> str:
    """Answers that are alike enough to count as one kind: amounts go by their number of digits."""
    return str([len(str(int(value))) if _is_amount(value) else str(value)[:20] for value in readings(seen)])


def _is_amount(value: Value) -> bool:
    return is_number(value) and (abs(value) > 12 or value.denominator > 1)
