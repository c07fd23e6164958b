"""What a comparison found."""

from dataclasses import dataclass, field

from rules.candidates.answers import Answer
from rules.contract.values import Values
from rules.oracle.oracle import Oracle


@dataclass(frozen=True)
class Compared:
    """One candidate, as it ran."""

    name: str
    hash: str
    runtime: str
    confinement: str
    load_error: str
    unstable: bool = False  # It gave two answers to one input.


@dataclass(frozen=True)
class Nearby:
    """An input close to a split's, and the answer that every candidate gives there."""

    given: Values
    answer: Answer


@dataclass(frozen=True)
class Split:
    """One cause of difference, shown on its simplest input. `answers` are in the order of the candidates."""

    given: Values
    answers: tuple[Answer, ...]
    deciding: tuple[str, ...] = ()  # The inputs that decide it, the most telling first.
    nearby: Nearby | None = None
    count: int = 1  # Differing inputs that were seen with this cause.
    share: float = 0.0  # Its part of all accepted inputs: an estimate, unless the comparison was exhaustive.
    region: str | None = None  # An expression that holds for its inputs, as far as they are known.
    question: str | None = None
    decided_by: tuple[str, ...] = ()
    ruled_out: tuple[int, ...] = ()  # The positions of the candidates whose answers those records rule out.
    retried: tuple[Values, ...] = ()
    supplied: dict[str, Answer] = field(default_factory=dict)  # The answers of the references that cover it, by id.


@dataclass(frozen=True)
class Comparison:
    oracle: Oracle
    seed: int
    candidates: tuple[Compared, ...]
    splits: tuple[Split, ...]
    exhaustive: bool
    inputs_tried: int
    agreed: tuple[Values, ...]
    incomplete_because: tuple[str, ...]
    unspecified: int = 0  # Differing inputs where the oracle requires nothing.

    @property
    def verdict(self) -> str:
        """A candidate that cannot be loaded, or is unstable, fails, as it does in `check`."""
        if self.splits:
            return "differ"
        if any(candidate.load_error or candidate.unstable for candidate in self.candidates):
            return "fail"
        return "incomplete" if self.incomplete_because else "agree"
