"""Reading an uploaded spreadsheet through, to say what importing it would do. No record is stored here."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from oracle_review.oracles.access import Member
from oracle_review.records.importing import Match, as_held_back, compare
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import context_of, setting
from oracle_review.sources.services import sources_of
from oracle_review.web.spreadsheets import never_a_formula
from oracle_review.workflows.choices import Choices
from oracle_review.workflows.converting import open_upload
from oracle_review.workflows.mapping import Mapping
from rules.contract.fields import Field
from rules.errors import InputError, Problem, shorten
from rules.language.words import field_words, value_words
from rules.oracle.exported_rows import DETAILS
from rules.oracle.records import Case, Origin
from rules.oracle.rulebook import Rulebook
from rules.oracle.table_guesses import likely_typos
from rules.oracle.table_spec import read_table_spec
from rules.oracle.tables import Reading, Table
from rules.tables.formats import Book
from rules.tables.headers import plain
from rules.wording import escaped

SHOWN_CASES = 3
SHOWN_LINES = 100  # Of each list on the page.
SHOWN_ROWS = 12  # Of those that share a problem.
COMPARED_AT_ONCE = 2_000
Progress = Callable[[int, int], None]
_FOLDER_ADVICE = re.compile(r" \((see \w+|`[^()]*`)\)$")
_ABOUT_DETAILS = (
    "the rest of each case, such as its tags. As long as it is a note, it comes before what you say of all rows."
)
_NOT_HELD_BACK = (
    "no column can hold a case back, so engineers and agents would see every row; to hold some back, put them in a "
    "file of their own, and tick the box as you choose it"
)
_NEEDS_ITS_FOLDER = (
    "this table was exported from an oracle; to keep its types, passages and origins, "
    "make a new oracle from the export's whole zip instead"
)


def in_words(text: str) -> str:
    """Without the part that names a key of oracle.yaml, since here there is a form."""
    return _FOLDER_ADVICE.sub("", text)


def open_table(
    filename: str, book: Book, mapping: Mapping, choices: Choices, rulebook: Rulebook, grounds: dict[str, Any]
) -> Table:
    spec = read_table_spec(choices.table_data(filename) | grounds, rulebook.contract)
    return Table(spec, lambda path: book, rulebook.contract, list(rulebook.sources), Origin(), mapping.grid)


def examined(table: Table, rulebook: Rulebook) -> Iterator[Reading]:
    for reading in table.readings({}):
        try:
            if reading.case:
                rulebook.examine(reading.case)
        except InputError as error:
            reading = Reading(reading.row, problems=tuple(table.placed(reading.row, each) for each in error.problems))
        yield reading


class Conflicts:
    def __init__(self) -> None:
        self.count = 0
        self.shown: list[dict[str, Any]] = []

    def add(self, row: int, match: Match | None) -> None:
        if match and match.conflict:
            self.count += 1
            if len(self.shown) < SHOWN_LINES:
                self.shown.append({"row": row, "words": match.conflict, "record": match.record.pk})


class _Faults:
    """Problems are shown once for all the rows that share them, and listed in full for download."""

    def __init__(self, home: tuple[str, ...]) -> None:
        self.home, self.count = home, 0
        self.groups: dict[tuple[str, str], dict[str, Any]] = {}
        self.listing = io.StringIO()
        self.writer = csv.writer(self.listing, lineterminator="\n")
        self.writer.writerow(["Row", "Where", "Problem"])

    def add(self, problem: Problem) -> None:
        steps = [step for step in problem.place[1:] if step not in self.home[1:]]
        row = next((step.removeprefix("row ") for step in steps if re.fullmatch(r"row \d+", step)), "")
        where, cause = ", ".join(step for step in steps if step != f"row {row}"), in_words(problem.cause)
        self.count += 1
        self.writer.writerow([row, never_a_formula(where), never_a_formula(cause)])
        if (where, cause) in self.groups or len(self.groups) < SHOWN_LINES:
            group = self.groups.setdefault((where, cause), {"where": where, "cause": cause, "rows": [], "more": 0})
            group["more"] += len(group["rows"]) == SHOWN_ROWS
            group["rows"] = [*group["rows"], row][:SHOWN_ROWS]

    def to_data(self) -> dict[str, Any]:
        shown = sum(len(group["rows"]) + group["more"] for group in self.groups.values())
        return {"count": self.count, "groups": list(self.groups.values()), "unshown": self.count - shown}


class Preview:
    """`report` is what the page shows, `choices` has the guesses filled in, and `listing` has every bad cell."""

    def __init__(
        self,
        member: Member,
        filename: str,
        content: bytes,
        choices: Choices,
        progress: Progress,
        *,
        held_back: bool = False,
    ) -> None:
        self.held_back = held_back
        self.member, self.filename, self.choices, self.progress = member, filename, choices, progress
        self.context = context_of(member.oracle) if setting(member.oracle, CONTRACT) else None
        self.report: dict[str, Any] = {"contract": self.context and self.context.contract.pk}
        self.listing = ""
        try:
            self._read(*open_upload(filename, content))
        except InputError as error:
            lines = (str(problem).removeprefix(filename).lstrip(":, ") for problem in error.problems)
            self.report["obstacles"] = list(map(in_words, lines))

    def _read(self, book: Book, remarks: list[str]) -> None:
        report = self.report
        report["sheets"] = [[sheet.name, sheet.hidden] for sheet in book] if isinstance(book, list) else []
        mapping = self._mapping(book)
        self.choices = mapping.choices
        report |= {"header_row": mapping.grid.header_row, "columns": self._columns(mapping)}
        rulebook, names = (self.context.rulebook, {}) if self.context else self._propose(mapping)
        table = open_table(self.filename, book, mapping, self.choices.naming(names), rulebook, {})
        report["joined"] = {name: join.columns.grid.sheet for name, join in table.joins.items()}
        self._read_rows(table, rulebook)
        warnings = [in_words(warning.removeprefix(self.filename).lstrip(":, ")) for warning in table.warnings]
        if DETAILS in mapping.cells and not self.context:
            remarks = [_NEEDS_ITS_FOLDER]
        if not self.held_back and any(plain(name) == "held back" for name in mapping.cells):
            remarks = [_NOT_HELD_BACK, *remarks]
        warnings = remarks + report["warnings"] + warnings
        report |= {"warnings": warnings[:SHOWN_LINES], "more_warnings": len(warnings[SHOWN_LINES:])}

    def _mapping(self, book: Book) -> Mapping:
        contract, offered = self.context.rulebook.contract if self.context else None, self.choices
        if offered.made_for:
            self.choices = Choices()
            with suppress(InputError):
                mapping = Mapping(book, contract, replace(offered, made_for=""))
                if mapping.cells.keys() == offered.columns.keys():
                    self.report["borrowed_from"] = offered.made_for
                    return mapping
        return Mapping(book, contract, self.choices)

    def _columns(self, mapping: Mapping) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "samples": [shorten(cell.strip(), 40) for cell in cells[:5] if cell.strip()][:4],
                "listed": mapping.listed(name),
                "is_numeric": mapping.is_numeric(name),
                "described": _ABOUT_DETAILS if name == DETAILS and self.context else "",
            }
            for name, cells in mapping.cells.items()
        ]

    def _propose(self, mapping: Mapping) -> tuple[Rulebook, dict[str, str]]:
        contract, names = mapping.proposed()
        self.report |= {"proposed": contract.to_data(), "names": names, "warnings": []}
        for column in self.report["columns"]:
            field = contract.fields.get(names.get(column["name"], ""))
            if field and (field.choices or field.may_be_unknown or field.may_be_none):
                column["described"] = shorten(field_words(field), 400)
                self.report["warnings"] += [
                    f"in the column “{column['name']}”, {typo}; if one is a slip, translate the column's values"
                    for typo in likely_typos(list(field.choices))
                ]
        sources = {name: source.document for name, source in sources_of(self.member.oracle).items()}
        return Rulebook(contract, [], sources), names

    def _read_rows(self, table: Table, rulebook: Rulebook) -> None:
        faults, total = _Faults(table.place), len(table.grid.rows)
        rows: list[tuple[int, Case]] = []
        bad_rows, blocked = 0, False
        for done, reading in enumerate(examined(table, rulebook)):
            self.progress(done, 2 * total)
            rows += [(reading.row, reading.case)] if reading.case else []
            for problem in reading.problems:
                faults.add(problem)
            bad_rows += bool(reading.problems and reading.row)
            blocked |= bool(reading.problems and not reading.row)
        conflicts, new = Conflicts(), []
        for start in range(0, len(rows), COMPARED_AT_ONCE):
            self.progress(total + start, 2 * total)
            part = rows[start : start + COMPARED_AT_ONCE]
            cases = [case for _, case in part]
            cases = as_held_back(self.member, cases) if self.held_back else cases
            matches = (
                compare(self.member, rulebook, cases, held_back=self.held_back) if self.context else [None] * len(cases)
            )
            for (row, case), match in zip(part, matches, strict=True):
                conflicts.add(row, match)
                new += [] if match else [case]
        self.report["warnings"] = [*self.report.get("warnings", []), *_contradictions(rows)]
        answered = [case for case in new if case.is_answered]
        self.listing = escaped(faults.listing.getvalue())
        self.report |= {
            "new": len(new),
            "unanswered": len(new) - len(answered),
            "without_reason": sum(not case.because for case in answered),
            "without_passage": sum(not case.cites and case.basis != "local" for case in answered),
            "repeats": len(rows) - len(new) - conflicts.count,
            "conflicts": vars(conflicts),
            "bad_rows": bad_rows,
            "blocked": blocked,
            "faults": faults.to_data(),
            "rows": [row for row, _ in rows[:SHOWN_CASES]],
            "cases": rows and _in_a_table([case for _, case in rows[:SHOWN_CASES]], rulebook),
        }


def _contradictions(rows: list[tuple[int, Case]]) -> Iterator[str]:
    """Rows with ids of their own are all imported, so that a reviewer can say which is wrong."""
    first: dict[str, tuple[int, Case]] = {}
    for row, case in rows:
        if case.is_answered:
            earlier, other = first.setdefault(repr(list(case.given.values())), (row, case))
            shared = case.expect.keys() & other.expect.keys()
            if case.refused != other.refused or any(case.expect[name] != other.expect[name] for name in shared):
                yield f"rows {earlier} and {row} have the same inputs and different answers, and both are imported"


def _in_a_table(cases: list[Case], rulebook: Rulebook) -> list[dict[str, Any]]:
    """A line for each field, with each case's value in words."""

    def words(case: Case, name: str, field: Field) -> str:
        if name in rulebook.contract.inputs:
            return value_words(field, rulebook.given(case)[name])
        return "Refused" if case.refused else case.expect[name].words(field) if name in case.expect else ""

    return [
        {
            "title": field.title(name),
            "is_output": name in rulebook.contract.outputs,
            "values": [shorten(words(case, name, field), 120) for case in cases],
        }
        for name, field in rulebook.contract.fields.items()
    ]
