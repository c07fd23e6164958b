"""Restoring a backup into an empty database: all of it, or none."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from oracle_review.backups import archive as backup
from oracle_review.backups.aside import sqlite_aside
from oracle_review.backups.tables import fields_of, insert, tables_after
from oracle_review.home import replace_secret
from rules.errors import InputError, within


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    """Django cannot change SQLite's tables within a transaction, so there a new file takes the old one's place."""
    if connection.vendor == "sqlite":
        with sqlite_aside() as (real, scratch):
            yield
            connection.close()
            os.replace(scratch, real)
    else:
        with transaction.atomic():
            yield


def _refuse_to_overwrite(keys: dict[str, bytes]) -> None:
    if connection.introspection.table_names():
        advice = "name a new data folder" if connection.vendor == "sqlite" else "create a new one"
        where = connection.settings_dict["NAME"]
        raise InputError(f"the database is not empty, and a restore never overwrites; {advice}", where)
    present = settings.HOME / "signing.key"
    if present.exists() and bytes.fromhex(present.read_text()) != keys.get("signing.key"):
        raise InputError("this is another key than the backup's; move it away, or name a new data folder", str(present))


def _load(archive: zipfile.ZipFile, manifest: backup.Manifest) -> None:
    executor = MigrationExecutor(connection)
    tables = tables_after(executor.loader, manifest.migrations)
    expected = {name: sorted(fields_of(table)) for name, table in tables.items()}
    if expected != {name: sorted(columns) for name, columns in manifest.columns.items()}:
        raise InputError("its tables are not those of the version that it names")
    wanted = set(manifest.migrations)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(manifest.migrations, [step for step in plan if (step[0].app_label, step[0].name) in wanted])
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # A migration that adds one leaves it immediate.
        for name, table in tables.items():
            try:
                with archive.open(backup.member_for(name)) as lines:
                    insert(table, manifest.columns[name], lines)
            except DatabaseError as error:
                raise InputError(f"the database refused a row: {str(error).splitlines()[0]}", name) from None
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        connection.check_constraints()


def restore(path: Path) -> backup.Manifest:
    """The tables are made as they were when it was backed up, filled, and then migrated as in any upgrade."""
    with within(str(path)), backup.opened(path) as (archive, manifest):
        keys = {name: bytes.fromhex(archive.read(name).decode()) for name in backup.KEYS if name in manifest.digests}
        _refuse_to_overwrite(keys)
        with _all_or_nothing():
            _load(archive, manifest)
            for name, key in keys.items():
                replace_secret(settings.HOME / name, key)
    call_command("migrate", verbosity=0, interactive=False)
    return manifest
