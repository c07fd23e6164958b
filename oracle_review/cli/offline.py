"""`show` and `check`, which need no server and import no Django."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.printing import print_oracle, print_report
from oracle_review.cli.running import add_running_arguments, candidate_options, named_candidates
from oracle_review.cli.terminal import Terminal
from rules.checking.check import check as run_check
from rules.checking.report_data import oracle_to_data, report_to_data
from rules.errors import InputError
from rules.oracle.opening import Pin

STATUS = {"pass": 0, "fail": 1, "incomplete": 3}


def show_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)


def check_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    command.add_argument("--draft", action="store_true", help="allow a draft, treating every record as in force")
    command.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit XML report")
    command.add_argument("--seed", type=int, default=0, metavar="N", help="for generated inputs (default 0)")
    pin = command.add_argument_group("pinning a release", "Without a pin, the best verdict is incomplete.")
    pin.add_argument("--hash", default="", help="the oracle's hash")
    pin.add_argument("--key", default="", help="the installation's public key; needs the next two")
    pin.add_argument("--oracle-id", default="", metavar="ID", help="the oracle's identity")
    pin.add_argument("--min-sequence", type=int, metavar="N", help="the oldest release to accept")
    add_running_arguments(command)


def show(arguments: Namespace) -> int:
    oracle, release = open_with_warnings(arguments.oracle)
    if arguments.json:
        print_json(oracle_to_data(oracle, release))
    else:
        print_oracle(Terminal(sys.stdout), oracle, release)
    return 0


def check(arguments: Namespace) -> int:
    pin = Pin(arguments.hash, arguments.key, arguments.oracle_id, arguments.min_sequence)
    oracle, release = open_with_warnings(arguments.oracle)
    if release is None and not arguments.draft:
        raise InputError(
            "this is a draft, which nobody has approved; add --draft to check against it anyway", str(arguments.oracle)
        )
    candidates = named_candidates(arguments, oracle)
    report = run_check(
        oracle, candidates, seed=arguments.seed, release=release, pin=pin, options=candidate_options(arguments, oracle)
    )
    if arguments.junit:
        from rules.checking.junit import junit_xml

        try:
            arguments.junit.parent.mkdir(parents=True, exist_ok=True)
            arguments.junit.write_bytes(junit_xml(report))
        except OSError as error:
            raise InputError(f"the JUnit report cannot be written: {error.strerror}", str(arguments.junit)) from None
    if arguments.json:
        print_json(report_to_data(report, iter), depth=3)
    else:
        print_report(Terminal(sys.stdout), report)
    return STATUS[report.verdict]
