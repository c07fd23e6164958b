"""A number that links to its list, and charts of such numbers. Lengths in a chart are percentages of its box."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from math import ceil
from typing import NamedTuple

from django.utils import timezone
from django.utils.html import format_html

from rules.wording import counted

PERIODS = 14
NOT_MEASURED = "not measured"


def percentage(count: int, total: int) -> str:
    """Never rounded to all or nothing."""
    percent = 100 * count / (total or 1)
    return "under 1%" if 0 < percent < 1 else "over 99%" if 99 < percent < 100 else f"{percent:.0f}%"


@dataclass(frozen=True)
class Figure:
    """A `count` of None was not measured. An estimate shows as a percentage, or its counts would pass for real."""

    label: str
    count: int | None
    url: str = ""
    of: int | None = None
    is_estimate: bool = False
    note: str = ""

    @property
    def text(self) -> str:
        if self.count is None:
            return NOT_MEASURED
        if self.of is None:
            return f"{self.count:,}"
        return percentage(self.count, self.of) if self.is_estimate else f"{self.count:,} of {self.of:,}"

    @property
    def height(self) -> float | None:
        """What a chart draws: the count, or its percentage."""
        return self.count if self.count is None or self.of is None else 100 * self.count / (self.of or 1)

    def linked(self, text: str) -> str:
        return format_html('<a class="figure" href="{}">{}</a>', self.url, text)

    @property
    def link(self) -> str:
        if self.count is None:
            return format_html('<span class="empty">{}</span>', NOT_MEASURED)
        return self.linked(self.text)

    def counting(self, noun: str) -> str:
        return self.linked(counted(self.count or 0, noun))


class Period(NamedTuple):
    first: date
    last: date


def periods_since(first: date) -> list[Period]:
    """Of a day or of whole weeks each. The last ends today."""
    today = timezone.localdate()
    span = (today - first).days + 1
    days = 1 if span <= PERIODS else 7 * ceil(span / 7 / PERIODS)
    ends = [today - timedelta(days=days * ago) for ago in reversed(range(PERIODS))]
    return [Period(end - timedelta(days=days - 1), end) for end in ends]


def day_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


class Series(NamedTuple):
    name: str
    style: str  # "area" for steps, and "solid" or "hollow" for bars.
    figures: Sequence[Figure]


class Mark(NamedTuple):
    style: str
    left: float
    right: float
    top: float
    title: str = ""
    text: str = ""
    step_from: float | None = None

    @property
    def width(self) -> float:
        return round(self.right - self.left, 2)

    @property
    def height(self) -> float:
        return round(100 - self.top, 2)

    @property
    def middle(self) -> float:
        return round((self.left + self.right) / 2, 2)


@dataclass(frozen=True)
class Chart:
    """Every series has a figure for each column, whose label names the column. `heading` says what a column is."""

    title: str
    heading: str
    series: Sequence[Series]
    of_shares: bool = False

    @cached_property
    def labels(self) -> list[str]:
        return [figure.label for figure in self.series[0].figures]

    @cached_property
    def top(self) -> int:
        """Even, so that the middle line is a whole number too."""
        highest = max(figure.height or 0 for series in self.series for figure in series.figures)
        return 100 if self.of_shares else 2 * max(1, ceil(highest / 2))

    @property
    def ticks(self) -> list[str]:
        return [f"{value:,}{'%' * self.of_shares}" for value in (self.top, self.top // 2, 0)]

    @property
    def rows(self) -> list[tuple[Figure, ...]]:
        """From the first column that holds anything."""
        rows = list(zip(*(series.figures for series in self.series), strict=True))
        return rows[next((at for at, row in enumerate(rows) if any(figure.count for figure in row)), -1) :]

    @property
    def has_gaps(self) -> bool:
        return any(mark.style == "gap" for mark in self.marks)

    @cached_property
    def marks(self) -> list[Mark]:
        bars = [series for series in self.series if series.style != "area"]
        together = 0.6 * min(1, len(self.labels) / 4)  # Of a column's width, which is great where there are few.
        start, share = (1 - together) / 2, together / (len(bars) or 1)
        places = [(series, 0.0, 1.0) for series in self.series if series.style == "area"]
        places += [(series, start + at * share, share) for at, series in enumerate(bars)]
        return [mark for place in places for mark in self._draw(*place)]

    def _draw(self, series: Series, offset: float, share: float) -> Iterator[Mark]:
        width, before = 100 / len(self.labels), None
        for at, figure in enumerate(series.figures):
            left, right = (round((at + offset + edge) * width, 2) for edge in (0, share))
            title = f"{series.name}, {figure.label}: {figure.text}"
            top = None if figure.height is None else round(100 - 100 * figure.height / self.top, 2)
            if top is None:
                yield Mark("gap", left, right, 0, title)
            elif series.style == "area":
                yield Mark("area", left, right, top, title, step_from=top if before is None else before)
            elif figure.count or self.of_shares:
                text = percentage(figure.count or 0, figure.of or 0) if self.of_shares else ""
                yield Mark(series.style, left, right, top, title, text.replace("under ", "<").replace("over ", ">"))
            before = top
