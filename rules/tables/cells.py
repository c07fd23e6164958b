"""A cell is text. One from a workbook may also know the number, date or error that it stores."""

import math
import re
from collections.abc import Hashable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from rules.contract.numbers import FLOAT_DIGITS

EPOCH_1900 = datetime(1899, 12, 30)
EPOCH_1904 = datetime(1904, 1, 1)
_FIRST_TRUE_SERIAL = 61  # Excel counts a 29 February 1900 that never was.
_LONGEST_FORMAT = 1000  # Excel allows 255 characters.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^\]]*\]|general|e[+-]')
_PADDED = re.compile(r"(0+)(?:\.(0{1,12}))?")


class Stored(str):
    """Its text is what the workbook shows. `kind` is number, percent, date or error, and `value` has no formatting."""

    kind: str
    value: str

    def __new__(cls, shown: str, kind: str, value: str) -> "Stored":
        cell = super().__new__(cls, shown)
        cell.kind, cell.value = kind, value
        return cell


def identity(cell: str) -> Hashable:
    """Equal for cells that always read alike."""
    return (str(cell), cell.kind, cell.value) if isinstance(cell, Stored) else cell


def error_cell(code: str) -> Stored:
    return Stored(code, "error", f"the cell holds the error {code}; correct its formula, or type the value")


UNCALCULATED = Stored(
    "(formula)", "error", "the formula has no saved result; open the file in a spreadsheet program and save it again"
)


def truth_cell(truth: object) -> str:
    return "TRUE" if truth else "FALSE"


def date_cell(moment: datetime) -> Stored:
    text = moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return Stored(text, "date", text)


def _digits(number: Decimal) -> str:
    return format(number.normalize(), "f") if number else "0"


def plain_number(number: float, *, percent: bool = False, shown: str = "") -> Stored:
    """Spreadsheets keep 15 digits, so 0.1 + 0.2 is 0.3 in them."""
    if not math.isfinite(number):
        return error_cell("#NUM!")
    value = Decimal(f"{number:.{FLOAT_DIGITS}g}")
    if percent:
        return Stored(f"{_digits(value * 100)}%", "percent", _digits(value))
    # Digits that the format hides are still part of the value.
    faithful = re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", shown) and Decimal(shown) == value
    return Stored(shown if faithful else _digits(value), "number", _digits(value))


@lru_cache(maxsize=1024)
def _meaning_of(number_format: str) -> str:
    code = _LITERALS.sub("", number_format.lower()).partition(";")[0]
    if re.search("[dy]", code) or ("m" in code and not re.search("[hs]", code)):
        return "date"
    return "time" if re.search("[hs]", code) else "percent" if "%" in code else "number"


def number_cell(number: float, number_format: str, epoch: datetime) -> Stored:
    """Excel stores dates, times and percentages as numbers, and only the format tells which."""
    number_format = number_format[:_LONGEST_FORMAT]
    meaning, shown = _meaning_of(number_format), ""
    if meaning in ("date", "time") and 0 <= number < 2_957_000:
        seconds = round(number * 86_400)
        if meaning == "time" or (number < 1 and epoch == EPOCH_1900):
            clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
            return Stored(clock, "date", clock)
        early = epoch == EPOCH_1900 and number < _FIRST_TRUE_SERIAL - 1
        return date_cell(epoch + timedelta(days=early, seconds=seconds))
    if (padded := _PADDED.fullmatch(number_format)) and 0 <= number < 10**FLOAT_DIGITS:
        places = len(padded[2] or "")
        rounded = Decimal(repr(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        shown = format(rounded, "f").zfill(len(number_format))
    return plain_number(number, percent=meaning == "percent", shown=shown)
