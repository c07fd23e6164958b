"""Form fields for one value of a contract's field. They give raw data, and the engine does the validating."""

import json
from typing import Any

import yaml
from django import forms
from django.utils.text import capfirst

from oracle_review.web.pages import text_area
from rules.contract.fields import Field
from rules.contract.patterns import matches
from rules.contract.values import NONE, value_to_data
from rules.errors import InputError, within
from rules.language.words import field_words
from rules.oracle.structured_text import read_yaml

BLANK: Any = object()  # Left empty, which is not the same as unknown.


def as_yaml(data: Any, *, lines: bool = False) -> str:
    if data is None:
        return ""
    text = yaml.safe_dump(
        data, allow_unicode=True, sort_keys=False, default_flow_style=False if lines else None, width=1000
    )
    return text.removesuffix("...\n").strip()


def from_yaml(text: str, *place: str) -> Any:
    with within(*place):
        return read_yaml(text)


def options(spec: Field, unknown: str = "Unknown") -> list[tuple[str, str]]:
    """What can be picked from a list, each as the JSON of its data."""
    listed: list[tuple[Any, str]] = [(True, "Yes"), (False, "No")] if spec.type == "boolean" else []
    listed += [(choice, choice) for choice in spec.choices]
    if spec.type == "text" and (not spec.pattern or matches("", spec.pattern)):
        listed.append(("", "Empty text"))
    if spec.may_be_unknown:
        listed.append((None, unknown))
    if spec.may_be_none:
        listed.append((value_to_data(spec, NONE), "Does not apply"))
    return [(json.dumps(data), label) for data, label in listed]


def is_picked(spec: Field) -> bool:
    return spec.type in ("boolean", "choice")


def _example(spec: Field) -> str:
    if spec.of:
        return f"[{_example(spec.of)}, …]"
    return (
        "{" + ", ".join(f"{name}: {_example(inner)}" for name, inner in spec.fields.items()) + "}"
        if spec.fields
        else "…"
    )


class ValueField:
    """A list to pick from, or a box to type in with a list of the states that typing cannot express."""

    def __init__(
        self,
        form: forms.BaseForm,
        name: str,
        label: str,
        spec: Field,
        initial: Any = BLANK,
        *,
        unknown: str = "Unknown",
    ) -> None:
        self.form, self.name, self.spec = form, name, spec
        self.pick_name = name if is_picked(spec) else f"{name}-state"
        listed = options(spec, unknown)
        written = "" if initial is BLANK else json.dumps(initial)
        cannot_be_typed = is_picked(spec) or initial in (None, "", {"none": True})
        if written and written not in dict(listed) and cannot_be_typed:  # As in a case that must be refused.
            listed.append((written, f"{written} (outside the contract)"))
        picked = written if written in dict(listed) else ""
        if listed:
            form.fields[self.pick_name] = forms.ChoiceField(
                choices=[("", "–" if is_picked(spec) else "As typed"), *listed],
                required=False,
                initial=picked,
                label=label if is_picked(spec) else f"{label}, if not typed",
                help_text=spec.meaning if is_picked(spec) else "",
            )
        if not is_picked(spec):
            form.fields[name] = self._typed(label, None if picked or initial is BLANK else initial)

    def _typed(self, label: str, initial: Any) -> forms.CharField:
        spec, nested = self.spec, bool(self.spec.of or self.spec.fields)
        hint = f"Write it as {_example(spec)}" if nested else "Such as 2026-03-31" if spec.type == "date" else ""
        help_text = ". ".join(
            filter(None, ["" if nested else capfirst(field_words(spec)), spec.meaning.rstrip("."), hint])
        )
        several_lines = nested or "\n" in str(initial)
        return forms.CharField(
            label=label,
            required=False,
            strip=spec.type != "text",
            initial=json.dumps(initial, ensure_ascii=False) if nested and initial is not None else initial,
            help_text=help_text,
            widget=text_area(3) if several_lines else forms.TextInput({"autocomplete": "off"}),
        )

    @property
    def main(self) -> forms.BoundField:
        return self.form[self.name]

    @property
    def state(self) -> forms.BoundField | None:
        return self.form[self.pick_name] if self.pick_name != self.name and self.pick_name in self.form.fields else None

    def read(self) -> Any:
        data = self.form.cleaned_data
        if data.get(self.pick_name):
            if self.state and data.get(self.name):
                raise InputError("type a value or pick from the list below it, not both", *self.name.split("-"))
            return json.loads(data[self.pick_name])
        if is_picked(self.spec) or not data.get(self.name):
            return BLANK
        if self.spec.of or self.spec.fields:
            return from_yaml(data[self.name], *self.name.split("-"))
        return data[self.name].replace("\r\n", "\n")


class ValueFields(dict[str, ValueField]):
    def __init__(
        self, form: forms.BaseForm, prefix: str, specs: dict[str, Field], initial: Any = None, **wording: str
    ) -> None:
        given = initial if isinstance(initial, dict) else {}
        for name, spec in specs.items():
            self[name] = ValueField(form, f"{prefix}-{name}", spec.title(name), spec, given.get(name, BLANK), **wording)

    def read(self) -> dict[str, Any]:
        return {name: value for name, field in self.items() if (value := field.read()) is not BLANK}
