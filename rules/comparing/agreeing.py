"""When two answers are the same, and what kind of difference a row of answers shows."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rules.candidates.answers import Answer, are_alike, differing_outputs
from rules.contract.fields import Field
from rules.contract.values import NONE, Value


class Aspect(NamedTuple):
    """One way in which two candidates differ: in an output, or else in the kind of answer."""

    one: int
    other: int
    output: str
    forms: tuple[str, str]  # The kinds of answer, or for an output whether each is a value, unknown or none.

    def reading(self, answer: Answer) -> Value:
        return answer.outputs.get(self.output, (answer.kind,)) if self.output else answer.kind


def differing_pairs(outputs: dict[str, Field], answers: Sequence[Answer]) -> frozenset[tuple[int, int]]:
    pairs = combinations(range(len(answers)), 2)
    return frozenset((one, other) for one, other in pairs if not are_alike(answers[one], answers[other], outputs))


def aspects_of(outputs: dict[str, Field], answers: Sequence[Answer | None]) -> tuple[Aspect, ...]:
    """How the others differ from the first that answered.

    With a tolerance or an optional output, two may each be like the first and unlike each other.
    """
    present = [(at, answer) for at, answer in enumerate(answers) if answer is not None]
    found: list[Aspect] = []
    for (one, left), (other, right) in combinations(present, 2):
        if found and one != present[0][0]:
            break
        if left.kind != right.kind:
            found.append(Aspect(one, other, "", (left.kind, right.kind)))
        elif left.outputs != right.outputs:
            for name in differing_outputs(outputs, left, right):
                found.append(Aspect(one, other, name, (_form(left.outputs[name]), _form(right.outputs[name]))))
    return tuple(found)


def _form(value: Value) -> str:
    return "unknown" if value is None else "none" if value is NONE else "value"
