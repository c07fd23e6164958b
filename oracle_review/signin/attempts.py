"""The limit on wrong passwords. It is kept in the database, so that it holds across web processes."""

import logging
import math
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from ipaddress import ip_address

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from oracle_review.history.services import INSTALLATION, writing
from oracle_review.signin.models import Attempt
from oracle_review.web.refusals import Refused
from rules.wording import counted

WINDOW = timedelta(minutes=15)
MOST_FOR_A_NAME, MOST_FROM_AN_ADDRESS = 10, 100
logger = logging.getLogger(__name__)


def _digest(text: str) -> str:
    return salted_hmac(__name__, unicodedata.normalize("NFKC", text).casefold(), algorithm="sha256").hexdigest()


def _address(request: HttpRequest) -> str:
    """Empty for loopback, which is everybody where a proxy does not say who is behind it."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        return "" if ip_address(address).is_loopback else _digest(address)
    except ValueError:
        return ""


def _refuse_past(most: int, attempts: QuerySet[Attempt]) -> None:
    if oldest := attempts.order_by("-at")[most - 1 : most].first():
        wait = counted(math.ceil((oldest.at + WINDOW - timezone.now()) / timedelta(minutes=1)), "minute")
        logger.warning("A sign-in was refused after %s wrong passwords", most)
        raise Refused(f"Too many wrong passwords. Try again in {wait}, or have your password reset.")


@contextmanager
def trying_a_password(request: HttpRequest, name: str) -> Iterator[None]:
    """It counts as wrong until the block ends without an error, so that guesses sent together are all counted."""
    attempt = Attempt(name=_digest(name), address=_address(request))
    with writing(INSTALLATION, "the server"):
        Attempt.objects.filter(at__lte=timezone.now() - WINDOW).delete()
        _refuse_past(MOST_FOR_A_NAME, Attempt.objects.filter(name=attempt.name))
        if attempt.address:
            _refuse_past(MOST_FROM_AN_ADDRESS, Attempt.objects.filter(address=attempt.address))
        attempt.save()
    yield
    forgive(name)


def forgive(name: str) -> None:
    Attempt.objects.filter(name=_digest(name)).delete()
