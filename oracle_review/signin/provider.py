"""The OpenID Connect provider: the code flow with PKCE. Authlib checks the state, nonce, signature and claims."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from oracle_review.web.pages import absolute_url
from oracle_review.web.refusals import Refused

TIMEOUT_SECONDS = 10
logger = logging.getLogger(__name__)


class Claims(NamedTuple):
    issuer: str
    subject: str
    name: str


@cache
def _client_for(issuer: str, client_id: str, secret: str) -> Any:
    from authlib.integrations.django_client import OAuth  # Slow to import, and most installations never need it.

    return OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=secret or None,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        issuer=issuer,
        client_kwargs={"scope": "openid profile", "code_challenge_method": "S256", "default_timeout": TIMEOUT_SECONDS},
    )


@contextmanager
def _client() -> Iterator[Any]:
    from authlib.common.errors import AuthlibBaseError

    if not settings.OIDC_ISSUER:
        raise Refused("Single sign-on is not set up here. Sign in with your password.")
    try:
        yield _client_for(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_SECRET)
    except AuthlibBaseError as error:
        logger.warning("Single sign-on failed: %s", type(error).__name__)
        # Anyone can put words in the address that the provider returns to, so only a code is repeated.
        code = error.error if error.error and error.error.isidentifier() and len(error.error) < 40 else "unknown"
        raise Refused(f"Single sign-on did not succeed ({code}). Start again from the sign-in page.") from None
    except (OSError, ValueError, RuntimeError) as error:
        logger.warning("The sign-on provider cannot be used: %s", type(error).__name__)
        raise Refused("The sign-on provider cannot be reached. Try again, or tell the operator.") from None


def send_away(request: HttpRequest) -> HttpResponse:
    with _client() as client:
        response: HttpResponse = client.authorize_redirect(request, absolute_url(request, reverse("sso-return")))
    return response


def who_returned(request: HttpRequest) -> Claims:
    with _client() as client:
        audience = {"aud": {"essential": True, "value": settings.OIDC_CLIENT_ID}}
        token = client.authorize_access_token(request, claims_options=audience)
    claims = token.get("userinfo") if "id_token" in token else None
    if not claims or not isinstance(claims.get("sub"), str) or not 0 < len(claims["sub"]) <= 255:
        raise Refused("The sign-on provider did not say who you are. Tell the operator.")
    return Claims(claims["iss"], claims["sub"], str(claims.get("preferred_username") or claims.get("name") or ""))
