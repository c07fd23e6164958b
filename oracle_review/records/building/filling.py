"""A stored expression as the builder's fields. It is shown so only where the builder gives back the very same text."""

import json
from collections.abc import Callable
from dataclasses import replace

from oracle_review.records.building.amounts import CALCULATION, DEPENDS, OVER_LISTS, SIGNS, TYPED, VALUE
from oracle_review.records.building.conditions import GROUP, amounts, condition
from oracle_review.records.building.parts import Sheet
from oracle_review.records.building.subjects import MOVEMENT, Setting
from rules.contract.fields import Field
from rules.contract.numbers import is_number, numeral
from rules.errors import InputError
from rules.language import tree as t
from rules.language.parse import parse
from rules.language.scope import Scope
from rules.language.verbs import OUTCOMES, outcome_in
from rules.language.write import write

MAX_NODES = 200  # Fewer than a form holds rows.


def _joined(tree: t.Node) -> tuple[str, tuple[t.Node, ...]]:
    match tree:
        case t.Logic(operator, operands):
            return operator, operands
        case t.Not(t.Logic("or", operands)):
            return "none", operands
        case t.Not(t.Name() | t.Member() | t.Lookup() | t.Call("any")):
            return "and", (tree,)
        case t.Not(operand):
            return "none", (operand,)
    return "and", (tree,)


class _Filler:
    def __init__(self, scope: Scope) -> None:
        self.sheet, self.scope = Sheet(), scope

    def group(self, name: str, tree: t.Node | None) -> None:
        self.sheet[f"{name}-join"], operands = _joined(tree) if tree else ("and", ())
        for row, operand in zip(self.sheet.put_rows(name, len(operands)), operands, strict=True):
            self.condition(row, operand)

    def condition(self, name: str, tree: t.Node) -> None:
        if _joined(tree) != ("and", (tree,)):
            self.sheet[name] = GROUP
            self.group(f"{name}-group", tree)
        elif isinstance(tree, t.Compare) and (found := outcome_in(tree)) and found[0].tree(*found[1:]) == tree:
            outcome, subject, by = found
            self.sheet[name] = MOVEMENT + write(subject)
            self.sheet[f"{name}-verb"] = next(key for key in OUTCOMES if OUTCOMES[key] == outcome)
            if by:
                self.amount(f"{name}-to", by)
        else:
            subject, self.sheet[f"{name}-verb"] = self.test(name, tree)
            self.amount(name, subject)

    def test(self, name: str, tree: t.Node) -> tuple[t.Node, str]:
        """Fills in what follows the verb, and gives the subject and the verb."""
        match tree:
            case t.Not(t.Call("any", (t.Comprehension(test, (loop,)),))):
                return self.quantified(name, test, loop), "@no"
            case t.Call("any" | "all" as function, (t.Comprehension(test, (loop,)),)):
                return self.quantified(name, test, loop), "@some" if function == "any" else "@every"
            case t.Not(operand):
                return operand, "no"
            case t.IsState(operand, state, negated):
                return operand, f"is{' not' * negated}:{state}"
            case t.Compare("==", left, t.Literal(bool() as value)):
                return left, "=yes" if value else "=no"
            case t.Compare("in" | "not in" as way, left, t.Items(items)):
                self.among(f"{name}-among", items)
                return left, way
            case t.Compare("in" | "not in" as way, left, t.Name(term)) if term in self.scope.terms:
                return left, f"{way}:{term}"
            case t.Compare("in" | "not in" as way, item, holder):
                self.amount(f"{name}-to", item)
                return holder, "contains" if way == "in" else "lacks"
            case t.Compare(verb, left, right) | t.Call("starts_with" as verb, (left, right)):
                self.amount(f"{name}-to", right)
                return left, verb.removesuffix("_with")
            case t.Chain((low, high)):
                self.amount(f"{name}-from", low.left)
                self.amount(f"{name}-to", high.right)
                return low.right, "between"
        return tree, "yes"

    def quantified(self, name: str, test: t.Node, loop: t.Loop) -> t.Node:
        self.sheet[f"{name}-as"] = loop.variable
        self.group(f"{name}-where", test)
        self.group(f"{name}-only", loop.condition)
        return loop.over

    def among(self, name: str, items: tuple[t.Node, ...]) -> None:
        texts = [item.value for item in items if isinstance(item, t.Literal) and isinstance(item.value, str)]
        self.sheet[f"{name}-order"], self.sheet[f"{name}-stored"] = json.dumps(texts), "on"
        for row, item in zip(self.sheet.put_rows(name, len(items)), items, strict=True):
            self.amount(row, item)

    def amount(self, name: str, tree: t.Node) -> None:
        self.sheet[name] = self.kind_of_amount(name, tree)

    def kind_of_amount(self, name: str, tree: t.Node) -> str:
        sheet = self.sheet
        match tree:
            case t.Literal(str() | bool() as value):
                sheet[f"{name}-text"] = "" if "\r" in str(value) else str(value)
                return "=" + json.dumps(value)
            case t.Literal(value) | t.Negative(t.Literal(value)) if is_number(value):
                sheet[f"{name}-number"] = numeral(-value if isinstance(tree, t.Negative) else value)
                return VALUE
            case t.Call("date", (t.Literal(str() as day),)):
                sheet[f"{name}-date"] = day
                return VALUE
            case t.Lookup(table, key):
                self.amount(f"{name}-key", key)
                return f"@lookup:{table}"
            case t.Arithmetic(sign) if sign in SIGNS:
                self.calculation(name, tree)
                return CALCULATION
            case t.Conditional(test, then, otherwise):
                self.group(f"{name}-if", test)
                self.amount(f"{name}-then", then)
                self.amount(f"{name}-else", otherwise)
                return DEPENDS
            case t.Call(function, (t.Comprehension(element, (loop,)),)):
                sheet[f"{name}-as"] = loop.variable
                self.amount(f"{name}-of", element)
                self.group(f"{name}-only", loop.condition)
                return f"@{function}:{write(loop.over)}"
            case t.Call(function, (listed,)) if function in OVER_LISTS:
                sheet[f"{name}-as"] = sheet[f"{name}-of"] = "each"
                return f"@{function}:{write(listed)}"
            case t.Call(function, arguments):
                for place, argument in enumerate(arguments, 1):
                    self.amount(f"{name}-{place}", argument)
                return f"@{function}"
        return write(tree)

    def calculation(self, name: str, tree: t.Node) -> None:
        steps: list[t.Arithmetic] = []
        while isinstance(tree, t.Arithmetic) and tree.operator in SIGNS:
            steps.insert(0, tree)
            tree = tree.left
        self.amount(f"{name}-first", tree)
        for row, step in zip(self.sheet.put_rows(f"{name}-steps", len(steps)), steps, strict=True):
            self.sheet[f"{row}-sign"] = step.operator
            self.amount(row, step.right)


def _keep_if_same(setting: Setting, filler: _Filler, tree: t.Node, read: Callable[[Setting], t.Node | None]) -> bool:
    trial = Sheet(dict(filler.sheet.values))
    try:
        again = read(replace(setting, sheet=trial))
    except InputError:
        return False
    if again is None or trial.faults or write(again) != write(tree):
        return False
    setting.sheet.values.update(filler.sheet.values)
    return True


def _is_small(tree: t.Node) -> bool:
    return sum(1 for _ in tree.walk()) <= MAX_NODES


def _as_typed(sheet: Sheet, name: str, text: str) -> None:
    sheet[name], sheet[f"{name}-typed"] = TYPED, text


def fill_group(setting: Setting, name: str, text: str) -> bool:
    """A row that does not fit is kept as typed text. Says whether any did fit."""
    sheet = setting.sheet
    try:
        tree = parse(text)
    except InputError:
        tree = None
    if tree is None or not _is_small(tree):
        _as_typed(sheet, sheet.put_rows(name, 1)[0], text)
        return False
    sheet[f"{name}-join"], operands = _joined(tree)
    rows = sheet.put_rows(name, len(operands))
    return sum(_fill_row(setting, row, operand) for row, operand in zip(rows, operands, strict=True)) > 0


def _fill_row(setting: Setting, name: str, tree: t.Node) -> bool:
    filler = _Filler(setting.scope)
    filler.condition(name, tree)
    if not (fits := _keep_if_same(setting, filler, tree, lambda trial: condition(trial, name, "")[1])):
        _as_typed(setting.sheet, name, write(tree))
    return fits


def fill_amount(setting: Setting, name: str, text: str, wanted: Field) -> bool:
    filler = _Filler(setting.scope)
    try:
        filler.amount(name, tree := parse(text))
        fits = _is_small(tree) and _keep_if_same(
            setting, filler, tree, lambda trial: amounts.pick(trial, name, "", wanted).tree
        )
    except InputError:
        fits = False
    if not fits:
        _as_typed(setting.sheet, name, text)
    return fits
