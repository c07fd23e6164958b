"""What the oracle and the candidates' code offer a comparison: inputs to start from, constants, and answers."""

from collections.abc import Iterator, Sequence

from rules.candidates.answers import Answer, request
from rules.candidates.candidate import Options
from rules.candidates.session import Progress
from rules.checking.constants import Mention, constants_in_code, constants_in_prose
from rules.checking.plan import Planner
from rules.checking.references import Supplier
from rules.contract.values import Value, Values
from rules.language import tree as t
from rules.language.scope import Codes, Table
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Case, Question, Reference, Relation, Unspecified

MAX_CASES, FROM_EACH_SOURCE = 20_000, 150


def case_inputs(oracle: Oracle) -> list[Values]:
    cases = [case for case in oracle.of_kind(Case) if not case.refused]
    return [oracle.rulebook.given(case) for case in cases[:: len(cases) // MAX_CASES + 1]]


def supplied_answers(
    oracle: Oracle, givens: Sequence[Values], options: Options, seed: int, progress: Progress | None
) -> list[dict[str, Answer]]:
    """For each input, the answers of the references that cover it. One that fails another record supplies none."""
    found: list[dict[str, Answer]] = [{} for _ in givens]
    for reference in oracle.of_kind(Reference):
        planner = Planner(oracle, seed)
        supplier = Supplier(planner, reference, options, progress)
        if covered := list(filter(supplier.covers, givens)):
            expected = supplier.supplied(planner.plan(reference, covered)).expected
            for answers, given in zip(found, givens, strict=True):
                if answer := expected.get(request(oracle.contract.inputs, given)):
                    answers[reference.id] = answer
    return found


def constants_of(oracle: Oracle, code: Sequence[list[Mention]]) -> list[Value]:
    """Those that only some candidates mention come first, and those of sources last."""
    common = set.intersection(*({each.value for each in mentions} for mentions in code))
    in_code = sorted((each.value for mentions in code for each in mentions), key=common.__contains__)
    in_sources = [constants_in_prose(source.text)[:FROM_EACH_SOURCE] for source in oracle.sources.values()]
    return [*in_code, *_in_records(oracle), *(value for values in in_sources for value in values)]


def _in_records(oracle: Oracle) -> Iterator[Value]:
    trees: list[t.Node | None] = [oracle.rulebook.accepted]
    for record in oracle.records:
        if isinstance(record, Assertion | Relation):
            trees += [oracle.rulebook.claim(record).when, record.then]
        elif isinstance(record, Question | Unspecified):
            trees.append(oracle.rulebook.region(record))
        elif isinstance(record, Reference):
            yield from constants_in_code({record.filename: record.code})
    for term in oracle.rulebook.scope.terms.values():
        if isinstance(term, Codes | Table):
            yield from term.labels if isinstance(term, Codes) else term.rows
        else:
            trees.append(term)
    for value in (value for tree in trees if tree for value in t.constants_in(tree)):
        yield from [value, *constants_in_prose(value)] if isinstance(value, str) else [value]
