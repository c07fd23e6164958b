"""Decisions and knowledge models as terms over a contract's inputs."""

from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from rules.contract.fields import Field
from rules.dmn import hit_policies
from rules.dmn.conforming import conform, from_contract
from rules.dmn.feel import Function, Scope, expression
from rules.dmn.item_types import ANY, ItemType, item_type
from rules.dmn.model import DECISION, INPUT, KNOWLEDGE, Model, Part, beyond, logic_of, text_of
from rules.dmn.naming import field_named
from rules.dmn.steps import Steps
from rules.dmn.tables import read_table
from rules.dmn.terms import Term
from rules.dmn.tokens import Names
from rules.errors import InputError, quoted, suggest
from rules.language import tree as t

Entry = tuple[str, Callable[[], Term] | Function]


class Compiler:
    def __init__(self, model: Model, inputs: dict[str, Field]) -> None:
        self.model, self.inputs, self.steps = model, inputs, Steps()
        self.terms: dict[Part, Term] = {}
        self.given: dict[str, Term] = {}
        # Camunda's inputs are only boxes in the diagram, and its expressions name whatever the caller passes.
        self.declares_inputs = any(part.variable for part in model.of_kind(INPUT))

    def compile(self, decisions: list[Part]) -> None:
        for part in self.model.in_order(decisions):
            if part.kind == DECISION or (part.kind == INPUT and self.declares_inputs):
                with self.steps.at(part.place):
                    self.terms[part] = self.input(part) if part.kind == INPUT else self.decision(part)

    def contract_input(self, name: str) -> Term | None:
        key = field_named(name, self.inputs)
        if key is not None and key not in self.given:
            self.given[key] = self.steps.shared(from_contract(Term(t.Name(key), self.inputs[key])))
        return self.given[key] if key else None

    def input(self, part: Part) -> Term:
        term = next(filter(None, map(self.contract_input, part.names)), None)
        if term is None:
            raise InputError(f"no input of the contract has this name or label{suggest(part.name, self.inputs)}")
        return conform(self.steps, term, item_type(self.model, part.type_name), "refused")

    def decision(self, part: Part) -> Term:
        declared, entries = item_type(self.model, part.type_name), self.requirements(part)
        if self.declares_inputs:
            scope = Scope(Names(entries), self.refuse_unrequired)
        else:
            spellings = [name for key, field in self.inputs.items() for name in (key, field.label)]
            given = [(name, partial(self.named_input, name)) for name in spellings]
            scope = Scope(Names([*entries, *self.columns(part), *given]), self.contract_input)
        return conform(self.steps, self.logic(part.element, scope, declared), declared, "error")

    def named_input(self, name: str) -> Term:
        term = self.contract_input(name)
        assert term is not None
        return term

    def refuse_unrequired(self, name: str) -> None:
        for part in self.model.parts:
            if part.name == name:
                raise InputError(f"the {part.place} is not among its requirements")

    def requirements(self, part: Part) -> list[Entry]:
        entries: list[Entry] = []
        required = self.model.required_by(part)
        self.steps.spend(len(required))
        for other in required:
            if other.kind == KNOWLEDGE:
                entries += [(name, self.function(other)) for name in other.names]
            elif other in self.terms and part.kind == DECISION:
                entries += [(name, partial(self.terms.__getitem__, other)) for name in other.names]
        return entries

    def columns(self, part: Part) -> list[Entry]:
        """Camunda 7 names a required table's results by its output columns."""
        tables = [other for other in self.model.required_by(part) if other.kind == DECISION]
        return [(name, partial(self.column, other, name)) for other in tables for name in other.columns]

    def column(self, part: Part, name: str) -> Term:
        term = self.terms[part]
        if len(part.columns) == 1:
            return term
        if name not in term.type.fields:
            raise InputError(f"the {part.place} gives a list of structures, and not {quoted(name)} alone")
        return term.member(name)

    def logic(self, holder: Element, scope: Scope, declared: ItemType) -> Term:
        logic = logic_of(holder)
        if logic.tag == "literalExpression":
            return expression(self.steps, scope, text_of(logic))
        table = read_table(self.steps, self.model, scope, logic, declared)
        return hit_policies.result(self.steps, table, logic.get("hitPolicy", "UNIQUE"), logic.get("aggregation", ""))

    def function(self, part: Part) -> Function:
        body = part.element.find("encapsulatedLogic")
        if body is None:
            raise InputError("it has no logic", part.place)
        if body.get("kind", "FEEL") != "FEEL":
            raise InputError(str(beyond(f"a function of kind {quoted(body.get('kind'))}")), part.place)
        parameters = {each.get("name", ""): each.get("typeRef", "") for each in body.iterfind("formalParameter")}

        def call(arguments: list[Term]) -> Term:
            with self.steps.at(part.place):
                values = {}
                for (name, type_name), argument in zip(parameters.items(), arguments, strict=True):
                    with self.steps.at(f"parameter {quoted(name)}"):
                        values[name] = conform(self.steps, argument, item_type(self.model, type_name), "error")
                named = [(name, partial(values.__getitem__, name)) for name in values]
                scope = Scope(Names([*named, *self.requirements(part)]), self.refuse_unrequired)
                return self.steps.shared(self.logic(body, scope, ItemType(ANY)))

        return Function(part.name, tuple(parameters), call)
