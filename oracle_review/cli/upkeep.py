"""`verify-history`, `rotate-key` and `reset-password`, which an operator runs where the server's data is."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from oracle_review.cli.arguments import add_json_argument
from oracle_review.cli.json_output import print_json
from oracle_review.cli.server import HOST, USUAL_PORT, start_django
from oracle_review.cli.terminal import Terminal
from oracle_review.home import home
from rules.errors import InputError, within
from rules.oracle.opening import open_oracle
from rules.wording import counted

_ABSENT = "there is no installation here; set ORACLE_REVIEW_HOME and DATABASE_URL as they are set for the server"


@contextmanager
def installation() -> Iterator[None]:
    """No such command may start a new one, whose empty history would verify and whose key nobody uses."""
    if not (home() / "secret.key").exists():
        raise InputError(_ABSENT, str(home()))
    if not apps.ready:
        start_django()
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise InputError(_ABSENT, str(home()))
    try:
        yield
    except DatabaseError as error:
        advice = "after an upgrade, start the server once first"
        raise InputError(f"the database cannot be used ({advice}): {error}".strip()) from None


def verify_history_arguments(command: ArgumentParser) -> None:
    command.epilog = "Exit status: 0 if every history is whole; 1 if one is not."
    command.add_argument(
        "--head", action="append", default=[], help="a head from an earlier day, which must still be in its history"
    )
    command.add_argument(
        "--release", action="append", default=[], type=Path, metavar="FILE", help="take such a head from a release"
    )
    add_json_argument(command)


def _head_in(path: Path) -> str:
    release = open_oracle(path, kind=None)[1]
    if not release or not release.history:
        raise InputError("this is a draft, or a release too old to name the head of its history", str(path))
    return release.history


def histories(marks: list[str]) -> list[dict[str, Any]]:
    from oracle_review.history.models import Chain
    from oracle_review.history.verifying import examine, read_head, why_not_held
    from oracle_review.oracles.models import Oracle

    with within("--head"):
        heads = list(map(read_head, marks))
    titles = {str(pk): title for pk, title in Oracle.objects.values_list("pk", "title")}
    chains, entries = Chain.objects.in_bulk(), []
    for key in sorted({*chains, *titles, *(head.key for head in heads)}):
        entry: dict[str, Any] = {"chain": key, "title": titles.get(key, ""), "events": 0, "blanked": 0, "head": None}
        faults, first = [why_not_held(head) for head in heads if head.key == key], None
        if chain := chains.get(key):
            found = examine(chain)
            entry |= {"events": chain.length, "blanked": found.blanked, "head": chain.mark if chain.length else None}
            if found.broken:
                faults, first = [str(found.broken), *faults], found.broken.place
        if key in titles and not entry["events"]:
            faults = ["the oracle has no history at all"]
        entries.append(entry | {"first_break": first, "faults": list(dict.fromkeys(filter(None, faults)))})
    return entries


def verify_history(arguments: Namespace) -> int:
    marks = [*arguments.head, *map(_head_in, arguments.release)]
    with installation():
        found = histories(marks)
    broken = sum(bool(history["faults"]) for history in found)
    if arguments.json:
        print_json({"verdict": "fail" if broken else "pass", "histories": found})
        return int(bool(broken))
    out = Terminal(sys.stdout)
    for history in found:
        blanked = f", {history['blanked']:,} blanked by redaction" if history["blanked"] else ""
        size = "" if history["faults"] else f"  {counted(history['events'], 'event')}{blanked}"
        mark = ("✗ ", "red") if history["faults"] else ("✓ ", "green")
        out.line(mark, (history["title"] or history["chain"], "bold"), size)
        whole = [("head", history["head"])] if history["head"] else []
        out.labelled([("broken", fault) for fault in history["faults"]] or whole)
    out.line()
    if broken:
        out.line(("FAIL", "red"), f"  {broken:,} of {counted(len(found), 'chain')} broken")
    else:
        out.line(("PASS", "green"), "  Keep these heads elsewhere. Given as --head, they show a history cut short.")
    return int(bool(broken))


def rotate_key_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "--leaked", action="store_true", help="someone else may have the old key, so let it vouch for nothing"
    )
    add_json_argument(command)


def rotate_key(arguments: Namespace) -> int:
    with installation():
        from oracle_review.releases.keys import rotate

        rotation = rotate("the operator", leaked=arguments.leaked)
    if arguments.json:
        print_json({"old": rotation.old, "new": rotation.new, "endorsed": bool(rotation.endorsement)})
        return 0
    out = Terminal(sys.stdout)
    out.labelled([("old key", rotation.old), ("new key", rotation.new)], 0)
    if arguments.leaked:
        out.line("Sign a new release of each oracle, and put the new key in place of the old in every pin.")
        out.line("Until then, a pin on the old key, or on one before it, accepts whatever the leaked key signs.")
    else:
        out.line("The old key has endorsed the new, so every pin goes on working. Earlier releases still verify.")
    return 0


def reset_password_arguments(command: ArgumentParser) -> None:
    command.add_argument("name", metavar="USERNAME")


def reset_password(arguments: Namespace) -> int:
    with installation():
        from oracle_review.accounts.models import User
        from oracle_review.signin.passwords import issue_link

        user = User.objects.filter(username__iexact=arguments.name, is_active=True, is_demo=False).first()
        if user is None:
            raise InputError("no active account has that name", arguments.name)
        link = (settings.PUBLIC_URL or f"http://{HOST}:{USUAL_PORT}") + issue_link(user, "the operator")
    print(f"Give this to {user.username} alone. It works once, for an hour:\n\n    {link}")
    return 0
