import json
from dataclasses import replace
from itertools import count
from xml.etree import ElementTree

import pytest
from msgspec import structs

from rules.oracle import release as releases
from rules.oracle.expectations import Expectation
from rules.oracle.signing import endorse, public_key, sign
from rules.oracle.standing import Mention, Standing
from tests.support.places import COHORT
from tests.support.releases import ORACLE, OURS, THEIRS, saved, signed, standing_of

RIGHT, WRONG = (f"{COHORT}/candidates/{name}.py:decide" for name in ("any_evidence", "restrictive"))
NEXT, LAST = b"n" * 32, b"l" * 32
BY_HASH = ["--hash", ORACLE.hash]
BY_KEY = ["--key", public_key(OURS), "--oracle-id", "cohort-id", "--min-sequence", "2"]
WEAKENED = replace(ORACLE, records=ORACLE.records[1:])


def answering(record, decision):
    return structs.replace(record, expect={"decision": Expectation("exactly", (decision,))})


def without(files, *names):
    return {name: content for name, content in files.items() if name not in names}


def with_manifest(files, **changes):
    return files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes).encode()}


EDITED = replace(ORACLE, records=(answering(ORACLE.records[0], "exclude"), *ORACLE.records[1:]))
DRAFT = {name: (COHORT / name).read_bytes() for name in ("oracle.yaml", "protocol.md")}


zipped_or_not = pytest.mark.parametrize("gate", ["release.zip", "unzipped"], indirect=True)


@pytest.fixture
def gate(command, tmp_path, request):
    places = (tmp_path / str(number) / getattr(request, "param", "release.zip") for number in count())

    def run(files, *arguments, candidate=RIGHT):
        return command("check", saved(files, next(places)), candidate, *arguments)

    return run


@pytest.fixture
def baseline(tmp_path):
    return ["--baseline", saved(signed(), tmp_path / "baseline.zip")]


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
@zipped_or_not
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
@zipped_or_not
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


@pytest.mark.parametrize("pin", [BY_HASH, BY_KEY])
@pytest.mark.parametrize(
    ("files", "messages"),
    [
        (without(signed(), "manifest.sig"), ["its signature, manifest.sig, was removed"]),
        (without(signed(), "manifest.json"), ["manifest.json was removed"]),
        (without(signed(), "oracle.json") | DRAFT, ["oracle.json was removed"]),
        (without(signed(), "sources/1.txt"), ["sources/1.txt"]),
        (signed() | DRAFT, ["file oracle.yaml was added"]),
        (with_manifest(signed(), approvals={}), ["signature does not match", "the approvals"]),
        (with_manifest(signed(), suspensions=[{"id": "x", "kind": "case"}]), ["signature does not match"]),
        (
            without(signed(), "manifest.sig") | {"records.jsonl": signed(EDITED)["records.jsonl"]},
            ["was removed", "record diagnosis-alone was edited"],
        ),
        (signed(EDITED) | {"manifest.sig": signed()["manifest.sig"]}, ["signature does not match"]),
    ],
)
@zipped_or_not
def test_a_release_that_is_not_as_it_was_signed_is_refused_even_as_a_draft(gate, files, messages, pin):
    done = gate(files, *pin, "--draft")
    assert done.status == 2
    assert [message for message in messages if message not in done.err] == []


@pytest.mark.parametrize("pin", [BY_HASH, BY_KEY])
@pytest.mark.parametrize(
    ("files", "message"),
    [
        (signed(EDITED, THEIRS), "case diagnosis-alone: the expected Decision was changed"),
        (signed(WEAKENED, THEIRS), "case diagnosis-alone: removed"),
        (signed(WEAKENED, sequence=1), "it is an older one, 1 in place of 2"),
        (signed(WEAKENED, oracle_id="other"), "it is of another oracle"),
        (without(signed(WEAKENED), "manifest.json", "manifest.sig"), "case diagnosis-alone: removed"),
        (
            signed(WEAKENED, THEIRS, standing=standing_of(WEAKENED, suspensions=(Mention("diagnosis-alone", "case"),))),
            "case diagnosis-alone: suspended",
        ),
    ],
)
@zipped_or_not
def test_a_baseline_names_what_a_consistent_forgery_changed(gate, baseline, files, message, pin):
    named, bare = gate(files, *pin, *baseline, "--draft"), gate(files, *pin, "--draft")
    assert (named.status, bare.status) == (2, 2)
    assert message in named.err
    assert "add --baseline" in bare.err


@zipped_or_not
def test_a_manifest_signed_anew_fails_a_key_and_a_hash_says_that_it_cannot_tell(gate, baseline):
    forged = signed(secret=THEIRS, standing=standing_of(ORACLE, approvals={}, disputed=("all-evidence",)))
    done = gate(forged, *BY_KEY, *BY_HASH, *baseline)
    assert done.status == 2
    assert "case all-evidence: it has fewer approvals; it is now disputed" in done.err
    assert "only --key vouches for the signer" in gate(forged, *BY_HASH).out


def test_with_no_baseline_a_careless_forgery_still_names_the_record(gate):
    done = gate(signed(WEAKENED, THEIRS, standing=standing_of(ORACLE)), *BY_HASH)
    assert "approvals of records that it lacks: diagnosis-alone" in done.err


def test_a_baseline_stops_no_pass_and_no_candidate_can_read_it(gate, tmp_path):
    kept = saved(signed(), tmp_path / "kept" / "baseline")
    assert gate(signed(), *BY_HASH, "--baseline", kept).status == 0
    (tmp_path / "kept" / "rule.py").write_text(f"open({str(kept / 'records.jsonl')!r})")
    done = gate(signed(), *BY_HASH, "--baseline", kept, "--readable", kept, candidate=f"{kept.parent}/rule.py:decide")
    assert "PermissionError" in done.out


def test_a_baseline_is_believed_only_if_it_meets_the_pin(gate, tmp_path):
    forged = signed(WEAKENED, THEIRS)
    done = gate(forged, *BY_KEY, "--baseline", saved(forged, tmp_path / "forged.zip"))
    assert (done.status, "the baseline does not meet the pin either" in done.err) == (2, True)
    assert "needs --hash or --key" in gate(signed(), "--baseline", tmp_path / "forged.zip").err
    assert "no such folder or file" in gate(signed(), *BY_KEY, "--baseline", tmp_path / "absent.zip").err


def test_a_key_pin_follows_endorsed_rotations_and_nothing_else(gate):
    first, second = endorse(OURS, public_key(NEXT)), endorse(NEXT, public_key(LAST))
    assert gate(signed(secret=LAST, endorsements=(first, second)), *BY_KEY).status == 0
    theirs = public_key(THEIRS)
    for endorsements in [
        (first, second),
        (replace(first, new=theirs),),
        (replace(endorse(THEIRS, theirs), old=public_key(OURS)),),
        (replace(first, new=theirs, signature=sign(OURS, theirs)),),  # A manifest's signature endorses nothing.
        (endorse(THEIRS, public_key(OURS)),),
        (endorse(THEIRS, theirs),),
    ]:
        assert "was signed by" in gate(signed(secret=THEIRS, endorsements=endorsements), *BY_KEY).err


def test_any_of_several_keys_will_do(gate):
    assert gate(signed(), "--key", public_key(NEXT), *BY_KEY).status == 0
    assert "is not a key" in gate(signed(), "--key", "ed25519:12", *BY_KEY).err


def test_when_strict_an_open_question_makes_the_verdict_incomplete_in_every_report(gate, tmp_path):
    reason, junit = "2 open questions: exclusion-not-checked, medication-for-another-condition", tmp_path / "out.xml"
    done = gate(signed(), *BY_HASH, "--strict", "--json", "--junit", junit)
    assert (done.status, done.data["verdict"]) == (3, "incomplete")
    assert reason in done.data["candidates"][0]["incomplete_because"][0]
    assert reason in ElementTree.parse(junit).find(".//error").get("message")
    assert reason in gate(signed(), *BY_HASH, "--strict").out
    assert gate(signed(), *BY_HASH, "--strict", candidate=WRONG).status == 1
    settled = replace(ORACLE, records=ORACLE.records[:4])
    assert gate(signed(settled), *BY_KEY, "--strict").status == 0


def test_a_refused_release_leaves_no_passing_report_behind(gate, tmp_path):
    junit = tmp_path / "out.xml"
    assert [gate(files, *BY_HASH, "--junit", junit).status for files in (signed(), signed(WEAKENED))] == [0, 2]
    assert "the pin does not match" in ElementTree.parse(junit).find(".//error").get("message")


def test_diff_puts_weakenings_first_and_exits_1_only_for_them(command, tmp_path):
    old = saved(signed(replace(ORACLE, records=ORACLE.records[:2] + ORACLE.records[3:])), tmp_path / "old.zip")
    new = saved(signed(EDITED, sequence=3), tmp_path / "new")
    done = command("diff", old, new, "--json")
    assert [(each["effect"], each["id"]) for each in done.data["changes"]] == [
        ("weaker", "diagnosis-alone"),
        ("stronger", "exclusion-overrides"),
    ]
    assert [done.data["changes"][0][side]["expects"] for side in ("before", "after")] == [
        ["Decision: include"],
        ["Decision: exclude"],
    ]
    printed = command("diff", old, new)
    assert (done.status, printed.status) == (1, 1)
    assert printed.out.index("Weakenings (1)") < printed.out.index("Stricter (1)")
    assert command("diff", old, saved(signed(), tmp_path / "whole.zip")).status == 0
    assert "Nothing has changed." in command("diff", COHORT, tmp_path / "whole.zip").out
    assert "NEW" in command("diff", old, tmp_path / "absent").err
