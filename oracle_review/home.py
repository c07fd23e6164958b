"""Where an installation keeps its data and secrets, and where the package keeps its pages."""

import contextlib
import os
import secrets
import tempfile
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


def secret(path: Path) -> bytes:
    """32 random bytes, made on first use and readable by their owner alone."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):  # Another process was first, and its secret stands.
                os.link(draft.name, path)
    return bytes.fromhex(path.read_text())
