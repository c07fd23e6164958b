"""The language of records."""

from datetime import date
from functools import partial

from rules.contract.values import show
from rules.errors import within
from rules.language.bind import bind
from rules.language.evaluate import CannotEvaluate, UnusableAnswer, evaluator
from rules.language.parse import parse
from rules.language.scope import Codes, Scope, Table
from rules.language.typed import NUMBER
from rules.language.words import condition_words
from rules.language.write import write
from tests.support.fuzzing.grammars import EXPRESSIONS, from_grammar
from tests.support.fuzzing.wording import check_wording
from tests.support.samples import expressions as samples

_SCOPE = Scope(
    samples.SCOPE.inputs,
    samples.SCOPE.outputs,
    {
        "half": parse("n / 2"),
        "codes": Codes({"Abc": "", "7": ""}),
        "rate": Table({"red": 2}, NUMBER),
        "steps": Table({"1": 5, "0.5": 6}, NUMBER),
    },
).judging()


def evaluated(run, *inputs):
    for values in inputs:
        try:
            yield run(values)
        except (CannotEvaluate, UnusableAnswer) as error:
            check_wording(str(error))


def _read_expression(text):
    with within("when"):
        tree = parse(text)
        assert write(parse(write(tree))) == write(tree)
        condition_words(tree, _SCOPE)  # A form shows the words while the types are still wrong.
        bound = bind(tree, _SCOPE, None)
    given = samples.VALUES | {"out": 3}
    known = given | {"u": True, "m": -2, "quit": date(2024, 1, 31), "people": ({"age": 3}, {"age": 70})}
    list(map(show, evaluated(evaluator(bound), given, known)))


def expression(random):
    return partial(_read_expression, from_grammar(random, EXPRESSIONS, random.choice(list(EXPRESSIONS))))
