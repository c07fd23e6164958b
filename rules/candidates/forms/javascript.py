"""A function that a CommonJS or ES module exports."""

import os
import re
import shutil
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from rules.candidates.confinement.reach import Reach
from rules.candidates.description import MAX_TEXT_BYTES, Candidate, Options
from rules.candidates.forms.environments import installation
from rules.candidates.forms.own_files import HOSTS, gather, hash_of, is_common_ground, named_in
from rules.errors import InputError

_HOST = HOSTS / "node_host.cjs"
SUFFIXES = (".js", ".cjs", ".mjs")
_STRING = re.compile(r"""(?=["'`]([\w@./ -]{1,199})["'`])""")
_PACKAGE = re.compile(r"""(?:from|import|require)\s*+\(?\s*+["'](?!node:)([\w@][\w@./-]*)["']""")
_ENDINGS = ("", ".js", ".json", "/index.js")
_LOCK_FILES = ("package.json", "package-lock.json", "yarn.lock", "pnpm-lock.yaml")


def find(name: str, path: Path, function: str, options: Options) -> Candidate:
    node = shutil.which("node")
    if node is None:
        raise InputError("JavaScript candidates need Node.js 18 or later, and `node` is not on the PATH")
    files = gather([path], project(path), options.hidden, uses)
    reach = installation(Path(node)) | surroundings(path) | Reach(files=(path, _HOST))
    return Candidate(name, hash_of(files), (os.path.abspath(node), str(_HOST)), options, reach, path, function, files)


def project(path: Path) -> Path:
    """The nearest folder with a package.json, short of those that hold much else."""
    folders = takewhile(lambda folder: not is_common_ground(folder), path.parents)
    return next((folder for folder in folders if os.path.isfile(folder / "package.json")), path.parent)


def surroundings(path: Path) -> Reach:
    """Its project, and the packages that Node would look for above it."""
    modules = (folder / "node_modules" for folder in path.parents)
    found = tuple(each for each in modules if os.path.isdir(each) and each.resolve().name == "node_modules")
    return Reach(trees=(project(path),), packages=found)


def uses(path: Path) -> Iterator[Path]:
    """What it imports or names. Installed packages are known by the files that pin their versions."""
    if path.suffix not in SUFFIXES or path.stat().st_size > MAX_TEXT_BYTES:
        return
    source = path.read_text(errors="replace")
    texts = set(_STRING.findall(source))
    yield from (path.parent / (text + ending) for text in sorted(texts) if text[0] == "." for ending in _ENDINGS)
    yield from named_in(texts, path.parent)
    packages = set(_PACKAGE.findall(source))
    if any(
        os.path.exists(folder / "node_modules" / name.split("/")[0]) for name in packages for folder in path.parents
    ):
        yield from (project(path) / name for name in _LOCK_FILES)
