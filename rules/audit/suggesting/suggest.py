"""Suggest cases. The offline command and the workers both come through here."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from random import Random

from rules.audit.mistakes.planting import plant
from rules.audit.mistakes.trying import Variants
from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.choosing import Chooser
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.excerpts import excerpt
from rules.audit.suggesting.explaining import Choice, why
from rules.audit.suggesting.moves import Mover
from rules.audit.suggesting.openness import Openness
from rules.audit.suggesting.planted import MAX_PLANTED_IN
from rules.audit.suggesting.presuming import Planner
from rules.audit.suggesting.probing import Prober
from rules.audit.suggesting.reading import read
from rules.audit.suggesting.rewriting import rewrites
from rules.audit.suggesting.studying import Studier
from rules.audit.suggesting.surveying import Survey
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress
from rules.checking.spaces import every_input, is_small
from rules.comparing.compare import compare
from rules.contract.values import Values, first_violation
from rules.documents.passages import Passage
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case

LISTABLE, MAX_CASES, TO_TRY = 600, 300, 100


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
    no_requirement: Iterable[Passage] = (),
    progress: Progress | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> list[Suggestion]:
    """The best first. `skip` holds inputs that already await an answer. `progress` may raise to cancel.

    `no_requirement` is text that reviewers have marked as holding none, which is not read. `warn` is told of a
    candidate that never answers, and may raise.
    """
    found: list[Suggestion] = []
    contract, said = oracle.contract, Counter[str]()

    def pulse() -> None:
        if progress:
            progress(len(found), count)

    waiting = [given for given in skip if given.keys() == contract.inputs.keys()]
    waiting = [given for given in waiting if not first_violation(contract.inputs, given)]
    with ExitStack() as stack:
        choices = _choices(oracle, no_requirement, candidates, waiting, seed, pulse, stack, warn)
        for choice in islice(choices, count):
            found.append(Suggestion(choice.given, why(choice, said)))
            pulse()
    return found


def _choices(
    oracle: Oracle,
    no_requirement: Iterable[Passage],
    candidates: Sequence[Candidate],
    skip: Sequence[Values],
    seed: int,
    pulse: Callable[[], None],
    stack: ExitStack,
    warn: Callable[[str], None],
) -> Iterator[Choice]:
    """The candidates' processes last as long as the `stack`."""
    random, inputs = Random(f"suggest:{seed}"), oracle.contract.inputs
    cases = sorted((case for case in oracle.of_kind(Case) if not case.refused), key=lambda case: case.id)
    cases = random.sample(cases, MAX_CASES) if len(cases) > MAX_CASES else cases
    answered = [oracle.rulebook.given(case) for case in cases if case.is_answered]
    codes = [read(each, oracle.contract) for each in candidates]
    text = excerpt(oracle, [text for each in candidates for text in each.texts().values()], no_requirement)
    clues = Clues(oracle, text, [code.mentions() for code in codes], answered, random)
    variants = []
    for at, (each, code) in enumerate(zip(candidates, codes, strict=True)):
        mistakes = [*plant(each, oracle.contract), *rewrites(code, clues)] if at < MAX_PLANTED_IN else []
        mistakes = [mistake for mistake in mistakes if not code.is_in_a_guard(mistake)]
        variants.append(stack.enter_context(Variants(each, oracle.contract, mistakes, pulse)))
    asker = Asker(oracle, variants, pulse)
    drafter, openness = Drafter(clues, random), Openness(oracle, skip, seed)

    # A case that expects only some outputs leaves the doubts about the others.
    required = {name for name, spec in oracle.contract.outputs.items() if not spec.optional}
    whole = [oracle.rulebook.given(case) for case in cases if not case.expect or required <= case.expect.keys()]
    whole += skip[-MAX_CASES:]

    survey, is_listed = Survey(asker, drafter, openness, random), is_small(inputs, LISTABLE)
    listed = asker.accepted(every_input(inputs)) if is_listed else []
    if not candidates:
        planner = Planner(asker, drafter, openness, listed if is_listed else survey.spread(answered))
        planner.settle(filter(asker.admits, whole))
        return planner.choices(climbs=not is_listed)

    survey.look(answered)
    for warning in asker.useless(survey.dealt(TO_TRY)):
        warn(warning)
    starts = listed if is_listed else survey.starts()
    if len(candidates) > 1 and not is_listed:
        splits = compare(oracle, candidates, seed=seed, progress=lambda *_: pulse()).splits
        starts += [split.given for split in splits]
    hopeful = {scale: value for given in survey.dealt(1) for _, scale, value in clues.values_in(given)}
    studier = Studier(asker, Prober(clues, asker, hopeful), drafter, codes, starts)
    studier.settle(filter(None, studier.study(whole)))
    mover = None if is_listed else Mover(studier, drafter, random)
    return Chooser(studier, mover, openness, survey.mender).choices()
