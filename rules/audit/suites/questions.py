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
_NO_ERROR = re.compile(r"DID NOT RAISE|\w not raised|Missing expected (exception|rejection)")


def read_report(content: bytes) -> dict[str, Any]:
    """A file that `audit-tests --json` wrote."""
    if len(content) > MAX_BYTES:
        raise InputError(f"the report is larger than the limit of {MAX_BYTES // 10**6} MB")
    report = read_json(decode(content))
    if not isinstance(report, dict) or report.get("report") != REPORT:
        raise InputError("this is not a report from `oracle-review audit-tests --json`")
    return report


def questions_in(report: dict[str, Any]) -> list[Question]:
    """One for each failing test that is about the rule, in order. A test keeps its id from one report to the next."""
    return [question for question, _ in failures_in(report)]


def failures_in(report: dict[str, Any]) -> list[tuple[Question, str]]:
    """With how each test fails. That tells the trusted answer, so it is no part of a question, which everyone reads."""
    suite = _line(shapes.entry(report, "suite", shapes.prose, "a suite"))
    with within("failing_tests"):
        failures = shapes.sequence(report.get("failing_tests"))
        if len(failures) > MAX_QUESTIONS:
            raise InputError(f"more tests fail than the limit of {MAX_QUESTIONS:,} questions")
        found = shapes.each(lambda failure: _failure(suite, failure))(failures)
    return list({each[0].id: each for each in found if each}.values())


def _line(text: str, longest: int = _LONGEST) -> str:
    return shorten(escaped(" ".join(text.split())), longest)


def _failure(suite: str, raw: Any) -> tuple[Question, str] | None:
    failure = shapes.mapping(raw, required=["test"])
    test, message = (shapes.entry(failure, key, shapes.prose, "") for key in ("test", "message"))
    tried = shapes.entry(failure, "tried", shapes.each(shapes.each(shapes.prose)), ())
    if not shapes.entry(failure, "is_about_the_rule", shapes.flag, True):
        return None
    title = _title(test, with_arguments=not tried)
    does = "expects an error, unlike" if _NO_ERROR.search(message) else "disagrees with"
    asks = f"The test “{title}”, which came with the code, {does} the trusted implementation."
    if tried:
        given = _line("; ".join(map(": ".join, tried)), 3 * _LONGEST)
        asks = f"What must a program do here? {given}. {asks} This is the last input that it tried."
    else:
        asks += " What must a program do there?"
    question = Question(
        id=_id(test),
        asks=asks,
        because=f"The test {_line(test.partition('[')[0])} fails on the trusted implementation. "
        "Either the test decides something that the source never did, or that implementation is wrong.",
        basis="local",
        origin=Origin("import", suite),
    )
    return question, f"{_line(test)}: {_line(message) or 'it gave no message'}"


def _title(test: str, *, with_arguments: bool) -> str:
    """Node's names are words already. Pytest's are identifiers, with any parameters in brackets."""
    file, _, rest = test.partition("::")
    if not rest or " > " in file:
        return _line(test.partition(" > ")[2] or test)
    name, bracket, arguments = rest.partition("[")
    words = re.sub(r"(?:^|(?<=::))(?:[Tt]ests?_|Tests?(?=[A-Z])|test(?=[A-Z]))", "", name)
    return _line(words.replace("::", ": ").replace("_", " ") + f" {bracket}{arguments}" * with_arguments)


def _id(test: str) -> str:
    """Oracles hold these, so they must not change."""
    name, bracket, arguments = (" ".join(re.split(r"::| > ", test)[1:]) or test).partition("[")
    words = _line(re.sub(r"\b[Tt]est_?", "", name).replace("_", " ") + f" {bracket}{arguments}")
    slug = "-".join(re.findall("[a-z0-9]+", words.lower()))[:40].strip("-")
    return "-".join(filter(None, ["test", slug, sha256(test.encode())[-6:]]))


def as_yaml(questions: list[Question]) -> str:
    """Indented to stand under `records:` in oracle.yaml."""
    records = [
        {"id": each.id, "kind": each.kind, "asks": each.asks, "because": each.because, "basis": each.basis}
        | {"origin": each.origin.to_data()}
        for each in questions
    ]
    lines = yaml.safe_dump(records, sort_keys=False, allow_unicode=True, width=116).splitlines() if records else []
    return "".join(f"  {line}\n" for line in lines)
