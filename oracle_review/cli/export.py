"""`export`, which writes an oracle for another tool."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.terminal import Terminal
from oracle_review.private_paths import private_paths
from rules.candidates.description import Options
from rules.errors import InputError, within
from rules.exchange.destinations import write_folder
from rules.exchange.export import NO_GATE, README, Export, Settings, Subject, release_words
from rules.exchange.formats import FORMATS, find_format
from rules.oracle.files import open_files
from rules.oracle.oracle import Oracle
from rules.oracle.release import MANIFEST, SIGNATURE, Release
from rules.oracle.snapshot import read_text, snapshot_paths
from rules.wording import counted

SHOWN_IDS = 8


def export_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    command.add_argument("--format", required=True, metavar="F", help=f"one of {', '.join(FORMATS)}")
    command.add_argument("--out", type=Path, metavar="DIR", required=True, help="the folder to write it in")
    command.add_argument("--draft", action="store_true", help="allow a draft, treating every record as in force")
    command.add_argument("--force", action="store_true", help="replace files that are already in DIR")
    command.add_argument("--seed", type=int, default=0, metavar="N", help="for a suite's generated inputs (default 0)")
    command.add_argument("--period", default="", help="for OpenFisca, where cases give none, as in 2026-01")
    command.add_argument("--labels", action="store_true", help="for DMN TCK, name fields by their labels")


def _subject(path: Path, oracle: Oracle, release: Release | None) -> Subject:
    draft = replace(Subject.of_draft(oracle), references=lambda: Options(hidden=(*oracle.paths, *private_paths())))
    if release is None:
        return draft

    def stored() -> dict[str, bytes]:
        files = open_files(path)
        return {name: read_text(files, name).encode() for name in (*snapshot_paths(oracle), MANIFEST, SIGNATURE)}

    status = release_words(release.sequence, release.name)
    return replace(draft, status=status, stored=stored, standing=lambda: release.standing)


def export(arguments: Namespace) -> int:
    with within("--format"):
        kind = find_format(arguments.format)
    oracle, release = open_with_warnings(arguments.oracle)
    if release is None and not arguments.draft:
        raise InputError(
            "this is a draft, which nobody has approved; add --draft to export it anyway", str(arguments.oracle)
        )
    settings = Settings(arguments.seed, arguments.period, arguments.labels)
    made = Export(_subject(arguments.oracle, oracle, release), kind, settings)
    write_folder(made.contents, arguments.out, replace=arguments.force, keep=oracle.paths)
    account = made.account
    notes = [*account.notes, *([NO_GATE] if kind.is_suite else [])]
    if arguments.json:
        result = {
            "folder": str(arguments.out),
            "format": kind.name,
            "oracle": {"slug": oracle.slug, "hash": oracle.hash, "released": release is not None},
            "files": list(made.contents),
            "records": account.carried,
            "dropped": made.dropped(),
            "left_out": [{"what": why, "records": keys} for why, keys in account.left_out.items()],
            "notes": notes,
        }
        print_json(result)
        return 0
    terminal = Terminal(sys.stdout)
    terminal.line(f"{kind.title}: wrote {counted(account.carried, 'record')} of {made.subject.status}.")
    for heading, lines in (("cannot carry: ", made.dropped(SHOWN_IDS)), ("note: ", notes)):
        for line in lines:
            terminal.line((heading, "yellow"), line)
    terminal.line(("Next: ", "dim"), f"{arguments.out / README} says how to use it.")
    return 0
