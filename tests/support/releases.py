"""Releases that are signed with no server."""

from dataclasses import replace

from rules.oracle.files import zipped
from rules.oracle.opening import open_oracle
from rules.oracle.release import Release, release_files
from rules.oracle.signing import public_key
from rules.oracle.standing import Approval, Standing
from tests.support.places import COHORT

ORACLE, _ = open_oracle(COHORT)
OURS, THEIRS = b"o" * 32, b"t" * 32


def standing_of(oracle, **changes):
    approvals = {record.id: (Approval("reviewer", "2026-01-01", blind=True),) for record in oracle.records}
    return replace(Standing(approvals=approvals), **changes)


def signed(oracle=ORACLE, secret=OURS, **changes):
    release = Release("cohort-id", 2, "", "2026-01-01", public_key(secret), standing_of(oracle))
    return release_files(oracle, replace(release, **changes), secret)


def saved(files, path):
    """As a zip, or unzipped, by the path's name."""
    for name, content in {"": zipped(files)}.items() if path.suffix == ".zip" else files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path
