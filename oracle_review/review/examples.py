"""A few of the inputs that an assertion or relation covers, so that a reviewer sees what they are approving."""

from dataclasses import dataclass, field

from oracle_review.records.presenting import Change, Shown, changed_facts
from rules.checking.plan import Planner
from rules.checking.spaces import complexity
from rules.errors import InputError
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Relation
from rules.wording import counted

SHOWN, GENERATED = 4, 40


@dataclass(frozen=True)
class Examples:
    heading: str
    rows: list[list[Change]] = field(default_factory=list)


def examples_of(shown: Shown) -> Examples | None:
    if shown.kind not in (Assertion.kind, Relation.kind) or not shown.fits:
        return None
    try:
        plan = Planner(Oracle("", "", shown.rulebook, ()), generated=GENERATED).plan(shown.record)
    except InputError as error:
        return Examples(f"It cannot be applied as it is written: {error.problems[0].cause}")
    if not plan.trials:
        return Examples("No input was found that it applies to, so it would check nothing")
    simplest = sorted(plan.trials, key=lambda trial: complexity(trial.given))[:SHOWN]
    total = counted(len(plan.trials), "pair" if shown.kind == Relation.kind else "input")
    heading = f"It covers {total}" if plan.exhaustive else "It covers many inputs"
    rows = [
        changed_facts(shown.rulebook.contract.inputs, trial.given, trial.after or trial.given) for trial in simplest
    ]
    return Examples(heading + (", such as these" if len(rows) < len(plan.trials) else ""), rows)
