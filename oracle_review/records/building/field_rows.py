"""Fields as rows of a form: the contract's, those inside lists and groups, and those that a relation varies."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from fractions import Fraction
from typing import Any

from oracle_review.records.building.parts import Option, Part, Sheet, button, remover, run, stack
from oracle_review.records.building.values import typed_number
from rules import shapes
from rules.canonical import present
from rules.contract.fields import Field, read_field, read_name
from rules.contract.numbers import numeral, read_number
from rules.errors import InputError, shorten, within
from rules.language.nouns import name_from
from rules.oracle.structured_text import read_json, read_yaml

MAX_NESTING = 12
TYPES = {
    "boolean": "Yes or no",
    "choice": "One of a list",
    "integer": "Whole number",
    "number": "Decimal number",
    "date": "Date",
    "text": "Text",
    "list": "List",
    "group": "Group of fields",
}
_FLAGS = {
    "may_be_unknown": "May be unknown",
    "may_be_none": "May not apply",
    "optional": "A worked step, which a program may leave out",
}
# Each option's label and hint, and the types that have it.
_NUMBERS = {
    "places": ("Decimal places", "", ("number",)),
    "tolerance": ("Tolerance", "An answer this close counts as the same.", ("number",)),
    "relative_tolerance": ("Or a tolerance in %", "", ("number",)),
    "min_length": ("Fewest items", "", ("list",)),
    "max_length": ("Most items", "", ("list",)),
}
Quoter = Callable[[str], list[dict[str, Any]]]


def put_fields(sheet: Sheet, name: str, fields: list[dict[str, Any]]) -> None:
    for row, data in zip(sheet.put_rows(name, len(fields)), fields, strict=True):
        put_field(sheet, row, data)


def put_field(sheet: Sheet, name: str, data: dict[str, Any]) -> None:
    for key, value in data.items():
        if key == "of":
            put_field(sheet, f"{name}-of", value)
        elif key == "fields":
            put_fields(sheet, f"{name}-fields", value)
        elif key == "cites":
            sheet.values.update({f"{name}-cites.{at}": json.dumps(cited) for at, cited in enumerate(value)})
        elif key == "choices":
            lines = (json.dumps(each) if each[0] == '"' or {"\n", "\r"} & set(each) else each for each in value)
            sheet[f"{name}-choices"] = "\n".join(lines)
        else:
            sheet[f"{name}-{key}"] = numeral(read_number(value) * 100) if key == "relative_tolerance" else str(value)


def _choice(line: str) -> Any:
    """One that holds a line break is shown in quotation marks."""
    if line.startswith('"'):
        with suppress(InputError):
            return read_json(line)
    return line


class FieldRows:
    """`quoter` finds a pasted quote in the sources. Without one, no passage can be added."""

    def __init__(self, sheet: Sheet, *, output: bool = False, quoter: Quoter | None = None) -> None:
        self.sheet, self.output, self.quoter = sheet, output, quoter

    def named(
        self, name: str, title: str, adding: str, taken: Collection[str] = (), at_first: int = 1, depth: int = 0
    ) -> tuple[Part, list[dict[str, Any]]]:
        """Some rows, with the data of those that are sound. A name that is left blank is made from the label."""
        sheet, rows = self.sheet, self.sheet.rows(name, at_first=at_first)
        typed, used = [sheet.text(f"{row}-name") for row in rows], set(taken)
        parts, fields = [], []
        for number, (row, own) in enumerate(zip(rows, typed, strict=True), 1):
            label, made = f"{title} {number}", own or name_from(sheet[f"{row}-label"], {*used, *typed})
            part, data = self.field(row, label, depth, made)
            moves = [("up", "↑")] * (number > 1) + [("down", "↓")] * (number < len(rows))
            arrows = [
                button("redraw", f"{way}:{row}", sign, f"Move {label} {way}", says=f"Moved it {way}.")
                for way, sign in moves
            ]
            part.parts.insert(0, run(*arrows, remover(row, label), style="order"))
            parts.append(part)
            if data is not None:
                with sheet.faults_at(part.steps["name"]):
                    if read_name(made) in used:
                        raise InputError("this name is already taken")
                    fields.append(data | {"name": made})
                used.add(made)
        return Part("group", name, f"{title}s", parts=[*parts, sheet.adder(name, rows, adding)]), fields

    def field(self, name: str, title: str, depth: int = 0, made: str = "") -> tuple[Part, dict[str, Any] | None]:
        """Only a field with a name `made` for it needs a label. None stands for an empty or faulty row."""
        sheet, faults = self.sheet, self.sheet.faults
        part = Part("group", name, title, style="field-row", labelled=True)
        steps = part.steps

        def box(key: str, label: str, kind: str = "box", **details: Any) -> Part:
            steps[key] = sheet.control(kind, f"{name}-{key}", label, labelled=True, **details)
            return steps[key]

        types = [Option(*pair) for pair in TYPES.items() if depth < MAX_NESTING or pair[0] not in ("list", "group")]
        steps["type"] = sheet.select(f"{name}-type", "Type", types, labelled=True)
        kind, own, inner = steps["type"].value, sheet.text(f"{name}-name"), dict[str, Any]()
        shown = [box("label", "Label" if made else "Each is called (optional)"), steps["type"]]
        shown[0].placeholder = own and Field("text").title(own)  # What pages show where there is no label.
        if kind in ("integer", "number", "date"):
            style = "date" if kind == "date" else "number"
            ends = ("Earliest", "Latest") if kind == "date" else ("Least", "Greatest")
            shown.append(stack(box("min", ends[0], style=style), box("max", ends[1], style=style), style="boxes whole"))
        if kind in ("integer", "number"):
            shown[-1].parts.append(box("unit", "Unit"))
        if kind == "choice":
            shown.append(box("choices", "Choices", "area", hint="One to a line."))
        part.parts.append(stack(*shown, style="boxes"))
        if kind == "list":
            items, inner["of"] = self.field(f"{name}-of", "Each item", depth + 1)
            part.parts.append(items)
        if kind == "group":
            rows, inner["fields"] = self.named(f"{name}-fields", "Field", "Add a field", depth=depth + 1)
            part.parts.append(rows)
            steps["fields"] = rows
        flags = [key for key in _FLAGS if self.output or key != "optional"]
        ticks = run(*(sheet.control("check", f"{name}-{key}", _FLAGS[key], style="plain") for key in flags))
        part.parts += [ticks] if made else []

        more = [box("meaning", "Meaning", "area")]
        more += (
            [box("name", "Name in programs", hint="Made from the label, if left blank.", placeholder=made)]
            if made
            else []
        )
        more += [box("unit", "Unit")] if "unit" not in steps and sheet[f"{name}-unit"] else []
        for key, (label, hint, having) in _NUMBERS.items():
            if kind in having and (self.output or "tolerance" not in key):
                more.append(box(key, label, hint=hint, style="number"))
        if kind == "text":
            more.append(box("pattern", "Pattern", hint="For an engineer: a regular expression for the whole text."))
        if self.quoter:
            more.append(box("quote", "Paste a quote that it rests on", "area", style="code"))
        cited = self._passages(name)
        part.parts += [*cited, Part("more", name, "Its meaning, and more options", parts=[stack(*more, style="boxes")])]
        part.parts[-1].parts += [] if made else [ticks]
        if filled := sum(bool(each.value) for each in more + ticks.parts * (not made) if each is not steps.get("name")):
            part.parts[-1].label += f" ({filled} filled in)"

        is_named = bool(sheet.text(f"{name}-label") or own)
        if made and not is_named and not kind:
            return part, None
        if made and not is_named:
            sheet.fault(steps["label"], "give it a label")
        if not kind:
            sheet.fault(steps["type"], "choose one")
        if sheet.faults == faults:
            with sheet.faults_at(part):
                data = self._data(name, steps, cited) | inner | {key: True for key in flags if sheet[f"{name}-{key}"]}
                read_field(data, output=self.output)
                return part, data
        return part, None

    def _passages(self, name: str) -> list[Part]:
        kept = []
        for key, sent in self.sheet.values.items():
            if key.startswith(f"{name}-cites."):
                with suppress(InputError):
                    quote = shapes.text(shapes.mapping(read_json(sent)).get("quote"))
                    kept.append(Part("check", key, f"Rests on “{shorten(quote, 200)}”", "on", unit=sent, style="plain"))
        return kept

    def _data(self, name: str, steps: dict[str, Part], cited: list[Part]) -> dict[str, Any]:
        data: dict[str, Any] = {"cites": [read_json(passage.unit) for passage in cited]}
        for key, box in steps.items():
            text = self.sheet.text(box.name)
            if not text or key in ("name", "fields"):
                continue
            with within(key):
                if key == "quote" and self.quoter:
                    data["cites"] += self.quoter(text)
                elif key == "choices":
                    data[key] = [_choice(line.strip()) for line in text.split("\n") if line.strip()]
                elif key == "relative_tolerance":
                    data[key] = numeral(Fraction(read_number(typed_number(text, "%"))) / 100)
                elif key == "pattern":
                    data[key] = box.value.replace("\r\n", "\n")
                else:
                    data[key] = typed_number(text) if box.style == "number" else text
        return shapes.mapping(read_yaml(self.sheet[f"{name}-more"]) or {}) | present(**data)
