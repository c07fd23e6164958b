"""Tables of cases, in each format."""

import csv
import io
import json
import re
import zipfile
from contextlib import suppress
from functools import cache, partial

from rules.errors import InputError
from rules.exchange.export import Subject
from rules.exchange.rows import Rows
from rules.oracle.files import zipped
from rules.oracle.opening import open_oracle
from rules.oracle.table_guesses import body_of, guess_type
from rules.tables.formats import open_book
from rules.tables.grid import Layout, find_grid
from tests.support.fuzzing.mutations import (
    changed_bytes,
    changed_cells,
    changed_tokens,
    changed_tree,
    changed_xml,
)
from tests.support.fuzzing.targets.oracles import KEYS, files_in, read_zip, tree_of
from tests.support.oracles import HEAD
from tests.support.places import EVERY_FEATURE
from tests.support.samples import tables as samples
from tests.support.workbooks import Error, Formatted, Page, ods, xls, xlsx

_CELLS = [
    *["15%", "£3", "€ 1.234,5", "(4)", "4-", "1 000", "2 mg", "１２", '="007"', "'7", "ja", "n/a"],
    *["45000", "4-Mar-2026", "1/2/2026", "Mon, March 4, 2026", "2026年3月4日", "2026-03-04 00:00"],
    *["[1, 2]", '{"age": [1]}', '"\\ud800"', '{"\\u0000": 1}', '{"none": {"a": 1}}', "[" * 200],
    *["sep=;", "g", "id", "(details)", "quote", "source", "dose unit"],
]
_OPTIONS = [
    "",
    "header_row: 1, last_row: 3, decimal: comma, dates: day-first, blanks: [n/a], ignore: [unit]",
    "units: {dose: {column: unit, factors: {g: 1000, lb: {add: 1, divide: 3}}}}, values: {smoker: {Y: true, N: none}}",
]
_WORKBOOK_WORDS = ["s", "b", "d", "e", "str", "date", "time", "percentage", "XFD1", "B9:A1", "A1:A9999999999", "[h]"]


def _read_table(head, content):
    """As a folder reads it, and as the browser does where there is no contract yet."""
    with suppress(InputError):
        grid = find_grid(open_book(content), None, Layout())
        [guess_type(grid.distinct(at), len(body_of(grid))) for at in range(len(grid.names))]
    read_zip(zipped(files_in(EVERY_FEATURE) | {"oracle.yaml": head, "cases": content}, 0))


@cache
def _tables():
    """Each is oracle.yaml, and the rows of its table."""
    rows = [[*row.split(","), unit] for row, unit in zip(samples.CLEAN.split("\n"), ["unit", "g", "mg"])]  # noqa: B905
    rows[1][3] = "Y"
    plain = [(f"{HEAD}{samples.CONTRACT}tables: [{{file: cases, {options}}}]", rows) for options in _OPTIONS]
    oracle, _ = open_oracle(EVERY_FEATURE)
    exported, data = Rows(Subject.of_draft(oracle), guarded=True), tree_of((EVERY_FEATURE / "oracle.yaml").read_text())
    head = data | {"tables": ["cases"], "records": [each for each in data["records"] if each["kind"] == "definition"]}
    return [*plain, (json.dumps(head), [exported.headings, *(cells for cells, _ in exported)])]


def text_table(random):
    head, rows = random.choice(_tables())
    if random.random() < 0.2:
        data = tree_of(head)
        head = json.dumps(data | {"tables": changed_tree(random, data["tables"], KEYS)})
    else:
        rows = changed_cells(random, rows, _CELLS)
    if random.random() < 0.2:
        cells = ("".join(f'<td rowspan="1" colspan=1>{cell}</td>' for cell in row) for row in rows)
        text = "<table><tr>" + "</tr><tr>".join(cells) + "</tr></table>"
    else:
        csv.writer(buffer := io.StringIO(), delimiter=random.choice(",,;\t|")).writerows(rows)
        text = buffer.getvalue()
    if random.random() < 0.2:
        text = changed_tokens(random, text, ["<![", "<![x]>", "<!", "&#", "<table>", "<br>", '"', "\r", "sep=\n"])
    content = text.encode(random.choice(["utf-8"] * 5 + ["utf-16"]), "surrogatepass")
    return partial(_read_table, head.encode(), changed_bytes(random, content) if random.random() < 0.1 else content)


@cache
def _workbooks(writer):
    odd = ["x", Formatted(0.15, "0%", "15%"), Formatted(45000, "d/m/yy", "1/3/23"), True, "stop", Error()]
    books = [
        (samples.CONTRACT, [Page([samples.HEADINGS, *samples.ROWS, odd])]),
        (samples.CONTRACT, samples.LAYOUTS["groups above"]),
        (
            samples.HOUSEHOLD,
            [samples.CASES, Page(samples.MEMBERS, "members"), *samples.OTHERS],
        ),
    ]
    return [(f"{HEAD}{contract}tables: [cases]".encode(), writer(*pages)) for contract, pages in books]


def _parts_of(content):
    """Without those that are never read, some of which tell the time."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        read = re.compile(r"content\.xml|META-INF.*|xl/(?!theme).*")
        return {name: archive.read(name) for name in archive.namelist() if read.fullmatch(name)}


def _zipped_workbook(writer, random):
    head, content = random.choice(_workbooks(writer))
    parts = _parts_of(content)
    name = random.choice([*parts, *[name for name in parts if re.search("worksheets|content", name)] * 4])
    match random.randrange(10):
        case 0:
            return partial(_read_table, head, changed_bytes(random, zipped(parts)))
        case 1:
            parts[name] = changed_bytes(random, parts[name])
        case _:
            parts[name] = changed_xml(random, parts[name], _WORKBOOK_WORDS + _CELLS)
    return partial(_read_table, head, zipped(parts, 0))


def xlsx_table(random):
    return _zipped_workbook(xlsx, random)


def ods_table(random):
    return _zipped_workbook(ods, random)


def xls_table(random):
    head, content = random.choice(_workbooks(xls))
    return partial(_read_table, head, changed_bytes(random, content))
