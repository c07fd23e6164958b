"""Where an installation keeps its data and secrets, and where the package keeps its pages."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files and examples inside the package. A checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets" / "templates").is_dir() else _PACKAGE.parent


def home() -> Path:
    return (
        Path(os.environ.get("ORACLE_REVIEW_HOME") or platformdirs.user_data_dir("oracle-review"))
        .expanduser()
        .absolute()
    )


@contextlib.contextmanager
def _drafted(path: Path, content: bytes) -> Iterator[str]:
    """The name of a file beside `path` that holds the content, whole and on disk, for its owner alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    try:
        with open(descriptor, "w") as draft:
            draft.write(content.hex())
            draft.flush()
            os.fsync(draft.fileno())
        yield name
    finally:
        Path(name).unlink(missing_ok=True)


def replace_secret(path: Path, content: bytes) -> None:
    with _drafted(path, content) as draft:
        if path.exists() and hasattr(os, "chown"):  # Under sudo, it must stay the server's to read.
            os.chown(draft, path.stat().st_uid, -1)
        os.replace(draft, path)


def secret(path: Path) -> bytes:
    """32 random bytes, made on first use and readable by their owner alone."""
    if not path.exists():
        # If another process is first, its secret stands.
        with _drafted(path, secrets.token_bytes(32)) as draft, contextlib.suppress(FileExistsError):
            os.link(draft, path)
    return bytes.fromhex(path.read_text())
