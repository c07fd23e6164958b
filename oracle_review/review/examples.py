"""A few inputs that a record covers, and a few that it just misses, so that a reviewer sees what they are approving."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import product

from django.core.cache import cache
from msgspec import structs

from oracle_review.records.models import Proposal
from oracle_review.records.presenting import Change, changed_facts
from oracle_review.records.reading import Context, first_cases
from rules.canonical import digest
from rules.checking.plan import Planner, RecordPlan, Trial
from rules.checking.spaces import complexity
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values
from rules.errors import InputError
from rules.language import tree as t
from rules.language.scope import Codes, Table
from rules.language.words import condition_words
from rules.oracle.oracle import Oracle
from rules.oracle.periods import periods_to_data
from rules.oracle.records import Assertion, Case, Question, Record, Reference, Relation, Unspecified
from rules.oracle.rulebook import Rulebook
from rules.wording import counted

SHOWN, GENERATED, COMPARED, CONDITIONS_TRIED = 4, 40, 150, 4
GOALS, LONG_LISTING, MAX_COLUMNS, USUAL_CASES = 16, 100, 5, 20


@dataclass(frozen=True)
class Miss:
    """An input that meets every condition but one."""

    row: list[Change]
    condition: str
    is_unknown: bool
    names: set[str]

    @property
    def why(self) -> str:
        return f"It needs: {self.condition}." + (" Here nobody knows." if self.is_unknown else "")


@dataclass(frozen=True)
class Examples:
    heading: str
    rows: list[list[Change]] = field(default_factory=list)
    fault: str = ""
    misses: list[Miss] = field(default_factory=list)
    leaves_out: str = ""

    @property
    def fit_a_table(self) -> bool:
        fields = [fact.field for row in self.rows[:1] for fact, _ in row]
        return 0 < len(fields) <= MAX_COLUMNS and not any(spec.of or spec.fields for spec in fields)


def examples_of(proposal: Proposal, context: Context) -> Examples | None:
    has_region = (
        proposal.record.kind in (Assertion.kind, Relation.kind, Reference.kind) or "covers" in proposal.revision.data
    )
    if not has_region or proposal.misfit or proposal.ends_the_record:
        return None
    periods = periods_to_data(context.rulebook.periods)
    claim = digest([proposal.revision.digest, proposal.footing, context.contract.digest, periods])
    # They are drawn from the oracle's own cases, so another oracle with the same rule must not get them.
    key = f"examples:{proposal.record.oracle_id}:{claim}"
    examples: Examples | None = cache.get_or_set(key, lambda: _work_out(proposal, context), timeout=3600)
    return examples


class _Finder:
    """Finds inputs that look like the oracle's own cases, and are alike in whatever the record does not speak of."""

    def __init__(self, rulebook: Rulebook, uses: frozenset[str], usual: list[Values]) -> None:
        self.rulebook, self.uses, self.usual = rulebook, uses, usual
        terms = [term for name in self.uses if isinstance(term := rulebook.scope.terms.get(name), Codes | Table)]
        listed = sum(len(term.labels if isinstance(term, Codes) else term.rows) for term in terms)
        self.goals = 0 if listed > LONG_LISTING else GOALS  # Someone is waiting.
        self.rest: Values | None = None

    def plan(self, record: Record) -> RecordPlan:
        cases = tuple(Case(id="", given=given) for given in self.usual)
        return Planner(Oracle("", "", self.rulebook, cases), generated=GENERATED, max_goals=self.goals).plan(record)

    def _oddness(self, trial: Trial) -> tuple[float, float]:
        nearest = min((_apart(trial.given, given) for given in self.usual), default=0)
        return round(nearest, 6), complexity(trial.given)

    def likeliest(self, trials: list[Trial]) -> list[Trial]:
        if self.rest is None:
            model = self.usual[0] if self.usual else min(trials, key=self._oddness).given
            self.rest = {name: value for name, value in model.items() if name not in self.uses}
        alike: dict[str, Trial] = {}
        for trial in trials:
            given, after = trial.given | self.rest, trial.after and trial.after | self.rest
            with suppress(InputError):
                if self.rulebook.accepts(given) and self.rulebook.accepts(after or given):
                    trial = replace(trial, given=given, after=after)
            alike.setdefault(repr((trial.given, trial.after)), trial)
        return sorted(alike.values(), key=self._oddness)[:COMPARED]


def _work_out(proposal: Proposal, context: Context) -> Examples:
    rulebook, record = context.rulebook, context.read(proposal.revision)
    uses = rulebook.examine(record).uses  # A reference speaks of every input, though its probe may name none.
    if isinstance(record, Question | Reference | Unspecified):
        record = Assertion(id=record.id, when=record.covers, then=t.TRUE, cites=record.cites)
    assert isinstance(record, Assertion | Relation)
    finder = _Finder(rulebook, uses, list(first_cases(proposal.record.oracle, rulebook, USUAL_CASES).values()))
    try:
        plan = finder.plan(record)
    except InputError as error:
        return Examples("", fault=f"It must be corrected before it can be approved: {error.problems[0].cause}")
    if not plan.trials:
        return Examples("No input was found that it applies to, so it would check nothing")
    covered = finder.likeliest(plan.trials)
    misses = sorted(_misses(finder, record, covered), key=lambda pair: pair[0].is_unknown)[:SHOWN]
    # Each miss's neighbour shows the other side of its boundary.
    shown = _spread(covered, [near for miss, near in misses if not miss.is_unknown])
    total = counted(len(plan.trials), "pair" if isinstance(record, Relation) else "input")
    heading = f"It covers {total}" if plan.exhaustive else "It covers many inputs"
    return Examples(
        heading + (", such as these" if len(shown) < len(plan.trials) else ""),
        [changed_facts(rulebook.contract.inputs, trial.given, trial.after or trial.given) for trial in shown],
        misses=[miss for miss, _ in misses],
        leaves_out=_leaves_out(record),
    )


def _leaves_out(record: Assertion | Relation) -> str:
    if isinstance(record, Relation):
        return "It says how two answers relate, not what either must be. A change that changes nothing is skipped."
    return "" if record.when else "It has no condition, so no input is left out."


def _apart(one: Value, other: Value) -> float:
    """Under 1 for numbers and dates, and the less the nearer they are."""
    if isinstance(one, dict) and isinstance(other, dict):
        return sum(_apart(one[name], other[name]) for name in one.keys() & other.keys())
    if isinstance(one, tuple) and isinstance(other, tuple):
        return sum(map(_apart, one, other)) + abs(len(one) - len(other))
    if isinstance(one, date) and isinstance(other, date):
        one, other = one.toordinal(), other.toordinal()
    return float(abs(one - other) / (abs(one - other) + 10)) if is_number(one) and is_number(other) else one != other


def _spread(covered: list[Trial], first: list[Trial]) -> list[Trial]:
    """Those to begin with, then the likeliest, then likely ones that are least like any so far."""
    chosen = list({id(trial): trial for trial in [*first, covered[0]]}.values())[:SHOWN]
    rest = [trial for trial in covered[: 2 * SHOWN] if trial not in chosen]
    while rest and len(chosen) < SHOWN:
        chosen.append(max(rest, key=lambda trial: min(_apart(trial.given, other.given) for other in chosen)))
        rest.remove(chosen[-1])
    return chosen


def _misses(finder: _Finder, record: Assertion | Relation, covered: list[Trial]) -> Iterator[tuple[Miss, Trial]]:
    """For each condition, inputs where it alone is false or unknown, each with the nearest that is covered."""
    rulebook, conditions = finder.rulebook, t.conjuncts(record.when) if record.when else []
    vary = record.vary if isinstance(record, Relation) else {}
    for condition in conditions[:CONDITIONS_TRIED]:
        others = [other for other in conditions if other is not condition]
        words = " and ".join(condition_words(condition, rulebook.scope.with_extras(vary)))
        for unmet in (t.Not(condition), t.IsState(condition, "unknown", negated=False)):
            when = t.all_of(*others, unmet)
            probe = structs.replace(record, when=when) if vary else Assertion(id=record.id, when=when, then=t.TRUE)
            with suppress(InputError):  # One condition may be what keeps another from dividing by zero.
                if pairs := list(product(finder.likeliest(finder.plan(probe).trials), covered)):
                    missed, near = min(pairs, key=lambda pair: _apart(pair[0].given, pair[1].given))
                    row = changed_facts(rulebook.contract.inputs, missed.given, missed.given)
                    yield Miss(row, words, isinstance(unmet, t.IsState), t.names_in(condition)), near
