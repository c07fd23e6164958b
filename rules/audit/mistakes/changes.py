"""The values that a constant is plausibly mistaken for."""

from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction

from rules.contract.numbers import Number, places_of, simplest
from rules.contract.values import Value
from rules.oracle.contract import Contract

MAX_OTHER_CHOICES = 2


def neighbours(value: Number | date, places: int = 0) -> list[Value]:
    """One more and one less in its last place."""
    if isinstance(value, date):
        with suppress(OverflowError):
            return [value + timedelta(days) for days in (1, -1)]
        return []
    step = Fraction(1, 10 ** max(places, places_of(value) or 0))
    return [simplest(value + step), simplest(value - step)]


def other_answers(contract: Contract, word: str) -> list[str]:
    """The nearest other choices of an output that has this one."""
    for spec in (part for output in contract.outputs.values() for part in output.parts()):
        if word in spec.choices:
            choices = spec.choices
            nearest = sorted(choices, key=lambda other: abs(choices.index(other) - choices.index(word)))
            return nearest[1 : 1 + MAX_OTHER_CHOICES]
    return []
