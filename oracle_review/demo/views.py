from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from oracle_review.accounts.models import User
from oracle_review.oracles.access import oracles_of
from oracle_review.web.pages import next_url


def _accounts(request: HttpRequest) -> QuerySet[User]:
    """Only someone who came in by the printed link may switch, and only among the demo's accounts."""
    may_switch = settings.DEMO and getattr(getattr(request, "user", None), "is_demo", False)
    return User.objects.filter(is_demo=True).order_by("pk") if may_switch else User.objects.none()


def demo_context(request: HttpRequest) -> dict[str, Any]:
    return {"demo": settings.DEMO, "demo_accounts": _accounts(request)}


@require_POST
def switch_account(request: HttpRequest) -> HttpResponse:
    user = get_object_or_404(_accounts(request), username=request.POST.get("account", "").replace("\x00", ""))
    login(request, user)
    wanted = next_url(request)
    is_outsider = wanted.startswith("/oracles/") and not any(
        wanted.startswith(oracle.url("overview")) for oracle in oracles_of(user)
    )
    return redirect("/" if is_outsider else wanted)
