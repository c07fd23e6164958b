"""What the tests of suggestions share."""

from random import Random

from rules.audit.mistakes.mistake import edited
from rules.audit.suggesting import suggest
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.excerpts import excerpt
from rules.audit.suggesting.reading import read
from rules.audit.suggesting.rewriting import rewrites
from tests.support.oracles import candidate_in, oracle_of


def _oracle(contract, source):
    return oracle_of("sources: {rule: rule.md}\n" + contract, rule_md=source)


def clues_of(oracle, code=()):
    return Clues(oracle, excerpt(oracle), list(code), [], Random(0))


def versions(folder, code, *kinds, name="rule.py", source="Be fair."):
    """The code as each rewrite of these kinds leaves it."""
    candidate = candidate_in(folder, code, name + ":rule" * (not name.endswith("sql")))
    inputs = "inputs: {a: {type: choice, choices: [bus, ferry, metro]}, b: {type: integer, may_be_unknown: true}}"
    oracle = _oracle(inputs + "\noutputs: {fee: {type: integer}}", source)
    written = read(candidate, oracle.contract)
    found = rewrites(written, clues_of(oracle, [written.mentions()]))
    return [edited(code.encode(), each.edits).decode() for each in found if not kinds or each.kind in kinds]


def suggested(folder, contract, source, code, count):
    return [each.given for each in suggest(_oracle(contract, source), [candidate_in(folder, code)], count=count)]
