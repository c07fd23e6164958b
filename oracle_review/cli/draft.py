"""`draft`, which needs no server and imports no Django."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from oracle_review.cli.arguments import add_json_argument, between
from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import open_with_warnings
from oracle_review.cli.printing import record_lines
from oracle_review.cli.terminal import Terminal, warn
from rules.drafting.chat import Model
from rules.drafting.endpoint import HOW_TO_SET_UP, configured_endpoint
from rules.drafting.folder import DraftFolder
from rules.drafting.results import REASONS, Dropped
from rules.drafting.subject import read_subject
from rules.drafting.whole import Drafting
from rules.errors import InputError, shorten
from rules.exchange.drafts import FILE_NAME
from rules.language.words import field_words
from rules.oracle.oracle import Oracle
from rules.wording import counted

MAX_CANDIDATES = 10
NOTHING_DRAFTED, INCOMPLETE = 2, 3


def draft_arguments(command: ArgumentParser) -> None:
    command.add_argument("source", type=Path, metavar="SOURCE_FILE", help="PDF, Word, HTML, Markdown or text")
    command.add_argument(
        "--out", type=Path, metavar="DIR", required=True, help="the folder for the draft; name it again to go on"
    )
    command.add_argument("--section", metavar="HEADING", help="only what is under this heading, by number or words")
    command.add_argument(
        "--against", type=Path, metavar="ORACLE", help="use this oracle's contract, and screen against its records"
    )
    command.add_argument("--no-records", action="store_true", help="stop at the contract, and any candidates")
    command.add_argument(
        "--candidates",
        type=between(int, 0, MAX_CANDIDATES),
        default=0,
        metavar="N",
        help="also have it write N candidates, each in a request of its own",
    )
    add_json_argument(command)


def draft(arguments: Namespace) -> int:
    if not (endpoint := configured_endpoint()):
        raise InputError(f"drafting is off until it is set up: {HOW_TO_SET_UP}")
    against = open_with_warnings(arguments.against)[0] if arguments.against else None
    subject, aside = read_subject(arguments.source, arguments.section, against), Terminal(sys.stderr)
    for notice in subject.document.notices:
        warn(f"{arguments.source}: {notice}")
    folder = DraftFolder(arguments.out, subject.digest)
    where = f"{endpoint.model} at {endpoint.host}" + ", on this machine" * endpoint.is_local
    aside.line(f"The text of {arguments.source.name} and the contract go to {where}.")
    drafting = Drafting(Model(endpoint), subject, folder, lambda step: aside.line((f"{step} …", "dim")))
    drafting.run(records=not arguments.no_records, candidates=arguments.candidates)
    if arguments.json:
        print_json(_to_data(drafting))
    else:
        _print(Terminal(sys.stdout), drafting)
    for step, fault in drafting.faults:
        aside.line(("error: ", "red"), f"{step}: {fault}")
    if drafting.faults and (drafting.oracle or folder.progress.read_for_contract) and folder.path.exists():
        aside.line("What was finished is kept. Run the same command to go on.")
    return NOTHING_DRAFTED if not drafting.oracle else INCOMPLETE if drafting.faults else 0


def _dropped(drafting: Drafting) -> list[Dropped]:
    progress = drafting.folder.progress
    return [*progress.contract.dropped, *(each for section in progress.sections for each in section.dropped)]


def _notes(drafting: Drafting) -> list[str]:
    progress = drafting.folder.progress
    notes = (f"{each.section.title or 'Records'}: {note}" for each in progress.sections for note in each.notes)
    return [*progress.contract.notes, *notes]


def _candidates(drafting: Drafting) -> list[str]:
    return [str(drafting.folder.path / name) for name in drafting.folder.progress.candidates]


def _to_data(drafting: Drafting) -> dict[str, Any]:
    faults = [{"step": step, "kind": fault.kind, "message": str(fault)} for step, fault in drafting.faults]
    return {
        "folder": str(drafting.folder.path) if drafting.oracle else None,
        "contract": drafting.oracle and drafting.oracle.contract.to_data(),
        "proposals": [each.to_data() for each in drafting.kept],
        "dropped": list(map(asdict, _dropped(drafting))),
        "notes": _notes(drafting),
        "candidates": _candidates(drafting),
        "faults": faults,
    } | ({} if drafting.oracle else {"errors": [each["message"] for each in faults]})


def _print(out: Terminal, drafting: Drafting) -> None:
    if drafting.oracle:
        _print_kept(out, drafting, drafting.oracle)
    if dropped := _dropped(drafting):
        out.line()
        out.line((f"{len(dropped):,} dropped", "bold"))
    for each in dropped:
        out.line(f"  {each.kind}: {REASONS[each.reason]}", (" (sent back for repair)" * each.sent_back, "dim"))
        out.labelled([("why", each.detail), ("it wrote", shorten(each.content, 300))], 4)
    for note in _notes(drafting):
        out.line(("note: ", "yellow"), note)
    if drafting.oracle:
        folder, candidates = drafting.folder.path, _candidates(drafting)
        wrote = counted(len(drafting.kept), "proposal") + f" and {counted(len(candidates), 'candidate')}" * bool(
            candidates
        )
        out.line()
        out.line(f"Wrote {wrote} beside the contract, in {folder}. Nobody has reviewed them.")
        if candidates[1:]:
            out.line(("Next: ", "dim"), shlex.join(["oracle-review", "compare", str(folder), *candidates]))
        else:
            out.line(
                ("Next: ", "dim"),
                f"read {folder / FILE_NAME}, and ",
                shlex.join(["oracle-review", "audit", str(folder)]),
            )


def _print_kept(out: Terminal, drafting: Drafting, oracle: Oracle) -> None:
    out.line((oracle.title, "bold"))
    for label, fields in (("input", oracle.contract.inputs), ("output", oracle.contract.outputs)):
        out.labelled([(label, f"{name}: {field_words(spec)}") for name, spec in fields.items()])
    out.line()
    out.line((counted(len(drafting.kept), "proposal"), "bold"), (", best first" * bool(drafting.kept[1:]), "dim"))
    for each in drafting.kept:
        record = each.read(oracle.contract)
        caught = f"  would catch {counted(len(each.mistakes), 'planted mistake')}" * (record.kind != "question")
        out.line(f"  {record.id}", (caught, "dim"), ("  repaired" * each.repaired, "dim"))
        out.labelled([*record_lines(oracle, record), ("quote", record.cites[0].quote)], 4)
        if each.contradicts:
            out.line("    ", (f"Contradicts {', '.join(each.contradicts)}: either may be wrong.", "yellow"))
