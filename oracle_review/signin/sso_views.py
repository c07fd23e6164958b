"""Signing in through the provider, joining by invitation with it, and connecting an account to it."""

import re

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.views.decorators.http import require_GET

from oracle_review.accounts.models import User
from oracle_review.accounts.views import signed_in
from oracle_review.oracles.models import Invitation
from oracle_review.oracles.services import find_invitation
from oracle_review.signin import identities, provider
from oracle_review.signin.forms import ConfirmingForm, NameForm
from oracle_review.signin.provider import Claims
from oracle_review.web.pages import errors_into, form_page, local_path
from oracle_review.web.refusals import Refused

SIGN_IN_SECONDS = 12 * 3600  # After that the provider is asked again, so someone it has turned away is soon out.
_NEXT, _CLAIMS = "sso-next", "sso-claims"
NO_ACCOUNT = """Your organisation knows you, but no account here is connected to that sign-on.
If you have an account, sign in with its password and connect it on its page.
Otherwise, ask an oracle's lead for an invitation link."""


def _sign_in(request: HttpRequest, user: User) -> None:
    if not user.is_active:
        raise Refused("This account has been deactivated. Ask the operator.")
    login(request, user)
    request.session.pop(_CLAIMS, None)
    request.session.set_expiry(SIGN_IN_SECONDS)


def _invitation(request: HttpRequest) -> Invitation:
    """The one whose page sent them to the provider."""
    try:
        match = resolve(request.session.get(_NEXT, "/"))
    except Resolver404:
        raise Refused(NO_ACCOUNT) from None
    if match.url_name != "invitation":
        raise Refused(NO_ACCOUNT)
    return find_invitation(match.kwargs["secret"])


def _claims(request: HttpRequest) -> Claims:
    if _CLAIMS not in request.session:
        raise Refused("This page follows single sign-on. Start again from the sign-in page.")
    return Claims(*request.session[_CLAIMS])


@login_not_required
@require_GET  # A link, since the content policy keeps a form from leading to another site.
def start(request: HttpRequest) -> HttpResponse:
    request.session[_NEXT] = local_path(request.GET.get("next", ""))
    return provider.send_away(request)


@login_not_required
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    claims = provider.who_returned(request)
    user = identities.account_of(claims)
    if user and not request.user.is_authenticated:
        _sign_in(request, user)
    if user and user == request.user:
        return redirect(request.session.pop(_NEXT, "/"))
    if not request.user.is_authenticated:
        _invitation(request)
    request.session[_CLAIMS] = list(claims)
    return redirect("sso-connect" if request.user.is_authenticated else "sso-join")


def connect(request: HttpRequest) -> HttpResponse:
    user, claims, form = signed_in(request), _claims(request), ConfirmingForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            identities.connect(user, claims)
            _sign_in(request, User.objects.get(pk=user.pk))
            messages.success(request, "From now on, sign in with single sign-on.")
            return redirect("account")
    return form_page(request, "signin/connect.html", {"form": form, "claims": claims})


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    claims, invitation = _claims(request), _invitation(request)
    suggested = re.sub(r"[^\w@.+-]+", ".", claims.name).strip(".")[:150]
    form = NameForm(request.POST if request.method == "POST" else None, initial={"username": suggested})
    if form.is_valid():
        with errors_into(form):
            identities.join(invitation, user := form.save(commit=False), claims)
            _sign_in(request, user)
            return redirect(invitation.first_page)
    return form_page(request, "signin/join.html", {"form": form, "invitation": invitation})
