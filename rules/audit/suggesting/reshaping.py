"""Changes to an input that need no candidate: to the shape of its lists, to its dates, or toward the ordinary."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import pairwise, product
from typing import TypeAlias

from rules.audit.suggesting.clues import Held, Period
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.scales import LONGEST, Scale
from rules.comparing.slots import Path, Slot, is_known, replaced, value_at
from rules.comparing.texts import edited
from rules.contract.dates import add_days
from rules.contract.values import Value, Values

Move: TypeAlias = Callable[[Values], Values]
_AWKWARD = [(2024, 2, 29), (2023, 8, 31), (2024, 1, 31), (2025, 1, 31), (2024, 12, 31), (2025, 3, 31), (2023, 11, 15)]


class Reshaper:
    def __init__(self, drafter: Drafter) -> None:
        self.drafter, self.random, self.clues = drafter, drafter.random, drafter.clues
        self._ordinary, self._some = drafter.ordinary(), drafter.some

    def put(self, slot: Slot, value: Value) -> Move:
        return lambda given: self.clues.pools.put(given, slot, value)

    def shapes(self, given: Values, values: Held) -> list[list[Move]]:
        """By their kind."""
        return [list(self._nudges(values)), list(self._list_changes(given, values)), list(self._date_changes(values))]

    def _nudges(self, values: Held) -> Iterator[Move]:
        for slot, scale, value in self._some(values, 4):
            if scale.is_amount and slot.is_leaf and is_known(value):
                yield from (self.put(slot, each) for each in self._some(self.drafter.uneven(scale, value), 1))
            elif scale.spec.type == "text" and is_known(value):
                others = [held for _, its, held in values if its.spec.type == "text" and is_known(held)]
                texts = [edited(text, self.random) for text in others[:3]] + others
                yield from (self.put(slot, each) for each in self.clues.pools.fitting(slot, texts))

    def _list_changes(self, given: Values, values: Held) -> Iterator[Move]:
        days = [day for _, scale, day in values if scale.is_date and not scale.is_birth and is_known(day)]
        for slot, scale, length in values:
            if not scale.is_length:
                continue
            path = slot.path[:-1]
            items, change = value_at(given, path), partial(_list_move, scale, path)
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

    def _date_changes(self, values: Held) -> Iterator[Move]:
        dated = [(slot, scale, day) for slot, scale, day in values if scale.is_date]
        days = [day for _, scale, day in dated if is_known(day) and not scale.is_birth] or [self.drafter.today]
        for slot, scale, day in dated:
            yield self.put(slot, self.drafter.day(scale, self._some(days, len(days))))
            if not scale.is_birth:
                near = Period(self.random.choice((0, 3, 3, -3)), "day").after(self.random.choice([days[0], *days]), 1)
                yield self.put(slot, near)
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

    def _closer(self, values: Held) -> Iterator[Move]:
        """The dates on one side of a long gap move toward the rest, by whole weeks or years."""
        events = [(slot, day) for slot, scale, day in values if scale.is_date and not scale.is_birth and is_known(day)]
        usual, long = self.clues.usual_gap, self.clues.long_gap
        for first, last in pairwise(sorted(day for _, day in events)):
            if (gap := (last - first).days) > usual:
                periods = [Period(int(gap - left) // 7, "week") for left in (7, usual - 7, long + 1) if left < gap]
                for period, way in product([*periods, Period(gap // 366, "year")], (1, -1)):
                    moved = [(slot, day) for slot, day in events if (day <= first) == (way > 0)]
                    yield partial(all_of, moves=[self.put(slot, period.after(day, way)) for slot, day in moved])

    def simpler(self, values: Held) -> list[Move]:
        moves: list[Move] = list(self._closer(values))
        for slot, scale, value in values:
            if scale.is_length:
                moves += self._removals(slot, scale, value)
            elif scale.is_date:
                usual = slot.read(self._ordinary)
                moves += [self.put(slot, usual)] if is_known(usual) and usual != value else []
                if is_known(value) and not scale.is_birth and value != self.drafter.today and not slot.list_path:
                    moves.append(partial(self.drafter.shifted, pivot=value, onto=self.drafter.today, by_months=True))
            elif value != scale.ordinary:
                moves.append(self.put(slot, scale.ordinary))
                if scale.is_amount and is_known(value) and value not in scale.plain:
                    nearest = sorted(scale.plain, key=partial(distance, value))[:2]
                    nearest += [each for each in (scale.high, scale.farthest) if each < value]
                    moves += [self.put(slot, each) for each in nearest if each != scale.ordinary]
        return moves


def all_of(given: Values, moves: Sequence[Move]) -> Values:
    for move in moves:
        given = move(given)
    return given


def distance(one: Value, other: Value) -> Value:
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
