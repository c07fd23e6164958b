"""One business record as a person would enter it, and the actions that this comes to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from rules.state.scenarios.actions import EXPECTING, NUMBER, Action, walk
from rules.state.scenarios.declaration import EACH_VALUE, SAME_AS, Declaration, Step
from rules.state.scenarios.gold_rows import RowId
from rules.state.scenarios.templates import is_yes, names_in

Trait: TypeAlias = tuple[str, str]  # A value's or list's name, and how it stands, as in ("note", "left blank").


@dataclass(frozen=True)
class Projected:
    entered: dict[str, str]
    shown: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Move:
    """An action with its values. `position` is the same in every scenario, and for every item of a list."""

    position: str
    action: Action
    values: dict[str, str]
    each: str = ""
    index: int | None = None


def moves_of(
    position: str, actions: Sequence[Action], own: Projected, lists: Mapping[str, Sequence[Projected]]
) -> Iterator[Move]:
    def values(action: Action, *parts: Projected) -> dict[str, str]:
        shown = [part.shown for part in parts] if action.verb in EXPECTING else []
        return {name: text for each in (*(part.entered for part in parts), *shown) for name, text in each.items()}

    for number, action in enumerate(actions, 1):
        if action.verb != "for_each":
            yield Move(f"{position}/{number}", action, values(action, own))
            continue
        for index, item in enumerate(lists[action.target]):
            for at, inner in enumerate(action.between + action.do, 1):
                if at > len(action.between):
                    yield Move(f"{position}/{number}.{at}", inner, values(inner, own, item), action.target, index)
                elif index:
                    yield Move(f"{position}/{number}.{at}", inner, values(inner, own, item), action.target)


@dataclass(eq=False)
class Scenario:
    """It `needs` the scenarios that store what it refers to, and its `level` is above all of theirs."""

    declaration: Declaration
    key: tuple[str, ...]
    own: Projected
    lists: dict[str, list[Projected]]
    stores: dict[str, list[RowId]] = field(default_factory=dict)  # By step.
    needs: list["Scenario"] = field(default_factory=list, repr=False)
    level: int = 0

    @cached_property
    def name(self) -> str:
        return f"{self.declaration.name}/{', '.join(self.key)}"

    @property
    def steps(self) -> list[Step]:
        values = self.own.entered | self.own.shown
        return [step for step in self.declaration.steps if not step.only_if or is_yes(values[step.only_if])]

    def moves(self, step: Step) -> Iterator[Move]:
        return moves_of(f"{self.declaration.name}/{step.name}", step.do, self.own, self.lists)

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each value that is entered, with those of a list's items named LIST.VALUE."""
        yield from self.own.entered.items()
        for name, items in self.lists.items():
            for item in items:
                yield from ((f"{name}.{own}", text) for own, text in item.entered.items() if own != NUMBER)

    @cached_property
    def traits(self) -> frozenset[Trait]:
        """All about it that could change the shape of a request, and its side of each declared variation."""
        actions = (action for step in self.declaration.steps for action in walk(step.do))
        ticked = {name for action in actions if action.verb == "tick" for name in names_in(action.value)}
        by_value = {each.name for each in self.declaration.variations if each.kind == EACH_VALUE}
        traits = {(name, ("none", "one", "several")[min(len(items), 2)]) for name, items in self.lists.items()}
        for name, text in self.entries():
            if name.rpartition(".")[2] in ticked:
                traits.add((name, "ticked" if is_yes(text) else "not ticked"))
            else:
                traits.add((name, "left blank" if not text else f"“{text}”" if name in by_value else "given"))
        for each in self.declaration.variations:
            if each.kind == SAME_AS:
                is_same = self.own.entered[each.name] == self.own.entered[each.other]
                traits.add((each.name, f"{'the same as' if is_same else 'unlike'} {each.other}"))
        return frozenset(traits)
