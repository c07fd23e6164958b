"""OpenFisca's tests are imported as the table that they amount to, so they get a spreadsheet's preview and grounds."""

import csv
import io
import json
from pathlib import PurePath

from rules.exchange.drafts import read_draft
from rules.exchange.export import Subject
from rules.exchange.openfisca import convert_openfisca
from rules.exchange.rows import Rows
from rules.oracle.oracle import Oracle
from rules.tables.delimited import Delimited
from rules.tables.formats import Book, open_book

YAML_ENDINGS = (".yaml", ".yml")


def is_yaml(filename: str) -> bool:
    return PurePath(filename).suffix.lower() in YAML_ENDINGS


def converted(filename: str, content: bytes) -> tuple[Oracle, list[str]]:
    """The draft, and what a person should be told of it."""
    draft = convert_openfisca(filename, content)
    return read_draft(draft), [*(f"left out of {line}" for line in draft.dropped), *draft.notes]


def open_upload(filename: str, content: bytes) -> tuple[Book, list[str]]:
    if not is_yaml(filename):
        return open_book(content), []
    oracle, remarks = converted(filename, content)
    rows, text = Rows(Subject.of_draft(oracle), guarded=False), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows.headings)
    for (*cells, details), _ in rows:
        # The uploader says who first gave the answers.
        writer.writerow(
            [*cells, json.dumps({key: each for key, each in json.loads(details).items() if key != "origin"})]
        )
    return Delimited(text.getvalue()), remarks
