"""The command line: its arguments, and its exit statuses."""

import importlib
import io
import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from oracle_review.cli.terminal import Terminal
from rules.candidates.candidate import Options
from rules.errors import InputError
from rules.version import __version__

BAD_CALL, INTERRUPTED = 2, 130


def _between(kind: Callable[[str], Any], low: float, high: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not low <= (value := kind(text)) <= high:
            raise ArgumentTypeError(f"expected a number from {low:g} to {high:g}")
        return value

    return number


def _add_check_arguments(check: ArgumentParser) -> None:
    check.add_argument("candidates", nargs="+", metavar="CANDIDATE", help="rule.py:function or rule.js:function")
    check.add_argument("--draft", action="store_true", help="allow a draft, treating every record as in force")
    check.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit XML report")
    check.add_argument("--seed", type=int, default=0, metavar="N", help="for generated inputs (default 0)")
    pin = check.add_argument_group("pinning a release", "Without a pin, the best verdict is incomplete.")
    pin.add_argument("--hash", default="", help="the oracle's hash")
    pin.add_argument("--key", default="", help="the installation's public key; needs the next two")
    pin.add_argument("--oracle-id", default="", metavar="ID", help="the oracle's identity")
    pin.add_argument("--min-sequence", type=int, metavar="N", help="the oldest release to accept")
    running = check.add_argument_group("running candidates")
    seconds, megabytes = _between(float, 0.001, 86400), _between(int, 64, 10**6)
    running.add_argument(
        "--timeout", type=seconds, default=Options.timeout, metavar="SECONDS", help="for each input (default 5)"
    )
    running.add_argument("--memory", type=megabytes, default=Options.memory_mb, metavar="MB", help="default 1024")
    running.add_argument(
        "--refusal", action="append", default=[], metavar="TYPE", help="another exception that is a refusal"
    )
    running.add_argument(
        "--python", default=Options.python, metavar="PATH", help="the interpreter for Python candidates"
    )


def parser() -> ArgumentParser:
    main_parser = ArgumentParser(
        prog="oracle-review",
        description="An independent, reviewed answer key for rules written as code.",
        epilog="Exit status: 0 good; 1 the candidate fails; 2 a bad call, input, signature or pin; 3 incomplete.",
        allow_abbrev=False,
    )
    main_parser.add_argument("--version", action="version", version=f"oracle-review {__version__}")
    commands = main_parser.add_subparsers(dest="command", required=True)

    def command(name: str, module: str, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(module=f"oracle_review.cli.{module}")
        return added

    serve = command("serve", "server", "Start the app and a worker on this machine.")
    serve.add_argument("--demo", action="store_true", help="use a separate installation that holds an example")
    serve.add_argument(
        "--port", type=_between(int, 0, 65535), metavar="N", help="default 8000, or a free one if that is taken"
    )
    serve.add_argument(
        "--allow-uploaded-code", action="store_true", help="run uploaded candidates, which are not confined"
    )
    command("worker", "server", "Start one more worker.")
    show = command("show", "offline", "Read and validate an oracle.")
    check = command("check", "offline", "Check candidates against an oracle.")
    for offline in (show, check):
        offline.add_argument("oracle", type=Path, metavar="ORACLE", help="a folder or a release")
        offline.add_argument("--json", action="store_true", help="print one JSON object")
    _add_check_arguments(check)
    return main_parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = parser().parse_args(argv)
    try:
        status: int = getattr(importlib.import_module(arguments.module), arguments.command)(arguments)
        sys.stdout.flush()
    except InputError as error:
        for problem in error.problems:
            Terminal(sys.stderr).line(("error: ", "red"), str(problem))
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
