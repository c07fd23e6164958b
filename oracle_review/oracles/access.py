"""Who is acting on which oracle, and what their roles let them do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from oracle_review.accounts.models import Scope, Token, User
from oracle_review.accounts.views import signed_in
from oracle_review.history.services import Log, writing
from oracle_review.oracles.kinds import why_not_open
from oracle_review.oracles.models import Grant, Oracle, Role
from oracle_review.web.refusals import require

CONTRIBUTORS = (Role.LEAD, Role.REVIEWER, Role.ENGINEER)
SEEING_HELD_BACK = (Role.LEAD, Role.REVIEWER)
# Each action's roles, its name in a refusal, and the scope that a token needs for it. With None, no token may.
ACTIONS = {
    "propose": (CONTRIBUTORS, "propose a change", Scope.PROPOSE),
    "review": ((Role.REVIEWER,), "review", None),
    "adjudicate": ((Role.LEAD, Role.REVIEWER), "settle a dispute", None),
    "hold_back": (SEEING_HELD_BACK, "hold a case back, or make one visible", None),
    "discuss": (CONTRIBUTORS, "comment, or give a question an owner", None),
    "triage": (CONTRIBUTORS, "triage", None),
    "run": ((Role.LEAD, Role.ENGINEER), "submit or run a candidate", Scope.RUN),
    "release": ((Role.LEAD, Role.ENGINEER), "make a release", None),
    "manage": ((Role.LEAD,), "change the people or the policy", None),
}


@dataclass(frozen=True)
class Member:
    user: User
    oracle: Oracle
    roles: frozenset[str]
    token: str = ""  # Its name, where they act through one.
    scopes: frozenset[str] = frozenset(Scope.values)  # Of that token.
    agent: str = ""  # The model that holds that token, if it is an agent's.

    @property
    def name(self) -> str:
        return f"{self.user.username} (token {self.token})" if self.token else self.user.username

    @property
    def as_origin(self) -> dict[str, str]:
        return {"kind": "person", "name": self.user.username}

    @property
    def sees_held_back(self) -> bool:
        """Never a token, whoever owns it: an agent may be holding it."""
        return not self.token and not self.roles.isdisjoint(SEEING_HELD_BACK)

    @property
    def role_names(self) -> list[str]:
        return [role for role in Role.values if role in self.roles]

    def why_not(self, action: str) -> str:
        roles, words, scope = ACTIONS[action]
        if self.token and scope is None:
            return f"A token cannot {words}; a person must do that in the browser."
        if self.roles.isdisjoint(roles):
            return f"Only a {' or '.join(roles)} can {words}. A lead can give you that role."
        if self.token and scope not in self.scopes:
            return f"This token lacks the scope “{scope}”. Make one that has it, on your account's page."
        return ""

    @property
    def may(self) -> dict[str, bool]:
        return {action: not self.why_not(action) for action in ACTIONS}

    @contextmanager
    def acting(self, action: str) -> Iterator[Log]:
        """Take the oracle's lock, if this member's roles, as they are once it is held, allow the action."""
        with writing(self.oracle.pk, self.name) as log:
            roles = self.oracle.grants.filter(user=self.user).values_list("role", flat=True)
            require(replace(self, roles=frozenset(roles)).why_not(action))
            yield log


def oracles_of(user: User) -> QuerySet[Oracle]:
    return Oracle.objects.filter(pk__in=user.grants.values("oracle")).order_by("title", "pk")


def member_of(user: User, oracle_id: UUID, token: str = "") -> Member:
    """An outsider gets the same 404 as for an oracle that does not exist."""
    grants = list(Grant.objects.filter(user=user, oracle_id=oracle_id).select_related("oracle"))
    if not grants:
        raise Http404
    return Member(user, grants[0].oracle, frozenset(grant.role for grant in grants), token)


def oracles_within_reach(token: Token) -> QuerySet[Oracle]:
    oracles = oracles_of(token.user)
    return oracles if token.oracle_ids is None else oracles.filter(pk__in=token.oracle_ids)


def member_by_token(token: Token, oracle_id: UUID) -> Member:
    """To a token, an oracle that it was not made for does not exist."""
    if not token.reaches(oracle_id):
        raise Http404
    return replace(member_of(token.user, oracle_id, token.name), scopes=frozenset(token.scopes), agent=token.agent)


def memberships(user: User) -> list[Member]:
    return [member_of(user, oracle.pk) for oracle in oracles_of(user)]


def member_view(action: str = "") -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Every page within an oracle loads it through this."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def wrapper(request: HttpRequest, oracle_id: UUID, **arguments: Any) -> HttpResponse:
            member = member_of(signed_in(request), oracle_id)
            request.member = member  # type: ignore[attr-defined]
            require(why_not_open(member.oracle, request))
            if action:
                require(member.why_not(action))
            return view(request, member, **arguments)

        return wrapper

    return decorate
