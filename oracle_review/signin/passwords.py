"""Changing and resetting a password. No page lets one person set another's, since they could then review as them."""

import logging
import smtplib
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.inbox.mail import send_mail
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.signin.attempts import forgive
from oracle_review.signin.models import Identity, ResetLink, ResetRequest
from oracle_review.web.refusals import Refused
from rules.canonical import sha256

RESET_TASK = "send_reset_link"
LINK_LASTS, BETWEEN_MAILS = timedelta(hours=1), timedelta(minutes=5)
SPENT_LINK = "This link has been used, replaced or is over an hour old. Ask for another on the sign-in page."
logger = logging.getLogger(__name__)


def can_mail_links() -> bool:
    """The link's address is never taken from a request, whose sender could choose it."""
    return bool(settings.MAIL_URL and settings.PUBLIC_URL)


def end_links(user: User) -> None:
    user.reset_links.filter(ended=None).update(ended=timezone.now())


def issue_link(user: User, actor: str) -> str:
    """The path of a page that sets the password. Only the newest works."""
    with writing(INSTALLATION, actor) as log:
        end_links(user)
        log.note("made a link to reset the password of", user.username)
        return reverse("reset-password", args=[ResetLink(user=user).issue()])


def ask_for_mail(name_or_address: str) -> None:
    named = Q(username__iexact=name_or_address) | Q(email__iexact=name_or_address)
    with writing(INSTALLATION, "the server"):
        recent = ResetRequest.objects.filter(job__created__gt=timezone.now() - BETWEEN_MAILS).values("user")
        for user in User.objects.filter(named, is_active=True, identity=None).exclude(email="").exclude(pk__in=recent):
            ResetRequest.objects.create(user=user, job=enqueue(RESET_TASK))


def send_link(lease: Lease) -> None:
    user = ResetRequest.objects.get(job=lease.job).user
    if user.email and user.is_active and not Identity.objects.filter(user=user).exists():
        context = {"name": user.username, "link": settings.PUBLIC_URL + issue_link(user, "the server")}
        try:
            send_mail(user.email, "Reset your Oracle Review password", render_to_string("signin/reset.txt", context))
        except (smtplib.SMTPException, OSError, ValueError) as error:
            logger.warning("A link to reset a password could not be sent: %s", type(error).__name__)
            raise Refused("The mail server did not take the message.") from None
    lease.finish()


def live_links(secret: str) -> QuerySet[ResetLink]:
    fresh = ResetLink.objects.filter(ended=None, created__gt=timezone.now() - LINK_LASTS)
    return fresh.filter(digest=sha256(secret), user__is_active=True)


def change_password(user: User) -> None:
    """Store the one that a form has set. It ends the account's other sign-ins, and its single sign-on."""
    with writing(INSTALLATION, user.username) as log:
        user.save(update_fields=["password"])
        Identity.objects.filter(user=user).delete()
        end_links(user)
        forgive(user.username)
        log.note("set a new password")


def reset_password(secret: str, user: User) -> None:
    with writing(INSTALLATION, user.username):
        if not live_links(secret).exists():
            raise Refused(SPENT_LINK)
        change_password(user)


def set_address(user: User, address: str) -> None:
    with writing(INSTALLATION, user.username) as log:
        User.objects.filter(pk=user.pk).update(email=address)
        end_links(user)
        log.note("set an address for password resets" if address else "removed their address for password resets")
