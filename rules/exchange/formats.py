"""The table of export formats."""

import re

from rules.errors import InputError, quoted, suggest
from rules.exchange.as_stored import write_json_lines, write_release
from rules.exchange.export import Format
from rules.exchange.openfisca_writing import write_openfisca
from rules.exchange.spreadsheets import MAX_CSV_CELL, MAX_XLSX_CELL, write_csv, write_xlsx
from rules.exchange.suites import write_node_test, write_pytest
from rules.exchange.tck_writing import write_tck

_REVIEW = "the signature, the approvals, and which records are stale, disputed or suspended"
_TABLE_USAGE = """\
The table has a row for each case. With oracle.yaml and the sources, this folder is a draft:

    oracle-review show .

The table can also be imported alone, in the browser. Keep its column (details), which holds the rest
of each case. A cell in double quotes is a JSON string, and stands for exactly that text."""
_SUITE_USAGE = """\
It needs {needs}, and nothing else. Name the candidate as you would for `check`:

    ORACLE_CANDIDATE={call}

Each line of tests.jsonl is a test, with its reason and passages. Open questions show as skips, and so
does a record that checks nothing. ORACLE_TIMEOUT sets the seconds for each input (5), and
ORACLE_REFUSALS names more exceptions that are refusals. The candidate is not confined."""
_SUITE_LACKS = (
    "the pin and the signature, so nothing shows that a test has been edited",
    "confinement, so the candidate can read the expected answers",
    "inputs for any other seed; definitions, unspecified regions and periods are built into those that it has",
    "running SQL or DMN candidates, and asking a candidate again in a fresh process",
)
_PLAIN_CASES = (
    "assertions, relations, references, regions, questions, refusals and optional outputs",
    "the contract, the definitions and the sources, apart from the passages quoted",
    _REVIEW,
)


def _in_a_table(longest: int) -> str:
    return f"in the table, any record but a case, or a cell of over {longest:,} characters; oracle.yaml has those"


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
        "pytest",
        "pytest suite",
        "A test for each case, assertion and relation. It needs only Python and pytest.",
        write_pytest,
        _SUITE_USAGE.format(needs="Python 3.10 or later with pytest", call="rule.py:decide pytest -rs THIS_FOLDER"),
        _SUITE_LACKS,
        spellings=("python", "py"),
        is_suite=True,
    ),
    Format(
        "node-test",
        "node:test suite",
        "A test for each case, assertion and relation. It needs only Node.js.",
        write_node_test,
        _SUITE_USAGE.format(needs="Node.js 20 or later", call="rule.js:decide node --test THIS_FOLDER/*.test.cjs"),
        _SUITE_LACKS,
        spellings=("node", "nodejs", "javascript", "js"),
        is_suite=True,
    ),
    Format(
        "csv",
        "CSV",
        "A row for each case. It imports again unchanged.",
        write_csv,
        _TABLE_USAGE,
        (_in_a_table(MAX_CSV_CELL), _REVIEW),
        main=".csv",
        media_type="text/csv; charset=utf-8",
        streams=True,
    ),
    Format(
        "xlsx",
        "Excel workbook",
        "A row for each case, with numbers and dates as such. It imports again unchanged.",
        write_xlsx,
        _TABLE_USAGE,
        (_in_a_table(MAX_XLSX_CELL), _REVIEW),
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
        streams=True,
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
    Format(
        "openfisca",
        "OpenFisca tests",
        "The cases with one answer or a range, as YAML for a country package.",
        write_openfisca,
        "Each input and output is a variable of that name:\n\n    openfisca test --country-package PACKAGE THIS_FOLDER",
        (
            "exact comparison: OpenFisca keeps about 7 digits, so 300000.01 is 300000, and rounding becomes a margin",
            *_PLAIN_CASES,
        ),
        spellings=("openfisca-yaml", "yaml"),
        main=".yaml",
        media_type="application/yaml",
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
