"""Levers that move a line by a step. How doubtful a line is depends on where the source draws it."""

from collections.abc import Iterator
from datetime import date

from rules.audit.suggesting.calendars import landings, traps
from rules.audit.suggesting.clues import SAME_DAY, Clues
from rules.audit.suggesting.levers import Lever, Levers, Pulled, item_of
from rules.audit.suggesting.probing import Probed
from rules.audit.suggesting.scales import Scale
from rules.comparing.slots import Slot, is_known
from rules.contract.values import Value


class Limits:
    def __init__(self, clues: Clues, lever: Levers) -> None:
        self.clues, self.lever = clues, lever
        self._periods = [SAME_DAY, *(clues.stated or clues.periods)]
        self._at_marks: dict[tuple[Scale, Value, int], Lever | None] = {}

    def pulled(self, probed: Probed) -> Pulled:
        for slot, scale, way, then in probed.edges:
            value, item = slot.read(probed.given), item_of(slot)
            if found := self.at_mark(scale, value, way):
                yield found, item
                yield self.lever("limit", scale, (value, way), "limit", values=(value, scale.beside(value, way))), item
            elif scale.is_date:
                yield from ((each, item) for each in self._window(probed, slot, scale, way, then))
            else:
                yield self.lever("worked", scale, (way, probed.sort, then), "limit"), item
        yield from ((self.lever("slip", scale, "", "calendar"), ()) for scale in probed.slips)
        for name, day in probed.answer.outputs.items():
            if isinstance(day, date):
                yield from ((each, ()) for each in self._day_given(probed, name, day))

    def at_mark(self, scale: Scale, value: Value, way: int) -> Lever | None:
        if (key := (scale, value, way)) not in self._at_marks:
            kind = self._kind(scale, value, way)
            self._at_marks[key] = self.lever(kind, scale, (value, way), "limit") if kind else None
        return self._at_marks[key]

    def _kind(self, scale: Scale, value: Value, way: int) -> str:
        beyond = scale.beside(value, way)
        ends = [end for end in (value, beyond) if end in scale.marks]
        lines = {line for line in scale.lines if set(line) & set(ends)}
        is_seen = any(value in line and beyond in line for line in lines)
        is_likely = scale.is_amount and not lines and any(scale.cuts.get(end) or end in scale.named for end in ends)
        if not ends or not (is_seen or is_likely):
            return ""  # It is by chance that a line which is worked out lies here.
        if not is_seen:
            return "unworded" if value in ends else "beside"
        if value in scale.cuts:
            return {1: "agreed", 0: "unworded", -1: "contrary"}[scale.cuts[value] * way]
        if beyond in scale.cuts:
            return "beside"
        if any(figure != value and (figure > value) == (way < 0) for figure in scale.lacking):
            return "misplaced"  # The value lies between the candidate's line and one that only the source has.
        return "unworded" if value in ends else "stray"

    def _window(self, probed: Probed, slot: Slot, scale: Scale, way: int, then: str) -> Iterator[Lever]:
        """A line between two dates is the same line wherever in the calendar they lie."""
        day = slot.read(probed.given)
        others = [each for each in probed.values if each[1].is_date and is_known(each[2]) and each[0] != slot]
        opposed = [other for other, _, its, _ in probed.edges if its == -way]
        others = [each for each in others if each[0] in opposed] or [
            each for each in others if each[0].path in probed.live or day.month in (1, 12)
        ]
        readings = [
            (abs(miss := (max(day, held) - period.after(min(day, held), 1)).days), miss, at, period)
            for at, (_, _, held) in enumerate(others)
            for period in self._periods
        ]
        _, miss, at, period = min(readings, default=(0, 9999, 0, SAME_DAY))
        if abs(miss) > 4 + period.days / 4:
            yield self.lever("worked", scale, (way, probed.sort, then), "window")
            return
        (first, start), (last, end) = sorted([(day, scale), others[at][:0:-1]], key=lambda each: each[0])
        longer = way if day == last else -way
        line = (start, period, longer)
        yield self.lever("limit", end, line, "window", values=(period.amount,))
        if miss * longer > 0:  # It lies between the end of the period and the candidate's line.
            yield self.lever("astray", end, line, "window")
        elif abs(miss) > 1:
            yield self.lever("worked", end, line, "window")
        elif miss:
            yield self.lever("past window", end, line, "window")
        else:
            kind = "contrary" if self.clues.stated.get(period, 0) * longer < 0 else "window"
            yield self.lever(kind, end, line, "window")
        if period.days > 25:
            yield from (self.lever("calendar", end, (start, longer, trap), "calendar") for trap in traps(first, last))

    def _day_given(self, probed: Probed, name: str, last: date) -> Iterator[Lever]:
        """For an answer that is a date: where it falls, and how it lies to a period after one of the inputs."""
        if self.clues.has_weekdays and (weekday := last.weekday()) in (0, 4, 5, 6):
            yield self.lever("weekend" if weekday > 4 else "calendar", None, (name, weekday))
        yield from (self.lever(kind, None, (name, at)) for kind, at in landings(last, self.clues.named_days))
        if last.day < 4 or last.day > 27:
            yield self.lever("calendar", None, (name, "early" if last.day < 4 else "late", last.month in (2, 3)))
        starts = [(scale, day) for slot, scale, day in probed.values if scale.is_date and slot.path in probed.live]
        misses = [
            (abs((last - period.after(day, 1)).days), at, period)
            for at, (_, day) in enumerate(starts)
            for period in (self._periods if is_known(day) else ())
        ]
        miss, at, period = min(misses, default=(0, 0, SAME_DAY))
        if miss < 6 and period.unit in ("month", "year"):
            scale, first = starts[at]
            yield from [self.lever("astray", scale, name, "calendar")] * (miss != 0)
            yield from (self.lever("calendar", scale, (name, trap), "calendar") for trap in traps(first, last))
