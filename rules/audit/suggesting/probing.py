"""What decides a candidate's answer to an input: which values matter, and which stand on a line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import permutations

from rules.audit.suggesting.accepting import unconstrained
from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.clues import Clues, Held
from rules.audit.suggesting.lines import far_days
from rules.audit.suggesting.lists import rereadings
from rules.audit.suggesting.scales import Scale
from rules.candidates.answers import Answer
from rules.comparing.slots import Path, Slot, is_known, replaced, value_at
from rules.contract.numbers import simplest
from rules.contract.values import Value, Values

MAX_MIX_UPS, MAX_OPTIONS, MAX_ZONES, MAX_REMOVED, MAX_DOUBLED = 8, 6, 3, 12, 8
STEP, OTHER_VALUE, OTHER_INPUT, WITHOUT, TWICE, POOLED, REREAD = range(7)
Probe = tuple[int, Slot, Scale, Value, Values]  # What is tried, where and how, and the input that results.
Change = tuple[Value, int]  # Another value, and whether it is lower, higher or neither.


@dataclass
class Probed:
    given: Values
    key: str
    values: Held
    answer: Answer
    sort: str
    live: set[Path] = field(default_factory=set)  # Where another value would change the answer.
    # Each with the sort that it leads to, and the way that the answer goes.
    swaps: list[tuple[Slot, Change, str, int]] = field(default_factory=list)
    edges: list[tuple[Slot, Scale, int, str]] = field(default_factory=list)  # One step that way crosses a line.
    counting: dict[Path, Scale] = field(default_factory=dict)  # Items without which the answer would differ.
    doubling: dict[Path, Scale] = field(default_factory=dict)  # Items of which one more would change the answer.
    poolings: list[tuple[Scale, str]] = field(default_factory=list)  # Amounts that are not simply added up.
    slips: list[Scale] = field(default_factory=list)  # Dates whose next day would give an earlier date as the answer.
    mix_ups: list[tuple[Scale, Scale]] = field(default_factory=list)  # Reading the second for the first would show.
    rereadings: list[tuple[Scale, str]] = field(default_factory=list)  # Other ways to read a list that would show.

    @property
    def is_numb(self) -> bool:
        """No one change moves the answer, so few mistakes would."""
        return not self.live


class Prober:
    def __init__(self, clues: Clues, asker: Asker, hopeful: dict[Scale, Value]) -> None:
        """`hopeful` holds the values of an input with the rarest sort of answer."""
        self.clues, self.asker, self.hopeful = clues, asker, hopeful
        self._changes: dict[tuple[Scale, Value], list[tuple[int, Change]]] = {}
        self._free = unconstrained(asker.rulebook.accepted, clues.scales.values())
        single = [each for each in clues.scales.values() if each.slot.is_leaf and 0 not in each.slot.path]
        alike = [pair for pair in permutations(single[:40], 2) if _may_be_mixed_up(*pair)]
        self._alike = sorted(alike, key=lambda pair: -len(pair[0].words.keys() & pair[1].words.keys()))[:MAX_MIX_UPS]

    def probe(self, points: Sequence[Values], keys: Sequence[str]) -> list[Probed]:
        """The inputs must be accepted."""
        asker, found = self.asker, []
        for given, key, answer in zip(points, keys, asker.ask(points, range(len(points))), strict=True):
            assert answer is not None
            found.append(Probed(given, key, self.clues.values_in(given), answer, asker.sort(answer)))
        plans = [list(self._probes(probed)) for probed in found]
        every = [probe for plan in plans for probe in plan]
        surely = {at for at, (_, _, scale, _, _) in enumerate(every) if scale in self._free}
        answers = iter(asker.ask([probe[-1] for probe in every], surely))
        for probed, plan in zip(found, plans, strict=True):
            self._note(probed, [(probe, answer) for probe in plan if (answer := next(answers))])
        return found

    def _note(self, probed: Probed, results: list[tuple[Probe, Answer]]) -> None:
        asker, here = self.asker, probed.answer
        steps = {(slot.path, how[1]): answer for (what, slot, _, how, _), answer in results if what == STEP}
        for (what, slot, scale, how, _), answer in results:
            if answer is here or not asker.differ(here, answer):
                continue
            if what in (STEP, OTHER_VALUE):
                probed.live.add(slot.path)
                probed.swaps.append((slot, how, asker.sort(answer), asker.way(here, answer)))
                if what == STEP and asker.jumps(steps.get((slot.path, -how[1])), here, answer):
                    probed.edges.append((slot, scale, how[1], asker.sort(answer)))
                if what == STEP and scale.is_date and how[1] > 0 and _is_earlier(answer, here):
                    probed.slips.append(scale)
            elif what == OTHER_INPUT:
                probed.mix_ups.append((scale, how))
            elif what == WITHOUT:
                probed.live.add(slot.path)
                probed.counting[how] = scale
            elif what == TWICE:
                probed.doubling[how] = scale
            elif what == POOLED:
                if slot.path in probed.live and how.path in probed.live:
                    probed.poolings.append((scale, asker.sort(answer)))
            else:
                probed.rereadings.append((scale, how))

    def _probes(self, probed: Probed) -> Iterator[Probe]:
        given, put = probed.given, self.clues.pools.put
        for slot, scale, value in probed.values:
            if scale.is_length:
                yield from _list_probes(given, slot, scale)
                continue
            if (changes := self._changes.get((scale, value))) is None:
                changes = self._changes[scale, value] = list(self._changes_of(scale, value))
            for what, change in changes:
                yield what, slot, scale, change, put(given, slot, change[0])
        yield from _poolings(probed)  # After the probes that tell which values matter.
        for one, other in self._alike:
            first, second = one.slot.read(given), other.slot.read(given)
            if is_known(first) and is_known(second) and first != second and one.fits(second):
                yield OTHER_INPUT, one.slot, one, other, replaced(given, one.slot.path, second)

    def _changes_of(self, scale: Scale, value: Value) -> Iterator[tuple[int, Change]]:
        """A step each way, and a value of each other class."""
        is_ordered = (scale.is_amount or scale.is_date) and is_known(value)
        for way in (-1, 1) if is_ordered else ():
            if (near := scale.beside(value, way)) is not None:
                yield STEP, (near, way)
        others = [self.hopeful[scale]] if scale in self.hopeful else []
        if scale.is_date and is_ordered:
            others += far_days(scale, value, [3000, 15_000] if scale.is_birth else [50, 900])
        elif scale.is_amount:
            zones = [each for each in scale.plain if not is_ordered or scale.zone(each) != scale.zone(value)]
            others += [scale.low, scale.farthest]
            others += sorted(zones, key=lambda each: abs(each - value) if is_ordered else 0)[:MAX_ZONES]
        others += list(dict.fromkeys(scale.loose[:2] * (scale.spec.type == "text") + scale.options))[:MAX_OPTIONS]
        for other in dict.fromkeys(others):
            if other != value:
                yield OTHER_VALUE, (other, 0 if not (is_ordered and is_known(other)) else 1 if other > value else -1)


def _list_probes(given: Values, slot: Slot, scale: Scale) -> Iterator[Probe]:
    path, spec = slot.path[:-1], slot.spec
    items = value_at(given, path)
    for at in range(len(items) if spec.min_length < len(items) <= MAX_REMOVED else 0):
        yield WITHOUT, slot, scale, (*path, at), replaced(given, path, items[:at] + items[at + 1 :])
    for at in range(len(items) if len(items) <= MAX_DOUBLED and scale.holds(len(items) + 1) else 0):
        yield TWICE, slot, scale, (*path, at), replaced(given, path, (*items, items[at]))
    for name, reread in rereadings(spec.item, items):
        if reread != items and len(reread) >= spec.min_length:
            yield REREAD, slot, scale, name, replaced(given, path, reread)


def _poolings(probed: Probed) -> Iterator[Probe]:
    """The amount of one item is moved onto the greatest, which leaves their sum as it was."""
    columns: dict[Scale, list[tuple[Value, Slot]]] = defaultdict(list)
    for slot, scale, value in probed.values:
        if slot.list_path and slot.is_leaf and scale.is_amount and not scale.is_age and is_known(value):
            columns[scale].append((value, slot))
    for scale, column in columns.items():
        (most, greatest), *others = sorted(column, key=lambda each: -each[0])
        rest = max(scale.least or 0, 0)
        for value, slot in others:
            if value > rest and scale.fits(most + value - rest) and scale.fits(rest):
                pooled = replaced(probed.given, greatest.path, simplest(most + value - rest))
                yield POOLED, greatest, scale, slot, replaced(pooled, slot.path, rest)


def _is_earlier(one: Answer, other: Answer) -> bool:
    days = ((day, other.outputs.get(name)) for name, day in one.outputs.items())
    return any(isinstance(day, date) and isinstance(its, date) and day < its for day, its in days)


def _may_be_mixed_up(one: Scale, other: Scale) -> bool:
    if one.is_date or other.is_date:
        return one.is_date and other.is_date and not one.is_birth and not other.is_birth
    shared = one.spec.unit or one.words.keys() & other.words.keys() or one.spec.places == other.spec.places == 2
    return one.is_amount and other.is_amount and one.spec.unit == other.spec.unit and bool(shared)
