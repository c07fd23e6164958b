"""A DMN model, compiled against a contract."""

from dataclasses import dataclass

from rules.dmn.compiler import Compiler
from rules.dmn.conforming import to_contract
from rules.dmn.item_types import ANY
from rules.dmn.model import read_model
from rules.dmn.naming import field_named
from rules.dmn.outputs import output_sources
from rules.dmn.steps import Steps, written_out
from rules.dmn.terms import UNKNOWN, Term, noun, some, when
from rules.errors import InputError, quoted, within
from rules.language import tree as t
from rules.oracle.contract import Contract


@dataclass(frozen=True)
class Program:
    """`outputs` are trees over the inputs and the steps. They hold only where none of the steps' faults does."""

    version: str
    steps: Steps
    outputs: dict[str, t.Node]


def compile_model(content: bytes, contract: Contract, decision: str = "") -> Program:
    model = read_model(content)
    sources = output_sources(model, contract.outputs, decision)
    compiler = Compiler(model, contract.inputs)
    try:
        compiler.compile([source.decision for source in sources.values()])
    except RecursionError:
        raise InputError("its calls are nested too deeply", *compiler.steps.place[:1]) from None
    outputs = {}
    for name, source in sources.items():
        term = compiler.terms[source.decision]
        with within(source.decision.place, f"output {quoted(name)}"):
            outputs[name] = to_contract(_component(term, source.component), contract.outputs[name]).tree
    return Program(model.version, compiler.steps, outputs)


def _component(term: Term, name: str) -> Term:
    if not name or term.kind == ANY:
        return term
    if (key := field_named(name, term.type.fields)) is None:
        raise InputError(f"the model gives {noun(term.kind)}, which has no component {quoted(name)}")
    return term.member(key)


def output_trees(content: bytes, contract: Contract, decision: str = "") -> dict[str, t.Node]:
    """A bound tree over the inputs for each output that the model gives.

    It is unknown where the model gives null, refuses the input or breaks its hit policy. A model that would be too
    large with its shared parts written out comes as a `Let`.
    """
    program = compile_model(content, contract, decision)
    faulty = some(*(fault.condition for fault in program.steps.faults))
    return {name: written_out(program.steps.let(when(faulty, UNKNOWN, tree))) for name, tree in program.outputs.items()}
