"""Owning and discussing a finding or a split. A notice says who did what to which, and never what they said."""

from django.db.models import Q, QuerySet

from oracle_review.accounts.models import User
from oracle_review.comparisons import blindness
from oracle_review.comparisons.models import Split
from oracle_review.inbox.services import notify
from oracle_review.oracles.access import Member
from oracle_review.questions.services import add_comment, check_owner
from oracle_review.records import gate
from oracle_review.records.held_back import open_to
from oracle_review.runs.models import Finding
from oracle_review.triage.models import Thread
from oracle_review.web.refusals import require

Item = Finding | Split


def name_of(item: Item) -> str:
    return item.name if isinstance(item, Split) else f"finding {item.pk}"


def path_of(item: Item) -> str:
    return item.get_absolute_url() if isinstance(item, Split) else item.oracle.url("finding", item.pk)


def why_hidden(member: Member, item: Item) -> str:
    """Nothing, if they may see its answers and its discussion, and it is then noted that they have."""
    if isinstance(item, Split):
        return "" if blindness.may_see(member, item) else blindness.ANSWER_FIRST
    if item.record and not gate.may_see(member, item.record):
        return gate.ANSWER_FIRST
    return blindness.ANSWER_FIRST if blindness.split_behind(member, item.detail) else ""


def _is_held_back(item: Item) -> bool:
    return isinstance(item, Finding) and item.held_back


def _thread(item: Item) -> Thread:
    finding, split = (None, item) if isinstance(item, Split) else (item, None)
    return Thread.objects.get_or_create(finding=finding, split=split)[0]


def assign(member: Member, item: Item, owner: User | None) -> None:
    with member.acting("discuss") as log:
        check_owner(member, owner, held_back=_is_held_back(item))
        thread = _thread(item)
        if thread.owner != owner:
            thread.owner = owner
            thread.save()
            notify(member, [thread.owner_id], f"asked you to triage {name_of(item)}", path_of(item))
            log.note("set the owner of", name_of(item), owner=owner and owner.username)


def comment(member: Member, item: Item, text: str) -> None:
    with member.acting("discuss") as log:
        require(why_hidden(member, item))
        thread = _thread(item)
        following = {thread.owner_id, *thread.comments.values_list("author", flat=True)}
        if isinstance(item, Finding):
            following |= set(item.verdicts.values_list("author", flat=True))
        add_comment(
            member,
            log,
            thread.comments,
            text,
            name=name_of(item),
            path=path_of(item),
            following=following,
            held_back=_is_held_back(item),
        )


def owned_by(member: Member) -> QuerySet[Thread]:
    """Those of open findings, and of open splits that no record decides."""
    finding = Q(open_to(member, "finding"), finding__oracle=member.oracle, finding__status=Finding.Status.OPEN)
    split = Q(split__oracle=member.oracle, split__status=Split.Status.OPEN, split__decided_by="")
    return Thread.objects.filter(finding | split, owner=member.user)
