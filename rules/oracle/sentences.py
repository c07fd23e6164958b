"""Records in plain words, for reviewers who do not program."""

from rules.contract.values import Values
from rules.language.scope import Scope
from rules.language.tree import Node
from rules.language.words import condition_words, field_words, value_words, words
from rules.oracle.claims import item_field
from rules.oracle.edits import ITEM, Edit
from rules.oracle.records import Assertion, Definition, Question, Record, Relation, Unspecified
from rules.oracle.rulebook import Rulebook

# Labelled parts, each a list of lines that all hold.
Sentences = list[tuple[str, list[str]]]


def record_words(record: Record, rulebook: Rulebook) -> Sentences:
    """For every kind but a case, whose facts are shown as a table."""
    scope = rulebook.scope
    if isinstance(record, Assertion):
        return [("When", _when(record.when, scope)), ("Then", condition_words(record.then, scope))]
    if isinstance(record, Relation):
        return _relation(record, scope)
    if isinstance(record, Definition):
        return _definition(record, scope)
    if isinstance(record, Unspecified):
        return [
            ("When", _when(record.covers, scope)),
            ("Then", ["the source requires nothing, and any answer is allowed"]),
        ]
    assert isinstance(record, Question)
    sentences = [("Asks", [record.asks])]
    if record.covers:
        sentences.append(("When", _when(record.covers, scope)))
    return sentences + ([("About", [scope.inputs[record.about].title(record.about)])] if record.about else [])


def _when(condition: Node | None, scope: Scope) -> list[str]:
    return condition_words(condition, scope) if condition else ["the input is any that the contract accepts"]


def _settings(values: Values, scope: Scope, form: str) -> list[str]:
    return [
        form.format(scope.inputs[name].title(name), value_words(scope.inputs[name], value))
        for name, value in values.items()
    ]


def _relation(record: Relation, outer: Scope) -> Sentences:
    scope = outer.with_extras(record.vary | item_field(record, outer.inputs))
    changes = _settings(record.set, scope, "set {} to “{}”")
    changes += [
        f"replace {scope.inputs[name].title(name)} with {words(new, scope)}" for name, new in record.change.items()
    ]
    changes += [_edit(record.edit, scope)] if record.edit else []
    varied = [f"{spec.title(name)}: {field_words(spec)}" for name, spec in record.vary.items()]
    return [
        *([("For any", varied)] if varied else []),
        ("When", _when(record.when, scope)),
        ("If we", [*changes, "change nothing else"]),
        ("Then", condition_words(record.then, scope)),
    ]


def _edit(edit: Edit, scope: Scope) -> str:
    if edit.by:
        return f"move every date later by {words(edit.by, scope)} {edit.unit}"
    listed = scope.inputs[edit.list]
    title = listed.title(edit.list)
    where = f" where {' and '.join(condition_words(edit.where, scope))}" if edit.where else ""
    targets = {name: spec.title(name) for name, spec in listed.item.fields.items()} | {ITEM: "it"}
    changes = ", and ".join(f"replace {targets[name]} with {words(new, scope)}" for name, new in edit.to.items())
    return {
        "add": f"add to {title} any item{where}",
        "remove": f"remove from {title} any one item{where}",
        "reorder": f"put {title} in another order",
        "change_one": f"take any one item of {title}{where}, and {changes}",
        "change_each": f"take each item of {title}{where}, and {changes}",
    }[edit.do]


def _definition(record: Definition, scope: Scope) -> Sentences:
    term = ("Term", [record.name.replace("_", " ")])
    if record.means:
        return [term, ("Means", [words(record.means, scope)])]
    if record.table:
        return [
            term,
            ("Rows", [f"{key}: {value_words(record.table.of, value)}" for key, value in record.table.rows.items()]),
        ]
    if record.set:
        return [term, ("Codes", [f"{code}: {label}" if label else code for code, label in record.set.labels.items()])]
    return [term, ("Typically", _settings(record.given, scope, "{}: {}"))]
