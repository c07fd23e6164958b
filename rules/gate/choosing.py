"""Which scenarios to run: those asked for, and for the browser the few that cover the declared variations."""

from collections.abc import Collection, Iterable, Sequence

from rules.errors import InputError, quoted, suggest
from rules.state.scenarios.scenario import Scenario, Trait

AT_LEAST = 2  # With one alone, a fixed value could not be told from one that varies.


def named(scenarios: Sequence[Scenario], names: Sequence[str]) -> list[Scenario]:
    """A name is a scenario's, or a declaration's for all of its scenarios."""
    known = dict.fromkeys(name for each in scenarios for name in (each.declaration.name, each.name))
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"there is no scenario {quoted(unknown[0])}{suggest(unknown[0], known)}")
    return [each for each in scenarios if each.name in names or each.declaration.name in names]


def with_needs(scenarios: Iterable[Scenario]) -> set[Scenario]:
    found, waiting = set(), list(scenarios)
    while waiting:
        if (scenario := waiting.pop()) not in found:
            found.add(scenario)
            waiting += scenario.needs
    return found


def covering(scenarios: Sequence[Scenario], always: Iterable[Scenario] = ()) -> list[Scenario]:
    """Greedy, so small but not always smallest. Those that need others go first, as what they need counts too."""
    chosen = with_needs(always)
    for name in dict.fromkeys(each.declaration.name for each in reversed(scenarios)):
        own = {each: _sides(each) for each in scenarios if each.declaration.name == name}
        while left := [each for each in own if each not in chosen]:
            taken = [each for each in own if each in chosen]
            covered = {side for each in taken for side in own[each]}
            seen = {trait for each in taken for trait in each.traits}
            best = max(left, key=lambda each: _merit(each, own[each] - covered, seen, chosen))
            if own[best] <= covered and len(taken) >= AT_LEAST:
                break
            chosen |= with_needs([best])
    return [each for each in scenarios if each in chosen]


def one_more(scenarios: Sequence[Scenario], chosen: Collection[Scenario], positions: Sequence[str]) -> list[Scenario]:
    """Of each kind with an action at these positions. One that needs nothing new puts the tables' ids out of step."""
    taken, best = set(chosen), []
    for name in dict.fromkeys(each.declaration.name for each in scenarios):
        left = [each for each in reversed(scenarios) if each.declaration.name == name and each not in taken]
        if left and any(position.startswith(f"{name}/") for position in positions):
            best.append(min(left, key=lambda each: sum(need not in taken for need in each.needs)))
    more = with_needs(best) - taken
    return [each for each in scenarios if each in more]


def _sides(scenario: Scenario) -> set[Trait]:
    declared = {variation.name for variation in scenario.declaration.variations}
    return {trait for trait in scenario.traits if trait[0] in declared} | {("", step.name) for step in scenario.steps}


def _merit(scenario: Scenario, new_sides: set[Trait], seen: set[Trait], chosen: set[Scenario]) -> tuple[float, ...]:
    """Of those that cover as much, the best has no two values alike, since each then shows where it goes."""
    given = [text for _, text in scenario.entries() if text]
    more = sum(each not in chosen for each in scenario.needs)
    return len(new_sides), len(scenario.traits - seen), len(set(given)) - len(given), -more
