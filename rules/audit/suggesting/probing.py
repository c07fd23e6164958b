"""What decides a candidate's answer to an input: which values matter, and which stand on a line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.lines import far_days
from rules.audit.suggesting.lists import rereadings
from rules.audit.suggesting.scales import Scale
from rules.candidates.answers import Answer
from rules.comparing.slots import Path, Slot, is_known, replaced, value_at
from rules.contract.values import Value, Values

MAX_SWAPS, MAX_OPTIONS = 8, 3
STEP, FAR, OTHER_INPUT, WITHOUT, REREAD = range(5)
Probe = tuple[int, Slot, Value, Values]  # What is tried, where and how, and the input that results.


@dataclass
class Probed:
    given: Values
    key: str
    values: list[tuple[Slot, Scale, Value]]
    answer: Answer
    sort: str
    live: dict[tuple[Path, int], str] = field(default_factory=dict)  # A slot and direction, with the sort it leads to.
    edges: list[tuple[Slot, int]] = field(default_factory=list)  # One step that way crosses a line.
    counting: set[Path] = field(default_factory=set)  # Items without which the answer would differ.
    mix_ups: list[tuple[Scale, Scale]] = field(default_factory=list)  # Reading the second for the first would show.
    rereadings: list[tuple[Scale, str]] = field(default_factory=list)  # Other ways to read a list that would show.


class Prober:
    def __init__(self, clues: Clues, asker: Asker) -> None:
        self.clues, self.asker = clues, asker
        self.hopeful: dict[Scale, Value] = {}  # The values of an input with the rarest sort of answer.
        single = [each for each in clues.scales.values() if each.slot.is_leaf and 0 not in each.slot.path]
        alike = [pair for pair in permutations(single[:40], 2) if _may_be_mixed_up(*pair)]
        self._alike = sorted(alike, key=lambda pair: -len(pair[0].words.keys() & pair[1].words.keys()))[:MAX_SWAPS]

    def probe(self, points: Sequence[Values], keys: Sequence[str]) -> list[Probed]:
        """The inputs must be accepted."""
        asker, found = self.asker, []
        for given, key, answer in zip(points, keys, asker.ask(points), strict=True):
            assert answer is not None
            found.append(Probed(given, key, self.clues.values_in(given), answer, asker.sort(answer)))
        plans = [list(self._probes(probed)) if asker.lead else [] for probed in found]
        answers = iter(asker.ask([probe[3] for plan in plans for probe in plan]))
        for probed, plan in zip(found, plans, strict=True):
            self._note(probed, [(probe, answer) for probe in plan if (answer := next(answers))])
        return found

    def _note(self, probed: Probed, results: list[tuple[Probe, Answer]]) -> None:
        asker, steps = self.asker, defaultdict[Slot, dict[int, Answer]](dict)
        for (what, slot, how, _), answer in results:
            if what == STEP:
                steps[slot][how] = answer
            if (what in (STEP, FAR) and (slot.path, how) in probed.live) or not asker.differ(probed.answer, answer):
                continue
            if what in (STEP, FAR):
                probed.live[slot.path, how] = asker.sort(answer)
            elif what == OTHER_INPUT:
                probed.mix_ups.append((self.clues.scale(slot), how))
            elif what == WITHOUT:
                probed.counting.add(how)
                probed.live[slot.path, -1] = asker.sort(answer)
            else:
                probed.rereadings.append((self.clues.scale(slot), how))
        for slot, sides in steps.items():
            ways = [way for way, ahead in sides.items() if asker.jumps(sides.get(-way), probed.answer, ahead)]
            probed.edges += [(slot, way) for way in ways]

    def _probes(self, probed: Probed) -> Iterator[Probe]:
        given = probed.given
        for slot, scale, value in probed.values:
            if scale.is_length:
                yield from _list_probes(given, slot)
                continue
            if (scale.is_amount or scale.is_date) and is_known(value):
                for way in (-1, 1):
                    if (near := scale.beside(value, way)) is not None:
                        yield STEP, slot, way, replaced(given, slot.path, near)
            for other in self._others(scale, value):
                is_ordered = (scale.is_amount or scale.is_date) and is_known(value) and is_known(other)
                way = 0 if not is_ordered else 1 if other > value else -1
                yield FAR, slot, way, self.clues.pools.put(given, slot, other)
        for one, other in self._alike:
            first, second = one.slot.read(given), other.slot.read(given)
            if is_known(first) and is_known(second) and first != second and one.fits(second):
                yield OTHER_INPUT, one.slot, other, replaced(given, one.slot.path, second)

    def _others(self, scale: Scale, value: Value) -> list[Value]:
        hopeful = [self.hopeful[scale]] if scale in self.hopeful else []
        if scale.is_date:
            others = far_days(scale, value, [15_000 if scale.is_birth else 500]) if is_known(value) else []
        elif scale.is_amount:
            others = [scale.low, scale.farthest]
        else:
            others = (scale.loose[:1] + scale.options)[:MAX_OPTIONS]
        return [other for other in dict.fromkeys(hopeful + others) if other != value]


def _list_probes(given: Values, slot: Slot) -> Iterator[Probe]:
    path, spec = slot.path[:-1], slot.spec
    items = value_at(given, path)
    for at in range(len(items) if len(items) > spec.min_length and len(items) <= 12 else 0):
        yield WITHOUT, slot, (*path, at), replaced(given, path, items[:at] + items[at + 1 :])
    for name, reread in rereadings(spec.item, items):
        if reread != items and len(reread) >= spec.min_length:
            yield REREAD, slot, name, replaced(given, path, reread)


def _may_be_mixed_up(one: Scale, other: Scale) -> bool:
    if one.is_date or other.is_date:
        return one.is_date and other.is_date and not one.is_birth and not other.is_birth
    shared = one.spec.unit or one.words.keys() & other.words.keys() or one.spec.places == other.spec.places == 2
    return one.is_amount and other.is_amount and one.spec.unit == other.spec.unit and bool(shared)
