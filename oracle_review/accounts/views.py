import json
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from oracle_review.accounts import services
from oracle_review.accounts.forms import AccountForm, AgentTokenForm, TokenForm, oracle_titles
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


def _mcp_configuration(request: HttpRequest, oracle_id: str, secret: str) -> str:
    arguments = ["mcp", "--server", absolute_url(request, "/").rstrip("/"), "--oracle", oracle_id]
    server = {"command": "oracle-review", "args": arguments, "env": {"ORACLE_REVIEW_TOKEN": secret}}
    return json.dumps({"mcpServers": {"oracle-review": server}}, indent=2)


def _account_page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = signed_in(request)
    titles = oracle_titles(user)
    context = {
        "form": TokenForm(user=user),
        "agent_form": AgentTokenForm(user=user) if titles else None,
        "tokens": [(token, _reach(token, titles)) for token in user.tokens.filter(ended=None).order_by("-pk")],
        "api": absolute_url(request, "/api/v1/"),
    }
    return render(request, "accounts/account.html", context | shown)


def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if "agent-model" in request.POST:
        return _make_agents_token(request, user)
    form = TokenForm.from_request(request, user=user)
    if not form.is_valid():
        return _account_page(request, form=form)
    typed = form.cleaned_data
    secret = services.issue_token(user, typed["name"], typed["scopes"], typed["oracles"], typed["days"])
    return _account_page(request, secret=secret)


def _make_agents_token(request: HttpRequest, user: User) -> HttpResponse:
    form = AgentTokenForm.from_request(request, user=user)
    if not form.is_valid():
        return _account_page(request, agent_form=form)
    model, oracle_id, days = (form.cleaned_data[name] for name in ("model", "oracle", "days"))
    secret = services.issue_token(user, model, oracle_ids=[oracle_id], days=days, agent=model)
    return _account_page(request, configuration=_mcp_configuration(request, oracle_id, secret))


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user = signed_in(request)
    services.revoke_token(user, get_object_or_404(user.tokens, pk=token_id))
    messages.success(request, "The token no longer works.")
    return redirect("account")
