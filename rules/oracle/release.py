"""A release: a snapshot with a signed manifest."""

import json
from dataclasses import dataclass

from rules import shapes
from rules.canonical import sha256
from rules.errors import InputError, within
from rules.oracle import signing
from rules.oracle.files import Files
from rules.oracle.oracle import FORMAT, Oracle, check_format
from rules.oracle.snapshot import read_snapshot, read_text, snapshot_files, snapshot_paths
from rules.oracle.standing import Standing, read_standing
from rules.oracle.structured_text import read_json

MANIFEST, SIGNATURE = "manifest.json", "manifest.sig"
# What a reader must understand to judge by a release. One that names any other feature is refused.
FEATURES = frozenset(
    {"case", "assertion", "relation", "definition", "reference", "unspecified", "question", "sample", "as_of"}
)


@dataclass(frozen=True)
class Release:
    oracle_id: str
    sequence: int
    name: str
    created: str
    key: str
    standing: Standing


def release_files(oracle: Oracle, release: Release, secret: bytes) -> dict[str, bytes]:
    files = snapshot_files(oracle)
    manifest = {
        "format": FORMAT,
        "features": sorted(
            {record.kind for record in oracle.records}
            | ({"sample"} if release.standing.samples else set())
            | ({"as_of"} if oracle.contract.as_of else set())
        ),
        "oracle": {"id": release.oracle_id, "slug": oracle.slug, "title": oracle.title},
        "sequence": release.sequence,
        "name": release.name,
        "created": release.created,
        "key": release.key,
        "hash": oracle.hash,
        "files": {path: sha256(content) for path, content in files.items()},
        "records": oracle.digests,
        **release.standing.to_data(),
    }
    text = json.dumps(manifest, indent=1, ensure_ascii=False) + "\n"
    return files | {MANIFEST: text.encode(), SIGNATURE: (signing.sign(secret, text) + "\n").encode()}


def read_release(files: Files) -> tuple[Oracle, Release]:
    """Checks that the release is whole, and signed by the key that it names. Only a pin says whose key that is."""
    text, signature = read_text(files, MANIFEST), read_text(files, SIGNATURE).strip()
    with within(MANIFEST):
        manifest = shapes.mapping(read_json(text), required=["format"])
        check_format(manifest["format"])
        shapes.mapping(
            manifest, required=("features", "oracle", "sequence", "created", "key", "hash", "files", "records")
        )
        if not signing.is_signed_by(shapes.text(manifest["key"]), text, signature):
            raise InputError("the signature does not match, so the manifest has been changed since it was signed")
        if unknown := set(shapes.each(shapes.text)(manifest["features"])) - FEATURES:
            raise InputError(f"the release needs {', '.join(sorted(unknown))}; upgrade Oracle Review to read it")
        release = Release(
            oracle_id=shapes.text(shapes.mapping(manifest["oracle"], required=["id"])["id"]),
            sequence=shapes.entry(manifest, "sequence", shapes.count, 0),
            name=shapes.entry(manifest, "name", shapes.text, ""),
            created=shapes.text(manifest["created"]),
            key=manifest["key"],
            standing=read_standing(manifest),
        )
        signed_records, signed_files = shapes.mapping(manifest["records"]), shapes.mapping(manifest["files"])
    oracle = read_snapshot(files)
    if changes := _changes(signed_records, oracle.digests, "record"):
        raise InputError(f"the release has been changed since it was signed: {changes}")
    found = {path: sha256(read_text(files, path)) for path in snapshot_paths(oracle)}
    if changes := _changes(signed_files, found, "file") or (
        "" if oracle.hash == manifest["hash"] else "its hash differs"
    ):
        raise InputError(f"the release has been changed since it was signed: {changes}")
    return oracle, release


def _changes(signed: dict[str, str], found: dict[str, str], noun: str) -> str:
    changes = [
        f"{noun} {name} was {'added' if name not in signed else 'removed' if name not in found else 'edited'}"
        for name in sorted(signed.keys() | found.keys())
        if signed.get(name) != found.get(name)
    ]
    return "; ".join(changes[:10]) + (f"; and {len(changes) - 10} more" if changes[10:] else "")
