"""Checks on the shape of data from YAML, JSON or a form, whose scalars may all be text."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from rules.errors import UNSTORABLE, InputError, Problems, quoted, suggest, within

T = TypeVar("T")
D = TypeVar("D")

MAX_TEXT = 100_000
_FLAGS = dict.fromkeys(["true", "yes", "y", "t", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "f", "off", "0"], False
)


def describe(raw: Any) -> str:
    if raw is None:
        return "nothing"
    if isinstance(raw, bool):
        return quoted(str(raw).lower())
    if isinstance(raw, dict):
        return "a mapping"
    return "a list" if isinstance(raw, list | tuple) else quoted(raw)


def mapping(raw: Any, keys: Collection[str] | None = None, required: Collection[str] = ()) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise InputError(f"expected keys with values, but found {describe(raw)}")
    problems = Problems()
    for key in raw:
        if keys is not None and key not in keys:
            problems.add(f"there is no such key{suggest(key, keys)}", key)
    for key in required:
        if raw.get(key) is None:
            problems.add("this is required", key)
    problems.raise_any()
    return raw


def sequence(raw: Any) -> list[Any]:
    if not isinstance(raw, list | tuple):
        raise InputError(f"expected a list, but found {describe(raw)}")
    return list(raw)


def storable(content: str) -> str:
    if found := UNSTORABLE.search(content):
        raise InputError(f"the text holds the character U+{ord(found[0]):04X}, which cannot be stored")
    return content


def text(raw: Any) -> str:
    if not isinstance(raw, str):
        raise InputError(f"expected text, but found {describe(raw)}")
    if len(raw) > MAX_TEXT:
        raise InputError(f"the text is longer than the limit of {MAX_TEXT:,} characters")
    return storable(raw)


def prose(raw: Any) -> str:
    return text(raw).replace("\r\n", "\n").strip()


def flag(raw: Any) -> bool:
    value = _FLAGS.get(str(raw).strip().lower())
    if value is None:
        raise InputError(f"expected true or false, but found {describe(raw)}")
    return value


def one_of(options: Collection[str]) -> Callable[[Any], str]:
    def read(raw: Any) -> str:
        word = text(raw).strip()
        if word not in options:
            raise InputError(f"{quoted(word)} is not known here{suggest(word, options)}")
        return word

    return read


def each(read: Callable[[Any], T]) -> Callable[[Any], tuple[T, ...]]:
    def read_all(raw: Any) -> tuple[T, ...]:
        items, problems = [], Problems()
        for number, item in enumerate(sequence(raw), 1):
            with problems.at(f"item {number}"):
                items.append(read(item))
        problems.raise_any()
        return tuple(items)

    return read_all


def by_name(read: Callable[[Any], T]) -> Callable[[Any], dict[str, T]]:
    def read_all(raw: Any) -> dict[str, T]:
        entries, problems = {}, Problems()
        for name, item in mapping(raw).items():
            with problems.at(name):
                entries[text(name)] = read(item)
        problems.raise_any()
        return entries

    return read_all


def entry(raw: dict[str, Any], key: str, read: Callable[[Any], T], default: D) -> T | D:
    if raw.get(key) is None:
        return default
    with within(key):
        return read(raw[key])


def entries(raw: dict[str, Any], readers: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
    """Read each key that is present with its own reader, and report all their problems together."""
    values, problems = {}, Problems()
    for key, read in readers.items():
        if raw.get(key) is not None:
            with problems.at(key):
                values[key] = read(raw[key])
    problems.raise_any()
    return values


def count(raw: Any) -> int:
    if type(raw) is not int or raw < 0:
        raise InputError(f"expected a count, but found {describe(raw)}")
    return raw
