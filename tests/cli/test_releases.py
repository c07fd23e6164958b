import json
from dataclasses import replace

import pytest

from rules.oracle import release as releases
from rules.oracle.files import zipped
from rules.oracle.opening import open_oracle
from rules.oracle.release import Release, release_files
from rules.oracle.signing import public_key
from rules.oracle.standing import Approval, Standing
from tests.support.places import COHORT

ORACLE, _ = open_oracle(COHORT)
RIGHT, WRONG = (f"{COHORT}/candidates/{name}.py:decide" for name in ("any_evidence", "restrictive"))
OURS, THEIRS = b"o" * 32, b"t" * 32
BY_HASH = ["--hash", ORACLE.hash]
BY_KEY = ["--key", public_key(OURS), "--oracle-id", "cohort-id", "--min-sequence", "2"]
WEAKENED = replace(ORACLE, records=ORACLE.records[1:])


def signed(oracle=ORACLE, secret=OURS, **changes):
    standing = Standing(
        approvals={record.id: (Approval("reviewer", "2026-01-01", blind=True),) for record in oracle.records}
    )
    return release_files(
        oracle, replace(Release("cohort-id", 2, "", "2026-01-01", public_key(secret), standing), **changes), secret
    )


@pytest.fixture
def gate(command, tmp_path):
    def run(files, *arguments, candidate=RIGHT):
        (tmp_path / "release.zip").write_bytes(zipped(files))
        return command("check", tmp_path / "release.zip", candidate, *arguments)

    return run


@pytest.mark.parametrize("pin", [BY_HASH, BY_KEY, BY_HASH + BY_KEY])
def test_a_pinned_release_passes_and_names_its_approvers(gate, pin):
    done = gate(signed(), *pin, "--json")
    assert (done.status, done.data["oracle"]["released"]) == (0, True)
    assert done.data["candidates"][0]["records"][0]["approvals"][0]["by"] == "reviewer"


def test_without_a_pin_the_best_verdict_is_incomplete(gate):
    assert [gate(signed(), candidate=candidate).status for candidate in (RIGHT, WRONG)] == [3, 1]
    assert gate(signed(), "--draft").status == 3


def test_an_unpacked_release_passes_even_with_windows_line_endings(command, tmp_path):
    for name, content in signed().items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert command("check", tmp_path, RIGHT, *BY_HASH).status == 0


@pytest.mark.parametrize(
    ("name", "edit", "message"),
    [
        (
            "records.jsonl",
            lambda text: text.replace(b'"include"', b'"exclude"', 1),
            "record diagnosis-alone was edited",
        ),
        ("records.jsonl", lambda text: text.partition(b"\n")[2], "record diagnosis-alone was removed"),
        ("sources/1.txt", lambda text: text + b" Not so.", "file sources/1.txt was edited"),
        ("oracle.json", lambda text: text.replace(b"Exclusion applies", b"Other"), "file oracle.json was edited"),
        ("manifest.json", lambda text: text.replace(b'"sequence": 2', b'"sequence": 3'), "signature does not match"),
        ("manifest.sig", lambda text: b"nonsense", "signature does not match"),
    ],
)
def test_any_edit_is_refused_and_named(gate, name, edit, message):
    files = signed()
    done = gate(files | {name: edit(files[name])}, *BY_KEY)
    assert done.status == 2
    assert message in done.err


@pytest.mark.parametrize(
    ("files", "pin", "message"),
    [
        (signed(WEAKENED, THEIRS), BY_HASH, "the oracle's hash is"),
        (signed(WEAKENED, THEIRS), BY_KEY, "was signed by"),
        (signed(sequence=1), BY_KEY, "older than 2"),
        (signed(oracle_id="other"), BY_KEY, "this is oracle other"),
        (signed(), BY_KEY[:2], "needs all of"),
        ({name: content for name, content in signed().items() if "manifest" not in name}, BY_HASH, "this is a draft"),
    ],
)
def test_another_release_does_not_meet_the_pin(gate, files, pin, message):
    done = gate(files, *pin)
    assert done.status == 2
    assert message in done.err


def test_a_stale_approval_allows_no_pass(gate):
    assert gate(signed(standing=Standing(stale=("all-evidence",))), *BY_HASH).status == 3


def test_a_release_that_needs_a_later_reader_is_refused_by_name(gate, monkeypatch):
    files = signed()
    later = json.dumps(json.loads(files["manifest.json"]) | {"format": 2}).encode()
    assert "this is format 2" in gate(files | {"manifest.json": later}, *BY_HASH).err
    monkeypatch.setattr(releases, "FEATURES", releases.FEATURES - {"relation"})
    assert "needs relation; upgrade" in gate(files, *BY_HASH).err
