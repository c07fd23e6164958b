"""A pytest or `node --test` suite: its test files, and all else that is copied with them."""

import os
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rules.audit.mistakes.code.modules import JAVASCRIPT
from rules.candidates.forms import javascript, python
from rules.candidates.forms.own_files import beneath, gather, is_common_ground
from rules.errors import InputError

MAX_FILES, MAX_BYTES = 2000, 20_000_000
RUNNERS = {"python": "pytest", "javascript": "node --test"}
_SETTINGS = ("conftest.py", "pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini")
_TEST_FILES = {
    "python": re.compile(r"(.*/)?(test_[^/]*|[^/]*_test)\.py"),
    "javascript": re.compile(r"((.*/)?test/.*|(.*/)?(test|test-[^/]*|[^/]*[._-](test|spec)))\.[cm]?js"),
}


@dataclass(frozen=True)
class Suite:
    """Tests are named from `folder`."""

    name: str
    form: str
    folder: Path
    tests: tuple[Path, ...]
    files: dict[Path, bytes]
    is_one_file: bool


def read_suite(path: Path, form: str, hidden: tuple[Path, ...]) -> Suite:
    """`form` is that of the trusted implementation. What is `hidden` is not copied."""
    name, path = str(path), path.resolve()
    if not path.is_dir() and not path.is_file():
        raise InputError("there is no such file or folder", name)
    folder = path if path.is_dir() else path.parent
    entries = _entries(path, name, hidden)
    tests = [each for each in entries if _is_test(each, path, form)]
    if not tests:
        raise InputError(_why_no_tests(entries, path, form), name)
    around = folder if is_common_ground(folder.parent) else folder.parent
    if form == "python":
        roots = {python.import_root(folder / "test"), around}
        entries += [place / each for place in (folder, around) for each in _SETTINGS if (place / each).is_file()]
        found = [each for root in roots for each in gather(entries, root, hidden, partial(python.uses, root)).values()]
    else:
        project = javascript.project(folder / "test")
        entries += [each for each in [project / "package.json"] if each.is_file()]
        root = min(project, around, key=lambda each: len(each.parts))
        found = list(gather(entries, root, hidden, javascript.uses).values())
    return Suite(name, form, folder, tuple(tests), read_files(sorted(set(found)), name), path != folder)


def _entries(path: Path, name: str, hidden: tuple[Path, ...]) -> list[Path]:
    secret = [each for each in map(Path.resolve, hidden) if not path.is_relative_to(each)]
    entries = []
    for file in beneath(path) if path.is_dir() else [path]:
        is_installed = "site-packages" in file.relative_to(path).parts
        if file.is_file() and not is_installed and not any(map(file.resolve().is_relative_to, secret)):
            entries.append(file)
        if len(entries) > MAX_FILES:
            raise InputError(f"it has more than the limit of {MAX_FILES:,} files; name the folder of tests alone", name)
    return entries


def _is_test(file: Path, suite: Path, form: str) -> bool:
    if file == suite:
        return file.suffix in ((".py",) if form == "python" else JAVASCRIPT)
    return bool(_TEST_FILES[form].fullmatch(os.path.relpath(file, suite.parent)))


def _why_no_tests(entries: list[Path], suite: Path, form: str) -> str:
    other = "javascript" if form == "python" else "python"
    if any(_is_test(each, suite, other) for each in entries):
        return f"this is a suite for {RUNNERS[other]}, but the trusted implementation is in another language"
    names = "test_*.py or *_test.py" if form == "python" else "*.test.js or test-*.js, or lie in a folder named test"
    return f"it holds no tests for {RUNNERS[form]}, whose files are named {names}"


def read_files(paths: list[Path], name: str) -> dict[Path, bytes]:
    try:
        if len(paths) > MAX_FILES or sum(path.stat().st_size for path in paths) > MAX_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_FILES:,} files or {MAX_BYTES // 10**6} MB", name)
        return {path: path.read_bytes() for path in paths}
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}", name) from None
