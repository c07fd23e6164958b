"""Values that may settle the answer by themselves, and so hide what the others do. Only the wording tells."""

import re
from collections.abc import Iterator
from functools import cache
from math import prod

from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.figures import Figure, is_denial, stem, stems_of
from rules.audit.suggesting.presuming import weights
from rules.audit.suggesting.scales import Scale
from rules.comparing.slots import is_known
from rules.contract.values import Value

_DENIAL = re.compile(
    r"\b(no|not|never|nobody|nothing|neither|nor|cannot|ineligible|barred"
    r"|(exclu|disqualif|refus|declin|reject|defer)\w*)\b"
)
_REQUIREMENT = re.compile(
    r"\b(must|needs?|requir\w+|only|provided|eligible|qualif\w+|entitled|(as|so) long as|on condition"
    r"|(may|can)\b.*\b(if|when|where))\b"
)
_ABSENT = re.compile(r"(?<!with or )\bwithout((?:\s+\w+){1,3})")
_OVERRIDE = re.compile(r"\b(whatever|regardless|always|anyone|any)\b")
_EXCEPTION = re.compile(r"\b(unless|except|save|although|though|but)\b")
MAX_SENTENCE = 2000  # Characters.


class Hiding:
    def __init__(self, clues: Clues, closeness: Closeness) -> None:
        self.clues, self.closeness = clues, closeness
        self._limits = {scale: list(self._limits_of(scale)) for scale in clues.scales.values() if scale.is_amount}
        self._chance = cache(self._presumed)
        self._best = {
            scale: max((self._chance(scale, each) for each in (*scale.levels, *scale.options)), default=1)
            for scale in clues.scales.values()
        }

    def clear(self, scale: Scale, value: Value) -> float:
        """The chance that the value hides nothing, as a share of the best that its input has."""
        return self._chance(scale, value) / self._best[scale]

    def _presumed(self, scale: Scale, value: Value) -> float:
        """A value in a list mostly hides no more than its own item."""
        if not is_known(value) or not scale.slot.is_leaf or scale.slot.list_path:
            return 1
        if scale.is_amount:
            return prod(self._of_amount(scale, value))
        return min(self._of_option(scale, value), default=1)

    def _of_option(self, scale: Scale, value: Value) -> Iterator[float]:
        if scale.spec.type == "boolean":
            words = {word for word, weight in scale.words.items() if weight == 1}
            yield from (self._worded(at, words, value) for at in self.closeness.about([scale]))
        elif value in scale.spec.choices:
            naming = self.closeness.naming([scale], [value])
            words = stems_of(value)
            yield from (self._worded(at, words, bool(naming)) for at in naming or self.closeness.about([scale]))

    def _of_amount(self, scale: Scale, value: Value) -> Iterator[float]:
        """One chance for the limits that lie below the value, and one for those above."""
        below, above = [1.0], [1.0]
        for figure, chances in self._limits[scale]:
            is_above = value > figure.value or (value == figure.value and figure.cut < 0)
            (below if is_above else above).append(chances[is_above])
        yield min(below)
        yield min(above)

    def _limits_of(self, scale: Scale) -> Iterator[tuple[Figure, list[float]]]:
        """Each with the chance for a value below it, and for one above."""
        sentences = self.clues.sentences
        for figure in self.clues.figures:
            at = figure.sentence
            if figure.leaning and figure.value in scale.cuts and at in scale.sentences and at < len(sentences):
                is_upward, words = (figure.leaning > 0) != is_denial(sentences[at][0]), {stem(str(figure.value))}
                is_met_above = is_upward != bool(_DENIAL.search(self._clause(at, words)))
                chances = [self._worded(at, words, side == is_upward) for side in (False, True)]
                chances[not is_met_above] = min(chances[not is_met_above], weights.UNFAVOURED[self.clues.is_decision])
                yield figure, chances

    def _clause(self, at: int, words: set[str]) -> str:
        """The sentence up to its first exception, or nothing where the words stand in that exception."""
        sentence = self.clues.sentences[at][0][:MAX_SENTENCE] if at < len(self.clues.sentences) else ""
        place = next((each.start() for each in re.finditer(r"\w+", sentence) if stem(each[0]) in words), len(sentence))
        if _EXCEPTION.search(sentence, 0, place):
            return ""
        following = _EXCEPTION.search(sentence, place)
        return sentence[: following.start()] if following else sentence

    def _worded(self, at: int, words: set[str], is_so: bool) -> float:
        """For a value of which what the sentence says is so, or is not."""
        clause = self._clause(at, words)
        if _DENIAL.search(clause):
            is_so ^= any(stem(word) in words for absent in _ABSENT.findall(clause) for word in absent.split())
            return weights.DENIED[self.clues.is_decision] if is_so else 1
        if _REQUIREMENT.search(clause):
            return 1 if is_so else weights.UNMET[self.clues.is_decision]
        return weights.OVERRIDING[self.clues.is_decision] if is_so and _OVERRIDE.search(clause) else 1
