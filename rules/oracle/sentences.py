"""Records in plain words, for reviewers who do not program."""

from dataclasses import replace

from rules.contract.fields import Field
from rules.contract.values import Value
from rules.language import tree as t
from rules.language.describing import unit_of_lower_end, with_unit
from rules.language.scope import Scope
from rules.language.words import Line, Speaker, condition_words, field_words, named, value_words
from rules.oracle.edits import ITEM, Edit
from rules.oracle.periods import lines_words
from rules.oracle.records import Assertion, Definition, Question, Record, Reference, Relation, StateRecord, Unspecified
from rules.oracle.rulebook import Rulebook
from rules.wording import counted

# Labelled parts, each a list of lines that all hold.
Sentences = list[tuple[str, list[str]]]


def record_words(record: Record, rulebook: Rulebook) -> Sentences:
    """For every kind but a case, whose facts are shown as a table."""
    if isinstance(record, StateRecord):
        return record.words(rulebook.terms)
    return _claim(record, rulebook.scope) + period_words(record, rulebook)


def period_words(record: Record, rulebook: Rulebook) -> Sentences:
    if not (lines := rulebook.period_of(record)):
        return []
    as_of = rulebook.contract.as_of
    return [
        ("In force", [Line(f"{lines_words(lines)}, going by {named(rulebook.contract.inputs[as_of].title(as_of))}")])
    ]


def _claim(record: Record, scope: Scope) -> Sentences:
    if isinstance(record, Assertion):
        return [("When", _when(record.when, scope)), ("Then", condition_words(record.then, scope))]
    if isinstance(record, Relation):
        return _relation(record, scope)
    if isinstance(record, Definition):
        return _definition(record, scope)
    if isinstance(record, Reference):
        trusted = f"the right answer is whatever the program {record.candidate} gives"
        return [("When", _when(record.covers, scope)), ("Then", [trusted])]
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


def _when(condition: t.Node | None, scope: Scope) -> list[str]:
    return condition_words(condition, scope) if condition else ["the input is any that the contract accepts"]


def _setting(title: str, spec: Field, value: Value) -> str:
    words = value_words(spec, value)
    return f"set {named(title)} to {words if spec.is_numeric or spec.type == 'date' else f'“{words}”'}"


def _range(spec: Field) -> str:
    if not spec.is_numeric or spec.min is None or spec.max is None or spec.may_be_unknown or spec.may_be_none:
        return field_words(spec)
    places = f" (to {counted(spec.places, 'decimal place')})" if spec.places is not None else ""
    kind = "whole number" if spec.type == "integer" else "amount"
    least = with_unit(value_words(None, spec.min), unit_of_lower_end(spec.unit))
    return f"any {kind} from {least} to {value_words(spec, spec.max)}{places}"


def _steps(record: Relation) -> set[str]:
    """What varies only as the size of one rise or fall, and so can be said there."""
    edit = record.edit or Edit("")
    targets: list[tuple[t.Node, t.Node]] = [(t.Name(name), new) for name, new in record.change.items()]
    if edit.do == "change_one":
        targets += [(_part_of_item(name), new) for name, new in edit.to.items()]
    trees = [record.when, record.then, edit.where, edit.by, *record.change.values(), *edit.to.values()]
    nodes = [node for tree in trees if tree for node in tree.walk()]
    return {
        name
        for name, spec in record.vary.items()
        for target, new in targets
        if any(new == t.Arithmetic(sign, target, t.Name(name)) for sign in "+-")
        and spec.is_numeric
        and sum(isinstance(node, t.Name | t.Member) and node.name == name for node in nodes) == 1
    }


def _part_of_item(name: str) -> t.Node:
    return t.Name(ITEM) if name == ITEM else t.Member(t.Name(ITEM), name)


def _relation(record: Relation, outer: Scope) -> Sentences:
    scope, edit = outer.with_extras(record.vary), record.edit
    speaker, steps = Speaker(scope), _steps(record)
    changes = [_setting(scope.inputs[name].title(name), scope.inputs[name], held) for name, held in record.set.items()]
    for name, new in record.change.items():
        if not (isinstance(new, t.Name) and record.change.get(new.name) == t.Name(name) != new):
            changes.append(_change(speaker, t.Name(name), new, steps))
        elif name < new.name:
            changes.append(f"swap {speaker.say(t.Name(name))} with {speaker.say(new)}")
    changes += [_edit(edit, speaker, steps)] if edit else []
    if edit and edit.do in ("add", "remove", "change_one"):
        speaker = speaker.within(ITEM, t.Name(edit.list))
        spec, noun = speaker.items[ITEM]
        fate = {"add": "added", "remove": "removed", "change_one": "chosen"}[edit.do]
        speaker = replace(speaker, items={ITEM: (spec, f"{fate} {noun}")})
    varied: list[str] = [
        Line(f"{named(spec.title(name))}: {_range(spec)}") for name, spec in record.vary.items() if name not in steps
    ]
    return [
        *([("Taking", varied)] if varied else []),
        ("When", _when(record.when, scope)),
        ("If we", [*map(Line, changes), "change nothing else"]),
        ("Then", speaker.lines(record.then)),
    ]


def _change(speaker: Speaker, target: t.Node, new: t.Node, steps: set[str]) -> str:
    subject, spec = speaker.say(target), speaker.field_of(target)
    match new:
        case t.Arithmetic("+" | "-" as sign, _, t.Name(step)) if step in steps:
            return f"{'raise' if sign == '+' else 'lower'} {subject} by {_range(speaker.scope.extras[step])}"
        case t.Arithmetic("+" | "-" | "*" as sign, left, by) if left == target and spec and spec.is_numeric:
            verb = {"+": "raise", "-": "lower", "*": "multiply"}[sign]
            return f"{verb} {subject} by {speaker.amount(by, None if sign == '*' else spec)}"
        case t.Not(operand) if operand == target:
            return f"turn {subject} to its opposite"
    return f"set {subject} to {speaker.amount(new, spec)}"


def _edit(edit: Edit, outer: Speaker, steps: set[str]) -> str:
    if edit.by:
        earlier = isinstance(edit.by, t.Negative)
        count = outer.amount(edit.by.operand if isinstance(edit.by, t.Negative) else edit.by, None)
        unit = edit.unit[:-1] if count == "1" else edit.unit
        return f"move every date {'earlier' if earlier else 'later'} by {count} {unit}"
    listed = t.Name(edit.list)
    such, speaker = outer.such(t.Loop(ITEM, listed, edit.where)), outer.within(ITEM, listed)
    changes = ", and ".join(_change(speaker, _part_of_item(name), new, steps) for name, new in edit.to.items())
    one = speaker.items[ITEM][1] + (f" {speaker.that(ITEM, edit.where)}" if edit.where else "")
    return {
        "add": f"add to {outer.say(listed)} any one {one}",
        "remove": f"remove from {outer.say(listed)} any one {one}",
        "reorder": f"put {outer.say(listed)} in another order",
        "change_one": f"take any one {such}, and {changes}",
        "change_each": f"take every {such}, and {changes}",
    }[edit.do]


def _definition(record: Definition, scope: Scope) -> Sentences:
    term = ("Term", [record.name.replace("_", " ")])
    if record.means:
        if isinstance(record.means, t.Logic):
            return [term, ("Means", condition_words(record.means, scope))]
        return [term, ("Means", [Line(Speaker(scope).say(record.means))])]
    if record.table:
        rows = record.table.rows.items()
        return [term, ("Rows", [f"{key}: {value_words(record.table.of, value)}" for key, value in rows])]
    if record.set:
        return [term, ("Codes", [f"{code}: {label}" if label else code for code, label in record.set.labels.items()])]
    facts = [
        (scope.inputs[name].title(name), value_words(scope.inputs[name], held)) for name, held in record.given.items()
    ]
    return [term, ("Typically", [Line(f"{named(title)}: {words}") for title, words in facts])]
