"""The daily email. It holds counts, names and links, and nothing that a case or source says."""

import logging
import smtplib
from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.dashboards.waiting import waiting_on
from oracle_review.inbox.mail import send_mail
from oracle_review.inbox.models import Subscription
from oracle_review.inbox.services import notices_of
from oracle_review.jobs.services import Lease, enqueue_unless_active

DIGEST_TASK = "send_digests"
EVERY, RETRY = timedelta(days=1), timedelta(hours=1)
NOTICES_LISTED = 20

logger = logging.getLogger(__name__)


def ask_for_digests() -> None:
    if settings.MAIL_URL and Subscription.objects.filter(due__lte=timezone.now()).exists():
        enqueue_unless_active(DIGEST_TASK)


def _digest(user: User) -> str:
    """Empty if there is nothing to say."""
    waiting, unread = waiting_on(user), notices_of(user).filter(is_read=False).select_related("oracle")
    notices = list(unread.order_by("-pk")[:NOTICES_LISTED])
    if not user.is_active or not (waiting or notices):
        return ""
    context = {
        "waiting": waiting,
        "notices": notices,
        "more": unread.count() - len(notices),
        "site": settings.PUBLIC_URL,
    }
    return render_to_string("inbox/digest.txt", context).strip() + "\n"


def send_digests(lease: Lease) -> None:
    """Each is claimed before it is sent, so that two workers never both send it."""
    now = timezone.now()
    for subscription in Subscription.objects.filter(due__lte=now).select_related("user"):
        same = Subscription.objects.filter(pk=subscription.pk)
        if not same.filter(due=subscription.due).update(due=now + RETRY):
            continue
        try:
            if body := _digest(subscription.user):
                send_mail(subscription.address, "What waits for you in Oracle Review", body)
        except (smtplib.SMTPException, OSError, ValueError) as error:
            logger.warning("A digest could not be sent, and will be tried again in an hour: %s", type(error).__name__)
        else:
            same.update(due=now + EVERY)
    lease.finish()
