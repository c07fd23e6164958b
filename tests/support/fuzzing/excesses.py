"""Input that is too large, deep, compressed, expanding or slow, each with the words that must refuse it."""

import json
import tempfile
import zipfile
from contextlib import chdir

from oracle_review.candidates.packages import find_entry
from rules.documents.extract import extract
from rules.errors import InputError
from rules.exchange.tck import convert_tck
from rules.language.evaluate import CannotEvaluate
from rules.language.parse import parse
from rules.oracle.opening import open_oracle
from rules.oracle.state_file import load_contract
from rules.oracle.stored.gold_files import read_gold_file
from rules.tables.formats import open_book
from tests.support import dmn, releases
from tests.support.fuzzing.bombs import (
    MB,
    ONE_CELL,
    aliases,
    chained_tables,
    circular_xls,
    crowded,
    definitions,
    entities,
    folder,
    merged,
    nested,
    ods_parts,
    packed,
    squeezed,
    with_records,
    xlsx_parts,
)
from tests.support.fuzzing.readers import (
    assertion,
    backup_of,
    cell,
    evaluated,
    feel,
    in_words,
    model,
    oracle,
    release_with,
    state_contract,
    tck,
    with_input,
    with_pattern,
    with_quote,
    workbook,
    written,
    zipped_oracle,
)

_HUNDREDS = {"kind": "definition", "name": "many", "means": str([1] * 900)}
_CODES = {"kind": "definition", "name": "codes", "set": list(map(str, range(5000)))}
_OURS, _OFFICE = "more than 800 times", "more than 200 times"

TOO_LARGE = {
    "a folder's file": (lambda: open_oracle(written("oracle.yaml", size=201 * MB)), "limit of 200 MB"),
    "a release's zip": (lambda: open_oracle(written("r.zip", size=201 * MB)), "limit of 200 MB"),
    "a zip's files": (lambda: zipped_oracle(crowded(10_001)), "limit of 10,000 files"),
    "a zip's directory": (lambda: zipped_oracle(crowded(200_000)), "limit of 100,000 entries"),
    "a workbook's directory": (lambda: open_book(crowded(200_000)), "limit of 100,000 entries"),
    "a package's directory": (lambda: find_entry(crowded(200_000), ""), "limit of 100,000 entries"),
    "a folder's sources": (
        lambda: oracle(folder(f"sources: {json.dumps({f's{at}': 'a' for at in range(1001)})}", a="So.")),
        "limit of 1,000",
    ),
    "a folder's tables": (lambda: oracle(folder(f"tables: {['a'] * 1001}", a="n,word,ns")), "limit of 1,000"),
    "a text": (lambda: oracle(folder(f"title: {'a' * 100_001}")), "limit of 100,000 characters"),
    "a list": (lambda: evaluated("n", {"kind": "case", "given": {"ns": [1] * 10_001}}), "0 to 10000"),
    "an expression": (lambda: parse("1" + " + 1" * 2000), "limit of 5,000 characters"),
    "a pattern": (lambda: with_pattern("a" * 2001), "limit of 2000 characters"),
    "a CSV's cell": (lambda: cell("text", "a" * MB), "limit of 131,072 characters"),
    "a CSV's line": (lambda: oracle(folder("tables: [a]", a="n,word,ns\n" + "," * 21 * MB)), "limit of 20,000,000"),
    "a workbook's tag": (lambda: workbook(xlsx_parts(f'<a b="{"c" * 12 * MB}"/>')), "limit of 10 MB"),
    "a workbook's sheets": (lambda: open_book(b"<table>" * 251), "limit of 250 sheets"),
    "a tag of an HTML table": (lambda: open_book(b"<table><a b='" + b"c" * 7 * MB), "limit of 5,000,000 characters"),
    "a text source": (lambda: extract("a.md", b"a" * (10 * MB + 1)), "limit of 10 MB"),
    "a DMN model": (lambda: model(" " * (10 * MB + 1)), "limit of 10 MB"),
    "FEEL": (lambda: feel("1+" * 200_000 + "1"), "limit of 300,000 symbols"),
    "a TCK file": (lambda: convert_tck(written("tests.xml", size=10_000 * MB)), "limit of 10 MB"),
    "a state contract": (lambda: load_contract(written("state.yaml", size=10_000 * MB)), "limit of 5 MB"),
    "a state contract's tables": (lambda: state_contract(tables=chained_tables(5000)), "limit of 5,000 tables"),
    "a state contract's columns": (
        lambda: state_contract(tables={"t": {"key": [f"c{at}" for at in range(5001)]}}),
        "limit of 5,000 columns",
    ),
    "a backup's key": (lambda: backup_of("signing.key", "0" * 100_001), "limit of 100,000 bytes"),
}
TOO_DEEP = {
    "YAML in brackets": (lambda: oracle(folder("title: " + "[" * MB)), "limit of 40"),
    "YAML in blocks": (lambda: oracle(folder("title:\n" + "- " * MB)), "limit of 40"),
    "YAML by aliases": (
        lambda: oracle({"oracle.yaml": f"x: {aliases('[' * 30 + '_' + ']' * 30, 'a', 100)}\nformat: *top"}),
        "limit of 80",
    ),
    "groups": (lambda: with_input(nested("{type: group, fields: {a: _}}", "{type: text}", 30)), "limit of 40"),
    "a release's lists": (
        lambda: release_with(
            "oracle.json",
            lambda text: text.replace(
                b'"type":"boolean"', nested('"type":"list","of":{_}', '"type":"text"', 600).encode()
            ),
        ),
        "limit of 100",
    ),
    "a release's records": (lambda: release_with("records.jsonl", lambda _: '{"given":' + "[" * MB), "limit of 100"),
    "a release's manifest": (lambda: release_with("manifest.json", lambda _: "[" * MB), "limit of 100"),
    "JSON in a cell": (lambda: cell("list, of: {type: text}", "[" * 100_000), "limit of 100"),
    "a workbook": (lambda: workbook(xlsx_parts("<a>" * MB)), "limit of 100"),
    "a Word file": (lambda: extract("a.docx", packed({"word/document.xml": "<a>" * MB})), "limit of 200"),
    "a DMN model": (lambda: model("<a>" * MB), "limit of 40"),
    "a TCK file": (lambda: tck("<testCases>" + "<list><item>" * 100_000), "limit of 40"),
    "brackets": (lambda: parse("(" * 2000 + "1" + ")" * 2000), "limit of 60"),
    "signs": (lambda: parse("-" * 4999 + "1"), "limit of 60"),
    "a sum": (lambda: parse("1" + "+1" * 2400), "limit of 60"),
    "members": (lambda: parse("a" + ".a" * 2400), "limit of 60"),
    "loops": (lambda: assertion("all(true for a in ns for b in ns for c in ns for d in ns)"), "than 3 loops"),
    "definitions": (lambda: oracle(with_records(*definitions("n", "{0}", 150))), "limit of 100 levels"),
    "FEEL's brackets": (lambda: feel("(" * 5000), "limit of 40"),
    "FEEL's conditions": (lambda: feel("if true then 1 else " * 10_000), "limit of 40"),
    "FEEL's signs": (lambda: feel("-" * 100_000), "limit of 40"),
    "a pattern": (lambda: with_pattern("(" * 900 + ")" * 900), "limit of 100"),
    "a pattern, by less": (lambda: with_pattern("(a" * 200 + ")?" * 200), "limit of 100"),
    "a state contract's keys": (lambda: state_contract(tables=chained_tables(100)), "more than 30 tables"),
    "a package's folders": (lambda: find_entry(packed({"a/" * 31 + "a.py": ""}), ""), "30 levels"),
}
TOO_COMPRESSED = {
    "a folder": (lambda: zipped_oracle(squeezed(folder("title: [" + "{}," * 3 * MB))), _OURS),
    "a folder's table": (lambda: zipped_oracle(squeezed(folder("tables: [a]", a="n,word,ns" + "\n" * 6 * MB))), _OURS),
    "a folder, in all": (lambda: zipped_oracle(packed(folder(""), {"oracle.yaml": 501 * MB})), "limit of 500 MB"),
    "a folder that hides its size": (
        lambda: zipped_oracle(squeezed(folder(" " * 6 * MB), {"oracle.yaml": 1000})),
        "damaged inside the zip",
    ),
    "a folder in bzip2": (lambda: zipped_oracle(packed(folder(""), method=zipfile.ZIP_BZIP2)), "unusual compression"),
    "a release": (lambda: zipped_oracle(squeezed(releases.signed() | {"manifest.json": "[" + "{}," * 3 * MB})), _OURS),
    "XLSX": (lambda: open_book(squeezed(xlsx_parts("<a>" + "<c/>" * 2 * MB))), _OFFICE),
    "XLSX, in all": (lambda: open_book(packed(xlsx_parts(""), {"xl/sheet.xml": 10**12})), "limit of 500 MB"),
    "ODS": (lambda: open_book(squeezed(ods_parts(cell="<p/>" * 2 * MB))), _OFFICE),
    "DOCX": (lambda: extract("a.docx", squeezed({"word/document.xml": "<a>" + "<p/>" * 2 * MB})), _OFFICE),
    "DOCX, in all": (
        lambda: extract("a.docx", packed({"word/document.xml": ""}, {"word/document.xml": 101 * MB})),
        "limit of 100 MB",
    ),
    "a package": (lambda: find_entry(packed({"a.py": ""}, {"a.py": 201 * MB}), ""), "limit of 10,000 files or 200 MB"),
    "a backup": (lambda: backup_of("tables/a.jsonl", " " * 6 * MB), _OURS),
    "a backup in bzip2": (lambda: backup_of("tables/a.jsonl", "", zipfile.ZIP_BZIP2), "unusual compression"),
}
EXPANDING = {
    "aliases of lists": (lambda: oracle(folder(f"title: {aliases('[_, _, _, _]', 'a', 30)}")), "1,000,000 values"),
    "merged aliases": (lambda: oracle(folder(f"title: {aliases('{<<: [_, _]}', '{a: b}', 30)}")), "1,000,000 values"),
    "aliases of a long text": (
        lambda: oracle({"oracle.yaml": f"x: {aliases('[_, _, _, _]', 'a' * 100_000, 9)}\nformat: *top"}),
        "200,000,000 characters",
    ),
    "one source under many names": (
        lambda: oracle(folder(f"sources: {json.dumps({f's{at}': 'a' for at in range(1000)})}", a="a " * MB)),
        "limit of 100 MB",
    ),
    "entities in XLSX": (lambda: workbook(xlsx_parts(entities("<a>_</a>"))), "declares XML entities"),
    "entities in ODS": (lambda: workbook(ods_parts() | {"content.xml": entities("<a>_</a>")}), "declares XML entities"),
    "default attributes in XLSX": (
        lambda: workbook(xlsx_parts(f'<!DOCTYPE a [<!ATTLIST b c CDATA "{"d" * MB}">]><a>{"<b/>" * MB}</a>')),
        "declares XML entities or attributes",
    ),
    "entities in DOCX": (
        lambda: extract("a.docx", packed({"word/document.xml": entities('<a><body b="_">_</body></a>')})),
        "the Word file is damaged",
    ),
    "entities in DMN": (lambda: model(entities("<a>_</a>")), "DOCTYPE, with its entities"),
    "entities in a TCK file": (lambda: tck(entities("<a>_</a>")), "DOCTYPE, with its entities"),
    "a namespace": (lambda: model(f'<a xmlns:x="{"u" * MB}">{"<x:b/>" * 100_000}</a>'), "limit of 300 characters"),
    "ODS rows": (lambda: workbook(ods_parts(rows=10**9)), "limit of 1,048,576 rows"),
    "ODS cells": (lambda: workbook(ods_parts(10**6, 1000)), "limit of 20,000,000 cells"),
    "ODS spaces": (lambda: workbook(ods_parts(cell='<s text:c="999999999"/>' * 1000)), "limit of 20,000,000 cells"),
    "ODS text": (lambda: workbook(ods_parts(10**6, 10, f"<p>{'a' * 90_000}</p>")), "limit of 500,000,000 characters"),
    "a shared string": (
        lambda: workbook(xlsx_parts(f"<a>{''.join(map(ONE_CELL.format, range(1, 9999)))}</a>", "a" * 90_000)),
        "limit of 500,000,000 characters",
    ),
    "merged cells": (
        lambda: workbook(merged(10**6, "C1:ZZ999999")),
        "limit of 20,000,000 cells",
    ),
    "an XLS that goes round in a circle": (lambda: open_book(circular_xls()), "damaged workbook"),
    "an exponent": (lambda: cell("number", "1e99"), "limit of 400 digits"),
    "an exponent in FEEL": (lambda: feel("1e999"), "limit of 400 digits"),
    "digits in an expression": (lambda: parse("9" * 4900), "limit of 400 digits"),
    "digits in JSON": (lambda: release_with("records.jsonl", lambda _: "9" * MB), "limit of 400 digits"),
    "a power": (lambda: evaluated("9 ** 9 ** 9"), "limit of 10,000 bits"),
    "a product": (
        lambda: evaluated("d12", *definitions("n", "{0} * {0}", 12), n=10**399),
        "limit of 100,000 bits",
    ),
    "a sum of fractions": (
        lambda: evaluated("sum(1 / (x ** 600 + 1) for x in ns)", ns=tuple(range(10_000))),
        "limit of 100,000 bits",
    ),
    "joined text": (
        lambda: evaluated("len(d12)", *definitions("word", "{0} + {0}", 12), word="😀" * 100_000),
        "limit of 1,000,000",
    ),
    "definitions that double": (lambda: oracle(with_records(*definitions("n", "{0} + {0}", 14))), "20,000 parts"),
    "chains within chains": (lambda: in_words(nested("1 < (_) < 2", "n", 50)), "limit of 20,000 parts"),
    "chains in a state rule": (
        lambda: state_contract(tables={"t": {"key": "a", "rules": {"n": nested("1 < (_) < 2", "n", 50)}}}),
        "limit of 20,000 parts",
    ),
    "a set that is used over and over": (
        lambda: evaluated(" or ".join(["d2"] * 300), _CODES, *definitions("word in codes", "{0} or {0}", 2)),
        "limit of 5,000,000 entries",
    ),
    "tolerances within tolerances": (
        lambda: assertion(nested("out > (1 if _ else 2)", "true", 25)),
        "limit of 2,000,000 steps",
    ),
    "loops over long lists": (
        lambda: evaluated("all(a + b > c for a in many for b in many for c in many)", _HUNDREDS),
        "limit of 30,000,000 rounds",
    ),
    "loops within loops": (
        lambda: evaluated("sum(sum(a * b for b in ns) for a in ns)", ns=(1,) * 10_000),
        "limit of 30,000,000 rounds",
    ),
    "allowed values that are read for each rule": (
        lambda: feel(dmn.table("FIRST", "n => x" + "\n- => 1" * 5000, {"x": f"1 /*{' ' * MB}*/"})),
        "limit of 300,000 symbols",
    ),
    "TCK cases that share no input": (
        lambda: tck(dmn.tck_file(*(({f"in{at}": 1}, {"out": 1}) for at in range(3000)))),
        "limit of 2,000,000 values",
    ),
    "gold SQL": (
        lambda: read_gold_file(
            b"CREATE TABLE a AS WITH b(c) AS (SELECT 'd' UNION ALL SELECT c || c FROM b) SELECT c FROM b"
        ),
        "limit of 20 MB",
    ),
}
_SPACES = " " * 90_000
SLOW = {
    "a pattern that backtracks": (lambda: cell("text, pattern: '(a+)+b'", "a" * 90_000), "does not match"),
    "a pattern that repeats its repeats": (lambda: with_pattern("((a{999}){999}){999}"), "repetition"),
    "a pattern with a long program": (lambda: with_pattern("(?:.*a){999}" * 10), "limit of 50,000 steps"),
    "spaces in a number": (lambda: cell("number", f"1.5{_SPACES}"), "limit of 400 digits"),
    "spaces in brackets": (lambda: cell("number", f"({_SPACES}"), "limit of 400 digits"),
    "spaces in a date": (lambda: cell("date", f"1:{_SPACES}"), "expected a date"),
    "a quote that overlaps itself": (lambda: with_quote("a " * 60_000, "a " * 40_000), "too often to search"),
    "choices that repeat": (
        lambda: with_input(f"{{type: choice, choices: {[*range(60_000), 59_999]}}}"),
        "listed twice",
    ),
}
REFUSED = {
    f"{kind}: {name}": row
    for kind, table in [
        ("large", TOO_LARGE),
        ("deep", TOO_DEEP),
        ("compressed", TOO_COMPRESSED),
        ("expanding", EXPANDING),
        ("slow", SLOW),
    ]
    for name, row in table.items()
}


def refusal(name):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        try:
            REFUSED[name][0]()
        except (InputError, CannotEvaluate) as error:
            return str(error)
    return "It was accepted."
