"""Inputs that take a solver to find: inside `accepts`, at records' boundaries, and where decision models differ."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from rules.candidates.candidate import Candidate
from rules.checking.plan import Planner
from rules.checking.search import Search
from rules.contract.values import Value, Values
from rules.dmn.program import output_trees
from rules.errors import InputError
from rules.language import tree as t
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Question, Relation, Unspecified

MAX_RECORDS, POINTS, MAX_GOALS, GOALS_FOR_A_RECORD = 12, 100, 300, 40


def from_records(oracle: Oracle, seed: int) -> Iterator[Values]:
    planner = Planner(oracle, seed, generated=POINTS // 2, max_goals=GOALS_FOR_A_RECORD)
    for record in [each for each in oracle.records if isinstance(each, Assertion | Relation)][:MAX_RECORDS]:
        for trial in planner.plan(record).trials[-1000:]:
            yield from filter(None, (trial.given, trial.after))


def from_conditions(oracle: Oracle, candidates: Sequence[Candidate], constants: list[Value], seed: int) -> list[Values]:
    rulebook = oracle.rulebook
    regions = [rulebook.region(each) for each in oracle.records if isinstance(each, Question | Unspecified)]
    models = [trees for candidate in candidates if (trees := _trees(candidate, oracle))]
    differences = [
        unlike(tree, other[name])
        for one, other in combinations(models, 2)
        for name, tree in one.items()
        if name in other and tree != other[name]
    ]
    conditions = [rulebook.accepted, *regions, *(tree for model in models for tree in model.values())]
    if not any(map(t.names_in, conditions)):
        return []
    accepted = t.Logic("or", (rulebook.accepted, t.IsState(rulebook.accepted, "unknown", negated=False)))
    points = []
    for required in ([], *([each] for each in differences)):
        search = Search(oracle.contract.inputs, [accepted, *required], rulebook.accepts, constants[:100], f"{seed}")
        points += search.solved(required[0]) if required else search.run(POINTS, conditions, MAX_GOALS)
    return points


def _trees(candidate: Candidate, oracle: Oracle) -> dict[str, t.Node]:
    if candidate.path and candidate.path.suffix == ".dmn":
        with suppress(InputError, OSError):  # Its session says why it cannot be loaded.
            return output_trees(candidate.path.read_bytes(), oracle.contract, candidate.function)
    return {}


def unlike(one: t.Node, other: t.Node) -> t.Node:
    is_unknown = [t.IsState(side, "unknown", negated=False) for side in (one, other)]
    return t.Logic("or", (t.Compare("!=", one, other), t.Compare("!=", is_unknown[0], is_unknown[1])))
