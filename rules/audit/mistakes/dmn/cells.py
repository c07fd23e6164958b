"""The tests in a decision table's cell: in words, and with mistakes in them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from rules.audit.mistakes.changes import neighbours
from rules.audit.mistakes.phrases import MOVED, boundary_words, constant_words, listed, order_words
from rules.contract.numbers import is_number, numeral, read_number
from rules.contract.values import Value
from rules.dmn.tokens import split, string_value
from rules.errors import InputError

_DATE = re.compile(r'(?:date\s*\(\s*|@)"([0-9-]{10})"\s*\)?')
_RANGE = re.compile(r"(?=.*[\[\])]\Z)([\[\](])(.+?)\.\.(.+)([\[\])])", re.DOTALL)
_BOUND = re.compile(r"([<>]=?|)(.+)", re.DOTALL)
MAX_ALTERNATIVES = 12


@dataclass(frozen=True)
class Bound:
    sign: str  # "" for equality.
    written: str

    @property
    def value(self) -> Value:
        """Its constant, or None."""
        with suppress(InputError, ValueError):
            if day := _DATE.fullmatch(self.written):
                return date.fromisoformat(day[1])
            if self.written in ("true", "false"):
                return self.written == "true"
            return string_value(self.written) if self.written[0] == '"' else read_number(self.written)
        return None

    @property
    def limit(self) -> str:
        return constant_words(self.value) if self.value is not None or self.written == "null" else self.written

    @property
    def words(self) -> str:
        return order_words(self.sign, self.limit, dates=isinstance(self.value, date)) if self.sign else self.limit


Test = tuple[Bound, ...]  # One, or the two ends of a range.


@dataclass(frozen=True)
class Cell:
    tests: tuple[Test, ...]
    is_negated: bool

    @property
    def words(self) -> str:
        return "not " * self.is_negated + listed([" and ".join(end.words for end in test) for test in self.tests], "or")

    def written(self, at: int, test: Test | None) -> str:
        """With another test in that place, or none."""
        tests = [*self.tests[:at], *([test] if test else []), *self.tests[at + 1 :]]
        text = ", ".join(map(_written, tests))
        return f"not({text})" if self.is_negated else text


def _written(test: Test) -> str:
    if len(test) == 1:
        return f"{test[0].sign} {test[0].written}"
    low, high = test
    return f"{'[' if '=' in low.sign else '('}{low.written}..{high.written}{']' if '=' in high.sign else ')'}"


def feel(value: Value) -> str:
    if isinstance(value, date):
        return f'date("{value}")'
    return numeral(value) if is_number(value) else json.dumps(value, ensure_ascii=False)


def read_cell(text: str) -> Cell:
    tokens = list(split(text))
    is_negated = tokens[:2] == ["not", "("] and tokens[-1] == ")"
    pieces, calls = [""], 0
    for before, token in zip(["", *(tokens := tokens[2:-1] if is_negated else tokens)], tokens, strict=False):
        calls += (token == "(" and before[:1].isalpha()) - (token == ")" and calls > 0)
        if token == "," and not calls:
            pieces.append("")
        else:
            pieces[-1] += " " * (before[-1:].isalnum() and token[0].isalnum()) + token
    return Cell(tuple(_test(piece) for piece in pieces if piece not in ("", "-")), is_negated)


def _test(text: str) -> Test:
    if found := _RANGE.fullmatch(text):
        return Bound(">=" if found[1] == "[" else ">", found[2]), Bound("<=" if found[4] == "]" else "<", found[3])
    return (Bound(*_BOUND.fullmatch(text).groups()),)  # type: ignore[union-attr]


def mistaken(cell: Cell, subject: str, has_text: bool) -> Iterator[tuple[str, str, str]]:
    """Each kind, new text and description."""
    yield "dropped", "-", f"it drops the condition that {subject} is {cell.words}"
    texts = [test[0].value for test in cell.tests if isinstance(test[0].value, str) and not test[0].sign]
    if texts and has_text:
        spellings = dict.fromkeys(way(text) for text in texts for way in (str.lower, str.upper, str.title))
        more = replace(cell, tests=(*cell.tests, *((Bound("", feel(text)),) for text in spellings)))
        yield "case", more.written(0, cell.tests[0]), f"case is ignored in testing whether {subject} is {cell.words}"
    if len(cell.tests) == len(cell.tests[0]) == 1 and (ranges := _as_text(cell.tests[0][0])):
        words = f"{subject} and {cell.tests[0][0].limit} are compared as text, so that 10 comes before 9"
        yield "as_text", replace(cell, tests=ranges).written(0, ranges[0]), words
    for at in range(0, len(cell.tests), -(-len(cell.tests) // MAX_ALTERNATIVES)):
        test = cell.tests[at]
        if len(cell.tests) > 1:
            gone = " and ".join(end.words for end in test)
            yield "dropped", cell.written(at, None), f"{gone} is left out of the list that {subject} is looked for in"
        for index, bound in enumerate(test):
            for kind, other, words in _other_bounds(bound, subject):
                yield kind, cell.written(at, (*test[:index], other, *test[index + 1 :])), words
            if len(test) == 2:
                words = f"it drops the condition that {subject} is {bound.words}"
                yield "dropped", cell.written(at, (test[1 - index],)), words


def _as_text(bound: Bound) -> tuple[Test, ...]:
    """FEEL cannot compare a number as text. But among numbers of one length, those that pass as text form a range."""
    if not bound.sign or type(bound.value) is not int or bound.value < 1:
        return ()
    ranges, digits, is_below = [], len(str(bound.value)), bound.sign[0] == "<"
    for length in range(1, digits + 4):
        edge = numeral(bound.value * Fraction(10) ** (length - digits))
        # Of two texts that start alike, the shorter comes first.
        has_edge = "=" in bound.sign if length == digits else (length < digits) == is_below
        cut = Bound(bound.sign[0] + "=" * has_edge, edge)
        low, high = Bound(">=", str(10 ** (length - 1) * (length > 1))), Bound("<", str(10**length))
        ranges.append((low, cut) if is_below else (cut, high))
    return tuple(ranges)


def _other_bounds(bound: Bound, subject: str) -> Iterator[tuple[str, Bound, str]]:
    value = bound.value
    if bound.sign:
        words = boundary_words(
            subject, bound.sign, bound.limit, dates=isinstance(value, date), is_constant=value is not None
        )
        yield "boundary", replace(bound, sign=MOVED[bound.sign]), words
    if is_number(value) or isinstance(value, date):
        for other in (replace(bound, written=feel(each)) for each in neighbours(value)):
            yield "constant", other, f"{subject} is tested for “{other.words}” instead of “{bound.words}”"
