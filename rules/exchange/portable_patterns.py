"""A pattern written again in the syntax that Python's `re` and JavaScript share, with the meaning that RE2 gives it."""

import importlib
import re
import sys
import warnings
from typing import Any

_parser: Any = importlib.import_module("re._parser")  # It has no public name.
Ranges = list[tuple[int, int]]
_CATEGORIES: dict[str, Ranges] = {
    "DIGIT": [(48, 57)],
    "SPACE": [(9, 10), (12, 13), (32, 32)],
    "WORD": [(48, 57), (65, 90), (95, 95), (97, 122)],
}
_FOLDED = 0x2000  # Letters with two cases lie nearly all below this.
_WORD = "[0-9A-Z_a-z]"
_PLACES = {
    "AT_BEGINNING_STRING": r"(?<![\s\S])",
    "AT_END_STRING": r"(?![\s\S])",
    "AT_BOUNDARY": r"\b",
    "AT_NON_BOUNDARY": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    "AT_BEGINNING": r"(?<![^\n])",
    "AT_END": r"(?![^\n])",
}


def portable_pattern(pattern: str) -> str:
    with warnings.catch_warnings(action="ignore"):
        parsed = _parser.parse(pattern)
    return _series(parsed, parsed.state.flags)


def _series(items: Any, flags: int) -> str:
    return "".join(_part(str(code), argument, flags) for code, argument in items)


def _part(code: str, argument: Any, flags: int) -> str:
    match code:
        case "LITERAL" | "NOT_LITERAL":
            return _class([(argument, argument)], flags, negated=code == "NOT_LITERAL")
        case "ANY":
            return r"[\s\S]" if flags & re.DOTALL else r"[^\n]"
        case "IN":
            ranges = [each for kind, member in argument for each in _members(str(kind), member)]
            return _class(ranges, flags, negated=str(argument[0][0]) == "NEGATE")
        case "BRANCH":
            return f"(?:{'|'.join(_series(option, flags) for option in argument[1])})"
        case "SUBPATTERN":
            return _series(argument[3], (flags | argument[1]) & ~argument[2])
        case "AT":
            by_line = flags & re.MULTILINE or f"{argument}_STRING" not in _PLACES
            return _PLACES[str(argument) if by_line else f"{argument}_STRING"]
    least, most, repeated = argument
    return f"(?:{_series(repeated, flags)}){{{least},{'' if most == _parser.MAXREPEAT else most}}}"


def _members(kind: str, member: Any) -> Ranges:
    if kind != "CATEGORY":
        return [] if kind == "NEGATE" else [member if kind == "RANGE" else (member, member)]
    ranges = _CATEGORIES[str(member).rpartition("_")[2]]
    starts, ends = [0, *(high + 1 for _, high in ranges)], [*(low - 1 for low, _ in ranges), sys.maxunicode]
    return list(zip(starts, ends, strict=True)) if "_NOT_" in str(member) else ranges


def _class(ranges: Ranges, flags: int, *, negated: bool) -> str:
    if flags & re.IGNORECASE:
        swapped = {chr(code).swapcase() for low, high in ranges for code in range(low, min(high, _FOLDED) + 1)}
        ranges = [*ranges, *((ord(other), ord(other)) for other in sorted(swapped) if len(other) == 1)]
    written = "".join(_character(low) + (f"-{_character(high)}" if high > low else "") for low, high in ranges)
    return f"[{'^' * negated}{written}]"


def _character(code: int) -> str:
    return chr(code) if code > 0xFFFF or chr(code).isalnum() else f"\\u{code:04x}"
