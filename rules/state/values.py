"""Stored values in one form, so that the same value is equal whichever database held it."""

import hashlib
import json
import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time
from decimal import Decimal
from typing import Any
from uuid import UUID

from rules.contract.numbers import FLOAT_DIGITS

NUMBER_KINDS = ("float", "decimal", "integer")
MAX_SHOWN = 1000
# Where the two sides declare a column differently, the first of these decides how both are read.
_KINDS = ("timestamp", "date", "time", "json", "uuid", "boolean", *NUMBER_KINDS, "bytes", "text", "any")
_WIDEST_INTEGER, _LONGEST_IN_A_FLOAT = 2**63, 2**53
_NUMERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]{1,99})?")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6}0*)?)? ?(?:Z|[+-]\d\d(?::?\d\d)?)?)?")
_TIME = re.compile(r"\d\d:\d\d(?::\d\d(?:\.\d{1,6}0*)?)?")
_TRUTHS = {"true": 1, "t": 1, "1": 1, "false": 0, "f": 0, "0": 0}


@dataclass(frozen=True)
class Column:
    """`kind` is integer, decimal, float, text, boolean, date, timestamp, time, json, uuid, bytes or any.

    `holds_floats` says that its fractions are binary, as even a decimal column's are in SQLite.
    """

    name: str
    kind: str
    declared: str = ""
    nullable: bool = True
    default: str | None = None
    holds_floats: bool = False


class Reading:
    """How to read columns that are compared with one another.

    A number becomes an int if it is whole, a float if 15 digits hold it, and otherwise a Decimal. Text that a
    column's kind explains gets one spelling, and all other text is left exactly as it is.
    """

    def __init__(self, *columns: Column) -> None:
        self.kind = min((column.kind for column in columns), key=_KINDS.index)
        self.from_floats = any(column.holds_floats for column in columns)
        respell = {"timestamp": _timestamp, "date": _date, "time": _time, "json": _json, "uuid": _uuid}
        self._text: Callable[[str], Any] | None = respell.get(self.kind)
        if self.kind == "boolean":
            self._text = lambda text: _TRUTHS.get(text.lower(), text)
        elif self.kind in NUMBER_KINDS:
            self._text = lambda text: self._decimal(Decimal(text)) if _NUMERAL.fullmatch(text) else text
        self._as_they_are: set[type] = {type(None), bytes}
        self._as_they_are |= {int} if self.kind != "json" else set()
        self._as_they_are |= set() if self._text else {str}

    def all(self, values: Sequence[Any]) -> Sequence[Any]:
        if self._as_they_are.issuperset(types := set(map(type, values))):
            return values
        if float in types and self.kind in NUMBER_KINDS:  # Most amounts are short, and so need no rounding.
            return [
                value
                if type(value) is float and -1e9 < value < 1e9 and value % 1 and round(value * 1e6) / 1e6 == value
                else self.one(value)
                for value in values
            ]
        distinct = set(values)
        return list(map(dict(zip(distinct, map(self.one, distinct), strict=True)).__getitem__, values))

    def one(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._text(value) if self._text else value
        if value is None or isinstance(value, bytes):
            return value
        if self.kind == "json":  # SQLite stores the JSON text `1` as a number.
            return _json(str(value))
        if isinstance(value, Decimal):
            return self._decimal(value)
        return _float(value) if isinstance(value, float) else int(value)

    def _decimal(self, value: Decimal) -> Any:
        if not value.is_finite():
            return _float(float(value))
        is_whole = value == value.to_integral_value()
        if is_whole and -_WIDEST_INTEGER <= value < _WIDEST_INTEGER:
            return int(value)
        nearest = _float(float(value))
        if (self.from_floats and not is_whole and abs(value.adjusted()) < 300) or Decimal(repr(nearest)) == value:
            return nearest
        written = format(value, "f")
        return Decimal(written.rstrip("0") if "." in written else written)


def _float(value: float) -> Any:
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else value  # As text, since NaN would not equal itself.
    # A long whole number is more likely a card's or a parcel's than an amount, and so its last digits count.
    if value.is_integer() and abs(value) < _WIDEST_INTEGER:
        return int(value if abs(value) < _LONGEST_IN_A_FLOAT else Decimal(repr(value)))
    written = f"{value:.{FLOAT_DIGITS}g}"
    rounded = float(written)
    if rounded.is_integer() and abs(rounded) < _WIDEST_INTEGER:
        return int(Decimal(written))
    return rounded if math.isfinite(rounded) else value


def _timestamp(text: str) -> str:
    """In UTC, which is also how one with no zone is taken."""
    if (len(text) == 19 and text[10] == " " and text[16] == ":") or not _MOMENT.fullmatch(text):
        return text
    try:
        moment = datetime.fromisoformat(text[:11] + text[11:].replace(" ", ""))
        return (moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment).isoformat(" ")
    except (ValueError, OverflowError):
        return text


def _date(text: str) -> str:
    return text if len(text) == 10 else _timestamp(text).removesuffix(" 00:00:00")


def _time(text: str) -> str:
    with suppress(ValueError):
        return time.fromisoformat(text).isoformat() if _TIME.fullmatch(text) else text
    return text


def _uuid(text: str) -> str:
    with suppress(ValueError):
        return str(UUID(text))
    return text


def _json(text: str) -> str:
    def written(data: Any) -> str:
        if isinstance(data, dict):
            return "{" + ", ".join(f"{written(key)}: {written(data[key])}" for key in sorted(data)) + "}"
        if isinstance(data, list):
            return "[" + ", ".join(map(written, data)) + "]"
        if isinstance(data, Decimal):
            return _numeral(data) if abs(data.adjusted()) < 400 else str(data)
        return json.dumps(data, ensure_ascii=False)

    with suppress(ValueError, ArithmeticError, RecursionError):
        return written(json.loads(text, parse_float=Decimal, parse_int=Decimal)).encode().decode()
    return text


def _numeral(value: Decimal) -> str:
    written = format(value, "f")
    return (written.rstrip("0").rstrip(".") if "." in written else written) if value else "0"


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def plain(value: Any, kind: str = "any") -> Any:
    """For JSON and for pages. Decimals are text, and what is too long to show is cut short and fingerprinted."""
    if isinstance(value, bytes):
        return f"x'{value.hex()}'" if len(value) <= 32 else f"{len(value):,} bytes, SHA-256 {_fingerprint(value)}…"
    if isinstance(value, str):
        if len(value) > MAX_SHOWN:
            value = f"{value[:MAX_SHOWN]}… ({len(value):,} characters, SHA-256 {_fingerprint(value.encode())}…)"
        return value.replace("\x00", "\\x00")
    if isinstance(value, float | Decimal):
        return _numeral(Decimal(f"{value:.{FLOAT_DIGITS}g}" if isinstance(value, float) else value))
    if kind == "boolean" and value in (0, 1):
        return bool(value)
    return str(value) if value is not None and kind in ("decimal", "float") else value
