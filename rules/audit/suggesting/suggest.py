"""Suggest cases. The offline command and the workers both come through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from rules.candidates.answers import request
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress
from rules.checking.constants import constants_in_code, constants_in_prose
from rules.checking.drawing import Drawer
from rules.comparing.placing import Placer
from rules.contract.values import Values, first_violation
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case


@dataclass(frozen=True)
class Suggestion:
    given: Values
    why: str  # For a reviewer who answers blind: it tells nothing of any answer.


def suggest(
    oracle: Oracle,
    candidates: Sequence[Candidate] = (),
    *,
    count: int = 10,
    seed: int = 0,
    skip: Sequence[Values] = (),
    progress: Progress | None = None,
) -> list[Suggestion]:
    """The best first. `skip` holds inputs that already await an answer. `progress` may raise to cancel."""
    inputs, placer = oracle.contract.inputs, Placer(oracle)
    constants = [value for source in oracle.sources.values() for value in constants_in_prose(source.text)]
    constants += [value for candidate in candidates for value in constants_in_code(candidate.texts())]
    drawer = Drawer(Random(f"suggest:{seed}"), constants)
    asked = {request(inputs, given) for given in [*skip, *map(oracle.rulebook.given, oracle.of_kind(Case))]}
    found: list[Suggestion] = []
    for given in (drawer.values(inputs) for _ in range(100 * count)):
        is_new = request(inputs, given) not in asked and not first_violation(inputs, given)
        if is_new and oracle.rulebook.accepts(given) and not (placer.question(given) or placer.unspecified(given)):
            asked.add(request(inputs, given))
            found.append(Suggestion(given, "No case has these inputs yet."))
            if progress:
                progress(len(found), count)
        if len(found) == count:
            break
    return found
