"""How likely each test is to lack each input, choice and figure."""

from collections.abc import Iterator
from itertools import islice
from math import exp, prod
from typing import NamedTuple

from rules.audit.mistakes.code.flow import Flow
from rules.audit.mistakes.code.meanings import Meanings
from rules.audit.mistakes.code.syntax import Node
from rules.audit.suggesting import weights
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.omitting.matching import Matcher
from rules.audit.suggesting.omitting.omission import Omission, Subject
from rules.audit.suggesting.omitting.steps import places_in, steps_in
from rules.audit.suggesting.omitting.terms import Term, Terms, Verbatim, Vocabulary
from rules.audit.suggesting.rewriting.code import parsed
from rules.candidates.candidate import Candidate
from rules.contract.numbers import is_number
from rules.oracle.contract import Contract

MAX_STEPS, MAX_OMISSIONS = 200, 80
SLIGHT = 0.03  # Any test may lack anything, whatever the source says.
HELD = 1.6  # Times the nearness of a term, for how surely a step accounts for it.


class _Mention(NamedTuple):
    subject: Subject
    terms: set[Term]  # By which code would have it.
    sentences: set[int]
    share: float


class _Reading(NamedTuple):
    terms: Terms
    sentences: dict[int, float]  # The chance that it comes from each.


class _Place(NamedTuple):
    node: Node
    passes: bool
    step: int
    sentences: dict[int, float]
    share: float


def omissions(candidate: Candidate, contract: Contract, clues: Clues) -> list[Omission]:
    """None but for Python and JavaScript."""
    if not (code := parsed(candidate)):
        return []
    modules, dialect = code
    closeness = Closeness(clues)
    try:
        meanings = Meanings(Flow(modules, candidate.function, list(contract.inputs)), contract)
        readings, places = _read(meanings, closeness)
    except RecursionError:  # Its values pass through too many hands to follow.
        return []
    by_subject = {mention.subject: list(_odds(mention, readings, places)) for mention in _mentions(closeness)}
    unit = weights.OMISSIONS / max(sum(map(sum, by_subject.values())), weights.LEAST_ODDS)
    return [
        Omission(
            "omission",
            "",
            place.node.line,
            edits=(place.node.becomes(dialect.true if place.passes else dialect.false),),
            passes=place.passes,
            lacks={subject: unit * odds[at] for subject, odds in by_subject.items()},
        )
        for at, place in enumerate(places)
    ]


def _read(meanings: Meanings, closeness: Closeness) -> tuple[list[_Reading], list[_Place]]:
    vocabulary, matcher = Vocabulary(meanings, closeness.clues.scales.values()), Matcher(closeness)
    readings: list[_Reading] = []
    places: list[_Place] = []
    for at, (test, is_test, branches) in enumerate(islice(steps_in(meanings.flow.live), MAX_STEPS)):
        terms = vocabulary.of(test, branches)
        readings.append(_Reading(terms, sentences := matcher.chances(terms)))
        for node, passes in islice(places_in(test), (MAX_OMISSIONS - len(places)) * is_test):
            has_and = any((each.kind, each.text) == ("logic", "and") for each in test.walk())
            share = (weights.WHOLE_TEST if node is test else 1) * (weights.JOINED_TEST if has_and else 1)
            own = sentences if node is test else matcher.chances(vocabulary.of(node))
            places.append(_Place(node, passes, at, own, share))
    return readings, places


def _mentions(closeness: Closeness) -> Iterator[_Mention]:
    clues = closeness.clues
    for scale in clues.scales.values():
        yield _Mention((scale, None), {scale}, closeness.about([scale]), 1)
        for choice in scale.spec.choices:
            naming = closeness.naming([scale], [choice])
            yield _Mention((scale, choice), {Verbatim(choice)}, naming, weights.LACKED_CHOICE)
    for value in dict.fromkeys(each.value for each in clues.figures if is_number(each.value)):
        alike = [each for each in clues.figures if each.value == value]
        forms: set[Term] = {form for each in alike for form in each.forms}  # type: ignore[misc]
        share = weights.LACKED_FIGURE[any(each.cut for each in alike)]
        yield _Mention((None, value), forms, {each.sentence for each in alike}, share)


def _odds(mention: _Mention, readings: list[_Reading], places: list[_Place]) -> Iterator[float]:
    """For each place. A mention is spare where no step from its sentence has it."""
    held = [max(reading.terms.get(term, 0) for term in mention.terms) for reading in readings]
    holders = [(each.sentences, min(HELD * near, 1)) for each, near in zip(readings, held, strict=True) if near]
    spare = {at: prod(1 - chances.get(at, 0) * surely for chances, surely in holders) for at in mention.sentences}
    share = mention.share * weights.SPARE_ANYWHERE ** max(spare.values(), default=0)
    share /= (len(spare) + 1) ** weights.SHARING_MENTIONS
    for place in places:
        of_step = readings[place.step].sentences
        spare_here = sum(of_step[at] * spare[at] for at in sorted(of_step.keys() & spare.keys()))
        named_here = sum(place.sentences[at] for at in sorted(place.sentences.keys() & spare.keys()))
        signs = (spare_here + SLIGHT) ** weights.SPARE_HERE * (named_here + SLIGHT) ** weights.NAMED_HERE
        yield (share * place.share * signs * exp(-held[place.step])) ** weights.SHARPNESS
