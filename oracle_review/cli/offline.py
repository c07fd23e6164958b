"""`show` and `check`, which need no server and import no Django."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.printing import print_oracle, print_report
from oracle_review.cli.running import add_running_arguments, candidate_options, named_candidates
from oracle_review.cli.terminal import Terminal
from rules.checking.check import Report
from rules.checking.check import check as run_check
from rules.checking.report_data import oracle_to_data, report_to_data
from rules.checking.strict import strictly
from rules.errors import InputError
from rules.oracle.opening import Pin, open_oracle
from rules.oracle.release import MANIFEST, SIGNATURE

STATUS = {"pass": 0, "fail": 1, "incomplete": 3}


def show_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)


def check_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    command.add_argument("--draft", action="store_true", help="allow a draft, treating every record as in force")
    command.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit XML report")
    command.add_argument("--seed", type=int, default=0, metavar="N", help="for generated inputs (default 0)")
    command.add_argument("--strict", action="store_true", help="let no candidate pass while a question is open")
    pin = command.add_argument_group("pinning a release", "Without a pin, the best verdict is incomplete.")
    pin.add_argument("--hash", default="", help="the oracle's hash")
    pin.add_argument(
        "--key", action="append", default=[], help="the installation's public key; may be repeated; needs the next two"
    )
    pin.add_argument("--oracle-id", default="", metavar="ID", help="the oracle's identity")
    pin.add_argument("--min-sequence", type=int, metavar="N", help="the oldest release to accept")
    pin.add_argument(
        "--baseline", type=Path, metavar="RELEASE", help="a copy that meets the pin, to name what changed in another"
    )
    add_running_arguments(command)


def show(arguments: Namespace) -> int:
    oracle, release = open_with_warnings(arguments.oracle, kind=None)
    if arguments.json:
        print_json(oracle_to_data(oracle, release))
    else:
        print_oracle(Terminal(sys.stdout), oracle, release)
    return 0


def check(arguments: Namespace) -> int:
    try:
        report = _checked(arguments)
    except InputError as error:
        if arguments.junit:
            from rules.checking.junit import refusal_xml

            with suppress(InputError):
                _write_junit(arguments.junit, refusal_xml(str(error)))
        raise
    if arguments.junit:
        from rules.checking.junit import junit_xml

        _write_junit(arguments.junit, junit_xml(report))
    if arguments.json:
        print_json(report_to_data(report, iter), depth=3)
    else:
        print_report(Terminal(sys.stdout), report)
    return STATUS[report.verdict]


def _checked(arguments: Namespace) -> Report:
    pin = Pin(arguments.hash, arguments.key, arguments.oracle_id, arguments.min_sequence)
    baseline = _baseline(arguments.baseline, pin)
    oracle, release = open_with_warnings(arguments.oracle)
    if any(pin.mismatches(oracle, release)):
        from rules.difference.tampering import refusal

        raise refusal(pin, (oracle, release), open_oracle(baseline, kind=None) if baseline else None)
    if release is None and not arguments.draft:
        unsigned = f" (if it was a release, {MANIFEST} and {SIGNATURE} were removed)" if pin.kinds else ""
        raise InputError(
            f"this is a draft, which nobody has approved{unsigned}; add --draft to check against it anyway",
            str(arguments.oracle),
        )
    if baseline:  # It is an answer key too, which no candidate may read.
        oracle = replace(oracle, paths=(*oracle.paths, baseline))
    candidates, options = named_candidates(arguments, oracle), candidate_options(arguments, oracle)
    report = run_check(oracle, candidates, seed=arguments.seed, release=release, pin=pin, options=options)
    return strictly(report) if arguments.strict else report


def _baseline(path: Path | None, pin: Pin) -> Path | None:
    """It is read only once the pin has failed, so a pass costs no more with one."""
    if path and not pin.kinds:
        raise InputError("a baseline explains why a pin fails, so it needs --hash or --key too", "--baseline")
    if path and not os.path.exists(path):
        raise InputError("there is no such folder or file", "--baseline", str(path))
    return path and path.resolve()


def _write_junit(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"the JUnit report cannot be written: {error.strerror}", str(path)) from None
