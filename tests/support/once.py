"""What is slow to make is made by the first of pytest's processes to need it, for them all."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg

from tests.support.places import ROOT

DATABASE = "oracle-review.sqlite3"


def made_once(folder, make):
    """`make` is given a scratch folder, and returns the folder that becomes this one."""
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            make(Path(tempfile.mkdtemp(dir=folder.parent))).rename(folder)
    return folder


def _migrate(home, url=""):
    variables = {"ORACLE_REVIEW_HOME": str(home), "DJANGO_SETTINGS_MODULE": "oracle_review.settings"}
    environment = os.environ | variables | {"DATABASE_URL": url}
    subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "-v", "0"], env=environment, check=True)
    return home


def _digest_of_migrations():
    migrations = b"".join(path.read_bytes() for path in sorted(ROOT.glob("oracle_review/*/migrations/*.py")))
    return hashlib.sha256(django.__version__.encode() + migrations).hexdigest()[:16]


def migrated_template(address):
    """The name of a migrated PostgreSQL database. It stays on the tests' server, for later runs."""
    name = f"oracle_review_template_{_digest_of_migrations()}"
    with psycopg.connect(address, autocommit=True) as connection, tempfile.TemporaryDirectory() as home:
        connection.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
        if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
            connection.execute(f"DROP DATABASE IF EXISTS {name}_draft")
            connection.execute(f"CREATE DATABASE {name}_draft")
            _migrate(home, urlsplit(address)._replace(path=f"/{name}_draft").geturl())
            connection.execute(f"ALTER DATABASE {name}_draft RENAME TO {name}")
    return name


def migrated_database(cache):
    """It is kept between runs, for as long as no migration changes."""
    return made_once(cache.mkdir("migrated") / _digest_of_migrations(), _migrate) / DATABASE
