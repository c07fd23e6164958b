"""Cases as a test file of the DMN Technology Compatibility Kit."""

import re
from datetime import date
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from rules.contract.fields import Field
from rules.contract.numbers import numeral
from rules.contract.values import NONE, Value
from rules.exchange.export import Account, Contents, Settings, Subject
from rules.exchange.plain_cases import CannotHold, grounds_in_words, heading_lines, plain_cases
from rules.exchange.tck_fields import named_fields
from rules.exchange.tck_tests import OURS, XSI
from rules.oracle.expectations import Expectation
from rules.oracle.records import Case
from rules.wording import escaped

_NAMESPACES = {
    "xmlns": "http://www.omg.org/spec/DMN/20160719/testcase",
    "xmlns:xsi": XSI,
    "xmlns:xsd": "http://www.w3.org/2001/XMLSchema",
    "xmlns:oracle": OURS,
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _model_names(fields: dict[str, Field], labels: bool) -> dict[str, str]:
    """A label is used where it is the spelling that the field's name was made from, as `convert` makes one."""
    spelt = {name: " ".join(escaped(field.label).split()) for name, field in fields.items()}
    taken = [*fields, *spelt.values()]
    return {
        name: label if label and taken.count(label) == 1 and (labels or name in named_fields({label: field})) else name
        for (name, label), field in zip(spelt.items(), fields.values(), strict=True)
    }


def _filled(holder: Element, field: Field, value: Value, labels: bool) -> Element:
    if value is NONE and field.may_be_unknown:
        if field.type not in ("text", "choice"):
            raise CannotHold("“none” where it could not be told from unknown")
        value = "none"
    if value is None or value is NONE:
        SubElement(holder, "value", {"xsi:nil": "true"})
    elif isinstance(value, tuple):
        items = SubElement(holder, "list")
        items.extend([_filled(Element("item"), field.item, item, labels) for item in value])
    elif isinstance(value, dict):
        if value.keys() != field.fields.keys() or any(each.optional for each in field.fields.values()):
            raise CannotHold("an optional output, which would become required")
        for key, name in _model_names(field.fields, labels).items():
            _filled(SubElement(holder, "component", name=name), field.fields[key], value[key], labels)
    else:
        kind, text = _scalar(value)
        SubElement(holder, "value", {"xsi:type": f"xsd:{kind}"}).text = text
    return holder


def _scalar(value: Value) -> tuple[str, str]:
    if isinstance(value, str):
        if _NOT_IN_XML.search(value):
            raise CannotHold("text with a control character")
        return "string", value
    if isinstance(value, bool):
        return "boolean", str(value).lower()
    return ("date", value.isoformat()) if isinstance(value, date) else ("decimal", numeral(value))


def write_tck(subject: Subject, settings: Settings, account: Account) -> Contents:
    oracle, labels = subject.whole(), settings.labels
    inputs, names = oracle.contract.inputs, _model_names(oracle.contract.fields, labels)

    def input_nodes(case: Case) -> list[Element]:
        given = oracle.rulebook.given(case)
        try:
            return [_filled(Element("inputNode", name=names[key]), inputs[key], given[key], labels) for key in inputs]
        except CannotHold as error:
            raise CannotHold(f"cases that give {error}") from None

    def result_node(name: str, field: Field, wanted: Expectation) -> Element:
        if wanted.form != "exactly":
            raise CannotHold("anything but one exact value")
        result = Element("resultNode", name=names[name], type="decision")
        _filled(SubElement(result, "expected"), field, wanted.values[0], labels)
        return result

    root = Element("testCases", _NAMESPACES | {"oracle:hash": subject.hash()})
    SubElement(root, "testCasesName").text = escaped(oracle.title)
    SubElement(root, "modelName").text = f"{oracle.slug}.dmn"
    for case, given, expected in plain_cases(oracle, account, input_nodes, result_node):
        test = SubElement(root, "testCase", id=case.id)
        if words := grounds_in_words(oracle, case):
            SubElement(test, "description").text = escaped("\n".join(words))
        test.extend([*given, *expected])
    account.require_some("case")
    inexact = [
        name
        for name, field in oracle.contract.outputs.items()
        if any(part.tolerance or part.relative_tolerance or part.places is not None for part in field.parts())
    ]
    if inexact:
        account.notes.append(f"A TCK runner compares {', '.join(inexact)} more strictly than the contract does.")
    comment = "".join(f"\n    {line}" for line in heading_lines(subject, account))
    root.insert(0, Comment(re.sub("-(?=-)", "- ", comment) + "\n  "))
    indent(root)
    # A parser would turn a bare carriage return into a line feed.
    content = tostring(root, encoding="utf-8", xml_declaration=True).replace(b"\r", b"&#13;")
    return {f"{oracle.slug}-test-01.xml": [content + b"\n"]}
