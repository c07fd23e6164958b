"""`show` and `check`, which need no server and import no Django."""

import sys
from argparse import ArgumentParser, Namespace

from oracle_review.cli.arguments import add_seed_argument
from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.pinning import add_pinning_arguments, open_pinned, refusals_written_to, write_junit
from oracle_review.cli.printing import print_oracle, print_report
from oracle_review.cli.running import add_running_arguments, candidate_options, named_candidates
from oracle_review.cli.terminal import Terminal
from oracle_review.cli.verdicts import STATUS
from rules.checking.check import Report
from rules.checking.check import check as run_check
from rules.checking.report_data import oracle_to_data, report_to_data
from rules.checking.strict import strictly


def show_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)


def check_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    add_pinning_arguments(command)
    add_seed_argument(command)
    add_running_arguments(command)


def show(arguments: Namespace) -> int:
    oracle, release = open_with_warnings(arguments.oracle, kind=None)
    if arguments.json:
        print_json(oracle_to_data(oracle, release))
    else:
        print_oracle(Terminal(sys.stdout), oracle, release)
    return 0


def check(arguments: Namespace) -> int:
    with refusals_written_to(arguments.junit):
        report = _checked(arguments)
    if arguments.junit:
        from rules.checking.junit import junit_xml

        write_junit(arguments.junit, junit_xml(report))
    if arguments.json:
        print_json(report_to_data(report, iter), depth=3)
    else:
        print_report(Terminal(sys.stdout), report)
    return STATUS[report.verdict]


def _checked(arguments: Namespace) -> Report:
    oracle, release, pin = open_pinned(arguments)
    candidates, options = named_candidates(arguments, oracle), candidate_options(arguments, oracle)
    report = run_check(oracle, candidates, seed=arguments.seed, release=release, pin=pin, options=options)
    return strictly(report) if arguments.strict else report
