"""A stored relation's change, as the fields of its rows."""

from typing import Any

from oracle_review.records.building.changes import DATES, ROWS, SIGNS, item_targets, step_for
from oracle_review.records.building.filling import fill_amount, fill_group
from oracle_review.records.building.subjects import Setting, Subject
from oracle_review.records.building.values import put_value
from rules.contract.fields import Field
from rules.contract.numbers import numeral
from rules.errors import InputError
from rules.language import tree as t
from rules.language.parse import parse
from rules.language.typed import INTEGER, NUMBER
from rules.language.words import GAP
from rules.language.write import write
from rules.oracle.edits import ITEM


class _Filler:
    def __init__(self, setting: Setting, ranges: dict[str, Field]) -> None:
        self.setting, self.sheet, self.ranges = setting, setting.sheet, ranges
        self.rows = self.sheet[f"{ROWS}-rows"].split()
        self.used: set[str] = set()

    def row(self, what: str, verb: str = "") -> str:
        self.rows.append(str(max((int(key) for key in self.rows if key.isdecimal()), default=-1) + 1))
        row, self.sheet[f"{ROWS}-rows"] = f"{ROWS}-{self.rows[-1]}", " ".join(self.rows)
        self.sheet[row], self.sheet[f"{row}-verb"] = what, verb
        return row

    def new_value(self, setting: Setting, row: str, target: Subject, text: str) -> None:
        verb, spec = "=", target.spec
        match _parsed(text):
            case t.Arithmetic(sign, left, by) if left == target.node and sign in SIGNS and spec.is_numeric:
                verb, text = sign, write(by)
        step = self.ranges.get(text)
        if step and verb in "+-" and None not in (step.min, step.max) and step == step_for(spec, step.min, step.max):
            ends = {f"{row}-from-number": numeral(step.min), f"{row}-to-number": numeral(step.max)}
            self.sheet.values.update(ends | {f"{row}-as": text, f"{row}-verb": f"any{verb}"})
            self.used.add(text)
            return
        self.sheet[f"{row}-verb"] = verb
        fill_amount(setting, f"{row}-to", text, NUMBER if verb == "*" else spec)

    def edit(self, edit: dict[str, Any]) -> None:
        if edit["do"] == "shift_dates":
            by = _parsed(edit.get("by", ""))
            row = self.row(DATES, "earlier" if isinstance(by, t.Negative) else "later")
            self.sheet[f"{row}-unit"] = edit.get("unit", "days")
            text = write(by.operand) if isinstance(by, t.Negative) else edit.get("by", "")
            fill_amount(self.setting, f"{row}-to", text, INTEGER)
            return
        row, listed = self.row(edit.get("list", "?"), edit["do"]), self.setting.subjects.get(edit.get("list", ""))
        if not listed or not listed.spec.of:
            return
        inner = self.setting.with_item(ITEM, listed).deeper()
        if edit.get("where"):
            fill_group(inner, f"{row}-where", edit["where"])
        to = edit.get("to") or {}
        changes, targets = to if isinstance(to, dict) else {ITEM: to}, item_targets(inner, listed.spec)
        for line, (name, text) in zip(self.sheet.put_rows(f"{row}-field", len(changes)), changes.items(), strict=True):
            self.sheet[line] = name
            if name in targets:
                self.new_value(inner, line, targets[name], str(text))


def _parsed(text: str) -> t.Node:
    try:
        return parse(text)
    except InputError:
        return GAP


def fill_changes(setting: Setting, data: dict[str, Any], ranges: dict[str, Field]) -> set[str]:
    """Add rows for a relation's data. Gives those `ranges` that a row shows as "by any amount"."""
    filler, inputs, change = _Filler(setting, ranges), setting.scope.inputs, data.get("change", {})
    for name, value in data.get("set", {}).items():
        row = filler.row(name, "set")
        if name in inputs:
            put_value(setting.sheet, f"{row}-set.{name}", inputs[name], value)
    for name, text in change.items():
        if name not in inputs:
            filler.row(name)
        elif text == name or change.get(text) != name:
            filler.new_value(setting, filler.row(name), setting.subjects[name], text)
        elif name < text:
            setting.sheet[f"{filler.row(name, 'swap')}-with"] = text
    if data.get("edit"):
        filler.edit(data["edit"])
    return filler.used
