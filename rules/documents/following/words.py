"""Text as the words that two revisions must share.

This is stricter than `folding`, which helps a quote to be found, and so passes over line numbers, the asterisk in
“2 * 3” and the space in “not able”. Here only typography is passed over.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

NEXT_CELL = "¦"
_SHIFTED = "⁰¹²³⁴-⁹₀-₉"
_LETTERS = rf"(?:[^\W\d_{_SHIFTED}¼-¾⅐-⅞]|[\u0300-\u036f\u00ad\u200b-\u200d\u2060])+"
_WORD = re.compile(
    rf"{_LETTERS}(?:(?:[-‐‑]|(?<=\u00ad)(?=\s))\s*{_LETTERS})*|(?:(?<![\w.)])\.)?\d+(?:[.,]\d+)*|[{_SHIFTED}]+|\S"
)
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|_{1,3}|`)(?=[^\s*_])[^*`]{1,500}?(?<=\S)(\1)(?![\w*(])")
_LINK = re.compile(r"(\[)[^\[\]]{1,200}(\]\(https?://[^\s()]{1,500}\))")
_UNSEEN = re.compile(r"[-‐‑\s\u00ad\u200b-\u200d\u2060\ufeff]")
_SIGNS = {
    **dict.fromkeys("-‐‑‒–—−", "-"),
    **dict.fromkeys("'‘’‚‛‹›", "'"),
    **dict.fromkeys('"“”„‟«»', '"'),
    "⩽": "≤",
    "⩾": "≥",
}
_HYPHEN_IN_LINE, _HYPHEN_AT_END = re.compile(r"[-‐‑]"), re.compile(r"\s")


class Span(NamedTuple):
    start: int
    end: int


class Word(NamedTuple):
    key: str
    start: int
    end: int


def words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Each word, number and sign."""
    end = len(text) if end is None else end
    marks = [found for pattern in (_EMPHASIS, _LINK) for found in pattern.finditer(text, start, end)]
    markup = {at for found in marks for part in (1, 2) for at in range(*found.span(part))}
    return [
        Word(key, at, found.end())
        for found in _WORD.finditer(text, start, end)
        if (at := found.start()) not in markup and (key := _key(found[0], at > start and text[at - 1].isdigit()))
    ]


@lru_cache(maxsize=2**16)
def _key(written: str, after_digit: bool) -> str:
    if sign := _SIGNS.get(written):
        return "'" if sign == '"' and not after_digit else sign  # 5" is not 5'.
    joined = _UNSEEN.sub("", written)
    return unicodedata.normalize("NFKC", joined) if joined.isalpha() else joined


def hyphens_differ(one: str, other: str) -> bool:
    """Whether two spellings with one key are different words, as “re-sign” and “resign” are."""
    if _HYPHEN_AT_END.search(one) or _HYPHEN_AT_END.search(other) or len(one) == 1:
        return False
    return len(_HYPHEN_IN_LINE.findall(one)) != len(_HYPHEN_IN_LINE.findall(other))
