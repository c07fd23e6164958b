"""An oracle from `oracle.yaml`, its sources and its tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from rules import shapes
from rules.documents.document import Document
from rules.documents.encoding import decode
from rules.documents.extract import extract
from rules.errors import InputError, Problem, Problems, quoted, within
from rules.oracle.bundling import read_bundled_name, read_code
from rules.oracle.contract import CONTRACT_KEYS, ORACLE_KINDS, STATE, Contract, read_contract
from rules.oracle.files import Files, Metered
from rules.oracle.oracle import Oracle, Placer, check_format, examined_rulebook
from rules.oracle.periods import PERIOD_KEYS, Period, Periods, closed_by_successors, lines_words, read_period
from rules.oracle.record_reader import read_id, read_origin, read_record
from rules.oracle.records import Origin, Record
from rules.oracle.rulebook import Rulebook
from rules.oracle.structured_text import line_of, read_yaml
from rules.oracle.table_spec import TableSpec, read_table_spec
from rules.oracle.tables import Seen, Table
from rules.tables.formats import open_book

MAX_SOURCES = MAX_TABLES = 1000
_KEYS = ("format", "slug", "title", "kind", "origin", "sources", *CONTRACT_KEYS, "tables", "records")
_SLUG = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}")


def read_slug(raw: Any) -> str:
    if not _SLUG.fullmatch(slug := shapes.prose(raw)):
        raise InputError(f"{quoted(slug)} must be up to 80 letters, digits, dots, hyphens or underscores")
    return slug


def _refuse_what_decides(raw: dict[str, Any]) -> None:
    for key in (*CONTRACT_KEYS, "tables"):
        if key in raw:
            raise InputError("a state oracle has no such key: its records say what is stored", key)


def read_folder(files: Files) -> Oracle:
    name = "oracle.yml" if files.has("oracle.yml") and not files.has("oracle.yaml") else "oracle.yaml"
    with within(name):
        raw = read_yaml(decode(files.read(name)))
    return _FolderReader(files, name, raw).read()


class _FolderReader:
    def __init__(self, files: Files, name: str, raw: Any) -> None:
        self.files, self.name, self.raw = Metered(files), name, raw
        self.problems = Problems()
        self.warnings: list[str] = []
        self.seen_rows: Seen = {}
        self.open_file = lru_cache(maxsize=2)(lambda path: open_book(files.read(path)))

    def place(self, problem: Problem) -> Problem:
        return problem.inside(self.name, f"line {line_of(self.raw, problem.place)}")

    def place_in_record(self, number: int, problem: Problem) -> Problem:
        raw = self.raw["records"][number - 1]
        named = isinstance(raw, dict) and isinstance(raw.get("id"), str)
        line = line_of(self.raw, ("records", f"item {number}", *problem.place))
        return problem.inside(self.name, f"line {line}", f"record {quoted(raw['id']) if named else number}")

    @contextmanager
    def noting(self, place: Placer) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems.extend(map(place, error.problems))

    def read(self) -> Oracle:
        with self.noting(self.place):
            check_format(shapes.mapping(self.raw, required=["format"])["format"])
            shapes.mapping(self.raw, _KEYS, required=["slug"])
            readers = {
                "slug": read_slug,
                "title": shapes.prose,
                "kind": shapes.one_of(ORACLE_KINDS),
                "origin": read_origin,
                "sources": _read_sources,
                "records": shapes.sequence,
            }
            head = shapes.entries(self.raw, readers)
            if head.get("kind") == STATE:
                _refuse_what_decides(self.raw)
            contract = read_contract(self.raw)
            specs = shapes.entry(self.raw, "tables", shapes.each(lambda spec: read_table_spec(spec, contract)), ())
            if len(specs) > MAX_TABLES:
                raise InputError(f"there are more than the limit of {MAX_TABLES:,} tables", "tables")
        self.problems.raise_any()

        origin, (paths, periods) = head.get("origin", Origin()), head.get("sources", ({}, {}))
        originals, sources = self.read_sources(paths)
        records = self.read_records(head.get("records", []), contract, origin)
        for spec in specs:
            records += self.read_table(spec, contract, list(paths), origin)
        if len(sources) < len(paths) or (self.problems.found and (contract.kind == STATE or self.has_definitions())):
            self.problems.raise_any()  # Examining the rest would only report what follows from these.
        with self.noting(lambda problem: problem):
            rulebook = examined_rulebook(contract, sources, records, self.place, periods)
        self.problems.raise_any()
        found = tuple(record for record, _ in records)
        self.warnings += _outside_their_periods(rulebook, found)
        if contract.kind == STATE:
            from rules.oracle.stored.gaps import gaps_in

            self.warnings += [gap.words for gap in gaps_in(rulebook.terms)]
        return Oracle(head["slug"], head.get("title") or head["slug"], rulebook, found, originals, tuple(self.warnings))

    def has_definitions(self) -> bool:
        return any(isinstance(raw, dict) and raw.get("kind") == "definition" for raw in self.raw.get("records") or [])

    def read_sources(self, paths: dict[str, str]) -> tuple[dict[str, bytes], dict[str, Document]]:
        originals, sources = {}, {}
        for name, path in paths.items():
            with self.noting(self.place), within("sources", name, path):
                originals[name] = self.files.read(path)
        if self.files.is_spent:
            self.problems.raise_any()
        for name, content in originals.items():
            with self.noting(self.place), within("sources", name, paths[name]):
                sources[name] = extract(paths[name], content)
                self.warnings += [f"{paths[name]}: {notice}" for notice in sources[name].notices]
        return originals, sources

    def read_records(self, raws: list[Any], contract: Contract, origin: Origin) -> list[tuple[Record, Placer]]:
        records: list[tuple[Record, Placer]] = []
        for number, raw in enumerate(raws, 1):
            place = partial(self.place_in_record, number)
            with self.noting(place):
                whole = self.with_gold(raw) if contract.kind == STATE else self.with_code(raw)
                records.append((read_record(whole, contract, origin), place))
        return records

    def with_gold(self, raw: Any) -> Any:
        from rules.oracle.stored.gold_files import with_tables

        return with_tables(raw, self.files)

    def with_code(self, raw: Any) -> Any:
        """A reference names its file, and the record holds what is in it."""
        if not isinstance(raw, dict) or raw.get("kind") != "reference" or "code" in raw:
            return raw
        shapes.mapping(raw, required=["candidate"])
        with within("candidate"):
            path = read_bundled_name(raw["candidate"])[0]
            with within(path):
                return raw | {"code": read_code(decode(self.files.read(path)))}

    def read_table(
        self, spec: TableSpec, contract: Contract, sources: list[str], origin: Origin
    ) -> list[tuple[Record, Placer]]:
        with self.problems.at():
            table = Table(spec, self.open_file, contract, sources, origin)
            cases = table.cases(self.seen_rows)
            self.warnings += table.warnings
            return cases
        return []


def _read_source(raw: Any) -> tuple[str, Period]:
    if not isinstance(raw, dict):
        return shapes.prose(raw), Period()
    shapes.mapping(raw, ("file", *PERIOD_KEYS), required=["file"])
    return shapes.entry(raw, "file", shapes.prose, ""), read_period(raw)


def _read_sources(raw: Any) -> tuple[dict[str, str], Periods]:
    if len(shapes.mapping(raw)) > MAX_SOURCES:
        raise InputError(f"there are more than the limit of {MAX_SOURCES:,} sources")
    entries = {read_id(name): entry for name, entry in shapes.by_name(_read_source)(raw).items()}
    periods = {name: period for name, (_, period) in entries.items() if period != Period()}
    return {name: path for name, (path, _) in entries.items()}, closed_by_successors(periods)


def _outside_their_periods(rulebook: Rulebook, records: tuple[Record, ...]) -> list[str]:
    outside = list(filter(rulebook.is_outside_its_period, records)) if rulebook.periods else []
    if not outside:
        return []
    more = f", and so are {len(outside) - 1:,} more" if outside[1:] else ""
    period = lines_words(rulebook.period_of(outside[0]))
    return [f"the case {quoted(outside[0].id)} is dated outside the period of what it cites ({period}){more}"]
