"""What `state gate` prints for a person."""

import shlex
from collections import defaultdict
from collections.abc import Iterator

from oracle_review.cli.printing import print_heading, print_open
from oracle_review.cli.printing_results import MARKS, print_verdict
from oracle_review.cli.terminal import Terminal
from oracle_review.cli.verdicts import STYLES
from rules.gate.lane import BROWSER, BULK
from rules.gate.report import Failure, LaneResult, Outcome, Report, sort_of
from rules.oracle.oracle import Oracle
from rules.wording import counted

MOST_ALIKE = 3


def print_gate(out: Terminal, outcome: Outcome) -> None:
    oracle = outcome.oracle
    print_heading(out, oracle, outcome.release, outcome.pin.kinds)
    for report in outcome.reports:
        _print_report(out, report, oracle)
    print_open(out, oracle, outcome.release.standing if outcome.release else None)
    print_verdict(out, outcome.to_data(), "application")


def _print_report(out: Terminal, report: Report, oracle: Oracle) -> None:
    out.line()
    out.line((report.verdict.upper(), STYLES[report.verdict]), "  ", (report.name, "bold"))
    for lane in report.lanes:
        _print_lane(out, report, lane)
    alike = defaultdict(list)
    for failure in report.failures:
        alike[sort_of(failure)].append(failure)
    for failures in alike.values():
        _print_failures(out, failures, oracle)
    if report.omitted:
        out.line((f"  … and {report.omitted:,} more of these sorts", "dim"))
    if alike:
        out.line()
    out.labelled([("note", note) for note in _notes(report)])
    for reason in report.incomplete:
        out.line("  ", ("!", "yellow"), f" {reason}")
    out.labelled([("warning", warning) for warning in report.warnings])
    facts = {"build": report.build, "runtime": report.runtime, "confined": report.confinement}
    facts["recording"] = report.recorded_by and f"made on a server, and signed by {report.recorded_by}"
    facts["left out"] = "; ".join(report.leaves_out) * (report.verdict != "fail")
    out.labelled([(label, text) for label, text in facts.items() if text])


def _notes(report: Report) -> Iterator[str]:
    if report.failures and [lane.lane for lane in report.lanes] == [BROWSER]:
        yield "the bulk lane runs only once the browser lane has passed"
    if name := next((each.scenario for each in report.failures if each.lane == BULK and each.scenario), ""):
        yield f"to see whether the real pages do the same, run the browser lane with --only {shlex.quote(name)}"


def _print_lane(out: Terminal, report: Report, lane: LaneResult) -> None:
    has_failed = any(failure.lane == lane.lane for failure in report.failures)
    chosen = f" (of {report.scenarios:,} in all)" * (len(lane.scenarios) < report.scenarios)
    words = f" {lane.lane} lane: {len(lane.passed):,} of {counted(len(lane.scenarios), 'scenario')} passed{chosen}"
    if left := len(lane.scenarios) - len(lane.passed) - len(lane.failed):
        words += f", and {left:,} could not be finished"
    rate = f"  {counted(lane.requests, 'request')} in {lane.seconds:.1f} s" * bool(lane.requests)
    out.line("  ", MARKS["failed" if has_failed else "passed"], words, (rate, "dim"))


def _print_failures(out: Terminal, failures: list[Failure], oracle: Oracle) -> None:
    out.line()
    for failure in failures[:MOST_ALIKE]:
        out.line("  ", MARKS["failed"], " ", (failure.place or "the whole run", "bold"))
        out.labelled([("found", failure.words)], 4)
    if more := len(failures[MOST_ALIKE:]):
        out.line((f"    … and {more:,} more like these; --json lists them", "dim"))
    for record in (each for each in oracle.records if each.id == failures[0].record):
        out.labelled([("record", record.id), *([("because", record.because)] if record.because else [])], 4)
        passages = oracle.quoted_passages(record)
        out.labelled([("source", "“{quote}” ({source}: {section})".format(**each)) for each in passages], 4)
