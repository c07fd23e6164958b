"""PostgreSQL can store or look up neither NUL nor half of a surrogate pair, so no view is ever given one."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from oracle_review.web.pages import refusal_page
from rules.errors import InputError, shorten, within
from rules.shapes import storable
from rules.wording import escaped


def require_storable(fields: QueryDict) -> None:
    for name, values in fields.lists():
        with within(escaped(shorten(name))):
            storable("".join([name, *(value for value in values if isinstance(value, str))]))


class UnstorableTextMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            with within("the address"):
                storable(request.path)
                require_storable(request.GET)
        except InputError as error:
            return HttpResponse(str(error), status=400, content_type="text/plain; charset=utf-8")
        return None

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if getattr(view, "csrf_exempt", False):  # The API, which reads a body only once it knows the caller.
            return None
        try:
            require_storable(request.POST)
        except InputError as error:
            return refusal_page(request, error)
        return None
