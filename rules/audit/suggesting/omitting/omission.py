"""A test that always passes, or always fails. Where it should only for some inputs, those of them show it."""

from dataclasses import dataclass, field
from typing import TypeAlias

from rules.audit.mistakes.mistake import Mistake
from rules.audit.suggesting import weights
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.traits import Trait
from rules.contract.numbers import is_number
from rules.contract.values import Value

# An input with no value, an input with one of its choices, or a figure with no input.
Subject: TypeAlias = tuple[Scale | None, Value]
_CLASSES = frozenset({"choice", "omitted", "ignored", "state", "zone", "lacking", "gap", "lacking gap", "spelling"})


@dataclass(frozen=True)
class Omission(Mistake):
    passes: bool = False  # So it stands for a missing alternative, and else for a missing condition.
    lacks: dict[Subject, float] = field(default_factory=dict, compare=False)  # How likely the test is to lack each.

    def weight(self, trait: Trait) -> float:
        """Of the doubt that the test should go this way for inputs with the trait."""
        if trait.kind not in _CLASSES:
            return 0
        return self._share(trait) * (weights.ELSEWHERE if trait.is_elsewhere else 1)

    def _share(self, trait: Trait) -> float:
        """An input's weight is spread over the classes of its values."""
        scale, lacks = trait.scale, self.lacks
        whole, choices, value = lacks[scale, None], scale.spec.choices, trait.values[0] if trait.values else None
        if isinstance(value, bool):
            return whole * weights.LACKED_NO_OR_YES[self.passes][value]
        if value in choices and self.passes:
            return whole / len(choices) + lacks[scale, value]
        if value in choices:  # A condition may ask for a choice, or for any but it.
            others = [lacks[scale, each] for each in choices if each != value]
            return whole / len(choices) + (lacks[scale, value] + sum(others) / (len(others) or 1)) / 2
        if scale.is_amount and is_number(value):
            figures = (lacks.get((None, mark), 0) * weights.LACKED_MARK[mark in scale.cuts] for mark in trait.values)
            return whole / max(len(scale.marks) + 1, 2) + sum(figures)
        return whole * weights.LACKED_CLASS[scale.is_date]
