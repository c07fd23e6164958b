"""Small changes that might make an input more telling, or simpler."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from random import Random
from typing import TypeAlias

from rules.audit.suggesting.calendars import LEAP_DAY, occurrences
from rules.audit.suggesting.clues import Period
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.lines import crossings, lines_through
from rules.audit.suggesting.probing import Probed
from rules.audit.suggesting.scales import LONGEST, Scale
from rules.audit.suggesting.studying import Promises, Studied, Studier
from rules.comparing.slots import Path, Slot, is_known, replaced, value_at
from rules.comparing.texts import edited
from rules.contract.dates import add_days
from rules.contract.values import Value, Values

Move: TypeAlias = Callable[[Values], Values]
PROMISING, ONTO_LINES, LINES, BY_CHANCE, FOLLOWED = 8, 8, 6, 7, 10
_AWKWARD = [(2024, 2, 29), (2023, 8, 31), (2024, 1, 31), (2025, 1, 31), (2024, 12, 31), (2025, 3, 31), (2023, 11, 15)]


class Mover:
    def __init__(self, studier: Studier, drafter: Drafter, random: Random) -> None:
        self.studier, self.drafter, self.random, self.clues = studier, drafter, random, drafter.clues
        self._ordinary, self._some = drafter.ordinary(), drafter.some

    def _put(self, slot: Slot, value: Value) -> Move:
        return lambda given: self.clues.pools.put(given, slot, value)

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
        moves += [partial(_all, moves=self._some(idle, most)) for most in (len(idle), len(idle) // 2) if most > 1]
        moves += self._borrowings(studied)
        shapes = [list(kind(probed)) for kind in (self._nudges, self._list_changes, self._date_changes, self._landings)]
        moves += [move for kind in shapes for move in self._some(kind, BY_CHANCE)]
        return moves + self._onto_lines(probed, promises)

    def fuller(self, studied: Studied) -> list[Move]:
        """For each value that makes no difference, the one that most doubts hang on."""
        probed, promises, found = studied.probed, Promises(self.studier, studied), []
        for slot, scale, value in probed.values:
            if not scale.is_length and not scale.is_date:
                others = [*scale.levels, *scale.options]
                if slot.path in probed.live:
                    telling = {other for its, (other, _), _ in probed.swaps if its == slot}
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
        found = crossings(self.clues, self.studier.asker, lines, self.random) if self.studier.asker.lead else []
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
            replaced(wanted[key][0], key[1].path, min(ends, key=partial(_distance, key[1].read(start.given))))
            for key, ends in nearest.items()
        ]

    def _nudges(self, probed: Probed) -> Iterator[Move]:
        for slot, scale, value in self._some(probed.values, 4):
            if scale.is_amount and slot.is_leaf and is_known(value):
                yield from (self._put(slot, each) for each in self._some(self.drafter.uneven(scale, value), 1))
            elif scale.spec.type == "text" and is_known(value):
                others = [held for _, its, held in probed.values if its.spec.type == "text" and is_known(held)]
                texts = [edited(text, self.random) for text in others[:3]] + others
                yield from (self._put(slot, each) for each in self.clues.pools.fitting(slot, texts))

    def _list_changes(self, probed: Probed) -> Iterator[Move]:
        days = [day for _, scale, day in probed.values if scale.is_date and not scale.is_birth and is_known(day)]
        for slot, scale, length in probed.values:
            if not scale.is_length:
                continue
            path = slot.path[:-1]
            items, change = value_at(probed.given, path), partial(_list_move, scale, path)
            yield change(lambda held: held[::-1])
            yield change(lambda held: held[1:] + held[:1])
            yield from self._removals(slot, scale, length)
            for _ in range(3):
                new = self.drafter.part(scale.spec.item, (*slot.role[:-1], 0), days)
                if items and isinstance(new, dict) and isinstance(old := self.random.choice(items), dict):
                    new = {name: self.random.choice((new, old))[name] for name in new}
                at = self.random.randint(0, length)
                yield change(partial(_inserted, at=at, new=(new,)))
            for item in self._some(list(items), 1):
                yield change(partial(_inserted, at=length, new=(item,)))
                yield change(partial(_inserted, at=length, new=(item,) * (scale.high - length)))

    def _removals(self, slot: Slot, scale: Scale, length: int) -> Iterator[Move]:
        for at in range(min(length, LONGEST)):
            yield _list_move(scale, slot.path[:-1], partial(_without, at=at))

    def _date_changes(self, probed: Probed) -> Iterator[Move]:
        dated = [(slot, scale, day) for slot, scale, day in probed.values if scale.is_date]
        days = [day for _, scale, day in dated if is_known(day) and not scale.is_birth] or [self.drafter.today]
        for slot, scale, day in dated:
            yield self._put(slot, self.drafter.day(scale, self._some(days, len(days))))
            if not scale.is_birth:
                near = Period(self.random.choice((0, 3, 3, -3)), "day").after(self.random.choice([days[0], *days]), 1)
                yield self._put(slot, near)
            if not is_known(day):
                continue
            for days_on in self._some([1, 2, 3, 4, 5, 6], 3 * self.clues.has_weekdays):
                yield partial(
                    self.drafter.shifted, pivot=day, onto=Period(days_on, "day").after(day, 1), by_months=False
                )
            leap_day = add_days(date(max(day.year // 4 * 4, 4), 2, 28), 1)
            awkward = [leap_day] if scale.is_birth else [date(*each) for each in self._some(_AWKWARD, 2)]
            for onto in filter(scale.holds, [*awkward, *self._some(scale.levels, 1)]):
                yield partial(self.drafter.shifted, pivot=day, onto=onto, by_months=self.random.random() < 0.7)

    def _landings(self, probed: Probed) -> Iterator[Move]:
        """All dates move, so that a date in the answer falls on an awkward day."""
        for answer in (each for each in probed.answer.outputs.values() if isinstance(each, date)):
            for day in [LEAP_DAY, (12, 31), *self._some(self.clues.named_days, 2)]:
                for onto in occurrences(day, answer)[:2]:
                    yield partial(self.drafter.shifted, pivot=answer, onto=onto, by_months=self.random.random() < 0.5)

    def simpler(self, studied: Studied) -> list[Move]:
        moves: list[Move] = []
        for slot, scale, value in studied.probed.values:
            if scale.is_length:
                moves += self._removals(slot, scale, value)
            elif scale.is_date:
                usual = slot.read(self._ordinary)
                moves += [self._put(slot, usual)] if is_known(usual) and usual != value else []
                if is_known(value) and not scale.is_birth and value != self.drafter.today and not slot.list_path:
                    moves.append(partial(self.drafter.shifted, pivot=value, onto=self.drafter.today, by_months=True))
            elif value != scale.ordinary:
                moves.append(self._put(slot, scale.ordinary))
                if scale.is_amount and is_known(value) and value not in scale.plain:
                    nearest = sorted(scale.plain, key=partial(_distance, value))[:2]
                    nearest += [each for each in (scale.high, scale.farthest) if each < value]
                    moves += [self._put(slot, each) for each in nearest if each != scale.ordinary]
        return moves


def _all(given: Values, moves: Sequence[Move]) -> Values:
    for move in moves:
        given = move(given)
    return given


def _merged(given: Values, values: Values) -> Values:
    return given | values


def _distance(one: Value, other: Value) -> Value:
    return abs(one - other)


def _inserted(items: tuple[Value, ...], at: int, new: tuple[Value, ...]) -> tuple[Value, ...]:
    return items[:at] + new + items[at:]


def _without(items: tuple[Value, ...], at: int) -> tuple[Value, ...]:
    return items[:at] + items[at + 1 :]


def _list_move(scale: Scale, path: Path, change: Callable[[tuple[Value, ...]], tuple[Value, ...]]) -> Move:
    def move(given: Values) -> Values:
        items = value_at(given, path)
        changed = change(items) if isinstance(items, tuple) else None
        is_fit = changed is not None and scale.holds(len(changed)) and len(changed) <= max(scale.high, len(items))
        return dict(replaced(given, path, changed)) if is_fit else given

    return move
