"""Which records would catch a program that misreads an assertion, or that always gives one answer.

Such a program keeps to the mistaken rule where that differs from the right one. Where only the right one applies, it
breaks it. A record catches the mistake if it cannot be met together with that, and can be without it.
"""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import chain, islice, zip_longest

from rules.audit.mistakes.changes import neighbours
from rules.audit.proposals import QUICK
from rules.audit.reasoning.facts import Fact, Point, Rule, Undecided
from rules.audit.reasoning.reasoner import Reasoner
from rules.audit.reasoning.replies import with_every_output
from rules.audit.reasoning.survey import Plans, Survey, spaced
from rules.checking.spaces import states
from rules.contract.fields import Field
from rules.contract.numbers import is_number
from rules.contract.values import Value, violation
from rules.drafting.mistakes import Misreading, misreadings_of
from rules.drafting.plans import plans_of
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, UnusableAnswer
from rules.language.words import value_words
from rules.oracle.expectations import Expectation
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Case

MAX_MISTAKES = 300
MAX_POINTS = 3_000
TRIES = 8  # Unlike situations, for each mistake and record.
_REACH = replace(QUICK, generated=12, goals=6, spread=20, steps=50)


def mistakes_caught(oracle: Oracle, ids: Collection[str], tick: Callable[[], object]) -> dict[str, list[str]]:
    """For each of these records, the descriptions. The search is a sample, so there may be more."""
    wanted = set(ids)
    records = tuple(each for each in oracle.records if each.id in wanted or isinstance(each, Assertion))
    catcher = _Catcher(with_every_output(replace(oracle, records=records)), wanted, tick, plans_of(oracle))
    caught: dict[str, list[str]] = {each: [] for each in ids}
    for description, catchers in chain(catcher.misreadings(), catcher.constant_answers()):
        for each in catchers:
            caught[each].append(description)
    return caught


class _Catcher:
    def __init__(self, oracle: Oracle, wanted: set[str], tick: Callable[[], object], plans: Plans) -> None:
        survey = Survey(oracle, 0, _REACH, plans)
        self.network, self.wanted, self.tick = survey.network, wanted, tick
        self.reasoner = Reasoner(self.network.outputs, effort=2000)
        self._conflicts: dict[Hashable, bool] = {}
        cases = self.network.case_points
        survey.look_everywhere(tick)
        for rule in self.network.assertions if not survey.is_whole else ():
            self._look_across_boundaries(rule)
        others = [point for point in self.network.points.values() if point.facts or point.links]
        self.points = list(dict.fromkeys([*cases, *spaced(others, MAX_POINTS)]))
        for point in spaced(self.points, 300):
            for rule in self.network.relations:
                if not rule.claim.extras:
                    self.network.link(rule, point, {})

    def _look_across_boundaries(self, rule: Rule) -> None:
        """A rule that is read too widely shows only just outside it, where no input was chosen for it."""
        network = self.network
        inside = [point for point in network.points.values() if any(fact.rule is rule for fact in point.facts)]
        constants = [each for each in t.constants_in(rule.claim.when) if is_number(each) or isinstance(each, date)]
        near = [*constants, *(value for each in constants for value in neighbours(each))]
        for name in sorted(t.names_in(rule.claim.when) & network.inputs.keys()):
            for value in _values_of(network.inputs[name], near):
                for given in (point.given | {name: value} for point in spaced(inside, 6)):
                    if network.accepts(given):
                        network.point(given)

    def misreadings(self) -> Iterator[tuple[str, list[str]]]:
        """Rules take turns, those proposed first. Of mistakes that act alike on every input tried, one is counted."""
        rules = sorted(self.network.assertions, key=lambda rule: rule.record.id not in self.wanted)
        every = zip_longest(*(self._paired(rule) for rule in rules))
        seen: set[Hashable] = set()
        for rule, mistake in islice(filter(None, chain.from_iterable(every)), MAX_MISTAKES):
            self.tick()
            mistaken = Rule(mistake.mistaken, self.network.rulebook)
            acts = {point: facts for point in self.points if (facts := self._acts(rule, mistaken, point))}
            if acts and (key := (mistake.mistaken.then, mistake.right.then, frozenset(acts))) not in seen:
                seen.add(key)
                yield mistake.description, self._catchers(acts, rule)

    def _paired(self, rule: Rule) -> Iterator[tuple[Rule, Misreading]]:
        assert isinstance(rule.record, Assertion)
        return ((rule, mistake) for mistake in misreadings_of(rule.record, self.network.rulebook))

    def _acts(self, right: Rule, mistaken: Rule, point: Point) -> list[Fact]:
        """What the mistaken program does here, or nothing if it is as the right one."""
        try:
            should, does = right.when(point.given) is True, mistaken.when(point.given) is True
        except (CannotEvaluate, UnusableAnswer):
            return []
        if should == does and (not should or right.claim.then == mistaken.claim.then):
            return []
        fact = Fact(right.record, right, (point,), point.given)
        if should != does:
            return [fact if does else fact.opposite()]
        return [Fact(mistaken.record, mistaken, (point,), point.given), fact.opposite()]

    def constant_answers(self) -> Iterator[tuple[str, list[str]]]:
        """These give even a draft with no assertions something to catch."""
        for name, spec in self.network.outputs.items():
            for value in islice(_values_of(spec, [0]), 12):
                self.tick()
                case = Case(id="", expect={name: Expectation("exactly", (value,))})
                acts = {point: [Fact(case, None, (point,), point.given)] for point in self.points}
                yield f"it always gives {value_words(spec, value)} for “{spec.title(name)}”", self._catchers(acts, None)

    def _catchers(self, acts: dict[Point, list[Fact]], misread: Rule | None) -> list[str]:
        found: dict[str, None] = {}
        tried: dict[str, set[Hashable]] = {each: set() for each in self.wanted}
        for fact in (fact for point in acts for fact in (*point.facts, *point.links)):
            situations = tried.get(fact.record.id)
            if situations is None or fact.record.id in found or len(situations) >= TRIES:
                continue
            stated = [[each for each in point.facts if each.rule] for point in fact.points]
            if len(fact.points) == 1:
                stated = [[each for each in stated[0] if each.rule is misread]]
            mistaken = [each for point, own in zip(fact.points, stated, strict=True) for each in acts.get(point, own)]
            if (situation := _situation([fact, *mistaken])) not in situations:
                situations.add(situation)
                passes_without = not self._conflict([fact, *chain(*stated)])
                if passes_without and self._conflict([fact, *mistaken]) and not self._conflict(mistaken):
                    found[fact.record.id] = None
        return list(found)

    def _conflict(self, facts: list[Fact]) -> bool:
        if (key := _situation(facts)) not in self._conflicts:
            self._conflicts[key] = False
            with suppress(Undecided):
                if self.reasoner.troubles(facts):
                    self._conflicts[key] = self.reasoner.conflicts_among(facts)(facts) is not None
        return self._conflicts[key]


def _situation(facts: list[Fact]) -> Hashable:
    """Facts that are alike in this allow the same answers, whatever their inputs."""
    points = list(dict.fromkeys(point for fact in facts for point in fact.points))
    return tuple((fact.signature, *map(points.index, fact.points)) for fact in facts)


def _values_of(spec: Field, near: list[Value]) -> list[Value]:
    types = {"date": (date,), "integer": (int,), "number": (int, Fraction)}.get(spec.type, ())
    values: list[Value] = [True, False] if spec.type == "boolean" else [*spec.choices]
    values += [each for each in near if type(each) in types]
    return [each for each in dict.fromkeys([*values, *states(spec)]) if not violation(spec, each)]
