"""Which paragraph of the new revision each old one became."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise

from rules.documents.following.paragraphs import Paragraph, ending
from rules.documents.following.settings import Outline
from rules.documents.following.words import NEXT_CELL, hyphens_differ

_LIKELY, _LIKELY_IN_PLACE, _NEAR_COPY = 0.45, 0.25, 0.7
_MOST_HOLDERS, _MOST_WEIGHED = 40, 6  # These keep the search for successors linear.


class Pairing:
    """Each maps an old paragraph's index to the new revision. An old paragraph in none of them is gone."""

    def __init__(self, old: Outline, new: Outline) -> None:
        self.old, self.new = old, new
        self.same: dict[int, int] = {}  # The same words in the same setting.
        self.moved: dict[int, int] = {}  # The same words in another setting.
        self.reworded: dict[int, int] = {}
        self.doubtful: dict[int, list[int]] = {}
        self._pair_the_same()
        self._pair_the_moved()
        self._pair_the_reworded()

    def partner(self, index: int) -> int | None:
        return self.same.get(index, self.moved.get(index, self.reworded.get(index)))

    def spellings(self, x: int, y: int) -> tuple[Sequence[str], Sequence[str]]:
        """The words by which to compare two partners: as they are written, where only hyphens or capitals differ."""
        old, new = self.old.paragraphs[x], self.new.paragraphs[y]
        if x not in self.reworded or old.keys != new.keys:
            return old.keys, new.keys
        return (
            [self.old.document.text[word.start : word.end] for word in old.words],
            [self.new.document.text[word.start : word.end] for word in new.words],
        )

    def _groups(
        self, key: Callable[[Outline, int], Hashable], olds: Iterable[int], news: Iterable[int]
    ) -> list[tuple[list[int], list[int]]]:
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (outline, indices) in enumerate(((self.old, olds), (self.new, news))):
            for index in indices:
                groups[key(outline, index)][side].append(index)
        return [group for group in groups.values() if all(group)]

    def _pair_the_same(self) -> None:
        everything = range(len(self.old.paragraphs)), range(len(self.new.paragraphs))
        for olds, news in self._groups(lambda side, at: (side.wordings[at], side.setting_key(at)), *everything):
            # Twins are told apart only by what they follow, and only while there are as many as before.
            follow_alike = len(olds) == len(news) and all(
                _preceding(self.old, x) == _preceding(self.new, y) for x, y in zip(olds, news, strict=True)
            )
            if len(olds) == len(news) == 1 or follow_alike:
                for x, y in zip(olds, news, strict=True):
                    (self.same if self._spelt_alike(x, y) else self.reworded)[x] = y
            else:
                self.doubtful |= dict.fromkeys(olds, news)
        respelt = set(self.reworded)
        for x in [x for x in self.same if any(governor.index in respelt for governor in self.old.settings[x])]:
            self.moved[x] = self.same.pop(x)

    def _spelt_alike(self, x: int, y: int) -> bool:
        both = self.old.paragraphs[x], self.new.paragraphs[y]
        if any(paragraph.kind == "caption" for paragraph in both):  # It may be no heading, and “5 mU” is not “5 MU”.
            written = ["".join(word.key for word in paragraph.words) for paragraph in both]
            if written[0] != written[1] and not any(map(str.isupper, written)):
                return False
        if ".pdf" in (ending(self.old.document), ending(self.new.document)):  # Its line-end hyphens are guessed at.
            return True
        old, new = self.old.document.text, self.new.document.text
        pairs = zip(self.old.paragraphs[x].words, self.new.paragraphs[y].words, strict=True)
        return not any(
            a.end - a.start != b.end - b.start and hyphens_differ(old[a.start : a.end], new[b.start : b.end])
            for a, b in pairs
        )

    def _unpaired(self) -> tuple[list[int], list[int]]:
        lookalikes = {id(news): news for news in self.doubtful.values()}.values()
        taken = {*self.same.values(), *self.moved.values(), *self.reworded.values()}.union(*lookalikes)
        olds = [x for x in range(len(self.old.paragraphs)) if self.partner(x) is None and x not in self.doubtful]
        return olds, [y for y in range(len(self.new.paragraphs)) if y not in taken]

    def _pair_the_moved(self) -> None:
        for olds, news in self._groups(lambda side, at: side.wordings[at], *self._unpaired()):
            if len(olds) == len(news):
                self.moved |= zip(olds, news, strict=True)
            else:
                self.doubtful |= dict.fromkeys(olds, news)

    def _pair_the_reworded(self) -> None:
        olds, news = self._unpaired()
        features = {y: _features(self.new.paragraphs[y]) for y in news}
        holders = defaultdict(list)
        for y, own in features.items():
            for feature in own:
                holders[feature].append(y)
        anchors = sorted((self.same | self.moved).items())
        offers = []
        for x in [*olds, *self.moved]:
            own, expected = _features(self.old.paragraphs[x]), _expected_place(anchors, x)
            votes = Counter(
                y for feature in own if len(held := holders.get(feature, ())) <= _MOST_HOLDERS for y in held
            )
            best = sorted(votes, key=lambda y: (-votes[y], abs(y - expected)))[:_MOST_WEIGHED]
            for y in {*best, expected} & features.keys():
                likeness = _likeness(own, features[y])
                in_setting = self.old.setting_key(x) == self.new.setting_key(y)
                if likeness >= (_LIKELY_IN_PLACE if y == expected else _LIKELY):
                    offers.append((-likeness - 0.15 * in_setting - 0.1 * (y == expected), x, y, likeness * in_setting))
        taken = set()
        for _, x, y, likeness_in_setting in sorted(offers, key=lambda offer: (offer[1] in self.moved, offer)):
            if x in self.moved:
                if likeness_in_setting >= _NEAR_COPY and y not in taken:  # Reworded here, and kept word for word there.
                    self.doubtful[x] = sorted((y, self.moved.pop(x)))
            elif x not in self.reworded and x not in self.doubtful and y not in taken:
                self.reworded[x] = y
                taken.add(y)


def _preceding(outline: Outline, index: int) -> int | None:
    return outline.wordings[index - 1] if index else None


def _expected_place(anchors: list[tuple[int, int]], index: int) -> int:
    """Where a paragraph would be if it had kept its distance from the last one before it that was found."""
    at = bisect_left(anchors, (index, 0))
    x, y = anchors[at - 1] if at else (0, 0)
    return y + index - x


def _features(paragraph: Paragraph) -> set[Hashable]:
    keys = [key.casefold() for key in paragraph.keys if key[-1].isalnum()] or list(paragraph.keys)
    features: set[Hashable] = {*keys, *pairwise(keys)}
    if NEXT_CELL in paragraph.keys:  # A row is known by its first cell, so that counts for more.
        features |= {(weight, paragraph.keys[: paragraph.keys.index(NEXT_CELL)]) for weight in range(3)}
    return features


def _likeness(one: set[Hashable], other: set[Hashable]) -> float:
    """Between the shares of the shorter and of both, since a paragraph that grew is still its own successor."""
    shared = len(one & other)
    return (shared / min(len(one), len(other)) + 4 * shared / (len(one) + len(other))) / 3
