"""A report in which nothing passes while a question is open."""

from dataclasses import replace

from rules.checking.check import Report
from rules.checking.summary import some_of
from rules.oracle.records import Question
from rules.wording import counted


def strictly(report: Report) -> Report:
    ids = [question.id for question in report.oracle.of_kind(Question)]
    if not ids:
        return report
    doubt = f"the check is strict, and the oracle has {counted(len(ids), 'open question')}: {some_of(ids, len(ids))}"
    return replace(report, candidates=[replace(each, doubts=[*each.doubts, doubt]) for each in report.candidates])
