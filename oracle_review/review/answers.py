"""A reviewer's own answer to a case: what it says, whether it agrees, and whether it was blind."""

from typing import Any

from oracle_review.records import gate
from oracle_review.records.models import Proposal
from oracle_review.records.presenting import expected_rows
from oracle_review.records.reading import context_of
from oracle_review.review.comparing import asked_outputs
from oracle_review.review.models import Glimpse, Review, Verdict
from oracle_review.review.sitting import Sitting
from rules.canonical import canonical
from rules.errors import InputError
from rules.oracle.record_reader import read_record
from rules.oracle.records import Case


def read_answer(proposal: Proposal, expect: Any) -> tuple[Case, dict[str, str]]:
    contract = context_of(proposal.record.oracle).rulebook.contract
    own = read_record({"id": "answer", "kind": "case", "given": {}, "expect": expect or {}}, contract)
    assert isinstance(own, Case)
    words = "; ".join(value if own.refused else f"{label}: {value}" for label, value in expected_rows(own, contract))
    return own, {"answer": canonical(own.expect_to_data(contract)), "answer_words": words}


def agrees(proposal: Proposal, own: Case) -> bool:
    context = context_of(proposal.record.oracle)
    case, outputs = context.read(proposal.revision), context.rulebook.contract.outputs
    assert isinstance(case, Case)
    if case.refused or own.refused:
        return case.refused == own.refused
    for name in asked_outputs(proposal.revision.data, outputs):
        if name not in own.expect or own.expect[name].form != "exactly":
            raise InputError("give a value", "expect", name)
    given = [name for name in case.expect if name in own.expect]
    return all(case.expect[name].met_by(own.expect[name].values[0], outputs[name]) for name in given)


def is_blind(sitting: Sitting) -> bool:
    """And from now on they have seen it.

    Seeing a candidate's answer to its inputs counts. So does a case with the same ones, unless they matched that blind.
    """
    user, record, inputs = sitting.member.user, sitting.record, sitting.proposal.revision.inputs
    seen = gate.seen_with_inputs(user, inputs) - {record.pk}
    matched_blind = {"reviewer": user, "blind": True, "verdict": Verdict.MATCHED}
    knows_a_twin = seen and not Review.objects.filter(proposal__record__in=seen, **matched_blind).exists()
    knows_a_guess = Glimpse.objects.filter(user=user, inputs=inputs).exists()
    return gate.sees_for_the_first_time(user, record) and not (knows_a_twin or knows_a_guess)
