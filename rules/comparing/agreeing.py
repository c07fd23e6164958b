"""When two answers are the same, and what kind of difference a row of answers shows."""

from collections.abc import Sequence
from itertools import combinations

from rules.candidates.answers import Answer
from rules.contract.comparing import as_answer, same
from rules.contract.fields import Field


def differing_outputs(outputs: dict[str, Field], one: Answer, other: Answer) -> tuple[str, ...]:
    """An optional output counts only where both give it."""
    left, right, from_float = one.outputs, other.outputs, one.from_float or other.from_float
    return tuple(
        name
        for name, value in left.items()
        if name in right
        and value != right[name]
        and not same(as_answer(value), as_answer(right[name]), outputs[name], from_float)
    )


def alike(outputs: dict[str, Field], one: Answer, other: Answer) -> bool:
    """Messages are not compared."""
    return one.kind == other.kind and (one.outputs == other.outputs or not differing_outputs(outputs, one, other))


def differing_pairs(outputs: dict[str, Field], answers: Sequence[Answer]) -> frozenset[tuple[int, int]]:
    """Pairs, since with a tolerance two answers may each be like a third and unlike each other."""
    pairs = combinations(range(len(answers)), 2)
    return frozenset((one, other) for one, other in pairs if not alike(outputs, answers[one], answers[other]))
