"""YAML and JSON with every scalar left as text, so that only a declared type decides what a value is."""

import json
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml

from rules.contract.numbers import MAX_DIGITS, TOO_MANY_DIGITS
from rules.errors import InputError, quoted

MAX_DEPTH = 40
MAX_DEPTH_WITH_ALIASES = 80
MAX_JSON_DEPTH = 100  # What is read from YAML or a form is stored as JSON, a few levels further in.
MAX_VALUES_FROM_ALIASES = 1_000_000
MAX_CHARACTERS_FROM_ALIASES = 200_000_000
_TOO_DEEP = "this is nested deeper than the limit of {}"
_ITEM = re.compile("(?:item )?([1-9][0-9]{0,9})")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null", "Null", "NULL")


class Mapping(dict[str, Any]):
    """A mapping that remembers the line of each key."""

    __slots__ = ("line", "lines")

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


def line_of(data: Any, path: tuple[str, ...]) -> int:
    """The line of the deepest key along the path that the file has."""
    line = getattr(data, "line", 1)
    for step in path:
        if isinstance(data, Mapping) and step in data.lines:
            line, data = data.lines[step], data[step]
        elif isinstance(data, list) and (item := _ITEM.fullmatch(step)) and int(item[1]) <= len(data):
            data = data[int(item[1]) - 1]
            line = getattr(data, "line", line)
        else:
            break
    return line


class _Anchored(NamedTuple):
    """A value, with what it would amount to if its aliases were written out."""

    value: Any
    size: int
    characters: int
    levels: int


@dataclass
class _Open:
    holder: Any
    anchor: str | None = None
    size_before: int = 0
    characters_before: int = 0
    levels_inside: int = 0
    key: str | None = None
    key_line: int = 0


class _Builder:
    """Builds from the parser's events, without recursion, so that depth and aliases can be capped first."""

    def __init__(self) -> None:
        self.stack = [_Open([])]
        self.anchors: dict[str, _Anchored] = {}
        self.size = self.characters = self.aliased = self.aliased_characters = 0

    def take(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            top = self.stack[-1]
            is_key = isinstance(top.holder, Mapping) and top.key is None
            is_null = not is_key and not event.style and not event.tag and event.value in _NULLS
            value = None if is_null else event.value
            self.size, self.characters = self.size + 1, self.characters + len(event.value)
            if event.anchor:
                self.anchors[event.anchor] = _Anchored(value, 1, len(event.value), 0)
            self.finish(value, line)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(f"nothing before this is named &{event.anchor}", f"line {line}")
            self.repeat(self.anchors[event.anchor], line)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.stack) > MAX_DEPTH:
                raise InputError(_TOO_DEEP.format(MAX_DEPTH), f"line {line}")
            holder = Mapping(line) if isinstance(event, yaml.MappingStartEvent) else []
            self.stack.append(_Open(holder, event.anchor, self.size, self.characters))
        elif isinstance(event, yaml.CollectionEndEvent):
            done, self.size = self.stack.pop(), self.size + 1
            value, levels = _merged(done.holder), done.levels_inside + 1
            if done.anchor:
                amounts = self.size - done.size_before, self.characters - done.characters_before
                self.anchors[done.anchor] = _Anchored(value, *amounts, levels)
            self.finish(value, line, levels)

    def repeat(self, anchored: _Anchored, line: int) -> None:
        self.size, self.characters = self.size + anchored.size, self.characters + anchored.characters
        self.aliased += anchored.size
        self.aliased_characters += anchored.characters
        if self.aliased > MAX_VALUES_FROM_ALIASES:
            raise InputError(f"aliases repeat more than {MAX_VALUES_FROM_ALIASES:,} values", f"line {line}")
        if self.aliased_characters > MAX_CHARACTERS_FROM_ALIASES:
            raise InputError(f"aliases repeat more than {MAX_CHARACTERS_FROM_ALIASES:,} characters", f"line {line}")
        if len(self.stack) - 1 + anchored.levels > MAX_DEPTH_WITH_ALIASES:
            raise InputError(f"with its aliases, {_TOO_DEEP.format(MAX_DEPTH_WITH_ALIASES)}", f"line {line}")
        self.finish(anchored.value, line, anchored.levels)

    def finish(self, value: Any, line: int, levels: int = 0) -> None:
        top = self.stack[-1]
        if levels > top.levels_inside:
            top.levels_inside = levels
        if isinstance(top.holder, list):
            top.holder.append(value)
        elif top.key is not None:
            top.holder[top.key], top.holder.lines[top.key], top.key = value, top.key_line, None
        elif not isinstance(value, str):
            raise InputError("a key must be plain text", f"line {line}")
        elif value in top.holder:
            raise InputError(f"the key {quoted(value)} repeats that on line {top.holder.lines[value]}", f"line {line}")
        else:
            top.key, top.key_line = value, line


def _merged(holder: Any) -> Any:
    if isinstance(holder, Mapping) and "<<" in holder:
        bases = holder.pop("<<")
        for base in bases if isinstance(bases, list) else [bases]:
            if not isinstance(base, Mapping):
                raise InputError("only mappings can be merged with <<", f"line {holder.lines['<<']}")
            holder.update({key: value for key, value in base.items() if key not in holder})
    return holder


def read_yaml(text: str) -> Any:
    builder = _Builder()
    try:
        for event in yaml.parse(text, Loader=_LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(text, error) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise InputError("the text holds a control character", f"line {line}") from None
    documents = [document for document in builder.stack[0].holder if document is not None]
    if len(documents) > 1:
        raise InputError("the file holds several YAML documents; keep one", f"line {line_of(documents[1], ())}")
    return documents[0] if documents else None


def _syntax_error(text: str, error: yaml.MarkedYAMLError) -> InputError:
    line = error.problem_mark.line if error.problem_mark else 0
    if "nesting depth" in str(error.problem):  # The scanner runs ahead of the events, and has a limit of its own.
        return InputError(_TOO_DEEP.format(MAX_DEPTH), f"line {line + 1}")
    written = "".join(text.split("\n", line + 1)[line : line + 1])
    indent = written[: len(written) - len(written.lstrip())]
    if indent.strip(" "):
        advice = "indent with ordinary spaces, not tabs or no-break spaces"
    elif written.startswith("```"):
        advice = "delete the lines of backticks around it"
    elif found := re.search(r"^ *(?:- )?\w+:\xa0", text, re.MULTILINE):
        line, advice = text.count("\n", 0, found.start()), "put an ordinary space after the colon, not a no-break space"
    else:
        advice = "check the indentation, and put quotes around text that holds a colon or starts with a symbol"
    return InputError(f"this is not valid YAML ({error.problem}); {advice}", f"line {line + 1}")


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise InputError(f"{quoted(digits)} is {TOO_MANY_DIGITS}")
    return int(digits)


def _check_depth(data: Any, deepest: int) -> None:
    level: list[Any] = [[data]]
    for _ in range(deepest + 1):
        parts = (part for held in level for part in (held.values() if isinstance(held, dict) else held))
        if not (level := [part for part in parts if type(part) in (dict, list)]):
            return
    raise InputError(_TOO_DEEP.format(deepest))


def read_json(text: str, *, numbers_as_text: bool = False, deepest: int = MAX_JSON_DEPTH) -> Any:
    """Decimals are always kept as text, since a binary float would change them."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries = dict(pairs)
        if len(entries) < len(pairs):
            raise ValueError("a key is repeated")
        return entries

    try:
        data = json.loads(
            text,
            parse_float=str,
            parse_constant=str,
            parse_int=str if numbers_as_text else _whole_number,
            object_pairs_hook=unique,
        )
    except RecursionError:
        raise InputError(_TOO_DEEP.format(deepest)) from None
    except ValueError as error:
        raise InputError(f"this is not valid JSON ({error})") from None
    if text.count("[") + text.count("{") > deepest:
        _check_depth(data, deepest)
    return data
