"""A PostgreSQL database, read in one read-only transaction."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from rules.errors import InputError
from rules.state.database import Batches, Database, Table, identifier
from rules.state.values import Column

SECONDS_TO_CONNECT = 10
_SETTINGS = (
    "TimeZone = 'UTC'",
    "DateStyle = 'ISO, YMD'",
    "IntervalStyle = 'iso_8601'",
    "extra_float_digits = 1",
    "bytea_output = 'hex'",
    "lock_timeout = '30s'",
    "row_security = off",  # So that a policy which would hide rows is an error instead.
)
# The kind of each type, and how it is selected. Any other type is compared as its text.
_TYPES = {
    **dict.fromkeys(("int2", "int4", "int8"), ("integer", "{}")),
    **dict.fromkeys(("float4", "float8"), ("float", "{}")),
    **dict.fromkeys(("numeric", "money"), ("decimal", "{}::numeric")),
    **dict.fromkeys(("json", "jsonb"), ("json", "{}::text")),
    **{name: (name, "{}::text") for name in ("date", "time", "timestamp", "uuid")},
    "timestamptz": ("timestamp", "({} AT TIME ZONE 'UTC')::text"),
    "bool": ("boolean", "{}"),
    "bytea": ("bytes", "{}"),
}
# A float holds 15 digits without loss, and is several times quicker to work with than a Decimal.
_SHORT_NUMERIC = re.compile(r"numeric\((?:\d|1[0-5]),(?:\d|1[0-5])\)")
_RELATIONS = r"""
    SELECT c.oid, n.nspname, c.relname, c.relkind, n.nspname = current_schema()
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'f', 'm', 'v') AND NOT c.relispartition
      AND n.nspname <> 'information_schema' AND n.nspname NOT LIKE 'pg\_%'
      AND (n.nspname = ANY (current_schemas(false))
           OR (SELECT source <> 'client' FROM pg_settings WHERE name = 'search_path'))
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
    ORDER BY n.nspname, c.relname
"""
_COLUMNS = """
    WITH RECURSIVE base (oid, name) AS (
        SELECT oid, typname FROM pg_type WHERE typtype <> 'd'
        UNION ALL SELECT t.oid, base.name FROM pg_type t JOIN base ON t.typbasetype = base.oid
    )
    SELECT a.attrelid, a.attnum, a.attname, base.name, format_type(a.atttypid, a.atttypmod), a.attnotnull,
           pg_get_expr(d.adbin, d.adrelid)
    FROM pg_attribute a JOIN base ON base.oid = a.atttypid
    LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
    WHERE a.attrelid = ANY (%s::oid[]) AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attrelid, a.attnum
"""
_UNIQUE = """
    SELECT indrelid, indisprimary, (indkey::int2[])[:indnkeyatts - 1] FROM pg_index
    WHERE indrelid = ANY (%s::oid[]) AND indisunique AND indpred IS NULL AND indexprs IS NULL ORDER BY indexrelid
"""
_FOREIGN_KEYS = """
    SELECT conrelid, conkey[1], confrelid, confkey[1] FROM pg_constraint
    WHERE contype = 'f' AND cardinality(conkey) = 1 AND conrelid = ANY (%s::oid[]) ORDER BY oid
"""


class PostgreSQL(Database):
    def __init__(self, url: str, label: str, secrets: Sequence[str]) -> None:
        self.label, self._secrets = label, secrets
        self._sources: dict[str, str] = {}
        self._selected: dict[tuple[str, str], str] = {}
        self._cursors = count()
        try:
            options: dict[str, Any] = {"connect_timeout": SECONDS_TO_CONNECT, **conninfo_to_dict(url)}
        except (psycopg.Error, ValueError):  # Their messages quote the URL.
            raise InputError("the URL cannot be read; write odd characters in it as %40 and the like", label) from None
        options["client_encoding"] = "UTF8"
        with self._explained():
            self._connection = psycopg.connect(**options)
            try:
                self._connection.read_only = True
                self._connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
                self._connection.execute("; ".join(f"SET LOCAL {setting}" for setting in _SETTINGS))
                self.tables = self._read_schema()
            except BaseException:
                self.close()
                raise

    @contextmanager
    def _explained(self, *place: str) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, UnicodeError) as error:
            cause = str(error).strip().partition("\n")[0]
            for secret in self._secrets:
                cause = cause.replace(secret, "…")
            raise InputError(f"it cannot be read: {cause}", self.label, *place) from None

    def _read_schema(self) -> dict[str, Table]:
        ask, names, views = self._connection.execute, {}, set()
        for oid, schema, relation, sort, is_default in ask(_RELATIONS):
            name = names[oid] = relation if is_default else f"{schema}.{relation}"
            if name in self._sources:
                raise InputError(f"two tables would both be named {name}", self.label)
            self._sources[name] = f"{'ONLY ' * (sort == 'r')}{identifier(schema)}.{identifier(relation)}"
            if sort == "v":
                views.add(oid)
        columns: dict[int, dict[int, Column]] = defaultdict(dict)
        for oid, number, name, base, declared, needed, default in ask(_COLUMNS, [list(names)]):
            kind, selected = _TYPES.get(base, ("text", "{}::text"))
            selected = "{}::float8" if _SHORT_NUMERIC.fullmatch(declared) else selected
            columns[oid][number] = Column(name, kind, declared, not needed, default, kind == "float")
            self._selected[names[oid], name] = selected.format(identifier(name))
        keys: dict[tuple[int, bool], list[tuple[str, ...]]] = defaultdict(list)
        for oid, is_primary, numbers in ask(_UNIQUE, [list(names)]):
            keys[oid, is_primary].append(tuple(columns[oid][number].name for number in numbers))
        foreign_keys: dict[int, dict[str, tuple[str, str]]] = defaultdict(dict)
        for oid, number, target, to in ask(_FOREIGN_KEYS, [list(names)]):
            if target in names:
                foreign_keys[oid][columns[oid][number].name] = (names[target], columns[target][to].name)
        return {
            name: Table(
                name,
                {column.name: column for column in columns[oid].values()},
                next(iter(keys[oid, True]), ()),
                tuple(keys[oid, False]),
                foreign_keys[oid],
                oid in views,
            )
            for oid, name in names.items()
        }

    def _batches(self, table: Table, columns: Sequence[Column], size: int) -> Batches:
        listed = ", ".join(self._selected[table.name, column.name] for column in columns)
        with self._explained(table.name):
            cursor = self._connection.cursor(f"rows_{next(self._cursors)}")
            try:
                cursor.execute(f"SELECT {listed} FROM {self._sources[table.name]}")
                while batch := cursor.fetchmany(size):
                    yield batch
            finally:
                with suppress(psycopg.Error):
                    cursor.close()

    def _count(self, table: Table) -> int:
        with self._explained(table.name):
            return int(self._connection.execute(f"SELECT count(*) FROM {self._sources[table.name]}").fetchall()[0][0])

    def close(self) -> None:
        self._connection.close()
