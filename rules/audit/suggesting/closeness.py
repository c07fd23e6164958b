"""What the source speaks of together. An exception mostly stands in the same sentence as its rule."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.figures import DAYS_IN, stems_of
from rules.audit.suggesting.scales import Scale
from rules.comparing.slots import is_known
from rules.contract.values import Value

_OTHER_WORDS = {"sex": ("men", "women", "man", "woman"), "gender": ("men", "women", "man", "woman")}
_EXCEPTION = re.compile(
    r"\b(unless|except\w*|only|but|even|whatever|regardless|however|instead|save|never|not|no|still|otherwise)\b"
)
ENOUGH = 0.45  # Of the telling words in an input's name.


class Closeness:
    """Sentences are known by their positions."""

    def __init__(self, clues: Clues) -> None:
        self.clues, scales = clues, list(clues.scales.values())
        self._with_value: dict[Value, set[int]] = defaultdict(set)
        for figure in clues.figures:
            self._with_value[figure.value].add(figure.sentence)
        for value, places in (each for scale in scales for each in scale.numbered.items()):
            self._with_value[value] |= places
        for choice in (choice for scale in scales for choice in scale.spec.choices):
            self._with_value[choice] = self.having(choice)
        self._owners = Counter(word for scale in scales for word in _names(scale))
        self._spread = Counter(word for _, stems in clues.sentences for word in stems)
        self._about = {scale: self._surely_about(scale) or self._perhaps_about(scale) for scale in scales}
        self.exceptions = {at for at, (text, _) in enumerate(clues.sentences) if _EXCEPTION.search(text)}
        silent = {scale for scale, places in self._about.items() if not places}
        # A source that names few of the inputs says nothing by leaving one out.
        self.unmentioned = silent if 2 * len(silent) < len(scales) else set()

    def having(self, choice: str) -> set[int]:
        """Those with all of its words."""
        words = stems_of(choice)
        return {at for at, (_, stems) in enumerate(self.clues.sentences) if words <= stems}

    def about(self, scales: Iterable[Scale]) -> set[int]:
        return {at for scale in scales for at in self._about[scale]}

    def naming(self, scales: Sequence[Scale], values: Iterable[Value]) -> set[int]:
        """Those with these very values. To speak of an input is to speak of its being so, or being unknown."""
        found, about = set[int](), self.about(scales)
        for value in values:
            if value is True or not is_known(value):
                found |= about
            elif value is not False:  # The same number may also stand elsewhere, for another input.
                found |= self._with_value[value] & about or self._with_value[value]
        return found

    def _surely_about(self, scale: Scale) -> set[int]:
        """Those that have its name, one of its choices or one of its figures. A word that others share tells less."""
        spread = self._spread
        telling = {word: 1 / self._owners[word] / spread[word] ** 0.5 for word in _names(scale) if spread[word]}
        least = ENOUGH * sum(telling.values())
        shares = (sum(share for word, share in telling.items() if word in stems) for _, stems in self.clues.sentences)
        found = {at for at, share in enumerate(shares) if share and share >= least}
        return found.union(scale.sentences, *(self._with_value[choice] for choice in scale.spec.choices))

    def _perhaps_about(self, scale: Scale) -> set[int]:
        """Those that have another word for it or, for a date, a period."""
        clues = self.clues
        others = {other for word in _names(scale) for other in _OTHER_WORDS.get(word, ())}
        tied = {value for each in clues.scales.values() for value in each.cuts}
        periods = (each for each in clues.figures if scale.is_date and each.unit in DAYS_IN and each.value not in tied)
        worded = {at for at, (_, stems) in enumerate(clues.sentences) if others & stems}
        return worded | {each.sentence for each in periods}


def _names(scale: Scale) -> list[str]:
    return [word for word, weight in scale.words.items() if weight == 1 and word not in DAYS_IN]
