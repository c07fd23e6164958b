"""What a reviewer or adjudicator can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from oracle_review.history.services import Log
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records import gate
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.models import SETTINGS, Action, Proposal, Record
from oracle_review.records.presenting import expected_rows
from oracle_review.records.reading import context_of, policy_of
from oracle_review.records.services import current, drop_proposal, propose_ending, propose_record, revise, set_policy
from oracle_review.review.deciding import apply_policy, is_unanswered, missing_grounds, open_dissents, settle
from oracle_review.review.examples import examples_of
from oracle_review.review.models import Review, Ruling, Verdict
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.canonical import canonical, present
from rules.errors import InputError, within
from rules.oracle.record_reader import read_record
from rules.oracle.records import Case
from rules.oracle.standing import Policy

MOVED_ON = "This changed while you were looking, so your review was not saved. Here is how it stands now."


def why_not_review(member: Member, proposal: Proposal) -> str:
    if reason := member.why_not("review"):
        return reason
    if member.user.pk in proposal.writer_ids and not policy_of(member.oracle).team_of_one:
        return "You wrote or uploaded this, so another reviewer must approve it."
    return ""


@contextmanager
def _reviewing(member: Member, proposal: Proposal) -> Iterator[tuple[Log, Record]]:
    """A review that arrives just after a colleague's has put the proposal in force is still kept."""
    with member.acting("review") as log:
        record = current(proposal.record)
        require(why_not_review(member, proposal))
        if proposal.pk not in (record.pending_id, record.approval_id):
            raise Refused(MOVED_ON)
        yield log, record
        settle(log, current(record))


def _save(log: Log, member: Member, proposal: Proposal, verdict: str, **details: Any) -> Review:
    review = Review.objects.create(proposal=proposal, reviewer=member.user, verdict=verdict, **details)
    # The history is open to all, and "gave another answer" would be a hint to those who have yet to answer.
    log.note("reviewed", proposal.record.name, revision=proposal.revision.number, review=review.pk)
    return review


def own_reviews(member: Member, proposal: Proposal) -> list[Review]:
    return list(proposal.reviews.filter(reviewer=member.user).order_by("pk"))


def _read_answer(proposal: Proposal, expect: Any) -> tuple[Case, dict[str, str]]:
    contract = context_of(proposal.record.oracle).rulebook.contract
    own = read_record({"id": "answer", "kind": "case", "given": {}, "expect": expect or {}}, contract)
    assert isinstance(own, Case)
    words = "; ".join(value if own.refused else f"{label}: {value}" for label, value in expected_rows(own, contract))
    return own, {"answer": canonical(own.expect_to_data(contract)), "answer_words": words}


def _agrees(proposal: Proposal, own: Case) -> bool:
    context = context_of(proposal.record.oracle)
    case, outputs = context.read(proposal.revision), context.rulebook.contract.outputs
    assert isinstance(case, Case)
    if case.refused or own.refused:
        return case.refused == own.refused
    for name in case.expect:
        if name not in own.expect or own.expect[name].form != "exactly":
            raise InputError("give a value", "expect", name)
    return all(wanted.met_by(own.expect[name].values[0], outputs[name]) for name, wanted in case.expect.items())


def answer(member: Member, proposal: Proposal, expect: Any) -> Review:
    """Answer a case before seeing what it expects. Another answer than its own is a dissent from that moment."""
    with _reviewing(member, proposal) as (log, record):
        if record.kind != "case" or is_unanswered(proposal) or proposal.ends_the_record:
            raise Refused("There is no expected answer here to compare yours with.")
        require(why_it_must_wait(proposal))
        own, written = _read_answer(proposal, expect)
        earlier = own_reviews(member, proposal)
        if earlier and earlier[-1].answer == written["answer"]:
            return earlier[-1]
        verdict = Verdict.MATCHED if _agrees(proposal, own) else Verdict.DIFFERED
        review = _save(log, member, proposal, verdict, blind=not gate.has_seen(member.user, record), **written)
        gate.note_seen(member.user, [record.pk])
        return review


def _is_repeat(member: Member, proposal: Proposal, verdict: str, reason: str = "", answer: str = "") -> bool:
    """A double click. Completing a record replaces its proposal, so later ones count too."""
    later = Review.objects.filter(proposal__record=proposal.record, proposal__gte=proposal.pk, reviewer=member.user)
    last = later.order_by("pk").last()
    return last is not None and (last.verdict, last.reason, last.answer) == (verdict, reason, answer)


def approve(member: Member, proposal: Proposal, grounds: dict[str, Any] | None = None, expect: Any = None) -> None:
    """`grounds` supplies a missing reason or passage, and `expect` the answer to a case that has none."""
    require(why_not_review(member, proposal))
    # Before the lock, since it may call the solver. The proposal is replaced if what it was tried against changes.
    examples = examples_of(proposal, context_of(member.oracle))
    require(examples.fault if examples else "")
    written = _read_answer(proposal, expect)[1] if is_unanswered(proposal) else {}
    with member.acting("review"):
        if _is_repeat(member, proposal, Verdict.APPROVED, answer=written.get("answer", "")):
            return
        with _reviewing(member, proposal) as (log, record):
            require(why_it_must_wait(proposal))
            if not gate.may_see(member, record) and not is_unanswered(proposal):
                raise Refused("Answer the case first, or choose to look at its answer.")
            earlier = own_reviews(member, proposal)
            details: dict[str, Any] = {
                "blind": bool(earlier) and all(each.verdict == Verdict.MATCHED for each in earlier) and earlier[0].blind
            }
            additions = _additions(proposal, grounds or {})
            if is_unanswered(proposal):
                details |= written
                details["blind"] = not gate.has_seen(member.user, record) and member.user.pk not in proposal.writer_ids
                additions |= {"expect": expect, "origin": member.as_origin}
                gate.note_seen(member.user, [record.pk])
            if additions:
                # Completing a record is reviewing it, so its writer stays the one who proposed it.
                proposal = revise(
                    log,
                    record,
                    proposal.revision.data | additions,
                    proposal.author,
                    f"Completed by {member.user.username}.",
                )
            if missing := missing_grounds(proposal):
                raise InputError(f"An approved record needs {' and '.join(missing)}.")
            _save(log, member, proposal, Verdict.APPROVED, **details)


def _additions(proposal: Proposal, grounds: dict[str, Any]) -> dict[str, Any]:
    """Only what is missing may be added, so that a reviewer cannot rewrite a record and approve it in one step."""
    missing = missing_grounds(proposal)
    return present(
        because="a reason" in missing and grounds.get("because"),
        cites="a passage" in missing and grounds.get("cites"),
        basis="a passage" in missing and grounds.get("basis") == "local" and "local",
    )


def _stated(reason: str, prompt: str) -> str:
    with within("reason"):
        if not shapes.prose(reason):
            raise InputError(prompt)
        return shapes.prose(reason)


def dissent(member: Member, proposal: Proposal, verdict: str, reason: str) -> None:
    reason = _stated(reason, "Say what is wrong, so that the writer can put it right.")
    with _reviewing(member, proposal) as (log, _):
        if not _is_repeat(member, proposal, verdict, reason):
            _save(log, member, proposal, verdict, reason=reason)


def cannot_tell(member: Member, proposal: Proposal, asks: str, cites: list[Any]) -> None:
    """A reviewer who does not know has raised a question. That neither approves nor blocks anything."""
    asks = _stated(asks, "Say what the source leaves unclear.")
    with _reviewing(member, proposal) as (log, record):
        if _is_repeat(member, proposal, Verdict.UNSURE, asks):
            return
        blind = record.kind == "case" and not gate.has_seen(member.user, record)
        data = present(
            kind="question",
            asks=asks,
            because=f"Raised while reviewing {record.name}.",
            cites=cites or (record.kind != "case" and proposal.revision.data.get("cites")),  # A case's is a hint.
            origin=member.as_origin,
        )
        _save(log, member, proposal, Verdict.UNSURE, reason=asks, blind=blind, question=propose_record(member, data))


def look(member: Member, record: Record) -> None:
    """Choose to see a case's answer without giving one."""
    with member.acting("review") as log:
        if not gate.may_see(member, record):
            gate.may_see(member, record, chosen=True)
            log.note("chose to see the answer to", record.name)


def why_not_rule(member: Member, record: Record) -> str:
    dissents = open_dissents(record)
    if not dissents:
        return "There is no dispute to settle."
    proposal = record.pending or record.approval
    parties = {review.reviewer_id for review in dissents} | (proposal.writer_ids if proposal else set())
    if member.user.pk in parties and not policy_of(member.oracle).team_of_one:
        return "A dispute is settled by a lead or reviewer who neither wrote the proposal nor dissented."
    return member.why_not("adjudicate")


def rule(member: Member, record: Record, dissent_ids: list[int], *, upheld: bool, reason: str) -> None:
    """Overruling approves nothing: it only lifts the block. Upholding takes nothing out of force."""
    reason = _stated(reason, "Give the reason for your ruling.")
    with member.acting("adjudicate") as log:
        record = current(record)
        require(why_not_rule(member, record))
        dissents = open_dissents(record)
        if sorted(review.pk for review in dissents) != sorted(dissent_ids) or not gate.may_see(member, record):
            raise Refused(MOVED_ON)
        Ruling.objects.bulk_create(
            Ruling(dissent=review, adjudicator=member.user, upheld=upheld, reason=reason) for review in dissents
        )
        log.note("upheld the dissent on" if upheld else "overruled the dissent on", record.name)
        against_the_change = any(review.proposal_id != record.approval_id for review in dissents)
        changing = record.pending is not None and record.pending.action != Action.CONFIRM
        if upheld and changing and against_the_change:
            record.round += 1
            drop_proposal(log, record, "rejected")
        elif upheld and not changing and record.kind not in SETTINGS:
            propose_ending(member, record, Action.SUSPEND, reason)
        settle(log, current(record))


def change_policy(member: Member, policy: Policy, note: str = "") -> Record:
    with member.acting("manage") as log:
        reviewers = member.oracle.grants.filter(role=Role.REVIEWER)
        able = (reviewers if policy.team_of_one else reviewers.exclude(user=member.user)).count()
        if able < policy.approvals:
            raise Refused(
                f"It needs {policy.approvals} who can review your proposals, and has {able}. Invite reviewers first."
            )
        record = set_policy(member, policy, note)
        if record.pending is None:
            apply_policy(log, member.oracle)
        return record
