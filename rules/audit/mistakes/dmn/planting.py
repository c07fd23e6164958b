"""Mistakes in the tables and expressions that a model's outputs rest on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.code.flow import Flow
from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.planting import mistakes_at, sites
from rules.audit.mistakes.code.syntax import Module, Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.dmn.cells import mistaken, read_cell
from rules.audit.mistakes.dmn.elements import Places, model_text
from rules.audit.mistakes.dmn.feel_syntax import parse
from rules.audit.mistakes.mistake import Mistake, edited
from rules.audit.mistakes.phrases import MOVED, boundary_words, listed
from rules.dmn.model import INPUT, read_model
from rules.dmn.naming import field_named
from rules.dmn.outputs import output_sources
from rules.errors import InputError
from rules.language.nouns import in_sentence
from rules.oracle.contract import Contract

MAX_RULES = 200  # Of one table, evenly spread.


def mistakes_in_model(path: Path, decision: str, contract: Contract) -> list[Mistake]:
    text = model_text(path)
    model, places = read_model(text), Places(path.name, text)
    sources = output_sources(model, contract.outputs, decision).values()
    needed = model.in_order([source.decision for source in sources])
    names = {name: field_named(name, contract.inputs) or name for part in model.parts for name in part.names}
    planter, found = _ModelPlanter(places, contract, names), list[Mistake]()
    for part in (part for part in needed if part.kind != INPUT):
        element = next(
            each for each in places.root if (each.tag, each.attrib) == (part.element.tag, part.element.attrib)
        )
        for table in element.iter("decisionTable"):
            found += planter.in_table(table, in_sentence(part.name))
        for expression in element.iter("literalExpression"):
            found += planter.in_expression(expression.find("text"), in_sentence(part.name))
    return found


class _ModelPlanter:
    def __init__(self, places: Places, contract: Contract, names: dict[str, str]) -> None:
        self.places, self.contract, self.names = places, contract, names

    def _mistake(self, kind: str, element: Element, new: str, words: str, *, is_vague: bool = False) -> Mistake:
        edit = self.places.holding(element, new)
        return Mistake(kind, words, self.places.line(element), edit.file, (edit,), is_vague=is_vague)

    def _planter(self, text: str, name: str) -> tuple[Planter, Node] | None:
        """The expression is read as `name = expression`, in a function of the inputs."""
        with suppress(SyntaxError, InputError, RecursionError):
            body = parse(text, self.names)
            parameters = Node("parameters", parts=[Node("target", each) for each in self.contract.inputs])
            function = Node("function", parts=[parameters, Node("assign", parts=[Node("target", name), body])])
            root = Node("module", parts=[Node("assign", parts=[Node("target", "#"), function])])
            flow = Flow([Module("", text.encode(), root)], "#", list(self.contract.inputs))
            return Planter(flow, self.contract, dialects.FEEL), body
        return None

    def _amount(self, text: str) -> str:
        read = self._planter(text, "")
        return read[0].words.amount(read[1]) if read else ""

    def in_expression(self, element: Element | None, name: str, where: str = "") -> Iterator[Mistake]:
        text = "" if element is None else element.text or ""
        if element is None or not text.strip() or not (read := self._planter(text, name)):
            return
        planter, body = read
        found = [mistake for node in sites(planter) for mistake in mistakes_at(planter, node)]
        for mistake in (*found, *(each for node in body.walk() for each in _in_range(planter, node))):
            new = edited(text.encode(), mistake.edits).decode()
            yield self._mistake(mistake.kind, element, new, mistake.description + where, is_vague=mistake.is_vague)

    def in_table(self, table: Element, name: str) -> Iterator[Mistake]:
        subjects = []
        for column in table.iterfind("input"):
            written = (column.findtext("inputExpression/text") or "").strip()
            subjects.append(self._amount(written) or in_sentence(column.get("label") or written))
            yield from self.in_expression(column.find("inputExpression/text"), column.get("label", ""))
        columns = table.findall("output")
        outputs = [in_sentence(column.get("name") or name) for column in columns]
        for output, column in zip(outputs, columns, strict=True):
            yield from self.in_expression(column.find("defaultOutputEntry/text"), output, " when no rule applies")
        rules = table.findall("rule")
        for rule in rules[:: len(rules) // MAX_RULES + 1]:
            yield from self._in_rule(rule, subjects, outputs)

    def _in_rule(self, rule: Element, subjects: list[str], outputs: list[str]) -> Iterator[Mistake]:
        tests = [
            (subject, entry.find("text")) for subject, entry in zip(subjects, rule.iterfind("inputEntry"), strict=False)
        ]
        cells = [(subject, text, read_cell(text.text or "")) for subject, text in tests if text is not None]
        cells = [each for each in cells if each[2].tests]
        conditions = [f"{subject} is {cell.words}" for subject, _, cell in cells]
        when = worded(" when {}", listed(conditions)) or " when no earlier rule applies"
        gone = Mistake("dropped", f"it drops the rule for{when}", self.places.line(rule), self.places.file)
        yield replace(gone, edits=(self.places.without(rule),))
        has_text = any(part.type == "text" for spec in self.contract.inputs.values() for part in spec.parts())
        for at, (subject, text, cell) in enumerate(cells):
            others = worded(", where {}", listed(conditions[:at] + conditions[at + 1 :]))
            yield from (
                self._mistake(kind, text, new, words + others) for kind, new, words in mistaken(cell, subject, has_text)
            )
        if len(cells) > 1:
            yield self._either(rule, [text for _, text, _ in cells], conditions)
        for output, entry in zip(outputs, rule.iterfind("outputEntry"), strict=False):
            yield from self.in_expression(entry.find("text"), output, when)

    def _either(self, rule: Element, cells: list[Element], conditions: list[str]) -> Mistake:
        """The rule is written once for each of its conditions, each time with that one alone."""
        whole, copies = self.places.without(rule), []
        for kept in cells:
            blanks = [self.places.holding(cell, "-") for cell in cells if cell is not kept]
            moved = [edit._replace(start=edit.start - whole.start, end=edit.end - whole.start) for edit in blanks]
            copies.append(edited(self.places.text[whole.start : whole.end], moved).decode())
        words = f"any one is enough, where all are needed: {'; '.join(conditions)}"
        return Mistake("and_or", words, self.places.line(rule), whole.file, (whole._replace(new="".join(copies)),))


def _in_range(planter: Planter, node: Node) -> Iterator[Mistake]:
    """`between`, and `in` a range."""
    if node.kind != "range":
        return
    subject, *ends = node.parts
    for at, end in enumerate(ends):
        signs = [MOVED[sign] if index == at else sign for index, sign in enumerate(node.value)]
        new = " and ".join(f"({subject.source}) {sign} ({each.source})" for sign, each in zip(signs, ends, strict=True))
        amounts = planter.words.amount(subject) or "an amount", planter.words.amount(end) or "a limit"
        dates, is_constant = planter.words.are_dates(subject), planter.meanings.constant(end) is not None
        words = boundary_words(amounts[0], node.value[at], amounts[1], dates=dates, is_constant=is_constant)
        yield planter.swap("boundary", node, f"({new})", words)
