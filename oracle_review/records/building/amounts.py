"""One side of a comparison, or a calculated amount: a value, a field, or something worked out from others."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from oracle_review.records.building.parts import Option, Part, remover, run, said
from oracle_review.records.building.subjects import MOVEMENT, Built, Setting, Subject
from oracle_review.records.building.values import typed_number
from rules import shapes
from rules.contract.dates import read_date
from rules.contract.fields import Field
from rules.contract.numbers import read_number
from rules.errors import InputError
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.nouns import item_noun, name_from
from rules.language.parse import parse
from rules.language.scope import Table
from rules.language.typed import DATE, INTEGER, NUMBER, TEXT, kind
from rules.language.words import GAP

VALUE, TYPED, CALCULATION, DEPENDS = "@value", "@typed", "@calculation", "@depends"
SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
OVER_LISTS = {
    "len": "The number of {}",
    "sum": "A total over {}",
    "min": "The lowest in {}",
    "max": "The highest in {}",
}
_VALUE_WORDS = {"number": "the number", "date": "the date", "text": "the text"}
# Draws conditions inside an amount: (setting, name, label, rows at first, the words on its button).
Conditions = Callable[[Setting, str, str, int, str], tuple[Part, t.Node | None]]


class Recipe(NamedTuple):
    """A function as it is offered: its words, with the type of each argument in its place."""

    label: str
    gives: Field
    pattern: tuple[str | Field, ...]


RECIPES = {
    "years_between": Recipe("Whole years between dates (an age)", INTEGER, ("from", DATE, "to", DATE)),
    "months_between": Recipe("Whole months between dates", INTEGER, ("from", DATE, "to", DATE)),
    "days_between": Recipe("Days between dates", INTEGER, ("from", DATE, "to", DATE)),
    "add_days": Recipe("Some days after a date", DATE, (DATE, "plus", NUMBER, "days")),
    "add_months": Recipe("Some months after a date", DATE, (DATE, "plus", NUMBER, "months")),
    "add_years": Recipe("Some years after a date", DATE, (DATE, "plus", NUMBER, "years")),
    "min": Recipe("The lower of two amounts", NUMBER, (NUMBER, "and", NUMBER)),
    "max": Recipe("The higher of two amounts", NUMBER, (NUMBER, "and", NUMBER)),
    "round": Recipe("An amount, rounded", NUMBER, (NUMBER, "to", NUMBER, "decimal places")),
    "floor": Recipe("An amount, rounded down", INTEGER, (NUMBER,)),
    "ceil": Recipe("An amount, rounded up", INTEGER, (NUMBER,)),
}


def literal_box(setting: Setting, name: str, label: str, spec: Field) -> Built:
    sheet, style = setting.sheet, kind(spec)
    box = sheet.control("box", f"{name}-{style}", label, unit=spec.unit, style=style)
    with sheet.faults_at(box):
        if not (box.value if style == "text" else box.value.strip()):
            raise InputError(f"give {_VALUE_WORDS[style]}")
        if style == "date":
            return Built([box], t.Call("date", (t.Literal(read_date(box.value).isoformat()),)), spec)
        text = shapes.text(box.value).replace("\r\n", "\n")
        return Built([box], t.Literal(text if style == "text" else read_number(typed_number(text, spec.unit))), spec)
    return Built([box], GAP, spec)


def typed_box(setting: Setting, name: str, label: str, wanted: Field) -> Built:
    box = setting.sheet.control("area", f"{name}-typed", label, style="code")
    with setting.sheet.faults_at(box, at_once=bool(box.value)):
        tree = parse(box.value)
        bind(tree, setting.scope, wanted)
        return Built([box], tree, wanted)
    return Built([box], GAP, wanted)


def loop_variable(setting: Setting, name: str, listed: Subject) -> tuple[str, Part]:
    """A name for a list's items, and the field by which a stored expression keeps its own."""
    stored, taken = setting.sheet[f"{name}-as"], setting.scope.names
    is_free = stored.isidentifier() and stored not in taken
    made = stored if is_free else name_from(item_noun(listed.spec, listed.label), taken, "item")
    return made, Part("hidden", f"{name}-as", value=stored)


def _written_values(wanted: Field | None) -> list[Option]:
    if wanted is None:
        return []
    if wanted.type == "boolean":
        return [Option("=true", "Yes"), Option("=false", "No")]
    listed = [Option("=" + json.dumps(choice), choice) for choice in wanted.choices]
    return listed or ([Option(VALUE, _VALUE_WORDS[kind(wanted)])] if kind(wanted) in _VALUE_WORDS else [])


def amount_options(setting: Setting, wanted: Field | None) -> list[Option]:
    """With no type `wanted`, they are the subjects that a condition may start with."""

    def suits(spec: Field) -> bool:
        if wanted is None:
            return not spec.fields or spec.may_be_unknown or spec.may_be_none
        return kind(spec) == kind(wanted)

    listed = _written_values(wanted) + [
        Option(key, each.label, each.heading)
        for key, each in setting.subjects.items()
        if suits(each.spec) and not (wanted and key.startswith(MOVEMENT))
    ]
    if not setting.has_room:
        return listed
    for key, each in setting.subjects.items():
        if each.spec.of and not key.startswith(MOVEMENT):
            functions = list(OVER_LISTS) if suits(NUMBER) else ["min", "max"] if suits(DATE) else []
            listed += [
                Option(f"@{name}:{key}", OVER_LISTS[name].format(each.label), "Over a list") for name in functions
            ]
    for name, term in setting.scope.terms.items():
        if isinstance(term, Table) and suits(term.of):
            listed.append(Option(f"@lookup:{name}", f"The {name.replace('_', ' ')}", "From a table"))
    has_dates = any(part.type == "date" for each in setting.subjects.values() for part in each.spec.parts())
    worked = [(CALCULATION, "A calculation (+ − × ÷)")] if suits(NUMBER) else []
    worked += [
        (f"@{name}", recipe.label)
        for name, recipe in RECIPES.items()
        if suits(recipe.gives) and (has_dates or DATE not in recipe.pattern)
    ]
    worked += [(DEPENDS, "It depends on a condition"), (TYPED, "A typed expression")] if wanted else []
    return listed + [Option(key, words, "Worked out") for key, words in worked]


class Amounts:
    def __init__(self, conditions: Conditions) -> None:
        self.conditions = conditions

    def pick(self, setting: Setting, name: str, label: str, wanted: Field | None) -> Built:
        sheet, listed = setting.sheet, amount_options(setting, wanted)
        if wanted and wanted.type == "text" and sheet[name].startswith('="'):
            sheet[name] = VALUE
        default = VALUE if listed and listed[0].value == VALUE else ""
        key = sheet[name].partition(":")[2] if sheet[name].startswith("@") else sheet[name]
        if key and not key.startswith("=") and key not in setting.subjects and key not in setting.scope.terms:
            return Built(sheet.stranded(name, label, listed), GAP)
        # A pick that no longer suits must not give way unseen to a value that was typed earlier.
        is_stale = sheet.saving and sheet[name] and all(option.value != sheet[name] for option in listed)
        return self.picked(setting, sheet.select(name, label, listed, "" if is_stale else default), wanted)

    def picked(self, setting: Setting, select: Part, wanted: Field | None) -> Built:
        if not select.value:
            setting.sheet.fault(select, "choose one")
            return Built([select], GAP)
        if select.value in setting.subjects:
            subject = setting.subjects[select.value]
            return Built([select], subject.node, subject.spec)
        if select.value.startswith("="):
            return Built([select], t.Literal(json.loads(select.value[1:])), wanted)
        if select.value == VALUE and wanted:
            value = literal_box(setting, select.name, f"{select.label}, {kind(wanted)}", wanted)
            return value._replace(parts=[select, *value.parts])
        inner = self._worked_out(setting.deeper(), select, wanted)
        return inner._replace(parts=[run(select, *inner.parts, style="bracket")])

    def _worked_out(self, setting: Setting, select: Part, wanted: Field | None) -> Built:
        name, label = select.name, select.label
        function, _, of = select.value[1:].partition(":")
        if select.value == TYPED and wanted:
            return typed_box(setting, name, f"{label}, expression", wanted)
        if select.value == CALCULATION:
            return self._calculation(setting, name, label)
        if select.value == DEPENDS:
            return self._depends(setting, name, label, wanted)
        if function == "lookup":
            return self._lookup(setting, name, label, of)
        if of:
            return self._over_list(setting, name, label, function, setting.subjects[of], wanted)
        recipe, parts, arguments = RECIPES[function], list[Part](), list[t.Node]()
        for piece in recipe.pattern:
            if isinstance(piece, str):
                parts.append(said(piece))
            else:
                place = len(arguments) + 1
                argument = self.pick(setting, f"{name}-{place}", f"{label}, part {place}", piece)
                parts += argument.parts
                arguments.append(argument.tree)
        return Built(parts, t.Call(function, tuple(arguments)), recipe.gives)

    def _calculation(self, setting: Setting, name: str, label: str) -> Built:
        """Each step acts on the result so far, as on a pocket calculator."""
        sheet, first = setting.sheet, self.pick(setting, f"{name}-first", f"{label}, start", NUMBER)
        rows, lines, tree = sheet.rows(f"{name}-steps", at_first=1), [run(*first.parts)], first.tree
        for number, row in enumerate(rows, 1):
            step, then = f"{label}, step {number}", "then " if number > 1 else ""
            sign = sheet.select(f"{row}-sign", f"{step}, sign", [Option(key, then + SIGNS[key]) for key in SIGNS])
            operand = self.pick(setting, row, step, NUMBER)
            if not sign.value:
                sheet.fault(sign, "choose one")
            tree = t.Arithmetic(sign.value, tree, operand.tree) if sign.value else GAP
            lines.append(run(run(sign, *operand.parts), remover(row, step), style="row"))
        return Built([*lines, sheet.adder(f"{name}-steps", rows, "Add a step", f"to {label}")], tree, NUMBER)

    def _depends(self, setting: Setting, name: str, label: str, wanted: Field | None) -> Built:
        part, condition = self.conditions(setting, f"{name}-if", f"{label}, if", 1, "Add a condition")
        if condition is None:
            setting.sheet.fault(part, "say what it depends on")
        then, otherwise = (self.pick(setting, f"{name}-{way}", f"{label}, {way}", wanted) for way in ("then", "else"))
        lines = [said("if"), part, run(said("then"), *then.parts), run(said("otherwise"), *otherwise.parts)]
        return Built(lines, t.Conditional(condition or GAP, then.tree, otherwise.tree), wanted)

    def _lookup(self, setting: Setting, name: str, label: str, table: str) -> Built:
        term = setting.scope.terms[table]
        assert isinstance(term, Table)
        plain = [option for option in amount_options(setting, None) if _is_key(setting, option.value)]
        key = self.picked(setting, setting.sheet.select(f"{name}-key", f"{label}, row", plain), None)
        return Built([said("for"), *key.parts], t.Lookup(table, key.tree), term.of)

    def _over_list(
        self, setting: Setting, name: str, label: str, function: str, listed: Subject, wanted: Field | None
    ) -> Built:
        variable, kept = loop_variable(setting, name, listed)
        inner, item = setting.with_item(variable, listed), t.Name(variable)
        gives = DATE if wanted and wanted.type == "date" else NUMBER
        element, lines = Built([], item, INTEGER), [kept]
        if function != "len":
            element = self.pick(inner, f"{name}-of", f"{label}, of", gives)
            lines.append(run(said("of"), *element.parts))
        part, only = self.conditions(inner, f"{name}-only", f"{label}, only", 0, "Count only those where…")
        lines += [said("counting only those where"), part] if part.style else [part]
        loop = t.Comprehension(element.tree, (t.Loop(variable, listed.node, only),))
        unit = element.spec.unit if element.spec else ""
        spec = INTEGER if function == "len" else replace(gives, unit=unit)
        return Built(lines, t.Call(function, (loop if only or element.tree != item else listed.node,)), spec)


def _is_key(setting: Setting, key: str) -> bool:
    spec = setting.subjects[key].spec if key in setting.subjects else TEXT
    return not (key.startswith(MOVEMENT) or spec.of or spec.fields)
