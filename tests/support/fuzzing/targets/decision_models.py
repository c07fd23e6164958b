"""FEEL, DMN models and TCK tests."""

import json
import re
from functools import cache, partial
from pathlib import Path

from rules.candidates.dmn_host import runner_of
from rules.dmn.program import compile_model, output_trees
from rules.errors import within
from rules.exchange.drafts import read_draft
from rules.exchange.tck import convert_tck
from tests.support import dmn
from tests.support.fuzzing.grammars import FEEL, from_grammar, generated, vocabulary_of
from tests.support.fuzzing.mutations import (
    changed_bytes,
    changed_xml,
    encoded,
)
from tests.support.fuzzing.targets.expressions import evaluated
from tests.support.samples import dmn as samples

_DMN_WORDS = [*vocabulary_of(FEEL), "?", "Any", "list", "date", "tLoan", "COLLECT", "PRIORITY", "ANY", "SUM", "MAX"]


def _read_model(content, output):
    contract = _dmn_contract(output)
    with within("rule.dmn"):
        program = compile_model(content, contract)
        output_trees(content, contract)
    given = samples.GIVEN | {"age": None, "rider_age": 3}
    known = given | {"n": 2, "b": True, "s": "a", "ns": (1, None), "loan": {"term_months": 6, "rate": 0}, "age": 25}
    json.dumps(list(evaluated(runner_of(program), given, known)))


@cache
def _dmn_contract(output):
    inputs = f"{samples.INPUTS}, {samples.AGE}, rider_age: {{type: integer}}"
    return dmn.contract_of(inputs, f"out: {{type: {output}}}")


def feel(random):
    kind = random.choice(["number", "truth", "text", "date"])
    logic = from_grammar(random, FEEL, kind)
    if random.random() < 0.3:
        test = random.choice(["{}", "not({})", "< {}", "[0..{}]", "? = {}, null", "-"])
        rule = [test.format(generated(random, FEEL, "number", 2)), re.sub(r"[|\n\x85]|=>", " ", logic)]
        policy = random.choice(["UNIQUE", "FIRST", "ANY", "COLLECT/MAX", "COLLECT/SUM"])
        logic = dmn.table(policy, f"n => x\n{' => '.join(rule)}\n> 1 => {generated(random, FEEL, kind, 1)}")
    content = encoded(dmn.model(dmn.decision("Out", logic if logic.startswith("<decision") else f" {logic}")))
    return partial(_read_model, content, {"truth": "boolean"}.get(kind, kind))


_LOAN = dmn.item("tLoan", components=[dmn.component("term months", "number", "> 0"), dmn.component("rate", "number")])
_TYPED = dmn.model(
    _LOAN,
    dmn.item("tNs", "number", "[0..9]", collection=True),
    dmn.input_data("loan", "tLoan"),
    dmn.input_data("ns", "tNs"),
    dmn.knowledge("Fee for", ["age"], dmn.table("PRIORITY", samples.OVERLAPPING, {"fee": "7, 5"}, {"fee": "5"})),
    dmn.decision("Row", dmn.table("FIRST", "loan.rate => a | b\n< 1 => 1 | ns\n- => 2 | []"), ["loan", "ns"]),
    dmn.decision("Out", "Fee for(Row.a) + sum(Row.b)", ["Fee for", "Row"], "number"),
)
_TESTS = dmn.tck_file(
    ({"loan": {"term months": 6, "rate": 0.5}, "ns": [1, 2]}, {"Out": 8, "Row": {"a": 1, "b": [1, 2]}}),
    ({"loan": None, "ns": [], "other": "text"}, {"Out": None, "Extra": True}),
)


def _changed_markup(random, text):
    if random.random() < 0.1:
        return changed_bytes(random, text.encode())
    return changed_xml(random, text.encode(), _DMN_WORDS)


def dmn_model(random):
    sample = random.choice([_TYPED, _TYPED, samples.CHAIN, samples.CAMUNDA])
    return partial(_read_model, _changed_markup(random, sample), "number")


def tck_tests(random):
    in_model = random.random() < 0.3
    Path("rule.dmn").write_bytes(_changed_markup(random, _TYPED) if in_model else _TYPED.encode())
    Path("tests.xml").write_bytes(_TESTS.encode() if in_model else _changed_markup(random, _TESTS))
    return lambda: read_draft(convert_tck(Path("tests.xml")))
