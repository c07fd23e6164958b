"""Checks on the settings that put an installation behind a proxy and a sign-on provider."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings

from rules.errors import InputError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def _check_provider() -> None:
    try:
        issuer = urlsplit(settings.OIDC_ISSUER)
        is_safe = issuer.hostname and (issuer.scheme == "https" or issuer.hostname in _LOOPBACK)
    except ValueError:
        is_safe = False
    if not is_safe:
        raise InputError("expected the provider's issuer, an address that starts https://", "ORACLE_REVIEW_OIDC_ISSUER")
    if not settings.OIDC_CLIENT_ID:
        raise InputError("give the client's id, as the provider registered it", "ORACLE_REVIEW_OIDC_CLIENT_ID")


def _check_proxy() -> None:
    try:
        if settings.PROXY != "*":
            ip_address(settings.PROXY)
    except ValueError:
        raise InputError("expected the proxy's IP address, or *", "ORACLE_REVIEW_PROXY") from None
    if not settings.PUBLIC_URL:
        raise InputError("give the address that people use, since a proxy is named", "ORACLE_REVIEW_URL")


def check_settings() -> None:
    if settings.LOG_LEVEL not in ("INFO", "WARNING"):
        raise InputError("expected info or warning", "ORACLE_REVIEW_LOG_LEVEL")
    if settings.OIDC_ISSUER or settings.OIDC_CLIENT_ID:
        _check_provider()
    if settings.PROXY:
        _check_proxy()
