"""A report as JUnit XML: a suite for each candidate, and a test for each record."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from rules.checking.check import CandidateResult, Report
from rules.checking.explaining import claim_lines, extent, finding_lines, grounds_lines
from rules.checking.judging import RecordResult
from rules.oracle.records import Question
from rules.wording import escaped

_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(report: Report) -> bytes:
    root = Element("testsuites", name=report.oracle.slug)
    root.extend(_suite(report, result) for result in report.candidates)
    return written(root)


def refusal_xml(reason: str) -> bytes:
    """For a check that could not begin, so that CI never shows an earlier report in its place."""
    root = Element("testsuites", name="oracle-review")
    suite = SubElement(root, "testsuite", name="oracle-review")
    test = SubElement(suite, "testcase", classname="oracle-review", name="(the check can begin)")
    SubElement(test, "error", type="refused", message=reason)
    return written(root)


def written(root: Element) -> bytes:
    for element in [root, *root]:
        element.attrib |= {name: str(len(element.findall(f".//{tag}"))) for name, tag in _COUNTS.items()}
    for element in root.iter():
        element.attrib = {name: escaped(value) for name, value in element.attrib.items()}
        element.text = element.text and escaped(element.text)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def _suite(report: Report, result: CandidateResult) -> Element:
    name = result.name
    suite = Element("testsuite", name=name)
    facts = {
        "verdict": result.verdict,
        "oracle": report.oracle.hash,
        "candidate": result.hash,
        "runtime": result.summary.runtime,
        "confinement": result.summary.confinement,
        "seed": str(report.seed),
    }
    SubElement(suite, "properties").extend(Element("property", name=key, value=value) for key, value in facts.items())

    def test(title: str) -> Element:
        # Some CI systems drop tests that share a name, so each holds its record's id and its candidate.
        return SubElement(suite, "testcase", classname=report.oracle.slug, name=f"{title} [{name}]")

    if result.summary.load_error:
        SubElement(test("(loading the candidate)"), "error", message=result.summary.load_error)
    for record in result.records():
        _describe(report, record, test(record.record.id))
    for question in report.oracle.of_kind(Question):
        SubElement(test(question.id), "skipped", message=f"Open question: {question.asks}")
    if result.held_back:
        SubElement(test("(held-back cases)"), "skipped", message=result.held_back.words())
    if result.verdict == "incomplete":
        # Skips alone would look like a pass to a CI system that reads only this file.
        SubElement(
            test("(the check is complete)"), "error", type="incomplete", message="; ".join(result.incomplete_because)
        )
    return suite


def _describe(report: Report, result: RecordResult, test: Element) -> None:
    record = result.record
    if result.outcome == "unchecked":
        SubElement(test, "skipped", message=f"Unchecked: {result.why_unchecked}")
        return
    found = [line for finding in result.findings for line in finding_lines(finding)]
    lines = [("checked", extent(result)), *claim_lines(record), *found, *grounds_lines(report, record)]
    if result.failures:
        message = "; ".join(f"{label} {text}" for label, text in finding_lines(result.findings[0]))
        holder = SubElement(test, "failure", type=result.findings[0].kind, message=message)
    else:
        holder = SubElement(test, "system-out")
    holder.text = "\n".join(f"{label}: {text}" for label, text in lines)
