"""Inputs on which the solver finds that a mistaken model differs."""

from collections.abc import Callable, Iterator, Sequence

from rules.audit.mistakes.inputs import Inputs
from rules.audit.mistakes.mistake import Mistake, edited
from rules.comparing.solving import unlike
from rules.contract.fields import Field
from rules.contract.values import Values, first_violation
from rules.dmn.program import output_trees
from rules.errors import InputError
from rules.language import tree as t
from rules.language.solver import Budget, solve
from rules.oracle.records import Question, Unspecified

STEPS_FOR_ONE, STEPS_FOR_ALL = 500_000, 15_000_000


def telling_inputs(
    inputs: Inputs, text: bytes, decision: str, mistakes: Sequence[Mistake], pulse: Callable[[], None]
) -> Iterator[Values]:
    """Outside every question and unspecified region."""
    oracle, budget = inputs.oracle, Budget(STEPS_FOR_ONE, STEPS_FOR_ALL)
    rulebook, contract = oracle.rulebook, oracle.contract
    regions = [t.Not(rulebook.region(each)) for each in oracle.records if isinstance(each, Question | Unspecified)]
    allowed = [
        t.Logic("or", (tree, t.IsState(tree, "unknown", negated=False))) for tree in (rulebook.accepted, *regions)
    ]
    usual, plain = (
        output_trees(text, contract, decision),
        inputs.pools.plainest(Field("group", fields=contract.inputs), ()),
    )
    for mistake in (each for each in mistakes if each.edits and budget.left > 0):
        pulse()
        try:
            trees = output_trees(edited(text, mistake.edits), contract, decision)
        except InputError:
            continue
        for name in (name for name, tree in usual.items() if trees.get(name, tree) != tree):
            found = solve(contract.inputs, [*allowed, unlike(usual[name], trees[name])], budget)
            if found is not None and not first_violation(contract.inputs, plain | found):
                yield plain | found
                break
