"""`show` and `check`, which need no server and import no Django."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from oracle_review.cli.printing import print_oracle, print_report
from oracle_review.cli.terminal import Terminal
from rules.candidates.candidate import Options, find_candidate
from rules.checking.check import check as run_check
from rules.checking.junit import junit_xml
from rules.checking.report_data import oracle_to_data, report_to_data
from rules.errors import InputError
from rules.oracle.opening import Pin, open_oracle
from rules.oracle.oracle import Oracle
from rules.oracle.release import Release

STATUS = {"pass": 0, "fail": 1, "incomplete": 3}


def _open(path: Path) -> tuple[Oracle, Release | None]:
    oracle, release = open_oracle(path)
    for warning in oracle.warnings:
        Terminal(sys.stderr).line(("warning: ", "yellow"), warning)
    return oracle, release


def _print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data))


def show(arguments: Namespace) -> int:
    oracle, release = _open(arguments.oracle)
    if arguments.json:
        _print_json(oracle_to_data(oracle, release))
    else:
        print_oracle(Terminal(sys.stdout), oracle, release)
    return 0


def check(arguments: Namespace) -> int:
    pin = Pin(arguments.hash, arguments.key, arguments.oracle_id, arguments.min_sequence)
    oracle, release = _open(arguments.oracle)
    if release is None and not arguments.draft:
        raise InputError(
            "this is a draft, which nobody has approved; add --draft to check against it anyway", str(arguments.oracle)
        )
    options = Options(
        timeout=arguments.timeout,
        load_timeout=max(Options.load_timeout, arguments.timeout),
        memory_mb=arguments.memory,
        refusals=tuple(arguments.refusal),
        python=arguments.python,
    )
    candidates = [find_candidate(name, options) for name in arguments.candidates]
    report = run_check(oracle, candidates, seed=arguments.seed, release=release, pin=pin)
    if arguments.junit:
        try:
            arguments.junit.parent.mkdir(parents=True, exist_ok=True)
            arguments.junit.write_bytes(junit_xml(report))
        except OSError as error:
            raise InputError(f"the JUnit report cannot be written: {error.strerror}", str(arguments.junit)) from None
    if arguments.json:
        _print_json(report_to_data(report))
    else:
        print_report(Terminal(sys.stdout), report)
    return STATUS[report.verdict]
