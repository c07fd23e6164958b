"""A release: a snapshot with a signed manifest."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from rules import shapes
from rules.canonical import present, sha256
from rules.errors import InputError, within
from rules.oracle import signing
from rules.oracle.contract import STATE
from rules.oracle.files import ENTRY_POINTS, Files
from rules.oracle.oracle import FORMAT, Oracle, check_format
from rules.oracle.records import STATE_KINDS
from rules.oracle.snapshot import INDEX, read_snapshot, read_text, snapshot_files, snapshot_paths
from rules.oracle.standing import Standing, read_standing
from rules.oracle.structured_text import read_json

MANIFEST, SIGNATURE = "manifest.json", "manifest.sig"
# What a reader must understand to judge by a release. One that names any other feature is refused.
FEATURES = frozenset(
    {"case", "assertion", "relation", "definition", "reference", "unspecified", "question", "sample", "as_of"}
    | {"held_back", STATE, *STATE_KINDS}
)
MOST_NAMED = 10


@dataclass(frozen=True)
class Release:
    oracle_id: str
    sequence: int
    name: str
    created: str
    key: str
    standing: Standing
    endorsements: tuple[signing.Endorsement, ...] = ()  # Of its key, by the installation's earlier ones.
    history: str = ""  # The head of the oracle's history when it was made, as `verify-history --head` takes it.

    @property
    def keys(self) -> list[str]:
        """Those that a pin may name: its own, and each that handed on to it."""
        return signing.lineage(self.key, self.endorsements)


def release_files(oracle: Oracle, release: Release, secret: bytes) -> dict[str, bytes]:
    files = snapshot_files(oracle)
    manifest = {
        "format": FORMAT,
        "features": sorted(
            {record.kind for record in oracle.records}
            | ({"sample"} if release.standing.samples else set())
            | ({STATE} if oracle.contract.kind == STATE else set())
            | ({"as_of"} if oracle.contract.as_of else set())
            | ({"held_back"} if release.standing.held_back else set())
        ),
        "oracle": {"id": release.oracle_id, "slug": oracle.slug, "title": oracle.title},
        "sequence": release.sequence,
        "name": release.name,
        "created": release.created,
        "key": release.key,
        **present(endorsements=list(map(asdict, release.endorsements)), history=release.history),
        "hash": oracle.hash,
        "files": {path: sha256(content) for path, content in files.items()},
        "records": oracle.digests,
        **release.standing.to_data(),
    }
    text = json.dumps(manifest, indent=1, ensure_ascii=False) + "\n"
    return files | {MANIFEST: text.encode(), SIGNATURE: (signing.sign(secret, text) + "\n").encode()}


def read_release(files: Files) -> tuple[Oracle, Release]:
    """Checks that the release is whole, and signed by the key that it names. Only a pin says whose key that is."""
    if not files.has(MANIFEST):
        raise _changed([f"{MANIFEST} was removed"])
    text = read_text(files, MANIFEST)
    with within(MANIFEST):
        manifest = shapes.mapping(read_json(text), required=["format"])
        check_format(manifest["format"])
        shapes.mapping(
            manifest, required=("features", "oracle", "sequence", "created", "key", "hash", "files", "records")
        )
        key = shapes.text(manifest["key"])
    if fault := _fault_in_signature(files, key, text):
        changes: list[str] = []
        with suppress(InputError):
            changes = _changes_from(manifest, files, read_snapshot(files))
        raise _changed([fault, *changes])
    with within(MANIFEST):
        release = _read_manifest(manifest)
    oracle = read_snapshot(files)
    if changes := _changes_from(manifest, files, oracle):
        raise _changed(changes)
    return oracle, release


def _fault_in_signature(files: Files, key: str, manifest: str) -> str:
    if not files.has(SIGNATURE):
        return f"its signature, {SIGNATURE}, was removed"
    if signing.is_signed_by(key, manifest, read_text(files, SIGNATURE).strip()):
        return ""
    return (
        f"the signature does not match, so {SIGNATURE} or {MANIFEST} was edited "
        "(the manifest holds the approvals, the suspensions, the policy and each record's digest)"
    )


def _read_manifest(manifest: dict[str, Any]) -> Release:
    if unknown := set(shapes.each(shapes.text)(manifest["features"])) - FEATURES:
        raise InputError(f"the release needs {', '.join(sorted(unknown))}; upgrade Oracle Review to read it")
    return Release(
        oracle_id=shapes.text(shapes.mapping(manifest["oracle"], required=["id"])["id"]),
        sequence=shapes.entry(manifest, "sequence", shapes.count, 0),
        name=shapes.entry(manifest, "name", shapes.text, ""),
        created=shapes.text(manifest["created"]),
        key=manifest["key"],
        standing=read_standing(manifest),
        endorsements=shapes.entry(manifest, "endorsements", shapes.each(_read_endorsement), ()),
        history=shapes.entry(manifest, "history", shapes.text, ""),
    )


def _read_endorsement(raw: Any) -> signing.Endorsement:
    keys = ("old", "new", "signature")
    return signing.Endorsement(**shapes.entries(shapes.mapping(raw, required=keys), dict.fromkeys(keys, shapes.text)))


def _changes_from(manifest: dict[str, Any], files: Files, oracle: Oracle) -> list[str]:
    with within(MANIFEST):
        signed_records, signed_files = shapes.mapping(manifest["records"]), shapes.mapping(manifest["files"])
    paths = snapshot_paths(oracle)
    holding = dict(zip(paths[2:], (f"the source {name}" for name in sorted(oracle.sources)), strict=True))
    holding[INDEX] = "the contract, and the sources' layout and periods"
    changes = [f"record {name} was {how}" for name, how in _changes(signed_records, oracle.digests)]
    changes += [
        f"file {path} was {how}" + (f" (it holds {holding[path]})" if path in holding else "")
        for path, how in _changes(signed_files, {path: sha256(read_text(files, path)) for path in paths})
    ]
    # It would be passed over, and whoever opened the folder would take it for what was checked.
    changes += [f"file {name} was added" for name in ENTRY_POINTS if name != INDEX and files.has(name)]
    return changes or ["its hash differs"] * (oracle.hash != manifest["hash"])


def _changes(signed: dict[str, str], found: dict[str, str]) -> list[tuple[str, str]]:
    return [
        (name, "added" if name not in signed else "removed" if name not in found else "edited")
        for name in ([] if signed == found else sorted(signed.keys() | found.keys()))
        if signed.get(name) != found.get(name)
    ]


def _changed(changes: list[str]) -> InputError:
    more = f"; and {len(changes) - MOST_NAMED:,} more" if changes[MOST_NAMED:] else ""
    return InputError(f"the release has been changed since it was signed: {'; '.join(changes[:MOST_NAMED])}{more}")
