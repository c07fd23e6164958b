"""Questions opened and closed over time, laid out for an SVG whose units are percentages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from django.utils import timezone

from oracle_review.questions.listing import Entry

PERIODS = 14
_WIDTH = 100 / PERIODS


@dataclass(frozen=True)
class Period:
    start: date
    opened: int
    closed: int
    open: int  # At its end.


@dataclass(frozen=True)
class Chart:
    days: int
    periods: list[Period]

    @property
    def top(self) -> int:
        return max(1, *(max(period.opened, period.closed, period.open) for period in self.periods))

    def _y(self, count: int) -> float:
        return round(100 - 100 * count / self.top, 2)

    @property
    def outline(self) -> str:
        """The steps of the number that were open."""
        steps = (f"V{self._y(period.open)}H{(at + 1) * _WIDTH:.2f}" for at, period in enumerate(self.periods))
        return "M0 100" + "".join(steps)

    @property
    def bars(self) -> list[tuple[str, str]]:
        return [
            (name, f"M{(at + offset) * _WIDTH:.2f} 100V{self._y(count)}h{_WIDTH * 0.28:.2f}V100z")
            for at, period in enumerate(self.periods)
            for name, count, offset in (("opened", period.opened, 0.2), ("closed", period.closed, 0.52))
            if count
        ]


def chart_of(entries: Sequence[Entry]) -> Chart | None:
    """From the first question until today, by days or by whole weeks."""
    if not entries:
        return None
    opened = [timezone.localdate(entry.opened) for entry in entries]
    closed = [timezone.localdate(entry.closed) for entry in entries if entry.closed]
    tomorrow = timezone.localdate() + timedelta(days=1)
    span = (tomorrow - min(opened)).days
    days = 1 if span <= PERIODS else 7 * ceil(span / 7 / PERIODS)

    def period(ago: int) -> Period:
        start, end = (tomorrow - timedelta(days=days * count) for count in (ago, ago - 1))
        raised, settled = (sum(start <= day < end for day in dates) for dates in (opened, closed))
        return Period(start, raised, settled, sum(day < end for day in opened) - sum(day < end for day in closed))

    return Chart(days, [period(ago) for ago in range(PERIODS, 0, -1)])
