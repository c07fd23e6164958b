"""`draft`, from a source's file to a folder that the other commands read."""

import json
from pathlib import Path

import pytest

from rules.drafting.endpoint import SECTION_SIZE, URL
from tests.support.drafting import AGE, CONTRACT, FIELDS, IN_RANGE, NEVER_UNWELL, SOURCE, UNWELL, aged, code, everything
from tests.support.model_server import SECRET, fails, model_server, proposes, says
from tests.support.places import ROOT

DRAFT = ("draft", "lung check.md", "--out", "out")
LONG = SOURCE.replace("\n\n## 2", f"\n\n{'Letters go out by post. ' * 4}\n\n## 2")  # Two sections of 200.


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("lung check.md").write_text(SOURCE)
    with model_server() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def two_sections(server, monkeypatch):
    Path("lung check.md").write_text(LONG)
    monkeypatch.setenv(SECTION_SIZE, "200")
    return [proposes(inputs=FIELDS["inputs"][:1], outputs=FIELDS["outputs"]), proposes(inputs=FIELDS["inputs"][1:])]


def test_it_is_off_until_it_is_set_up(command, server, monkeypatch):
    monkeypatch.delenv(URL)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    result = command(*DRAFT)
    assert result.status == 2 and URL in result.err and not server.requests and not Path("out").exists()


def test_a_source_becomes_a_draft_and_candidates_that_are_ready_to_compare(command, server):
    server.replies += [proposes(**FIELDS), everything(), code("52 <= age <= 77 and not unwell")]
    server.replies += [code("52 <= age <= 77 and unwell is False")]
    result = command(*DRAFT, "--candidates", 2)
    assert result.status == 0 and f"test-model at {server.endpoint.host}, on this machine" in result.err
    assert "6 proposals and 2 candidates" in result.out and "would catch 3 planted mistakes" in result.out
    assert server.requests[2] == server.requests[3] and "def decide" not in server.text_sent

    records = command("show", "out", "--json").data["records"]
    assert len(records) == 6 and {each["origin"]["name"] for each in records} == {"test-model"}
    assert all(each["origin"].keys() == {"kind", "name", "prompt", "source_revision"} for each in records)
    assert not any(SECRET.encode() in path.read_bytes() for path in Path("out").rglob("*") if path.is_file())
    compare = result.out.splitlines()[-1].split()[2:]
    (split,) = command(*compare, "--json").data["splits"]
    assert split["given"]["unwell"] is None and split["question"].startswith("question-")
    assert command("check", "out", compare[-1]).status == 2  # Nothing is approved.


def test_what_was_dropped_is_listed_again_without_asking_again(command, server):
    invented = aged(40, True) | {"quote": "Everyone over 40 \x1b[2J is invited."}
    server.replies += [proposes(**FIELDS), proposes(cases=[invented]), proposes()]
    first = command(*DRAFT)
    assert first.status == 0 and "Its quote is not in the source" in first.out and "\x1b" not in first.out
    again = command(*DRAFT, "--json").data
    assert [each["reason"] for each in again["dropped"]] == ["no_quote"] and len(server.requests) == 3
    assert command("show", "out", "--json").data["records"] == []


def test_finished_sections_are_kept_and_a_second_run_goes_on(command, server, two_sections):
    server.replies += [two_sections[0], fails(401)]
    assert command(*DRAFT).status == 2 and not Path("out/oracle.yaml").exists()

    server.replies += [two_sections[1], proposes(cases=[aged(52, True)]), fails(429, retry_after="999")]
    stopped = command(*DRAFT, "--candidates", 1, "--json")
    assert stopped.status == 3 and "same command" in stopped.err
    assert [(each["step"][:23], each["kind"]) for each in stopped.data["faults"]] == [
        ("Records, section 2 of 2", "rate_limited")
    ]
    assert len(command("show", "out", "--json").data["records"]) == 1

    server.requests.clear()
    server.replies += [proposes(cases=[aged(52, True)], assertions=[IN_RANGE])]
    done = command(*DRAFT, "--json")
    assert done.status == 0 and UNWELL in server.text_sent and AGE not in server.text_sent
    assert [each["reason"] for each in done.data["dropped"]] == ["duplicate"]
    # The first section's case now also catches a mistake in the second's rule.
    assert [[len(each["mistakes"]) for each in run.data["proposals"]] for run in (stopped, done)] == [[1], [3, 2]]


def test_a_section_that_cannot_be_read_does_not_stop_the_next(command, server, two_sections):
    server.replies += [*two_sections, says("No."), says("No."), proposes(assertions=[NEVER_UNWELL])]
    result = command(*DRAFT, "--json")
    assert result.status == 3 and len(result.data["proposals"]) == 1 and result.data["faults"][0]["kind"] == "malformed"


def test_with_no_sound_contract_nothing_is_written_and_the_reasons_are_given(command, server):
    server.replies += [proposes(inputs=FIELDS["inputs"], outputs=[{"name": "invited"}]), proposes(outputs=[])]
    result = command(*DRAFT)
    assert result.status == 2 and "no sound output" in result.err and "1 dropped" in result.out
    assert not Path("out").exists()


def test_the_contract_can_be_corrected_first_and_an_edit_is_never_overwritten(command, server):
    server.replies += [proposes(**FIELDS), proposes(cases=[aged(110, False), aged(60, True)]), proposes()]
    assert command(*DRAFT, "--no-records").status == 0
    path = Path("out/oracle.yaml")
    path.write_text(edited := path.read_text().replace("120", "100"))
    refused = command(*DRAFT)
    assert refused.status == 2 and "--against" in refused.err and len(server.requests) == 1
    result = command("draft", "lung check.md", "--against", "out", "--out", "more", "--json").data
    assert [each["reason"] for each in result["dropped"]] == ["misfit"] and path.read_text() == edited
    assert list(Path("more/sources").iterdir()) == [Path("more/sources/1-lung-check.md")]


def test_an_edit_made_while_it_runs_is_not_overwritten_either(command, server):
    def edit(request):
        Path("out/oracle.yaml").write_text("mine")
        return everything()

    server.replies += [proposes(**FIELDS), edit]
    assert command(*DRAFT).status == 2 and Path("out/oracle.yaml").read_text() == "mine"
    Path("out/oracle.yaml").unlink()
    assert len(command(*DRAFT, "--json").data["proposals"]) == 6 and len(server.requests) == 2


def test_a_section_is_drafted_against_an_oracle_whose_records_it_is_never_shown(command, server):
    Path("old").mkdir()
    Path("old/rule.md").write_text("An older text.")
    records = [
        {"id": "adult", "kind": "definition", "name": "adult", "means": "age >= 18"},
        {"id": "sesame", "kind": "case", "given": {"age": 60, "unwell": False}, "expect": {"invited": False}},
    ]
    Path("old/oracle.yaml").write_text(
        f"format: 1\nslug: old\n{CONTRACT}accepts: adult\nrecords: {json.dumps(records)}"
    )
    server.replies += [proposes(cases=[aged(60, True)])]
    result = command(*DRAFT, "--against", "old", "--section", "1")
    assert result.status == 0 and "Contradicts sesame: either may be wrong" in result.out
    assert "CONTRADICTS sesame" in Path("out/oracle.yaml").read_text()
    assert UNWELL not in server.text_sent and "sesame" not in server.text_sent
    assert [each["kind"] for each in command("show", "out", "--json").data["records"]] == ["definition", "case"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.md", "--out", "new"], "missing.md: there is no such file"),
        (["lung check.md", "--out", "lung check.md/new"], "not a folder"),
        (["lung check.md", "--out", "new", "--section", "Cost"], "no heading holds"),
        (["lung check.md", "--out", "new", "--against", "missing"], "no such folder"),
        (["lung check.md", "--out", "new", "--against", ROOT / "examples/shop/oracle"], "a state oracle"),
        (["lung check.md", "--out", "theirs"], "already holds oracle.yaml"),
        (["lung check.md", "--out", "damaged"], "damaged"),
        (["lung check.md", "--out", "out", "--section", "1"], "another source, section or oracle"),
    ],
)
def test_a_bad_call_is_refused_before_anything_is_sent(command, server, words, message):
    if "out" in words:
        server.replies += [proposes(**FIELDS)]
        command(*DRAFT, "--no-records")
        server.requests.clear()
    for name in ("theirs/oracle.yaml", "damaged/.drafting.json"):
        Path(name).parent.mkdir()
        Path(name).write_text("[]")
    result = command("draft", *words)
    assert result.status == 2 and message in result.err and not server.requests and not Path("new").exists()
