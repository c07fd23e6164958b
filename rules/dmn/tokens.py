"""FEEL text as tokens. A name may hold spaces and symbols, so it is found as the longest known run of tokens."""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from rules.errors import InputError, quoted

T = TypeVar("T")
MAX_NAME_TOKENS = 40
_TOKEN = re.compile(
    r"""\s+ | //[^\n]* | /\*.*?(?:\*/|\Z)
    | ( "(?:[^"\\]|\\.)*+"? | (?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?
      | \w+ | \.\. | \*\* | [<>!]= | . )""",
    re.VERBOSE | re.DOTALL,
)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL)
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|U(0[0-9a-fA-F]{5}|10[0-9a-fA-F]{4})|(["'\\nrt]))""")


def split(text: str) -> tuple[str, ...]:
    return tuple(filter(None, _TOKEN.findall(text)))


def is_word(token: str) -> bool:
    return token[:1].isalnum() or token.startswith("_")


def is_numeral(token: str) -> bool:
    return token.removeprefix(".")[:1].isdecimal()


def string_value(token: str) -> str:
    def unescaped(found: re.Match[str]) -> str:
        if found[3]:
            return {"n": "\n", "r": "\r", "t": "\t"}.get(found[3], found[3])
        return chr(int(found[1] or found[2], 16))

    if not _STRING.fullmatch(token):
        raise InputError("a string has no closing quotation mark")
    try:
        return _ESCAPE.sub(unescaped, token[1:-1]).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise InputError(f"{quoted(token)} holds half of a surrogate pair") from None


class Names(Generic[T]):
    """Where a name is given twice, the first counts."""

    def __init__(self, entries: Iterable[tuple[str, T]] = ()) -> None:
        self.written: list[str] = []
        self.entries: dict[tuple[str, ...], T] = {}
        for name, entry in entries:
            if tokens := split(name):
                self.written.append(name)
                self.entries.setdefault(tokens, entry)
        self.longest = min(max(map(len, self.entries), default=0), MAX_NAME_TOKENS)


class Tokens:
    def __init__(self, text: str) -> None:
        self.all, self.position = split(text), 0

    def peek(self, ahead: int = 0) -> str:
        """Empty at the end."""
        return self.all[self.position + ahead] if self.position + ahead < len(self.all) else ""

    def next(self) -> str:
        token = self.peek()
        self.position += 1
        return token

    def take(self, *options: str) -> str:
        return self.next() if self.peek() in options else ""

    def expect(self, *options: str) -> str:
        if self.peek() not in options:
            raise self.unexpected(" or ".join(quoted(option) if option else "the end" for option in options))
        return self.next()

    def unexpected(self, wanted: str) -> InputError:
        return InputError(f"expected {wanted}, but found {quoted(self.peek()) if self.peek() else 'the end'}")

    def name_among(self, names: Names[T], stops: Iterable[str]) -> T | None:
        """Take the longest of the names that stands here, unless the words that stand here run on past it."""
        for length in range(min(names.longest, len(self.all) - self.position), 0, -1):
            entry = names.entries.get(self.all[self.position : self.position + length])
            if entry is not None and (not is_word(self.peek(length)) or self.peek(length) in stops):
                self.position += length
                return entry
        return None

    def words(self, stops: Iterable[str]) -> str:
        """Take a name that is not known."""
        taken = [self.next()]
        while is_word(self.peek()) and self.peek() not in stops:
            taken.append(self.next())
        return " ".join(taken)
