"""CSV, XLSX, JSON Lines and the release, and what `export` does with any format."""

import csv
import io
import json
import shutil
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.canonical import sha256
from rules.exchange.destinations import write_folder
from rules.exchange.export import Export, Subject
from rules.exchange.formats import FORMATS, find_format
from rules.oracle.files import zipped
from rules.oracle.opening import open_oracle
from rules.oracle.records import Case, Definition
from rules.oracle.release import release_files
from rules.oracle.signing import public_key
from tests.support.exports import AWKWARD_TEXTS, awkward_oracle, digests_in, write_oracle
from tests.support.places import ACCEPTANCE, COHORT, EVERY_FEATURE, HOUSEHOLD, ROOT, needs_shared

RELEASE = ROOT / "tests" / "fixtures" / "release-format-1.zip"
TABLES = pytest.mark.parametrize("kind", ["csv", "xlsx"])


@pytest.fixture
def export(command, tmp_path):
    def run(oracle, kind, *options):
        out = tmp_path / kind
        result = command("export", oracle, "--format", kind, "--out", out, "--draft", *options)
        assert result.status == 0, result.err
        return out

    return run


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def save_rows(path, rows):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows(rows)


@TABLES
@pytest.mark.parametrize(
    "folder",
    [
        *(COHORT, EVERY_FEATURE, HOUSEHOLD, RELEASE, ROOT / "examples" / "screening"),
        *(pytest.param(ACCEPTANCE / name, marks=needs_shared) for name in ("semver", "coma-scale")),
    ],
    ids=lambda path: path.name,
)
def test_a_table_and_its_folder_read_back_with_the_same_hash(export, folder, kind):
    before, after = open_oracle(folder)[0], open_oracle(export(folder, kind))[0]
    assert after.digests == before.digests
    assert (after.hash, after.title, after.warnings) == (before.hash, before.title, ())


@TABLES
def test_awkward_text_reads_back_as_it_was(export, tmp_path, kind):
    folder = awkward_oracle(tmp_path / "awkward")
    assert digests_in(export(folder, kind)) == digests_in(folder)


def test_a_case_that_is_too_long_for_a_cell_stays_in_the_folder(export, tmp_path):
    records = [{"id": "long", "kind": "case", "given": {"a": ["x" * 70_000] * 2}, "expect": {"b": 1}}]
    fields = {"inputs": {"a": {"type": "list", "of": {"type": "text"}}}, "outputs": {"b": {"type": "integer"}}}
    folder = write_oracle(tmp_path / "long", records=records, **fields)
    for kind in ("csv", "xlsx"):
        assert digests_in(export(folder, kind)) == digests_in(folder)
        assert "too long, which are in oracle.yaml instead: long" in (tmp_path / kind / "README.txt").read_text()


def test_no_cell_of_a_csv_starts_a_formula_whatever_it_is_split_at(export, tmp_path):
    text = (export(awkward_oracle(tmp_path / "awkward"), "csv") / "cases.csv").read_bytes().decode()
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
        assert len(cells) > len(AWKWARD_TEXTS)
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []


def test_a_workbook_holds_text_as_text_and_numbers_and_dates_as_such(export, tmp_path):
    sheet = openpyxl.load_workbook(export(awkward_oracle(tmp_path / "awkward"), "xlsx") / "cases.xlsx").active
    assert {cell.data_type for row in sheet for cell in row if cell.value is not None} == {"s"}
    assert sheet["B2"].value == "=1+1"
    sheet = openpyxl.load_workbook(export(EVERY_FEATURE, "xlsx", "--force") / "cases.xlsx").active
    assert (sheet["B2"].value.date().isoformat(), sheet["C2"].value, sheet["F2"].value) == ("2024-02-29", 1000.5, True)


@TABLES
def test_every_kind_of_value_and_fields_named_like_our_own_columns_read_back(export, tmp_path, kind):
    both = {"may_be_unknown": True, "may_be_none": True}
    inputs = {
        "id": {"type": "integer"},
        "Source": {"type": "text", **both},
        "because": {"type": "number", **both},
        "day": {"type": "date"},
        "pick": {"type": "choice", "choices": ["unknown", "null", "[x]", "1.0"], **both},
    }
    usual = {"id": -(10**30), "Source": {"none": True}, "because": "-0.1234567890123456789", "day": "1899-12-31"}
    changes = [
        ({"pick": "unknown"}, {"verdict": "refused"}),
        ({"pick": None, "Source": None, "because": None}, {"verdict": {"not": "refused"}}),
        ({"pick": "none", "Source": "", "because": "none"}, {"verdict": None}),
        ({"pick": "[x]", "because": "0.000000000000001", "day": "2024-02-29"}, None),
        ({"pick": "null", "because": "1234.5"}, {"verdict": "paid"}),
        ({"pick": "1.0", "because": "1,250", "day": "2023-02-29", "id": "1.5"}, "refused"),
        ({"pick": " Other ", "because": "", "day": "01/02/2023", "id": "=1"}, "refused"),
    ]
    (tmp_path / "odd").mkdir()
    (tmp_path / "odd" / "a.txt").write_text("One rule. Another rule.")
    cites = [{"source": "a", "quote": "rule", "before": "One"}, {"source": "a", "quote": "Another"}]
    records = [
        {"id": f"c{at}", "kind": "case", "given": usual | given, "expect": expect, "because": "So.", "cites": cites}
        for at, (given, expect) in enumerate(changes)
    ]
    outputs = {"verdict": {"type": "choice", "choices": ["paid", "refused"], "may_be_unknown": True}}
    folder = write_oracle(tmp_path / "odd", sources={"a": "a.txt"}, inputs=inputs, outputs=outputs, records=records)
    assert digests_in(export(folder, kind)) == digests_in(folder)


@settings(max_examples=10)
@given(st.lists(st.text(st.sampled_from("=-\"\\'{}[],;\t\n\r _x0Dnul\x01é😀"), max_size=8), min_size=1, max_size=12))
def test_any_text_reads_back(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("any")
    records = [
        {"id": f"c{at}", "kind": "case", "given": {"a": text}, "expect": {"b": text}, "because": text}
        for at, text in enumerate(texts)
    ]
    write_oracle(folder, inputs={"a": {"type": "text"}}, outputs={"b": {"type": "text"}}, records=records)
    oracle = open_oracle(folder)[0]
    for kind in ("csv", "xlsx"):
        write_folder(Export(Subject.of_draft(oracle), FORMATS[kind]).contents, folder / kind)
        assert digests_in(folder / kind) == oracle.digests


def test_an_edit_to_an_exported_table_counts_even_where_the_value_came_from_a_typical_case(export):
    out = export(EVERY_FEATURE, "csv")
    headings, first, *rest = rows_of(out / "cases.csv")
    first[headings.index("income")] = "7"
    added = ["", "2025-01-01", "5", "south", "B22", "no", "empty", "0"]
    save_rows(out / "cases.csv", [headings, first, *rest, added])
    edited, *_, new = [record for record in open_oracle(out)[0].records if record.kind == "case"]
    assert (edited.like, list(edited.given), edited.given["income"]) == ("typical", ["income", "children"], 7)
    assert (new.id[:5], new.like, new.given["resident"], list(new.expect)) == ("case-", "", False, ["amount"])


@pytest.mark.parametrize("details", ["{", "[]", '{"given": {}}', '{"basis": "hunch"}', '{"expect": {"amount": 1}}'])
def test_damaged_details_are_refused_by_row_and_column(export, command, details):
    out = export(EVERY_FEATURE, "csv")
    rows = rows_of(out / "cases.csv")
    rows[2][-1] = details
    save_rows(out / "cases.csv", rows)
    result = command("show", out)
    assert result.status == 2 and "cases.csv, row 3, column “(details)”" in result.err


def test_periods_survive_a_table(export, tmp_path):
    (tmp_path / "dated").mkdir()
    for name in ("old", "new"):
        (tmp_path / "dated" / f"{name}.md").write_text(f"The {name} rule.")
    sources = {"old": "old.md", "new": {"file": "new.md", "from": "2021-03-09", "succeeds": "old"}}
    fields = {"inputs": {"on": {"type": "date"}}, "outputs": {"due": {"type": "boolean"}}}
    folder = write_oracle(tmp_path / "dated", sources=sources, as_of="on", **fields)
    assert open_oracle(export(folder, "csv"))[0].hash == open_oracle(folder)[0].hash


def test_json_lines_has_each_record_with_all_of_a_cases_inputs(export, tmp_path):
    oracle, out = open_oracle(EVERY_FEATURE)[0], export(EVERY_FEATURE, "jsonl")
    lines = {json.loads(line)["id"]: line for line in (out / "records.jsonl").read_text().splitlines()}
    assert list(lines) == [record.id for record in oracle.records]
    assert sha256(lines["the-amount"]) == oracle.digests["the-amount"]
    assert json.loads(lines["not-known"])["given"] == {
        "claimed": "2024-02-29",
        "income": "1000.5",
        "region": "north",
        "code": "A01",
        "resident": None,
        "children": [],
    }
    assert json.loads((out / "contract.json").read_text()) == oracle.contract.to_data()
    text = (export(awkward_oracle(tmp_path / "awkward"), "jsonl", "--force") / "records.jsonl").read_text()
    assert [json.loads(line)["given"]["text"] for line in text.splitlines()] == AWKWARD_TEXTS


def test_an_exported_release_is_the_same_release_and_a_draft_stays_a_draft(export, command):
    before, after = open_oracle(RELEASE), open_oracle(export(RELEASE, "release"))
    assert (after[0].hash, after[1]) == (before[0].hash, before[1])
    oracle, release = open_oracle(export(EVERY_FEATURE, "lossless"))
    assert (oracle.hash, release) == (open_oracle(EVERY_FEATURE)[0].hash, None)


@pytest.mark.parametrize("kind", FORMATS)
def test_each_export_says_what_it_cannot_carry_in_the_output_and_the_folder(command, tmp_path, kind):
    result = command("export", COHORT, "--draft", "--format", kind, "--out", tmp_path / "a", "--json").data
    printed = command("export", COHORT, "--draft", "--format", kind, "--out", tmp_path / "b").out
    readme = " ".join((tmp_path / "a" / "README.txt").read_text().split())
    assert bool(result["dropped"]) == (kind != "release")
    assert all(line in readme and line[:100] in printed for line in result["dropped"])
    assert ("no gate" in readme) == ("no gate" in printed) == FORMATS[kind].is_suite
    assert result["oracle"]["hash"] in readme and result["records"] > 0
    written = {path.relative_to(tmp_path / "a").as_posix() for path in (tmp_path / "a").rglob("*") if path.is_file()}
    assert written == set(result["files"])


def test_a_draft_or_a_misspelt_format_is_refused_and_nothing_is_written(command, tmp_path):
    assert "add --draft" in command("export", COHORT, "--format", "csv", "--out", tmp_path / "out").err
    result = command("export", COHORT, "--format", "xslx", "--out", tmp_path / "out", "--draft")
    assert result.status == 2 and "did you mean “xlsx”" in result.err
    assert not (tmp_path / "out").exists()
    assert [find_format(name).name for name in ("CSV", "tck", "DMN_TCK", "JSON Lines")] == [
        *("csv", "dmn-tck", "dmn-tck", "jsonl")
    ]


def test_files_are_replaced_only_when_asked_and_never_the_oracles_own(command, tmp_path):
    call = ["export", COHORT, "--format", "csv", "--out", tmp_path, "--draft"]
    (tmp_path / "cases.csv").write_text("mine")
    result = command(*call)
    assert result.status == 2 and "already holds cases.csv" in result.err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("cases.csv", "mine")]
    assert command(*call, "--force").status == 0 and digests_in(tmp_path) == digests_in(COHORT)
    own = shutil.copytree(COHORT, tmp_path / "own")
    for kind, cause in (("csv", "part of the oracle itself"), ("release", "an oracle is already here")):
        assert cause in command("export", own, "--format", kind, "--out", own, "--draft", "--force").err
    assert "cannot be written" in command(*call[:5], tmp_path / "cases.csv" / "below", "--draft").err


@pytest.mark.parametrize("kind", ["csv", "jsonl", "xlsx"])
def test_a_release_that_was_edited_or_that_signs_nonsense_is_refused(command, tmp_path, kind):
    def exported(name, files):
        (tmp_path / name).write_bytes(zipped(files))
        return command("export", tmp_path / name, "--format", kind, "--out", tmp_path / "out", "--json", "--force")

    oracle, release = open_oracle(RELEASE)
    files = release_files(oracle, replace(release, key=public_key(bytes(32))), bytes(32))
    assert exported("whole.zip", files).data["oracle"] == {"slug": oracle.slug, "hash": oracle.hash, "released": True}
    for name, old, new, cause in (
        ("records.jsonl", b'"100.1"', b'"100.2"', "was edited"),
        ("sources/1.txt", b"monthly.", b"monthly!", "monthly"),
        ("oracle.json", b"Lives here", b"Works here", "was edited"),
        ("manifest.json", b'"sequence": ', b'"sequence": 9', "the signature does not match"),
    ):
        result = exported("edited.zip", files | {name: files[name].replace(old, new)})
        assert result.status == 2 and cause in result.err
    fewer = replace(oracle, records=oracle.records[:-1], known_digests=oracle.digests)  # It claims the old hash.
    result = exported("fewer.zip", release_files(fewer, replace(release, key=public_key(bytes(32))), bytes(32)))
    assert result.status == 2 and "was removed" in result.err
    nonsense = structs.replace(oracle.of_kind(Case)[0], like="nobody")
    forged = replace(oracle, records=(*oracle.of_kind(Definition), nonsense))
    result = exported("forged.zip", release_files(forged, replace(release, key=public_key(bytes(32))), bytes(32)))
    assert result.status == 2 and "no typical case is named" in result.err
