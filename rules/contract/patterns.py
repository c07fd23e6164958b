"""Patterns for text: matched in linear time by RE2, and parsed into a small tree for generators and the solver."""

import importlib
import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import re2

from rules.errors import InputError, quoted

# The standard library offers its pattern parser under no public name.
_parser: Any = importlib.import_module("re._parser")

MAX_PATTERN = 2000
MAX_DEPTH = 100
MAX_STEPS = 50_000  # Of the compiled program. Matching may visit each for every character.
_TOO_DEEP = f"the pattern is nested deeper than the limit of {MAX_DEPTH}"
_PRINTABLE = [chr(code) for code in range(32, 127)]
_CATEGORIES = {
    "DIGIT": str.isdigit,
    "SPACE": str.isspace,
    "WORD": lambda character: character.isalnum() or character == "_",
}


@dataclass(frozen=True)
class Characters:
    members: str


@dataclass(frozen=True)
class Series:
    parts: tuple["Shape", ...]


@dataclass(frozen=True)
class Either:
    options: tuple["Shape", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Shape"
    least: int
    most: int | None


Shape: TypeAlias = Characters | Series | Either | Repeat


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    return re2.compile(pattern.encode(), options)


def matches(text: str, pattern: str) -> bool:
    return _compiled(pattern).fullmatch(text.encode()) is not None


@lru_cache(maxsize=256)
def shape_of(pattern: str) -> Shape:
    """The pattern's structure, over printable ASCII and the characters that it names. Raises if it is not allowed."""
    if len(pattern) > MAX_PATTERN:
        raise InputError(f"the pattern is longer than the limit of {MAX_PATTERN} characters")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            shape = _series(_parser.parse(pattern), 0)
        steps = _compiled(pattern).programsize
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except (_parser.error, re2.error, OverflowError, ValueError) as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
        raise InputError(f"{quoted(pattern)} is not a valid pattern: {cause}") from None
    if steps > MAX_STEPS:
        raise InputError(f"with its repeats written out, the pattern is past the limit of {MAX_STEPS:,} steps")
    return shape


def _series(items: Any, depth: int) -> Shape:
    if depth > MAX_DEPTH:
        raise InputError(_TOO_DEEP)
    return Series(tuple(_shape(str(code), argument, depth + 1) for code, argument in items))


def _shape(code: str, argument: Any, depth: int) -> Shape:
    match code:
        case "LITERAL":
            return Characters(chr(argument))
        case "NOT_LITERAL" | "ANY":
            return Characters("".join(character for character in _PRINTABLE if ord(character) != argument))
        case "IN":
            return _character_class(argument)
        case "BRANCH":
            return Either(tuple(_series(option, depth) for option in argument[1]))
        case "SUBPATTERN":
            return _series(argument[3], depth)
        case "MAX_REPEAT" | "MIN_REPEAT":
            least, most, part = argument
            return Repeat(_series(part, depth), least, None if most == _parser.MAXREPEAT else most)
        case "AT":
            return Series(())
    raise InputError("a pattern may not use backreferences, look-around or possessive repeats")


def _character_class(items: Any) -> Characters:
    members: set[str] = set()
    for code, argument in items:
        if str(code) == "LITERAL":
            members.add(chr(argument))
        elif str(code) == "RANGE":
            members.update(map(chr, range(argument[0], min(argument[1], argument[0] + 255) + 1)))
        elif str(code) == "CATEGORY":
            test, negated = _CATEGORIES[str(argument).rpartition("_")[2]], "_NOT_" in str(argument)
            members.update(character for character in _PRINTABLE if test(character) != negated)
    if str(items[0][0]) == "NEGATE":
        members = set(_PRINTABLE) - members
    return Characters("".join(sorted(member for member in members if member.isprintable())) or "é")
