"""What the two lanes share: how an action fails, and how a scenario's moves become what a page could know."""

from rules.gate.sources import Scene
from rules.state.scenarios.actions import Action
from rules.state.scenarios.declaration import Declaration, Projection, Step
from rules.state.scenarios.scenario import Move, Projected, Scenario
from rules.state.scenarios.templates import fill_in

BROWSER, BULK = LANES = ("browser", "bulk")
SIGN_IN, BASELINE = "sign in", "baseline"


class Stuck(Exception):
    """An action could not be taken, so its scenario can go no further."""

    def __init__(self, cause: str, kind: str = "page") -> None:
        super().__init__(cause)
        self.kind = kind


class Unmet(Exception):
    """A page is not as it was expected to be."""

    def __init__(self, cause: str, expected: str, actual: str) -> None:
        super().__init__(cause)
        self.expected, self.actual = expected, actual


def signing_in(actions: tuple[Action, ...], secrets: dict[str, str]) -> Scenario:
    """It is taken and recorded like any scenario, with the secrets as what is entered."""
    return Scenario(Declaration("", "", Projection({}), (Step(SIGN_IN, actions),)), (), Projected(secrets), {})


def scene_of(scenario: Scenario, move: Move) -> Scene:
    items = {name: [item.entered for item in each] for name, each in scenario.lists.items()}
    return Scene(move.values, items, fill_in(move.action.target, move.values), (), {})
