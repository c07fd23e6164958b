"""`push`: a folder, as proposals."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from oracle_review.cli.json_output import print_json
from oracle_review.cli.offline import STATUS
from oracle_review.cli.printing_results import MAX_SHOWN
from oracle_review.cli.remote_server import Server, add_server_arguments, add_waiting_argument
from oracle_review.cli.terminal import Terminal, warn
from rules.errors import InputError, Problem, within
from rules.oracle.files import Folder, open_files, zipped
from rules.oracle.opening import open_oracle, read_oracle

# Each fate's heading, style, and words in the last line.
_FATES = {
    "new": ("New", "green", "new"),
    "edited": ("Proposed as edits", "green", "edited"),
    "unchanged": ("", "", "unchanged"),
    "repeats": ("Already there under another id", "bold", "repeated"),
    "behind": ("Older than the server's, and not proposed again without --force", "yellow", "behind the server"),
    "only_on_server": ("Not in the folder, and left as they are on the server", "yellow", "only on the server"),
    "left_out": ("Could not be proposed", "red", "left out"),
}


def push_arguments(command: ArgumentParser) -> None:
    command.add_argument("folder", type=Path, metavar="FOLDER", help="an oracle's folder, or a zip of one")
    add_server_arguments(command)
    command.add_argument("--note", default="", metavar="TEXT", help="tell reviewers why things were edited")
    command.add_argument("--force", action="store_true", help="propose even what undoes a later change on the server")
    add_waiting_argument(command)


def packed(path: Path) -> tuple[str, bytes]:
    """A zip of only the files that the oracle reads, wherever they lie. It is read here first, for clearer errors."""
    if not path.exists():
        open_oracle(path)  # Which says so.
    with within(str(path)):
        files = open_files(path)
    oracle, _ = read_oracle(files)
    for warning in oracle.warnings:
        warn(warning)
    if not isinstance(files, Folder):
        return f"{oracle.slug}.zip", path.read_bytes()
    places = {Path(os.path.abspath(file)): file for file in files.opened}
    root = os.path.commonpath([place.parent for place in places])
    content = {place.relative_to(root).as_posix(): file.read_bytes() for place, file in places.items()}
    return f"{oracle.slug}.zip", zipped(content)


def push(arguments: Namespace) -> int:
    file, server = packed(arguments.folder), Server(arguments)
    sent = server.post("imports/", {"note": arguments.note, "force": arguments.force}, file)
    ended = server.wait_for(f"imports/{int(sent['id'])}/", arguments.time_limit, "Proposing")
    if ended is None:
        warn(f"the server has not finished after {arguments.time_limit:g} s. It goes on, and pushing again is safe.")
        if arguments.json:
            print_json({"finished": False})
        return STATUS["incomplete"]
    if ended["status"] != "done":
        raise InputError(map(Problem, (ended["error"] or "the import was cancelled").splitlines()))
    report = ended["report"]
    if report["needs_migration"]:
        advice = f"someone must say what becomes of them, at {server.page('contract/migration/')}"
        warn(f"approved records do not fit the proposed contract. Before it can be approved, {advice}")
    if arguments.json:
        print_json({"finished": True} | {key: report[key] for key in (*_FATES, "listed", "needs_migration")})
    else:
        _print_outcome(Terminal(sys.stdout), report, server.page("records/?state=awaiting+review"))
    return STATUS["incomplete" if report["left_out"] else "pass"]


def _print_outcome(out: Terminal, report: dict[str, Any], waiting: str) -> None:
    for fate, (heading, style, _) in _FATES.items():
        if heading and report[fate]:
            out.line((f"{heading} ({report[fate]:,})", style))
            for each in report["listed"][fate][:MAX_SHOWN]:
                title = f"{each['kind']} {each['id']}" if each["id"] else f"the {each['kind']}"
                out.line(f"  {title}", (f": {'; '.join(each['why'].splitlines())}" if each["why"] else "", "dim"))
            if report[fate] > MAX_SHOWN:
                out.line((f"  … and {report[fate] - MAX_SHOWN:,} more", "dim"))
            out.line()
    tally = ", ".join(f"{report[fate]:,} {words}" for fate, (_, _, words) in _FATES.items() if report[fate])
    has_proposed = report["new"] or report["edited"]
    out.line(f"{tally}. ", f"Proposals count once they are approved: {waiting}" if has_proposed else "Nothing changed.")
    if report["left_out"]:
        out.line("What rests on a changed contract, definition or source can be pushed once that is approved.")
