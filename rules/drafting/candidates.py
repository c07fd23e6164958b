"""A model writes a candidate from the source and contract alone. Its code is parsed here, and never run."""

import ast
import re
import warnings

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
_FENCE = re.compile(r"^```[\w+]*[ \t]*\r?$", re.MULTILINE)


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
    code = next((block for block in blocks if f"def {FUNCTION}" in block), "").strip("\r\n") + "\n"
    if not code.strip():
        raise InputError("it was cut off" if reply.is_cut_off else f"it defines no function `{FUNCTION}`")
    if len(code) > MAX_CODE:
        raise InputError(f"the code is longer than the limit of {MAX_CODE:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(shapes.storable(code))
    except SyntaxError as error:
        raise InputError(f"it is not valid Python ({error.msg}, line {error.lineno})") from None
    except (RecursionError, MemoryError):
        raise InputError("the code is nested too deeply") from None
    functions = [node.args for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == FUNCTION]
    if not functions or {each.arg for each in (*functions[-1].args, *functions[-1].kwonlyargs)} != set(contract.inputs):
        raise InputError(f"it must have `def {FUNCTION}({', '.join(contract.inputs)})`")
    return code
