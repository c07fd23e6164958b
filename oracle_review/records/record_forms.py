"""A form for each kind of record. Each turns what was entered into the data that a folder would hold."""

from collections.abc import Mapping
from typing import Any

from django import forms

from oracle_review.oracles.models import Oracle
from oracle_review.records.building.definition_form import DefinitionForm
from oracle_review.records.building.record_form import ALWAYS, RecordForm
from oracle_review.records.building.relation_form import RelationForm
from oracle_review.records.stored.forms import STATE_FORMS
from oracle_review.records.value_fields import ExpectedFields, ValueFields
from oracle_review.web.pages import text_area
from rules.errors import Problems
from rules.language.words import GAP
from rules.oracle import records
from rules.oracle.records import REFUSED


class CaseForm(RecordForm):
    kind = "case"
    plain = ("story", "like")

    story = forms.CharField(
        required=False, widget=text_area(), help_text="Optional. Shown even to those who answer blind."
    )
    refused = forms.BooleanField(required=False, label="A program must refuse this input")
    held_back = forms.BooleanField(
        required=False,
        label="Hold it back from engineers and agents",
        help_text="They learn only how many held-back cases a program fails. This can be chosen only now.",
    )

    def build(self) -> None:
        typical = [name for name, definition in self.rulebook.definitions.items() if definition.given]
        typical = list(dict.fromkeys([*typical, *filter(None, [self.start.get("like")])]))
        self.fields["like"] = forms.ChoiceField(
            choices=[("", "–"), *((name, name.replace("_", " ")) for name in typical)],
            required=False,
            label="Like the typical case",
            help_text="It fills in whatever is left blank below.",
            widget=forms.Select if typical else forms.HiddenInput,
        )
        expect = self.start.get("expect")
        self.initial["refused"] = expect == REFUSED
        self.given = ValueFields(self, "given", self.contract.inputs, self.start.get("given"))
        self.expected = ExpectedFields(self, "expect", self.contract.outputs, expect, unknown="It requires “unknown”")
        if self.sheet["expect"]:
            self.parts = [self.watch("expect", self.script_box("expect", "A looser expectation"))]

    def claim(self) -> dict[str, Any]:
        values, problems = {}, Problems()
        for key, fields in (("given", self.given), ("expect", self.expected)):
            with problems.at():
                values[key] = fields.read()
        if not self.cleaned_data["like"] and not problems.found:
            for name in self.contract.inputs.keys() - values["given"].keys():
                problems.add("this is left out, and a case gives every input", "given", name)
        problems.raise_any()
        loose = self.scripted("expect") or {}
        expect = values["expect"] | loose if isinstance(loose, dict) else loose
        return values | {"expect": REFUSED if self.cleaned_data["refused"] else expect}


class AssertionForm(RecordForm):
    kind = "assertion"

    def build(self) -> None:
        scope = self.rulebook.scope
        self.when = self.clause(scope, "when", "When", self.start.get("when"), hint=ALWAYS)
        self.then = self.clause(scope.judging(), "then", "Then", self.start.get("then"), required=True)
        self.parts = [self.when.part, self.then.part]

    def claim(self) -> dict[str, Any]:
        return {"when": self.when.text, "then": self.then.text}

    def so_far(self) -> records.Record:
        return records.Assertion(id="", when=self.when.tree, then=self.then.tree or GAP)


class ReferenceForm(RecordForm):
    """The code is text in the form, which keeps it across redraws as a chosen file would not be."""

    kind = "reference"
    plain = ("candidate", "code")

    candidate = forms.CharField(
        label="Its file and function", help_text="As in rule.py:decide, rule.js:decide, rule.sql or rule.dmn."
    )
    code = forms.CharField(label="Its code", strip=False, widget=text_area(12, spellcheck="false", **{"class": "code"}))

    def build(self) -> None:
        stored = self.start.get("covers")
        self.covers = self.clause(self.rulebook.scope, "covers", "It may supply answers when", stored, hint=ALWAYS)
        self.parts = [self.covers.part]

    def claim(self) -> dict[str, Any]:
        return {"covers": self.covers.text}

    def so_far(self) -> records.Record:
        name = self["candidate"].value() or "above"
        return records.Reference(id="", candidate=name, code="", covers=self.covers.tree)


class UnspecifiedForm(RecordForm):
    kind = "unspecified"

    def build(self) -> None:
        stored = self.start.get("covers")
        self.covers = self.clause(self.rulebook.scope, "covers", "Nothing is required when", stored, required=True)
        self.parts = [self.covers.part]

    def claim(self) -> dict[str, Any]:
        return {"covers": self.covers.text}

    def so_far(self) -> records.Record:
        return records.Unspecified(id="", covers=self.covers.tree or GAP)


class QuestionForm(RecordForm):
    kind = "question"
    plain = ("asks", "about")

    asks = forms.CharField(label="What does the source leave open?", widget=text_area())

    def build(self) -> None:
        inputs = [(name, spec.title(name)) for name, spec in self.contract.inputs.items()]
        self.fields["about"] = forms.ChoiceField(
            choices=[("", "–"), *inputs], required=False, label="It is about the input"
        )
        self.fields["because"].help_text = "Optional. Why it matters."
        stored = self.start.get("covers")
        self.covers = self.clause(self.rulebook.scope, "covers", "Or it arises when", stored, hint="Optional.")
        self.parts = [self.covers.part]

    def claim(self) -> dict[str, Any]:
        return {"covers": self.covers.text}

    def so_far(self) -> records.Record | None:
        asks = self["asks"].value() or "…"
        return records.Question(id="", asks=asks, covers=self.covers.tree) if self.covers.tree else None


FORMS = {
    form.kind: form
    for form in (CaseForm, AssertionForm, RelationForm, DefinitionForm, ReferenceForm, UnspecifiedForm, QuestionForm)
}


def forms_of(oracle: Oracle) -> Mapping[str, type[RecordForm]]:
    return STATE_FORMS if oracle.is_state else FORMS
