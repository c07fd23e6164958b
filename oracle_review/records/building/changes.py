"""A relation's change as rows: what changes, how, and by how much."""

from typing import Any

from oracle_review.records.building.amounts import literal_box
from oracle_review.records.building.conditions import amounts, group
from oracle_review.records.building.parts import Option, Part, remover, run, said, stack
from oracle_review.records.building.subjects import Built, Setting, Subject
from oracle_review.records.building.values import BLANK, ValueBox
from rules.contract.fields import Field
from rules.contract.values import Values, read_value
from rules.errors import InputError
from rules.language import tree as t
from rules.language.nouns import item_noun, name_from
from rules.language.typed import INTEGER, NUMBER, kind
from rules.language.words import GAP
from rules.language.write import write
from rules.oracle.edits import ITEM, UNITS, Edit

ROWS, DATES = "step", "@dates"
SIGNS = {"+": "is raised by", "-": "is lowered by", "*": "is multiplied by"}
_RANGES = {"any+": "is raised by any amount", "any-": "is lowered by any amount"}
_LIST_VERBS = {
    "add": "gains one {}",
    "remove": "loses one {}",
    "reorder": "is put in another order",
    "change_one": "has one {} changed",
    "change_each": "has every {} changed",
}


def step_for(spec: Field, low: Any, high: Any) -> Field:
    """The amount by which a field may be raised or lowered, which keeps to its places."""
    return Field(spec.type, unit=spec.unit, min=low, max=high, places=spec.places)


def item_targets(setting: Setting, listed: Field) -> dict[str, Subject]:
    names = {name: f"{ITEM}.{name}" for name in listed.item.fields} | {ITEM: ITEM}
    return {name: setting.subjects[key] for name, key in names.items()}


class Changes:
    """Reads the rows. `vary` gains a field for each change "by any amount"."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.sheet = setting, setting.sheet
        self.set: Values = {}
        self.change: dict[str, t.Node] = {}
        self.edit: Edit | None = None
        self.vary: dict[str, Field] = {}
        self.places: dict[str, Part] = {}  # The row for each place at which the engine may find fault.
        rows, lines = self.sheet.rows(ROWS, at_first=1), []
        for number, row in enumerate(rows, 1):
            label = f"Change {number}"
            line = Part("group", row, label)
            line.parts = [run(*self._row(row, label, line))]
            lines.append(run(line, remover(row, label), style="row"))
        lines.append(self.sheet.adder(ROWS, rows, "Add a change"))
        self.part = Part("group", ROWS, "Make this change, and no other", parts=lines, labelled=True, style="clause")
        if not any(self.sheet[row] for row in rows):
            self.sheet.fault(self.part, "choose what changes")

    def _choose(self, name: str, label: str, options: list[Option]) -> Part:
        select = self.sheet.select(name, label, options)
        if not select.value:
            self.sheet.fault(select, "choose one")
        return select

    def _claim(self, place: str, name: str, line: Part) -> None:
        if name in (*self.set, *self.change, self.edit and self.edit.list):
            self.sheet.fault(line, "this is already changed in a row above", at_once=True)
        elif place == "edit" and self.edit:
            self.sheet.fault(line, "a relation changes one list, or all dates; write another for this", at_once=True)
        self.places[place] = line

    def _row(self, row: str, label: str, line: Part) -> list[Part]:
        inputs = self.setting.scope.inputs
        listed = [Option(name, spec.title(name)) for name, spec in inputs.items()]
        if any(part.type == "date" for spec in inputs.values() for part in spec.parts()):
            listed.append(Option(DATES, "Every date"))
        what = self.sheet.select(row, f"{label}: what", listed)
        if not what.value:
            return self.sheet.stranded(row, what.label, listed) if self.sheet[row] else [what]
        if what.value == DATES:
            return [what, *self._shift(row, label, line)]
        name, target = what.value, self.setting.subjects[what.value]
        spec, verbs = target.spec, {"set": "is set to"}
        if spec.of:
            verbs = {verb: words.format(item_noun(spec, target.label)) for verb, words in _LIST_VERBS.items()} | verbs
        verbs |= (SIGNS | _RANGES if spec.is_numeric else {}) | {"=": "is worked out as"}
        twins = [option for option in listed if option.value != name and option.value in inputs]
        twins = [option for option in twins if kind(inputs[option.value]) == kind(spec)]
        verbs |= {"swap": "is swapped with"} if twins else {}
        verb = self._choose(f"{row}-verb", f"{label}: how", [Option(*pair) for pair in verbs.items()])
        if not verb.value:
            return [what, verb]
        place = "edit" if verb.value in _LIST_VERBS else f"set-{name}" if verb.value == "set" else f"change-{name}"
        self._claim(place, name, line)
        if verb.value in _LIST_VERBS:
            return [what, verb, *self._edit(row, label, verb.value, name)]
        if verb.value == "set":
            return [what, verb, self._set(row, label, name, spec)]
        if verb.value == "swap":
            other = self._choose(f"{row}-with", f"{label}: with", twins)
            if other.value:
                self._claim(f"change-{other.value}", other.value, line)
                self.change |= {name: t.Name(other.value), other.value: t.Name(name)}
            return [what, verb, other]
        new = self._new_value(self.setting, row, label, verb.value, target)
        self.change[name] = new.tree
        return [what, verb, run(*new.parts)]

    def _set(self, row: str, label: str, name: str, spec: Field) -> Part:
        box = ValueBox(self.sheet, f"{row}-set.{name}", f"{label}: value", spec, labelled=False)
        with self.sheet.faults_at(box.part):
            if (value := box.read()) is BLANK:
                raise InputError("give the new value")
            self.set[name] = read_value(spec, value)
        return box.part

    def _new_value(self, setting: Setting, row: str, label: str, verb: str, target: Subject) -> Built:
        if verb in _RANGES:
            return self._any_amount(row, label, verb[-1], target)
        new = amounts.pick(setting, f"{row}-to", f"{label}: value", NUMBER if verb == "*" else target.spec)
        return new if verb == "=" else new._replace(tree=t.Arithmetic(verb, target.node, new.tree))

    def _any_amount(self, row: str, label: str, sign: str, target: Subject) -> Built:
        low, high = (
            literal_box(self.setting, f"{row}-{end}", f"{label}: {end}", target.spec) for end in ("from", "to")
        )
        kept, taken = self.sheet.control("hidden", f"{row}-as", ""), [*self.setting.scope.names, *self.vary]
        made = name_from(f"{'rise' if sign == '+' else 'fall'} in {write(target.node).rpartition('.')[2]}", taken)
        name = kept.value if kept.value.isidentifier() and kept.value not in taken else made
        ends = [end.tree.value if isinstance(end.tree, t.Literal) else None for end in (low, high)]
        self.vary[name] = step_for(target.spec, *ends)
        for end, value in zip((low, high), ends, strict=True):
            if value is not None:
                with self.sheet.faults_at(end.parts[0]):
                    read_value(step_for(target.spec, ends[0], None), value)
        parts = [kept, said("from"), *low.parts, said("to"), *high.parts]
        return Built(parts, t.Arithmetic(sign, target.node, t.Name(name)))

    def _shift(self, row: str, label: str, line: Part) -> list[Part]:
        self._claim("edit", DATES, line)
        way = self._choose(f"{row}-verb", f"{label}: how", [Option(w, f"moves {w} by") for w in ("later", "earlier")])
        by = amounts.pick(self.setting, f"{row}-to", f"{label}: value", INTEGER)
        unit = self._choose(f"{row}-unit", f"{label}: unit", [Option(unit, unit) for unit in UNITS])
        count = t.Negative(by.tree) if way.value == "earlier" else by.tree
        self.edit = Edit("shift_dates", by=count, unit=unit.value or "…")
        return [way, run(*by.parts, unit)]

    def _edit(self, row: str, label: str, verb: str, name: str) -> list[Part]:
        self.edit = Edit(verb, name)
        if verb == "reorder":
            return []
        listed = self.setting.subjects[name]
        inner = self.setting.with_item(ITEM, listed).deeper()
        adding = "Only those where…" if verb == "change_each" else "Only one where…"
        part, where = group(inner, f"{row}-where", f"{label}, where", 0, adding)
        lines = [said("where"), part] if part.style else [part]
        to: dict[str, t.Node] = {}
        if verb.startswith("change"):
            lines += [said("so that"), self._item_changes(inner, f"{row}-field", label, listed.spec, to)]
        self.edit = Edit(verb, name, where, to)
        return [stack(*lines)]

    def _item_changes(self, setting: Setting, name: str, label: str, listed: Field, to: dict[str, t.Node]) -> Part:
        targets, rows, lines = item_targets(setting, listed), self.sheet.rows(name, at_first=1), []
        for number, row in enumerate(rows, 1):
            title = f"{label}, field {number}"
            offered = [key for key in targets if key != ITEM or not listed.item.fields or self.sheet[row] == ITEM]
            parts = [self._choose(row, f"{title}: what", [Option(key, targets[key].label) for key in offered])]
            if target := targets.get(key := parts[0].value):
                if key in to:
                    self.sheet.fault(parts[0], "this is already changed in a row above", at_once=True)
                verbs = {"=": "is set to"} | (SIGNS | _RANGES if target.spec.is_numeric else {})
                verb = self._choose(f"{row}-verb", f"{title}: how", [Option(*pair) for pair in verbs.items()])
                new = self._new_value(setting, row, title, verb.value, target) if verb.value else Built([], GAP)
                parts, to[key] = [*parts, verb, run(*new.parts)], new.tree
            lines.append(run(run(*parts), remover(row, title), style="row"))
        adder = self.sheet.adder(name, rows, "Change another field", f"in {label}")
        part = Part("group", name, f"{label}, fields", parts=[*lines, adder], style="within")
        if not rows:
            self.sheet.fault(part, "say what changes")
        return part
