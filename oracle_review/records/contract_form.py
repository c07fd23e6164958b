"""The contract as rows of a form: one for each input and output."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from oracle_review.records.building.yaml_text import as_yaml, from_yaml
from oracle_review.web.pages import Form, errors_into, text_area
from rules import shapes
from rules.canonical import present
from rules.contract.fields import read_field, read_name
from rules.errors import InputError, within
from rules.oracle.contract import Contract, read_contract

MAX_ROWS = 200
SIDES = ("inputs", "outputs")
_TYPES = [
    ("boolean", "Yes or no"),
    ("choice", "One of a list"),
    ("integer", "Whole number"),
    ("number", "Decimal number"),
    ("date", "Date"),
    ("text", "Text"),
    ("list", "List"),
    ("group", "Group"),
]
_SIMPLE = ("label", "type", "meaning", "unit", "may_be_unknown", "may_be_none")
_ORDERED = ("integer", "number", "date")


class FieldForm(Form):
    label = forms.CharField(required=False, help_text="As reviewers will read it.")
    name = forms.CharField(required=False, label="Name in programs", help_text="Made from the label if blank.")
    type = forms.ChoiceField(choices=_TYPES)
    choices = forms.CharField(required=False, widget=text_area(3), help_text="One to a line.")
    min = forms.CharField(required=False, label="Least")
    max = forms.CharField(required=False, label="Greatest")
    unit = forms.CharField(required=False)
    meaning = forms.CharField(required=False, widget=text_area(1))
    may_be_unknown = forms.BooleanField(required=False, label="May be unknown")
    may_be_none = forms.BooleanField(required=False, label="May not apply")
    more = forms.CharField(
        required=False,
        label="More options",
        widget=text_area(2, **{"class": "code"}),
        help_text="As in oracle.yaml, one to a line: places: 2, or for a list, of: {type: date}",
    )

    @staticmethod
    def initial_from(data: dict[str, Any]) -> dict[str, Any]:
        own = (*_SIMPLE, "name", "min", "max", "choices")
        rest = {key: value for key, value in data.items() if key not in own}
        return data | {"choices": "\n".join(data.get("choices", [])), "more": as_yaml(rest or None)}

    def field_data(self, *, output: bool) -> dict[str, Any] | None:
        """None for a row that was left empty."""
        typed = self.cleaned_data
        if not typed["name"] and not typed["label"]:
            return None
        with within("name"):
            name = read_name(typed["name"] or re.sub(r"[^a-z0-9]+", "_", typed["label"].lower()).strip("_"))
        with within("more"):
            more = shapes.mapping(from_yaml(typed["more"]) or {})
        limits = {key: typed[key] for key in ("min", "max") if typed["type"] in _ORDERED}
        choices = [line for line in typed["choices"].splitlines() if line.strip() and typed["type"] == "choice"]
        data = more | present(**{key: typed[key] for key in _SIMPLE}, **limits, choices=choices)
        read_field(data, output=output)
        return data | {"name": name}


class ContractForm(Form):
    accepts = forms.CharField(
        required=False,
        label="Accept only inputs where",
        widget=text_area(1, **{"class": "code"}),
        help_text="Optional. A condition on the inputs, such as start <= end",
    )
    note = forms.CharField(required=False, label="Why the change?", widget=text_area())
    after = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, start: dict[str, Any], after: int | None) -> None:
        super().__init__(data, initial={"accepts": start.get("accepts"), "after": after})
        self.rows: dict[str, list[FieldForm]] = {}
        for side in SIDES:
            if data is None:
                initials = [FieldForm.initial_from(field) for field in start.get(side, [])] or [{}]
                self.rows[side] = [
                    FieldForm(prefix=f"{side}-{at}", initial=initial) for at, initial in enumerate(initials)
                ]
            else:
                prefixes = [f"{side}-{at}" for at in range(MAX_ROWS) if f"{side}-{at}-type" in data]
                self.rows[side] = [
                    FieldForm(data, prefix=prefix) for prefix in prefixes if prefix != data.get("without")
                ]
                if data.get("add") == side:
                    last = int(prefixes[-1].partition("-")[2]) if prefixes else -1
                    self.rows[side].append(FieldForm(prefix=f"{side}-{last + 1}"))

    def contract(self) -> Contract:
        fields: dict[str, list[dict[str, Any]]] = {side: [] for side in SIDES}
        for side, rows in self.rows.items():
            for row in filter(FieldForm.is_valid, rows):
                with errors_into(row):
                    fields[side] += filter(None, [row.field_data(output=side == "outputs")])
        if any(row.errors for rows in self.rows.values() for row in rows):
            raise InputError("Some of the fields below need correcting.")
        return read_contract(fields | present(accepts=self.cleaned_data["accepts"]))
