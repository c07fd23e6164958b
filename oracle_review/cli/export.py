"""`export`, which writes an oracle for another tool."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from oracle_review.cli.arguments import add_seed_argument
from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.terminal import Terminal
from oracle_review.private_paths import private_paths
from rules.candidates.description import Options
from rules.errors import InputError, within
from rules.exchange.destinations import write_folder
from rules.exchange.export import DRAFT, NO_GATE, README, Export, Settings, Subject, release_words
from rules.exchange.formats import FORMATS, find_format
from rules.exchange.frozen import open_signed
from rules.oracle.files import Folder, open_files
from rules.oracle.release import MANIFEST, SIGNATURE
from rules.oracle.snapshot import read_text, snapshot_paths
from rules.wording import counted

SHOWN_IDS = 8


def export_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    command.add_argument("--format", required=True, metavar="F", help=f"one of {', '.join(FORMATS)}")
    command.add_argument("--out", type=Path, metavar="DIR", required=True, help="the folder to write it in")
    command.add_argument("--draft", action="store_true", help="allow a draft, treating every record as in force")
    command.add_argument("--force", action="store_true", help="replace files that are already in DIR")
    add_seed_argument(command, "a suite's generated inputs")
    command.add_argument("--period", default="", help="for OpenFisca, where cases give none, as in 2026-01")
    command.add_argument("--labels", action="store_true", help="for DMN TCK, name fields by their labels")


def _opened(arguments: Namespace) -> Subject:
    oracle, release = open_with_warnings(path := arguments.oracle)
    if release is None and not arguments.draft:
        raise InputError("this is a draft, which nobody has approved; add --draft to export it anyway", str(path))
    draft = replace(Subject.of_draft(oracle), references=lambda: Options(hidden=(*oracle.paths, *private_paths())))
    if release is None:
        return draft

    def stored() -> dict[str, bytes]:
        files = open_files(path)
        return {name: read_text(files, name).encode() for name in (*snapshot_paths(oracle), MANIFEST, SIGNATURE)}

    status = release_words(release.sequence, release.name)
    return replace(
        draft,
        status=status,
        hash=lambda: oracle.hash,
        stored=stored,
        standing=lambda: release.standing,
        held_back=release.standing.held_back,
    )


def _as_signed(arguments: Namespace) -> Subject | None:
    """A release's signature vouches for its lines, and building a case from each would take twice as long."""
    try:
        files = open_files(arguments.oracle)
    except InputError:
        return None
    if not (found := open_signed(files)):
        return None
    manifest, frame, lines = found
    paths = tuple(path.resolve() for path in (files.opened if isinstance(files, Folder) else [arguments.oracle]))
    return Subject(
        frame=replace(frame, paths=paths),
        status=release_words(manifest.sequence, manifest.name),
        hash=lambda: manifest.hash,
        lines=lines,
        whole=lambda: _opened(arguments).whole(),
        stored=lambda: _opened(arguments).stored(),
        held_back=manifest.held_back,
    )


def export(arguments: Namespace) -> int:
    with within("--format"):
        kind = find_format(arguments.format)
    subject = (_as_signed(arguments) if kind.streams else None) or _opened(arguments)
    made = Export(subject, kind, Settings(arguments.seed, arguments.period, arguments.labels))
    try:
        write_folder(made.contents, arguments.out, replace=arguments.force, keep=subject.frame.paths)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        subject.whole()  # Anyone can sign a line that is no case, and this says what is wrong with it.
        raise
    account = made.account
    notes = [*account.notes, *([NO_GATE] if kind.is_suite else [])]
    if arguments.json:
        result = {
            "folder": str(arguments.out),
            "format": kind.name,
            "oracle": {"slug": subject.frame.slug, "hash": subject.hash(), "released": subject.status != DRAFT},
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
