"""A relation's verb for lists and dates, as it is written."""

from dataclasses import dataclass, field
from typing import Any

from rules import shapes
from rules.canonical import present
from rules.contract.fields import Field
from rules.errors import InputError, quoted, suggest
from rules.language.parse import parse
from rules.language.tree import Node
from rules.language.write import write

ITEM = "item"
UNITS = ("days", "months", "years")
# Each verb's required keys, then its optional ones.
VERBS = {
    "add": (("list",), ("where",)),
    "remove": (("list",), ("where",)),
    "reorder": (("list",), ()),
    "change_one": (("list", "to"), ("where",)),
    "change_each": (("list", "to"), ("where",)),
    "shift_dates": (("by",), ("unit",)),
}


@dataclass(frozen=True)
class Edit:
    """`to` maps an item's fields to their new values. The key `item` stands for the whole item."""

    do: str
    list: str = ""
    where: Node | None = None
    to: dict[str, Node] = field(default_factory=dict)
    by: Node | None = None
    unit: str = "days"

    def to_data(self) -> dict[str, Any]:
        changes = {name: write(value) for name, value in self.to.items()}
        return present(
            do=self.do,
            list=self.list,
            where=self.where and write(self.where),
            to=changes[ITEM] if [*changes] == [ITEM] else changes,
            by=self.by and write(self.by),
            unit=self.unit != "days" and self.unit,
        )


def read_edit(raw: Any, inputs: dict[str, Field]) -> Edit:
    verb = shapes.entry(shapes.mapping(raw, required=["do"]), "do", shapes.one_of(VERBS), "")
    required, optional = VERBS[verb]
    readers = {
        "list": shapes.prose,
        "where": parse,
        "to": lambda to: shapes.by_name(parse)(to) if isinstance(to, dict) else {ITEM: parse(to)},
        "by": parse,
        "unit": shapes.one_of(UNITS),
    }
    edit = Edit(verb, **shapes.entries(shapes.mapping(raw, ("do", *required, *optional), required), readers))
    lists = [name for name, spec in inputs.items() if spec.type == "list"]
    if "list" in required and edit.list not in lists:
        raise InputError(f"{quoted(edit.list)} is not a list among the inputs{suggest(edit.list, lists)}", "list")
    return edit
