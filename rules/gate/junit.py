"""The gate's reports as JUnit XML: a suite for each application, and a test for each scenario in each lane."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement

from rules.checking.junit import written
from rules.gate.report import Failure, Outcome, Report
from rules.oracle.records import Question


def junit_xml(outcome: Outcome) -> bytes:
    root = Element("testsuites", name=outcome.oracle.slug)
    root.extend(_suite(outcome, report) for report in outcome.reports)
    return written(root)


def _suite(outcome: Outcome, report: Report) -> Element:
    oracle, suite = outcome.oracle, Element("testsuite", name=report.name)
    facts = {
        "verdict": report.verdict,
        "oracle": oracle.hash,
        "build": report.build,
        "runtime": report.runtime,
        "confinement": report.confinement,
        "leaves_out": "; ".join(report.leaves_out),
    }
    SubElement(suite, "properties").extend(Element("property", name=key, value=value) for key, value in facts.items())

    def test(title: str, *where: str) -> Element:
        # Some CI systems drop tests that share a name.
        return SubElement(
            suite, "testcase", classname=oracle.slug, name=f"{title} [{', '.join((*where, report.name))}]"
        )

    found = defaultdict(list)
    for failure in report.failures:
        found[failure.lane, failure.scenario].append(failure)
    for lane in report.lanes:
        passed, failed = set(lane.passed), set(lane.failed)
        for name in lane.scenarios:
            case = test(name, f"{lane.lane} lane")
            if name in failed:
                _fail(case, found.pop((lane.lane, name), []))
            elif name not in passed:
                SubElement(case, "skipped", message="Not finished, since something before it failed")
    if of_no_scenario := [failure for failures in found.values() for failure in failures]:
        _fail(test("(the run as a whole)"), of_no_scenario)
    for question in oracle.of_kind(Question):
        SubElement(test(question.id), "skipped", message=f"Open question: {question.asks}")
    if report.verdict == "incomplete":
        SubElement(test("(the check is complete)"), "error", type="incomplete", message="; ".join(report.incomplete))
    return suite


def _fail(case: Element, failures: list[Failure]) -> None:
    first = (
        failures[0] if failures else Failure("omitted", "It failed like others, and the report's limit was reached.")
    )
    SubElement(case, "failure", type=first.kind, message=str(first)).text = "\n".join(map(str, failures))
