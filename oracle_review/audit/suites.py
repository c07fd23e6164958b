"""Uploaded reports of `audit-tests`, and the questions that their failing tests raise."""

import json
import re
from typing import Any

from oracle_review.audit.models import SuiteReport
from oracle_review.audit.suggesting import waiting_suggestions
from oracle_review.history.services import next_number
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records import gate
from oracle_review.records.models import Record
from oracle_review.records.reading import context_of
from oracle_review.records.services import propose_record
from oracle_review.web.refusals import require
from rules import shapes
from rules.audit.suites.questions import failures_in, read_report
from rules.errors import InputError, quoted, shorten

MOST_MISTAKES = 2000
_MESSAGE = re.compile(r"(?<= fails on the trusted implementation) \((.*)\)(?=\. Either )")


def _mistake(raw: Any) -> dict[str, Any]:
    entry = shapes.mapping(raw, required=["description", "caught_by", "caught_by_tests"])
    return {
        "description": shorten(shapes.entry(entry, "description", shapes.prose, ""), 500),
        "by_oracle": bool(shapes.entry(entry, "caught_by", shapes.sequence, [])),
        "by_suite": bool(shapes.entry(entry, "caught_by_tests", shapes.sequence, [])),
    }


def add_report(member: Member, content: bytes) -> SuiteReport:
    """The same file again gives the same report."""
    require(member.why_not("run"))
    oracle, contract = member.oracle, context_of(member.oracle).rulebook.contract
    report = shapes.mapping(read_report(content), required=["oracle", "suite", "mistakes", "failing_tests"])
    made_for = shapes.entry(report, "oracle", shapes.mapping, {})
    if (slug := shapes.entry(made_for, "slug", shapes.prose, "")) != oracle.slug:
        raise InputError(f"this report is of the oracle {quoted(slug)}, and this one is {quoted(oracle.slug)}")
    if len(shapes.entry(report, "mistakes", shapes.sequence, [])) > MOST_MISTAKES:
        raise InputError(f"it lists more than the limit of {MOST_MISTAKES:,} mistakes")
    failures = failures_in(report)
    kept = {
        "hash": shapes.entry(made_for, "hash", shapes.prose, ""),
        "mistakes": list(shapes.entry(report, "mistakes", shapes.each(_mistake), [])),
        "questions": [question.to_data(contract) for question, _ in failures],
        "failures": {question.id: how for question, how in failures},
        **{key: len(shapes.entry(report, key, shapes.sequence, [])) for key in ("broken_files", "not_tried")},
    }
    written = {"suite": shorten(shapes.entry(report, "suite", shapes.prose, ""), 200), "content": json.dumps(kept)}
    with member.acting("run") as log:
        if repeat := oracle.suite_reports.filter(uploaded_by=member.user, **written).first():
            return repeat
        added = oracle.suite_reports.create(
            number=next_number(oracle.suite_reports.all()), uploaded_by=member.user, **written
        )
        log.note("uploaded test report", str(added.number))
        return added


def _answers_blind(member: Member, report: SuiteReport) -> bool:
    return Role.REVIEWER in member.roles and report.uploaded_by_id != member.user.pk


def visible_mistakes(member: Member, report: SuiteReport) -> list[dict[str, Any]]:
    """One that the oracle misses tells what a program answers where a reviewer may be asked next."""
    return [each for each in report.data["mistakes"] if each["by_oracle"] or not _answers_blind(member, report)]


def why_hidden(member: Member, report: SuiteReport) -> str:
    """Nobody can tell which inputs a test is about, so any case that awaits this reviewer hides them all."""
    if not _answers_blind(member, report):
        return ""
    if gate.hidden_from(member).exists() or waiting_suggestions(member.oracle).exists():
        return "Tests and mistakes can give answers away, so they are hidden while cases await your answer."
    return ""


def failures_of(report: SuiteReport) -> dict[str, str]:
    """How each question's test fails. Older reports have that in the question's reason."""
    return report.data.get("failures") or {each["id"]: each["because"] for each in report.data["questions"]}


def raise_question(member: Member, report: SuiteReport, key: str, asks: str = "") -> Record:
    """`asks` rewords it. A test that has been raised before, from any report, gives the same question."""
    data = next((each for each in report.data["questions"] if each["id"] == key), None)
    if data is None:
        raise InputError("That test is not in this report.")
    data = data | {"asks": asks.strip() or data["asks"], "because": _MESSAGE.sub("", data["because"])}
    with member.acting("propose"):
        require(why_hidden(member, report))
        return member.oracle.records.filter(key=key).first() or propose_record(member, data)
