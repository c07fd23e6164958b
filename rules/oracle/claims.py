"""Assertions and relations with their expressions bound, ready to apply to inputs."""

from dataclasses import dataclass, field

from rules.contract.fields import Field
from rules.contract.values import Values
from rules.errors import InputError, Problems, quoted, suggest
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.scope import Scope
from rules.language.typed import BOOLEAN, INTEGER
from rules.oracle.edits import ITEM, Edit
from rules.oracle.records import Assertion, Relation


@dataclass(frozen=True)
class Claim:
    when: t.Node
    then: t.Node
    paired: bool = False
    extras: dict[str, Field] = field(default_factory=dict)
    set: Values = field(default_factory=dict)
    change: dict[str, t.Node] = field(default_factory=dict)
    edit: Edit | None = None


class _Binding:
    """Binds each of a record's expressions, and reports all their problems together."""

    def __init__(self, uses: set[str]) -> None:
        self.uses, self.problems = uses, Problems()

    def __call__(self, tree: t.Node | None, scope: Scope, wanted: Field, *place: str) -> t.Node:
        with self.problems.at(*place):
            return bind(tree or t.TRUE, scope, wanted, self.uses)
        return t.TRUE


def bind_claim(record: Assertion | Relation, scope: Scope, uses: set[str]) -> Claim:
    bound = _Binding(uses)
    if isinstance(record, Assertion):
        claim = Claim(bound(record.when, scope, BOOLEAN, "when"), bound(record.then, scope.judging(), BOOLEAN, "then"))
    else:
        claim = _bind_relation(record, scope, bound)
    bound.problems.raise_any()
    return claim


def item_field(record: Relation, inputs: dict[str, Field]) -> dict[str, Field]:
    """The name `item`, where the relation's verb acts on items of a list."""
    edit = record.edit
    return {ITEM: inputs[edit.list].item} if edit and edit.list and edit.do != "reorder" else {}


def extra_fields(record: Relation, inputs: dict[str, Field]) -> dict[str, Field]:
    """What is drawn beside the inputs: the fields that vary, and an item to be added."""
    return record.vary | (item_field(record, inputs) if record.edit and record.edit.do == "add" else {})


def _bind_relation(record: Relation, scope: Scope, bound: _Binding) -> Claim:
    item = item_field(record, scope.inputs)
    for name in [*record.vary, *item]:
        if name in scope.names or (name in record.vary and name in item):
            raise InputError(f"the name {quoted(name)} is already taken", "vary" if name in record.vary else "edit")
    bound.uses.update(record.set, record.change)
    outer = scope.with_extras(record.vary)
    inner = outer.with_extras(item)
    when = bound(record.when, outer, BOOLEAN, "when")
    change = {name: bound(tree, outer, scope.inputs[name], "change", name) for name, tree in record.change.items()}
    edit = record.edit and _bind_edit(record.edit, inner, bound)
    one_item = edit is not None and edit.do != "change_each"
    then = bound(record.then, (inner if one_item else outer).judging(paired=True), BOOLEAN, "then")
    if edit and edit.do == "add":
        when = t.all_of(when, edit.where or t.TRUE)
    return Claim(when, then, True, extra_fields(record, scope.inputs), record.set, change, edit)


def _bind_edit(edit: Edit, scope: Scope, bound: _Binding) -> Edit:
    if edit.do == "shift_dates":
        dated = [name for name, spec in scope.inputs.items() if any(part.type == "date" for part in spec.parts())]
        if not dated:
            raise InputError("no input holds a date", "edit")
        bound.uses.update(dated)
        return Edit(edit.do, by=bound(edit.by, scope, INTEGER, "edit", "by"), unit=edit.unit)
    bound.uses.add(edit.list)
    item = scope.inputs[edit.list].item
    targets = {ITEM: item} | item.fields
    for name in edit.to:
        if name not in targets:
            raise InputError(f"the items have no field {quoted(name)}{suggest(name, item.fields)}", "edit", "to")
    to = {name: bound(tree, scope, targets[name], "edit", "to") for name, tree in edit.to.items()}
    return Edit(edit.do, edit.list, bound(edit.where, scope, BOOLEAN, "edit", "where"), to)
