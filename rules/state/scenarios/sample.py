"""One scenario with its values filled in, for a reviewer."""

from itertools import islice

from rules.state.contract import StateContract
from rules.state.database import Database
from rules.state.scenarios.declaration import Declaration
from rules.state.scenarios.gold_rows import GoldRows
from rules.state.scenarios.making import scenarios_of
from rules.state.scenarios.words import action_words


def sample_words(
    declaration: Declaration, contract: StateContract, gold: Database
) -> tuple[str, list[tuple[str, list[str]]]]:
    """The first scenario's name, and each step's name and sentences. Both are empty if the gold has no such row."""
    for scenario, _ in islice(scenarios_of(declaration, GoldRows(contract, gold)), 1):
        moves = {step.name: scenario.moves(step) for step in scenario.steps}
        steps = [(name, [action_words(move.action, move.values) for move in each]) for name, each in moves.items()]
        return ", ".join(scenario.key), steps
    return "", []
