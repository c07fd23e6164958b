"""The contract as rows of a form: one for each input and output."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from oracle_review.records.building.field_rows import FieldRows, put_fields
from oracle_review.records.building.parts import Option, Part
from oracle_review.records.building.record_form import GrowingForm
from oracle_review.records.citing import CitingFields
from oracle_review.sources.models import SourceRevision
from oracle_review.web.pages import Form, text_area
from rules.canonical import present
from rules.contract.fields import Field, read_fields
from rules.errors import InputError
from rules.language.scope import Scope, Term
from rules.language.words import condition_words
from rules.oracle.contract import Contract, read_contract
from rules.oracle.sentences import Sentences

_SIDES = {"inputs": "What is known (inputs)", "outputs": "What is decided (outputs)"}


class ContractForm(GrowingForm):
    note = forms.CharField(required=False, label="Why the change?", widget=text_area())
    after = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any = None,
        files: Any = None,
        *,
        start: dict[str, Any],
        after: int | None,
        sources: dict[str, SourceRevision],
        terms: dict[str, Term],
    ) -> None:
        super().__init__(data, files, initial={"after": after})
        self.sources, self.sides = sources, dict[str, list[dict[str, Any]]]()
        for side in _SIDES:
            self.parts.append(self._side(side, start.get(side), taken=[*terms, *self._names("inputs")]))
        inputs = read_fields(self.sides["inputs"]) if self.sides["inputs"] else {}
        self.scope = Scope(inputs, {}, terms)
        hint = "Optional. For a limit across inputs, such as a start that is not after the end."
        self.accepts = self.clause(self.scope, "accepts", "Accept only inputs where", start.get("accepts"), hint=hint)
        self.parts.append(self.accepts.part)
        self.as_of = self._as_of(inputs, start.get("as_of", ""))
        stored = read_contract(start) if start else Contract({}, {})
        self.cited = [citation.to_data() for name in stored.fields for citation in stored.citations(name)]

    def _as_of(self, inputs: dict[str, Field], stored: str) -> str:
        """Only offered where some input could serve. A script that does not know of it leaves it as it was."""
        dates = [Option(name, spec.title(name)) for name, spec in inputs.items() if spec.type == "date"]
        hint = "Needed only where a source is succeeded from a date, and the old revision still judges earlier cases."
        options, label = [Option("-", "No date does"), *dates], "The date that says which revision of a source applies"
        self.sheet.values.setdefault("as_of", stored)
        part = self.watch("as_of", self.sheet.select("as_of", label, options, "-", labelled=True, hint=hint))
        self.parts += [part] if dates else []
        return part.value.strip("-")

    def _names(self, side: str) -> list[str]:
        return [field["name"] for field in self.sides.get(side, [])]

    def _side(self, side: str, stored: list[dict[str, Any]] | None, taken: list[str]) -> Part:
        sheet = self.sheet
        if stored and not self.is_bound:
            put_fields(sheet, side, stored)
        elif self.is_bound:  # A script need not list its rows.
            numbers = [found[1] for name in sheet.values if (found := re.fullmatch(rf"{side}-([0-9]+)-type", name))]
            sheet.values.setdefault(f"{side}-rows", " ".join(numbers))
        noun, faults = side.removesuffix("s"), sheet.faults
        rows = FieldRows(sheet, output=side == "outputs", quoter=self._quoted)
        part, self.sides[side] = rows.named(side, noun.capitalize(), f"Add an {noun}", taken)
        part.label, part.labelled, part.style = _SIDES[side], True, "clause"
        if not self.sides[side] and sheet.faults == faults:
            sheet.fault(part, f"describe at least one {noun}")
        return self.watch(side, part)

    def _quoted(self, quote: str) -> list[dict[str, Any]]:
        posted = QueryDict(mutable=True)
        posted["cites"] = quote
        citing = CitingFields(form := Form(posted), self.sources, [])
        form.full_clean()
        try:
            return citing.read()
        except InputError as error:
            raise InputError(error.problems[0].cause) from None

    @property
    def citing(self) -> CitingFields:
        return CitingFields(Form(), self.sources, self.cited)

    @property
    def sentences(self) -> Sentences:
        return [("Accepted where", condition_words(self.accepts.tree, self.scope))] if self.accepts.tree else []

    def contract(self) -> Contract:
        self.require_finished()
        return read_contract(self.sides | present(accepts=self.accepts.text, as_of=self.as_of))
