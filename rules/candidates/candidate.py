"""A candidate as it is named on the command line, and the table of its forms."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.candidates.description import Candidate, Form, Options
from rules.candidates.forms import command, endpoint, interpreted, javascript, python
from rules.errors import InputError

__all__ = ["FILES", "Candidate", "Options", "check_kind", "find_candidate", "from_code"]

FILES: dict[str, Form] = {
    ".py": Form(python.find),
    ".js": Form(javascript.find),
    ".cjs": Form(javascript.find),
    ".mjs": Form(javascript.find),
    ".sql": interpreted.by("rules.candidates.sql_host"),
    ".dmn": interpreted.by("rules.candidates.dmn_host"),
}
PREFIXES: dict[str, Callable[[str, Path, Options], Candidate]] = {
    "cmd:": command.find,
    "http://": endpoint.find,
    "https://": endpoint.find,
}


def check_kind(filename: str) -> None:
    if Path(filename).suffix not in FILES:
        raise InputError(f"this version runs only files that end in {', '.join(FILES)}", filename)


def _file_and_function(name: str) -> tuple[str, str]:
    """A decision's name may hold anything, a colon too, so the first colon after a known ending divides them."""
    for end in (index for index, character in enumerate(name + ":") if character == ":"):
        if Path(name[:end]).suffix in FILES:
            return name[:end], name[end + 1 :]
    return "", ""


def find_candidate(name: str, options: Options, folder: Path = Path()) -> Candidate:
    """Files are relative to `folder`. docs/candidates.md lists the ways to write `name`."""
    folder = folder.absolute()
    for prefix, find in PREFIXES.items():
        if name.startswith(prefix):
            return find(name, folder, options)
    file, function = _file_and_function(name)
    if not file:
        module, _, function = name.rpartition(":")
        if found := module and python.locate(module, folder, options):
            return python.find(name, found, function, options)
        raise InputError(
            f"it names no Python package or module, and this version runs only files that end in {', '.join(FILES)}; "
            "for any other program, write cmd:PROGRAM",
            name,
        )
    form, path = FILES[Path(file).suffix], folder / file
    if form.needs_function and not function:
        raise InputError(f"name the function too, as in {file}:decide", name)
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    except OSError as error:
        raise InputError(f"the candidate cannot be read: {error.strerror}", file) from None
    if not path.is_file():
        raise InputError("the candidate cannot be read: it is not a file", file)
    return form.find(name, path.resolve(), function, options)


@contextmanager
def from_code(filename: str, code: bytes, function: str, options: Options) -> Iterator[Candidate]:
    """One file that is held in memory, as a candidate for as long as the block lasts."""
    filename = Path(filename).name
    check_kind(filename)
    with tempfile.TemporaryDirectory(prefix="run-") as folder:
        Path(folder, filename).write_bytes(code)
        yield find_candidate(f"{filename}:{function}" if function else filename, options, Path(folder))
