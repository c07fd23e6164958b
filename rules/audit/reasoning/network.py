"""The inputs that have been looked at so far, with the facts that hold of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter

from rules.audit.reasoning.facts import Fact, Point, Rule, expectation_key
from rules.audit.reasoning.replies import frozen, has_part, required
from rules.contract.fields import Field
from rules.contract.values import Values, first_violation, show_values, violation
from rules.errors import InputError, quoted
from rules.language.evaluate import CannotEvaluate, Evaluator, UnusableAnswer, evaluator
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Case, Record, Relation, Unspecified


def key_maker(fields: dict[str, Field], names: Sequence[str]) -> Callable[[Values], Hashable]:
    """Gives equal keys for inputs that agree on the names."""
    if not names or has_part(fields, lambda part: part.fields):
        return lambda given: tuple(frozen(given[name]) for name in names)
    return itemgetter(*names)


class Network:
    """Of cases that say the same of the same input, only the first has a fact, and the rest are its `twins`."""

    def __init__(self, oracle: Oracle) -> None:
        self.oracle, self.rulebook, self.inputs = oracle, oracle.rulebook, oracle.contract.inputs
        self.outputs = required(oracle.contract.outputs)
        self.assertions = [Rule(record, self.rulebook) for record in oracle.of_kind(Assertion)]
        self.relations = [Rule(record, self.rulebook) for record in oracle.of_kind(Relation)]
        self.regions = [(record, self.rulebook.region(record)) for record in oracle.of_kind(Unspecified)]
        self._region_tests = [(record, evaluator(region)) for record, region in self.regions]
        self.key = key_maker(self.inputs, list(self.inputs))
        self.points: dict[Hashable, Point] = {}
        self.twins: dict[str, list[Case]] = {}
        self.faults: dict[str, str] = {}  # By record, an expression that could not be evaluated.
        self._applied: dict[Hashable, list[Fact]] = {}
        self.has_refusals = False
        self.cases: dict[Hashable, list[Case]] = {}
        for case in oracle.of_kind(Case):
            if case.expect or (case.refused and self.is_valid(self.rulebook.given(case))):
                self.has_refusals |= case.refused
                self.cases.setdefault(self.key(self.rulebook.given(case)), []).append(case)

    @property
    def rules(self) -> list[Rule]:
        return self.assertions + self.relations

    @cached_property
    def case_points(self) -> list[Point]:
        return [self.point(self.rulebook.given(cases[0]), key) for key, cases in self.cases.items()]

    def is_valid(self, given: Values) -> bool:
        """For an input that may be anything, as that of a case which must be refused."""
        try:
            return _is_of_type(Field("group", fields=self.inputs), given) and (
                not first_violation(self.inputs, given) and self.accepts(given)
            )
        except TypeError:
            return False

    def accepts(self, given: Values) -> bool:
        try:
            return self.oracle.contract.accepts is None or self.rulebook.accepts(given)
        except InputError as error:
            self.faults.setdefault("", str(error))
            return False

    def note_fault(self, record: Record, values: Values, error: Exception) -> None:
        self.faults.setdefault(record.id, f"record {quoted(record.id)}: {error}, for {show_values(values)}")

    def holds(self, record: Record, test: Evaluator, values: Values) -> bool:
        try:
            return test(values) is True
        except (CannotEvaluate, UnusableAnswer) as error:
            self.note_fault(record, values, error)
            return False

    def regions_over(self, given: Values) -> Iterator[Unspecified]:
        return (record for record, covers in self._region_tests if self.holds(record, covers, given))

    def is_refused(self, point: Point) -> bool:
        return self.has_refusals and any(case.refused for case in self.cases.get(self.key(point.given), ()))

    def point(self, given: Values, key: Hashable = None) -> Point:
        """The input must be one that the contract accepts."""
        key = self.key(given) if key is None else key
        if point := self.points.get(key):
            return point
        point = self.points[key] = Point(given)
        if self.regions:
            point.unspecified = next(self.regions_over(given), None)
        here = (point,)
        point.facts = [Fact(case, None, here, given) for case in self._distinct(self.cases.get(key, []))]
        for rule in () if point.unspecified else self.assertions:
            if self.holds(rule.record, rule.when, given):
                point.facts.append(Fact(rule.record, rule, here, given))
        return point

    def _distinct(self, cases: list[Case]) -> list[Case]:
        if len(cases) < 2:
            return [case for case in cases if case.expect]
        alike: dict[Hashable, list[Case]] = {}
        for case in cases:
            if case.expect:
                alike.setdefault(expectation_key(case), []).append(case)
        self.twins.update((first.id, rest) for first, *rest in alike.values() if rest)
        return [first for first, *_ in alike.values()]

    def changed(self, rule: Rule, given: Values, extras: Values) -> list[tuple[Values, Values]]:
        """Each input that the relation turns this one into, with the item that it changed."""
        values = given | extras if extras else given
        if not self.holds(rule.record, rule.when, values):
            return []
        try:
            changes = list(rule.changer.apply(values))
        except (CannotEvaluate, UnusableAnswer):
            return []  # A long chain may run off the calendar.
        return [
            (after, item)
            for after, item in changes
            if after != given
            and not any(violation(self.inputs[name], after[name]) for name in rule.changes)
            and self.accepts(after)
        ]

    def pairs(self, rule: Rule, point: Point, extras: Values) -> list[Fact]:
        """The facts of the pairs that the relation makes from here, as `check` makes them."""
        return [
            Fact(rule.record, rule, (point, other), _read(rule, point, other, extras | item))
            for after, item in (() if point.unspecified else self.changed(rule, point.given, extras))
            if not (other := self.point(after)).unspecified
        ]

    def link(self, rule: Rule, point: Point, extras: Values) -> list[Fact]:
        """The same, kept at both their points."""
        applied = (rule, point, frozen(extras))
        if (links := self._applied.get(applied)) is None:
            links = self._applied[applied] = self.pairs(rule, point, extras)
            for link in links:
                for end in link.points:
                    end.links.append(link)
        return links


def _read(rule: Rule, before: Point, after: Point, extras: Values) -> Values:
    for name in rule.reads:
        side, _, plain = name.rpartition(".")
        if plain in before.given:
            extras[name] = (after if side == "after" else before).given[plain]
    return extras


def _is_of_type(spec: Field, value: object) -> bool:
    """A refused case may hold text where a number, date or list belongs."""
    if isinstance(value, dict):
        return all(_is_of_type(spec.fields[name], inner) for name, inner in value.items())
    if isinstance(value, tuple):
        return all(_is_of_type(spec.item, item) for item in value)
    return not isinstance(value, str) or spec.type in ("text", "choice")
