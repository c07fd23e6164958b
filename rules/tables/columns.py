"""The cells of one column, turned into what `read_value` takes for its field."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from rules.contract.fields import Field
from rules.contract.numbers import FLOAT_DIGITS, numeral, read_number
from rules.contract.patterns import matches
from rules.contract.values import word_is_state
from rules.errors import InputError, quoted
from rules.tables.cells import Stored
from rules.tables.conversions import ValueMap, unit_key
from rules.tables.spellings import Spellings, bare_date, is_number, signed, tidied, truth

EMPTY = "empty"
_PERCENT_UNITS = ("%", "percent", "percentage")
_CURRENCIES = {"$": "usd cad aud nzd dollar", "€": "eur", "£": "gbp pound", "¥": "jpy cny yen yuan", "₹": "inr rupee"}
_PLAIN = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_SIGN = re.compile(f"(?:(?<!\\s)\\s+)?([%{''.join(_CURRENCIES)}])\\s*")
# From 1906 to 2173. A smaller number is more likely a year or a slip.
_SERIAL = re.compile(r"((?:2[2-9]|[3-9][0-9]|[1-9][0-9]{2})[0-9]{2})(?:[.,]0+)?")


def _has_lost_digits(cell: Stored) -> bool:
    return cell.kind == "number" and len(cell.value.lstrip("-").partition(".")[0]) > FLOAT_DIGITS


def text_of(cell: str, *, exact: bool = True) -> str:
    """What the cell shows, unless that is an error, or `exact` text that the spreadsheet has rounded."""
    if isinstance(cell, Stored):
        if cell.kind == "error":
            raise InputError(cell.value)
        if exact and _has_lost_digits(cell):
            raise InputError(
                f"{quoted(cell)} is stored as a number, of which a spreadsheet keeps only {FLOAT_DIGITS} digits; "
                "format the column as text, and enter it again"
            )
    return str(cell)


def bare_number(cell: str, unit: str = "") -> tuple[str, str]:
    """The numeral, and the sign of a percentage or currency that stood beside it."""
    if _PLAIN.fullmatch(cell):
        return cell, ""
    text = tidied(cell)
    if unit and text.endswith(unit) and unit != "%":
        text = text.removesuffix(unit).strip()
    signs = _SIGN.findall(text)
    numeral, sign = (_SIGN.sub("", text), signs[0]) if len(signs) == 1 else (text, "")
    inside_digits = re.search(r"[0-9][.,]?\s*[^\s0-9.,]\s*[0-9]", text) and sign
    return (signed(numeral), sign) if is_number(signed(numeral)) and not inside_digits else (cell.strip(), "")


@dataclass
class Column:
    """`blanks` are words, in lower case, that stand for an empty cell. `read_json` reads a list or group in one."""

    field: Field
    spellings: Spellings
    epoch: datetime
    value_map: ValueMap | None
    blanks: frozenset[str]
    warn: Callable[[str], None]  # Is told of any reading that a person should check.
    read_json: Callable[[str], Any]
    currency: str = ""

    def is_blank(self, cell: str) -> bool:
        text = cell.strip()
        if text and (self.field.type == "text" or text.lower() not in self.blanks or text in self.field.choices):
            return False
        return not (self.value_map and self.value_map.lists(cell))

    def raw(self, cell: str, *, outside: bool = False) -> Any:
        """With `outside`, the row expects a refusal, so an odd spelling is the point of it and is left alone."""
        field = self.field
        if self.is_blank(cell):
            if not field.may_be_unknown and field.type != "text":
                raise InputError("the cell is blank, and this input may not be unknown")
            return None if field.may_be_unknown else cell
        if self.value_map:
            return self.value_map.value(cell)
        whole = text_of(cell, exact=field.type != "number")
        text = whole.strip()
        if field.type == "text":
            if text != whole and not field.pattern and not outside:
                self.warn("has text that starts or ends with a space, which is kept")
            return text if field.pattern and not outside and not matches(whole, field.pattern) else whole
        if text.lower() == "null" and word_is_state(field, "null"):
            return None
        if field.type == "list" and text.lower() == EMPTY:
            return text if outside else []
        if text[0] in "[{" and text not in field.choices:
            return self.read_json(text)
        if isinstance(cell, Stored):
            return self._stored(cell)
        if field.is_numeric:
            return self.spellings.number(text) if outside else self._number(text)
        if field.type == "date":
            return self.spellings.date(text) if outside else self._date(tidied(text))
        return truth(tidied(text)) if field.type == "boolean" and not outside else text

    def _stored(self, cell: Stored) -> Any:
        if cell.kind == "percent" and self.field.is_numeric:
            return self._percentage(cell.removesuffix("%"))
        if cell.kind == "number" and self.field.type == "date":
            return self._serial(cell.value) or cell.value
        return str(cell) if cell.kind != "number" or cell in self.field.choices else cell.value

    def _number(self, text: str) -> str:
        written, sign = bare_number(text, self.field.unit)
        number = self.spellings.number(written)
        if sign == "%":
            return self._percentage(number)
        if sign:
            unit = self.field.unit.lower()
            if unit and sign not in unit and not any(name in unit for name in _CURRENCIES[sign].split()):
                raise InputError(f"{quoted(text)} is in {sign}, but the field is in {self.field.unit}")
            if self.currency not in ("", sign):
                raise InputError(f"{quoted(text)} is in {sign}, but cells above it are in {self.currency}")
            self.currency = sign
        return number

    def _percentage(self, number: str) -> str:
        if unit_key(self.field.unit) in _PERCENT_UNITS or self.field.unit.startswith("%"):
            return number
        if self.field.unit and unit_key(self.field.unit) not in ("fraction", "proportion", "ratio"):
            raise InputError(f"{quoted(number + '%')} is a percentage, but the field is in {self.field.unit}")
        if not self.field.unit:
            self.warn("holds percentages, which are read as fractions, 15% as 0.15; a field in the unit % gets 15")
        return numeral(Fraction(read_number(number), 100))

    def _date(self, text: str) -> str:
        return self._serial(text) or self.spellings.date(bare_date(text))

    def _serial(self, text: str) -> str:
        if not (found := _SERIAL.fullmatch(text)):
            return ""
        example = (self.epoch + timedelta(days=45_000)).date()
        self.warn(f"holds numbers, which are read as a spreadsheet's count of days, 45000 as {example}")
        return (self.epoch + timedelta(days=int(found[1]))).date().isoformat()
