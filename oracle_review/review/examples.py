"""A few of the inputs that an assertion or relation covers, so that a reviewer sees what they are approving."""

from dataclasses import dataclass, field

from django.core.cache import cache

from oracle_review.records.models import Proposal
from oracle_review.records.presenting import Change, changed_facts
from oracle_review.records.reading import Context
from rules.canonical import digest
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
    fault: str = ""


def examples_of(proposal: Proposal, context: Context) -> Examples | None:
    if proposal.record.kind not in (Assertion.kind, Relation.kind) or proposal.misfit or proposal.ends_the_record:
        return None
    key = f"examples:{digest([proposal.revision.digest, proposal.footing, context.contract.digest])}"
    examples: Examples | None = cache.get_or_set(key, lambda: _work_out(proposal, context), timeout=3600)
    return examples


def _work_out(proposal: Proposal, context: Context) -> Examples:
    rulebook = context.rulebook
    try:
        plan = Planner(Oracle("", "", rulebook, ()), generated=GENERATED).plan(context.read(proposal.revision))
    except InputError as error:
        return Examples("", fault=f"It must be corrected before it can be approved: {error.problems[0].cause}")
    if not plan.trials:
        return Examples("No input was found that it applies to, so it would check nothing")
    simplest = sorted(plan.trials, key=lambda trial: complexity(trial.given))[:SHOWN]
    total = counted(len(plan.trials), "pair" if proposal.record.kind == Relation.kind else "input")
    heading = f"It covers {total}" if plan.exhaustive else "It covers many inputs"
    rows = [changed_facts(rulebook.contract.inputs, trial.given, trial.after or trial.given) for trial in simplest]
    return Examples(heading + (", such as these" if len(rows) < len(plan.trials) else ""), rows)
