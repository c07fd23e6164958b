"""Asks an HTTP endpoint, one POST for each input. It follows no redirect and uses no proxy."""

import base64
import json
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from rules.candidates.plain import EXPECTED, REPLIES, untagged
from rules.errors import InputError

MAX_BODY_BYTES = 10_000_000


def load(setup: dict[str, Any]) -> tuple[Callable[[dict[str, Any]], dict[str, Any]], str]:
    url = urlsplit(setup["url"])
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    connection = kind(url.hostname, url.port or kind.default_port)
    headers = {"Content-Type": "application/json", "Accept": "application/json", "User-Agent": "oracle-review"}
    if url.username is not None:
        credentials = unquote_to_bytes(f"{url.username}:{url.password or ''}")
        headers["Authorization"] = f"Basic {base64.b64encode(credentials).decode()}"
    try:
        connection.connect()
    except (OSError, UnicodeError) as error:
        raise InputError(f"no connection could be made: {_cause(error)}") from None
    target = (url.path or "/") + (f"?{url.query}" if url.query else "")
    return partial(_answer, connection, target, headers), url.scheme.upper()


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or type(error).__name__


def _answer(connection: HTTPConnection, target: str, headers: dict[str, str], given: dict[str, Any]) -> dict[str, Any]:
    body = untagged(json.dumps(given, separators=(",", ":"))).encode()
    for may_retry in (connection.sock is not None, False):  # A server may close a connection that was kept open.
        try:
            connection.request("POST", target, body, headers)
            response = connection.getresponse()
            content = response.read(MAX_BODY_BYTES + 1)
        except (OSError, HTTPException) as error:
            connection.close()
            if may_retry and isinstance(error, OSError):
                continue
            return {"error": f"the request failed: {_cause(error)}"}
        break
    if len(content) > MAX_BODY_BYTES:
        connection.close()
        return {"error": f"its answer is larger than the limit of {MAX_BODY_BYTES // 10**6} MB"}
    response.close()
    return _reply(response.status, content)


def _reply(status: int, content: bytes) -> dict[str, Any]:
    """A body that is no reply is never quoted: an error page may repeat the address, with its credentials."""
    try:
        reply = json.loads(content)
    except (ValueError, RecursionError):
        reply = None
    kind = next(iter(reply)) if isinstance(reply, dict) and len(reply) == 1 else ""
    if 300 <= status < 400:
        return {"error": f"it answered with a redirect (status {status}), which is never followed"}
    if 200 <= status < 300:
        return dict(reply) if kind in REPLIES else {"invalid": f"its reply is not {EXPECTED}"}
    if kind == "refused" and status in (400, 422):
        return dict(reply)
    return {"error": f"it answered with status {status}" + (f": {reply['error']}" if kind == "error" else "")}
