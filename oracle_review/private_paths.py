"""Where an installation on this machine keeps what no candidate may read."""

import os
from pathlib import Path
from urllib.parse import unquote

from oracle_review.home import home

_SQLITE = "sqlite:///"


def sqlite_files(database: str) -> list[Path]:
    return [Path(database + ending) for ending in ("", "-journal", "-wal", "-shm")]


def private_paths() -> list[Path]:
    """The data folder, and the database if that is a file elsewhere."""
    url = os.environ.get("DATABASE_URL", "")
    is_file = url.startswith(_SQLITE)
    return [home(), *(sqlite_files(unquote(url.removeprefix(_SQLITE).partition("?")[0])) if is_file else ())]
