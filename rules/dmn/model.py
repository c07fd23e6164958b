"""A DMN file's inputs, decisions and knowledge models, and what each requires. Their logic is read when compiled."""

import re
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from rules.dmn.xml_reading import read_xml
from rules.errors import InputError, quoted, suggest

VERSIONS = {"20151101": "1.1", "20180521": "1.2", "20191111": "1.3", "20211108": "1.4", "20230324": "1.5"}
INPUT, DECISION, KNOWLEDGE = "input", "decision", "knowledge model"
_KINDS = {"inputData": INPUT, "decision": DECISION, "businessKnowledgeModel": KNOWLEDGE}
_NAMESPACE = re.compile(r"https?://www\.omg\.org/spec/DMN/([0-9]{8})/.*")
_BOXES = {
    "context": "a boxed context",
    "invocation": "a boxed invocation",
    "list": "a boxed list",
    "relation": "a relation",
    "functionDefinition": "a function definition",
    "conditional": "a boxed conditional",
    "filter": "a boxed filter",
    "for": "a boxed loop",
    "some": "a boxed “some”",
    "every": "a boxed “every”",
}


def beyond(what: str) -> InputError:
    return InputError(f"{what} is beyond DMN conformance level 2, and is not supported")


@dataclass(frozen=True, eq=False)
class Part:
    """An input, a decision or a knowledge model."""

    kind: str
    name: str
    element: Element

    @property
    def place(self) -> str:
        return f"{self.kind} {quoted(self.name)}"

    @property
    def variable(self) -> dict[str, str]:
        variable = self.element.find("variable")
        return {} if variable is None else variable.attrib

    @property
    def type_name(self) -> str:
        return self.variable.get("typeRef", "")

    @property
    def names(self) -> list[str]:
        """Camunda also calls a decision by its id."""
        known = [self.name, self.variable.get("name"), self.element.get("id") if self.kind == DECISION else ""]
        return [name for name in dict.fromkeys(known) if name]

    @property
    def columns(self) -> list[str]:
        return [column.get("name", "") for column in self.element.iterfind("decisionTable/output")]


@dataclass(frozen=True)
class Model:
    version: str
    namespace: str
    parts: tuple[Part, ...]
    by_id: dict[str, Part]
    services: frozenset[str]
    item_definitions: dict[str, Element]
    types_read: dict[str, Any] = field(default_factory=dict, compare=False)  # Kept by `item_type`.

    def of_kind(self, kind: str) -> list[Part]:
        return [part for part in self.parts if part.kind == kind]

    def decision(self, name: str) -> Part:
        decisions = self.of_kind(DECISION)
        found = [part for part in decisions if part.name == name] or [part for part in decisions if name in part.names]
        if len(found) != 1:
            known = suggest(name, [part.name for part in decisions])
            raise InputError(
                f"two decisions are named {quoted(name)}" if found else f"there is no decision {quoted(name)}{known}"
            )
        return found[0]

    def required_by(self, part: Part) -> list[Part]:
        required = []
        for link in _links(part):
            elsewhere, _, key = link.rpartition("#")
            if key in self.services:
                raise InputError(str(beyond("a decision service")), part.place)
            if elsewhere not in ("", self.namespace):
                raise InputError(str(beyond(f"importing {quoted(link)}")), part.place)
            if key not in self.by_id:
                raise InputError(f"it requires {quoted(link)}, which is not in the model", part.place)
            required.append(self.by_id[key])
        return required

    def in_order(self, wanted: list[Part]) -> list[Part]:
        """These and all that they rest on, each after what it requires."""
        done: dict[Part, None] = {}
        for start in wanted:
            path = {start: iter(self.required_by(start))}
            while path:
                last = next(reversed(path))
                following = next(path[last], None)
                if following is None:
                    done[path.popitem()[0]] = None
                elif following in path:
                    raise InputError(f"it depends on itself, through {last.place}", following.place)
                elif following not in done:
                    path[following] = iter(self.required_by(following))
        return list(done)

    def final_decisions(self) -> list[Part]:
        """Those that nothing else requires."""
        required = {self.by_id.get(link.rpartition("#")[2]) for part in self.parts for link in _links(part)}
        return [part for part in self.of_kind(DECISION) if part not in required]


def _links(part: Part) -> list[str]:
    paths = ("informationRequirement/*[@href]", "knowledgeRequirement/*[@href]")
    return [link.attrib["href"] for path in paths for link in part.element.iterfind(path)]


def read_model(content: bytes) -> Model:
    namespace, root = read_xml(content)
    dated = _NAMESPACE.fullmatch(namespace)
    if root.tag != "definitions" or not dated:
        raise InputError(f"this is not a DMN model: it starts with {quoted(root.tag)} in {quoted(namespace)}")
    if dated[1] not in VERSIONS:
        raise InputError(f"the namespace {quoted(namespace)} is not that of DMN 1.1 to 1.5")
    _check_language(root)
    parts = tuple(
        Part(_KINDS[child.tag], " ".join((child.get("name") or child.get("id", "")).split()), child)
        for child in root
        if child.tag in _KINDS
    )
    by_id: dict[str, Part] = {}
    for part in parts:
        if (key := part.element.get("id")) and by_id.setdefault(key, part) is not part:
            raise InputError(f"its id is also that of {by_id[key].place}", part.place)
    services = frozenset(service.get("id", "") for service in root.iterfind("decisionService"))
    definitions = {child.get("name", ""): child for child in root.iterfind("itemDefinition")}
    return Model(VERSIONS[dated[1]], root.get("namespace", ""), parts, by_id, services, definitions)


def _check_language(element: Element) -> None:
    language = element.get("expressionLanguage", "")
    if language and "feel" not in language.lower():
        raise InputError(f"the expression language {quoted(language)} is not supported; use FEEL")


def text_of(expression: Element | None) -> str:
    if expression is None:
        return ""
    _check_language(expression)
    if expression.find("importedValues") is not None:
        raise beyond("importing values")
    return (expression.findtext("text") or "").strip()


def logic_of(holder: Element) -> Element:
    """Its decision table or literal expression."""
    for child in holder:
        if child.tag in ("decisionTable", "literalExpression"):
            return child
        if child.tag in _BOXES:
            raise beyond(_BOXES[child.tag])
    raise InputError("it has neither a decision table nor a literal expression")
