"""The options for running candidates, which `check` and `compare` share."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from oracle_review.cli.arguments import between
from oracle_review.cli.terminal import warn
from oracle_review.private_paths import private_paths
from rules.candidates.candidate import FILES, Candidate, Options, find_candidate
from rules.errors import InputError
from rules.oracle.oracle import Oracle
from rules.oracle.snapshot import INDEX


def add_running_arguments(command: ArgumentParser, *, several: bool = True, required: bool = True) -> None:
    forms = "rule.py:function, package.module:function, rule.js:function, rule.sql, rule.dmn, cmd:PROGRAM or a URL"
    named = command.add_argument("candidates", nargs="+" if several else 1, metavar="CANDIDATE", help=forms)
    if not required:  # With nargs="*" instead, argparse would refuse a candidate that follows an option.
        named.required, named.default, named.help = False, [], f"optional: {forms}"
    running = command.add_argument_group("running candidates")
    seconds, megabytes = between(float, 0.001, 86400), between(int, 64, 10**6)
    running.add_argument(
        "--timeout", type=seconds, default=Options.timeout, metavar="SECONDS", help="for each input (default 5)"
    )
    running.add_argument(
        "--time-limit",
        type=between(float, 0.001, 10**7),
        metavar="SECONDS",
        help="for all of a candidate's inputs (default 300, and 0.01 for each, in proportion to --timeout)",
    )
    running.add_argument("--memory", type=megabytes, default=Options.memory_mb, metavar="MB", help="default 1024")
    running.add_argument(
        "--refusal", action="append", default=[], metavar="TYPE", help="another exception that is a refusal"
    )
    running.add_argument(
        "--python", default=Options.python, metavar="PATH", help="the interpreter for Python candidates"
    )
    running.add_argument(
        "--readable",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="a file or folder that they may read too",
    )
    running.add_argument("--unconfined", action="store_true", help="let them reach any file, and the network")


def _release_folders(oracle: Oracle) -> list[Path]:
    """Not one that was unpacked among other things: of that, only the release's own files are hidden."""
    folders = [path.parent for path in oracle.paths if path.name == INDEX]
    return [folder for folder in folders if not any(path.suffix in FILES for path in folder.iterdir())]


def answer_keys(oracle: Oracle) -> tuple[Path, ...]:
    return (*oracle.paths, *_release_folders(oracle), *private_paths())


def candidate_options(arguments: Namespace, oracle: Oracle) -> Options:
    for path in arguments.readable:
        if not os.path.exists(path):
            raise InputError("there is no such folder or file", "--readable", str(path))
    return Options(
        timeout=arguments.timeout,
        load_timeout=max(Options.load_timeout, arguments.timeout),
        memory_mb=arguments.memory,
        refusals=tuple(arguments.refusal),
        python=arguments.python,
        hidden=answer_keys(oracle),
        readable=tuple(arguments.readable),
        confined=not arguments.unconfined,
        time_limit=arguments.time_limit,
    )


def named_candidates(arguments: Namespace, oracle: Oracle) -> list[Candidate]:
    options = candidate_options(arguments, oracle)
    candidates = [find_candidate(name, options) for name in arguments.candidates]
    if reason := next(filter(None, (candidate.support.why_not for candidate in candidates)), ""):
        warning = f"candidates are not confined, because {reason}. They can read the oracle, and do whatever you can."
        warn(warning)
    return candidates
