"""A form for each kind of record in a state oracle."""

from contextlib import suppress
from typing import Any

import yaml
from django import forms

from oracle_review.records.building.record_form import RecordForm
from oracle_review.records.stored.table_form import TableForm
from oracle_review.web.pages import read_upload, text_area
from rules.errors import InputError, within
from rules.oracle.records import Record
from rules.oracle.stored.gold_files import ENDINGS, read_gold_file
from rules.oracle.stored.records import gold_in
from rules.oracle.stored.scenario import Scenario
from rules.oracle.structured_text import read_yaml
from rules.state.scenarios.reading import read_declaration

_COVERED_BY = "The other check that covers it"
_OUTLINE = """\
each: TABLE
enters: {name: COLUMN}
steps:
  - name: create
    do:
      - open: /new
      - {fill: Name, with: "{name}"}
      - press: Save
      - expect: Saved
    stores: [TABLE]
"""


class GoldForm(RecordForm):
    kind = "gold"

    file = forms.FileField(
        label="The gold database",
        widget=forms.FileInput({"accept": ",".join(ENDINGS)}),
        help_text="A SQLite file, or the SQL that makes one. It must not come from the application under test.",
    )

    def build(self) -> None:
        if "tables" in self.start:
            self.fields["file"].required = False
            self.fields["file"].help_text += " Choose none to keep the data as it is."

    def claim(self) -> dict[str, Any]:
        if (file := self.cleaned_data["file"]) is None:
            return {"tables": self.start["tables"]}
        with within("file"):
            return {"tables": read_gold_file(read_upload(file))}


class ExclusionForm(RecordForm):
    kind = "exclusion"
    plain = ("table", "column", "covered_by")

    table = forms.CharField(widget=forms.TextInput({"list": "gold-tables"}), help_text="It may be in the store alone.")
    column = forms.CharField(required=False, help_text="Leave it blank to leave out the whole table.")
    covered_by = forms.CharField(label=_COVERED_BY, widget=text_area())

    def build(self) -> None:
        self.tables = list(gold_in(self.rulebook.terms))
        self.fields["because"].help_text = "Why it is not compared."


class SideEffectForm(RecordForm):
    kind = "side_effect"
    plain = ("name", "what", "table", "covered_by")

    name = forms.CharField(help_text="Something that happens outside the database, such as an email.")
    what = forms.CharField(required=False, label="What happens", widget=text_area())
    table = forms.ChoiceField(required=False, label="The table that queues it")
    covered_by = forms.CharField(required=False, label=f"Or, if none does: {_COVERED_BY.lower()}", widget=text_area())

    def build(self) -> None:
        tables = [(name, name) for name in gold_in(self.rulebook.terms)]
        self.fields["table"].choices = [("", "–"), *tables]  # type: ignore[attr-defined]


class ScenarioForm(RecordForm):
    """Engineers write these, and see beside them the words that reviewers get."""

    kind = "scenario"

    declares = forms.CharField(
        label="What is entered, and the steps",
        strip=False,
        widget=text_area(14, spellcheck="false", **{"class": "code"}),
        help_text="In YAML, as under `declares` in a folder.",
    )

    def build(self) -> None:
        stored = self.start.get("declares")
        written = stored and yaml.safe_dump(stored, allow_unicode=True, default_flow_style=None, sort_keys=False)
        self.initial["declares"] = written or _OUTLINE

    def claim(self) -> dict[str, Any]:
        with within("declares"):
            return {"declares": read_yaml(self.cleaned_data["declares"])}

    def so_far(self) -> Record | None:
        with suppress(InputError):
            return Scenario(id="", name="", declares=read_declaration(read_yaml(self["declares"].value() or "")))
        return None


class QuestionForm(RecordForm):
    kind = "question"
    plain = ("asks",)

    asks = forms.CharField(label="What does the source leave open?", widget=text_area())

    def build(self) -> None:
        self.fields["because"].help_text = "Optional. Why it matters."


STATE_FORMS = {
    form.kind: form for form in (TableForm, ExclusionForm, SideEffectForm, ScenarioForm, GoldForm, QuestionForm)
}
