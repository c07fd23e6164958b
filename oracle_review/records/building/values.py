"""One value of a contract's field, as boxes, ticks and rows. It gives raw data, which the engine validates."""

import json
import re
from contextlib import suppress
from typing import Any

from django.utils.text import capfirst

from oracle_review.records.building.parts import MAX_ROWS, Option, Part, Sheet, remover, run, stack
from rules.contract.dates import read_date
from rules.contract.fields import Field
from rules.contract.numbers import read_number
from rules.contract.patterns import matches
from rules.contract.values import NONE, value_to_data
from rules.errors import InputError, Problems, quoted, shorten
from rules.language.nouns import item_noun
from rules.language.words import value_words
from rules.oracle.structured_text import read_json
from rules.tables.spellings import DECIMAL_MARKS, Spellings

BLANK: Any = object()  # Left empty, which is not the same as unknown.
MAX_TICKS = 6
MAX_BOXES = 600


def options(spec: Field, unknown: str = "Unknown") -> list[tuple[str, str]]:
    """What can be picked rather than typed, each as the JSON of its data."""
    listed: list[tuple[Any, str]] = [(True, "Yes"), (False, "No")] if spec.type == "boolean" else []
    spaced = [re.sub(r"(?<=[a-z])_(?=[a-z0-9])|(?<=[0-9])_(?=[a-z])", " ", choice) for choice in spec.choices]
    listed += zip(spec.choices, spaced if len(set(spaced)) == len(spaced) else spec.choices, strict=True)
    if spec.type == "text" and (not spec.pattern or matches("", spec.pattern)):
        listed.append(("", "Empty text"))
    if spec.of and not spec.min_length:
        listed.append(([], "There are none"))
    if spec.may_be_unknown:
        listed.append((None, unknown))
    if spec.may_be_none:
        listed.append((value_to_data(spec, NONE), "Does not apply"))
    return [(json.dumps(data), label) for data, label in listed]


def is_picked(spec: Field) -> bool:
    return spec.type in ("boolean", "choice")


def typed_number(text: str, unit: str = "") -> str:
    """A plain numeral for what a person typed. Anything else is left for the engine to refuse."""
    cell = text.strip().removesuffix(unit).removeprefix(unit).strip() or text
    if "," not in cell:
        return Spellings().number(cell)
    readings = []
    for mark in DECIMAL_MARKS:
        with suppress(InputError):
            readings.append(Spellings(decimal=mark).number(cell))
    if len(set(readings)) > 1:
        raise InputError(f"{quoted(cell)} could be {' or '.join(readings)}; type the one that you mean")
    return readings[0] if readings else text


def _size(data: Any) -> int:
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(_size, inner))


def _can_be_typed(spec: Field, data: Any) -> bool:
    if spec.of:
        return isinstance(data, list) and 0 < len(data) <= MAX_ROWS and _size(data) <= MAX_BOXES
    if spec.fields:
        return isinstance(data, dict) and bool(data) and data.keys() <= spec.fields.keys()
    if spec.type == "text":
        return isinstance(data, str) and bool(data) and "\r" not in data
    try:
        read_date(data) if spec.type == "date" else read_number(data)
    except InputError:
        return False
    return True


def put_value(sheet: Sheet, name: str, spec: Field, data: Any) -> None:
    """Whatever no box can hold, as in a case that must be refused, becomes one more thing to pick."""
    if is_picked(spec):
        sheet[name] = json.dumps(data)
    elif not _can_be_typed(spec, data):
        sheet[f"{name}-state"] = json.dumps(data)
    elif spec.of:
        for row, item in zip(sheet.put_rows(name, len(data)), data, strict=True):
            put_value(sheet, row, spec.of, item)
    elif spec.fields:
        for inner, held in data.items():
            put_value(sheet, f"{name}.{inner}", spec.fields[inner], held)
    else:
        sheet[name] = str(data)


def range_words(spec: Field) -> str:
    low, high = (None if end is None else value_words(None, end) for end in (spec.min, spec.max))
    if low and high:
        return f"From {low} to {high}"
    later = "later" if spec.type == "date" else "more"
    return f"{low} or {later}" if low else f"Up to {high}" if high else ""


class ValueBox:
    def __init__(
        self, sheet: Sheet, name: str, label: str, spec: Field, unknown: str = "Unknown", *, labelled: bool = True
    ) -> None:
        self.sheet, self.name, self.spec, self.unknown = sheet, name, spec, unknown
        self.inner: dict[str, ValueBox] = {}
        if spec.of and sheet["add"] == name:
            sheet[f"{name}-state"] = ""
        self.picks = self._picks(name if is_picked(spec) else f"{name}-state", label)
        hints = ["A worked step, which may be left blank" * spec.optional, spec.meaning.rstrip("."), range_words(spec)]
        hint = ". ".join(filter(None, hints)) if labelled else ""
        if is_picked(spec):
            self.part = self.picks
        elif spec.of or spec.fields:
            body = self._rows(label) if spec.of else self._group()
            self.part = Part("group", name, label, parts=body, style="nest")
            self.part.steps = {step: box.part for step, box in self.inner.items()}
        else:
            style = "number" if spec.is_numeric else spec.type
            self.part = sheet.control("box", name, label, unit=spec.unit, style=style, parts=self._states)
        self.part.hint, self.part.labelled = hint, labelled

    def _picks(self, name: str, label: str) -> Part:
        listed = [Option(value, capfirst(words)) for value, words in options(self.spec, self.unknown)]
        picked = self.sheet[name]
        if picked and all(option.value != picked for option in listed):
            listed.append(Option(picked, f"As written: {shorten(picked, 40)}"))
        if len(listed) > MAX_TICKS:
            return Part("select", name, label, picked, [Option("", "Choose…"), *listed])
        return Part("ticks", name, label if name == self.name else f"{label}, if not given", picked, listed)

    @property
    def _states(self) -> list[Part]:
        self.picks.style = "states"
        return [self.picks] if self.picks.options else []

    def _group(self) -> list[Part]:
        for inner, spec in self.spec.fields.items():
            self.inner[inner] = ValueBox(self.sheet, f"{self.name}.{inner}", spec.title(inner), spec, self.unknown)
        return [stack(*(box.part for box in self.inner.values()), style="boxes"), *self._states]

    def _rows(self, label: str) -> list[Part]:
        rows, noun, parts = self.sheet.rows(self.name), item_noun(self.spec, label), []
        for number, row in enumerate(rows, 1):
            title, nested = f"{capfirst(noun)} {number}", bool(self.spec.item.of or self.spec.item.fields)
            box = ValueBox(self.sheet, row, title, self.spec.item, self.unknown, labelled=nested)
            self.inner[f"item {number}"] = box
            parts.append(run(box.part, remover(row, f"{noun} {number}"), style="row card-row" if nested else "row"))
        words = f"Add {'another' if rows else 'an' if noun[0] in 'aeio' else 'a'} {noun}"
        adder = self.sheet.adder(self.name, rows, words, f"to {label}")
        return [*parts, run(adder, *([] if rows and not self.picks.value else self._states))]

    def read(self) -> Any:
        entered = BLANK if is_picked(self.spec) else self._entered()
        if not self.picks.value:
            return entered
        if entered is not BLANK:
            picked = next(option.label for option in self.picks.options if option.value == self.picks.value)
            raise InputError(f"give a value or pick {quoted(picked)}, not both")
        return read_json(self.picks.value)

    def _entered(self) -> Any:
        spec, text = self.spec, self.sheet[self.name]
        if spec.of or spec.fields:
            held, problems = {}, Problems()
            for step, box in self.inner.items():
                with problems.at(step):
                    if (value := box.read()) is not BLANK:
                        held[step] = value
                    elif spec.of:
                        raise InputError("this is blank; fill it in, or remove it")
            problems.raise_any()
            return (list(held.values()) if spec.of else held) or BLANK
        if spec.type == "text":
            return text.replace("\r\n", "\n") or BLANK
        if not text.strip():
            return BLANK
        return typed_number(text, spec.unit) if spec.is_numeric else text
