"""Mistakes that an engineer names, each tied to a passage. See docs/mistakes.md for the file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules import shapes
from rules.audit.mistakes.code.modules import syntax_fault
from rules.audit.mistakes.mistake import Edit, Mistake, edited
from rules.candidates.candidate import Candidate, Options, find_candidate
from rules.citation import Citation, read_citations
from rules.documents.encoding import decode
from rules.errors import InputError, Problems, quoted, suggest, within
from rules.oracle.oracle import Oracle
from rules.oracle.structured_text import line_of, read_yaml

MAX_NAMED, MAX_BYTES = 200, 1_000_000
Finder = Callable[[str], Candidate]


@dataclass(frozen=True)
class NamedMistake:
    """It has either a `candidate`, or text to `replace` in the audited one. `place` is where it was written."""

    name: str
    description: str
    cites: tuple[Citation, ...]
    candidate: Candidate | None = None
    replace: str = ""
    by: str = ""
    file: str = ""
    place: tuple[str, ...] = ()
    is_optional: bool = False  # If it cannot be loaded, the audit says so and goes on.


def read_named_file(path: Path, oracle: Oracle, options: Options) -> list[NamedMistake]:
    """Its candidates are named from its own folder."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}", str(path)) from None
    with within(str(path)):
        if len(content) > MAX_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
        text = decode(content)
    return read_named(text, oracle, lambda name: find_candidate(name, options, path.parent), str(path))


def read_named(text: str, oracle: Oracle, find: Finder | None = None, filename: str = "") -> list[NamedMistake]:
    """`find` gives the candidate that a mistake names. Without it, only replacements are allowed."""
    outer = (filename,) if filename else ()
    with within(*outer):
        if len(text) > MAX_BYTES:
            raise InputError(f"the text is longer than the limit of {MAX_BYTES:,} characters")
        data = shapes.mapping(read_yaml(text), ["mistakes"], required=["mistakes"])
        entries = shapes.entry(data, "mistakes", shapes.sequence, [])
        if len(entries) > MAX_NAMED:
            raise InputError(f"there are more than the limit of {MAX_NAMED} named mistakes")
    named: dict[str, NamedMistake] = {}
    problems = Problems()
    for number, raw in enumerate(entries, 1):
        place = (*outer, f"line {line_of(data, ('mistakes', str(number)))}")
        with problems.at(*place):
            mistake = _read_one(raw, oracle, find, place)
            if named.setdefault(mistake.name, mistake) is not mistake:
                raise InputError(f"{quoted(mistake.name)} is used twice", "name")
    problems.raise_any()
    return list(named.values())


def _read_one(raw: Any, oracle: Oracle, find: Finder | None, place: tuple[str, ...]) -> NamedMistake:
    readers: dict[str, Callable[[Any], Any]] = {"cites": read_citations}
    readers |= dict.fromkeys(("name", "description", "candidate", "replace", "with", "file"), shapes.prose)
    required = ("name", "description", "cites")
    entry = shapes.entries(shapes.mapping(raw, readers, required), readers)
    for key in required:
        if not entry[key]:
            raise InputError("this is required", key)
    with within("cites"):
        for citation in entry["cites"]:
            oracle.rulebook.passage(citation)
    is_replacement = bool(entry.get("replace")) and "with" in raw and "candidate" not in entry
    if not is_replacement and (not entry.get("candidate") or raw.keys() & {"replace", "with", "file"}):
        raise InputError("give either candidate, or both replace and with")
    with within("candidate"):
        if not is_replacement and find is None:
            raise InputError("another candidate cannot be named here; use replace and with")
        candidate = find(entry["candidate"]) if find and not is_replacement else None
    change = (entry.get(key, "") for key in ("replace", "with", "file"))
    return NamedMistake(
        entry["name"], " ".join(entry["description"].split()), entry["cites"], candidate, *change, place=place
    )  # type: ignore[misc]


def as_mistakes(
    named: Sequence[NamedMistake], candidate: Candidate, read_files: Callable[[], dict[str, bytes]]
) -> list[Mistake]:
    mistakes, problems = [], Problems()
    files: dict[str, bytes] = {}
    for each in named:
        with problems.at(*each.place, f"mistake {quoted(each.name)}"):
            edits, line, file = (), 0, ""
            if not each.candidate:
                files = files or read_files()
                edit = _edit(each, files, candidate.name)
                edits, line, file = (edit,), files[edit.file].count(b"\n", 0, edit.start) + 1, edit.file  # type: ignore[assignment]
            mistakes.append(
                Mistake(
                    "named",
                    each.description,
                    line,
                    file,
                    edits,
                    candidate=each.candidate,
                    name=each.name,
                    cites=each.cites,
                )
            )
    problems.raise_any()
    return mistakes


def _edit(named: NamedMistake, files: dict[str, bytes], candidate: str) -> Edit:
    if named.file and named.file not in files:
        raise InputError(f"{candidate} has no file {quoted(named.file)}{suggest(named.file, files)}", "file")
    wanted = re.compile(rb"\s+".join(re.escape(word.encode()) for word in named.replace.split()))
    found = [(file, each) for file, text in files.items() if named.file in ("", file) for each in wanted.finditer(text)]
    if len(found) != 1:
        advice = f"stands {len(found)} times in {candidate}; quote more of it" if found else f"is not in {candidate}"
        raise InputError(f"the text {quoted(named.replace)} {advice}", "replace")
    [(file, match)] = found
    line = files[file][files[file].rfind(b"\n", 0, match.start()) + 1 : match.start()].decode()
    indent = line[: len(line) - len(line.lstrip())]
    # Its later lines are indented from the first, or else as they would stand in the file.
    faults = []
    for by in (named.by.replace("\n", "\n" + indent), named.by):
        edit = Edit(file, *match.span(), by)
        if not (fault := syntax_fault(file, edited(files[file], [edit]))):
            return edit
        faults.append(fault)
    raise InputError(f"the code then cannot be parsed ({faults[0]})", "with")
