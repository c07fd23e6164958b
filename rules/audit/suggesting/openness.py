"""Whether an input still needs an answer."""

from collections.abc import Sequence

from rules.audit.decider import DECIDED, UNDECIDED, Decider
from rules.candidates.answers import requests_for
from rules.comparing.placing import Placer
from rules.contract.values import Values
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case


class Openness:
    def __init__(self, oracle: Oracle, skip: Sequence[Values], seed: int) -> None:
        self._placer, self._decider = Placer(oracle), Decider(oracle, seed)
        cases = [oracle.rulebook.given(case) for case in oracle.of_kind(Case) if not case.refused]
        self.asked = set(requests_for(oracle.contract.inputs, [*cases, *skip]))
        self._is_open: dict[str, bool] = {}

    def is_shut_out(self, given: Values) -> bool:
        """A quick test for what a question covers and what is unspecified."""
        return bool(self._placer.question(given) or self._placer.unspecified(given))

    def is_newly_decided(self, key: str, given: Values) -> bool:
        """True only the first time that it is asked about an input."""
        if key in self._is_open or key in self.asked:
            return False
        status = self._decider.status(given)
        self._is_open[key] = status == UNDECIDED
        return status == DECIDED

    def is_open(self, key: str, given: Values) -> bool:
        self.is_newly_decided(key, given)
        return key not in self.asked and self._is_open[key]
