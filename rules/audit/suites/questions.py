"""Tests that fail on the trusted implementation, as questions for the oracle's reviewers."""

import re
from typing import Any

import yaml

from rules import shapes
from rules.audit.suites.results import REPORT
from rules.canonical import sha256
from rules.documents.encoding import decode
from rules.errors import InputError, shorten, within
from rules.oracle.records import Origin, Question
from rules.oracle.structured_text import read_json
from rules.wording import escaped

MAX_BYTES, MAX_QUESTIONS = 20_000_000, 5000
_LONGEST = 300


def read_report(content: bytes) -> dict[str, Any]:
    """A file that `audit-tests --json` wrote."""
    if len(content) > MAX_BYTES:
        raise InputError(f"the report is larger than the limit of {MAX_BYTES // 10**6} MB")
    report = read_json(decode(content))
    if not isinstance(report, dict) or report.get("report") != REPORT:
        raise InputError("this is not a report from `oracle-review audit-tests --json`")
    return report


def questions_in(report: dict[str, Any]) -> list[Question]:
    """One for each failing test, in order. A test keeps its question's id from one report to the next."""
    suite = _line(shapes.entry(report, "suite", shapes.prose, "a suite"))
    with within("failing_tests"):
        failures = shapes.sequence(report.get("failing_tests"))
        if len(failures) > MAX_QUESTIONS:
            raise InputError(f"more tests fail than the limit of {MAX_QUESTIONS:,} questions")
        questions = shapes.each(lambda failure: _question(suite, failure))(failures)
    return list({question.id: question for question in questions}.values())


def _line(text: str) -> str:
    return shorten(escaped(" ".join(text.split())), _LONGEST)


def _question(suite: str, raw: Any) -> Question:
    failure = shapes.mapping(raw, required=["test"])
    test, message = (shapes.entry(failure, key, shapes.prose, "") for key in ("test", "message"))
    title = " ".join(re.split(r"::| > ", test)[1:]) or test
    name, bracket, arguments = title.partition("[")
    title = _line(re.sub(r"\b[Tt]est_?", "", name).replace("_", " ") + f" {bracket}{arguments}")
    slug = "-".join(re.findall("[a-z0-9]+", title.lower()))[:40].strip("-")
    return Question(
        id="-".join(filter(None, ["test", slug, sha256(test.encode())[-6:]])),
        asks=f"A test that came with the code expects this: “{title}”. Does the source require it?",
        because=f"The test {_line(test)} fails on the trusted implementation ({_line(message) or 'with no message'}). "
        "Either the test decides something that the source never did, or that implementation is wrong.",
        basis="local",
        origin=Origin("import", suite),
    )


def as_yaml(questions: list[Question]) -> str:
    """Indented to stand under `records:` in oracle.yaml."""
    records = [
        {"id": each.id, "kind": each.kind, "asks": each.asks, "because": each.because, "basis": each.basis}
        | {"origin": each.origin.to_data()}
        for each in questions
    ]
    lines = yaml.safe_dump(records, sort_keys=False, allow_unicode=True, width=116).splitlines() if records else []
    return "".join(f"  {line}\n" for line in lines)
