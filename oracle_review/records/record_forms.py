"""A form for each kind of record. Each turns what was typed into the data that a folder would hold."""

from typing import Any, ClassVar

from django import forms

from oracle_review.records.building.yaml_text import as_yaml, from_yaml
from oracle_review.records.citing import CitingFields
from oracle_review.records.reading import Context
from oracle_review.records.value_fields import ExpectedFields, ValueFields
from oracle_review.web.pages import Form, text_area
from rules.canonical import present
from rules.oracle.edits import UNITS
from rules.oracle.records import REFUSED

_BASES = [
    ("stated", "Stated in the source"),
    ("interpretation", "An interpretation of it"),
    ("local", "A local decision (needs no passage)"),
]
_ORIGINS = [
    ("person", "A person"),
    ("model", "A model"),
    ("import", "An import"),
    ("reference", "A reference"),
    ("candidate", "A candidate's output"),
]
_VERBS = [
    ("", "–"),
    ("add", "Add an item"),
    ("remove", "Remove one item"),
    ("reorder", "Reorder the items"),
    ("change_one", "Change one item"),
    ("change_each", "Change each item"),
    ("shift_dates", "Shift all dates"),
]


def _expression(label: str, help_text: str = "", *, required: bool = False, rows: int = 1) -> forms.CharField:
    widget = text_area(rows, spellcheck="false", **{"class": "code"})
    return forms.CharField(label=label, required=required, help_text=help_text, widget=widget)


class RecordForm(Form):
    kind: ClassVar[str]
    plain: ClassVar[tuple[str, ...]] = ()  # Keys whose text goes into the record as it is.

    id = forms.CharField(required=False, label="Id", help_text="Leave it blank to have one made.")
    because = forms.CharField(
        required=False, widget=text_area(), help_text="Why the source requires this, in your own words."
    )
    basis = forms.ChoiceField(choices=_BASES)
    origin_kind = forms.ChoiceField(choices=_ORIGINS, label="First given by")
    origin_name = forms.CharField(required=False, label="Whose name is")
    note = forms.CharField(required=False, label="Why the change?", widget=text_area())
    after = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Any = None, files: Any = None, *, context: Context, start: dict[str, Any], after: int | None = None
    ) -> None:
        origin = start.get("origin", {"kind": "import"})
        initial = {key: start.get(key) for key in ("id", "because", "basis", *self.plain)}
        super().__init__(
            data,
            files,
            initial=initial | {"origin_kind": origin["kind"], "origin_name": origin.get("name"), "after": after},
        )
        self.start, self.rulebook, self.contract = start, context.rulebook, context.rulebook.contract
        self.citing = CitingFields(self, context.sources, start.get("cites", []))
        self.build()

    def build(self) -> None:
        """Add the fields that depend on the contract."""

    def claim(self) -> dict[str, Any]:
        return {}

    def record_data(self) -> dict[str, Any]:
        typed = self.cleaned_data
        return present(
            kind=self.kind,
            **{key: typed[key] for key in ("id", "because", "basis", *self.plain)},
            origin=present(kind=typed["origin_kind"], name=typed["origin_name"]),
            cites=self.citing.read(),
            tags=self.start.get("tags"),
            notes=self.start.get("notes"),
            **self.claim(),
        )

    @property
    def template(self) -> str:
        return f"records/forms/{self.kind}.html"

    @property
    def names(self) -> list[tuple[str, str]]:
        """What an expression may mention."""
        fields = [
            (name, " | ".join(f'"{choice}"' for choice in spec.choices) or spec.type)
            for name, spec in self.contract.fields.items()
        ]
        return fields + [(name, "definition") for name in self.rulebook.scope.terms]


class CaseForm(RecordForm):
    kind = "case"
    plain = ("story", "like")

    story = forms.CharField(
        required=False, widget=text_area(), help_text="Optional. Shown even to those who answer blind."
    )
    refused = forms.BooleanField(required=False, label="A program must refuse this input")

    def build(self) -> None:
        typical = [name for name, definition in self.rulebook.definitions.items() if definition.given]
        typical = list(dict.fromkeys([*typical, *filter(None, [self.start.get("like")])]))
        self.fields["like"] = forms.ChoiceField(
            choices=[("", "–"), *((name, name) for name in typical)],
            required=False,
            label="Like the typical case",
            help_text="It fills in whatever is left blank below.",
            widget=forms.Select if typical else forms.HiddenInput,
        )
        expect = self.start.get("expect")
        self.initial["refused"] = expect == REFUSED
        self.given = ValueFields(self, "given", self.contract.inputs, self.start.get("given"))
        self.expected = ExpectedFields(self, "expect", self.contract.outputs, expect, unknown="It requires “unknown”")

    def claim(self) -> dict[str, Any]:
        return {"given": self.given.read(), "expect": REFUSED if self.cleaned_data["refused"] else self.expected.read()}


class AssertionForm(RecordForm):
    kind = "assertion"
    plain = ("when", "then")

    when = _expression("When", "A condition on the inputs. Leave it blank for always.", rows=2)
    then = _expression("Then", "What must hold of the answer.", required=True, rows=2)


class RelationForm(RecordForm):
    kind = "relation"
    plain = ("when", "then")

    when = _expression("When", "A condition on the inputs. Leave it blank for always.", rows=2)
    then = _expression("Then", "How the two answers relate, using before. and after.", required=True, rows=2)
    vary = _expression(
        "Things that vary", "Extra fields for the condition and change, such as step: {type: integer, min: 1, max: 5}"
    )

    def build(self) -> None:
        inputs, edit = self.contract.inputs, self.start.get("edit", {})
        self.set = ValueFields(self, "set", inputs, self.start.get("set"))
        for name, spec in inputs.items():
            self.fields[f"set-{name}"].label = f"Set {spec.title(name)} to"
            self.fields[f"change-{name}"] = _expression(f"Or calculate {spec.title(name)} as")
            self.initial[f"change-{name}"] = self.start.get("change", {}).get(name)
        lists = [("", "–"), *((name, spec.title(name)) for name, spec in inputs.items() if spec.of)]
        self.fields |= {
            "edit-do": forms.ChoiceField(choices=_VERBS, required=False, label="Do"),
            "edit-list": forms.ChoiceField(choices=lists, required=False, label="In the list"),
            "edit-where": _expression("For an item where", "Call it item, as in item.amount > 0"),
            "edit-to": _expression("Change it to", "Such as item + 1, or for a group, amount: item.amount + 1"),
            "edit-by": _expression("Shift by", "A whole number"),
            "edit-unit": forms.ChoiceField(
                choices=[(unit, unit) for unit in UNITS], required=False, label="Counted in"
            ),
        }
        self.initial.update({f"edit-{key}": value for key, value in edit.items()})
        self.initial["edit-to"] = as_yaml(edit.get("to"))
        varied = {
            field["name"]: {key: value for key, value in field.items() if key != "name"}
            for field in self.start.get("vary", [])
        }
        self.initial["vary"] = as_yaml(varied or None)

    @property
    def changes(self) -> list[tuple[Any, forms.BoundField]]:
        return [(value, self[f"change-{name}"]) for name, value in self.set.items()]

    @property
    def edit_fields(self) -> list[forms.BoundField]:
        has_use = any(part.type in ("list", "date") for spec in self.contract.inputs.values() for part in spec.parts())
        return [self[name] for name in self.fields if name.startswith("edit-") and has_use]

    def claim(self) -> dict[str, Any]:
        typed = self.cleaned_data
        edit = present(
            **{key: typed[f"edit-{key}"] for key in ("do", "list", "where", "by")},
            to=from_yaml(typed["edit-to"], "edit", "to"),
        )
        return {
            "set": self.set.read(),
            "change": present(**{name: typed[f"change-{name}"] for name in self.contract.inputs}),
            "edit": edit | present(unit=typed["edit-do"] == "shift_dates" and typed["edit-unit"]),
            "vary": from_yaml(typed["vary"], "vary"),
        }


class DefinitionForm(RecordForm):
    kind = "definition"
    plain = ("name", "means")

    name = forms.CharField(help_text="Letters, digits and underscores. Other records use it by this name.")
    means = _expression("A term, which means", "An expression, such as age >= 18")
    table = _expression("Or a lookup table", "One row to a line, as key: value", rows=2)
    of = _expression(
        "The type of the table's values", "Needed only for other than numbers or text, such as {type: date}"
    )
    set = _expression("Or a set of codes", "One to a line, as code: label", rows=2)

    def build(self) -> None:
        self.given = ValueFields(self, "given", self.contract.inputs, self.start.get("given"))
        self.initial.update({key: as_yaml(self.start.get(key), lines=key != "of") for key in ("table", "of", "set")})

    def claim(self) -> dict[str, Any]:
        return {key: from_yaml(self.cleaned_data[key], key) for key in ("table", "of", "set")} | {
            "given": self.given.read()
        }


class UnspecifiedForm(RecordForm):
    kind = "unspecified"
    plain = ("covers",)

    covers = _expression("Nothing is required when", "A condition on the inputs.", required=True, rows=2)


class QuestionForm(RecordForm):
    kind = "question"
    plain = ("asks", "covers", "about")

    asks = forms.CharField(label="What does the source leave open?", widget=text_area())
    covers = _expression("Or it arises when", "Optional. A condition on the inputs.")

    def build(self) -> None:
        inputs = [(name, spec.title(name)) for name, spec in self.contract.inputs.items()]
        self.fields["about"] = forms.ChoiceField(
            choices=[("", "–"), *inputs], required=False, label="It is about the input"
        )
        self.fields["because"].help_text = "Optional. Why it matters."


FORMS = {
    form.kind: form for form in (CaseForm, AssertionForm, RelationForm, DefinitionForm, UnspecifiedForm, QuestionForm)
}
