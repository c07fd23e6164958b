"""`impact`, on the cohort example and on real revisions."""

import json

import pytest

from tests.support.docs import example
from tests.support.places import ACCEPTANCE, COHORT, SHARED, needs_shared

PROTOCOL = (COHORT / "protocol.md").read_text()
DATA = SHARED / "data"


def oracle_citing(folder, source, field_quote=None, **quotes):
    def cites(quote):
        return [{"source": "rule", "quote": each} for each in ([quote] if isinstance(quote, str) else quote)]

    age = {"type": "integer"} | ({"cites": cites(field_quote)} if field_quote else {})
    records = [{"id": key, "kind": "assertion", "then": "ok", "cites": cites(quote)} for key, quote in quotes.items()]
    oracle = {"format": 1, "slug": "rule", "sources": {"rule": str(source)}, "records": records}
    (folder / "oracle.yaml").write_text(
        json.dumps(oracle | {"inputs": {"age": age}, "outputs": {"ok": {"type": "boolean"}}})
    )
    return folder


def states(result):
    assert result.status == 0
    return {record["id"]: record["passage"] for record in result.data["records"]}


def test_the_same_file_changes_nothing(command):
    result = command("impact", COHORT, "protocol", COHORT / "protocol.md", "--json")
    assert set(states(result).values()) == {"unchanged"} and result.data["added"] == result.data["removed"] == []
    assert "No text was added or removed." in command("impact", COHORT, "protocol.md", COHORT / "protocol.md").out


def test_the_manuals_example_is_what_it_prints(command, tmp_path):
    revised = PROTOCOL.replace("at least one kind", "at least two kinds") + "\nThis protocol does not cover children.\n"
    (tmp_path / "protocol-2.md").write_text(revised)
    result = command("impact", COHORT, "protocol", tmp_path / "protocol-2.md")
    assert (result.status, result.out) == (0, example("impact.md", "text"))


def test_a_record_takes_its_worst_passage_and_the_contract_is_reported_too(command, tmp_path):
    (tmp_path / "old.txt").write_text("Age is in whole years.\n\nAdults pay.\n\nDogs go free.")
    (tmp_path / "new.txt").write_text("Adults pay.\n\nAge is in whole months.")
    oracle_citing(tmp_path, "old.txt", "whole years", one="Adults pay", both=["Adults pay", "Dogs go free"], none=[])
    result = command("impact", tmp_path, "rule", tmp_path / "new.txt", "--json")
    assert states(result) == {"one": "unchanged", "both": "gone", "none": "unchanged"}
    assert [record["cited"] for record in result.data["records"]] == [True, True, False]
    assert result.data["contract"] == [{"field": "age", "passage": "changed"}]
    assert result.data["passages"][0]["cite"] == {"source": "rule", "quote": "whole months"}
    assert result.data["removed"] == ["Age is in whole years.", "Dogs go free."]
    assert "The contract needs review too, for age." in command("impact", tmp_path, "rule", tmp_path / "new.txt").out


def test_a_sources_text_cannot_steer_the_terminal(command, tmp_path):
    (tmp_path / "new.txt").write_text(PROTOCOL.replace("is included", "is \x1b[2J included") + "\n\x1b]0;title\x07")
    out = command("impact", COHORT, "protocol", tmp_path / "new.txt").out
    assert "\x1b" not in out and "\\x1b[2J" in out


@pytest.mark.parametrize(
    ("source", "name", "content", "message"),
    [
        ("protokol", "new.md", b"Text.", "no source named “protokol”; did you mean “protocol”?"),
        ("protocol", "new.md", None, "new.md: there is no such file"),
        ("protocol", "new.md", b" \n", "new.md: the source holds no text"),
        ("protocol", "new.pdf", b"Text.", "new.pdf: "),
    ],
)
def test_input_that_cannot_be_read_is_status_2(command, tmp_path, source, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    result = command("impact", COHORT, source, tmp_path / name)
    assert (result.status, result.out) == (2, "") and message in result.err


@needs_shared
def test_from_2013_to_2021_only_two_numbers_changed(command, tmp_path):
    old, new = (DATA / "documents" / f"uspstf-lung-{year}-summary.txt" for year in (2013, 2021))
    oracle_citing(tmp_path, old, ages="aged 55 to 80 years", packs="30 pack-year", quit="within the past 15 years")
    result = command("impact", tmp_path, "rule", new, "--json")
    assert states(result) == {"ages": "changed", "packs": "changed", "quit": "context"}
    assert [each["new"]["text"] for each in result.data["passages"]][:2] == ["aged 50 to 80 years", "20 pack-year"]
    out = command("impact", tmp_path, "rule", new).out
    assert "[-55-]{+50+}" in out and "[-30-]{+20+}" in out and out.count("[-") == 2


@needs_shared
def test_semver_keeps_its_untouched_clauses_and_reopens_build_metadata(command, tmp_path):
    old, new = (DATA / "semver" / f"semver-2.0.0{ending}.md" for ending in ("-rc.1", ""))
    quotes = {
        "zero": "is for initial development",
        "numeric": "are always compared numerically",
        "build": "have a higher precedence than the associated normal version",
        "judgment": "Use your best judgment",
    }
    result = command("impact", oracle_citing(tmp_path, old, **quotes), "rule", new, "--json")
    assert states(result) == {"zero": "unchanged", "numeric": "context", "build": "changed", "judgment": "context"}
    assert any("Build metadata SHOULD be ignored" in text for text in result.data["added"])
    backwards = states(command("impact", ACCEPTANCE / "semver", "spec", old, "--json"))
    assert (backwards["build-is-ignored"], backwards["digits-before-letters"]) == ("changed", "context")
