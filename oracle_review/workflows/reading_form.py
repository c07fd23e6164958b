"""The form in which a person corrects how a spreadsheet is read. Its rows come from the latest preview."""

from dataclasses import dataclass, field, replace
from typing import Any

from django import forms

from oracle_review.records.building.field_rows import TYPES
from oracle_review.web.pages import Form
from oracle_review.workflows.choices import FIELD, NONE, SIDES, UNIT, UNKNOWN, Choices, ColumnChoice
from oracle_review.workflows.models import Upload
from rules.canonical import digest
from rules.contract.fields import MAX_PLACES, Field
from rules.contract.numbers import read_number
from rules.errors import InputError, quoted
from rules.oracle.rulebook import Rulebook
from rules.oracle.table_spec import is_joinable
from rules.tables.conversions import read_factor
from rules.tables.sheets import MAX_ROWS

FORM_ID = "importing"
_TYPES = [(name, words) for name, words in TYPES.items() if name not in ("list", "group")]
_ABOUT_THE_CASE = [
    ("id", "The case's id"),
    ("because", "The reason"),
    ("story", "The story"),
    ("quote", "A quoted passage"),
    ("source", "The source that is quoted"),
]
_ASIDE = [("note", "Keep it as a note"), ("ignore", "Leave it out")]
_STEPS = {"add": "First add", "times": "Multiply by", "divide": "Divide by"}


@dataclass
class ColumnRow:
    prefix: str
    name: str
    shown: dict[str, Any]
    choice: ColumnChoice
    controls: dict[str, forms.BoundField] = field(default_factory=dict)
    values: dict[str, forms.BoundField] = field(default_factory=dict)
    factors: dict[str, dict[str, forms.BoundField]] = field(default_factory=dict)
    target_unit: str = ""


class _Select(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        """A heading may hold a line break, which a browser sends back in its own way."""
        return str(value or "").replace("\r\n", "\n")


def _select(label: str, options: list[Any]) -> forms.ChoiceField:
    return _Select(label=label, choices=options, required=False)


def _text(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=1000, **options)


def _rechecked(label: str) -> forms.CharField:
    """For a box that changes the findings, and adds or removes no control."""
    return _text(label, widget=forms.TextInput({"class": "rechecks"}))


def _value_field(cell: str, target: Field | None) -> forms.Field:
    label = f"“{cell}” means" if cell else "A blank means"
    if target is None or target.type not in ("boolean", "choice"):
        return _rechecked(label)
    options = [(each, each) for each in target.choices] or [("true", "Yes"), ("false", "No")]
    options += [(UNKNOWN, "Unknown")] * target.may_be_unknown + [(NONE, "Does not apply")] * target.may_be_none
    return _select(label, [("", "Not listed, so refused" if cell else "Blank"), *options])


class ReadingForm(Form):
    """Its controls stand outside the page's form and name it, so that they can be redrawn without the passages."""

    def __init__(self, data: Any, upload: Upload, rulebook: Rulebook | None) -> None:
        self.report, self.chosen, self.rulebook = upload.report, Choices.from_text(upload.choices_text), rulebook
        self.contract = rulebook.contract if rulebook and self.report.get("contract") else None
        self.shape = digest([self.report.get("contract"), [[c["name"], c["listed"]] for c in self._columns]])
        self.is_stale = data is not None and data.get("shape") != self.shape
        super().__init__(None if self.is_stale else data)
        self.layout = self._layout()
        self.rows = [self._row(f"c{at}", column) for at, column in enumerate(self._columns)]

    @property
    def _columns(self) -> list[dict[str, Any]]:
        return list(self.report.get("columns", []))

    @property
    def faults(self) -> list[dict[str, Any]]:
        """The preview's problems, each with the id of its column's controls."""
        controls = {f"column {quoted(row.name)}": row.prefix for row in self.rows}
        return [each | {"control": controls.get(each["where"])} for each in self.report["faults"]["groups"]]

    def _add(self, name: str, control: forms.Field, initial: Any) -> forms.BoundField:
        redraws = isinstance(control, forms.ChoiceField | forms.BooleanField)
        control.widget.attrs |= {"form": FORM_ID} | ({"class": "redraws"} if redraws else {"autocomplete": "off"})
        self.fields[name], self.initial[name] = control, initial
        return self[name]

    def _layout(self) -> list[forms.BoundField]:
        chosen, found = self.chosen, "As the cells show"
        sheets = [(name, f"{name} (hidden)" if hidden else name) for name, hidden in self.report.get("sheets", [])]
        controls: dict[str, forms.Field] = {"sheet": _select("Sheet", sheets)} if len(sheets) > 1 else {}
        for name, label, default in (
            ("header_row", "Row of headings", self.report.get("header_row", "")),
            ("last_row", "Last row", "The end"),
        ):
            controls[name] = forms.IntegerField(label=label, required=False, min_value=1, max_value=2 * MAX_ROWS)
            controls[name].widget.attrs["placeholder"] = default
        controls["dates"] = _select(
            "03/04/2026 means", [("", found), ("day-first", "3 April"), ("month-first", "March 4")]
        )
        controls["decimal"] = _select("Decimal mark", [("", found), ("point", "Point: 1.5"), ("comma", "Comma: 1,5")])
        controls["blanks"] = _text("Words for a blank", help_text="Such as NA, n/a")
        definitions = self.rulebook.definitions if self.rulebook else {}
        if typical := [(name, name) for name, each in definitions.items() if each.given]:
            controls["like"] = _select("Fill other inputs from", [("", "Nothing"), *typical])
        initial = {name: getattr(chosen, name) or None for name in controls} | {"blanks": ", ".join(chosen.blanks)}
        for name, each in self.contract.fields.items() if self.contract and len(sheets) > 1 else ():
            if is_joinable(each):
                joined = self.report.get("joined", {}).get(name) if name not in chosen.join else ""
                default = f"{joined}, by its name" if joined else "None"
                controls[f"join-{name}"] = _select(f"Sheet for {each.title(name)}", [("", default), *sheets])
                initial[f"join-{name}"] = chosen.join.get(name)
        return [self._add(name, control, initial[name]) for name, control in controls.items()]

    def _holdings(self, column: dict[str, Any]) -> list[Any]:
        options: list[Any] = [("input", "An input"), ("output", "An output")]
        if self.contract:
            sides = {"An input": self.contract.inputs, "An output": self.contract.outputs}
            options = [(side, [(FIELD + n, f.title(n)) for n, f in fields.items()]) for side, fields in sides.items()]
        may_be_units = not column["is_numeric"] and (
            column["listed"] or self.chosen.columns[column["name"]].measured_column
        )
        measured = [each["name"] for each in self._columns if each["is_numeric"]] if may_be_units else []
        units = [("The unit of another column", [(UNIT + each, f"Unit of {each}") for each in measured])]
        return [*options, *_ASIDE, *(units if measured else []), ("About the case", _ABOUT_THE_CASE)]

    def _field_of(self, choice: ColumnChoice) -> Field | None:
        return self.contract.fields.get(choice.field_name) if self.contract else None

    def _row(self, prefix: str, column: dict[str, Any]) -> ColumnRow:
        name = column["name"]
        choice = self.chosen.columns[name]
        row = ColumnRow(prefix, name, column, choice)
        controls: dict[str, tuple[forms.Field, Any]] = {
            "holds": (_select("Holds", self._holdings(column)), choice.holds)
        }
        if choice.holds in SIDES:
            controls["label"] = (_rechecked("Call it"), choice.label)
            controls["label"][0].widget.attrs["placeholder"] = name
            controls["type"] = (_select("Type", _TYPES), choice.type)
            controls |= {"unit": (_text("Unit"), choice.unit)} if column["is_numeric"] else {}
        if choice.holds == "output":
            unknown = forms.BooleanField(label="The answer may be “unknown”", required=False)
            controls["unknown"] = (unknown, choice.may_be_unknown)
        if (choice.field_name or choice.holds in SIDES) and column["listed"]:
            translate = forms.BooleanField(label="Translate its values", required=False)
            controls["translate"] = (translate, choice.values is not None)
        if choice.factors:
            places = forms.IntegerField(
                label="Decimal places to round to", required=False, min_value=0, max_value=MAX_PLACES
            )
            places.widget.attrs |= {"placeholder": "Exact", "class": "rechecks"}
            controls["round"] = (places, choice.round)
            measured = self.chosen.columns[choice.measured_column]
            row.target_unit = (self._field_of(measured) or measured).unit
        row.controls = {key: self._add(f"{prefix}-{key}", *control) for key, control in controls.items()}
        for at, (cell, value) in enumerate((choice.values or {}).items()):
            row.values[cell] = self._add(f"{prefix}-value-{at}", _value_field(cell, self._field_of(choice)), value)
        for at, (unit, factor) in enumerate(choice.factors.items()):
            row.factors[unit] = {
                step: self._add(f"{prefix}-{step}-{at}", _rechecked(label), factor[step])
                for step, label in _STEPS.items()
            }
        return row

    def clean(self) -> None:
        for steps in (steps for row in self.rows for steps in row.factors.values()):
            for step, control in steps.items():
                try:
                    if typed := self.cleaned_data.get(control.name):
                        (read_number if step == "add" else read_factor)(typed)
                except InputError as error:
                    self.add_error(control.name, f"{error}; write it like 2.5")

    def _column_choice(self, row: ColumnRow) -> ColumnChoice:
        typed = self.cleaned_data
        said = {key: typed[control.name] for key, control in row.controls.items()}
        if said["holds"] != row.choice.holds and not {said["holds"], row.choice.holds} <= set(SIDES):
            return ColumnChoice(said["holds"] or "note")
        values = {cell: typed[control.name] for cell, control in row.values.items()}
        factors = {unit: {step: typed[box.name] for step, box in steps.items()} for unit, steps in row.factors.items()}
        return ColumnChoice(
            holds=said["holds"],
            type=said.get("type", row.choice.type),
            unit=said.get("unit", row.choice.unit),
            label=said.get("label", row.choice.label),
            may_be_unknown=said["holds"] == "output" and said.get("unknown", False),
            values=values if said.get("translate") else None,
            factors=factors,
            round=said.get("round"),
        )

    def choices(self) -> Choices:
        """Another sheet or header has other columns, whose meaning is guessed afresh."""
        typed, chosen = self.cleaned_data, self.chosen
        choices = Choices(
            sheet=typed.get("sheet", chosen.sheet),
            header_row=typed["header_row"] or 0,
            last_row=typed["last_row"] or 0,
            decimal=typed["decimal"],
            dates=typed["dates"],
            blanks=[word.strip() for word in typed["blanks"].split(",") if word.strip()],
            like=typed.get("like", ""),
            join={
                key.removeprefix("join-"): sheet for key, sheet in typed.items() if key.startswith("join-") and sheet
            },
        )
        if choices.sheet != chosen.sheet and chosen.sheet:
            return replace(choices, header_row=0, last_row=0)
        return replace(choices, columns={row.name: self._column_choice(row) for row in self.rows})
