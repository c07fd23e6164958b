"""A model writes a candidate from the source and contract alone. Its code is parsed here, and never run."""

import ast
import builtins
import re
import warnings
from symtable import symtable
from textwrap import dedent

from rules import shapes
from rules.documents.document import Document
from rules.drafting.chat import Model, Reply
from rules.drafting.faults import ModelFault
from rules.drafting.prompts import CANDIDATE, FUNCTION, as_text, asking_again, described_contract
from rules.drafting.results import WrittenCandidate
from rules.drafting.sections import Span
from rules.errors import InputError
from rules.oracle.contract import Contract

MAX_SOURCE, MAX_CODE = 200_000, 50_000  # Characters.
_FENCE = re.compile(r"^ {0,3}```[\w+]*[ \t]*\r?$", re.MULTILINE)
_STAR_IMPORT = re.compile(r"\bimport\s*\*")


def write_candidate(model: Model, contract: Contract, document: Document, span: Span | None = None) -> WrittenCandidate:
    """Each call is a conversation of its own, so no candidate rests on another. Raises ModelFault."""
    start, end = span or (0, len(document.text))
    if end - start > MAX_SOURCE:
        raise ModelFault("too_long", f"a candidate is written from at most {MAX_SOURCE:,} characters; choose a section")
    messages = CANDIDATE.messages(document, start, end, described_contract(contract))
    reply = model.ask(messages)
    try:
        code = _code_in(reply, contract)
    except InputError as error:
        reply = model.ask(
            asking_again(messages, reply.text, f"That cannot be used: {error}. Give the whole code again.")
        )
        try:
            code = _code_in(reply, contract)
        except InputError as last:
            raise (reply.cut_off() if reply.is_cut_off else ModelFault("unusable", str(last))) from None
    origin = CANDIDATE.origin(model.endpoint.model, document)
    # Python takes an encoding from a file's first two lines, so those are ours, and it reads what was parsed here.
    heading = f"# Written by a model, and not reviewed. Run it confined.\n#\n# Model: {origin.name}\n"
    heading += f"# Prompt: {origin.prompt}\n# Source revision: {origin.source_revision}\n\n"
    return WrittenCandidate(heading + code, FUNCTION, origin, as_text(messages))


def _code_in(reply: Reply, contract: Contract) -> str:
    parts = _FENCE.split(reply.text)
    blocks = parts[1:-1:2] if reply.is_cut_off else parts[1::2] or parts
    code = next((dedent(block) for block in blocks if f"def {FUNCTION}" in block), "").strip("\r\n") + "\n"
    if not code.strip():
        raise InputError("it was cut off" if reply.is_cut_off else f"it defines no function `{FUNCTION}`")
    if len(code) > MAX_CODE:
        raise InputError(f"the code is longer than the limit of {MAX_CODE:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(shapes.storable(code))
            undefined = _undefined_in(code)
    except SyntaxError as error:
        raise InputError(f"it is not valid Python ({error.msg}, line {error.lineno})") from None
    except (RecursionError, MemoryError):
        raise InputError("the code is nested too deeply") from None
    functions = [node.args for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == FUNCTION]
    if not functions or {each.arg for each in (*functions[-1].args, *functions[-1].kwonlyargs)} != set(contract.inputs):
        raise InputError(f"it must have `def {FUNCTION}({', '.join(contract.inputs)})`")
    if undefined:  # It would fail at every input, and each would look like a split over the source.
        raise InputError(f"it uses {', '.join(undefined[:10])}, which its one block does not define or import")
    return code


def _undefined_in(code: str) -> list[str]:
    if _STAR_IMPORT.search(code):
        return []
    module = symtable(code, "candidate", "exec")
    used, defined, scopes = set[str](), set(vars(builtins)), [module]
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if scope is module or symbol.is_declared_global() or not (symbol.is_local() or symbol.is_free()):
                (defined if symbol.is_assigned() or symbol.is_imported() else used).add(symbol.get_name())
    return sorted(name for name in used - defined if name.isidentifier() and not name.startswith("__"))
