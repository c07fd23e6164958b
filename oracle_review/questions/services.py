import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.db.models import QuerySet

from oracle_review.accounts.models import User
from oracle_review.history.services import Log
from oracle_review.inbox.services import notify
from oracle_review.oracles.access import CONTRIBUTORS, Member
from oracle_review.questions.models import Assignment, Comment
from oracle_review.records import gate
from oracle_review.records.held_back import cleared_ids
from oracle_review.records.models import CONTRACT, Action, Outcome, Record
from oracle_review.records.reading import contract_in, setting
from oracle_review.records.services import propose_contract, propose_ending, propose_record
from oracle_review.web.refusals import Refused
from rules import shapes
from rules.errors import InputError, within

_MENTION = re.compile(r"(?<!\w)@([\w.@+-]{0,150}\w)")


def possible_owners(member: Member) -> QuerySet[User]:
    holders = member.oracle.grants.filter(role__in=CONTRIBUTORS).values("user")
    return User.objects.filter(pk__in=holders).order_by("username")


def check_owner(member: Member, owner: User | None, *, held_back: bool) -> None:
    if owner and held_back and owner.pk not in cleared_ids(member.oracle):
        raise InputError("this is held back, so choose a lead or a reviewer", "owner")
    if owner and not possible_owners(member).filter(pk=owner.pk).exists():
        raise InputError("choose a lead, reviewer or engineer of this oracle", "owner")


def followers(record: Record) -> set[int | None]:
    """Those who wrote it, discussed it or own it."""
    return {
        *record.proposals.values_list("author", flat=True),
        *record.comments.values_list("author", flat=True),
        *Assignment.objects.filter(question=record).values_list("owner", flat=True),
    }


def assign(member: Member, question: Record, owner: User | None, due: date | None) -> None:
    with member.acting("discuss") as log:
        check_owner(member, owner, held_back=question.held_back)
        assignment, _ = Assignment.objects.get_or_create(question=question)
        if (assignment.owner, assignment.due) == (owner, due):
            return
        did = f"asked you to settle {question.name}" + (f" by {due.day} {due:%B %Y}" if due else "")
        notify(member, [owner.pk] if owner else [], did, question.get_absolute_url())
        assignment.owner, assignment.due = owner, due
        assignment.save()
        log.note("set the owner and due date of", question.name, owner=owner and owner.username, due=due and str(due))


def comments_on(member: Member, record: Record) -> list[Comment]:
    """For a member whom the gate has let through. A comment may hint at an answer that a case does not have yet."""
    comments = list(record.comments.select_related("author").order_by("pk"))
    if record.kind == "case" and any(comment.author_id != member.user.pk for comment in comments):
        gate.note_seen(member.user, [record.pk])
    return comments


def add_comment(
    member: Member,
    log: Log,
    comments: Any,
    text: str,
    *,
    name: str,
    path: str,
    following: set[int | None],
    held_back: bool,
) -> None:
    """Add to the related `comments` of whatever is called `name`, and tell those who follow it or are mentioned."""
    with within("text"):
        if not (text := shapes.prose(text)):
            raise InputError("write something first")
    last = comments.order_by("pk").last()
    if last and (last.author_id, last.text) == (member.user.pk, text):
        return  # A double click.
    named = set(_MENTION.findall(text.lower()))
    grants = member.oracle.grants.select_related("user")
    mentioned = {grant.user_id for grant in grants if grant.user.username.lower() in named}
    if held_back:
        cleared = cleared_ids(member.oracle)
        mentioned, following = mentioned & cleared, following & cleared
    notify(member, mentioned, f"mentioned you on {name}", path)
    notify(member, following - mentioned, f"commented on {name}", path)
    log.note("commented on", name, comment=comments.create(author=member.user, text=text).pk)


def comment(member: Member, record: Record, text: str) -> None:
    with member.acting("discuss") as log:
        if not gate.may_see(member, record):
            raise Refused(gate.ANSWER_FIRST)
        path = record.get_absolute_url()
        add_comment(
            member,
            log,
            record.comments,
            text,
            name=record.name,
            path=path,
            following=followers(record),
            held_back=record.held_back,
        )


def _clarify(member: Member, name: str, meaning: str, note: str) -> Record:
    record = setting(member.oracle, CONTRACT)
    assert record is not None
    if record.pending:
        raise Refused("A change to the contract already awaits review. That must be settled first.")
    contract = contract_in(record.shown)
    side = "inputs" if name in contract.inputs else "outputs"
    fields = getattr(contract, side) | {name: replace(contract.fields[name], meaning=shapes.prose(meaning))}
    return propose_contract(member, replace(contract, **{side: fields}), after=record.latest_id, note=note)


def propose_answer(
    member: Member,
    question: Record,
    note: str,
    *,
    records: Sequence[Record] = (),
    meaning: tuple[str, str] | None = None,
    unspecified: bool = False,
) -> Record:
    """`meaning` is a field's name and its new meaning. Gives the first thing that must now be reviewed."""
    if not (records or meaning or unspecified):
        raise InputError("Choose an outcome: new records, a clarified meaning, or deliberately unspecified.")
    if question.held_back and (meaning or (unspecified and "covers" in question.shown.data)):
        raise InputError("That would show this held-back question to engineers. Make it visible first.")
    with member.acting("propose"):
        effects, asked = list(records), question.shown.data
        if meaning:
            effects.append(_clarify(member, *meaning, note))
        if unspecified and "covers" in asked:
            region = {key: asked[key] for key in ("covers", "cites", "basis") if key in asked}
            grounds = {"kind": "unspecified", "because": note, "origin": member.as_origin}
            effects.append(propose_record(member, region | grounds))
        outcome = Outcome.CLARIFIED if meaning else Outcome.UNSPECIFIED if unspecified else Outcome.RECORDS
        propose_ending(
            member, question, Action.ANSWER, note, effects, outcome=outcome, clarifies=meaning[0] if meaning else ""
        )
        notify(member, followers(question), f"proposed an answer to {question.name}", question.get_absolute_url())
        return next((record for record in effects if record.pending_id), question)
