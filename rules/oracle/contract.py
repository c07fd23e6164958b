"""The contract: the inputs, which of them are accepted, and the outputs."""

from dataclasses import dataclass
from typing import Any

from rules import shapes
from rules.canonical import present
from rules.citation import Citation
from rules.contract.fields import Field, fields_to_data, read_fields
from rules.errors import InputError, within
from rules.language.parse import parse
from rules.language.tree import Node
from rules.language.write import write

CONTRACT_KEYS = ("inputs", "outputs", "accepts", "as_of")
DECISION, STATE = ORACLE_KINDS = ("decision", "state")


@dataclass(frozen=True)
class Contract:
    inputs: dict[str, Field]
    outputs: dict[str, Field]
    accepts: Node | None = None
    as_of: str = ""  # The date input that says which revision of a source judges a case.
    kind: str = DECISION  # The oracle's. One of stored state has no fields: its records say everything.

    @property
    def fields(self) -> dict[str, Field]:
        return self.inputs | self.outputs

    def citations(self, name: str) -> list[Citation]:
        return [citation for part in self.fields[name].parts() for citation in part.cites]

    def to_data(self) -> dict[str, Any]:
        if self.kind == STATE:
            return {"kind": STATE}
        accepts = self.accepts and write(self.accepts)
        rest = present(outputs=fields_to_data(self.outputs), accepts=accepts, as_of=self.as_of)
        return {"inputs": fields_to_data(self.inputs)} | rest


STATE_CONTRACT = Contract({}, {}, kind=STATE)


def _read_inputs(raw: Any) -> dict[str, Field]:
    """A rule may be a constant, as some of DMN's own tests are."""
    return {} if raw in ({}, []) else read_fields(raw)


def read_contract(raw: Any) -> Contract:
    if shapes.mapping(raw).get("kind") == STATE:
        return STATE_CONTRACT
    readers = {
        "inputs": _read_inputs,
        "outputs": lambda spec: read_fields(spec, output=True),
        "accepts": parse,
        "as_of": shapes.prose,
    }
    contract = Contract(**shapes.entries(shapes.mapping(raw, required=("inputs", "outputs")), readers))
    for name in contract.outputs:
        if name in contract.inputs:
            raise InputError("an input already has this name", "outputs", name)
    if all(field.optional for field in contract.outputs.values()):
        raise InputError("at least one output must not be optional", "outputs")
    if contract.as_of:
        with within("as_of"):
            _check_as_of(contract.inputs[shapes.one_of(contract.inputs)(contract.as_of)])
    return contract


def _check_as_of(field: Field) -> None:
    if field.type != "date":
        raise InputError("this input must be a date")
    if field.may_be_unknown or field.may_be_none:
        raise InputError("this date must always be known, or no revision would judge a case without one")
