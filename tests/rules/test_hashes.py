"""What users have stored rests on these. A failure here is a broken promise, never a test to update."""

import hashlib

import pytest

from rules.oracle.files import Zip, zipped
from rules.oracle.opening import open_oracle, read_oracle
from rules.oracle.snapshot import snapshot_files
from tests.support.oracles import oracle_of
from tests.support.places import ACCEPTANCE, COHORT, EVERY_FEATURE, needs_shared

GOLDEN = [
    (COHORT, "0d42bc3d5223acb80da30e30be6662727328d3d9f44c22d15644f95a60b64baf"),
    (EVERY_FEATURE, "f6c21d37a06cf9e2f390a6573cbe77f0555df5b34f64dddd591538b7e318caed"),
    pytest.param(
        ACCEPTANCE / "semver", "3f102737af3c8a8bf2be443d986e105cd9838682081ccc4175f7f50223e38da2", marks=needs_shared
    ),
    pytest.param(
        ACCEPTANCE / "coma-scale",
        "534e02683a6457494b41dd294a4d8c49786268fbf60258fecd21d1a19ff54270",
        marks=needs_shared,
    ),
]
BASE = """
sources: {s: s.md}
inputs: {a: {type: number}, b: {type: boolean}}
outputs: {c: {type: boolean}}
records:
  - {id: one, kind: case, given: {a: 1.5, b: true}, expect: {c: true}}
  - {id: two, kind: assertion, when: a > 1 and b, then: c}
"""


@pytest.mark.parametrize(("folder", "golden"), GOLDEN, ids=lambda value: getattr(value, "name", ""))
def test_a_folder_and_its_snapshot_have_the_golden_hash(folder, golden):
    oracle, _ = open_oracle(folder)
    thawed, _ = read_oracle(Zip(zipped(snapshot_files(oracle))))
    assert oracle.hash == thawed.hash == f"sha256:{golden}"
    assert thawed.sources == oracle.sources


def test_a_digest_is_sha256_of_canonical_json_with_defaults_left_out():
    text = '{"expect":{"c":true},"given":{"a":"1.5","b":true},"id":"one","kind":"case"}'
    assert oracle_of(BASE, s_md="Text.").digests["one"] == "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def test_layout_spelling_and_order_do_not_change_the_hash():
    other = """
    title: Another title
    sources: {s: elsewhere.txt}
    inputs: {a: {type: number, may_be_unknown: false}, b: {type: boolean}}
    outputs: {c: {type: boolean}}
    tables: [t.csv]
    records: [{then: (c), id: two, kind: assertion, basis: stated, when: (a>1.0) and b}]
    """
    same = oracle_of(other, elsewhere_txt="Text.\r\n", t_csv="c,b,a,id\nyes,Y,1.50,one")
    assert same.hash == oracle_of(BASE, s_md="*Text.*").hash


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a > 1", "a >= 1"),
        ("c: true}", "c: false}"),
        ("id: one", "id: one, because: So."),
        ("id: one", "id: one, origin: {kind: model}"),
        ("{type: number}", "{type: number, min: 0}"),
        ("{type: number}", "{type: number, meaning: Net.}"),
        ("a: {type: number}, b: {type: boolean}", "b: {type: boolean}, a: {type: number}"),
        ("Text.", "Text!"),
    ],
)
def test_any_change_of_meaning_changes_the_hash(old, new):
    assert oracle_of(BASE.replace(old, new), s_md="Text.".replace(old, new)).hash != oracle_of(BASE, s_md="Text.").hash


def test_a_tolerance_of_nothing_is_the_default():
    text = "inputs: {a: {type: text}}\noutputs: {c: {type: number%s}}"
    assert (
        oracle_of(text % "").hash == oracle_of(text % ", tolerance: 0").hash != oracle_of(text % ", tolerance: 1").hash
    )


def test_a_stored_release_of_format_1_opens_whole():
    oracle, release = open_oracle(EVERY_FEATURE.parent / "release-format-1.zip")
    assert oracle.hash == open_oracle(EVERY_FEATURE)[0].hash
    assert (release.sequence, release.standing.suspensions[0].id) == (1, "gone")
    assert release.standing.approvals.keys() == oracle.digests.keys()
