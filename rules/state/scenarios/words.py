"""A declaration in plain words, for a reviewer."""

import re
from collections.abc import Mapping

from rules.state.scenarios.actions import NUMBER, Action
from rules.state.scenarios.declaration import (
    BLANK_OR_NOT,
    EACH_VALUE,
    ONE_OR_SEVERAL,
    SAME_AS,
    Declaration,
    Projection,
    Step,
    Stored,
    Value,
    Variation,
)
from rules.state.scenarios.templates import is_yes, names_in, substitute

_SENTENCES = {
    "open": "Open the page {target}",
    "fill": "In {target}, type {value}",
    "choose": "In {target}, choose {value}",
    "tick": "Tick {target} if {value} is yes, and otherwise clear it",
    "press": "Press {target}",
    "follow": "Follow the link {target}",
    "expect": "The page must show {target}",
    "expect_no": "The page must not show {target}",
    "expect_field": "{target} must hold {value}",
}
_VARIATIONS = {
    EACH_VALUE: "each different {name}",
    BLANK_OR_NOT: "{name} given, and left blank",
    ONE_OR_SEVERAL: "no, one and several {name}",
    SAME_AS: "{name} the same as {other}, and different",
}


def _noun(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name).lower()


def _phrase(template: str, values: Mapping[str, str] | None) -> str:
    if values is not None:
        return f"“{text}”" if (text := substitute(template, values.__getitem__)) else "nothing"
    if (names := names_in(template)) and template == f"{{{names[0]}}}":
        return f"the {_noun(names[0])}"
    text = substitute(template, lambda name: "[1, 2, …]" if name == NUMBER else f"[{_noun(name)}]")
    return f"“{text}”" if text else "nothing"


def action_words(action: Action, values: Mapping[str, str] | None = None) -> str:
    """With a scenario's `values` filled in, if they are given."""
    if action.verb == "for_each":
        words = f"For each of the {_noun(action.target)}: {' '.join(map(action_words, action.do))}"
        between = " ".join(map(action_words, action.between))
        return f"{words} Between one and the next: {between}" if between else words
    target, value = _phrase(action.target, values), _phrase(action.value, values)
    if action.verb == "tick" and values is not None:
        return f"{'Tick' if is_yes(substitute(action.value, values.__getitem__)) else 'Clear'} {target}."
    if action.verb == "follow" and target.startswith("the "):
        target = f"that shows {target}"
    sentence = _SENTENCES[action.verb].format(target=target, value=value)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _value_words(name: str, value: Value) -> str:
    *references, column = value.path
    source = " of the ".join([_noun(column), *(_noun(each).removesuffix(" id") for each in reversed(references))])
    notes = [f"the {source}"] if source != _noun(name) else []
    notes += [f"“{code}” is called “{label}”" for code, label in value.labels.items()]
    notes += [f"divided by {value.divided_by:,}"] if value.divided_by else []
    notes += [f"to {value.places} decimal places"] if value.places is not None else []
    if value.date_format:
        parts = {"%d": "day", "%m": "month", "%Y": "year", "%B": "month's name", "%H": "hour", "%M": "minute"}
        notes.append("written as " + re.sub("%.", lambda found: parts.get(found[0], found[0]), value.date_format))
    return f"{_noun(name)} ({'; '.join(notes)})" if notes else _noun(name)


def _projection_words(projection: Projection, lead: str) -> list[str]:
    entered, shown = (
        ", ".join(_value_words(*each) for each in part.items()) for part in (projection.enters, projection.shows)
    )
    return [f"{lead} enters only: {entered}.", *([f"Looked for on pages, but never entered: {shown}."] * bool(shown))]


def _where_words(where: Mapping[str, str]) -> str:
    conditions = " and ".join(f"{_noun(column)} is {_phrase(value, None)}" for column, value in where.items())
    return f" whose {conditions}" if conditions else ""


def _link_words(by: str) -> str:
    return f" (linked by {_noun(by)})" if by else ""


def _stored_words(stored: Stored) -> str:
    return f"{_noun(stored.table)}{_link_words(stored.by)}{_where_words(stored.where)}"


def _variation_words(variation: Variation) -> str:
    return _VARIATIONS[variation.kind].format(name=_noun(variation.name), other=_noun(variation.other))


def declaration_words(declaration: Declaration) -> list[str]:
    """All but the steps."""
    where = _where_words({column: re.sub("[{}]", r"\g<0>\g<0>", value) for column, value in declaration.where.items()})
    lines = [f"There is one scenario for each row of {_noun(declaration.table)} in the gold data{where}."]
    lines += _projection_words(declaration.projection, "A person")
    for name, items in declaration.lists.items():
        order = f", in order of {_noun(items.order_by)}" if items.order_by else ""
        rows = f"its rows of {_noun(items.table)}{_link_words(items.by)}{order}"
        lines += _projection_words(items.projection, f"For each of the {_noun(name)} ({rows}), a person")
    if variations := "; ".join(map(_variation_words, declaration.variations)):
        lines.append(f"The real pages are tried with these, where the gold data has them: {variations}.")
    return lines


def step_words(step: Step) -> list[str]:
    lines = [f"Only where the {_noun(step.only_if)} is given, and is not no."] if step.only_if else []
    lines += map(action_words, step.do)
    if stored := "; ".join(map(_stored_words, step.stores)):
        lines.append(f"The store must now hold this scenario's rows of: {stored}.")
    return lines
