"""A YAML test file of OpenFisca's, as it is written. Nothing in it is ever evaluated."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from rules import shapes
from rules.contract.dates import ISO_DATE
from rules.contract.fields import read_margin
from rules.contract.numbers import Number
from rules.documents.encoding import decode
from rules.errors import InputError, quoted, suggest, within
from rules.oracle.structured_text import Mapping, read_yaml

MAX_BYTES = 5_000_000
_UNIT = "(?:year|month|week|weekday|day)"
_PERIOD = re.compile(
    rf"ETERNITY|eternity|(?:{_UNIT}:)?[0-9]{{4}}(?:-(?:W[0-9]{{2}}(?:-[1-7])?|[0-9]{{1,2}}(?:-[0-9]{{1,2}})?))?(?::[0-9]+)?"
)
_MARGINS = ("absolute_error_margin", "relative_error_margin")
_OTHER_LAW = ("reforms", "extensions", "parameters")  # With these, the answers are not those of the rule as it stands.
_KEYS = ("name", "description", "keywords", "period", "input", "output", *_MARGINS, *_OTHER_LAW)
_FOR_THE_RUNNER = ("max_spiral_loops", "only_variables", "ignore_variables")


@dataclass(frozen=True)
class Result:
    """`name` is a variable's, or for one member of an entity a path such as persons.Ann.salary."""

    name: str
    period: str
    value: Any
    absolute: Number | None
    relative: Number | None


@dataclass(frozen=True)
class Test:
    place: str
    name: str
    description: str
    keywords: tuple[str, ...]
    period: str
    inputs: dict[str, Any]
    results: list[Result]


@dataclass
class TestFile:
    tests: list[Test] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    texts: set[str] = field(default_factory=set)  # What only ever stands in quotes, and so is no number or truth.


def is_period(text: Any) -> bool:
    return isinstance(text, str) and bool(_PERIOD.fullmatch(text))


def is_dated(raw: Any) -> bool:
    return isinstance(raw, dict) and bool(raw) and all(map(is_period, raw))


def read_tests(content: bytes) -> TestFile:
    if len(content) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB; split it into several")
    raw = read_yaml(text := decode(content))
    entries = raw if isinstance(raw, list) else [raw]
    if not any(isinstance(entry, dict) and "output" in entry for entry in entries):
        is_ours = isinstance(raw, dict) and {"format", "slug"} <= raw.keys()
        raise InputError(
            "this is an oracle already; to upload one, zip its folder"
            if is_ours
            else "this is neither an OpenFisca test file, whose tests have an output, nor a DMN TCK one"
        )
    file = TestFile(texts=_quoted_only(text))
    for number, entry in enumerate(entries, 1):
        place = f"test {number}" + (f" (line {entry.line})" if isinstance(entry, Mapping) else "")
        with within(place):
            _read_test(shapes.mapping(entry), place, file)
    return file


def _quoted_only(text: str) -> set[str]:
    events = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    styles = {(event.value, bool(event.style)) for event in events if isinstance(event, yaml.ScalarEvent)}
    return {value for value, _ in styles if (value, False) not in styles and not ISO_DATE.fullmatch(value)}


def _read_period(raw: Any) -> str:
    if not is_period(period := shapes.prose(raw)):
        raise InputError(f"{quoted(period)} is not a period such as 2026, 2026-01 or month:2026-01:3")
    return period


def _read_test(entry: dict[str, Any], place: str, file: TestFile) -> None:
    # A misspelt margin or input would change what the test means, and OpenFisca stops at one too.
    for key in entry.keys() - {*_KEYS, *_FOR_THE_RUNNER}:
        raise InputError(f"OpenFisca has no such key{suggest(key, _KEYS)}", key)
    readers: dict[str, Any] = {
        **dict.fromkeys(("name", "description"), shapes.prose),
        **dict.fromkeys(("input", "output"), shapes.mapping),
        "keywords": lambda raw: shapes.each(shapes.prose)([raw] if isinstance(raw, str) else raw),
        "period": _read_period,
    } | dict.fromkeys(_MARGINS, _read_margins)
    found = shapes.entries(entry, readers)
    if others := [key for key in _OTHER_LAW if entry.get(key)]:
        file.dropped.append(f"{place}: all of it, since its {others[0]} change the rule that it tests")
        return
    file.dropped += [f"{place}: {key}, which only steers the runner" for key in _FOR_THE_RUNNER if key in entry]
    period, results = found.get("period", ""), []
    for path, raw in _flattened(found.get("output", {}), ()):
        margins = [found.get(key, {}).get(path[-1], found.get(key, {}).get("default")) for key in _MARGINS]
        name = ".".join(path) if len(path) > 2 else path[-1]  # An entity with one member adds nothing.
        results += [Result(name, *dated, *margins) for dated in (raw if is_dated(raw) else {period: raw}).items()]
    if results:
        words = found.get("name", ""), found.get("description", ""), found.get("keywords", ())
        file.tests.append(Test(place, *words, period, found.get("input", {}), results))
    else:
        file.dropped.append(f"{place}: all of it, since it has no output")


def _read_margins(raw: Any) -> dict[str, Number | None]:
    margins = raw if isinstance(raw, dict) else {"default": raw}
    return {name: None if margin is None else read_margin(margin) for name, margin in margins.items()}


def _flattened(outputs: dict[str, Any], outer: tuple[str, ...]) -> list[tuple[tuple[str, ...], Any]]:
    found = []
    for name, raw in outputs.items():
        is_entity = isinstance(raw, dict) and not is_dated(raw)
        found += _flattened(raw, (*outer, name)) if is_entity else [((*outer, name), raw)]
    return found
