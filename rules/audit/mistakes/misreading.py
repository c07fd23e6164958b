"""Mistakes in how inputs are read. They need no code, so they apply to a candidate of any form."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules.audit.mistakes.mistake import Misreading, Mistake, Path
from rules.audit.mistakes.phrases import constant_words, listed, path_words
from rules.canonical import canonical_bytes
from rules.contract.fields import Field
from rules.contract.numbers import numeral, round_places
from rules.oracle.contract import Contract

_NOES = ("no", "none", "never", "negative", "absent", "false")


def fields_in(fields: dict[str, Field], path: Path = ()) -> Iterator[tuple[Path, Field]]:
    for name, spec in fields.items():
        here: Path = (*path, name)
        yield here, spec
        while spec.of:
            here, spec = (*here, 0), spec.of
            yield here, spec
        yield from fields_in(spec.fields, here)


def stand_in(spec: Field) -> Any:
    """What unknown is mistaken for, or None where nothing is like "no"."""
    if spec.choices:
        return next((choice for choice in spec.choices if choice.lower() in _NOES), None)
    return {"boolean": False, "integer": 0, "number": 0, "text": "", "list": []}.get(spec.type)


def misreadings(contract: Contract) -> Iterator[Mistake]:
    texts = []
    for path, spec in fields_in(contract.inputs):
        subject, value = path_words(contract.inputs, path), stand_in(spec)
        if (spec.may_be_unknown or spec.may_be_none) and value is not None:
            state = "unknown" if spec.may_be_unknown else "“does not apply”"
            words = f"{state} is read as {'empty' if value in ('', []) else constant_words(value)} for {subject}"
            yield Mistake("unknown", words, misreading=Misreading("unknown", (path,)))
        if spec.type == "number" and spec.places != 0:
            words = f"{subject} is rounded to a whole number before it is used"
            yield Mistake("rounding", words, misreading=Misreading("rounding", (path,)))
        texts += [path] if spec.type == "text" else []
    if texts:
        subjects = listed([path_words(contract.inputs, path) for path in texts])
        # Where codes are written in capitals, only the second keeps the right answers and so could go unnoticed.
        for how, written, read in (("case", "capitals", "small letters"), ("capitals", "small letters", "capitals")):
            words = f"case is ignored: {written} in {subjects} are read as {read}"
            yield Mistake("case", words, misreading=Misreading(how, tuple(texts)), is_vague=True)


def misread(contract: Contract, misreading: Misreading, request: str) -> str:
    wire, whole = json.loads(request), Field("group", fields=contract.inputs)
    for path in misreading.paths:
        wire = _changed(misreading.how, whole, wire, path)
    return canonical_bytes(wire).decode()


def _changed(how: str, spec: Field, wire: Any, path: Path) -> Any:
    if path:
        if isinstance(wire, list) and spec.of:
            return [_changed(how, spec.of, item, path[1:]) for item in wire]
        if isinstance(wire, dict) and isinstance(name := path[0], str) and name in wire:
            return wire | {name: _changed(how, spec.fields[name], wire[name], path[1:])}
    elif how == "unknown" and wire is None:
        return {"$number": "0"} if spec.type == "number" else stand_in(spec)
    elif how in ("case", "capitals") and isinstance(wire, str):
        return wire.lower() if how == "case" else wire.upper()
    elif how == "rounding" and isinstance(wire, dict) and "$number" in wire:
        return {"$number": numeral(round_places(Fraction(wire["$number"]), 0))}
    return wire
