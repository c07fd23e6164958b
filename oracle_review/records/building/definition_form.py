"""The form for a definition: a term, a lookup table, a set of codes or a typical case."""

import re
from dataclasses import replace
from typing import Any

from django import forms

from oracle_review.records.building.listings import code_set, lookup_table, put_codes, put_table
from oracle_review.records.building.parts import Option
from oracle_review.records.building.record_form import RecordForm
from oracle_review.records.building.subjects import type_of
from oracle_review.records.value_fields import ValueFields
from rules.errors import InputError
from rules.language.nouns import name_from
from rules.language.parse import parse
from rules.language.typed import BOOLEAN, DATE, NUMBER
from rules.language.words import GAP
from rules.oracle import records

_DEFINED = {
    "condition": "A condition",
    "amount": "An amount",
    "date": "A date",
    "table": "A lookup table",
    "set": "A set of codes",
    "given": "A typical case",
}
_TERM_TYPES = {"condition": BOOLEAN, "amount": NUMBER, "date": DATE}


class DefinitionForm(RecordForm):
    kind = "definition"

    name = forms.CharField(
        label="What is it called?", help_text="Such as “income limit”. Other records use it by this."
    )

    def build(self) -> None:
        sheet, stored, outer = self.sheet, self.start, self.rulebook.scope
        self.initial["name"] = stored.get("name", "").replace("_", " ")
        terms = {name: term for name, term in outer.terms.items() if name != stored.get("name")}
        self.scope = replace(outer, terms=terms).judging()
        what = sheet["what"] = self._what()
        kinds = [Option(*pair) for pair in _DEFINED.items()]
        self.parts = [sheet.control("ticks", "what", "What does it name?", options=kinds, labelled=True, redraws=True)]
        self.meaning: dict[str, Any] = {}
        self.means, self.given = None, None
        if what in _TERM_TYPES:
            wanted = _TERM_TYPES[what]
            self.means = self.clause(self.scope, "means", "It means", stored.get("means"), required=True, wanted=wanted)
            self.meaning = {"means": self.means.tree or GAP}
            self.parts.append(self.means.part)
        elif what == "given":
            self.given = ValueFields(self, "given", self.contract.inputs, stored.get("given"))
        elif what not in _DEFINED:
            sheet.fault(self.parts[0], "choose one")
        elif sheet[what]:
            self.parts += [self.watch(key, self.script_box(key, key)) for key in (what, "of") if sheet[key]]
        else:
            self._listing(what)

    def _what(self) -> str:
        if self.is_bound:
            given = any(text for name, text in self.sheet.values.items() if name.startswith("given-"))
            posted = [key for key in ("table", "set") if self.sheet[key]] + ["condition"] * bool(self.sheet["means"])
            return self.sheet["what"] or next(iter(posted), "given" * given)
        if means := self.start.get("means"):
            found = type_of(parse(means), self.scope)
            return next((what for what, wanted in _TERM_TYPES.items() if wanted is found), "amount")
        return next((key for key in ("table", "set", "given") if self.start.get(key)), "")

    def _listing(self, what: str) -> None:
        stored = self.start.get(what, {})
        if what == "set":
            if not self.is_bound:
                put_codes(self.sheet, stored)
            parts, self.meaning[what] = code_set(self.sheet, self.files.get("codes-file"), stored)
        else:
            if not self.is_bound:
                put_table(self.sheet, stored, self.start["of"])
            parts, self.meaning[what] = lookup_table(self.sheet, self.files.get("entries-file"), stored)
        self.parts += parts

    def _name(self) -> str:
        typed, stored = self["name"].value() or "", self.start.get("name", "")
        if stored and typed.replace("_", " ").split() == stored.replace("_", " ").split():
            return str(stored)
        if re.fullmatch("[a-z][A-Za-z0-9]*_[A-Za-z0-9_]*", typed):
            return typed
        name = name_from(typed, otherwise="term")
        return name_from(typed, self.rulebook.scope.names, "term") if name == "term" else name

    def claim(self) -> dict[str, Any]:
        meaning: dict[str, Any]
        if self.means:
            meaning = {"means": self.means.text}
        elif self.given is not None:
            meaning = {"given": self.given.read()}
            if not meaning["given"]:
                raise InputError("Give at least one of the typical case's values.")
        elif self.meaning:
            meaning = records.Definition(id="", name="", **self.meaning).claim_to_data(self.contract)
        else:
            meaning = {key: self.scripted(key) for key in ("table", "of", "set")}
        return meaning | {"name": self._name()}

    def so_far(self) -> records.Record | None:
        listed = self.meaning.get("set") and self.meaning["set"].labels
        tabled = self.meaning.get("table") and self.meaning["table"].rows
        name = self._name() if self["name"].value() else "…"
        return records.Definition(id="", name=name, **self.meaning) if self.means or listed or tabled else None
