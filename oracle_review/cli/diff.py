"""`diff`, which needs no server."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from oracle_review.cli.arguments import add_json_argument
from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import open_with_warnings
from oracle_review.cli.terminal import Terminal
from rules.difference.changes import Change, Effect
from rules.difference.difference import Difference, Opened, between
from rules.errors import within
from rules.oracle.sentences import Sentences

MOST_SHOWN, MOST_LINES = 50, 20
_STYLES = ("red", "yellow", "green", "bold")


def diff_arguments(command: ArgumentParser) -> None:
    command.epilog = "Exit status: 0 if nothing is weaker; 1 if anything is, or may be."
    command.add_argument("old", type=Path, metavar="OLD", help="a release or a folder")
    command.add_argument("new", type=Path, metavar="NEW", help="the one that would take its place")
    add_json_argument(command)


def diff(arguments: Namespace) -> int:
    old, new = _opened(arguments.old, "OLD"), _opened(arguments.new, "NEW")
    found = between(old, new)
    if arguments.json:
        data = {
            "old": _identity(old),
            "new": _identity(new),
            "may_weaken": found.may_weaken,
            "counts": {effect.name.lower(): found.counts[effect] for effect in Effect},
            "unchanged": found.unchanged,
            "changes": map(_change_to_data, found.changes),
        }
        print_json(data, depth=1)
    else:
        _print_difference(Terminal(sys.stdout), old, new, found)
    return int(found.may_weaken)


def _opened(path: Path, place: str) -> Opened:
    with within(place):
        return open_with_warnings(path, kind=None)


def _identity(opened: Opened) -> dict[str, Any]:
    oracle, release = opened
    return {"slug": oracle.slug, "hash": oracle.hash, "sequence": release and release.sequence}


def _change_to_data(change: Change) -> dict[str, Any]:
    before, after = ({label.lower(): list(map(str, lines)) for label, lines in side} for side in change.sides())
    effect = change.effect.name.lower()
    return {
        "effect": effect,
        "kind": change.kind,
        "id": change.id,
        "what": change.what,
        "before": before,
        "after": after,
    }


def _print_difference(out: Terminal, old: Opened, new: Opened, found: Difference) -> None:
    for label, (oracle, release) in (("from", old), ("to", new)):
        state = f"release {release.sequence}" if release else "a draft"
        out.labelled([(label, f"{state} of {oracle.slug}, {oracle.hash[:19]}")], 0)
    for effect, changes in groupby(found.changes, lambda change: change.effect):
        out.line()
        out.line((f"{effect.heading} ({found.counts[effect]:,})", _STYLES[effect]))
        for change in islice(changes, MOST_SHOWN):
            out.line("  ", (change.title, "bold"), f": {change.what}")
            for label, side in zip(("before", "after"), change.sides(), strict=True):
                out.labelled(_lines(label, side), 4)
        if (more := found.counts[effect] - MOST_SHOWN) > 0:
            out.line((f"  … and {more:,} more; --json lists them all", "dim"))
    out.line()
    out.line(found.words())


def _lines(label: str, side: Sentences) -> list[tuple[str, str]]:
    return [
        ("" if number else label, f"{part}: {_run_on(lines[:MOST_LINES])}{' …' * (len(lines) > MOST_LINES)}")
        for number, (part, lines) in enumerate(side)
    ]


def _run_on(lines: list[str]) -> str:
    return (" " if all(line.endswith(".") for line in lines) else "; ").join(lines)
