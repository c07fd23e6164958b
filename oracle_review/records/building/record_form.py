"""What the forms for every kind of record share."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms

from oracle_review.records.building.clauses import Clause
from oracle_review.records.building.parts import Part, Sheet, is_redrawn
from oracle_review.records.building.subjects import Setting
from oracle_review.records.citing import CitingFields
from oracle_review.records.reading import Context
from oracle_review.web.pages import Form, text_area
from rules.canonical import present
from rules.errors import InputError, within
from rules.language.scope import Scope
from rules.oracle.records import Record
from rules.oracle.sentences import Sentences, record_words
from rules.oracle.structured_text import read_yaml

ALWAYS = "Leave it empty if this holds for every input."
BASES = [
    ("stated", "Stated in the source"),
    ("interpretation", "An interpretation of it"),
    ("local", "A local decision (needs no passage)"),
]
ORIGINS = [
    ("person", "A person"),
    ("model", "A model"),
    ("import", "An import, or not known"),
    ("reference", "A reference program"),
    ("candidate", "A program under test"),
]


class GrowingForm(Form):
    """A form with parts that are drawn from its `sheet`. A redraw shows only the errors that cannot wait."""

    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        super().__init__(data, files, **options)
        self.sheet = Sheet.of(self)
        self.watched: dict[str, Part] = {}
        self.parts: list[Part] = []

    def full_clean(self) -> None:
        super().full_clean()
        if is_redrawn(self):
            self.errors.clear()

    def watch(self, name: str, part: Part) -> Part:
        """The engine's errors at this place go to this part."""
        self.fields[name], self.watched[name] = forms.CharField(required=False), part
        return part

    @cached_property
    def shown_parts(self) -> list[Part]:
        for name, part in self.watched.items():
            part.with_errors_of(self, name)
        return self.parts

    def clause(self, scope: Scope, name: str, label: str, stored: str | None, **details: Any) -> Clause:
        clause = Clause(Setting.of(self.sheet, scope), name, label, None if self.is_bound else stored, **details)
        self.watch(name, clause.blamed)
        return clause

    def scripted(self, name: str) -> Any:
        """YAML or JSON that a script has posted in place of rows."""
        with within(name):
            return read_yaml(self.sheet[name])

    def script_box(self, name: str, label: str) -> Part:
        """What a script posted, so that it is not lost if the form comes back."""
        return self.sheet.control("area", name, label, labelled=True, style="code")

    def require_finished(self) -> None:
        if self.sheet.faults:
            raise InputError("Something below is unfinished or needs correcting. It is marked in red.")


class RecordForm(GrowingForm):
    kind: ClassVar[str]
    plain: ClassVar[tuple[str, ...]] = ()  # Keys whose text goes into the record as it is.

    id = forms.CharField(required=False, label="Id", help_text="Leave it blank to have one made.")
    because = forms.CharField(
        required=False, widget=text_area(), help_text="Why the source requires this, in your own words."
    )
    basis = forms.ChoiceField(choices=BASES)
    origin_kind = forms.ChoiceField(choices=ORIGINS, label="First given by")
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

    def so_far(self) -> Record | None:
        """The record as it stands, gaps and all."""
        return None

    @property
    def sentences(self) -> Sentences:
        record = self.so_far()
        return record_words(record, self.rulebook) if record else []

    def record_data(self) -> dict[str, Any]:
        self.require_finished()
        typed, before = self.cleaned_data, self.start.get("origin", {})
        origin = present(kind=typed["origin_kind"], name=typed["origin_name"])
        is_as_before = origin == present(kind=before.get("kind"), name=before.get("name"))
        return present(
            kind=self.kind,
            **{key: typed[key] for key in ("id", "because", "basis", *self.plain)},
            origin=before if is_as_before else origin,  # A model's keeps its prompt and source revision.
            cites=self.citing.read(),
            tags=self.start.get("tags"),
            notes=self.start.get("notes"),
            **self.claim(),
        )

    @property
    def template(self) -> str:
        return f"records/forms/{self.kind}.html"
