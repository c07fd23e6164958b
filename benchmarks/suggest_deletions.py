"""Faults for `suggest_speed` that need no writer: a right implementation without one operand of an `and` or `or`."""

from collections.abc import Iterator

from suggest_baselines import on_edges

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.code.modules import read_module
from rules.audit.mistakes.mistake import Mistake, edited
from rules.audit.mistakes.planting import form_of, path_of, root_of
from rules.audit.mistakes.trying import Variants
from rules.candidates.answers import requests_for
from rules.candidates.candidate import Candidate, Options, from_code
from rules.oracle.oracle import Oracle


def _without_an_operand(candidate: Candidate) -> Iterator[Mistake]:
    module, dialect = read_module(path_of(candidate), root_of(candidate)), dialects.of_form(form_of(candidate))
    for node in module.root.walk():
        for gone in node.parts if node.kind == "logic" and node.text in dialect.operators and node.source else ():
            kept = [each for each in node.parts if each is not gone]
            texts = [f"({each.source})" if each.kind in ("logic", "if") else each.source for each in kept]
            name = f"line {gone.line} lacks {node.text} {' '.join(gone.source.split())}"
            yield Mistake("dropped", name, edits=(node.becomes(f" {dialect.operators[node.text]} ".join(texts)),))


def deletions(oracle: Oracle, filename: str, right: str) -> Iterator[tuple[str, str]]:
    """Each name and code. It must change some answer among random inputs at limits, and raise no error on any."""
    contract = oracle.contract
    with from_code(filename, right.encode(), "rule", Options()) as candidate:
        mistakes = list(_without_an_operand(candidate))
        requests = requests_for(contract.inputs, on_edges(oracle, candidate, "deletions")) if mistakes else []
        with Variants(candidate, contract, mistakes) as variants:
            differences = variants.differences(requests)
    for mistake, answers in zip(mistakes, differences, strict=True):
        if answers and all(each.kind == "outputs" for each in answers.values()):
            yield mistake.description, edited(right.encode(), mistake.edits).decode()
