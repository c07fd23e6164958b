"""What a candidate answered where it failed, in words."""

from dataclasses import dataclass
from typing import Any

from oracle_review.comparisons.blindness import split_behind
from oracle_review.oracles.access import Member
from oracle_review.records.presenting import Change
from oracle_review.triage.presenting import answer_rows, input_rows, reference_words
from rules.oracle.contract import Contract


@dataclass(frozen=True)
class Failure:
    detail: dict[str, Any]
    inputs: list[Change]
    answers: list[tuple[str, str]]
    from_reference: str


def visible_failures(member: Member, contract: Contract, findings: list[dict[str, Any]]) -> list[Failure]:
    """Less those that give away a split which this person has yet to answer. Gate their records first."""
    return [
        Failure(each, input_rows(contract, each), answer_rows(contract, each), reference_words(contract, each))
        for each in findings
        if not split_behind(member, each)
    ]
