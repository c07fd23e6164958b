"""The text that one revision has and the other lacks, sentence by sentence."""

from collections import Counter
from collections.abc import Iterator

from rules.documents.following.pairing import Pairing
from rules.documents.following.settings import Outline
from rules.documents.following.words import Span, Word


def added(pairing: Pairing) -> list[Span]:
    def reverse(pairs: dict[int, int]) -> dict[int, int]:
        return {y: x for x, y in pairs.items()}

    same, moved, reworded = map(reverse, (pairing.same, pairing.moved, pairing.reworded))
    strayed = [y for y, x in moved.items() if _has_strayed(pairing.new, y, pairing.old, x, (same, moved, reworded))]
    wholes = [Span(pairing.new.paragraphs[y].start, pairing.new.paragraphs[y].end) for y in strayed]
    return sorted(_only_in(pairing.new, pairing.old, same | moved, reworded) + wholes)


def removed(pairing: Pairing) -> list[Span]:
    return _only_in(pairing.old, pairing.new, pairing.same | pairing.moved, pairing.reworded)


def _only_in(own: Outline, other: Outline, kept: dict[int, int], reworded: dict[int, int]) -> list[Span]:
    standing = set(kept.values())
    spare = Counter(
        (other.setting_key(index), wording)
        for index in range(len(other.paragraphs))
        if index not in standing
        for wording, _ in _sentences(other, index)
    )
    spans: list[Span] = []
    for index in range(len(own.paragraphs)):
        if index in kept:
            continue
        setting = other.setting_key(reworded[index]) if index in reworded else own.setting_key(index)
        if index in reworded and own.wordings[index] == other.wordings[reworded[index]]:
            spans += _respelt(own, index, other, reworded[index])
            continue
        follows_new = False
        for wording, span in _sentences(own, index):
            is_new = spare[setting, wording] <= 0
            spare[setting, wording] -= 1
            if is_new:
                spans.append(Span(spans.pop().start, span.end) if follows_new else span)
            follows_new = is_new
    return spans


def _respelt(own: Outline, index: int, other: Outline, partner: int) -> Iterator[Span]:
    """Of two paragraphs that differ only in hyphens or capitals, which their words' keys do not show."""
    theirs = {other.document.text[slice(*span)] for _, span in _sentences(other, partner)}
    return (span for _, span in _sentences(own, index) if own.document.text[slice(*span)] not in theirs)


def _has_strayed(own: Outline, index: int, other: Outline, partner: int, pairs: tuple[dict[int, int], ...]) -> bool:
    """An exception that moved under another old heading now governs other rules. A new heading is listed anyway."""
    governed_by = {governor.index for governor in other.settings[partner]}
    counterparts = [
        found[governor.index] for governor in own.settings[index] for found in pairs if governor.index in found
    ]
    freed = len(counterparts) == len(own.settings[index]) < len(governed_by)
    return freed or not governed_by.issuperset(counterparts)


def _sentences(outline: Outline, index: int) -> Iterator[tuple[tuple[str, ...], Span]]:
    paragraph, text = outline.paragraphs[index], outline.document.text
    found, first = paragraph.words, 0
    for at in range(len(found)) if paragraph.kind in ("paragraph", "item", "note") else ():
        if at + 1 < len(found) and _ends_a_sentence(found[at], found[at + 1], text):
            yield paragraph.keys[first : at + 1], Span(found[first].start if first else paragraph.start, found[at].end)
            first = at + 1
    yield paragraph.keys[first:], Span(found[first].start if first else paragraph.start, paragraph.end)


def _ends_a_sentence(word: Word, following: Word, text: str) -> bool:
    return word.key in ".!?" and following.start > word.end and text[following.start].isupper()
