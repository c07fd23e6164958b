"""The mail server, from one address. Nothing is sent unless the operator has named one."""

from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from rules.errors import InputError

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def mail_server(url: str, sender: str) -> dict[str, Any]:
    """The arguments of Django's SMTP backend."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port or _PORTS[parts.scheme]
    except (ValueError, KeyError):
        host = None
    if not host or parts.scheme not in _PORTS:
        raise InputError("expected an address such as smtp+tls://user:password@host:587", "ORACLE_REVIEW_MAIL_URL")
    if "@" not in sender:
        raise InputError("give the address that mail is sent from", "ORACLE_REVIEW_MAIL_FROM")
    return {
        "host": host,
        "port": port,
        "username": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "use_tls": parts.scheme == "smtp+tls",
        "use_ssl": parts.scheme == "smtps",
        "timeout": 20,
    }


def send_mail(address: str, subject: str, body: str) -> None:
    server = EmailBackend(**mail_server(settings.MAIL_URL, settings.MAIL_FROM))
    EmailMessage(subject, body, settings.MAIL_FROM, [address], connection=server).send()
