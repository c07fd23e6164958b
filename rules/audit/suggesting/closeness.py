"""Which inputs the source speaks of together. An exception mostly stands in the same sentence as its rule."""

import re
from collections import defaultdict

from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.figures import DAYS_IN, stem
from rules.audit.suggesting.scales import Scale
from rules.contract.values import Value

_OTHER_WORDS = {"sex": ("men", "women", "man", "woman"), "gender": ("men", "women", "man", "woman")}


class Closeness:
    def __init__(self, clues: Clues) -> None:
        self._with_value: dict[Value, set[int]] = defaultdict(set)
        for figure in clues.figures:
            self._with_value[figure.value].add(figure.sentence)
        for choice in (choice for scale in clues.scales.values() for choice in scale.spec.choices):
            self._with_value[choice] = _sentences_with(choice, clues)
        self._places = {scale: _sentences_about(scale, clues, self._with_value) for scale in clues.scales.values()}
        silent = {scale for scale, places in self._places.items() if not places}
        # A source that names few of the inputs says nothing by leaving one out.
        self.unmentioned = silent if 2 * len(silent) < len(self._places) else set()

    def are_close(self, one: Scale | None, other: Scale) -> bool:
        return one is not None and one is not other and not self._places[one].isdisjoint(self._places[other])

    def stands_beside(self, values: tuple[Value, ...], other: Scale) -> bool:
        """Whether one of these very figures or choices is in a sentence about the other input."""
        return any(not self._with_value[value].isdisjoint(self._places[other]) for value in values)


def _sentences_with(choice: str, clues: Clues) -> set[int]:
    words = set(map(stem, re.findall(r"\w+", choice.lower())))
    return {at for at, (_, stems) in enumerate(clues.sentences) if words <= stems}


def _sentences_about(scale: Scale, clues: Clues, with_value: dict[Value, set[int]]) -> set[int]:
    """Those that have its name, one of its choices or one of its figures."""
    names = {word for word, weight in scale.words.items() if weight == 1 and word not in DAYS_IN}
    names |= {other for word in names for other in _OTHER_WORDS.get(word, ())}
    found = {at for at, (_, stems) in enumerate(clues.sentences) if names & stems}
    found.update(*(with_value[choice] for choice in scale.spec.choices))
    tied = {value for each in clues.scales.values() for value in each.cuts}
    for figure in clues.figures:
        is_period = scale.is_date and figure.unit in DAYS_IN and figure.value not in tied
        if is_period or figure.value in scale.cuts:
            found.add(figure.sentence)
    return found
