"""Text reduced to what a quote must match, with a map back to the original offsets."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

_LOOKALIKES = {
    **dict.fromkeys("\"'“”„‟‘’‚‛«»‹›", "'"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("*_`\u00ad\u200b\u200c\u200d\u2060\ufeff", ""),
}
_TOKEN = re.compile(r"[A-Za-z0-9]+|\S")
_LINE_NUMBER = re.compile(r"^[ \t]*([0-9]{1,5})(?=[ \t]|$)", re.MULTILINE)
_LEAST_NUMBERED_LINES = 3


@dataclass(frozen=True)
class Folded:
    text: str
    starts: list[int]
    spans: list[tuple[int, int]]

    def original(self, start: int, end: int) -> tuple[int, int]:
        first, last = (self.spans[bisect_right(self.starts, offset) - 1] for offset in (start, end - 1))
        return first[0], last[1]

    @cached_property
    def lower(self) -> str:
        """Of the same length as `text`, since İ, which alone grows, has been decomposed."""
        return self.text.lower()

    def is_edge(self, offset: int) -> bool:
        """Whether a word begins or ends here, so that “5 mg” is not found inside “15 mg”."""
        return offset == len(self.text) or self.starts[bisect_right(self.starts, offset) - 1] == offset


def fold(
    text: str,
    *,
    numbered: bool = False,
    keep_numbers: bool = False,
    inserted: Mapping[int, str] | None = None,
    omitted: Collection[int] = (),
) -> Folded:
    """Drop white space, emphasis, hyphens between letters and line numbers; unify quotation marks and ligatures.

    `inserted` has words to read as if they stood at an offset, and `omitted` has offsets of words to pass over.
    """
    numbers = [] if keep_numbers else list(_LINE_NUMBER.finditer(text))
    skipped = _counting_lines(numbers, 2 if numbered else _LEAST_NUMBERED_LINES) | set(omitted)
    if numbered:  # A quote is too short to show its lines counting, but one that starts with a number is no proof.
        skipped |= {number.start(1) for number in numbers if number.start()}
    tokens = [
        (folded, match.span())
        for match in _TOKEN.finditer(text)
        if match.start() not in skipped and (folded := _fold_token(match[0]))
    ]
    if inserted:
        extra = [(word, (at, at)) for at, words in inserted.items() if (word := fold(words).text)]
        tokens = sorted(extra + tokens, key=lambda token: token[1])
    parts, starts, spans, length = [], [], [], 0
    for index, (token, span) in enumerate(tokens):
        previous = tokens[index - 1][0][-1] if index else ""
        following = tokens[index + 1][0][0] if index + 1 < len(tokens) else ""
        if token == "-" and previous.isalpha() and following.isalpha():
            continue
        between_digits = token[-1].isdigit() and following.isdigit()  # "1 0" is not "10".
        for part in (token, " ") if between_digits else (token,):
            starts.append(length)
            spans.append(span)
            parts.append(part)
            length += len(part)
    return Folded("".join(parts), starts, spans)


def has_counting_lines(text: str) -> bool:
    return bool(_counting_lines(list(_LINE_NUMBER.finditer(text)), _LEAST_NUMBERED_LINES))


def _fold_token(token: str) -> str:
    if token in _LOOKALIKES:
        return _LOOKALIKES[token]
    return token if token.isascii() else unicodedata.normalize("NFKD", token).replace(" ", "")


def _counting_lines(numbers: list[re.Match[str]], least: int) -> set[int]:
    """The offsets of numbers that start lines and count up one by one."""
    runs = [numbers[:1]]
    for previous, number in pairwise(numbers):
        if int(number[1]) != int(previous[1]) + 1:
            runs.append([])
        runs[-1].append(number)
    return {number.start(1) for run in runs if len(run) >= least for number in run}
