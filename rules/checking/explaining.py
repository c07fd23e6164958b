"""A failure and its grounds as labelled lines, for the terminal and for JUnit."""

from rules.candidates.answers import Answer
from rules.checking.check import Report
from rules.checking.judging import Finding, RecordResult
from rules.contract.values import show, show_values
from rules.language.write import write
from rules.oracle.expectations import Expectation
from rules.oracle.periods import lines_words
from rules.oracle.records import Assertion, Case, Record, Reference, Relation
from rules.wording import counted

Lines = list[tuple[str, str]]
BROKEN = {"error": "an error", "timeout": "a time-out", "invalid": "an invalid answer", "refused": "a refusal"}


def extent(result: RecordResult) -> str:
    """How many inputs the record was checked on, and how they were chosen."""
    noun = "pair" if isinstance(result.record, Relation) else "input"
    chosen = "all there are" if result.plan.exhaustive else "sampled"
    chosen += ", with some boundaries not searched for" if result.plan.was_cut_short else ""
    skipped = ", ".join(f"{count:,} {why}" for why, count in result.skipped.items())
    return f"{counted(result.checked, noun)} ({chosen}{f'; skipped {skipped}' if skipped else ''})"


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


def finding_lines(finding: Finding) -> Lines:
    trial, record = finding.trial, finding.record
    lines = [("given", show_values(trial.given))]
    if isinstance(record, Case):
        lines.append(("expected", expected(record)))
    if isinstance(record, Reference) and finding.expected:
        lines.append(("expected", f"{_answer(finding.expected)}, which came from the reference {record.candidate}"))
    lines.append(("got", _answer(finding.answers[0])))
    if trial.after is not None:
        changed = {name: value for name, value in trial.after.items() if value != trial.given[name]}
        lines += [("changed", show_values(changed)), ("then got", _answer(finding.answers[1]))]
    return lines + ([("problem", finding.message)] if finding.message else [])


def claim_lines(record: Record) -> Lines:
    if isinstance(record, Reference):
        return [("covers", write(record.covers))] if record.covers else []
    if not isinstance(record, Assertion | Relation):
        return []
    return [*([("when", write(record.when))] if record.when else []), ("requires", write(record.then))]


def grounds_lines(report: Report, record: Record) -> Lines:
    lines = [("because", record.because)] if record.because else []
    lines += [
        ("source", "“{quote}” ({source}: {section})".format(**each)) for each in report.oracle.quoted_passages(record)
    ]
    if period := report.oracle.rulebook.period_of(record):
        lines.append(("in force", f"{lines_words(period)}, going by {report.oracle.contract.as_of}"))
    basis = {"stated": "", "interpretation": "; an interpretation", "local": "; a local decision"}[record.basis]
    lines.append(("origin", f"{record.origin}{basis}"))
    approvals = report.standing.approvals.get(record.id, ()) if report.standing else ()
    return lines + ([("approved", ", ".join(approval.words() for approval in approvals))] if approvals else [])
