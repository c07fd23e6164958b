from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.accounts.models import Scope, SignInLink, Token, User
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.web.refusals import Refused
from rules.canonical import present, sha256

USE_NOTED_EVERY = timedelta(minutes=1)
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


def issue_token(
    user: User,
    name: str,
    scopes: Collection[str] = tuple(Scope.values),
    oracle_ids: Collection[object] | None = None,
    days: int | None = None,
    agent: str = "",
) -> str:
    token = Token(
        user=user,
        name=name,
        agent=agent,
        scopes=[scope for scope in Scope.values if scope in (Scope.READ, *scopes)],
        oracle_ids=None if oracle_ids is None else sorted(map(str, oracle_ids)),
        expires=None if days is None else timezone.now() + timedelta(days=days),
    )
    with writing(INSTALLATION, user.username) as log:
        log.note("made a token", name, scopes=token.scopes, oracles=token.oracle_ids, days=days, **present(agent=agent))
        return token.issue("orv_")


def revoke_token(user: User, token: Token) -> None:
    with writing(INSTALLATION, user.username) as log:
        if user.tokens.filter(pk=token.pk, ended=None).update(ended=timezone.now()):
            log.note("revoked a token", token.name)


def note_use(token: Token) -> None:
    """Only now and then, so that a script that reads does not make every request a write."""
    now = timezone.now()
    if token.last_used is None or now - token.last_used >= USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used=now)


def token_for(secret: str) -> Token | None:
    """It may have expired, which its holder should be told."""
    tokens = Token.objects.select_related("user").filter(digest=sha256(secret), ended=None, user__is_active=True)
    return (tokens if settings.DEMO else tokens.exclude(user__is_demo=True)).first()
