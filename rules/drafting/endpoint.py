"""Where text is sent for drafting. Nothing is sent anywhere until this is set."""

import ipaddress
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rules.errors import InputError

URL, MODEL, KEY = "ORACLE_REVIEW_MODEL_URL", "ORACLE_REVIEW_MODEL", "ORACLE_REVIEW_MODEL_KEY"
HOW_TO_SET_UP = f"set {URL} to an OpenAI-compatible base URL, such as http://127.0.0.1:8080/v1, and {MODEL} to a model"
_NUMBERS = {  # Each with its variable and its range.
    "timeout": ("ORACLE_REVIEW_MODEL_TIMEOUT", 1, 3_600),
    "max_tokens": ("ORACLE_REVIEW_MODEL_MAX_TOKENS", 16, 200_000),
    "section_size": ("ORACLE_REVIEW_MODEL_SECTION_SIZE", 200, 100_000),
}
TIMEOUT, MAX_TOKENS, SECTION_SIZE = (variable for variable, _, _ in _NUMBERS.values())


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    timeout: float = 300  # Seconds for one request, with its retries.
    max_tokens: int = 8_000  # Of one reply.
    section_size: int = 6_000  # Characters of the source in one request.

    @property
    def host(self) -> str:
        """With its port, if the URL names one."""
        return urlsplit(self.url).netloc

    @property
    def is_local(self) -> bool:
        """Whether it is on this machine."""
        name = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"

    def without_key(self, text: str) -> str:
        return text.replace(self.key, "[key]") if self.key else text


def configured_endpoint(environment: Mapping[str, str] = os.environ) -> Endpoint | None:
    """None while drafting is off. Raises InputError for settings that are wrong, and never repeats their values."""
    url, model, key = (environment.get(name, "").strip() for name in (URL, MODEL, KEY))
    if not url:
        return None
    if not model:
        raise InputError(f"name the model to ask at {URL}", MODEL)
    if not model.isprintable() or len(model) > 150:
        raise InputError("a model's name is one line of at most 150 characters", MODEL)
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError("a key holds no spaces, line breaks or accents; paste the key alone", KEY)
    numbers = {
        name: _number(text, variable, low, high)
        for name, (variable, low, high) in _NUMBERS.items()
        if (text := environment.get(variable, "").strip())
    }
    return Endpoint(_base_url(url), model, key, **numbers)


def _base_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not (url.isascii() and url.isprintable()) or " " in url or "\\" in url:
        raise InputError("expected a URL such as http://127.0.0.1:8080/v1", URL)
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(f"the URL may hold no password, ? or #; put a key in {KEY}", URL)
    return url.rstrip("/?#").removesuffix("/chat/completions")


def _number(text: str, variable: str, low: int, high: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 9 and low <= int(text) <= high):
        raise InputError(f"expected a whole number from {low:,} to {high:,}", variable)
    return int(text)
