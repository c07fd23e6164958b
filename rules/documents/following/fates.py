"""What a new revision of a source does to each passage of the old one."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.citation import Citation
from rules.documents.document import Document
from rules.documents.following import novelty
from rules.documents.following.marking import Run, shared_runs
from rules.documents.following.pairing import Pairing
from rules.documents.following.settings import outlines, setting_changes
from rules.documents.following.stream import Stream
from rules.documents.following.words import Span
from rules.documents.passages import cite
from rules.errors import InputError

STATES = ("unchanged", "context", "changed", "ambiguous", "gone")  # From best to worst.
MOST_LOOKALIKES = 20
_DISTINCTIVE = 6  # Words. A shorter quote may stand in another paragraph by chance.
_MOST_TRIED = 2_000


@dataclass(frozen=True)
class Fate:
    """`old` and `old_paragraph` lie in the old text, and the other spans in the new."""

    state: str
    old: Span
    old_paragraph: Span  # All of them, where the passage runs over several.
    new: Span | None = None  # The same words, or if `changed` their likely successor.
    new_paragraph: Span | None = None
    lookalikes: tuple[Span, ...] = ()
    context_changes: tuple[str, ...] = ()  # Sentences.
    document: Document | None = field(default=None, repr=False, compare=False)

    @cached_property
    def _citation(self) -> Citation | None:
        try:
            return cite("", self.document, *self.new) if self.document and self.new else None
        except InputError:
            return None

    def citation(self, source: str) -> Citation | None:
        """What finds `new` in the new text. None where there is no `new`, or no quote can tell it from a twin."""
        return self._citation and replace(self._citation, source=source)


def worst(states: Iterable[str]) -> str:
    """The state of a record with these passages. One with none is unchanged."""
    return max(states, key=STATES.index, default="unchanged")


def follow(old: Document, new: Document) -> "Following":
    return Following(old, new)


class Following:
    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = old, new
        self._pairing = Pairing(*outlines(old, new))
        self._before, self._after = Stream(self._pairing.old), Stream(self._pairing.new)
        self._fates: dict[Span, Fate] = {}
        self._runs: dict[int, list[Run]] = {}

    @cached_property
    def added(self) -> list[Span]:
        """The sentences, rows and headings of the new text that the old one lacked, or had somewhere else."""
        return novelty.added(self._pairing)

    @cached_property
    def removed(self) -> list[Span]:
        """Those of the old text that the new one lacks."""
        return novelty.removed(self._pairing)

    def passage(self, start: int, end: int) -> Fate:
        span = Span(start, end)
        if span not in self._fates:
            self._fates[span] = self._fate(span)
        return self._fates[span]

    def _fate(self, span: Span) -> Fate:
        before, pairing = self._before, self._pairing
        first = bisect_right(before.words, span.start, key=lambda word: word.end)
        quoted = range(first, bisect_left(before.words, span.end, key=lambda word: word.start))
        if not before.words:
            return Fate("gone", span, span)
        quoted = quoted or before.whole(before.holder(first))  # A clause's number alone stands for the clause.
        olds = range(before.holder(quoted[0]), before.holder(quoted[-1]) + 1)
        fate = Fate("gone", span, before.paragraph_span(quoted), document=self.new)
        if len(olds) == 1 and olds[0] in pairing.doubtful:
            return replace(fate, state="ambiguous", lookalikes=self._twins(olds[0], quoted))
        standing = self._standing(quoted, olds)
        if standing and all(x in pairing.same for x in olds):
            return self._placed(replace(fate, state="unchanged"), standing, quoted)
        successor = self._successor(quoted, olds)
        places = [standing] if standing else self._elsewhere(quoted, olds, has_successor=bool(successor))
        doubtful = any(x in pairing.doubtful for x in olds)
        if len(places) > 1 or (doubtful and not places and not successor):
            return replace(fate, state="ambiguous", lookalikes=tuple(map(self._after.span, places[:MOST_LOOKALIKES])))
        if places:
            changes = self._context_changes(olds, places[0], words_stand=True)
            return self._placed(replace(fate, state="context", context_changes=changes), places[0], quoted)
        if successor:
            changes = self._context_changes(olds, successor, words_stand=False)
            return self._placed(replace(fate, state="changed", context_changes=changes), successor)
        return fate

    def _placed(self, fate: Fate, positions: range, quoted: range | None = None) -> Fate:
        new = self._after.span(positions)
        if quoted:  # A quote may start or end inside a word, as “year” does in “pack-year”.
            old = self._before.span(quoted)
            exact = Span(new.start + max(fate.old.start - old.start, 0), new.end - max(old.end - fate.old.end, 0))
            inner = self.old.text[max(old.start, fate.old.start) : min(old.end, fate.old.end)]
            new = exact if inner and self.new.text[slice(*exact)] == inner else new
        return replace(fate, new=new, new_paragraph=self._after.paragraph_span(positions))

    def _twins(self, x: int, quoted: range) -> tuple[Span, ...]:
        pairing, offset = self._pairing, quoted[0] - self._before.firsts[x]
        wholes = [(y, self._after.whole(y)) for y in pairing.doubtful[x][:MOST_LOOKALIKES]]
        return tuple(
            self._after.span(
                whole[offset : offset + len(quoted)] if pairing.old.wordings[x] == pairing.new.wordings[y] else whole
            )
            for y, whole in wholes
        )

    def _shared(self, x: int) -> list[Run]:
        """The words that a paragraph shares with its partner, as positions in the two streams."""
        if x not in self._runs:
            y, old, new = self._pairing.partner(x), self._before, self._after
            runs = [] if y is None else shared_runs(*self._pairing.spellings(x, y))
            self._runs[x] = [Run(old.firsts[x] + run.old, new.firsts[y or 0] + run.new, run.length) for run in runs]
        return self._runs[x]

    def _runs_over(self, quoted: range, olds: range) -> list[Run]:
        """The shared words that lie within the quote."""
        found = []
        for runs in map(self._shared, olds):
            first = bisect_right(runs, quoted.start, key=lambda run: run.old + run.length)
            for run in runs[first : bisect_left(runs, quoted.stop, key=lambda run: run.old)]:
                start, stop = max(run.old, quoted.start), min(run.old + run.length, quoted.stop)
                found.append(Run(start, run.new + start - run.old, stop - start))
        return found

    def _standing(self, quoted: range, olds: range) -> range | None:
        """Where the quote's words stand in its paragraphs' partners, all together and in order."""
        runs = self._runs_over(quoted, olds)
        if sum(run.length for run in runs) < len(quoted) or len({run.new - run.old for run in runs}) > 1:
            return None
        return range(runs[0].new, runs[0].new + len(quoted))

    def _successor(self, quoted: range, olds: range) -> range | None:
        """What stands between the words on either side of the quote, or failing that the whole of its partner."""
        partners = [(x, y) for x in olds if (y := self._pairing.partner(x)) is not None]
        if not partners:
            return None
        (first, top), (last, bottom) = partners[0], partners[-1]
        if not 0 <= bottom - top <= len(olds) + MOST_LOOKALIKES:  # They have been parted, so offer the first.
            (last, bottom) = first, top
        start, stop = self._after.whole(top).start, self._after.whole(bottom).stop
        whole = range(start, stop)
        runs = self._shared(first)
        if at := bisect_right(runs, quoted.start, key=lambda run: run.old):
            start = runs[at - 1].new + min(quoted.start - runs[at - 1].old, runs[at - 1].length)
        runs = self._shared(last)
        if (at := bisect_left(runs, quoted.stop, key=lambda run: run.old + run.length)) < len(runs):
            stop = runs[at].new + max(quoted.stop - runs[at].old, 0)
        return range(start, stop) or whole

    @cached_property
    def _fresh_positions(self) -> dict[str, list[int]]:
        """Where each word stands, in the new paragraphs that are not simply old ones."""
        old_ones = {*self._pairing.same.values(), *self._pairing.moved.values()}
        positions = defaultdict(list)
        for index in range(len(self._after.firsts)):
            for position in () if index in old_ones else self._after.whole(index):
                positions[self._after.keys[position]].append(position)
        return dict(positions)

    def _elsewhere(self, quoted: range, olds: range, *, has_successor: bool) -> list[range]:
        """Where the quote stands after paragraphs were split or joined, or a sentence was moved."""
        keys, fresh = self._before.keys[quoted.start : quoted.stop], self._fresh_positions
        offset = min(range(len(keys)), key=lambda at: len(fresh.get(keys[at], ())))
        starts = [position - offset for position in fresh.get(keys[offset], ())[:_MOST_TRIED] if position >= offset]
        places = [range(at, at + len(keys)) for at in starts if self._after.keys[at : at + len(keys)] == keys]
        places = [place for place in places if not self._is_inherited(place)]
        if len(quoted) >= _DISTINCTIVE or not has_successor:
            return places
        partners = set(map(self._pairing.partner, olds))
        return [
            place
            for place in places
            if self._after.holder(place.start) in partners
            or self._after.sentence(place) == self._before.sentence(quoted)
        ]

    @cached_property
    def _predecessors(self) -> dict[int, int]:
        return {y: x for x, y in self._pairing.reworded.items()}

    def _is_inherited(self, place: range) -> bool:
        """Whether these words were already there, as a lookalike of the quote."""
        x = self._predecessors.get(self._after.holder(place.start))
        if x is None:
            return False
        is_respelt = self._pairing.old.wordings[x] == self._pairing.new.wordings[self._pairing.reworded[x]]
        runs = self._shared(x)
        at = bisect_right(runs, place.start, key=lambda run: run.new)
        return is_respelt or (at > 0 and place.stop <= runs[at - 1].new + runs[at - 1].length)

    def _context_changes(self, olds: range, place: range, *, words_stand: bool) -> tuple[str, ...]:
        old, new = self._pairing.old, self._pairing.new
        news = range(self._after.holder(place[0]), self._after.holder(place[-1]) + 1)
        changes = [change for x, y in zip(olds, news, strict=False) for change in setting_changes(old, x, new, y)]
        if words_stand and [old.wordings[x] for x in olds] != [new.wordings[y] for y in news]:
            whole = "row" if old.paragraphs[olds[0]].kind == "row" else "paragraph"
            changes.append(f"Other words of its {whole} changed.")
        if words_stand and not changes:
            changes.append("A word in it or above it has other hyphens or capitals, or its paragraph has a twin.")
        return tuple(dict.fromkeys(changes))
