"""Any program that reads a line of JSON and writes one."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path

from rules.candidates.confinement.reach import Reach, system_paths
from rules.candidates.description import Candidate, Options
from rules.candidates.forms import javascript, python
from rules.candidates.forms.environments import Environment, first_line, installation, python_environment
from rules.candidates.forms.own_files import file_hash, gather, is_common_ground
from rules.canonical import digest
from rules.errors import InputError

_PYTHON = re.compile(r"(python|pypy)[\d.]*")


def split(line: str) -> list[str]:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise InputError(f"the command cannot be split into words: {str(error).lower()}") from None
    if not words:
        raise InputError("name a program, as in cmd:./rule")
    return words


def find(name: str, folder: Path, options: Options) -> Candidate:
    words, folder = split(name.removeprefix("cmd:")), folder.resolve()
    found = shutil.which(str(folder / words[0]) if "/" in words[0] else words[0])
    if found is None:
        raise InputError(f"{words[0]} is not a program that can be run, or is not on the PATH", name)
    programs = [_environment(Path(os.path.abspath(found)), on_path="/" not in words[0])]
    program = Path(programs[0].program)
    programs += _interpreter_of(program)
    is_installed = "/" not in words[0] or programs[0].reach.packages or _is_of_the_system(program)
    named = [folder / part for word in words[1:] for part in {word, word.partition("=")[2]} if part]
    own = [path.resolve() for path in ([] if is_installed else [program]) + named if os.path.isfile(path)]
    own = [path for path in own if not any(path.is_relative_to(hidden.resolve()) for hidden in options.hidden)]
    trees = [python.import_root(path) for path in own if not _is_of_the_system(path)]
    trees += [path for path in named if os.path.isdir(path) and not is_common_ground(path.resolve())]
    if not trees and not is_common_ground(folder):
        trees = [folder]
    reaches = [each.reach for each in programs] + [javascript.surroundings(path) for path in own if _is_script(path)]
    if module := "-m" in words[:-1] and python.locate(words[words.index("-m") + 1], folder, _with(programs[0])):
        own.append(module)
    files = _own_files(own, options)
    hashes = [file_hash(path) for path in files.values()] or [file_hash(program)]
    return Candidate(
        name,
        digest({"words": list(map(ascii, words)), "files": hashes}),
        (str(program), *words[1:]),
        options,
        reduce(Reach.__or__, reaches, Reach(trees=tuple(trees))),
        files=files,
        environment={
            "PATH": ":".join(
                [*(os.path.dirname(each.program) for each in reversed(programs)), "/usr/local/bin", os.defpath]
            ),
            "PYTHONUNBUFFERED": "1",
        },
        plain=True,
        folder=folder,
    )


def _with(environment: Environment) -> Options:
    is_python = _PYTHON.fullmatch(os.path.basename(environment.program))
    return Options(python=environment.program) if is_python else Options()


def _environment(program: Path, on_path: bool) -> Environment:
    """A launcher for Python is asked where it leads, unconfined. So only one on our own PATH is taken for that."""
    if _PYTHON.fullmatch(program.name) and (on_path or not first_line(program).startswith(b"#!")):
        return python_environment(str(program))
    return Environment(str(program), installation(program))


def _interpreter_of(script: Path) -> list[Environment]:
    """The program that its first line names, directly or through env."""
    line = first_line(script)
    words = os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
    wanted = next((word for word in words if os.path.basename(word) != "env" and word[0] != "-"), "")
    found = shutil.which(wanted) if wanted else None
    return [_environment(Path(os.path.abspath(found)), on_path="/" not in wanted)] if found else []


def _is_of_the_system(path: Path) -> bool:
    return any(map(path.resolve().is_relative_to, [*system_paths(), "/etc", "/proc", "/sys"]))


def _is_script(path: Path) -> bool:
    return path.suffix in javascript.SUFFIXES


def _own_files(named: list[Path], options: Options) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in named:
        root = javascript.project(path) if _is_script(path) else python.import_root(path)
        files |= gather([path], root, options.hidden, partial(_uses, root))
    return files


def _uses(root: Path, path: Path) -> Iterator[Path]:
    return python.uses(root, path) if path.suffix == ".py" else javascript.uses(path)
