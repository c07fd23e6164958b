"""Differences that need several exact values at once, each of which stands in the code."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from rules.checking.constants import Mention, plain_name
from rules.checking.spaces import states
from rules.comparing.panel import Panel
from rules.comparing.pools import Pools
from rules.comparing.slots import Slot, slots_of
from rules.comparing.sweeping import by_chance, every_triple, sweep
from rules.contract.values import Value, Values

WINDOW, ROWS_FOR_A_WINDOW, ROWS_FOR_WINDOWS = 4, 500, 50_000
ROWS_BY_NAME = 10_000
MAX_TESTED, MAX_CONSTANTS, MAX_SLOTS = 23, 61, 61  # Primes, whose cubes bound the rows.
MAX_DIFFERING = 30_000


class Combiner:
    """`code` holds each candidate's mentions. `bases` are accepted inputs in which every slot is present."""

    def __init__(self, panel: Panel, pools: Pools, code: Sequence[list[Mention]], bases: Sequence[Values]) -> None:
        self.panel, self.pools, self.bases, self.random = panel, pools, bases, pools.random
        self.slots = [slot for slot in slots_of(pools.inputs, bases[0]) if slot.is_leaf][:MAX_SLOTS]
        names = {plain_name(str(step)) for slot in self.slots for step in slot.path}
        usable = {value for slot in self.slots for value in self._fitting(slot, [each for one in code for each in one])}
        self.code = [
            [
                each
                for each in mentions
                if (each.value in usable or str(each.value) in usable)
                and not (isinstance(each.value, str) and plain_name(each.value) in names and not each.is_tested)
            ]
            for mentions in code
        ]
        # What only some of the candidates mention is the likeliest to tell them apart.
        self.common = set.intersection(*({each.value for each in mentions} for mentions in self.code))
        every = [each for mentions in self.code for each in mentions]
        self.mentions = sorted(every, key=lambda each: (each.value in self.common, not each.is_tested))

    def neighbours_in_the_code(self) -> None:
        """Constants that stand together, in every slot that they fit. A few rows cover all three-slot choices."""
        windows: dict[frozenset[Value], list[Mention]] = {}
        for mentions in self.code:
            for start in range(len(mentions)):
                window: dict[Value, Mention] = {}
                for each in mentions[start : start + 4 * WINDOW]:
                    if len(window) < WINDOW:
                        window.setdefault(each.value, each)
                windows.setdefault(frozenset(window), list(window.values()))
        ordered = sorted(
            windows.values(),
            key=lambda window: -sum(2 * (each.value not in self.common) + each.is_tested for each in window),
        )
        for chosen in ordered[: ROWS_FOR_WINDOWS // ROWS_FOR_A_WINDOW]:
            columns = {slot: self._fitting(slot, chosen) for slot in self.slots}
            self._by_chance(
                {slot: values * 2 + self._others(slot, 1 if values else 8) for slot, values in columns.items()},
                ROWS_FOR_A_WINDOW,
            )

    def beside_their_names(self) -> None:
        """Each slot with the constants that stand beside its name, which reaches conditions on many inputs."""
        for only_tested in (True, False):
            columns = {}
            for slot in self.slots:
                name = plain_name(next(step for step in reversed(slot.path) if isinstance(step, str)))
                near = [each for each in self.mentions if name in each.near and (each.is_tested or not only_tested)]
                values = self._fitting(slot, near)[:MAX_CONSTANTS]
                columns[slot] = values * 3 + self._others(slot, 2 if values else 8)
            self._by_chance(columns, ROWS_BY_NAME)

    def in_threes(self) -> None:
        """Any three slots with any three constants, wherever they stand and whatever the code calls its inputs."""
        self._triples(lambda each: each.is_tested, MAX_TESTED)
        self._triples(lambda each: True, MAX_CONSTANTS)

    def _triples(self, wanted: Callable[[Mention], bool], most: int) -> None:
        mentions, columns = list(filter(wanted, self.mentions)), {}
        for slot in self.slots:
            values = self._fitting(slot, mentions)[:most]
            more = self._others(slot, 2) if slot.is_ordered or slot.spec.type == "text" else self.pools.options(slot)
            columns[slot] = list(dict.fromkeys([*values, *states(slot.spec), *more]))[:most]
        rows = every_triple([len(values) for values in columns.values()], self.random)
        sweep(self.panel, self.bases[0], columns, takewhile(lambda _: len(self.panel.differing) < MAX_DIFFERING, rows))

    def _by_chance(self, columns: dict[Slot, list[Value]], rows: int) -> None:
        sizes = [len(values) for values in columns.values()]
        sweep(self.panel, self.random.choice(self.bases), columns, by_chance(sizes, rows, self.random))

    def _fitting(self, slot: Slot, mentions: Sequence[Mention]) -> list[Value]:
        return self.pools.fitting(slot, (each.value for each in mentions))

    def _others(self, slot: Slot, count: int) -> list[Value]:
        if slot.spec.type in ("boolean", "choice") and count > 2:
            return self.pools.options(slot)
        return [slot.read(self.random.choice(self.bases)) for _ in range(count)]
