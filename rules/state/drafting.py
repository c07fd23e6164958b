"""A contract guessed from a schema, for a person to finish."""

import json
import re
from collections.abc import Collection, Iterable

from rules.errors import InputError, quoted, suggest
from rules.state.contract import FORMAT
from rules.state.database import Database, Table

_HEAD = f"""\
# A draft, guessed from the schema. To finish it:
#   1. Move each table that is there before any scenario runs to `baseline`, as a name alone.
#   2. Check that each `key` tells rows apart as a person would, and fill in those that are empty.
#   3. Move what the application works out to `rules`, as in   total: total == sum(line.amount for line in lines)
#   4. Move what cannot be compared to `excluded`, as in   created_at: {{because: ..., covered_by: ...}}
#   5. List what happens outside the database under `side_effects`.
#   6. Delete the line `draft: true`. Until then, no comparison passes.
format: {FORMAT}
draft: true
"""
_BARE = re.compile(r"(?!(?:null|true|false|yes|no|on|off)$)[a-z_][a-z0-9_.]*", re.IGNORECASE)
_STAMPED = re.compile(r"creat|updat|modif|insert", re.IGNORECASE)
_DERIVED = re.compile(r"total|balance|(?:_|^)(?:count|sum)$", re.IGNORECASE)


def _name(name: str) -> str:
    if _BARE.fullmatch(name):
        return name
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(name, ensure_ascii=False))


def _names(names: Iterable[str]) -> str:
    return f"[{', '.join(map(_name, names))}]"


def draft_contract(database: Database, baseline: Collection[str] = ()) -> str:
    tables = {name: table for name, table in database.tables.items() if not table.is_view}
    if not tables:
        raise InputError("the database has no tables", database.label)
    fixed = set()
    for name in baseline:
        if (table := database.table(name)) is None:
            raise InputError(f"there is no table {quoted(name)}{suggest(name, tables)}", database.label)
        fixed.add(table.name)
    lines = [_HEAD, f"baseline: {_names(sorted(fixed))}", "", "tables:"]
    for name, table in tables.items():
        if name not in fixed:
            lines += [f"  {_name(name)}:", *(f"    {line}" for line in _table_lines(table)), ""]
    lines += [
        "side_effects:",
        "  # confirmation email: {table: outbox}",
        "  # card payment: {because: ..., covered_by: ...}",
    ]
    return "\n".join(lines) + "\n"


def _table_lines(table: Table) -> list[str]:
    refers = {column: table.foreign_keys[column][0] for column in table.columns if column in table.foreign_keys}
    only = table.primary_key[0] if len(table.primary_key) == 1 else ""
    is_surrogate = bool(only) and only not in refers and table.columns[only].kind in ("integer", "uuid")
    own_id = only if is_surrogate else ""
    keys = [key for key in (table.primary_key, *table.unique) if key and own_id not in key]
    exact = [column for column in table.columns if column != own_id and column not in refers]
    lines = [f"key: {_names(keys[0])}" if keys else "key: []    # no constraint says which columns are unique"]
    if own_id or (only and not keys):
        lines.append(f"id: {_name(only)}")
    if refers:
        pairs = (f"{_name(column)}: {_name(target)}" for column, target in refers.items())
        lines.append(f"refers: {{{', '.join(pairs)}}}")
    if exact:
        lines.append(f"exact: {_names(exact)}")
    for column in exact:
        found = table.columns[column]
        if found.kind == "timestamp" and (found.default or _STAMPED.search(column)):
            lines.append(f"# {_name(column)} may be set by the clock. If so, give it a rule or exclude it.")
        elif _DERIVED.search(column):
            lines.append(f"# {_name(column)} may be worked out from other values. If so, give it a rule.")
    return lines
