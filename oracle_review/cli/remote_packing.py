"""A candidate as it is named on the command line, made ready to upload."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from oracle_review.cli.remote_server import MAX_UPLOAD_BYTES
from oracle_review.private_paths import private_paths
from rules.candidates.candidate import Candidate, Options, check_kind, find_candidate
from rules.candidates.forms.javascript import project
from rules.errors import InputError, within
from rules.oracle.files import ENTRY_POINTS, MAX_ZIP_ENTRIES, Folder, zipped

MAX_PACKED_BYTES = 4 * MAX_UPLOAD_BYTES


@dataclass(frozen=True)
class Submission:
    fields: dict[str, str] = field(default_factory=dict)
    file: tuple[str, bytes] | None = None


def _read(path: Path) -> bytes:
    with within(str(path)):
        return Folder(path.parent).read(path.name)


def _is_left_out(path: Path) -> bool:
    """Secrets, history and caches; and an oracle or release, which the candidate must not get to read."""
    if path.is_symlink() or path.name.startswith(".") or path.name in ("__pycache__", *ENTRY_POINTS):
        return True
    return path.suffix == ".zip" or any((path / name).is_file() for name in ("pyvenv.cfg", *ENTRY_POINTS))


def _files_beneath(folder: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    size = 0
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_left_out(Path(place, name))]
        for path in (Path(place, name) for name in names):
            if path.is_file() and not _is_left_out(path):
                size += path.stat().st_size
                if size > MAX_PACKED_BYTES or len(files) >= MAX_ZIP_ENTRIES:
                    limits = f"{MAX_ZIP_ENTRIES:,} files or {MAX_PACKED_BYTES // 10**6} MB"
                    raise InputError(f"it holds more than the limit of {limits}", "--package", str(folder))
                files[path.relative_to(folder.parent).as_posix()] = _read(path)
    return files


def _zip_of(name: str, files: dict[str, bytes]) -> tuple[str, bytes]:
    try:
        return f"{name}.zip", zipped(files)
    except UnicodeError:
        raise InputError("the name of one of its files is not valid Unicode", name) from None


def submission_of(name: str, package: Path | None, command: str) -> Submission:
    """Without a `package`, the candidate's own files are sent: the same ones that its hash covers in `check`."""
    if command:
        return Submission({"command": command}, (Path(name).name, _read(Path(name))) if name else None)
    if not name:
        raise InputError("name a candidate, such as rule.py:decide")
    if name.startswith(("http://", "https://")):
        return Submission({"url": name})
    if name.startswith("cmd:"):
        raise InputError("a server runs only its operator's commands; name one with --command", name)
    if package and not package.is_dir():
        entry, _, function = name.partition(":")
        return _of_package(entry, function, (package.name, _read(package)))
    found = find_candidate(name, Options(hidden=tuple(private_paths())))
    assert found.path is not None
    if package:
        folder = package.resolve()
        files, entry = _files_beneath(folder), Path(os.path.relpath(found.path, folder.parent)).as_posix()
        if entry not in files:
            raise InputError(f"{name} is not among the files that would be sent", "--package", str(package))
        return _of_package(entry, found.function, _zip_of(folder.name, files))
    return _of_own_files(found, _own_paths(found))


def submission_within(folder: Path, file: str, function: str) -> Submission:
    """For a caller who may name only code in this folder. A link or an import cannot lead out of it."""
    root, private = folder.resolve(), [path.resolve() for path in private_paths()]

    def confined(path: Path) -> Path:
        real = Path(os.path.realpath(path))
        is_open = real.is_relative_to(root) and not any(map(real.is_relative_to, private))
        if not is_open or any(part.startswith(".") for part in real.relative_to(root).parts):
            raise InputError(f"it, and all that it imports, must be within {root} and not hidden", "file", file)
        return real.relative_to(root)

    with within("file"):
        if not file.isprintable() or ":" in file:
            raise InputError("give the path alone, and the function apart from it")
        check_kind(file)
    name = f"./{confined(root / file)}:{function}".removesuffix(":")
    found = find_candidate(name, Options(hidden=tuple(private)), root)
    for path in (paths := _own_paths(found)):
        confined(path)
    return _of_own_files(found, paths)


def _own_paths(found: Candidate) -> set[Path]:
    assert found.path is not None
    paths = {found.path, *found.files.values()}
    if found.path.suffix == ".js" and (manifest := project(found.path) / "package.json").is_file():
        paths.add(manifest)  # It says whether the file is an ES module.
    return paths


def _of_own_files(found: Candidate, paths: set[Path]) -> Submission:
    assert found.path is not None
    if len(paths) == 1 and found.path.name != "__init__.py":
        return Submission({"function": found.function}, (found.path.name, _read(found.path)))
    root = Path(os.path.commonpath([path.parent for path in paths]))
    root = root.parent if root / "__init__.py" in paths else root
    files = {path.relative_to(root).as_posix(): _read(path) for path in paths}
    return _of_package(found.path.relative_to(root).as_posix(), found.function, _zip_of(found.path.stem, files))


def _of_package(entry: str, function: str, file: tuple[str, bytes]) -> Submission:
    """It is named after its entry point, so that gaining an import does not make it another candidate."""
    path = Path(entry)
    name = f"{path.parent.name if path.name == '__init__.py' else path.name}:{function}"
    return Submission({"entry": entry, "function": function, "name": name.removesuffix(":").lstrip("_-.")}, file)
