"""Limits that go without saying, so that a contract may leave them out: nobody collects a dog at hour 100."""

import re
from collections.abc import Sequence

from rules.audit.suggesting.calendars import ORDINARY_DAY
from rules.audit.suggesting.figures import Figure, without_humps
from rules.audit.suggesting.scales import Scale
from rules.contract.numbers import Number, is_number
from rules.contract.values import Value

EARLIEST, MARGIN = 1910, 10  # In years.
_CALENDAR = re.compile(r"\b(year|month|hour)(?:$| of\b)")
_RATE = re.compile(r"\b(per|each|an?|this|last|first|in|full)\b")  # As in `visits_per_year`.
_DATED = re.compile(r"^year$|\b(birth|born|tax|fiscal|financial|calendar|current|model|buil[dt]|registration)\b")
_CLOCK = {"month": (1, 12), "hour": (0, 23)}


def keep_to_custom(scale: Scale, figures: Sequence[Figure]) -> None:
    """For a percentage, and for a year, month or hour that is told by its name, such as `tax_year` or `hour_of_day`."""
    if not scale.spec.is_numeric:
        return
    name = without_humps(scale.own_name).replace("_", " ").lower()
    found = _CALENDAR.search(name)
    part = found[1] if found and not _RATE.search(name) and scale.spec.type == "integer" and not scale.spec.unit else ""
    numbers: list[tuple[Value, str]] = [(each.value, each.unit) for each in figures if is_number(each.value)]
    if part == "year":
        is_dated = (scale.least or 0) > 1500 or 2000 < (scale.most or 0) < 3000 or _DATED.search(name)
        if is_dated and scale.holds(ORDINARY_DAY.year):  # Unlike `school_year`.
            years = [EARLIEST, ORDINARY_DAY.year, *(int(value) for value, _ in numbers if 1500 < value < 2200)]
            _narrow(scale, min(years) - MARGIN, max(years) + MARGIN)
            scale.seen = scale.seen or [ORDINARY_DAY.year]
    elif part and scale.most is None:
        least, most = _CLOCK[part]
        if not any(cut and mark > most + 1 for mark, cut in scale.cuts.items()):
            _narrow(scale, least, most)
    elif scale.most is None and scale.is_percentage:
        shares = [*scale.named, *(value for value, unit in numbers if unit == "%")]
        if all(share < 100 for share in shares):
            _narrow(scale, scale.least or 0, 100)


def _narrow(scale: Scale, least: Number, most: Number) -> None:
    least = least if scale.least is None else max(scale.least, least)
    most = most if scale.most is None else min(scale.most, most)
    if least < most:
        scale.least, scale.most = least, most
        for mark in {mark for mark in scale.marks if not scale.holds(mark)}:
            scale.forget(mark)
