"""Tables as JSON Lines that read alike from SQLite and PostgreSQL.

They are described by the migrations that the database has had, not by today's models, so any version can back up or
restore what an earlier one stored.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any
from uuid import UUID

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from rules.errors import InputError

Table = type[models.Model]
Migrations = list[tuple[str, str]]
_NOT_KEPT = ("django_session", "jobs_worker")  # People sign in again, and workers announce themselves.
_BATCH_BYTES = 4_000_000


def tables_after(loader: MigrationLoader, migrations: Migrations) -> dict[str, Table]:
    if unknown := [name for name in migrations if name not in loader.graph.nodes]:
        raise InputError(f"it comes from a later version ({'.'.join(unknown[0])} is unknown); use that version")
    every = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    by_name = {table._meta.db_table: table for table in every if not table._meta.proxy}
    return {name: by_name[name] for name in sorted(by_name) if name not in _NOT_KEPT}


def fields_of(table: Table) -> "dict[str, models.Field[Any, Any]]":
    return {str(field.column): field for field in table._meta.local_concrete_fields}


def _as_text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else base64.b64encode(value).decode()


def lines_of(table: Table) -> Iterator[bytes]:
    fields = fields_of(table).values()
    holds_files = any(isinstance(field, models.BinaryField) for field in fields)
    rows = table._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    for row in rows.iterator(5 if holds_files else 500):
        yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"


def _stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    if isinstance(field, models.JSONField) and not field.null:
        return field.get_db_prep_value(value, connection)  # Its None is JSON's null, and not SQL's.
    return field.get_db_prep_save(None if value is None else field.to_python(value), connection)


def insert(table: Table, columns: list[str], lines: Iterable[bytes]) -> None:
    """By SQL, since saving a model would put today's date on it."""
    fields, quoted = [fields_of(table)[column] for column in columns], connection.ops.quote_name
    blanks = ", ".join(["%s"] * len(columns))
    statement = f"INSERT INTO {quoted(table._meta.db_table)} ({', '.join(map(quoted, columns))}) VALUES ({blanks})"
    batch, size = [], 0
    with connection.cursor() as cursor:
        for line in lines:
            batch.append([_stored(field, value) for field, value in zip(fields, json.loads(line), strict=True)])
            if (size := size + len(line)) > _BATCH_BYTES:
                cursor.executemany(statement, batch)
                batch, size = [], 0
        if batch:
            cursor.executemany(statement, batch)
