"""Which words differ between two texts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rules.documents.following.words import Word, hyphens_differ, words

_MOST_PAIRS = 250_000  # difflib's cost grows with the product of the lengths, so longer texts are cut up first.
_ANCHOR_LENGTHS = (4, 16, 1)


class Run(NamedTuple):
    """Words that two sequences share."""

    old: int
    new: int
    length: int


class Segment(NamedTuple):
    """`kind` is same, removed, added or replaced. Joined, the `old` parts are the old text, and so for `new`."""

    kind: str
    old: str
    new: str


def shared_runs(old: Sequence[str], new: Sequence[str]) -> list[Run]:
    runs: list[Run] = []
    for run in _runs(old, new, 0, 0, _ANCHOR_LENGTHS):
        last = runs[-1] if runs else None
        if last and (last.old + last.length, last.new + last.length) == run[:2]:
            runs[-1] = last._replace(length=last.length + run.length)
        elif run.length:
            runs.append(run)
    return runs


def _runs(old: Sequence[str], new: Sequence[str], left: int, top: int, lengths: tuple[int, ...]) -> Iterator[Run]:
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[-1 - at] != new[-1 - at]), shortest - head)
    yield Run(left, top, head)
    old, new, left, top = old[head : len(old) - tail], new[head : len(new) - tail], left + head, top + head
    if len(old) * len(new) <= _MOST_PAIRS:
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks() if old and new else []
        yield from (Run(left + block.a, top + block.b, block.size) for block in blocks)
    elif lengths:
        x = y = 0
        for anchor_x, anchor_y in [*_anchors(old, new, lengths[0]), (len(old), len(new))]:
            if (x, y) != (anchor_x, anchor_y):
                yield from _runs(old[x:anchor_x], new[y:anchor_y], left + x, top + y, lengths[1:])
            yield Run(left + anchor_x, top + anchor_y, int(anchor_x < len(old)))
            x, y = anchor_x + 1, anchor_y + 1
    yield Run(left + len(old), top + len(new), tail)


def _anchors(old: Sequence[str], new: Sequence[str], length: int) -> list[tuple[int, int]]:
    """The longest chain, in order, of phrases that stand once on each side."""
    in_new = _lone_phrases(new, length)
    pairs = [(x, in_new[phrase]) for phrase, x in _lone_phrases(old, length).items() if phrase in in_new]
    ends: list[int] = []  # For each length of chain, the pair that ends it soonest.
    previous = []
    for index, (_, y) in enumerate(pairs):
        size = bisect_left(ends, y, key=lambda end: pairs[end][1])
        previous.append(ends[size - 1] if size else -1)
        ends[size : size + 1] = [index]
    chain, index = [], ends[-1] if ends else -1
    while index >= 0:
        chain.append(pairs[index])
        index = previous[index]
    return chain[::-1]


def _lone_phrases(keys: Sequence[str], length: int) -> dict[Hashable, int]:
    phrases = list(zip(*(keys[offset:] for offset in range(length)), strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def marked(old_text: str, new_text: str) -> list[Segment]:
    """The two texts cut where their words differ. Wrapping and the style of quotation marks are no difference."""
    old, new = words(old_text), words(new_text)
    segments, x, y = [], 0, 0
    for first, last in _same_stretches(old_text, old, new_text, new):
        if _is_a_scrap(old_text, old, first[0], last[0]) and _is_a_scrap(new_text, new, first[1], last[1]):
            continue
        segments += _between(old_text[x : old[first[0]].start], new_text[y : new[first[1]].start])
        x, y = old[last[0]].end, new[last[1]].end
        segments.append(Segment("same", old_text[old[first[0]].start : x], new_text[new[first[1]].start : y]))
    joined: list[Segment] = []
    for segment in segments + _between(old_text[x:], new_text[y:]):
        if joined and joined[-1].kind == segment.kind:
            joined[-1] = Segment(segment.kind, joined[-1].old + segment.old, joined[-1].new + segment.new)
        elif segment.old or segment.new:
            joined.append(segment)
    return joined


def _same_stretches(
    old_text: str, old: list[Word], new_text: str, new: list[Word]
) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    for run in shared_runs([word.key for word in old], [word.key for word in new]):
        pairs = [(old[run.old + at], new[run.new + at]) for at in range(run.length)]
        breaks = [
            at
            for at, (a, b) in enumerate(pairs)
            if hyphens_differ(old_text[a.start : a.end], new_text[b.start : b.end])
        ]
        for first, after in zip([0, *(at + 1 for at in breaks)], [*breaks, run.length], strict=True):
            if first < after:
                yield (run.old + first, run.new + first), (run.old + after - 1, run.new + after - 1)


def _is_a_scrap(text: str, found: list[Word], first: int, last: int) -> bool:
    """Whether it is a piece of a longer word between two changes, as the dot is in “a.1” and “b.2”."""
    if first == 0 or last == len(found) - 1 or len(text[found[first].start : found[last].end].split()) > 1:
        return False
    return found[first - 1].end == found[first].start and found[last].end == found[last + 1].start


def _between(old: str, new: str) -> list[Segment]:
    """What lies between shared words, with the space around it left unmarked."""
    gone, come = old.strip(), new.strip()
    if not words(gone) and not words(come):
        return [Segment("same", old, new)]
    kind = "replaced" if gone and come else "removed" if gone else "added"
    (old_before, _, old_after), (new_before, _, new_after) = (
        text.partition(core) if core else (text, "", "") for text, core in ((old, gone), (new, come))
    )
    return [Segment("same", old_before, new_before), Segment(kind, gone, come), Segment("same", old_after, new_after)]
