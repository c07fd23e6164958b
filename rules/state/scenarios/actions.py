"""What a person does on a page, and what they should see there."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules import shapes
from rules.canonical import present
from rules.errors import InputError, Problems, quoted, suggest
from rules.state.scenarios.templates import names_in, read_template

ENTERING = ("fill", "choose", "tick")
EXPECTING = ("expect", "expect_no", "expect_field")
VERBS = ("open", *ENTERING, "press", "follow", "for_each", *EXPECTING)
NUMBER = "number_in_list"  # Within for_each, the item's place, from 1.
MAX_ACTIONS = 200


@dataclass(frozen=True)
class Action:
    """`target` is a path, a field's label, the words of a button, link or page, or the name of a list."""

    verb: str
    target: str
    value: str = ""
    do: tuple["Action", ...] = ()
    between: tuple["Action", ...] = ()  # Done before each item but the first.

    def to_data(self) -> dict[str, Any]:
        value = {"with": self.value} if self.verb in (*ENTERING, "expect_field") else {}
        inner = present(do=[each.to_data() for each in self.do], between=[each.to_data() for each in self.between])
        return {self.verb: self.target} | value | inner


def read_actions(raw: Any, in_list: bool = False) -> tuple[Action, ...]:
    if not 0 < len(shapes.sequence(raw)) <= MAX_ACTIONS:
        raise InputError(f"list between 1 and {MAX_ACTIONS} things to do")
    return shapes.each(lambda item: _read_action(item, in_list))(raw)


def _read_action(raw: Any, in_list: bool) -> Action:
    verbs = [key for key in shapes.mapping(raw, (*VERBS, "with", "do", "between")) if key in VERBS]
    if len(verbs) != 1:
        raise InputError(f"give exactly one of: {', '.join(VERBS)}")
    verb = verbs[0]
    if verb == "for_each":
        if in_list:
            raise InputError("one for_each cannot stand inside another")
        shapes.mapping(raw, (verb, "do", "between"), (verb, "do"))
        inner = shapes.entries(raw, dict.fromkeys(("do", "between"), lambda each: read_actions(each, in_list=True)))
        return Action(verb, shapes.entry(raw, verb, shapes.prose, ""), **inner)
    keys = (verb, "with") if verb in (*ENTERING, "expect_field") else (verb,)
    read = shapes.entries(shapes.mapping(raw, keys, keys), dict.fromkeys(keys, read_template))
    target = read[verb].strip()
    if not target:
        raise InputError("this cannot be blank", verb)
    if verb == "open" and (not target.startswith("/") or target[1:2] in ("/", "\\")):
        raise InputError(f"{quoted(target)} is not a path of the application, such as /orders/new", verb)
    return Action(verb, target, read.get("with", ""))


def walk(actions: tuple[Action, ...]) -> Iterator[Action]:
    for action in actions:
        yield action
        yield from action.between + action.do


def check_names(
    actions: tuple[Action, ...],
    entered: Collection[str],
    shown: Collection[str] = (),
    lists: Mapping[str, tuple[Collection[str], Collection[str]]] | None = None,
) -> None:
    """Only an expectation may use what is `shown`. Each list has its own entered and shown names."""
    problems, lists = Problems(), lists or {}
    for number, action in enumerate(actions, 1):
        with problems.at(f"item {number}"):
            if action.verb != "for_each":
                _check_action(action, entered, shown)
            elif action.target not in lists:
                raise InputError(f"there is no list {quoted(action.target)}{suggest(action.target, lists)}")
            else:
                own_entered, own_shown = lists[action.target]
                check_names(action.between + action.do, [*entered, *own_entered, NUMBER], [*shown, *own_shown])
    problems.raise_any()


def _check_action(action: Action, entered: Collection[str], shown: Collection[str]) -> None:
    for name in names_in(action.target) + names_in(action.value):
        if name in entered or (name in shown and action.verb in EXPECTING):
            continue
        if name in shown:
            raise InputError(f"{quoted(name)} is only shown, so a page may be expected to show it but nobody enters it")
        raise InputError(f"there is no value {quoted(name)}{suggest(name, [*entered, *shown])}")
