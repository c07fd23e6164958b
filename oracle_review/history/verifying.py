"""Checking a chain, and heads that were kept elsewhere."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F

from oracle_review.history.models import Chain
from rules.canonical import sha256
from rules.errors import InputError, quoted

REDACTED = "made redaction"  # The kind of event that lists, as `blanked`, the spans of those that it blanked.
_HEAD = re.compile(r"([0-9a-z-]{1,40}):([0-9]{1,18}):(sha256:[0-9a-f]{64})")


class Break(NamedTuple):
    place: int
    why: str

    def __str__(self) -> str:
        return f"event {self.place:,} {self.why}"


class Head(NamedTuple):
    key: str
    length: int
    link: str


@dataclass(frozen=True)
class Examined:
    broken: Break | None
    blanked: int = 0


def read_head(text: str) -> Head:
    if not (found := _HEAD.fullmatch(text.strip().lower())):
        raise InputError(f"{quoted(text)} is not a head, which reads CHAIN:LENGTH:sha256:DIGITS")
    return Head(found[1], int(found[2]), found[3])


def spans_of(places: Iterable[int]) -> list[list[int]]:
    """The first and last of each unbroken run."""
    spans: list[list[int]] = []
    for place in sorted(places):
        if spans and spans[-1][1] == place - 1:
            spans[-1][1] = place
        else:
            spans.append([place, place])
    return spans


def examine(chain: Chain) -> Examined:
    """It takes no lock, so it starts again if a redaction lands while it reads."""
    while (found := _examine(chain)).broken:
        length = chain.length
        chain.refresh_from_db()
        if length == chain.length or not chain.events.filter(sequence__gt=length, content__contains=REDACTED).exists():
            break
    return found


def _rows(chain: Chain, size: int = 2000) -> Iterable[tuple[int, str, str, str, str]]:
    """A page at a time, since on SQLite an open cursor would keep every writer waiting."""
    events, last = chain.events.filter(sequence__lte=chain.length).order_by("sequence"), -1
    while rows := list(
        events.filter(sequence__gt=last).values_list("sequence", "salt", "content", "digest", "link")[:size]
    ):
        yield from rows
        last = rows[-1][0]


def _examine(chain: Chain) -> Examined:
    head, place, blanked = "", 0, 0
    breaks: list[Break] = []
    unexplained: set[int] = set()
    for place, (sequence, salt, content, digest, link) in enumerate(_rows(chain), 1):
        if not breaks and sequence != place:
            breaks.append(Break(place, "is missing"))
        if not content:
            unexplained.add(sequence)
            blanked += 1
        elif digest != sha256(salt + content):
            breaks = breaks or [Break(sequence, "was altered")]
        elif REDACTED in content:
            unexplained -= _explained_by(content, sequence)
        if link != (head := sha256(head + digest)):
            breaks = breaks or [Break(sequence, "does not follow from the one before it")]
    if (place, head) != (chain.length, chain.head):
        breaks = breaks or [Break(place + 1, "is missing, or the chain's head was altered")]
    if chain.events.filter(sequence__gt=F("chain__length")).exists():
        breaks.append(Break(chain.length + 1, "lies past the chain's recorded end"))
    if unexplained:
        breaks.append(Break(min(unexplained), "was blanked, and no redaction accounts for it"))
    return Examined(min(breaks, default=None), blanked)


def _explained_by(content: str, sequence: int) -> set[int]:
    try:
        entry = json.loads(content)
        spans = entry["details"]["blanked"] if entry["kind"] == REDACTED else []
        return {place for first, last in spans for place in range(max(first, 1), min(last + 1, sequence))}
    except (ValueError, TypeError, KeyError):
        return set()


def why_not_held(head: Head) -> str:
    """A chain that was cut short, or rewritten from some point on, is whole in itself. Only an earlier head tells."""
    chain = Chain.objects.filter(key=head.key).first()
    if chain is None:
        return "there is no such history here"
    if chain.length < head.length:
        return f"it was cut short: it had {head.length:,} events, and has {chain.length:,}"
    if not chain.events.filter(sequence=head.length, link=head.link).exists():
        return f"it was rewritten at or before event {head.length:,}"
    return ""
