"""Backing up a live installation, as it stood at one moment."""

import os
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from oracle_review.backups import archive as backup
from oracle_review.backups.aside import sqlite_aside
from oracle_review.backups.tables import fields_of, lines_of, tables_after
from rules.errors import InputError
from rules.version import __version__


@contextmanager
def _one_moment() -> Iterator[None]:
    """A reader keeps SQLite's writers waiting, so there it is the quick copy of the file that is read."""
    if connection.vendor == "sqlite":
        with sqlite_aside() as (real, scratch):
            with closing(sqlite3.connect(real, timeout=60)) as live, closing(sqlite3.connect(scratch)) as copy:
                live.backup(copy)
            yield
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _keys() -> dict[str, bytes]:
    return {name: (settings.HOME / name).read_bytes() for name in backup.KEYS if (settings.HOME / name).exists()}


def _fill(archive: zipfile.ZipFile) -> backup.Manifest:
    keys = _keys()
    with _one_moment():
        loader = MigrationLoader(connection)
        migrations = sorted(loader.applied_migrations)
        if not migrations:
            raise InputError("the database is empty; set DATABASE_URL as it is set for the server")
        if keys != _keys():
            raise InputError("the signing key changed just now; run the backup again")
        made = timezone.now().isoformat(timespec="seconds")
        manifest = backup.Manifest(backup.FORMAT, __version__, made, migrations, {}, {}, {})
        for name, table in tables_after(loader, migrations).items():
            member, manifest.columns[name] = backup.member_for(name), list(fields_of(table))
            manifest.rows[name], manifest.digests[member] = backup.add(archive, member, lines_of(table))
    if manifest.rows.get("releases_release") and "signing.key" not in keys:
        advice = "back up on a machine that serves the pages, or use rotate-key --leaked if the key is lost"
        raise InputError(f"releases have been signed, but there is no signing.key here; {advice}", str(settings.HOME))
    for name, content in keys.items():
        manifest.digests[name] = backup.add(archive, name, [content])[1]
    archive.writestr(backup.MANIFEST, msgspec.json.encode(manifest))
    return manifest


def save(path: Path) -> backup.Manifest:
    """The file appears only once it is whole and on disk, and only its owner can read it."""
    if path.exists():
        raise InputError("it exists already; choose another name", str(path))
    if not path.parent.is_dir():
        raise InputError("there is no such folder", str(path.parent))
    descriptor, draft = tempfile.mkstemp(prefix=f".{path.name[:50]}-", dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            with backup.writing(file) as archive:
                manifest = _fill(archive)
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest
