"""What a split leads to: a case or a question, each reviewed like any other. What the candidates say plays no part."""

from typing import Any

from oracle_review.comparisons.models import Split
from oracle_review.comparisons.standing import case_for, question_for
from oracle_review.history.services import Log
from oracle_review.oracles.access import Member
from oracle_review.records.models import Record, grounds_lacking
from oracle_review.records.reading import Context, context_of, policy_of
from oracle_review.records.services import free_id, propose_record, revise
from oracle_review.review import services as review
from oracle_review.review.deciding import is_unanswered
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.canonical import digest, present
from rules.contract.values import read_values
from rules.errors import InputError
from rules.language.write import region_of
from rules.oracle.record_reader import read_record

MOVED_ON = "This split or the contract changed while you were looking, so nothing was saved. Here is how it stands now."
NO_LONGER_FITS = "The contract has changed, and no longer accepts this input. Compare the candidates again."


def _bare_case(split: Split) -> dict[str, Any]:
    return {"kind": "case", "given": split.detail["given"]}


def fits(split: Split, context: Context) -> bool:
    try:
        context.rulebook.examine(read_record(_bare_case(split) | {"id": "split"}, context.rulebook.contract))
    except InputError:
        return False
    return True


def asked(split: Split, context: Context) -> str:
    """A digest of what a page puts to the reviewer, so that their answer is to exactly that."""
    return digest([split.inputs, context.contract.digest])


def why_no_decision(split: Split) -> str:
    if split.status != Split.Status.OPEN:
        return "A later comparison has closed this split."
    if split.decided_by:
        return "Approved records already decide this split."
    if question := question_for(split):
        return f"This split waits on the question {question.key}."
    return "" if fits(split, context_of(split.oracle)) else NO_LONGER_FITS


def _require_unchanged(split: Split, seen: str) -> None:
    split.refresh_from_db()
    require("" if asked(split, context_of(split.oracle)) == seen else MOVED_ON)


def _note(split: Split) -> str:
    return f"Candidates differ on these inputs: {split.name}, from comparison {split.comparison.number}."


def _unanswered_case(member: Member, log: Log, split: Split) -> Record:
    """The comparison chose the inputs, so whoever started it is their writer, and answering them is reviewing."""
    record = member.oracle.records.create(key=free_id(member, "case"), kind="case")
    revise(log, record, _bare_case(split) | {"id": record.key}, split.comparison.started_by, _note(split))
    return record


def answer(member: Member, split: Split, seen: str, expect: Any, grounds: dict[str, Any]) -> Record:
    """Gives the case. Where a colleague has just given it an answer, this one is compared with theirs."""
    with member.acting("review") as log:
        _require_unchanged(split, seen)
        if not expect:
            raise InputError("Give your answer first.")
        if (case := case_for(split)) is None:
            require(why_no_decision(split))
            if missing := grounds_lacking(grounds):
                raise InputError(f"An approved record needs {' and '.join(missing)}.")
            if split.comparison.started_by == member.user and not policy_of(member.oracle).team_of_one:
                own = _bare_case(split) | grounds | {"expect": expect, "origin": member.as_origin}
                return propose_record(member, own, note=_note(split))
            case = _unanswered_case(member, log, split)
        proposal = case.pending or case.approval
        assert proposal is not None
        if is_unanswered(proposal):
            review.approve(member, proposal, grounds, expect)
        else:
            review.answer(member, proposal, expect)
        return case


def raise_question(member: Member, split: Split, seen: str, asks: str, cites: list[Any]) -> Record:
    """It covers the split's region, so that the same cause is not asked about again."""
    if not shapes.prose(asks):
        raise InputError("Say what the source leaves unclear.", "reason")
    with member.acting("triage") as log:
        _require_unchanged(split, seen)
        if (raised := question_for(split)) and raised.shown.data["asks"] == shapes.prose(asks):
            return raised  # A double click.
        require(why_no_decision(split))
        if case := case_for(split):
            raise Refused(f"The case {case.key} has these inputs. Review that instead.")
        inputs = context_of(member.oracle).rulebook.contract.inputs
        data = present(
            kind="question",
            asks=asks,
            covers=split.detail["region"] or region_of(read_values(inputs, split.detail["given"])),
            because=_note(split),
            cites=cites,
            origin=member.as_origin,
        )
        split.raised = propose_record(member, data)
        split.save()
        log.note("raised a question about", split.name, question=split.raised.key)
        return split.raised
