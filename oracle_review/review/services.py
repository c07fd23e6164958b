"""What a reviewer or adjudicator can do."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from oracle_review.inbox.services import notify
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.questions.models import Hold
from oracle_review.records import gate
from oracle_review.records.footing import OUTSIDE, why_it_must_wait
from oracle_review.records.models import POLICY, SETTINGS, SOURCE, Action, Proposal, Record, Sample, Sampling
from oracle_review.records.moving import Mover, move_quotes, moves_of, why_it_cannot_move
from oracle_review.records.reading import context_of, policy_of
from oracle_review.records.services import current, drop_proposal, propose_ending, propose_record, set_policy
from oracle_review.review.answers import agrees, is_blind, read_answer
from oracle_review.review.completing import additions_to, complete
from oracle_review.review.deciding import (
    apply_policy,
    is_unanswered,
    missing_grounds,
    open_dissents,
    release_holds,
    reviews_of,
    settle,
)
from oracle_review.review.examples import examples_of
from oracle_review.review.models import Review, Ruling, Verdict
from oracle_review.review.sitting import MOVED_ON, Sitting
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.canonical import present
from rules.errors import InputError, within
from rules.oracle.standing import Policy


def why_not_review(member: Member, proposal: Proposal) -> str:
    if reason := member.why_not("review"):
        return reason
    if member.user.pk in proposal.writer_ids and not policy_of(member.oracle).team_of_one:
        return "You wrote or uploaded this, so another reviewer must approve it."
    return ""


@contextmanager
def _reviewing(member: Member, proposal: Proposal) -> Iterator[Sitting]:
    with member.acting("review") as log:
        require(why_not_review(member, proposal))
        record = current(proposal.record)
        held = record.pending if record.pending_id == proposal.pk else record.approval
        yield Sitting(member, log, record, held if held and held == proposal else proposal, reviews_of(record))


def is_drawn(record: Record) -> bool:
    """It is in a sample that is being answered, where only a blind answer counts."""
    open_samples = Sample.objects.filter(status=Sample.Status.OPEN)
    return record.sampling == Sampling.DRAWN and open_samples.filter(batch=record.batch_id).exists()


def answer(member: Member, proposal: Proposal, expect: Any) -> Review:
    """Answer a case before seeing what it expects. Another answer than its own is a dissent from that moment."""
    with _reviewing(member, proposal) as sitting:
        sitting.require_current()
        if sitting.record.kind != "case" or is_unanswered(proposal) or proposal.ends_the_record:
            raise Refused("There is no expected answer here to compare yours with.")
        require(why_it_must_wait(proposal))
        if not expect:
            raise InputError("Give your answer first.")
        own, written = read_answer(proposal, expect)
        last = sitting.own[-1] if sitting.own else None
        if last and last.answer == written["answer"] and not last.is_undone:
            return last
        verdict = Verdict.MATCHED if agrees(proposal, own) else Verdict.DIFFERED
        return sitting.save(verdict, blind=is_blind(sitting), **written)


def approve(
    member: Member,
    proposal: Proposal,
    grounds: dict[str, Any] | None = None,
    expect: Any = None,
    *,
    moves_seen: Collection[str] = (),
    signed_off: bool = False,
) -> Review:
    """`grounds` supplies a missing reason or passage, and `expect` the answer to a case that has none.

    `moves_seen` has the token of each changed passage that was shown beside its successor. `signed_off` says that the
    new text of a source's revision was read.
    """
    # Before the lock, since it may call the solver. The proposal is replaced if what it was tried against changes.
    if proposal.record.kind == SOURCE and proposal.revision.data.get("added") and not signed_off:
        raise InputError("Read the new text and sign it off, since it may undo a passage that nobody touched.")
    if proposal.record.kind != "case":
        require(why_not_review(member, proposal))
        examples = examples_of(proposal, context_of(member.oracle))
        require(examples.fault if examples else "")
    with _reviewing(member, proposal) as sitting:
        details: dict[str, Any] = read_answer(proposal, expect)[1] if is_unanswered(proposal) else {}
        if repeat := sitting.repeat_of(Verdict.APPROVED, answer=details.get("answer", "")):
            return repeat
        sitting.require_current()
        require(why_it_must_wait(proposal))
        additions = additions_to(proposal, grounds or {})
        if is_unanswered(proposal):
            details["blind"] = is_blind(sitting) and member.user.pk not in proposal.writer_ids
            additions |= {"expect": expect, "origin": member.as_origin}
        else:
            details |= _how_it_was_answered(sitting)
        _move_quotes(sitting, moves_seen)
        incomplete = sitting.proposal
        if additions:
            complete(sitting, additions)
        _require_its_period(sitting)
        if missing := missing_grounds(sitting.proposal):
            raise InputError(f"An approved record needs {' and '.join(missing)}.")
        return sitting.save(Verdict.APPROVED, completed=incomplete if additions else None, **details)


def _move_quotes(sitting: Sitting, seen: Collection[str]) -> None:
    if sitting.record.kind == POLICY or sitting.proposal.pk != sitting.record.pending_id:
        return
    context = context_of(sitting.member.oracle)
    if moves := moves_of(context, sitting.proposal):
        require(why_it_cannot_move(moves))
        require("" if {move.token for move in moves} <= set(seen) else MOVED_ON)
        move_quotes(sitting.log, Mover(context), [sitting.record], sitting.member.user)
        sitting.record = current(sitting.record)
        sitting.proposal = sitting.record.pending or sitting.proposal


def _require_its_period(sitting: Sitting) -> None:
    proposal = sitting.proposal
    if sitting.record.kind == "case" and not proposal.ends_the_record:
        require(OUTSIDE if context_of(sitting.member.oracle).is_outside_its_period(proposal.revision) else "")


def _how_it_was_answered(sitting: Sitting) -> dict[str, bool]:
    verdicts = {review.verdict for review in sitting.own}
    matched_blind = any(review.verdict == Verdict.MATCHED and review.blind for review in sitting.own)
    if not matched_blind and is_drawn(sitting.record):
        raise Refused("This case was drawn for a sample, so only someone who answers it blind can approve it.")
    if not matched_blind and not gate.may_see(sitting.member, sitting.record):
        raise Refused("Answer the case first, or choose to look at its answer.")
    return {
        "blind": matched_blind and verdicts <= {Verdict.MATCHED, Verdict.UNSURE},
        "slipped": Verdict.DIFFERED in verdicts,
    }


def _stated(reason: str, prompt: str) -> str:
    with within("reason"):
        if not shapes.prose(reason):
            raise InputError(prompt)
        return shapes.prose(reason)


def dissent(member: Member, proposal: Proposal, verdict: str, reason: str) -> Review:
    reason = _stated(reason, "Say what is wrong, so that the writer can put it right.")
    with _reviewing(member, proposal) as sitting:
        sitting.require_current()
        return sitting.repeat_of(verdict, reason) or sitting.save(verdict, reason=reason)


def cannot_tell(member: Member, proposal: Proposal, asks: str, cites: list[Any]) -> Review:
    """A reviewer who does not know has raised a question. That neither approves nor blocks anything."""
    asks = _stated(asks, "Say what the source leaves unclear.")
    with _reviewing(member, proposal) as sitting:
        sitting.require_current()
        if repeat := sitting.repeat_of(Verdict.UNSURE, asks):
            return repeat
        record = sitting.record
        is_telling = record.kind == "case" and gate.has_seen(member.user, record)
        data = present(
            kind="question",
            asks=asks,
            because=f"Raised while reviewing {'a case' if is_telling else record.name}.",
            cites=cites or (record.kind != "case" and proposal.revision.data.get("cites")),  # A case's is a hint.
            origin=member.as_origin,
        )
        question = propose_record(member, data, held_back=record.held_back)
        Hold.objects.create(question=question, record=record, is_telling=is_telling)
        notify(member, proposal.writer_ids, f"raised a question about {record.name}", question.get_absolute_url())
        blind = record.kind == "case" and not is_telling
        return sitting.save(Verdict.UNSURE, reason=asks, blind=blind, question=question)


def why_not_look(record: Record) -> str:
    return "This case was drawn for a sample, so it must be answered blind." if is_drawn(record) else ""


def look(member: Member, record: Record) -> None:
    """Choose to see a case's answer without giving one."""
    with member.acting("review") as log:
        if not gate.may_see(member, record):
            require(why_not_look(current(record)))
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
        parties = {review.reviewer_id for review in dissents} | dissents[0].proposal.writer_ids
        notify(member, parties, f"ruled on the dispute over {record.name}", record.get_absolute_url())
        against_the_change = any(not record.is_approved_by(review.proposal) for review in dissents)
        changing = record.pending is not None and record.pending.action != Action.CONFIRM
        if upheld and changing and against_the_change:
            record.round += 1
            drop_proposal(log, record, "rejected")
            release_holds(log, record)
        elif upheld and not changing and record.kind not in SETTINGS:
            propose_ending(member, record, Action.SUSPEND, reason)
        settle(log, current(record))


def change_policy(member: Member, policy: Policy, note: str = "") -> Record:
    with member.acting("manage") as log:
        if policy.sample and not policy.blind:
            raise InputError("a sample is answered blind, so it needs blind answers too", "sample")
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
