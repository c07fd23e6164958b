"""`backup` and `restore`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.apps import apps
from django.db import Error as DatabaseError
from django.db import connection

from oracle_review.backups.archive import Manifest
from oracle_review.cli.arguments import add_json_argument
from oracle_review.cli.json_output import print_json
from oracle_review.cli.server import start_django
from oracle_review.cli.terminal import Terminal
from oracle_review.cli.upkeep import histories, installation
from rules.errors import InputError
from rules.wording import counted

_COUNTED = {"oracle": "oracles_oracle", "record": "records_record", "release": "releases_release"}


def _contents(manifest: Manifest) -> dict[str, int]:
    return {f"{noun}s": manifest.rows.get(table, 0) for noun, table in _COUNTED.items()}


def _in_words(manifest: Manifest) -> str:
    return ", ".join(counted(manifest.rows.get(table, 0), noun) for noun, table in _COUNTED.items())


def backup_arguments(command: ArgumentParser) -> None:
    command.add_argument("file", type=Path, metavar="FILE", help="a new file; the server may keep running")
    add_json_argument(command)


def backup(arguments: Namespace) -> int:
    with installation():
        from oracle_review.backups.saving import save

        manifest = save(arguments.file)
    if arguments.json:
        print_json({"made": manifest.made, "bytes": arguments.file.stat().st_size, **_contents(manifest)})
    else:
        out = Terminal(sys.stdout)
        out.line(("✓ ", "green"), f"Backed up {_in_words(manifest)} to {arguments.file}")
        out.line("It is not encrypted, and holds the signing key and every answer. Keep it as you keep those.")
    return 0


def restore_arguments(command: ArgumentParser) -> None:
    command.epilog = "It fills the data folder and database that the environment names. The database must be empty."
    command.add_argument("file", type=Path, metavar="FILE", help="made by `backup`, on either kind of database")
    add_json_argument(command)


def restore(arguments: Namespace) -> int:
    if not apps.ready:
        start_django()
    from oracle_review.backups import restoring

    try:
        manifest = restoring.restore(arguments.file)
        broken = [history for history in histories([]) if history["faults"]]
    except DatabaseError as error:
        raise InputError(f"the database cannot be used: {error}".strip()) from None
    if arguments.json:
        verdict = "fail" if broken else "pass"
        print_json({"verdict": verdict, "made": manifest.made, "database": connection.vendor, **_contents(manifest)})
        return int(bool(broken))
    out = Terminal(sys.stdout)
    out.line(("✓ ", "green"), f"Restored {_in_words(manifest)} into {connection.display_name}, as of {manifest.made}")
    if broken:
        out.line(("✗ ", "red"), f"{counted(len(broken), 'chain')} of history broken; verify-history says where")
    else:
        out.line(("✓ ", "green"), "Every history verifies")
    return int(bool(broken))
