"""A test file of the DMN Technology Compatibility Kit (TCK), as it is written."""

from dataclasses import dataclass
from typing import TypeAlias
from xml.etree.ElementTree import Element

from rules.dmn.xml_reading import read_xml
from rules.errors import InputError, quoted, within

XSI = "http://www.w3.org/2001/XMLSchema-instance"
OURS = "urn:oracle-review"  # An exported file gives its oracle's hash in this namespace.


@dataclass(frozen=True)
class Scalar:
    text: str
    xsd_type: str


Written: TypeAlias = "Scalar | list[Written] | dict[str, Written] | None"


@dataclass(frozen=True)
class TestCase:
    id: str
    description: str
    given: dict[str, Written]
    expected: dict[str, Written]


@dataclass(frozen=True)
class TestFile:
    name: str
    model_name: str
    labels: tuple[str, ...]
    cases: tuple[TestCase, ...]
    dropped: tuple[str, ...]
    is_exported: bool


def read_tests(content: bytes) -> TestFile:
    _, root = read_xml(content)
    if root.tag != "testCases":
        what = "a model; give the file of its tests" if root.tag == "definitions" else "not a DMN TCK test file"
        raise InputError(f"this is {what}, which starts with <testCases>")
    cases: list[TestCase] = []
    dropped: list[str] = []
    for number, element in enumerate(root.iterfind("testCase"), 1):
        key = element.get("id", "").strip() or str(number)
        place, kind = f"test case {key}", element.get("type", "decision")
        if kind == "decision":
            with within(place):
                case, left_out = _read_case(key, element)
            cases.append(case)
        else:
            left_out = [f"all of it, since it tests a {kind} and not a decision"]
        dropped += [f"{place}: {what}" for what in left_out]
    labels = tuple(filter(None, ((label.text or "").strip() for label in root.iterfind("labels/label"))))
    name, model_name = (root.findtext(tag, "").strip() for tag in ("testCasesName", "modelName"))
    return TestFile(name, model_name, labels, tuple(cases), tuple(dropped), f"{OURS} hash" in root.attrib)


def _read_case(key: str, element: Element) -> tuple[TestCase, list[str]]:
    expected, dropped = {}, []
    for name, result in _by_name(element, "resultNode").items():
        if (value := result.find("expected")) is None:
            dropped.append(f"the result {quoted(name)}, which has no expected value")
            continue
        expected[name] = _value(value)
        if result.get("errorResult") in ("true", "1"):
            dropped.append(f"that {quoted(name)} should also report an error; its value is kept")
    if any(len(extension) for extension in element.iter("extensionElements")):
        dropped.append("its extension elements")
    given = {name: _value(node) for name, node in _by_name(element, "inputNode").items()}
    words = [element.get("name", "").strip(), " ".join(element.findtext("description", "").split())]
    return TestCase(key, ": ".join(dict.fromkeys(filter(None, words))), given, expected), dropped


def _by_name(holder: Element, tag: str) -> dict[str, Element]:
    named: dict[str, Element] = {}
    for child in holder.iterfind(tag):
        name = " ".join(child.get("name", "").split())
        if not name or name in named:
            raise InputError(f"<{tag}> {quoted(name)} stands twice" if name else f"<{tag}> has no name")
        named[name] = child
    return named


def _value(holder: Element) -> Written:
    scalar, items = holder.find("value"), holder.find("list")
    if any(each is not None and each.get(f"{XSI} nil") in ("true", "1") for each in (holder, scalar, items)):
        return None
    if scalar is not None:
        return Scalar(scalar.text or "", scalar.get(f"{XSI} type", "").rpartition(":")[2])
    if items is not None:
        return [_value(item) for item in items.iterfind("item")]
    if text := (holder.text or "").strip():
        raise InputError(f"{quoted(text)} must stand inside <value>")
    return {name: _value(component) for name, component in _by_name(holder, "component").items()} or None
