"""Days that calendars trip over, and days of the year that the source names."""

import re
from calendar import isleap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple, TypeAlias

from rules.contract.dates import MONTHS, WEEK, add_days

DayOfYear: TypeAlias = tuple[int, int]  # A month, and a day of it.
# In the middle of a month and a year, where no way of counting months or years agrees with another by luck.
ORDINARY_DAY = date(2025, 6, 16)
LEAP_DAY = (2, 29)
MAX_NAMED = 6
WEEKDAY_WORD = re.compile(rf"\b({'|'.join(WEEK)})s?\b")
_MAY = r"(?:(?<=\b(?:in|to|of) )|(?<=from )|(?<=until |after )|(?<=during |before ))may|may(?=[,.;–-]| (?:and|or|to) )"
# In small letters, and with no day or year beside it.
MONTH_WORD = re.compile(
    rf"(?<!\d )(?<!\d(?:st|nd|rd|th) )\b(?:{_MAY}|{'|'.join(each for each in MONTHS if each != 'may')})\b(?! \d)"
)
_WORKING_WEEK = re.compile(r"mondays?(?: to | through | ?[–-] ?)fridays?|(?:next|following|the) monday")
_OF_A_MONTH = re.compile(r"\bof (?:a|the|each|every|any|that) (?:[a-z]+ )?month\b")
_NTH_DAY = re.compile(r"\b([12]?[1-9]|[123]0)(?:st|nd|rd|th)\b|\bfirst (?=day of|of)")
_FEASTS = {"christmas eve": (12, 24), "christmas day": (12, 25), "boxing day": (12, 26)}
_FEASTS |= {"new year's eve": (12, 31), "new year's day": (1, 1)}
_MONTH = "|".join(MONTHS).title()
_NAMED = re.compile(rf"\b(?:(\d\d?)(?:st|nd|rd|th)? ({_MONTH})|({_MONTH}) (\d\d?)(?:st|nd|rd|th)?)\b(?!,? \d{{4}})")


def days_named(text: str) -> list[DayOfYear]:
    """Those with no year, such as "24 December" or "Christmas Eve"."""
    text = " ".join(text.split())
    found, small = _NAMED.findall(text), text.lower().replace("’", "'")
    days = [(MONTHS.index((month or first).lower()) + 1, int(day or last)) for day, month, first, last in found]
    days += [day for name, day in _FEASTS.items() if name in small]
    return [each for each in dict.fromkeys(days) if occurrences(each, date(2024, 1, 1))][:MAX_NAMED]


class Calendar(NamedTuple):
    """What a source names that comes round again."""

    months: list[int]
    weekdays: list[int]  # Monday is 0. Weekends have traits of their own, and "Monday to Friday" names no one day.
    days_of_month: list[int]

    @classmethod
    def named_in(cls, sentences: Sequence[str]) -> "Calendar":
        text, monthly = "\n".join(sentences), "\n".join(filter(_OF_A_MONTH.search, sentences))
        return cls(
            sorted({MONTHS.index(word) + 1 for word in MONTH_WORD.findall(text)}),
            sorted({WEEK.index(word) for word in WEEKDAY_WORD.findall(_WORKING_WEEK.sub("", text))} - {5, 6}),
            sorted({int(digits or 1) for digits in _NTH_DAY.findall(monthly)})[:MAX_NAMED],
        )

    def ordinary_days(self) -> list[date]:
        """One for each, which is otherwise like `ORDINARY_DAY`."""
        return [
            *(ORDINARY_DAY.replace(month=month) for month in self.months),
            *(add_days(ORDINARY_DAY, weekday - ORDINARY_DAY.weekday()) for weekday in self.weekdays),
            *(ORDINARY_DAY.replace(day=day) for day in self.days_of_month),
        ]


def occurrences(day: DayOfYear, near: date) -> list[date]:
    """In the years around, the nearest first."""
    found = []
    for year in range(near.year - 4, near.year + 5):
        with suppress(ValueError):
            found.append(date(year, *day))
    return sorted(found, key=lambda each: abs(each - near))


def landings(answer: date, named: Sequence[DayOfYear]) -> Iterator[tuple[str, int]]:
    """What is awkward about the day on which an answer falls."""
    if isleap(answer.year) and (answer.month, answer.day) in ((2, 28), LEAP_DAY):
        yield "leap", 0
    if answer.month == 12:
        yield "year end", 0
    for at, day in enumerate(named):
        if any(abs((each - answer).days) <= 1 for each in occurrences(day, answer)[:1]):
            yield "named day", at


def traps(first: date, last: date) -> Iterator[str]:
    """Where counts of days, months and years part ways."""
    if first.day > 28 and (last.day < first.day):
        yield "leap day" if (first.month, first.day) == LEAP_DAY else "short month"
    leap_years = (year for year in range(first.year, last.year + 1) if year % 4 == 0)
    yield f"over a leap day: {any(first < date(year, 3, 1) <= last for year in leap_years)}"
    if first.year != last.year and (last - first).days < 360:
        yield "new year"
