from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.inbox.models import Notice, Subscription
from oracle_review.oracles.access import Member


def notify(member: Member, user_ids: Iterable[int | None], did: str, path: str) -> None:
    """Tell others what this member did. What they have not read yet is not said twice."""
    details = {"oracle": member.oracle, "text": f"{member.user.username} {did}", "path": path}
    told = set(Notice.objects.filter(is_read=False, **details).values_list("user", flat=True))
    others = set(filter(None, user_ids)) - told - {member.user.pk}
    Notice.objects.bulk_create(Notice(user_id=user_id, **details) for user_id in sorted(others))


def notices_of(user: User) -> QuerySet[Notice]:
    """Someone who has left an oracle hears no more of it."""
    return Notice.objects.filter(user=user, oracle__in=user.grants.values("oracle"))


def unread_count(user: User) -> int:
    any_at_all = Notice.objects.filter(user=user, is_read=False).exists()  # The usual answer, and a cheaper question.
    return notices_of(user).filter(is_read=False).count() if any_at_all else 0


def mark_read(notices: QuerySet[Notice]) -> None:
    unread = notices.filter(is_read=False)
    if unread.exists():
        unread.update(is_read=True)


def subscribe(user: User, address: str) -> None:
    """No address ends the digest."""
    with writing(INSTALLATION, user.username) as log:
        if address:
            first = {"address": address, "due": timezone.now()}
            Subscription.objects.update_or_create({"address": address}, first, user=user)
        else:
            Subscription.objects.filter(user=user).delete()
        log.note("asked for the digest" if address else "ended the digest")
