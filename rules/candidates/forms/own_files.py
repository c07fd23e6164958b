"""The files that make up a candidate, and its hash."""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from rules.canonical import digest
from rules.errors import InputError

HOSTS = Path(__file__).resolve().parents[1]
MAX_FILES = 5000
_FILE_NAME = re.compile(r".+\.[A-Za-z]\w{0,7}")
_NOT_ITS_OWN = ("__pycache__", "node_modules")


def is_common_ground(folder: Path) -> bool:
    """A folder that is never taken for a candidate's own, unless its entry point lies there."""
    return str(folder) in map(os.path.realpath, ("/", os.path.expanduser("~"), tempfile.gettempdir()))


def beneath(folder: Path) -> Iterable[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NOT_ITS_OWN)
        yield from (Path(parent, name) for name in sorted(names) if name[0] != ".")


def named_in(texts: Iterable[str], folder: Path) -> list[Path]:
    """The data files that these strings from its code could mean, in its folder or in one that it also names."""
    words = {text.strip("/") for text in texts if len(text) < 200 and text.isprintable()}
    names = sorted(word for word in words if _FILE_NAME.fullmatch(word))
    inner = sorted(words.intersection(os.listdir(folder))) if names else []
    return [place / name for place in (folder, *(folder / each for each in inner)) for name in names]


def gather(
    entries: Iterable[Path], root: Path, hidden: Iterable[Path], uses: Callable[[Path], Iterable[Path]]
) -> dict[str, Path]:
    """The entry points, and the files beneath `root` that they use or might, by their paths from `root`."""
    secret = [os.path.realpath(path) for path in hidden]
    secret = [path for path in secret if not root.is_relative_to(path)]
    pending = list(entries)
    found = {os.path.relpath(path, root): path for path in pending}
    for user in pending:
        for path in (each.resolve() for each in uses(user) if os.path.isfile(each) and os.access(each, os.R_OK)):
            name = os.path.relpath(path, root)
            is_own = not any(part[0] == "." or part in _NOT_ITS_OWN for part in name.split("/"))
            if is_own and name not in found and not any(map(path.is_relative_to, secret)):
                found[name] = path
                pending.append(path)
            if len(found) > MAX_FILES:
                raise InputError(f"the candidate has more than the limit of {MAX_FILES:,} files of its own", str(root))
    return found


def file_hash(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return "sha256:" + hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"the candidate cannot be read: {error.strerror}", str(path)) from None


def hash_of(files: dict[str, Path]) -> str:
    """That of a lone file is its plain SHA-256."""
    hashes = {ascii(name): file_hash(path) for name, path in files.items()}
    return digest(hashes) if len(hashes) > 1 else next(iter(hashes.values()))
