import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection


@contextmanager
def sqlite_aside() -> Iterator[tuple[Path, Path]]:
    """The database's file, and a scratch one beside it, which Django uses in its place meanwhile."""
    real = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(prefix=".aside-", dir=real.parent) as folder:
        connection.close()
        connection.settings_dict["NAME"] = str(scratch := Path(folder, real.name))
        try:
            yield real, scratch
        finally:
            connection.close()
            connection.settings_dict["NAME"] = str(real)
