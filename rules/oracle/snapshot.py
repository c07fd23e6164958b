"""An oracle frozen as canonical files. Sources are held as extracted text, which is never extracted again."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from rules import shapes
from rules.canonical import canonical, present
from rules.documents.document import Document
from rules.errors import InputError, Problem, within
from rules.oracle.contract import STATE, read_contract
from rules.oracle.files import Files, Metered
from rules.oracle.folder import read_slug
from rules.oracle.line_reader import LineReader
from rules.oracle.lines import canonical_lines
from rules.oracle.oracle import FORMAT, Oracle, Placer, check_format, examined_rulebook
from rules.oracle.periods import periods_to_data, read_period
from rules.oracle.records import Record
from rules.oracle.structured_text import read_json

INDEX, RECORDS = "oracle.json", "records.jsonl"


def _source_path(number: int) -> str:
    return f"sources/{number}.txt"


def snapshot_paths(oracle: Oracle) -> list[str]:
    return [INDEX, RECORDS, *(_source_path(number + 1) for number in range(len(oracle.sources)))]


def snapshot_files(oracle: Oracle) -> dict[str, bytes]:
    return files_around(oracle, canonical_lines(oracle.records, oracle.contract))


def files_around(oracle: Oracle, lines: Iterable[bytes]) -> dict[str, bytes]:
    """`lines` go into records.jsonl. Each is the very text that a record's digest covers."""
    files, sources = {}, {}
    for number, (name, document) in enumerate(sorted(oracle.sources.items()), 1):
        path = _source_path(number)
        files[path] = document.text
        sources[name] = {"text": path} | document.structure()
    index = {"format": FORMAT, "slug": oracle.slug, "title": oracle.title, "sources": sources}
    index |= present(periods=periods_to_data(oracle.rulebook.periods))
    files[INDEX] = canonical(index | {"contract": oracle.contract.to_data()}) + "\n"
    return {path: text.encode() for path, text in files.items()} | {RECORDS: b"\n".join([*lines, b""])}


def read_text(files: Files, path: str) -> str:
    """Undoes what git on Windows does to line endings. Our own files hold no carriage return."""
    with within(path):
        try:
            return files.read(path).decode().replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise InputError("the file is damaged: it is not UTF-8") from None


def read_snapshot(files: Files) -> Oracle:
    index_text = read_text(files, INDEX)
    with within(INDEX):
        index = shapes.mapping(read_json(index_text), required=("format", "slug", "title", "contract", "sources"))
        check_format(index["format"])
        slug, title, contract = read_slug(index["slug"]), shapes.prose(index["title"]), read_contract(index["contract"])
        sources = shapes.by_name(partial(_read_source, Metered(files)))(index["sources"])
        periods = shapes.entry(index, "periods", shapes.by_name(read_period), None)
    records: list[tuple[Record, Placer]] = []
    reader = LineReader(contract)
    for number, line in enumerate(read_text(files, RECORDS).split("\n"), 1):
        if line:
            try:
                records.append((reader.read(line), partial(_place, number)))
            except InputError as error:
                raise InputError(_place(number, problem) for problem in error.problems) from None
    # New gold data may come into force before the records that it outdates are put right. `stored` lists those.
    claims = contract.kind != STATE
    rulebook = examined_rulebook(
        contract, sources, records, lambda problem: problem.inside(INDEX), periods, claims=claims
    )
    return Oracle(slug, title, rulebook, tuple(record for record, _ in records))


def _place(line: int, problem: Problem) -> Problem:
    return problem.inside(RECORDS, f"line {line}")


def _read_source(files: Files, raw: Any) -> Document:
    entry = shapes.mapping(raw, required=("text", "filename", "blocks"))
    if not shapes.text(entry["text"]).removeprefix("sources/").removesuffix(".txt").isdigit():
        raise InputError("a source's text must lie in the folder sources", "text")
    readers = {
        "filename": shapes.text,
        "blocks": shapes.each(_read_block),
        "pages": shapes.each(_read_page),
        "notices": shapes.each(shapes.text),
    }
    structure = shapes.entries(entry, readers)
    if not structure["blocks"]:
        raise InputError("a source has at least one block", "blocks")
    return Document.from_structure(shapes.storable(read_text(files, entry["text"])), structure)


def _read_block(raw: Any) -> dict[str, Any]:
    readers: dict[str, Callable[[Any], Any]] = {
        **dict.fromkeys(("kind", "label"), shapes.text),
        **dict.fromkeys(("start", "end", "level", "table"), shapes.count),
        **dict.fromkeys(("cells", "widths"), shapes.each(shapes.count)),
    }
    return shapes.entries(shapes.mapping(raw, required=("kind", "start", "end")), readers)


def _read_page(raw: Any) -> tuple[int, int, str]:
    if len(parts := shapes.sequence(raw)) != 3:
        raise InputError("a page has an offset, a number and a label")
    return shapes.count(parts[0]), shapes.count(parts[1]), shapes.text(parts[2])
