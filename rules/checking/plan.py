"""The inputs on which each record will be checked. A plan depends on the oracle and the seed, and on no candidate."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from rules.candidates.answers import Answer, request
from rules.canonical import digest
from rules.checking.changes import Changer
from rules.checking.spaces import every_input, is_small
from rules.contract.values import Values, first_violation, show_values
from rules.errors import InputError, quoted
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, UnusableAnswer, evaluator
from rules.language.scope import Codes
from rules.oracle.claims import Claim
from rules.oracle.oracle import Oracle
from rules.oracle.records import CHECKED_KINDS, Assertion, Case, Record, Reference, Relation, Unspecified

GENERATED = 300
MORE_FOR_A_REFERENCE = 10  # It gives the whole answer, and has no conditions to aim inputs at.
OUTSIDE, UNCHANGED, UNSPECIFIED = "outside the contract", "nothing changed", "unspecified"


@dataclass(frozen=True, slots=True)
class Trial:
    """One input, or a relation's pair, with the requests that ask the candidate about them."""

    given: Values
    request: str
    extras: Values = field(default_factory=dict)
    after: Values | None = None
    after_request: str = ""

    @property
    def key(self) -> str:
        return digest([self.request, self.after_request])


@dataclass(frozen=True)
class RecordPlan:
    record: Record
    trials: list[Trial]
    claim: Claim | None = None
    exhaustive: bool = True
    skipped: Counter[str] = field(default_factory=Counter)
    was_cut_short: bool = False  # The search for boundaries ran out of its budget.
    expected: dict[str, Answer] = field(default_factory=dict)  # A reference's answers, by request.
    fault: str = ""  # Why a reference supplies none.


def fault_in(record: Record, values: Values, error: Exception) -> InputError:
    return InputError(f"{error}, for {show_values(values)}", f"record {quoted(record.id)}")


@contextmanager
def oracles_fault(record: Record, values: Values) -> Iterator[None]:
    try:
        yield
    except (CannotEvaluate, UnusableAnswer) as error:
        raise fault_in(record, values, error) from None


class Planner:
    def __init__(self, oracle: Oracle, seed: int = 0, generated: int = GENERATED, max_goals: int | None = None) -> None:
        self.oracle, self.rulebook, self.seed, self.generated = oracle, oracle.rulebook, seed, generated
        self.inputs, self.max_goals = oracle.contract.inputs, max_goals
        self.regions = [(record, self.rulebook.region(record)) for record in oracle.of_kind(Unspecified)]
        self._region_tests = [(record, evaluator(region)) for record, region in self.regions]

    def unspecified_by(self, given: Values) -> Unspecified | None:
        for record, covers in self._region_tests:
            with oracles_fault(record, given):
                if covers(given) is True:
                    return record
        return None

    def contradictions(self) -> list[str]:
        """Answered cases that lie where the oracle says that nothing is required."""
        cases = [case for case in self.oracle.of_kind(Case) if case.expect] if self.regions else []
        inside = [(case, self.unspecified_by(self.rulebook.given(case))) for case in cases]
        return [
            f"the case {case.id} has an answer, but {region.id} says nothing is required there"
            for case, region in inside
            if region
        ]

    @cached_property
    def _case_inputs(self) -> list[Values]:
        return [self.rulebook.given(case) for case in self.oracle.of_kind(Case) if not case.refused]

    def plan(self, record: Record, also: Sequence[Values] = ()) -> RecordPlan:
        """`also` adds points of the caller's own, such as those of earlier findings."""
        if isinstance(record, Case):
            given = self.rulebook.given(record)
            return RecordPlan(record, [Trial(given, request(self.inputs, given))] if record.is_answered else [])
        if isinstance(record, Reference):
            applier = _Applier(self, record, Claim(self.rulebook.region(record), t.TRUE))
        else:
            assert isinstance(record, Assertion | Relation)
            applier = _Applier(self, record, self.rulebook.claim(record))
        fields = self.inputs | applier.claim.extras
        if is_small(fields):
            return applier.plan(every_input(fields), exhaustive=True)
        return applier.plan([*also, *self._sample(applier)], exhaustive=False)

    def plan_at(self, assertion: Assertion, given: Values) -> RecordPlan:
        """On that input alone. It has no trial where the assertion does not apply."""
        return _Applier(self, assertion, self.rulebook.claim(assertion)).plan([given], exhaustive=False)

    def _sample(self, applier: "_Applier") -> list[Values]:
        # These are slow to import, and small oracles never need them.
        from rules.checking.constants import mentions_in_code
        from rules.checking.corners import corners
        from rules.checking.search import MAX_GOALS, Search

        claim = applier.claim
        bounds = [self.rulebook.accepted, *(region for _, region in self.regions)]
        trees = [claim.when, claim.then, *claim.change.values(), *bounds]
        edit = claim.edit
        trees += [tree for tree in (edit.where, edit.by, *edit.to.values()) if tree] if edit else []
        codes = [code for term in self.rulebook.scope.terms.values() if isinstance(term, Codes) for code in term.labels]
        constants = [value for tree in trees for value in t.constants_in(tree)] + codes
        record = applier.record
        mentions = mentions_in_code({record.filename: record.code}) if isinstance(record, Reference) else []
        constants += [mention.value for mention in mentions]
        wanted = self.generated * (MORE_FOR_A_REFERENCE if isinstance(record, Reference) else 1)
        seed = f"{self.seed}:{applier.record.id}"
        search = Search(self.inputs | claim.extras, self._required(claim), applier.is_useful, constants, seed)
        conditions = [claim.when, self._in_terms_of_inputs(claim), *bounds]
        generated = search.run(wanted, conditions, MAX_GOALS if self.max_goals is None else self.max_goals)
        if mentions:
            generated += corners(self.inputs, mentions, generated, search.random)
        applier.was_cut_short = search.was_cut_short
        extras = claim.extras
        return [given | search.drawer.values(extras) if extras else given for given in self._case_inputs] + generated

    def _in_terms_of_inputs(self, claim: Claim) -> t.Node:
        """`then`, with the inputs before and after a change written as expressions over the original ones."""
        before: dict[str, t.Node] = {name: t.Name(name) for name in self.inputs}
        after = ({} if claim.edit else before) | _new_values(claim)
        sides = {"before": before, "after": after}
        return t.substitute(
            claim.then, {f"{side}.{name}": tree for side in sides for name, tree in sides[side].items()}
        )

    def _required(self, claim: Claim) -> list[t.Node]:
        """What the solver must satisfy for its input to give a trial."""

        def not_false(tree: t.Node) -> t.Node:
            return t.Logic("or", (tree, t.IsState(tree, "unknown", negated=False)))

        def not_true(tree: t.Node) -> t.Node:
            return not_false(t.Not(tree))

        allowed = [not_false(self.rulebook.accepted), *(not_true(region) for _, region in self.regions)]
        after = _new_values(claim)
        required = [claim.when, *allowed]
        if after:
            required += [t.substitute(condition, after) for condition in allowed]
        if after and not claim.edit:
            required.append(
                t.Logic("or", tuple(not_true(t.Compare("==", t.Name(name), new)) for name, new in after.items()))
            )
        for name, new in claim.change.items():
            limits = {">=": self.inputs[name].min, "<=": self.inputs[name].max}
            required += [
                not_false(t.Compare(sign, new, t.Literal(limit))) for sign, limit in limits.items() if limit is not None
            ]
        if claim.edit and claim.edit.do in ("remove", "change_one", "change_each"):
            some_item = t.Comprehension(claim.edit.where or t.TRUE, (t.Loop("item", t.Name(claim.edit.list), None),))
            required.append(t.Call("any", (some_item,)))
        return required


def _new_values(claim: Claim) -> dict[str, t.Node]:
    return claim.change | {name: t.Literal(value) for name, value in claim.set.items()}


class _Applier:
    """Turns points into the trials of one assertion or relation."""

    def __init__(self, planner: Planner, record: Record, claim: Claim) -> None:
        self.planner, self.record, self.claim, self.inputs = planner, record, claim, planner.inputs
        self.when, self.changer = evaluator(claim.when), Changer(claim, list(planner.inputs))
        self.skipped: Counter[str] = Counter()
        self.was_cut_short = False

    def outcomes(self, point: Values) -> list[Trial | str]:
        """The point's trials, and the reason for each that is skipped."""
        given = {name: point[name] for name in self.inputs}
        if not self.planner.rulebook.accepts(given):
            return []
        try:
            if self.when(point) is not True:
                return []
            changes = list(self.changer.apply(point)) if self.claim.paired else []
        except (CannotEvaluate, UnusableAnswer) as error:
            raise fault_in(self.record, point, error) from None
        if self.planner.unspecified_by(given):
            return [UNSPECIFIED]
        key, extras = request(self.inputs, given), {name: point[name] for name in self.claim.extras}
        if not self.claim.paired:
            return [Trial(given, key)]
        return [
            self._why_skipped(given, after) or Trial(given, key, extras | item, after, request(self.inputs, after))
            for after, item in changes
        ]

    def _why_skipped(self, given: Values, after: Values) -> str:
        if after == given:
            return UNCHANGED
        if first_violation(self.inputs, after) or not self.planner.rulebook.accepts(after):
            return OUTSIDE
        return UNSPECIFIED if self.planner.unspecified_by(after) else ""

    def is_useful(self, point: Values) -> bool:
        outcomes = self.outcomes(point)
        if all(isinstance(outcome, str) for outcome in outcomes):
            self.skipped.update(str(outcome) for outcome in outcomes)
            return False
        return True

    def plan(self, points: Iterable[Values], *, exhaustive: bool) -> RecordPlan:
        trials: dict[tuple[str, str, str], Trial] = {}
        for point in points:
            for outcome in self.outcomes(point):
                if isinstance(outcome, str):
                    self.skipped[outcome] += 1
                else:
                    extras = show_values(outcome.extras) if outcome.extras else ""
                    trials.setdefault((outcome.request, outcome.after_request, extras), outcome)
        return RecordPlan(self.record, list(trials.values()), self.claim, exhaustive, self.skipped, self.was_cut_short)


def checkable(oracle: Oracle) -> list[Record]:
    return [record for record in oracle.records if record.kind in CHECKED_KINDS]
