import json
import os
import shutil
import sqlite3
import stat
import subprocess
import zipfile
from contextlib import closing

import pytest

from tests.support.once import DATABASE
from tests.support.server import COMMAND, team_services


def command(home, *arguments, **variables):
    ours = {"ORACLE_REVIEW_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
    words = [*COMMAND, *map(str, arguments)]
    return subprocess.run(words, env=os.environ | ours | variables, capture_output=True, text=True)


def contents(path):
    """Not the bytes, since PostgreSQL orders the keys of JSON in its own way."""
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name != "manifest.json"]
        lines = {name: archive.read(name).splitlines() for name in names}
    return {
        name: sorted(map(json.loads, rows), key=lambda row: str(row[0])) if "/" in name else rows
        for name, rows in lines.items()
    }


@pytest.fixture(scope="module")
def backed_up(settled_demo, tmp_path_factory):
    """Made while another process holds a write that it has not committed."""
    folder = tmp_path_factory.mktemp("backups")
    home = shutil.copytree(settled_demo, folder / "home")
    with closing(sqlite3.connect(home / DATABASE)) as writer:
        writer.execute("UPDATE oracles_oracle SET title = 'Half written'")
        made = command(home, "backup", folder / "demo.zip", "--json")
    assert json.loads(made.stdout)["oracles"] == 2, made.stderr
    return home, folder / "demo.zip"


def test_an_installation_moves_from_sqlite_to_postgresql_whole(backed_up, tmp_path):
    if "TEST_DATABASE_URL" not in os.environ:
        pytest.skip("TEST_DATABASE_URL and TEST_REDIS_URL do not name a PostgreSQL and a Redis server")
    (old_home, first), home, second = backed_up, tmp_path / "home", tmp_path / "again.zip"
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    with team_services() as team:
        restored = command(home, "restore", first, **team)
        assert "into PostgreSQL" in restored.stdout and "Every history verifies" in restored.stdout, restored.stderr
        assert command(home, "backup", second, **team).returncode == 0
        assert (home / "signing.key").read_text() == (old_home / "signing.key").read_text()
        assert command(home, "rotate-key", **team).returncode == 0  # New rows get ids of their own.
    before = contents(first)
    assert before["tables/releases_release.jsonl"] and "Half written" not in str(before["tables/oracles_oracle.jsonl"])
    assert contents(second) == before


def test_a_damaged_backup_is_refused_and_nothing_is_ever_overwritten(backed_up, tmp_path):
    (old_home, whole), cut, edited = backed_up, tmp_path / "cut.zip", tmp_path / "edited.zip"
    cut.write_bytes(whole.read_bytes()[:-1000])
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(edited, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, b"" if name == "tables/review_review.jsonl" else source.read(name))
    for home, action, path, said in [
        (tmp_path, "restore", cut, "damaged or cut short"),
        (tmp_path, "restore", edited, "review_review.jsonl has changed since the backup was made"),
        (old_home, "restore", whole, "a restore never overwrites"),
        (old_home, "backup", whole, "it exists already"),
    ]:
        refused = command(home, action, path)
        assert refused.returncode == 2 and said in refused.stderr, refused.stderr
    assert not (tmp_path / DATABASE).exists() and not (tmp_path / "signing.key").exists()
