"""A report in which nothing passes while a question is open."""

from dataclasses import replace

from rules.checking.check import Report
from rules.checking.summary import some_of
from rules.oracle.oracle import Oracle
from rules.oracle.records import Question
from rules.wording import counted


def strict_doubts(oracle: Oracle) -> list[str]:
    if not (ids := [question.id for question in oracle.of_kind(Question)]):
        return []
    return [f"the check is strict, and the oracle has {counted(len(ids), 'open question')}: {some_of(ids, len(ids))}"]


def strictly(report: Report) -> Report:
    doubts = strict_doubts(report.oracle)
    return replace(report, candidates=[replace(each, doubts=[*each.doubts, *doubts]) for each in report.candidates])
