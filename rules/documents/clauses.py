"""The bullets and numbers that open clauses: recognising those that are typed, and writing those that are counted."""

import re

BULLET = "•"
_BULLETS = frozenset("•◦▪▫■□●○‣⁃∙·➢➤►✓✔❖◆")
_COUNTER = r"(?:[0-9]{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
_TYPED = re.compile(rf"((?:\({_COUNTER}\))+|{_COUNTER}[.)]|[0-9]{{1,3}}(?:\.[0-9]{{1,3}})+\.?)(?:\s+(\S)|$)")
_INITIALS = re.compile(r"[A-Z]\. [A-Z]\.")
_ROMAN = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
_MOST_SPELT = 3999


def is_bullet(text: str) -> bool:
    """Symbol fonts put their bullets among the characters for private use."""
    return text in _BULLETS or (len(text) == 1 and "\ue000" <= text <= "\uf8ff")


def typed_number(text: str) -> str:
    """The “(a)”, “2.” or “4.1.3” that the text opens with. “2.5 mg” opens with none."""
    found = _TYPED.match(text)
    if not found or (found[1][-1].isdigit() and found[2] and not found[2].isupper()):
        return ""
    return "" if _INITIALS.match(text) else found[1]


def letters(number: int) -> str:
    """As Word counts: a to z, then aa, bb."""
    return chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26) if 0 < number <= _MOST_SPELT else str(number)


def roman(number: int) -> str:
    if not 0 < number <= _MOST_SPELT:
        return str(number)
    written = ""
    for value, numeral in _ROMAN.items():
        times, number = divmod(number, value)
        written += numeral * times
    return written
