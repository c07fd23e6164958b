"""A spreadsheet's columns, each with what it holds: as the person chose, or else as guessed."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from oracle_review.workflows.choices import FIELD, NONE, SIDES, UNIT, UNKNOWN, Choices, ColumnChoice
from rules.canonical import present
from rules.contract import values
from rules.contract.fields import Field
from rules.errors import InputError, quoted
from rules.oracle import table_guesses as guesses
from rules.oracle.contract import Contract, read_contract
from rules.oracle.exported_rows import DETAILS
from rules.oracle.table_columns import Headings, unit_column_for
from rules.oracle.table_joins import without_joined_sheets
from rules.oracle.table_spec import SPECIAL_COLUMNS, TableSpec
from rules.tables.cells import identity
from rules.tables.conversions import unit_key
from rules.tables.formats import Book
from rules.tables.grid import Grid, NoHeader, find_grid
from rules.tables.spellings import truth

MAX_LISTED_VALUES = 50
MAX_GUESSED_FROM = 5_000
_ASIDE = ("note", "ignore", *SPECIAL_COLUMNS)


def _find_grid(book: Book, contract: Contract | None, choices: Choices) -> Grid:
    """Where no heading is known, the header is told by its shape, so that the person can map it."""
    if contract:
        sheets = without_joined_sheets(book, contract.fields, TableSpec(sheet=choices.sheet))
        with suppress(NoHeader):
            return find_grid(sheets, Headings(contract.fields, (), {}).recognises, choices.layout)
    return find_grid(book, None, choices.layout)


class Mapping:
    """`choices` has every guess filled in. With no `contract`, one is proposed."""

    def __init__(self, book: Book, contract: Contract | None, chosen: Choices) -> None:
        self.contract, self.grid = contract, _find_grid(book, contract, chosen)
        self.body = guesses.body_of(self.grid)
        self.blanks = {word.lower() for word in chosen.blanks}
        cells = {name: self._distinct(at) for at, name in enumerate(self.grid.names)}
        headed = dict(zip(self.grid.names, self.grid.headings, strict=True))
        self.cells = {name: each for name, each in cells.items() if headed[name] or any(map(str.strip, each))}
        columns = {name: chosen.columns[name] for name in self.cells if self._stands(chosen.columns.get(name))}
        if len(columns) < len(self.cells):
            taken = {choice.holds for choice in columns.values()} - {*SIDES, "ignore"}
            guessed = self._guess_fields(contract) if contract else self._guess_sides()
            columns = {
                name: ColumnChoice("note") if each.holds in taken else each for name, each in guessed.items()
            } | columns
        self.choices = replace(chosen, sheet=self.grid.sheet, columns=columns)
        self._complete()

    def _distinct(self, at: int) -> list[str]:
        column = (cells[at] if at < len(cells) else "" for _, cells in self.body)
        return list({identity(cell): cell for cell in column}.values())

    def _stands(self, choice: ColumnChoice | None) -> bool:
        if choice is None or choice.holds in _ASIDE or choice.measured_column:
            return choice is not None
        return choice.field_name in self.contract.fields if self.contract else choice.holds in SIDES

    def _unit_columns(self, measured: list[str]) -> dict[str, ColumnChoice]:
        names = self.grid.names
        found = {name: unit_column_for(self.grid, names.index(name)) for name in measured}
        return {names[at]: ColumnChoice(UNIT + name) for name, at in found.items() if at is not None}

    def _guess_fields(self, contract: Contract) -> dict[str, ColumnChoice]:
        headings, fields = Headings(contract.fields, SPECIAL_COLUMNS, {}), contract.fields
        holds: dict[str, str] = {}
        for name in self.cells:
            target = headings.target(name)
            guess = FIELD + target if target in fields else target
            holds[name] = guess if guess and guess not in holds.values() else "note"
        columns = {name: ColumnChoice(each) for name, each in holds.items()}
        numeric = [name for name, each in columns.items() if each.field_name and fields[each.field_name].is_numeric]
        return columns | {name: each for name, each in self._unit_columns(numeric).items() if holds[name] == "note"}

    def _guess_sides(self) -> dict[str, ColumnChoice]:
        columns = self._unit_columns(
            [name for name in self.cells if self._type_of(name, None) in ("integer", "number")]
        )
        for name in self.cells:
            is_useful = name != DETAILS and any(map(str.strip, self.cells[name]))
            role = guesses.special_role(name) or ("" if is_useful else "ignore")
            if role in ("note", "ignore") or (role and role not in (each.holds for each in columns.values())):
                columns[name] = ColumnChoice(role)
        rest = [name for name in self.cells if name not in columns]
        columns |= {name: ColumnChoice(role) for name, role in zip(rest, guesses.guess_roles(rest), strict=True)}
        return {name: columns[name] for name in self.cells}

    def _read_as(self, name: str, value_map: dict[str, str] | None) -> list[str]:
        """The column's distinct cells, once its map and the words for a blank are applied."""
        mapped, words = value_map or {}, {UNKNOWN: "unknown", NONE: "none"}
        cells = [mapped.get(cell.strip()) or cell for cell in self.cells[name]]
        return ["" if cell.strip().lower() in self.blanks else words.get(cell, cell) for cell in cells]

    def _type_of(self, name: str, value_map: dict[str, str] | None) -> str:
        return guesses.guess_type(self._read_as(name, value_map)[:MAX_GUESSED_FROM], len(self.body))

    def listed(self, name: str) -> list[str] | None:
        """The column's values, if they are few enough to list in a form."""
        texts = list(dict.fromkeys(cell.strip() for cell in self.cells[name]))
        return texts if len(texts) <= MAX_LISTED_VALUES else None

    def field_of(self, name: str) -> Field | None:
        return self.contract.fields.get(self.choices.columns[name].field_name) if self.contract else None

    def is_numeric(self, name: str) -> bool:
        choice, field = self.choices.columns[name], self.field_of(name)
        return field.is_numeric if field else choice.holds in SIDES and choice.type in ("integer", "number")

    def _complete(self) -> None:
        columns = self.choices.columns
        for name, choice in columns.items():
            if (said := choice.values) is not None and (cells := self.listed(name)):
                choice = replace(choice, values={cell: said.get(cell, self._as_it_is(name, cell)) for cell in cells})
            if choice.holds in SIDES and not choice.type:
                choice = replace(choice, type=self._type_of(name, choice.values))
            columns[name] = choice
        for name, choice in columns.items():
            if (measured := choice.measured_column) and measured in columns and self.is_numeric(measured):
                self._complete_units(name, measured)
            elif measured:
                columns[name] = ColumnChoice("note")

    def _as_it_is(self, name: str, cell: str) -> str:
        """A map starts with the cells that already read well."""
        if (field := self.field_of(name)) is None or not cell:
            return cell
        with suppress(InputError):
            value = values.read_value(field, truth(cell) if field.type == "boolean" else cell)
            if value is None or value is values.NONE:
                return UNKNOWN if value is None else NONE
            return values.show(value) if field.type in ("boolean", "choice") else cell
        return ""

    def _complete_units(self, name: str, measured: str) -> None:
        """Only the field's own unit is filled in. No factor is ever guessed."""
        columns, field, at = self.choices.columns, self.field_of(measured), self.grid.names.index(name)
        if field is None and not columns[measured].unit:
            counts = Counter(unit for _, cells in self.body if (unit := "".join(cells[at : at + 1]).strip()))
            columns[measured] = replace(columns[measured], unit=max(counts, key=counts.__getitem__, default=""))
        own, units = (field or columns[measured]).unit, list(filter(None, self.listed(name) or []))
        others = [unit for unit in units if unit_key(unit) != unit_key(own)]
        blank = {"add": "", "times": "", "divide": ""}
        factors = {unit: columns[name].factors.get(unit, blank) for unit in others}
        columns[name] = replace(columns[name], factors=factors, round=columns[name].round if factors else None)
        if field is None and others and columns[measured].type == "integer":
            columns[measured] = replace(columns[measured], type="number")

    def proposed(self) -> tuple[Contract, dict[str, str]]:
        """The contract, and the name of the field that each column became."""
        names: dict[str, str] = {}
        sides: dict[str, dict[str, Any]] = {side: {} for side in SIDES}
        for column, choice in self.choices.columns.items():
            if choice.holds in SIDES:
                names[column] = guesses.name_from(column, names.values())
                cells, output = self._read_as(column, choice.values), choice.holds == "output"
                label = " ".join((choice.label or column).split())
                data = guesses.field_from(label, choice.type, choice.unit, cells, output=output)
                data |= present(may_be_unknown=choice.may_be_unknown)
                if choice.type == "choice" and not 0 < len(data.get("choices", [])) <= MAX_GUESSED_FROM:
                    raise InputError(f"the column {quoted(column)} has no values, or too many, for a list of choices")
                sides[choice.holds][names[column]] = data
        for side, fields in sides.items():
            if not fields:
                raise InputError(f"Say which column is an {side}: a contract needs at least one.")
        return read_contract({f"{side}s": fields for side, fields in sides.items()}), names
