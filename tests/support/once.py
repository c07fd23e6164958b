"""What is slow to make is made by the first of pytest's processes to need it, for them all."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import django

from tests.support.places import ROOT

DATABASE = "oracle-review.sqlite3"


def made_once(folder, make):
    """`make` is given a scratch folder, and returns the folder that becomes this one."""
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            make(Path(tempfile.mkdtemp(dir=folder.parent))).rename(folder)
    return folder


def _migrate(home):
    variables = {"ORACLE_REVIEW_HOME": str(home), "DJANGO_SETTINGS_MODULE": "oracle_review.settings"}
    environment = os.environ | variables | {"DATABASE_URL": ""}
    subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "-v", "0"], env=environment, check=True)
    return home


def migrated_database(cache):
    """It is kept between runs, for as long as no migration changes."""
    migrations = b"".join(path.read_bytes() for path in sorted(ROOT.glob("oracle_review/*/migrations/*.py")))
    digest = hashlib.sha256(django.__version__.encode() + migrations).hexdigest()[:16]
    return made_once(cache.mkdir("migrated") / digest, _migrate) / DATABASE
