"""What differs between two versions of the gold data."""

from collections import Counter
from collections.abc import Sized
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from rules.oracle.stored.gold import GoldTable, Tables, row_in, row_line
from rules.oracle.stored.records import Terms
from rules.oracle.stored.rows import GoldRows, Row, gold_rows
from rules.wording import counted

Pair = tuple[Row | None, Row | None]


@dataclass(frozen=True)
class TableChange:
    """Rows are compared in the columns that both versions have, and paired by their primary key."""

    old: GoldTable | None
    new: GoldTable | None
    added: list[Row] = field(default_factory=list)
    removed: list[Row] = field(default_factory=list)
    changed: list[tuple[Row, Row]] = field(default_factory=list)

    @property
    def name(self) -> str:
        table = self.new or self.old
        assert table is not None
        return table.name

    @cached_property
    def rows(self) -> list[Pair]:
        """Each as it was and as it is. What was expected and no longer is comes first."""
        return [*self.changed, *((row, None) for row in self.removed), *((None, row) for row in self.added)]

    @property
    def new_columns(self) -> list[str]:
        return [name for name in self.new.names if name not in self.old.names] if self.old and self.new else []

    @property
    def lost_columns(self) -> list[str]:
        return [name for name in self.old.names if name not in self.new.names] if self.old and self.new else []

    @property
    def is_redefined(self) -> bool:
        """A column that both have has another type, default or place, or the keys differ."""
        if not (self.old and self.new):
            return False
        was, now = (
            ([column for column in own.columns if column.name in other.names], own.primary, own.links, own.unique)
            for own, other in ((self.old, self.new), (self.new, self.old))
        )
        return was != now

    @property
    def summary(self) -> list[str]:
        if not self.old or not self.new:
            size = counted((self.new or self.old or GoldTable("", ())).size, "row")
            return [f"a new table, with {size}" if self.new else f"removed, with its {size}"]
        counts: dict[str, Sized] = {"changed": self.changed, "removed": self.removed, "added": self.added}
        return [
            *(f"{counted(len(rows), 'row')} {how}" for how, rows in counts.items() if rows),
            *(f"the column {name} removed" for name in self.lost_columns),
            *(f"a new column, {name}" for name in self.new_columns),
            *["its keys, or the type, default or order of its columns, changed"] * self.is_redefined,
        ]


def _only_in(own: GoldTable, other: GoldTable) -> list[Row]:
    def cut(table: GoldTable) -> list[str]:
        if own.names == other.names:
            return table.lines
        places = [table.names.index(name) for name in own.names if name in other.names]
        return [row_line(tuple(row[at] for at in places)) for row in map(row_in, table.lines)]

    theirs, rows = Counter(cut(other)), []
    for shared, line in zip(cut(own), own.lines, strict=True):
        if theirs[shared]:
            theirs[shared] -= 1
        else:
            rows.append(dict(zip(own.names, row_in(line), strict=True)))
    return rows


def _change(old: GoldTable | None, new: GoldTable | None) -> TableChange:
    if old is None or new is None:
        return TableChange(old, new)
    gone, come = _only_in(old, new), _only_in(new, old)
    if not old.primary or old.primary != new.primary:
        return TableChange(old, new, come, gone)
    was, now = ({tuple(row[name] for name in old.primary): row for row in rows} for rows in (gone, come))
    if (len(was), len(now)) != (len(gone), len(come)):  # SQLite lets a primary key be null many times.
        return TableChange(old, new, come, gone)
    return TableChange(
        old,
        new,
        added=[row for key, row in now.items() if key not in was],
        removed=[row for key, row in was.items() if key not in now],
        changed=[(row, now[key]) for key, row in was.items() if key in now],
    )


@lru_cache(maxsize=2)
def changes_between(old: Tables, new: Tables) -> list[TableChange]:
    was, now = ({table.name: table for table in tables} for tables in (old, new))
    return [_change(was.get(name), now.get(name)) for name in sorted(was | now) if was.get(name) != now.get(name)]


@dataclass(frozen=True)
class RowChange:
    """`cells` has each column's name, with its words before and after."""

    how: str
    name: str
    cells: list[tuple[str, str, str]]


def _row_change(table: str, was: Row | None, now: Row | None, before: GoldRows, after: GoldRows) -> RowChange:
    if was is None or now is None:
        rows, row = (after, now) if was is None else (before, was)
        assert row is not None
        texts = [(name, rows.shown(table, name, cell).text) for name, cell in row.items()]
        cells = [(name, "", text) if was is None else (name, text, "") for name, text in texts]
        return RowChange("added" if was is None else "removed", rows.name_of(table, row), cells)
    differing = [name for name in now if name in was and row_line((was[name],)) != row_line((now[name],))]
    cells = [(n, before.shown(table, n, was[n]).text, after.shown(table, n, now[n]).text) for n in differing]
    # Two rows may go by one name, or two long texts start alike, and a change must never read as none.
    cells = [(n, a, b) if a != b else (n, f"{a} ({was[n]!r:.300})", f"{b} ({now[n]!r:.300})") for n, a, b in cells]
    return RowChange("changed", before.name_of(table, was), cells)


def row_changes(table: str, pairs: list[Pair], before: GoldRows, after: GoldRows) -> list[RowChange]:
    return [_row_change(table, was, now, before, after) for was, now in pairs]


def described(old: Tables, new: Tables, terms: Terms, most: int) -> list[tuple[TableChange, list[RowChange]]]:
    """Each table that differs, with at `most` so many of its rows."""
    with gold_rows(old, terms) as before, gold_rows(new, terms) as after:
        return [(each, row_changes(each.name, each.rows[:most], before, after)) for each in changes_between(old, new)]
