"""A comparison as the JSON that `--json` prints and the server stores."""

from dataclasses import asdict
from typing import Any

from rules.candidates.answers import Answer
from rules.comparing.results import Comparison, Split
from rules.contract.values import read_value, values_to_data
from rules.oracle.contract import Contract
from rules.oracle.records import Question
from rules.version import __version__


def comparison_to_data(comparison: Comparison) -> dict[str, Any]:
    oracle = comparison.oracle
    return {
        "verdict": comparison.verdict,
        "oracle": {"slug": oracle.slug, "title": oracle.title, "hash": oracle.hash},
        "seed": comparison.seed,
        "version": __version__,
        "candidates": [asdict(candidate) for candidate in comparison.candidates],
        "exhaustive": comparison.exhaustive,
        "inputs_tried": comparison.inputs_tried,
        "unspecified": comparison.unspecified,
        "incomplete_because": list(comparison.incomplete_because),
        "open_questions": [question.id for question in oracle.of_kind(Question)],
        "agreed": [values_to_data(oracle.contract.inputs, given) for given in comparison.agreed],
        "splits": [_split_to_data(comparison, split) for split in comparison.splits],
    }


def _split_to_data(comparison: Comparison, split: Split) -> dict[str, Any]:
    contract, nearby = comparison.oracle.contract, split.nearby
    names = [candidate.name for candidate in comparison.candidates]
    answers = dict(zip(names, split.answers, strict=True))
    return {
        "given": values_to_data(contract.inputs, split.given),
        "answers": {name: answer_to_data(contract, answer) for name, answer in answers.items()},
        "messages": {name: answer.message for name, answer in answers.items() if answer.message},
        "question": split.question,
        "deciding": list(split.deciding),
        "region": split.region,
        "nearby": nearby
        and {"given": values_to_data(contract.inputs, nearby.given), "answer": answer_to_data(contract, nearby.answer)},
        "count": split.count,
        "share": split.share,
        "decided_by": list(split.decided_by),
        "ruled_out": [names[at] for at in split.ruled_out],
        "supplied": {name: answer_to_data(contract, answer) for name, answer in split.supplied.items()},
        "retried": [values_to_data(contract.inputs, given) for given in split.retried],
    }


def answer_to_data(contract: Contract, answer: Answer) -> dict[str, Any] | str:
    """The outputs, or else one of the words refused, error, invalid and timeout."""
    return values_to_data(contract.outputs, answer.outputs) if answer.kind == "outputs" else answer.kind


def answer_from_data(contract: Contract, data: dict[str, Any] | str, message: str = "") -> Answer:
    """Raises InputError where the outputs no longer fit the contract. A number counts as a float's, to be lenient."""
    if isinstance(data, str):
        return Answer(data, message=message)
    outputs = {
        name: read_value(spec, data[name], output=True) for name, spec in contract.outputs.items() if name in data
    }
    return Answer("outputs", outputs, from_float=True)
