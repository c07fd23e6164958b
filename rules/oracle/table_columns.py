"""Which column holds which field, and the value of each cell. A distinct cell is read once."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import filterfalse
from typing import Any

from rules.contract.dates import ISO_DATE
from rules.contract.fields import Field
from rules.contract.numbers import read_number
from rules.errors import InputError, Problem, Problems, quoted, shorten, suggest
from rules.memo import MAX_REMEMBERED
from rules.oracle.structured_text import read_json
from rules.oracle.table_spec import TableSpec
from rules.tables.cells import identity
from rules.tables.columns import Column, bare_number, text_of
from rules.tables.conversions import names_other_unit, unit_key
from rules.tables.grid import Grid
from rules.tables.headers import plain
from rules.tables.spellings import Spellings, is_number, tidied

# Whether a numeral fits a convention depends only on which of its digits are zeros.
_AS_ONES = str.maketrans("23456789", "11111111")


class Headings:
    """The field or special column that each heading stands for."""

    def __init__(self, fields: dict[str, Field], special: tuple[str, ...], mapped: dict[str, str]) -> None:
        self.fields = fields
        self.mapped = {plain(heading): name for heading, name in mapped.items()}
        self.targets = {name: name for name in special}  # Later entries win: a field comes before a special column.
        for name, field in fields.items():
            units = [f"({field.unit})", f"[{field.unit}]"] if field.unit else []
            titles = [field.label, *(f"{title} {unit}" for title in (name, field.title(name)) for unit in units)]
            self.targets |= {plain(title): name for title in titles if title}
        self.targets |= {plain(name): name for name in fields}

    def target(self, heading: str) -> str | None:
        exact = heading.strip() if heading.strip() in self.fields else None
        return self.mapped.get(plain(heading)) or exact or self.targets.get(plain(heading))

    def recognises(self, heading: str) -> bool:
        return self.target(heading) is not None


def unit_column_for(grid: Grid, index: int) -> int | None:
    """The column that, by its heading, gives the units of this one."""
    own = plain(grid.headings[index])
    for at, heading in enumerate(map(plain, grid.headings)):
        words = heading.replace("(", "").replace(")", "").split()
        named = heading in (f"{own} unit", f"{own} units", f"{own} (unit)", f"unit of {own}", f"{own} uom")
        if named or (at == index + 1 and words in (["unit"], ["units"], ["uom"])):
            return at
    return None


def _of_each_shape(cells: list[str], unit: str) -> set[str]:
    """Numerals that fit the same conventions as the cells do."""
    whole = "\0".join(cells)
    if whole.isascii() and "." not in whole and "," not in whole:
        return set()
    shapes, unit = whole.translate(_AS_ONES).split("\0"), unit.translate(_AS_ONES)
    return {bare_number(shape, unit)[0] for shape in set(shapes)}


class Columns:
    def __init__(self, grid: Grid, spec: TableSpec, headings: Headings, required: list[str]) -> None:
        self.grid, self.spec, self.fields = grid, spec, headings.fields
        self.warnings: dict[str, None] = {}
        self.index: dict[str, int] = {}
        self.notes: dict[str, int] = {}
        self.unit_index: dict[str, int] = {}
        self._bind(headings, required)
        self.spellings = Spellings.of_table(
            Spellings(spec.decimal, spec.dates),
            grid.separator,
            {each for field, cells in self._written("integer", "number") for each in _of_each_shape(cells, field.unit)},
            {
                tidied(cell)
                for _, cells in self._written("date")
                for cell in filterfalse(ISO_DATE.fullmatch, set(cells))
            },
        )
        self.readers = {name: self._reader(name) for name in self.index if name in self.fields}
        self._remembered: dict[Hashable, Any] = {}
        self._warn_of_unread_units()

    def _find(self, heading: str) -> list[int]:
        if heading in self.grid.names and self.grid.headings.count(heading) < 2:
            return [self.grid.names.index(heading)]
        return [at for at, each in enumerate(self.grid.headings) if plain(each) == plain(heading)]

    def _bind(self, headings: Headings, required: list[str]) -> None:
        grid, spec, problems = self.grid, self.spec, Problems()
        row = f"row {grid.header_row}"
        for heading in [*spec.columns, *spec.notes, *(units.column for units in spec.units.values())]:
            if not self._find(heading):
                problems.add(f"there is no column {quoted(heading)}{suggest(heading, grid.headings)}", row)
        self.unit_index = {name: found[0] for name, units in spec.units.items() if (found := self._find(units.column))}
        # An entry that names a column by its own name comes before one that only matches its heading.
        entries = [*spec.columns.items(), *((name, ":note") for name in spec.notes)]
        entries += [(name, ":ignore") for name in spec.ignore]
        said = {at: target for heading, target in entries for at in self._find(heading)}
        said |= {grid.names.index(heading): target for heading, target in entries if heading in grid.names}
        for at, heading in enumerate(grid.headings):
            target = said.get(at) or (":ignore" if at in self.unit_index.values() else headings.target(heading))
            if target in (None, ":note"):
                self.notes[grid.names[at]] = at
            elif target in self.index:
                problems.add(f"columns {self.index[target] + 1} and {at + 1} both hold {target}", row)
            elif target and target != ":ignore":
                self.index[target] = at
        for name in required:
            if name not in self.index:
                headed = quoted(", ".join(filter(None, grid.headings)))
                problems.add(f"no column holds the input {name}; the headings are {headed}", row)
        problems.raise_any()

    def _written(self, *types: str) -> list[tuple[Field, list[str]]]:
        """Each column's cells that were typed as text, and so may follow a convention."""
        written = []
        for name, at in self.index.items():
            if name in self.fields and self.fields[name].type in types and name not in self.spec.values:
                column = [cells[at] for _, cells in self.grid.rows if at < len(cells)]
                texts = column if self.grid.separator else [cell for cell in column if type(cell) is str]
                written.append((self.fields[name], texts))
        return written

    def _reader(self, name: str) -> Column:
        def warn(text: str) -> None:
            self.warnings[f"the {self.label(name)} {text}"] = None

        values, blanks = self.spec.values.get(name), frozenset(map(str.lower, self.spec.blanks))
        lists = partial(read_json, numbers_as_text=True)
        return Column(self.fields[name], self.spellings, self.grid.epoch, values, blanks, warn, lists)

    def _warn_of_unread_units(self) -> None:
        for name, reader in self.readers.items():
            heading = self.grid.headings[self.index[name]]
            if (
                name not in self.unit_index
                and heading != reader.field.label
                and names_other_unit(heading, reader.field)
            ):
                self.warnings[f"the {self.label(name)} is read as it stands, in {reader.field.unit}"] = None
            at = unit_column_for(self.grid, self.index[name]) if reader.field.is_numeric else None
            if at is not None and name not in self.unit_index and at not in self.index.values():
                named = [reader.field.unit, *map(str.strip, self.grid.distinct(at))]
                if len(units := {unit_key(unit): unit for unit in named if unit}) > 1:
                    mixed = shorten(" and ".join(units.values()))
                    self.warnings[f"the {self.label(name)} mixes {mixed}, and nothing is converted (see units)"] = None

    def label(self, name: str) -> str:
        at = self.index[name]
        return f"column {quoted(self.grid.headings[at])}" if self.grid.headings[at] else f"column {at + 1}"

    def filled_out(self, cells: list[str]) -> list[str]:
        width = len(self.grid.headings)
        if any(map(str.strip, cells[width:])):
            raise InputError(
                f"the row has more values than the header's {width}; put quotes around text that holds a separator"
            )
        return cells + [""] * (width - len(cells))

    def is_blank(self, name: str, cells: list[str]) -> bool:
        return name not in self.index or self.readers[name].is_blank(cells[self.index[name]])

    def value(
        self, name: str, cells: list[str], read: Callable[[Any], Any], notes: dict[str, str], *, outside: bool = False
    ) -> Any:
        """`read` takes the raw value, and must be the same for every row. A converted cell is kept in `notes`."""
        cell, unit = cells[self.index[name]], cells[self.unit_index[name]] if name in self.unit_index else ""
        key = (name, identity(cell), unit, outside)
        if (known := self._remembered.get(key)) is None:
            try:
                raw, original = self._converted(name, self.readers[name].raw(cell, outside=outside), unit)
                known = (read(raw), original and f"{cell.strip()} {unit.strip()}", None)
            except InputError as error:
                known = (None, "", [problem.inside(name) for problem in error.problems])
            if len(self._remembered) < MAX_REMEMBERED:
                self._remembered[key] = known
        value, note, problems = known
        if problems:
            raise InputError(problems)
        if note:
            notes[f"{self.grid.names[self.index[name]]}, as written"] = note
        return value

    def _converted(self, name: str, raw: Any, unit: str) -> tuple[Any, bool]:
        if name not in self.unit_index or raw is None or (isinstance(raw, str) and not is_number(raw)):
            return raw, False
        units = self.spec.units[name]
        conversion = units.conversion(text_of(unit).strip(), self.fields[name])
        return (units.convert(read_number(raw), conversion), True) if conversion.changes else (raw, False)

    def placed(self, row: int, problem: Problem) -> Problem:
        """From a place in a record to one in the table."""
        path = problem.place[1:] if problem.place[:1] in (("given",), ("expect",)) else problem.place
        name = {"cites": "quote"}.get(path[0], path[0]) if path else ""
        return Problem(problem.cause, (f"row {row}", *((self.label(name), *path[1:]) if name in self.index else path)))
