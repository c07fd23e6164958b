"""A few inputs that a record covers, and a few that it just misses, so that a reviewer sees what they are approving."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from django.core.cache import cache

from oracle_review.records.models import Proposal
from oracle_review.records.presenting import Change, changed_facts
from oracle_review.records.reading import Context
from rules.canonical import digest
from rules.checking.plan import Planner, RecordPlan, Trial
from rules.checking.spaces import complexity
from rules.contract.values import Values
from rules.errors import InputError
from rules.language import tree as t
from rules.language.words import condition_words
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Question, Record, Relation, Unspecified
from rules.oracle.rulebook import Rulebook
from rules.wording import counted

SHOWN, GENERATED, CONDITIONS_TRIED = 4, 40, 4


@dataclass(frozen=True)
class Miss:
    """An input that meets every condition but one."""

    row: list[Change]
    condition: str
    is_unknown: bool
    names: set[str]


@dataclass(frozen=True)
class Examples:
    heading: str
    rows: list[list[Change]] = field(default_factory=list)
    fault: str = ""
    misses: list[Miss] = field(default_factory=list)
    leaves_out: str = ""


def examples_of(proposal: Proposal, context: Context) -> Examples | None:
    has_region = proposal.record.kind in (Assertion.kind, Relation.kind) or "covers" in proposal.revision.data
    if not has_region or proposal.misfit or proposal.ends_the_record:
        return None
    key = f"examples:{digest([proposal.revision.digest, proposal.footing, context.contract.digest])}"
    examples: Examples | None = cache.get_or_set(key, lambda: _work_out(proposal, context), timeout=3600)
    return examples


def _plan(rulebook: Rulebook, record: Record) -> RecordPlan:
    return Planner(Oracle("", "", rulebook, ()), generated=GENERATED).plan(record)


def _work_out(proposal: Proposal, context: Context) -> Examples:
    rulebook, record = context.rulebook, context.read(proposal.revision)
    if isinstance(record, Question | Unspecified):
        record = Assertion(id=record.id, when=record.covers, then=t.TRUE)
    assert isinstance(record, Assertion | Relation)
    try:
        plan = _plan(rulebook, record)
    except InputError as error:
        return Examples("", fault=f"It must be corrected before it can be approved: {error.problems[0].cause}")
    if not plan.trials:
        return Examples("No input was found that it applies to, so it would check nothing")
    simplest = sorted(plan.trials, key=lambda trial: complexity(trial.given))[:SHOWN]
    total = counted(len(plan.trials), "pair" if isinstance(record, Relation) else "input")
    heading = f"It covers {total}" if plan.exhaustive else "It covers many inputs"
    rows = [changed_facts(rulebook.contract.inputs, trial.given, trial.after or trial.given) for trial in simplest]
    return Examples(
        heading + (", such as these" if len(rows) < len(plan.trials) else ""),
        rows,
        misses=_misses(rulebook, record, simplest[0].given),
        leaves_out=_leaves_out(record),
    )


def _leaves_out(record: Assertion | Relation) -> str:
    if isinstance(record, Relation):
        return "It says how two answers relate, not what either must be. A change that changes nothing is skipped."
    return "" if record.when else "It has no condition, so no input is left out."


def _distance(trial: Trial, near: Values) -> tuple[int, float]:
    return sum(trial.given[name] != near[name] for name in near), complexity(trial.given)


def _misses(rulebook: Rulebook, record: Assertion | Relation, near: Values) -> list[Miss]:
    """For each condition, an input where it alone is false, and one where it alone is unknown."""
    conditions, misses = t.conjuncts(record.when) if record.when else [], []
    vary = record.vary if isinstance(record, Relation) else {}
    for condition in conditions[:CONDITIONS_TRIED]:
        others = [other for other in conditions if other is not condition]
        [words] = condition_words(condition, rulebook.scope.with_extras(vary))
        for unmet in (t.Not(condition), t.IsState(condition, "unknown", negated=False)):
            when = t.all_of(*others, unmet)
            probe = replace(record, when=when) if vary else Assertion(id=record.id, when=when, then=t.TRUE)
            with suppress(InputError):  # One condition may be what keeps another from dividing by zero.
                if trials := _plan(rulebook, probe).trials:
                    given = min(trials, key=lambda trial: _distance(trial, near)).given
                    row = changed_facts(rulebook.contract.inputs, given, given)
                    misses.append(Miss(row, words, isinstance(unmet, t.IsState), t.names_in(condition)))
    return sorted(misses, key=lambda miss: miss.is_unknown)[:SHOWN]
