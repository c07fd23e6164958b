"""Which plausible mistakes would pass? The offline command and the workers both come through here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from rules.audit.mistakes.catching import Catcher, forbidding
from rules.audit.mistakes.inputs import Inputs
from rules.audit.mistakes.mistake import KINDS, Mistake
from rules.audit.mistakes.named import NamedMistake
from rules.audit.mistakes.phrases import answer_words, given_words
from rules.audit.mistakes.planting import MAX_MISTAKES, Planting, planting
from rules.audit.mistakes.results import (
    CAUGHT,
    IN_QUESTION,
    NO_CHANGE,
    PASSES,
    STATUSES,
    UNSPECIFIED,
    MistakeAudit,
    Outcome,
)
from rules.audit.mistakes.searching import Searcher
from rules.audit.mistakes.simplifying import simplest
from rules.audit.mistakes.trying import Variants
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress
from rules.checking.check import Checker
from rules.checking.plan import Planner
from rules.errors import InputError, quoted, shorten
from rules.oracle.oracle import Oracle
from rules.wording import counted

STEPS = 10
MAX_SIMPLIFIED = 150
NAMED = "The named mistake"  # It starts each note that describes one.


def audit_mistakes(
    oracle: Oracle,
    candidate: Candidate,
    *,
    seed: int = 0,
    named: Sequence[NamedMistake] = (),
    progress: Progress | None = None,
) -> MistakeAudit:
    """`progress` may raise to cancel. Raises InputError for a named mistake that cannot be made or loaded."""
    required = {each.name for each in named if not each.is_optional}
    return _Audit(oracle, candidate, seed, progress).run(planting(candidate, oracle.contract, named), required)


class _Audit:
    def __init__(self, oracle: Oracle, candidate: Candidate, seed: int, progress: Progress | None) -> None:
        self.oracle, self.candidate, self.seed, self.progress, self.done = oracle, candidate, seed, progress, 0

    def _pulse(self, *_: int) -> None:
        if self.progress:
            self.progress(self.done, STEPS)

    def _step(self, to: int = 0) -> None:
        self.done = to or self.done + 1
        self._pulse()

    def run(self, planted: Planting, required: set[str]) -> MistakeAudit:
        oracle, candidate = self.oracle, self.candidate
        audit = MistakeAudit(oracle, candidate.name, candidate.hash, self.seed)
        checker = Checker(oracle, self.seed, candidate.options)
        checked = checker.attempt(
            candidate, [checker.plan(span, {}, self._pulse) for span in checker.spans], self._pulse
        )
        if checked.summary.load_error:
            return replace(audit, fault=checked.summary.load_error)
        if any(answer.kind == "unstable" for judged in checked.parts for answer in judged.answers.values()):
            return replace(audit, fault="it gave two answers to one input, so a difference would prove nothing")
        self._step()
        with Variants(candidate, oracle.contract, planted.mistakes, self._pulse) as variants:
            catcher, inputs = Catcher(variants), Inputs(oracle, variants, self.seed)
            for judged in checked.parts:
                catcher.take(judged)
            self._step()
            searcher = Searcher(variants, inputs, catcher)
            searcher.search(self._step)
            if variants.session.load_error:
                return replace(audit, fault=variants.session.load_error)
            _refuse_broken_named(variants, required)
            self._step(STEPS - 1)
            exhaustive = inputs.are_few and not variants.skipped
            outcomes = _described(oracle, list(_outcomes(searcher, catcher, exhaustive)))
        planner = Planner(oracle, self.seed)
        outcomes = [
            replace(each, forbidden_by=tuple(forbidding(planner, each.example)))
            if each.status == PASSES and each.example
            else each
            for each in outcomes
        ]
        self._step(STEPS)
        return replace(
            audit,
            outcomes=tuple(sorted(outcomes, key=lambda each: STATUSES.index(each.status))),
            planted=sum(1 + len(each.alike) for each in outcomes),
            inputs_tried=searcher.tried,
            exhaustive=exhaustive,
            failing=tuple(judged.part.records[at].id for judged in checked.parts for at in judged.places("failed")),
            notes=(*_notes(planted, variants, checked.summary.stopped), *_mistyped(variants, outcomes)),
        )


def _refuse_broken_named(variants: Variants, required: set[str]) -> None:
    for at, cause in variants.load_errors.items():
        if (name := variants.mistakes[at].name) in required:
            raise InputError(f"it cannot be loaded: {cause}", f"mistake {quoted(name)}")


def _mistyped(variants: Variants, outcomes: list[Outcome]) -> Iterator[str]:
    for at, cause in variants.load_errors.items():
        if (mistake := variants.mistakes[at]).name:
            yield f"{NAMED} {quoted(mistake.description)} cannot be loaded: {cause}."
    for each in outcomes:
        if each.mistake.name and each.example and each.example.mistaken.kind == "error":
            cause = shorten(each.example.mistaken.message, 200)
            yield f"{NAMED} {quoted(each.mistake.description)} may be mistyped, as it ends in an error: {cause}."


def _notes(planted: Planting, variants: Variants, stopped: str) -> Iterator[str]:
    if planted.why_not_in_code:
        yield f"Nothing could be planted in its code: {planted.why_not_in_code}. Only its inputs were misread."
    if planted.was_capped:
        yield f"It has room for more mistakes than the limit of {MAX_MISTAKES}, so they were spread evenly through it."
    if variants.load_errors:
        yield f"Left out, since they could not be loaded: {counted(len(variants.load_errors), 'mistaken version')}."
    if stopped := stopped or variants.session.stopped:
        yield f"The candidate was asked no more after {stopped}, so some differences may have been missed."
    elif variants.skipped:
        yield "Inputs on which the candidate itself hangs or ends its process were not tried."


def _clearest(mistake: Mistake) -> tuple[bool, bool, int, int]:
    return not mistake.name, mistake.is_vague, list(KINDS).index(mistake.kind), len(mistake.description)


def _outcomes(searcher: Searcher, catcher: Catcher, exhaustive: bool) -> Iterator[Outcome]:
    variants, mistakes = searcher.variants, searcher.variants.mistakes
    groups: dict[object, list[int]] = {}
    for at, (mistake, trace) in enumerate(zip(mistakes, searcher.traces, strict=True)):
        # Nobody would write a constant that is no answer at all.
        if at not in variants.load_errors and (mistake.kind, trace.kinds) != ("constant", {"invalid"}):
            is_alone = mistake.name or not trace.kinds or variants.broken[at]
            groups.setdefault(("alone", at) if is_alone else trace.behaviour, []).append(at)
    simplified = 0
    for group in groups.values():
        at, *others = sorted(group, key=lambda each: _clearest(mistakes[each]))
        trace, mistake = searcher.traces[at], mistakes[at]
        outcome = Outcome(mistake, CAUGHT, mistake.description, alike=tuple(mistakes[each] for each in others))
        if at in catcher.examples:
            is_cut = at in catcher.cut_short or variants.broken[at] > 0
            caught_by = tuple(catcher.caught_by[at])
            yield replace(outcome, caught_by=caught_by, may_have_more_catchers=is_cut, example=catcher.examples[at])
            continue
        examples = trace.free or trace.in_question or trace.unspecified
        status = PASSES if trace.free else IN_QUESTION if trace.in_question else UNSPECIFIED if examples else NO_CHANGE
        simplified += bool(examples)
        shrink = simplified <= MAX_SIMPLIFIED
        yield replace(
            outcome,
            status=status,
            example=simplest(variants, searcher.inputs, at, examples, shrink=shrink) if examples else None,
            regions=tuple(sorted(() if trace.free else trace.questions or trace.regions)),
            is_proved=exhaustive and not trace.free and not variants.broken[at],
        )


def _described(oracle: Oracle, outcomes: list[Outcome]) -> list[Outcome]:
    """An example makes up for a description that is vague, or that another mistake shares."""
    shared, contract, described = Counter(each.description for each in outcomes), oracle.contract, []
    for outcome in outcomes:
        words, example = outcome.description, outcome.example
        if example and (outcome.mistake.is_vague or shared[words] > 1):
            new, old = (answer_words(contract, *pair) for pair in permutations((example.mistaken, example.answer)))
            words += f" (for {shorten(given_words(contract, example.given), 200)}, it gives {new} instead of {old})"
        described.append(replace(outcome, description=words))
    return described
