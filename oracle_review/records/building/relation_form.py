"""The form for a relation."""

import re
from typing import Any

from oracle_review.records.building.changes import Changes
from oracle_review.records.building.field_rows import FieldRows, put_fields
from oracle_review.records.building.filling_changes import fill_changes
from oracle_review.records.building.parts import Part, Sheet, said
from oracle_review.records.building.record_form import ALWAYS, RecordForm
from oracle_review.records.building.subjects import Setting
from oracle_review.records.value_fields import ValueFields
from oracle_review.web.pages import Form
from rules.canonical import present
from rules.contract.fields import Field, fields_to_data, read_fields
from rules.contract.values import values_to_data
from rules.errors import InputError
from rules.language.words import GAP
from rules.language.write import write
from rules.oracle import records
from rules.oracle.edits import ITEM


class RelationForm(RecordForm):
    kind = "relation"

    def build(self) -> None:
        unread = self._take_scripted() if self.is_bound else self._take_stored()
        scope = self.rulebook.scope
        varies, declared = self._varies(self.sheet)
        self.changes = changes = Changes(Setting.of(self.sheet, scope.with_extras(declared)))
        self.vary = declared | changes.vary
        scope, edit = scope.with_extras(self.vary), changes.edit
        self.when = self.clause(scope, "when", "When", self.start.get("when"), hint=ALWAYS)
        if edit and edit.do in ("add", "remove", "change_one"):
            scope = scope.with_extras({ITEM: scope.inputs[edit.list].item})
        self.then = self.clause(scope.judging(paired=True), "then", "Then", self.start.get("then"), required=True)
        for place, row in changes.places.items():
            self.watch(place, row)
        hint = "An extra amount, date or choice that the rows above may use. Values from across its range are tried."
        more = Part("more", "varies", "Things that vary", "open" * bool(declared), parts=[said(hint, "hint"), varies])
        self.parts = [self.when.part, changes.part, self.then.part, more, *unread]

    def _varies(self, sheet: Sheet) -> tuple[Part, dict[str, Field]]:
        taken = [*self.rulebook.scope.names, ITEM]
        part, fields = FieldRows(sheet).named("varies", "Thing", "Add something that varies", taken, at_first=0)
        return part, read_fields(fields) if fields else {}

    def _fill(self, sheet: Sheet, data: dict[str, Any], *, in_rows: bool) -> None:
        """With `in_rows`, a plain range is shown in the row that uses it."""
        vary = read_fields(data["vary"]) if data.get("vary") else {}
        setting = Setting.of(sheet, self.rulebook.scope.with_extras(vary))
        shown = fill_changes(setting, data, vary if in_rows else {})
        if rest := {name: spec for name, spec in vary.items() if name not in shown}:
            put_fields(sheet, "varies", fields_to_data(rest))

    def _take_stored(self) -> list[Part]:
        self._fill(trial := Sheet(), self.start, in_rows=True)
        declared = self._varies(trial)[1]
        changes = Changes(Setting.of(trial, self.rulebook.scope.with_extras(declared)))
        is_same = not trial.faults and fields_to_data(declared | changes.vary) == self.start.get("vary", [])
        self._fill(self.sheet, self.start, in_rows=is_same)
        return []

    def _take_scripted(self) -> list[Part]:
        """A script may post set-NAME, change-NAME, edit-KEY and vary. They become rows."""
        sheet, inputs = self.sheet, self.contract.inputs
        names = [name for name, text in sheet.values.items() if text and re.match("(set|change|edit)-|vary$", name)]
        if not names:
            return []
        try:
            edit = present(**{key: sheet[f"edit-{key}"] for key in ("do", "list", "where", "by", "unit")})
            data = {
                "set": ValueFields(Form(self.data), "set", inputs).read(),
                "change": present(**{name: sheet.text(f"change-{name}") for name in inputs}),
                "edit": "do" in edit and edit | present(to=self.scripted("edit-to")),
                "vary": self.scripted("vary"),
            }
            self._fill(sheet, data, in_rows=False)
        except InputError as error:
            boxes = [self.script_box(name, name) for name in names]
            sheet.fault(boxes[0], str(error))
            return boxes
        return []

    def claim(self) -> dict[str, Any]:
        changes = self.changes
        return {
            "when": self.when.text,
            "set": values_to_data(self.contract.inputs, changes.set),
            "change": {name: write(tree) for name, tree in changes.change.items()},
            "edit": changes.edit and changes.edit.to_data(),
            "vary": fields_to_data(self.vary),
            "then": self.then.text,
        }

    def so_far(self) -> records.Record:
        changes = self.changes
        return records.Relation(
            id="",
            when=self.when.tree,
            set=changes.set,
            change=changes.change,
            edit=changes.edit,
            vary=self.vary,
            then=self.then.tree or GAP,
        )
