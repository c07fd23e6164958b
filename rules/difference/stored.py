"""Changes to the records of a state oracle."""

from rules.difference.changes import Effect, Notes, Sides
from rules.oracle.records import Record, StateRecord
from rules.oracle.stored import records
from rules.oracle.stored.changes import changes_between, described
from rules.oracle.stored.records import Classification, Excluded, Gold, Terms
from rules.wording import counted


def _leaves_out(record: StateRecord) -> bool:
    return isinstance(record, Excluded) or (isinstance(record, records.Effect) and not record.table)


def note_on_adding(record: StateRecord) -> tuple[Effect, str]:
    if isinstance(record, Excluded):
        return Effect.WEAKER, f"added, so {record.subject} is not compared"
    return (Effect.WEAKER, "added, and is not checked") if _leaves_out(record) else (Effect.STRONGER, "added")


def note_on_removing(record: StateRecord) -> tuple[Effect, str]:
    if isinstance(record, Excluded):
        return Effect.STRONGER, f"removed, so {record.subject} is no longer left out"
    return (Effect.UNCLEAR, "no longer listed") if _leaves_out(record) else (Effect.WEAKER, "removed")


def notes_on(part: str, was: StateRecord, now: StateRecord) -> Notes:
    """`part` is the name of a field that differs."""
    if part == "name":  # It follows from the others.
        return []
    if isinstance(was, Gold) and isinstance(now, Gold):
        return _gold_notes(was, now)
    if isinstance(was, Classification) and isinstance(now, Classification) and part == "columns":
        return _column_notes(was, now)
    if part in ("table", "column"):
        is_stricter = isinstance(was, records.Effect) and not was.table
        return [(Effect.STRONGER, "it is now checked") if is_stricter else (Effect.WEAKER, f"its {part} was changed")]
    if part in ("called", "what"):
        return [(Effect.NEUTRAL, "it is described differently")]
    words = {
        "covered_by": "the check that covers it changed",
        "baseline": f"it is {'now' if getattr(now, 'baseline', False) else 'no longer'} there before any scenario",
        "declares": "its steps, or what is entered, changed",
    }
    return [(Effect.UNCLEAR, words[part])]


def _gold_notes(was: Gold, now: Gold) -> Notes:
    notes = Notes()
    for change in changes_between(was.tables, now.tables):
        has_lost = change.new is None or change.removed or change.changed or change.lost_columns
        effect = Effect.WEAKER if has_lost else Effect.UNCLEAR if change.is_redefined else Effect.STRONGER
        notes.append((effect, f"{change.name}: {', '.join(change.summary) or 'it is written differently'}"))
    return notes


def _ways(record: Classification) -> dict[str, str]:
    own = record.columns
    assert own is not None
    ways = ({own.id: "free to differ"} if own.id else {}) | dict.fromkeys(own.compared, "compared exactly")
    ways |= {name: f"a reference to {parent}" for name, parent in own.refers.items()}
    return ways | dict.fromkeys(own.rules, "checked by a rule")


def _column_notes(was: Classification, now: Classification) -> Notes:
    if not (was.columns and now.columns):
        if now.columns:
            return [(Effect.WEAKER, "it need no longer be identical")]
        return [(Effect.UNCLEAR if was.columns and was.columns.rules else Effect.STRONGER, "it must now be identical")]
    before, after = _ways(was), _ways(now)
    notes = [(Effect.UNCLEAR, "its business key changed")] * (was.columns.key != now.columns.key)
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if new is None:
            notes.append((Effect.WEAKER, f"{name} is no longer classified"))
        elif old is None:
            notes.append((Effect.UNCLEAR if new == "free to differ" else Effect.STRONGER, f"{name} is now {new}"))
        elif old != new:
            is_stricter = old == "free to differ"
            notes.append((Effect.STRONGER if is_stricter else Effect.WEAKER, f"{name} was {old}, and is now {new}"))
        elif was.columns.rules.get(name) != now.columns.rules.get(name):
            notes.append((Effect.WEAKER, f"the rule for {name} was changed"))
    return notes


def rows_side_by_side(was: Record | None, now: Record | None, terms: Terms) -> Sides:
    """Of the gold data, the first rows that differ."""
    sides: Sides = [], []
    if not (isinstance(was, Gold) and isinstance(now, Gold)):
        return sides
    for change, rows in described(was.tables, now.tables, terms, most=5):
        more = len(change.rows) - len(rows)
        for at, (side, absent) in enumerate(zip(sides, ("added", "removed"), strict=True), 1):
            shown = [row for row in rows if row.how != absent]
            lines = [f"{row.name} ({', '.join(f'{cell[0]} {cell[at]}' for cell in row.cells)})" for row in shown]
            side += [(change.name, lines + [f"({counted(more, 'other row')} not shown)"] * bool(more))] * bool(lines)
    return sides
