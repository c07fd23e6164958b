"""Small changes that might make an input show more of a candidate."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from random import Random

from rules.audit.suggesting.calendars import LEAP_DAY, occurrences
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.lines import crossings, lines_through
from rules.audit.suggesting.probing import Probed
from rules.audit.suggesting.reshaping import Move, Reshaper, all_of, distance
from rules.audit.suggesting.studying import Promises, Studied, Studier
from rules.comparing.slots import Slot, is_known, replaced
from rules.contract.values import Value, Values

PROMISING, ONTO_LINES, LINES, BY_CHANCE, FOLLOWED = 8, 8, 6, 7, 10


class Mover:
    def __init__(self, studier: Studier, drafter: Drafter, random: Random) -> None:
        self.studier, self.drafter, self.random, self.clues = studier, drafter, random, drafter.clues
        self.reshaper = Reshaper(drafter)
        self._put, self._some = self.reshaper.put, drafter.some

    def bolder(self, studied: Studied) -> list[Move]:
        """The values that most doubts hang on, those on either side of a line, and a few changes of shape."""
        probed, promises = studied.probed, Promises(self.studier, studied)
        options = [
            (promises.of(scale, other) * self.random.uniform(0.3, 1), slot, other, promises.of(scale, value))
            for slot, scale, value in probed.values
            if not scale.is_length
            for other in (*scale.levels, *scale.options)
            if other != value
        ]
        options.sort(key=lambda option: -option[0])
        best = {slot: (other, gain > held) for gain, slot, other, held in reversed(options)}
        moves = [self._put(slot, other) for slot, (other, _) in self._some(list(best.items()), PROMISING)]
        flips = [(slot, other) for _, slot, other, _ in options if other in self.clues.scale(slot).options]
        moves += [self._put(slot, other) for slot, other in self._some(flips, BY_CHANCE)]
        # Values that make no difference can often all be changed at once.
        idle = [
            self._put(slot, other) for slot, (other, gains) in best.items() if gains and slot.path not in probed.live
        ]
        moves += [partial(all_of, moves=self._some(idle, most)) for most in (len(idle), len(idle) // 2) if most > 1]
        moves += self._borrowings(studied)
        shapes = [*self.reshaper.shapes(probed.given, probed.values), list(self._landings(probed))]
        moves += [move for kind in shapes for move in self._some(kind, BY_CHANCE)]
        return moves + self._onto_lines(probed, promises)

    def fuller(self, studied: Studied) -> list[Move]:
        """For each value that makes no difference, the one that most doubts hang on."""
        probed, promises, found = studied.probed, Promises(self.studier, studied), []
        for slot, scale, value in probed.values:
            if not scale.is_length and not scale.is_date:
                others = [*scale.levels, *scale.options]
                if slot.path in probed.live:
                    telling = {other for its, (other, _), *_ in probed.swaps if its == slot}
                    zones = {scale.zone(other) for other in telling if scale.is_amount and is_known(other)}
                    others = [each for each in others if each not in telling]
                    others = [each for each in others if each in scale.options or scale.zone(each) not in zones]
                best = max([value, *others], key=partial(promises.of, scale))
                found.append((promises.of(scale, best) - promises.of(scale, value), slot, best))
        found.sort(key=lambda each: -each[0])
        return [self._put(slot, best) for gain, slot, best in found[:PROMISING] if gain > 0]

    def _borrowings(self, studied: Studied) -> Iterator[Move]:
        """Values from inputs that show what this one does not."""
        for rival in self._some(self.studier.rivals(studied, 5), 2):
            theirs = rival.given
            names = [name for name, value in theirs.items() if value != studied.given[name]]
            deciding = [name for name in names if any(path[0] == name for path in rival.probed.live)]
            for taken in (deciding, self._some(names, 2), self._some(names, (len(names) + 1) // 2 + 1)):
                yield partial(_merged, values={name: theirs[name] for name in taken})

    def _onto_lines(self, probed: Probed, promises: Promises) -> list[Move]:
        lines = self._some(lines_through(self.clues, [probed.given]), LINES)
        found = crossings(self.clues, self.studier.asker, lines, self.random)
        ends = [
            (promises.of(each.scale, value, way) * self.random.uniform(0.3, 1), each.slot, value)
            for each in found
            for (value, _), way in ((each.low, 1), (each.high, -1))
            if value != each.slot.read(probed.given)
        ]
        return [self._put(slot, value) for _, slot, value in sorted(ends, key=lambda end: -end[0])[:ONTO_LINES]]

    def back_onto_lines(self, start: Probed, moved: Sequence[Probed]) -> list[Values]:
        """A line that is worked out shifts when another value does, so this goes after it."""
        limits = self.studier.examiner.limits
        edges = [
            (slot, way) for slot, scale, way, _ in start.edges if not limits.at_mark(scale, slot.read(start.given), way)
        ]
        wanted: dict[tuple[int, Slot], tuple[Values, int]] = {}
        for each in self._some(list(moved), len(moved)) if edges else []:
            slot, way = self.random.choice(edges)
            held = {its for its, *_ in each.edges}
            if slot not in held and is_known(slot.read(each.given)) and len(wanted) < FOLLOWED:
                wanted[id(each.given), slot] = each.given, way
        lines = [(given, slot) for (_, slot), (given, _) in wanted.items()]
        nearest: dict[tuple[int, Slot], list[Value]] = defaultdict(list)
        for found in crossings(self.clues, self.studier.asker, lines, self.random):
            key = id(found.given), found.slot
            nearest[key].append((found.low if wanted[key][1] > 0 else found.high)[0])
        return [
            replaced(wanted[key][0], key[1].path, min(ends, key=partial(distance, key[1].read(start.given))))
            for key, ends in nearest.items()
        ]

    def _landings(self, probed: Probed) -> Iterator[Move]:
        """All dates move, so that a date in the answer falls on an awkward day."""
        for answer in (each for each in probed.answer.outputs.values() if isinstance(each, date)):
            for day in [LEAP_DAY, (12, 31), *self._some(self.clues.named_days, 2)]:
                for onto in occurrences(day, answer)[:2]:
                    yield partial(self.drafter.shifted, pivot=answer, onto=onto, by_months=self.random.random() < 0.5)


def _merged(given: Values, values: Values) -> Values:
    return given | values
