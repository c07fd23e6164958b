"""A record as it would be written for the new contract. Whether it then fits is for the caller to find out."""

from typing import Any

from rules.contract.fields import Field
from rules.contract.values import NONE, Value, Values, value_to_data, word_is_state
from rules.errors import InputError, quoted
from rules.language import tree as t
from rules.language.scope import SIDES
from rules.language.write import write
from rules.oracle.changing.migration import Migration, innermost, inside, levels
from rules.oracle.contract import Contract
from rules.oracle.edits import ITEM, Edit
from rules.oracle.expectations import Expectation
from rules.oracle.records import Case, Definition, Question, Record, Relation
from rules.oracle.rulebook import Rulebook

Variables = dict[str, str]  # A loop's variable, and the path of the list that it runs over.


class Rewriter:
    def __init__(self, old: Rulebook, new: Contract, migration: Migration, *, as_draft: bool = False) -> None:
        """`as_draft` leaves every new input blank, for a person to fill in."""
        self.old, self.migration = old, migration
        found = list(levels(old.contract, new, migration))
        self.pairs = {was.path: (was, now) for level in found for was, now in level.pairs}
        self.added = {place.path: place for level in found if level.is_input and not as_draft for place in level.added}
        self.removed = {place.path for level in found for place in level.removed}

    def data(self, record: Record) -> dict[str, Any]:
        data = record.to_data(self.old.contract)
        items = {ITEM: record.edit.list} if isinstance(record, Relation) and record.edit and record.edit.list else {}
        for key in ("when", "then", "covers", "means"):
            if tree := getattr(record, key, None):
                data[key] = write(self.expression(tree, items))
        if isinstance(record, Case):
            data |= self._case(record)
        elif isinstance(record, Relation):
            data |= self._relation(record, items)
        elif isinstance(record, Definition):
            data |= self._definition(record, data)
        elif isinstance(record, Question) and record.about:
            data["about"] = self.migration.name_of(record.about)
        return data

    def _case(self, case: Case) -> dict[str, Any]:
        given = self._group(self.old.contract.inputs, case.given, "", fill=not case.like)
        outputs = self.old.contract.outputs
        expect = {
            self.migration.name_of(name): self._expectation(name, outputs[name], wanted)
            for name, wanted in case.expect.items()
            if name not in self.removed
        }
        if case.expect and not expect:
            raise InputError("all that it expects has left the contract")
        return {"given": given} | ({"expect": expect} if expect else {})

    def _expectation(self, name: str, spec: Field, wanted: Expectation) -> Any:
        if wanted.form in ("about", "between"):
            return wanted.to_data(spec)
        values = [self._value(spec, value, name) for value in wanted.values]
        return values[0] if wanted.form == "exactly" else {wanted.form: values[0] if wanted.form == "not" else values}

    def _relation(self, relation: Relation, items: Variables) -> dict[str, Any]:
        name_of, inputs = self.migration.name_of, self.old.contract.inputs
        return {
            "set": {name_of(name): self._value(inputs[name], value, name) for name, value in relation.set.items()},
            "change": {name_of(name): write(self.expression(new, {}, name)) for name, new in relation.change.items()},
            "edit": relation.edit and self._edit(relation.edit, items).to_data(),
        }

    def _edit(self, edit: Edit, items: Variables) -> Edit:
        paths = {name: edit.list if name == ITEM else inside(edit.list, name) for name in edit.to}
        to = {
            name if name == ITEM else self.migration.name_of(paths[name]): self.expression(new, items, paths[name])
            for name, new in edit.to.items()
        }
        where, by = (tree and self.expression(tree, items) for tree in (edit.where, edit.by))
        return Edit(edit.do, self.migration.name_of(edit.list), where, to, by, edit.unit)

    def _definition(self, definition: Definition, data: dict[str, Any]) -> dict[str, Any]:
        if definition.given:
            return {"given": self._group(self.old.contract.inputs, definition.given, "", fill=True, whole=False)}
        form = "table" if definition.table else "set"
        for path in self.migration.choices if form in data else ():
            if data[form].keys() <= set(innermost(self.pairs[path][0].spec).choices):
                rows = {self.migration.choice(path, key): value for key, value in data[form].items()}
                if any(rows[self.migration.choice(path, key)] != value for key, value in data[form].items()):
                    raise InputError("two of its rows would become one, and they differ")
                return {form: rows}
        return {}

    def _group(
        self, fields: dict[str, Field], values: Values, path: str, *, fill: bool, whole: bool = True
    ) -> dict[str, Any]:
        data = {
            self.migration.name_of(inner): self._value(fields[name], value, inner)
            for name, value in values.items()
            if (inner := inside(path, name)) not in self.removed
        }
        new_path = self.pairs[path][1].path if path in self.pairs else path
        for added in self.added.values() if fill else ():
            if added.path == inside(new_path, added.name):
                if added.path in self.migration.filled:
                    data[added.name] = self.migration.filled[added.path]
                elif whole:
                    raise InputError(f"it has no value for {quoted(added.title)}")
        return data

    def _value(self, spec: Field, value: Value, path: str) -> Any:
        if isinstance(value, dict):
            return self._group(spec.fields, value, path, fill=True)
        if isinstance(value, tuple):
            return [self._value(spec.item, item, path) for item in value]
        if not isinstance(value, str):
            return {"none": True} if value is NONE else value_to_data(spec, value)
        word = self.migration.choice(path, value)
        now = innermost(self.pairs[path][1].spec) if path in self.pairs else spec
        if word.lower() in ("unknown", "none") and word_is_state(now, word.lower()):
            raise InputError(f"{quoted(word)} is no longer one of its values")  # It would be read as a state.
        return word

    def expression(self, node: t.Node, variables: Variables, value_of: str = "") -> t.Node:
        """`value_of` is the path of the field that the expression gives a value for, or is compared with."""

        def inner(child: t.Node, path: str = "") -> t.Node:
            return self.expression(child, variables, path)

        match node:
            case t.Literal(value):
                return t.Literal(self.migration.choice(value_of, value))
            case t.Name(name) if name not in variables:
                return t.Name(self.migration.name_of(name))
            case t.Member(group, _) if path := self._path(node, variables):
                return t.Member(group if _is_side(group) else inner(group), self.migration.name_of(path))
            case t.Compare(operator, left, right):
                paths = self._path(left, variables), self._path(right, variables)
                return t.Compare(operator, inner(left, paths[1]), inner(right, paths[0]))
            case t.Items():
                return node.with_children(lambda child: inner(child, value_of))
            case t.Conditional(condition, then, otherwise):
                return t.Conditional(inner(condition), inner(then, value_of), inner(otherwise, value_of))
            case t.Comprehension(element, loops):
                rewritten = []
                for loop in loops:
                    over, variables = inner(loop.over), variables | {loop.variable: self._path(loop.over, variables)}
                    rewritten.append(t.Loop(loop.variable, over, loop.condition and inner(loop.condition)))
                return t.Comprehension(inner(element), tuple(rewritten))
        return node.with_children(inner)

    def _path(self, node: t.Node, variables: Variables) -> str:
        """The field whose value or items the expression gives, if it is one."""
        match node:
            case t.Name(name) if name in variables:
                return variables[name]
            case t.Name(name) if name in self.old.definitions:
                means = self.old.definitions[name].means
                return self._path(means, {}) if means else ""
            case t.Name(name):
                return name
            case t.Member(group, name) if _is_side(group):
                return self._path(t.Name(name), {})
            case t.Member(group, name):
                return (path := self._path(group, variables)) and inside(path, name)
            case t.Comprehension(element, loops):
                for loop in loops:
                    variables = variables | {loop.variable: self._path(loop.over, variables)}
                return self._path(element, variables)
        return ""


def _is_side(node: t.Node) -> bool:
    return isinstance(node, t.Name) and node.name in SIDES
