"""The table of export formats."""

import re

from rules.errors import InputError, quoted, suggest
from rules.exchange.as_stored import write_json_lines, write_release
from rules.exchange.export import Format
from rules.exchange.spreadsheets import write_csv, write_xlsx
from rules.exchange.tck_writing import write_tck

_REVIEW = "the signature, the approvals, and which records are stale, disputed or suspended"
_TABLE_USAGE = """\
The table has a row for each case. With oracle.yaml and the sources, this folder is a draft:

    oracle-review show .

The table can also be imported alone, in the browser. Keep its column (details), which holds the rest
of each case. A cell in double quotes is a JSON string, and stands for exactly that text."""
_PLAIN_CASES = ("the contract, the definitions and the sources, apart from the passages quoted", _REVIEW)

_FORMATS = [
    Format(
        "release",
        "Release",
        "Everything, with nothing lost, in the form that the check command reads.",
        write_release,
        "To see what it holds:\n\n    oracle-review show .",
        (),
        spellings=("lossless", "snapshot"),
    ),
    Format(
        "csv",
        "CSV",
        "A row for each case. It imports again unchanged.",
        write_csv,
        _TABLE_USAGE,
        (_REVIEW,),
        main=".csv",
        media_type="text/csv; charset=utf-8",
    ),
    Format(
        "xlsx",
        "Excel workbook",
        "A row for each case, with numbers and dates as such. It imports again unchanged.",
        write_xlsx,
        _TABLE_USAGE,
        (_REVIEW,),
        spellings=("excel",),
        main=".xlsx",
        media_type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
    Format(
        "jsonl",
        "JSON Lines",
        "A line for each record, of every kind.",
        write_json_lines,
        "records.jsonl has a record on each line, and contract.json has the types of its values.\n"
        "A value of type number is a string, so that it stays exact. Unknown is null.",
        ("the sources, apart from the passages quoted", _REVIEW),
        spellings=("json-lines", "ndjson"),
        main=".jsonl",
        media_type="application/jsonl",
    ),
    Format(
        "dmn-tck",
        "DMN TCK tests",
        "The cases with exact answers, for a DMN engine's test runner.",
        write_tck,
        "Put the model beside the tests, under the name that <modelName> gives. Each output is a decision.",
        ("tolerances and rounding, and the difference between unknown and none, which are both null", *_PLAIN_CASES),
        spellings=("tck", "dmn"),
        main=".xml",
        media_type="application/xml",
        is_suite=True,
    ),
]
FORMATS = {each.name: each for each in _FORMATS}


def _bare(name: str) -> str:
    return re.sub(r"[\s._:-]", "", name.lower())


def find_format(name: str) -> Format:
    for each in _FORMATS:
        if _bare(name) in map(_bare, (each.name, *each.spellings)):
            return each
    raise InputError(f"{quoted(name)} is not a format{suggest(name, FORMATS)}")
