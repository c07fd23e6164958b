"""The values that stand in source code or prose. The text is only scanned, so any language will do."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath

from rules.contract.dates import MONTHS
from rules.contract.numbers import is_number, read_number, simplest
from rules.contract.values import Value
from rules.errors import InputError

MAX_CODE = 1_000_000  # Characters of each file.
_NUMBER = r"0[xX][0-9a-fA-F]{1,16}|(?:[0-9][0-9_]*(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?"
_TEXT = "|".join(rf"{mark}(?:[^{mark}\\\n]|\\.){{0,200}}{mark}" for mark in "\"'`")
_REST = rf"(?P<text>{_TEXT})|(?P<name>[^\W0-9][\w$]*)|(?P<number>{_NUMBER})n?|(?P<sign>[=!<>]=?=?|\S)"
_SLASHES = r"//.*|/\*(?:[^*]|\*(?!/)){0,5000}\*/"
_COMMENTS = {".py": r"#.*", ".sh": r"#.*", ".sql": r"--.*", ".js": _SLASHES, ".cjs": _SLASHES, ".mjs": _SLASHES}
_FEEL = re.compile(r"<(?:\w+:)?text>(?:<!\[CDATA\[)?(.{0,5000}?)(?:\]\]>)?</", re.DOTALL)
_ISO_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})")
_MONTHS = [name[:3] for name in MONTHS]
_WRITTEN_DATE = re.compile(
    rf"(?:([0-9]{{1,2}}) )?({'|'.join(_MONTHS)})[a-z]{{0,20}}\.? (?:([0-9]{{1,2}}),? )?([0-9]{{4}})", re.I
)
_WRITTEN_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?")
_EQUALITY = ("==", "===", "!=", "!==", "case")


@dataclass(frozen=True)
class Mention:
    value: Value
    near: frozenset[str] = frozenset()  # The names just beside it, as `plain_name` writes them.
    is_tested: bool = False  # Whether something is tested for equality with it.


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def constants_in_code(texts: dict[str, str]) -> list[Value]:
    """`texts` is source code by file name."""
    return list(dict.fromkeys(mention.value for mention in mentions_in_code(texts)))


def mentions_in_code(texts: dict[str, str]) -> list[Mention]:
    """In the order of the code. A constant that has a name is mentioned again wherever that name is used."""
    files = [_tokens(PurePath(name).suffix, text[:MAX_CODE]) for name, text in texts.items()]
    tokens = [("sign", ";")] * 3 + [token for file in files for token in file] + [("sign", ";")] * 5
    named: dict[str, list[Value]] = {}
    for at, (kind, word) in enumerate(tokens):
        if kind == "name" and (start := _assigned_at(tokens, at)):
            named.setdefault(word, _values_at(tokens, start))
    mentions = []
    for at, (kind, word) in enumerate(tokens):
        is_use = kind == "name" and word in named and not _assigned_at(tokens, at)
        if values := named[word] if is_use else _values_at(tokens, at):
            beside = tokens[max(at - 4, 0) : at + 3]
            near = frozenset(plain_name(other) for sort, other in beside if sort in ("name", "text"))
            tested = any(other in _EQUALITY for _, other in tokens[at - 2 : at + 2])
            mentions += [Mention(value, near, tested) for value in values]
    return mentions


def _tokens(suffix: str, text: str) -> list[tuple[str, str]]:
    if suffix == ".dmn":
        text = " ; ".join(html.unescape(found) for found in _FEEL.findall(text)).replace("..", " to ")
    scanner = re.compile(f"(?P<comment>{_COMMENTS.get(suffix, '(?!)')})|{_REST}")
    found = ((str(each.lastgroup), each[str(each.lastgroup)]) for each in scanner.finditer(text))
    return [(kind, word) for kind, word in found if kind != "comment"]


def _assigned_at(tokens: list[tuple[str, str]], at: int) -> int:
    """Where the literal is that this name is given, as in `LIMIT = 5`, `LIMIT: int = 5` or `limit: 5`, or else 0."""
    start = at + (4 if (tokens[at + 1][1], tokens[at + 3][1]) == (":", "=") else 2)
    if tokens[start - 1][1] not in ("=", ":"):
        return 0
    for place in range(start, min(start + 4, len(tokens) - 5)):
        kind, word = tokens[place]
        if kind in ("number", "text"):
            return place
        if word.lower() not in ("-", "(", "new", "date", "decimal", "fraction", "bigint"):
            break
    return 0


def _values_at(tokens: list[tuple[str, str]], at: int) -> list[Value]:
    kind, word = tokens[at]
    if kind == "text":
        text = re.sub(r"\\(.)", r"\1", word[1:-1])
        days = [day for found in _ISO_DATE.findall(text) for day in _dates(*map(int, found))]
        return [*_numbers(text), *days, text] if text.isprintable() else []
    numbers = _numbers(word) if kind == "number" else []
    if not numbers:
        return []
    if tokens[at - 1][1] == "-":
        is_difference = tokens[at - 2][1] in ")]" or tokens[at - 2][0] in ("name", "number")
        return [-numbers[0], *numbers] if is_difference else [-numbers[0]]
    signs = tokens[at + 1][1], tokens[at + 3][1]
    following = [_numbers(word) if kind == "number" else [] for kind, word in (tokens[at + 2], tokens[at + 4])]
    parts = numbers + following[0] + following[1]
    if signs == (",", ",") and len(parts) == 3 and all(isinstance(part, int) for part in parts) and parts[0] > 1000:
        from_zero = tokens[at - 2][1] in ("Date", "UTC")  # As JavaScript counts months.
        return numbers + _dates(parts[0], parts[1] + from_zero, parts[2])
    if signs[0] == "*" and following[0]:
        return [simplest(numbers[0] * following[0][0]), *numbers]
    return numbers


def _numbers(word: str) -> list[Value]:
    with suppress(InputError, ValueError):
        return [int(word, 16) if word[:2].lower() == "0x" else read_number(word.replace("_", ""))]
    return []


def _dates(year: int, month: int, day: int) -> list[Value]:
    with suppress(ValueError, OverflowError):
        return [date(year, month, day)]
    return []


def constants_in_prose(text: str) -> list[Value]:
    return list(dict.fromkeys(_prose_values(text[:MAX_CODE])))


def _prose_values(text: str) -> Iterator[Value]:
    for found in _ISO_DATE.findall(text):
        yield from _dates(*map(int, found))
    for before, month, after, year in _WRITTEN_DATE.findall(text):
        if month.lower() in _MONTHS:
            yield from _dates(int(year), _MONTHS.index(month.lower()) + 1, int(before or after or 1))
    for written in _WRITTEN_NUMBER.findall(text):
        yield from filter(is_number, _numbers(written.replace(",", "")))
