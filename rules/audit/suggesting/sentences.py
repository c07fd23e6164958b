"""A source's sentences, in small letters and without the numbers that only name something, such as a clause."""

import re
from functools import partial

MAX_TEXT = 300_000
_END = re.compile(r"(?<=[.;!?])\s+|\n\n|\n(?= {0,8}[-*•] )")
# "2.", "(2)", "7.—(1)" or "4.1", where a line or a sentence starts and words follow.
_LABEL = re.compile(
    r"(?:^|(?<=[.;!?] ))[ \t#*>]{0,12}\(?(?P<prefix>(?:\d{1,3}\.){0,5})(?P<last>\d{1,3})(?P<close>\.—\(1\)|[.)])?"
    r"\*{0,2}[ \t]{1,12}(?=[*\"“(]{0,3}(?P<letter>[^\W\d]))",
    re.MULTILINE,
)
_TITLED = re.compile(r"\b([A-Z]{3,12})-\d{1,3}\b")  # CURB-65
_SHORTENED = re.compile(r"\b([Ee]\.g|[Ii]\.e|[Aa]pprox|[Mm]ax|[Mm]in|[Ii]ncl|[Ee]xcl|etc|[ap]\.m)\.(?= [\da-z£$€])")
_REFERENCE = re.compile(
    r"^[\s#]*\(?\d+(?:\.\d+)*[.)](?:\s|$)|\[\d{1,3}\]|(?<![\d.])\d{1,3}(?:\.\d{1,3}){2,5}\b"
    r"|(?:§|\b(?:(?:sub-?)?(?:section|paragraph)|clause|table|version)) ?\(?\d[\d.()]*"
)


def sentences_in(text: str) -> list[str]:
    text = _SHORTENED.sub(r"\1", _TITLED.sub(r"\1", text[:MAX_TEXT]))
    parts = _END.split(without_labels(text))
    return [_REFERENCE.sub(" ", " ".join(part.lower().split())) for part in parts if part.strip()]


def without_labels(text: str) -> str:
    """Each clause's number becomes a break of the same length, so the rest stays where it was."""
    labels = {(each["prefix"], int(each["last"])) for each in _LABEL.finditer(text) if _looks_like_a_label(each)}
    return _LABEL.sub(partial(_break_for, labels=labels), text)


def _looks_like_a_label(found: re.Match[str]) -> bool:
    return bool(found["close"]) or (found["prefix"] not in ("", "0.") and found["letter"].isupper())


def _break_for(found: re.Match[str], labels: set[tuple[str, int]]) -> str:
    """A figure too may open a line, as "37.5 C" does. Only a clause's number has the next one to go with it."""
    neighbours = [(found["prefix"], int(found["last"]) + step) for step in (-1, 1)]
    is_label = _looks_like_a_label(found) and not labels.isdisjoint(neighbours)
    return "\n\n".ljust(len(found[0])) if is_label else found[0]
