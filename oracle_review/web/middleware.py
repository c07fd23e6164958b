import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.web.pages import is_htmx, refusal_page
from oracle_review.web.refusals import Refused
from rules.errors import InputError

CONTENT_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
logger = logging.getLogger(__name__)


def log_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        start, response = time.monotonic(), get_response(request)
        if logger.isEnabledFor(logging.INFO):
            match = request.resolver_match
            facts = {
                "method": request.method,
                "route": match and match.route,  # The pattern: the path itself may hold a secret, or a record's name.
                "oracle": match and str(match.kwargs.get("oracle_id", "")),
                "account": getattr(getattr(request, "user", None), "pk", None),
                "address": request.META.get("REMOTE_ADDR"),
                "status": response.status_code,
                "milliseconds": round(1000 * (time.monotonic() - start)),
            }
            logger.info("A request was answered", extra={"facts": facts})
        return response

    return middleware


class PageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if is_htmx(request) and response.status_code == 302:
            # An expired sign-in must not swap the sign-in page into part of another.
            response = HttpResponseClientRefresh()
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        add_never_cache_headers(response)  # A cached page would show an answer without passing the gate.
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_page(request, error) if isinstance(error, Refused | InputError) else None
