"""The command line: its arguments, and its exit statuses."""

import gc
import importlib
import io
import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from oracle_review.cli.terminal import Terminal
from rules.errors import InputError
from rules.version import __version__

BAD_CALL, INTERRUPTED = 2, 130


# Each command's module and summary. The module has NAME_arguments(parser), and NAME(arguments), which gives the status.
COMMANDS = {
    "serve": ("server", "Start the app and a worker on this machine."),
    "worker": ("server", "Start one more worker."),
    "show": ("offline", "Read and validate an oracle."),
    "check": ("offline", "Check candidates against an oracle."),
    "compare": ("compare", "Search for inputs on which candidates differ."),
    "audit": ("audit", "Examine the oracle itself: contradictions, gaps, and mistakes that would pass."),
    "suggest": ("suggest", "List the cases that are most worth a reviewer's answer."),
    "audit-tests": ("audit_tests", "Find the mistakes that a pytest or node suite misses."),
    "draft": ("draft", "Have a model propose a draft folder from a source."),
    "convert": ("convert", "Make a draft folder from another tool's tests."),
    "export": ("export", "Write an oracle for another tool."),
    "impact": ("impact", "Show what a new revision of a source does to each record."),
    "diff": ("diff", "Show what changed between two releases, weakenings first."),
    "state": ("state", "Check what an application stores against a gold database."),
    "push": ("remote", "Send a folder to a server, as proposals."),
    "pull": ("remote", "Download a release from a server."),
    "submit": ("remote", "Send a candidate to a server, and wait for its verdict."),
    "mcp": ("mcp", "Give a coding agent a server's oracle, by the Model Context Protocol."),
    "backup": ("backup", "Write this installation, keys included, to one file."),
    "restore": ("backup", "Fill a new installation from a backup."),
    "reset-password": ("upkeep", "Print a link with which someone sets a new password."),
    "verify-history": ("upkeep", "Check that this installation's history has not been altered."),
    "rotate-key": ("upkeep", "Replace this installation's signing key."),
}


def parser(words: Sequence[str]) -> ArgumentParser:
    """Only the command that `words` name is imported, which keeps the others' libraries out of its start-up."""
    main_parser = ArgumentParser(
        prog="oracle-review",
        description="An independent, reviewed answer key for rules written as code.",
        epilog="Exit status: 0 good; 1 a candidate fails or differs; 2 a bad call, input, signature or pin; "
        "3 incomplete.",
        allow_abbrev=False,
    )
    main_parser.add_argument("--version", action="version", version=f"oracle-review {__version__}")
    commands = main_parser.add_subparsers(dest="command", required=True)
    chosen = next((word for word in words if not word.startswith("-")), "")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module = importlib.import_module(f"oracle_review.cli.{module_name}")
            function = name.replace("-", "_")
            getattr(module, f"{function}_arguments")(command)
            command.set_defaults(perform=getattr(module, function))
    return main_parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    gc.set_threshold(200_000, 20, 50)  # By default, reading a large oracle is half spent in searching it for garbage.
    words = sys.argv[1:] if argv is None else argv
    arguments = parser(words).parse_args(words)
    try:
        status: int = arguments.perform(arguments)
        sys.stdout.flush()
    except InputError as error:
        for problem in error.problems:
            Terminal(sys.stderr).block(("error: ", "red"), text=str(problem))
        if getattr(arguments, "json", False):
            print(json.dumps({"errors": [str(problem) for problem in error.problems]}))
        return BAD_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # As after `| head`.
            Terminal(sys.stderr).line(("error: ", "red"), str(error))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would fail again when it flushes on exit.
        return BAD_CALL
    return status
