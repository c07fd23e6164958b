from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.accounts.models import SignInLink, Token, User
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.web.refusals import Refused
from rules.canonical import sha256

SPENT_LINK = "This link has been used or replaced. Sign in with your password, or restart the server for a new link."


def has_operator() -> bool:
    return User.objects.filter(is_operator=True, is_demo=False).exists()


def issue_sign_in_link(user: User | None) -> str:
    """Only the newest link works."""
    with writing(INSTALLATION, "the server") as log:
        SignInLink.objects.filter(ended=None).update(ended=timezone.now())
        log.note("printed a sign-in link", user.username if user else "the first account")
        return SignInLink(user=user).issue()


def live_links(secret: str) -> QuerySet[SignInLink]:
    links = SignInLink.objects.filter(digest=sha256(secret), ended=None)
    return links if settings.DEMO else links.exclude(user__is_demo=True)


def spend_link(secret: str) -> None:
    with writing(INSTALLATION, "the server") as log:
        if not live_links(secret).update(ended=timezone.now()):
            raise Refused(SPENT_LINK)
        log.note("accepted a sign-in link")


def register(user: User) -> User:
    with writing(INSTALLATION, user.username) as log:
        if User.objects.filter(username__iexact=user.username).exists():
            raise Refused("Someone has just taken that name; choose another.")
        user.save()
        log.note("created an account", operator=user.is_operator)
    return user


def register_operator(secret: str, user: User) -> User:
    with writing(INSTALLATION, user.username):
        spend_link(secret)
        user.is_operator = True
        return register(user)


def issue_token(user: User, name: str) -> str:
    with writing(INSTALLATION, user.username) as log:
        log.note("made a token", name)
        return Token(user=user, name=name).issue("orv_")


def revoke_token(user: User, token: Token) -> None:
    with writing(INSTALLATION, user.username) as log:
        if user.tokens.filter(pk=token.pk, ended=None).update(ended=timezone.now()):
            log.note("revoked a token", token.name)


def token_for(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(digest=sha256(secret), ended=None, user__is_active=True)
    return (tokens if settings.DEMO else tokens.exclude(user__is_demo=True)).first()
