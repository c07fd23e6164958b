"""`audit-tests`, which needs no server and imports no Django."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from oracle_review.cli.arguments import add_seed_argument, between
from oracle_review.cli.json_output import print_json
from oracle_review.cli.mistakes import MAX_SHOWN, add_mistake_arguments, named_mistakes, print_notes, print_outcome
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.running import add_running_arguments, named_candidates
from oracle_review.cli.terminal import Terminal
from oracle_review.cli.verdicts import STATUS, STYLES
from rules.audit.suites.auditing import SECONDS, audit_suite
from rules.audit.suites.questions import as_yaml, questions_in
from rules.audit.suites.results import Faced, Failure, SuiteAudit
from rules.checking.summary import some_of
from rules.errors import InputError
from rules.wording import counted


def audit_tests_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    command.add_argument(
        "suite", type=Path, metavar="SUITE", help="a file or folder of tests for pytest or node --test"
    )
    command.add_argument(
        "--stands-for",
        default="",
        metavar="MODULE[:FUNCTION]",
        help="what the suite imports, for which CANDIDATE, the trusted implementation, stands in",
    )
    add_mistake_arguments(command)
    command.add_argument(
        "--questions", type=Path, metavar="FILE", help="write failing tests to a new file, as questions"
    )
    command.add_argument(
        "--suite-timeout",
        type=between(float, 0.1, 86400),
        default=SECONDS,
        metavar="SECONDS",
        help=f"for one run of the suite (default {SECONDS:g})",
    )
    add_seed_argument(command)
    add_running_arguments(command, several=False)


def audit_tests(arguments: Namespace) -> int:
    if (file := arguments.questions) and (file.exists() or not file.parent.is_dir()):
        raise InputError("name a file that is not there yet, in a folder that is", "--questions", str(file))
    oracle, _ = open_with_warnings(arguments.oracle)
    [trusted] = named_candidates(arguments, oracle)
    audit = audit_suite(
        oracle,
        arguments.suite,
        trusted,
        stands_for=arguments.stands_for,
        seed=arguments.seed,
        named=named_mistakes(arguments, oracle, trusted.options),
        seconds=arguments.suite_timeout,
    )
    if arguments.json:
        print_json(audit.to_data())
    else:
        _print(Terminal(sys.stdout), audit, file)
    if file and audit.decisions:
        file.write_text(as_yaml(questions_in(audit.to_data())), encoding="utf-8")
    return STATUS[audit.verdict]


def _print(terminal: Terminal, audit: SuiteAudit, questions: Path | None) -> None:
    standing_in = f", standing in for {audit.stands_for}" if audit.stands_for else ""
    terminal.line((f"{audit.suite} ({audit.runner})", "bold"), f" on {audit.mistakes.candidate}{standing_in}")
    tally = f"{counted(audit.passed, 'test')} passed, {len(audit.failures):,} failed, {audit.skipped:,} skipped"
    terminal.labelled([("tests", tally), ("confined", audit.confinement)])
    print_notes(terminal, audit.mistakes)
    terminal.labelled([("note", note) for note in audit.notes])
    _print_failures(terminal, "Files that could not be loaded", audit.broken)
    _print_failures(terminal, "Tests that fail before they call the implementation", audit.faults)
    _print_failures(terminal, "Tests that fail on the trusted implementation", audit.decisions)
    if audit.decisions:
        terminal.line("  Each is a decision that the source may never have made, or a flaw in that implementation.")
        hint = f"They are in {questions}, to paste under records:." if questions else "--questions FILE writes them."
        terminal.line(f"  Each can be raised as a question. {hint}")
    both, suite_only = (audit.caught(by_suite=True, by_oracle=flag) for flag in (True, False))
    oracle_only, neither = (audit.caught(by_suite=False, by_oracle=flag) for flag in (True, False))
    _print_faced(terminal, "Missed by the suite, caught by the oracle", oracle_only)
    _print_faced(terminal, "Missed by both", neither)
    _print_faced(terminal, "Caught by the suite, missed by the oracle", suite_only)
    beyond = [each for each in audit.faced if each.tests and not each.matters]
    _print_faced(terminal, "Caught by the suite, where the oracle requires nothing", beyond)
    _print_faced(terminal, "Not tried, since the suite cannot call them", [Faced(each, ()) for each in audit.not_tried])
    total, missed = len(both + suite_only + oracle_only + neither), len(oracle_only + neither)
    terminal.line()
    terminal.line(
        (audit.verdict.upper(), STYLES[audit.verdict]),
        f"  Of {counted(total, 'mistake')}, the suite catches {total - missed}",
        f" and the oracle {len(both + oracle_only)}.",
        f" Set apart: {len(audit.faced) - total}." if len(audit.faced) > total else "",
    )


def _print_failures(terminal: Terminal, heading: str, failures: tuple[Failure, ...]) -> None:
    if failures:
        terminal.line()
        terminal.line((f"{heading} ({len(failures)})", "bold"))
    for failure in failures[:MAX_SHOWN]:
        terminal.line(f"  - {failure.test}")
        tried = [("tried", "; ".join(map(": ".join, failure.tried)))] if failure.tried else []
        terminal.labelled([*tried, ("message", " ".join(failure.message.split()))], indent=6)
    if len(failures) > MAX_SHOWN:
        terminal.line(f"  and {len(failures) - MAX_SHOWN} more; --json lists them all")


def _print_faced(terminal: Terminal, heading: str, faced: list[Faced]) -> None:
    if faced:
        terminal.line()
        terminal.line((f"{heading} ({len(faced)})", "bold"))
    for each in faced:
        tests = [("tests", some_of(each.tests, len(each.tests)))] if each.tests else []
        print_outcome(terminal, each.outcome, tests, with_example=True)
