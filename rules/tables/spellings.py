"""Numbers and dates as spreadsheets write them. What could be read in two ways is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from rules.contract.dates import MONTHS
from rules.errors import InputError, quoted

DECIMAL_MARKS = ("point", "comma")
DATE_ORDERS = ("day-first", "month-first")
_GAP = re.compile(r"(?<=[0-9])[ \u00a0\u202f\u2009'’](?=[0-9]{3}(?![0-9]))")
_NUMERALS = {
    "point": re.compile(r"[+−-]?(?:[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3}|[0-9]*)(?:\.[0-9]*)?(?:[eE][+-]?[0-9]+)?"),
    "comma": re.compile(r"[+−-]?(?:[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[0-9]*)(?:,[0-9]+)?(?:[eE][+-]?[0-9]+)?"),
}
_MIDNIGHT = re.compile(r"(?<![T ])[T ]+(?:0?0:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?|12:00(?::00)? ?AM)$", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})|([0-9]{4})([0-9]{2})([0-9]{2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4})")
_DAY_THEN_NAME = re.compile(r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?[-. ]+(?P<month>[a-z]{3,9})[-., ]+(?P<year>[0-9]{4})")
_NAME_THEN_DAY = re.compile(r"(?P<month>[a-z]{3,9})[. ]+(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?[, ]+(?P<year>[0-9]{4})")
_SHORT_YEAR = re.compile(r"[0-9]{1,2}[-/. ](?:[0-9]{1,2}|[a-z]{3,9})[-/. ][0-9]{2}", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+", re.IGNORECASE)
_IDEOGRAPHIC_DATE = re.compile(r"^([0-9]{4}) ?[年년] ?([0-9]{1,2}) ?[月월] ?([0-9]{1,2}) ?[日일]$")
_NEGATIVE = re.compile(r"\(([^-+()]+)\)|([^-+()]+)-|[–—](.+)")
_WIDE = re.compile(r"[\uff01-\uff5e]|(?![0-9])\d")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_TEXT_GUARD = re.compile(r"""="(.*)"|'(.+)""")
_TRUTHS = dict.fromkeys(
    [
        "1.0",
        "1,0",
        "wahr",
        "vrai",
        "verdadero",
        "vero",
        "verdadeiro",
        "waar",
        "ja",
        "oui",
        "sí",
        "si",
        "sì",
        "sim",
        "✓",
        "✔",
        "☑",
    ],
    "true",
)
_TRUTHS |= dict.fromkeys(
    ["0.0", "0,0", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non", "não", "✗", "✘", "☐"], "false"
)


def tidied(cell: str) -> str:
    """With ordinary digits, and without the marks that keep a spreadsheet from changing a value."""
    if cell.isascii() and "'" not in cell and "=" not in cell:
        return cell.strip()
    text = _INVISIBLE.sub("", cell).strip()
    if guarded := _TEXT_GUARD.fullmatch(text):
        text = (guarded[1] or guarded[2] or text).strip()
    return _WIDE.sub(lambda found: str(unicodedata.decimal(found[0], unicodedata.normalize("NFKC", found[0]))), text)


def truth(text: str) -> str:
    """Beside the words that any file may use, those of other languages' spreadsheets."""
    return _TRUTHS.get(text.lower(), text)


def signed(text: str) -> str:
    """Accounts write a negative in brackets, or with its sign last."""
    found = _NEGATIVE.fullmatch(text)
    return "-" + (found[3] or (found[1] or found[2]).strip(" ")) if found else text


def bare_date(text: str) -> str:
    if _SHORT_YEAR.fullmatch(text):
        raise InputError(f"{quoted(text)} does not say which century it is in; write the year with four digits")
    return _IDEOGRAPHIC_DATE.sub(r"\1-\2-\3", _WEEKDAY.sub("", text))


def is_number(text: str) -> bool:
    return any(map(str.isdigit, text)) and bool(_number_readings(text))


def is_date(text: str) -> bool:
    return not text.isdigit() and bool(_date_readings(text))


def _number_readings(cell: str) -> dict[str, str]:
    text = _GAP.sub("", cell)
    readings = {"point": text.replace(",", ""), "comma": text.replace(".", "").replace(",", ".")}
    return {mark: reading for mark, reading in readings.items() if _NUMERALS[mark].fullmatch(text)}


def _date_readings(cell: str) -> dict[str, str]:
    text = (_MIDNIGHT.sub("", cell) if ":" in cell else cell).lower()
    parts: dict[str, tuple[str | int, ...]] = {}
    if found := _YEAR_FIRST.fullmatch(text):
        parts = dict.fromkeys(DATE_ORDERS, tuple(filter(None, found.groups())))
    elif found := _YEAR_LAST.fullmatch(text):
        parts = {"day-first": (found[4], found[3], found[1]), "month-first": (found[4], found[1], found[3])}
    elif found := _DAY_THEN_NAME.fullmatch(text) or _NAME_THEN_DAY.fullmatch(text):
        months = [number for number, name in enumerate(MONTHS, 1) if name.startswith(found["month"])]
        parts = dict.fromkeys(DATE_ORDERS, (found["year"], months[0], found["day"])) if months else {}
    readings = {}
    for order, numbers in parts.items():
        try:
            readings[order] = date(*map(int, numbers)).isoformat()
        except ValueError:
            continue
    return readings


def _evidence(readings: Iterable[dict[str, str]]) -> set[str]:
    """The conventions that some cell can only be read by."""
    return {next(iter(options)) for options in readings if len(options) == 1}


@dataclass(frozen=True)
class Spellings:
    """The conventions of one table. An empty one is not known."""

    decimal: str = ""
    dates: str = ""
    point_is_plain: bool = True

    @classmethod
    def of_table(cls, declared: "Spellings", separator: str, numbers: set[str], dates: set[str]) -> "Spellings":
        marks, orders = _evidence(map(_number_readings, numbers)), _evidence(map(_date_readings, dates))
        if separator != ";" and not any("." in cell and "," in cell for cell in numbers):
            marks |= (
                {"point"} if "comma" in marks and any("." in cell for cell in numbers) else set()
            )  # A stray 2,5 proves nothing.
        return cls(
            declared.decimal or (next(iter(marks)) if len(marks) == 1 else ""),
            declared.dates or (next(iter(orders)) if len(orders) == 1 else ""),
            # Spreadsheets separate with semicolons where the comma is the decimal mark.
            point_is_plain=separator != ";" and "comma" not in marks and not declared.decimal,
        )

    def number(self, cell: str) -> str:
        if self.point_is_plain and self.decimal != "comma" and "," not in cell:
            return _GAP.sub("", cell)
        return _choose(cell, _number_readings(cell), self.decimal, "decimal")

    def date(self, cell: str) -> str:
        return _choose(cell, _date_readings(cell), self.dates, "dates")


_CONVENTIONS = {
    "point": "a decimal point",
    "comma": "a decimal comma",
    "day-first": "the day first",
    "month-first": "the month first",
}
_QUESTIONS = {"decimal": "which is the decimal mark", "dates": "whether the day or the month comes first"}


def _choose(cell: str, readings: dict[str, str], convention: str, key: str) -> str:
    if convention and readings:
        if convention not in readings:
            raise InputError(f"{quoted(cell)} does not fit a table with {_CONVENTIONS[convention]} (see {key})")
        return readings[convention]
    if len(set(readings.values())) > 1:
        settings = " or ".join(f"`{key}: {option}`" for option in readings)
        raise InputError(
            f"{quoted(cell)} could be {' or '.join(readings.values())}; say {_QUESTIONS[key]} ({settings})"
        )
    return next(iter(readings.values()), cell)
