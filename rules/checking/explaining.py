"""A failure and its grounds as labelled lines, for the terminal and for JUnit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.candidates.answers import Answer
from rules.checking.check import Report
from rules.checking.judging import Finding, RecordResult
from rules.checking.result_data import outcome_to_data
from rules.contract.values import Values, show, show_values
from rules.language.write import write
from rules.oracle import periods
from rules.oracle.expectations import Expectation
from rules.oracle.records import Assertion, Case, Origin, Record, Reference, Relation
from rules.oracle.standing import Approval
from rules.wording import counted

Lines = list[tuple[str, str]]
BROKEN = {"error": "an error", "timeout": "a time-out", "invalid": "an invalid answer", "refused": "a refusal"}


def extent_words(entry: Mapping[str, Any]) -> str:
    """How many inputs a record was checked on, and how they were chosen, from its entry in a report."""
    noun = "pair" if entry["kind"] == Relation.kind else "input"
    chosen = "all there are" if entry["exhaustive"] else "sampled"
    chosen += ", with some boundaries not searched for" if entry["search_cut_short"] else ""
    skipped = ", ".join(f"{count:,} {why}" for why, count in entry["skipped_because"].items())
    return f"{counted(entry['checked'], noun)} ({chosen}{f'; skipped {skipped}' if skipped else ''})"


def extent(result: RecordResult) -> str:
    return extent_words(outcome_to_data(result))


def _answer(answer: Answer) -> str:
    if answer.both:
        return ", and then ".join(map(_answer, answer.both))
    return show_values(answer.outputs) if answer.kind == "outputs" else BROKEN[answer.kind]


def _expectation(name: str, wanted: Expectation) -> str:
    values = [show(value) for value in wanted.values]
    return {
        "exactly": f"{name} = {values[0]}",
        "about": f"{name} = {values[0]} ± {show(wanted.within)}",
        "between": f"{name} from {values[0]} to {values[-1]}",
        "one_of": f"{name} = {' or '.join(values)}",
        "not": f"{name} ≠ {values[0]}",
    }[wanted.form]


def expected(case: Case) -> str:
    return "a refusal" if case.refused else ", ".join(_expectation(*entry) for entry in case.expect.items())


def from_reference(answer: str, candidate: str) -> str:
    return f"{answer}, which came from the reference {candidate}"


def failure_lines(given: Values, after: Values | None, wanted: str, answers: Sequence[str], message: str) -> Lines:
    """`after` is a relation's second input, which has the second of the `answers`."""
    lines = [("given", show_values(given)), *([("expected", wanted)] if wanted else []), ("got", answers[0])]
    if after is not None:
        changed = {name: value for name, value in after.items() if value != given[name]}
        lines += [("changed", show_values(changed)), ("then got", answers[1])]
    return lines + ([("problem", message)] if message else [])


def finding_lines(finding: Finding) -> Lines:
    trial, record = finding.trial, finding.record
    wanted = expected(record) if isinstance(record, Case) else ""
    if isinstance(record, Reference) and finding.expected:
        wanted = from_reference(_answer(finding.expected), record.candidate)
    return failure_lines(trial.given, trial.after, wanted, list(map(_answer, finding.answers)), finding.message)


def claim_lines(record: Record) -> Lines:
    if isinstance(record, Reference):
        return [("covers", write(record.covers))] if record.covers else []
    if not isinstance(record, Assertion | Relation):
        return []
    return [*([("when", write(record.when))] if record.when else []), ("requires", write(record.then))]


@dataclass(frozen=True)
class Grounds:
    """What a record rests on. Each passage has a `source`, a `section` and a `quote`."""

    because: str
    passages: Sequence[Mapping[str, str]]
    origin: Origin
    basis: str
    approvals: Sequence[Approval]

    def lines(self, period: periods.Lines, as_of: str) -> Lines:
        lines = [("because", self.because)] if self.because else []
        lines += [("source", "“{quote}” ({source}: {section})".format(**each)) for each in self.passages]
        lines += [("in force", f"{periods.lines_words(period)}, going by {as_of}")] if period else []
        basis = {"stated": "", "interpretation": "; an interpretation", "local": "; a local decision"}[self.basis]
        approvers = ", ".join(approval.words() for approval in self.approvals)
        return [*lines, ("origin", f"{self.origin}{basis}"), *([("approved", approvers)] if approvers else [])]


def grounds_lines(report: Report, record: Record) -> Lines:
    oracle, approvals = report.oracle, report.standing.approvals.get(record.id, ()) if report.standing else ()
    grounds = Grounds(record.because, oracle.quoted_passages(record), record.origin, record.basis, approvals)
    return grounds.lines(oracle.rulebook.period_of(record), oracle.contract.as_of)
