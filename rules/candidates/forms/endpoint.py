"""A service that answers over HTTP. It is asked from a process of ours, so that a time-out can always end the wait."""

import os
import re
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from rules.candidates.description import Candidate, Options
from rules.candidates.forms.interpreted import engine_command
from rules.canonical import sha256
from rules.errors import InputError

_USER = re.compile(r"(?<=://).*@")
_SECRET_PARAMETER = re.compile(r"(?i)([?&][^=&]*(?:key|token|secret|pass|auth|sig|code|cred)[^=&]*=)[^&]*")
_HOST_NAME = re.compile(r"[a-z0-9_.:-]+")
_PASSED_ON = ("SSL_CERT_FILE", "SSL_CERT_DIR")


def shown(url: str) -> str:
    """Without its credentials."""
    return _USER.sub("", _SECRET_PARAMETER.sub(r"\1…", url))


def read_url(url: str) -> SplitResult:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.port != 0 and _HOST_NAME.fullmatch(parts.hostname or "")
    except ValueError:
        is_sound = False
    if not is_sound or not re.fullmatch(r"[!-\[\]-~]+", url) or "@" in "".join(parts[2:]):
        raise InputError(
            "expected an address such as https://host:8443/decide, with any unusual character written as %XX",
            shown(url),
        )
    return parts


def origin(url: str) -> tuple[str, str, int]:
    parts = read_url(url)
    return parts.scheme, parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def find(name: str, folder: Path, options: Options) -> Candidate:
    read_url(name)
    return Candidate(
        shown(name),
        sha256(shown(name)),
        engine_command("rules.candidates.http_host"),
        options,
        reach=None,
        setup={"url": name},
        environment={key: os.path.abspath(os.environ[key]) for key in _PASSED_ON if os.environ.get(key)},
    )
