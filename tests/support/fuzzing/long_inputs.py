"""Long input that breaks no limit, on which work that grew with its square would pass the cap."""

from contextlib import suppress
from unittest.mock import Mock

from oracle_review.web.spreadsheets import never_a_formula
from rules.audit.mistakes.dmn import cells
from rules.audit.suites import running
from rules.candidates.forms import javascript
from rules.checking import constants
from rules.documents.following import plain
from rules.documents.pdf import hyphens
from rules.errors import InputError
from rules.exchange import rows, suites
from rules.gate.sources import masked
from rules.language.nouns import statement
from rules.state.scenarios import warnings
from rules.tables.cells import EPOCH_1900, number_cell
from rules.tables.formats import open_book
from tests.support import dmn
from tests.support.fuzzing.bombs import (
    MB,
    merged,
)
from tests.support.fuzzing.readers import (
    model,
    workbook,
)

_WIDE_TYPE = [
    dmn.item("tRow", components=[dmn.component(f"c{at}", "number") for at in range(40)]),
    dmn.item("tWide", components=[dmn.component(f"c{at}", "tRow") for at in range(40)]),
]
_DECISIONS = [f"d{at}" for at in range(3000)]
_LONG = 200_000


def _ended_or_refused(markup):
    """Later releases of Python get through a tag that never ends, and earlier ones meet our limit."""
    with suppress(InputError):
        open_book(markup)


LONG_INPUTS = {
    "a type that thousands of decisions name": lambda: model(
        dmn.model(
            *_WIDE_TYPE,
            *(dmn.decision(name, "null", type_name="tWide") for name in _DECISIONS),
            dmn.decision("Out", "1", _DECISIONS),
        )
    ),
    "cells that are merged backwards": lambda: workbook(merged(10**12, f"C1:A{10**12}")),
    "tags that never end": lambda: _ended_or_refused(b"<table>" + b"<a " * 30_000),
    "comments that never end": lambda: _ended_or_refused(b"<table>" + b"<!--" * _LONG),
    "a number's format": lambda: number_cell(1, "[" * 5 * MB, EPOCH_1900),
    "a label": lambda: statement("a " * _LONG, holds=True),
    "a heading in plain text": lambda: plain._HASHES.match("# a" + " " * _LONG + "b"),
    "a word that ends a PDF's line": lambda: hyphens._halves("a" * _LONG + " -", "b"),
    "a reason in an export": lambda: rows._IN_JSON.sub("", "\n" * _LONG),
    "a title in a download": lambda: never_a_formula("\n" * _LONG),
    "a title in a suite": lambda: suites._one_line(" " * _LONG),
    "a candidate's months": lambda: constants._WRITTEN_DATE.findall("apr" * _LONG),
    "a candidate's imports": lambda: javascript._PACKAGE.findall("from" + " " * _LONG),
    "a cell of a decision table": lambda: cells._RANGE.fullmatch("(" + "." * _LONG),
    "a suite's message": lambda: running.SuiteRunner._tidy(Mock(), "/" * _LONG),
    "an application's path": lambda: masked("/" + "a" * _LONG),
    "a column's default": lambda: warnings._LITERAL.fullmatch(")" * _LONG + "a"),
}


def get_through(name):
    LONG_INPUTS[name]()
