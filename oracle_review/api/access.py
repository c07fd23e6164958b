"""Who is calling the API, and how refusals reach them."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.accounts.models import Token, User
from oracle_review.accounts.services import note_use, token_for
from oracle_review.api.agents import why_not_for_agent
from oracle_review.web.refusals import Refused, require
from rules.errors import InputError


class TokenAuthentication(BaseAuthentication):
    """Only tokens: a browser's session is never enough."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        token = token_for(secret.strip())
        if token is None:
            raise exceptions.AuthenticationFailed("This token is unknown or has been revoked.")
        if token.has_expired:
            raise exceptions.AuthenticationFailed(
                f"This token expired on {token.expires:%Y-%m-%d}. Make another on your account's page."
            )
        note_use(token)
        if token.agent:  # Here, so that no view can be reached with the token and forget to ask.
            require(why_not_for_agent(getattr(request.resolver_match, "url_name", None), request.method))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Make one on your account's page."}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # Importing it loads the settings that name this module.

    if isinstance(error, Refused):
        error = exceptions.PermissionDenied(str(error))
    elif isinstance(error, InputError):
        problems = [{"place": problem.place, "cause": problem.cause} for problem in error.problems]
        return Response({"detail": str(error), "problems": problems}, status=400)
    elif isinstance(error, RequestDataTooBig):
        limit = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes"
        return Response({"detail": f"Apart from its files, a body may hold at most {limit}."}, status=413)
    elif isinstance(error, SuspiciousOperation):
        error = exceptions.ParseError(str(error))
    return exception_handler(error, context)
