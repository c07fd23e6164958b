from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from oracle_review.accounts import services
from oracle_review.accounts.forms import AccountForm, TokenForm, oracle_titles
from oracle_review.accounts.models import Token, User
from oracle_review.web.pages import absolute_url, errors_into, form_page
from oracle_review.web.refusals import Refused


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = services.live_links(secret).first()
    if link is None:
        if request.user.is_authenticated:
            return redirect("home")
        raise Refused(services.SPENT_LINK)
    if link.user:
        services.spend_link(secret)
        login(request, link.user)
        return redirect("home")
    form = AccountForm(request.POST or None)
    if form.is_valid():
        with errors_into(form):
            login(request, services.register_operator(secret, form.save(commit=False)))
            return redirect("home")
    return form_page(request, "accounts/first.html", {"form": form})


def _reach(token: Token, titles: dict[str, str]) -> str:
    if token.oracle_ids is None:
        return "All your oracles"
    return ", ".join(title for key, title in titles.items() if token.reaches(key)) or "Only oracles that you have left"


def account(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), ""
    form, titles = TokenForm.from_request(request, user=user), oracle_titles(user)
    if form.is_valid():
        typed, form = form.cleaned_data, TokenForm(user=user)
        secret = services.issue_token(user, typed["name"], typed["scopes"], typed["oracles"], typed["days"])
    tokens = [(token, _reach(token, titles)) for token in user.tokens.filter(ended=None).order_by("-pk")]
    context = {"form": form, "secret": secret, "tokens": tokens, "api": absolute_url(request, "/api/v1/")}
    return render(request, "accounts/account.html", context)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user = signed_in(request)
    services.revoke_token(user, get_object_or_404(user.tokens, pk=token_id))
    messages.success(request, "The token no longer works.")
    return redirect("account")
