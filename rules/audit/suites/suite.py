"""A pytest or `node --test` suite: its test files, and all else that is copied with them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile
from pathlib import Path

from rules.audit.mistakes.code.modules import JAVASCRIPT
from rules.audit.suites.manifests import mapped
from rules.audit.suites.named_data import NamedData, texts_in
from rules.candidates.forms import javascript, python
from rules.candidates.forms.own_files import beneath, gather, is_common_ground
from rules.errors import InputError

MAX_FILES, MAX_BYTES = 2000, 20_000_000
RUNNERS = {"python": "pytest", "javascript": "node --test"}
_SETTINGS = {
    "python": ("conftest.py", "pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"),
    "javascript": ("package.json",),
}
_PYTHON_PATH = re.compile(r"(?m)^pythonpath *= *(\[[^\]]*\]|.*(?:\n[ \t]+.*)*)")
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
    project: Path
    start: Path  # Where it is run from.
    roots: tuple[Path, ...]  # Of Python's imports.
    left_out: tuple[Path, ...]  # What it names or imports, but is too large to copy.

    def is_apart(self, file: Path) -> bool:
        """Whether it lies in a folder such as `src`, which holds none of the tests."""
        return any(file.is_relative_to(root) and not self.folder.is_relative_to(root) for root in self.roots)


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
    project = _project(folder, form)
    outer = project if is_common_ground(folder.parent) else min(project, folder.parent)  # Imports may reach so far.
    between = [each for each in (folder, *folder.parents) if each.is_relative_to(project)]
    entries += [place / each for place in between for each in _SETTINGS[form] if (place / each).is_file()]
    roots = [*dict.fromkeys([*_import_roots(between), outer])] if form == "python" else []
    data, used = NamedData(project, hidden), set[Path]()
    for root in roots or [outer]:
        uses = partial(python.uses, root) if form == "python" else _javascript_uses
        used.update(gather(entries, outer, hidden, uses).values())
    found = {*entries, *data.fit_to_copy(used.difference(entries))}
    found.update(data.named_by(sorted(found)))
    tops = [each.parent for each in between if each.name in ("test", "tests")]  # Their authors run them from there.
    return Suite(
        name,
        form,
        folder,
        tuple(tests),
        read_files(sorted(found), name),
        path != folder,
        project,
        tops[-1] if tops else folder,
        tuple(roots),
        tuple(sorted(set(data.too_large) - found)),
    )


def _project(folder: Path, form: str) -> Path:
    """The nearest folder with a project's settings, or else the one that holds `tests`."""
    places = [folder, *takewhile(lambda each: not is_common_ground(each), folder.parents)]
    top = next((at for at, each in enumerate(places) if (each / ".git").exists()), len(places))
    places = places[: top + 1]
    marks = ("package.json",) if form == "javascript" else (*_SETTINGS[form][1:], "setup.py")
    marked = [each for each in places if any((each / mark).exists() for mark in marks)][:1]
    holders = [above for each, above in pairwise(places[: 2 if marked else 5]) if each.name in ("test", "tests")]
    return min([folder, *marked, *holders, *[python.import_root(folder / "test")] * (form == "python")])


def _import_roots(between: list[Path]) -> list[Path]:
    """Where the suite's imports may start: its own folders, `src`, and pytest's `pythonpath`."""
    roots = [each for each in between if each in (between[0], between[-1]) or not (each / "__init__.py").exists()]
    for place in between:
        files = (place / each for each in _SETTINGS["python"][1:])
        settings = "\n".join(each.read_text(errors="replace") for each in files if each.is_file())
        words = [
            "src",
            *(word for listed in _PYTHON_PATH.findall(settings) for word in re.findall(r"[\w./-]+", listed)),
        ]
        roots += [Path(os.path.normpath(place / word)) for word in words if (place / word).is_dir()]
    return [each for each in dict.fromkeys(roots) if each.is_relative_to(between[-1])]


def _javascript_uses(path: Path) -> Iterator[Path]:
    yield from javascript.uses(path)
    yield from filter(None, (mapped(text, path) for text in texts_in(path)))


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
