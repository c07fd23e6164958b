"""How much each doubt weighs before any answer, from its kind and from how the source and the code speak of it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.audit.suggesting import weights
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.levers import Lever
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.showing import Shown
from rules.audit.suggesting.traits import SUSPECTS, Trait
from rules.audit.suggesting.usage import Usage

SPLIT = 5000


class Part(NamedTuple):
    """What a lever or a trait brings to a doubt that has both."""

    kind: str
    weight: float
    scales: tuple[Scale, ...]
    about: set[int]  # The sentences about its inputs,
    naming: set[int]  # and those with its very values.
    lines: set[int] | None  # The lines of code with its input. None for a change to the code.


class Priors:
    def __init__(self, sample: Sequence[Shown], closeness: Closeness, usage: Usage) -> None:
        """Those of one kind share that kind's weight, so a rule with many of them is not taken up with them."""
        self.closeness, self.usage = closeness, usage
        traits = {trait for shown in sample for traits in set(shown.values()) for trait in traits}
        self._levers = Counter(lever.kind for lever in {lever for shown in sample for lever in shown})
        self._traits = Counter(trait.kind for trait in traits if not trait.is_elsewhere)
        self.heeded: set[Scale] = set()  # Inputs that seemed to be ignored, and then changed an answer.

    def alone(self, lever: Lever) -> float:
        if lever.kind == "split":
            return SPLIT * lever.share
        return weights.ALONE.get(lever.kind, 0) * self._share(lever, weights.SHARING_ALONE)

    def _share(self, lever: Lever, sharing: float) -> float:
        share = lever.share / (self._levers[lever.kind] + 2) ** sharing
        if scale := lever.scale:  # The more that the code does with an input, the more it may do wrongly.
            share *= ((len(self.usage.lines[scale]) + 1) / (len(self.closeness.about([scale])) + 1)) ** weights.BUSY
        return float(share)

    def of_lever(self, lever: Lever) -> Part:
        scales = (lever.scale,) if lever.scale else lever.reads
        about, lines = self.closeness.about(scales), self.usage.lines[lever.scale] if lever.scale else None
        naming = self.closeness.naming(scales, lever.values) or about
        return Part(lever.kind, self._share(lever, weights.SHARING_LEVERS), scales, about, naming, lines)

    def of_trait(self, trait: Trait) -> Part:
        kind, scale, closeness = self._kind_of(trait), trait.scale, self.closeness
        about, naming, lines = (
            closeness.about([scale]),
            closeness.naming([scale], trait.values),
            self.usage.lines[scale],
        )
        weight = weights.TRAITS[kind] * trait.share / (self._traits[kind] + 2) ** weights.SHARING_TRAITS
        weight /= (len(lines) + 1) ** weights.SELDOM
        weight *= weights.ELSEWHERE if trait.is_elsewhere else 1
        weight *= 1 if closeness.exceptions.isdisjoint(naming or about) else weights.EXCEPTION
        if any(isinstance(value, bool) for value in trait.values):
            weight *= weights.NO_OR_YES[kind in SUSPECTS][trait.values[0]]
        elif scale.is_amount and not scale.is_length and kind not in SUSPECTS:
            weight *= weights.AMOUNT
        return Part(kind, weight, (scale,), about, naming, lines)

    def _kind_of(self, trait: Trait) -> str:
        """It is no sign of a mistake to ignore an input of which the source says nothing."""
        if trait.kind != "ignored":
            return trait.kind
        if trait.scale in self.heeded:
            return "choice"
        return "unmentioned" if trait.scale in self.closeness.unmentioned else "ignored"


def joint(lever: Part, trait: Part) -> float:
    is_suspect = trait.kind in SUSPECTS
    weight = weights.JOINT[lever.kind][is_suspect] * lever.weight * trait.weight
    if trait.scales[0] in lever.scales:
        return weight
    if not lever.about.isdisjoint(trait.about):
        weight *= weights.CLOSE
    if not lever.naming.isdisjoint(trait.about):
        weight *= weights.BESIDE[is_suspect]
        if lever.lines is None:
            weight *= weights.MISSING_FROM_LINE
        elif lever.lines.isdisjoint(trait.lines or ()):
            weight *= weights.APART
    return weight if lever.naming.isdisjoint(trait.naming) else weight * weights.NAMED
