"""Talking to a server's API. The token goes to the address that was given, and to no other."""

import ipaddress
import json
import os
import re
import secrets
import sys
import time
import urllib.request
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from uuid import UUID

from oracle_review.cli.arguments import add_json_argument, between
from oracle_review.cli.terminal import warn
from rules.errors import InputError, Problem, quoted, shorten, suggest
from rules.oracle.files import MAX_FILE_BYTES
from rules.version import __version__
from rules.wording import counted

TOKEN = "ORACLE_REVIEW_TOKEN"
USUAL_SECONDS = 900
MAX_UPLOAD_BYTES = 50_000_000
SILENCE_SECONDS = 300
_PASSING = (429, 502, 503, 504)  # As from a proxy, while the server restarts.


class Unreachable(InputError):
    """It may answer if it is asked again."""


class Missing(InputError):
    """The server is ours, and has no such thing."""


def add_address_arguments(command: ArgumentParser) -> None:
    command.epilog = f"The token is read from {TOKEN}. Make one on your account's page."
    command.add_argument("--server", required=True, metavar="URL", help="such as https://oracles.example.org")
    command.add_argument("--oracle", required=True, metavar="ID", help="the oracle's identity, or its slug")


def add_server_arguments(command: ArgumentParser) -> None:
    add_address_arguments(command)
    add_json_argument(command)


def add_waiting_argument(command: ArgumentParser) -> None:
    command.add_argument(
        "--time-limit",
        type=between(float, 0, 10**7),
        default=USUAL_SECONDS,
        metavar="SECONDS",
        help=f"how long to wait for the server's worker (default {USUAL_SECONDS})",
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def read_address(written: str) -> str:
    """The server's root, even if the address of its API or of an oracle's page was pasted."""
    try:
        parts = urlsplit(written.strip())
        host, _ = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or parts.scheme not in ("http", "https") or re.search(r"[^!-~]", written.strip()):
        raise InputError("write it in full and in ASCII, as in https://oracles.example.org", "--server")
    if parts.username is not None:
        raise InputError(f"leave the name and password out of the address, and put a token in {TOKEN}", "--server")
    if parts.scheme == "http" and not _is_loopback(host):
        warn(f"{host} is reached by plain HTTP, so anyone on the way can read the token and the oracle. Use https.")
    path = re.sub(r"/(api/v1|oracles/[0-9a-f-]{36})(/.*)?$", "", parts.path)
    return f"{parts.scheme}://{parts.netloc}{path.rstrip('/')}"


def _read_token() -> str:
    token = os.environ.get(TOKEN, "").removeprefix("\ufeff").strip()
    if not token:
        raise InputError("set this to a token, which you can make on your account's page", TOKEN)
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        raise InputError("this is not a token: it should be orv_ and then letters, digits, - and _", TOKEN)
    return token


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *details: Any, **more: Any) -> None:
        """With no request to follow it, the reply is raised as an error."""


def _multipart(fields: Mapping[str, object], file: tuple[str, bytes] | None) -> tuple[bytes, str]:
    boundary = secrets.token_hex(16)
    parts = [(f'name="{name}"', str(value).encode(errors="replace")) for name, value in fields.items() if value]
    if file:
        if len(file[1]) > MAX_UPLOAD_BYTES:
            raise InputError(f"it is larger than the server's limit of {MAX_UPLOAD_BYTES // 10**6} MB", file[0])
        name = re.sub(r"[^\w. -]", "_", file[0])
        parts.append((f'name="file"; filename="{name}"', file[1]))
    head = f"--{boundary}\r\nContent-Disposition: form-data; "
    body = b"".join(f"{head}{naming}\r\n\r\n".encode() + content + b"\r\n" for naming, content in parts)
    return body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"


def _reasons(body: bytes) -> list[str]:
    """A refusal has a `detail`, or else a list of reasons for each field."""
    try:
        said = json.loads(body)
        if "detail" in said:
            return str(said["detail"]).splitlines()
        return [f"{name}: {reason}" for name, reasons in said.items() for reason in reasons]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return []


class Server:
    """Paths are within the chosen oracle, unless they begin with a slash. No address in a reply is ever followed."""

    def __init__(self, arguments: Namespace) -> None:
        self.root, self._token = read_address(arguments.server), _read_token()
        proxies: dict[str, str] | None = {} if _is_loopback(urlsplit(self.root).hostname or "") else None
        self._opener = urllib.request.build_opener(_NoRedirects, urllib.request.ProxyHandler(proxies))
        self._within = "oracles/"
        self.oracle_id = self._find(arguments.oracle.strip())
        self._within += f"{self.oracle_id}/"

    def _find(self, wanted: str) -> str:
        try:  # This is always the first request, and so shows whether the server is one of ours.
            known = {str(UUID(each["id"])): str(each["slug"]) for each in self.all_of("")}
        except (KeyError, TypeError, ValueError, AttributeError):
            raise self._stranger() from None
        found = [key for key, slug in known.items() if wanted == slug or wanted.lower() == key]
        if not found:
            advice = suggest(wanted, known.values())
            raise InputError(f"the token reaches no oracle {quoted(wanted)}{advice}", "--oracle")
        if found[1:]:
            many = counted(len(found), "oracle")
            raise InputError(f"{many} have that slug, so give one of their identities: {', '.join(found)}", "--oracle")
        return found[0]

    def page(self, path: str) -> str:
        return f"{self.root}/oracles/{self.oracle_id}/{path}"

    def all_of(self, path: str) -> list[dict[str, Any]]:
        results, page = [], 0
        while True:
            reply = self.get(path, page=(page := page + 1), page_size=1000)
            results += reply["results"]
            if not reply.get("next"):
                return results

    def get(self, path: str, **query: object) -> dict[str, Any]:
        return self._json(self.fetch(f"{path}?{urlencode(query, errors='replace')}".removesuffix("?")))

    def post(self, path: str, fields: Mapping[str, object], file: tuple[str, bytes] | None) -> dict[str, Any]:
        return self._json(self.fetch(path, *_multipart(fields, file)))

    def post_json(self, path: str, body: Mapping[str, object]) -> dict[str, Any]:
        return self._json(self.fetch(path, json.dumps(body).encode(), "application/json"))

    def wait_for(self, path: str, seconds: float, doing: str) -> dict[str, Any] | None:
        """The work at this path once it has ended, or None if the time runs out first."""
        deadline, pause, has_warned = time.monotonic() + seconds, 0.1, False
        shows_progress = sys.stderr.isatty()
        try:
            while True:
                try:
                    # A worker's last reply may be large, so it is given a moment even at the deadline.
                    work = self._json(self.fetch(path, patience=max(deadline - time.monotonic(), 10)))
                    if work["status"] not in ("queued", "running"):
                        return work
                    if shows_progress:
                        state = f"{work['done']:,} of {work['total']:,}" if work["total"] else "waiting for a worker"
                        print(f"\r\x1b[K{doing}: {state}", end="", file=sys.stderr, flush=True)
                except Unreachable as error:
                    if not has_warned:
                        warn(f"{error}; trying again")
                    has_warned = True
                if (left := deadline - time.monotonic()) <= 0:
                    return None
                time.sleep(min(pause, left))
                pause = min(pause * 1.4, 2)
        finally:
            print("\r\x1b[K" * shows_progress, end="", file=sys.stderr, flush=True)

    def fetch(self, path: str, body: bytes | None = None, kind: str = "", patience: float = SILENCE_SECONDS) -> bytes:
        headers = {"Authorization": f"Bearer {self._token}", "User-Agent": f"oracle-review/{__version__}"}
        headers |= {"Content-Type": kind} if kind else {}
        route = path[1:] if path.startswith("/") else self._within + path
        request = urllib.request.Request(f"{self.root}/api/v1/{route}", body, headers)
        try:
            with self._opener.open(request, timeout=min(patience, SILENCE_SECONDS)) as reply:
                content: bytes = reply.read(MAX_FILE_BYTES + 1)
                if len(content) > MAX_FILE_BYTES:
                    raise InputError(f"its reply is larger than the limit of {MAX_FILE_BYTES // 10**6} MB", self.root)
                if reply.length:
                    raise Unreachable("its reply was cut short", self.root)
                return content
        except HTTPError as error:
            with error:
                raise self._refusal(error) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            words = getattr(cause, "strerror", None) or str(cause) or type(cause).__name__
            raise Unreachable(f"the server cannot be reached: {shorten(words, 200)}", self.root) from None

    def _refusal(self, reply: HTTPError) -> InputError:
        if 300 <= reply.code < 400:
            place = shorten(reply.headers.get("Location", "nowhere"), 200)
            cause = f"it redirects to {place}, and the token is not sent on; if that is the server, give its address"
            return InputError(cause, self.root)
        if reply.code in _PASSING:
            return Unreachable(f"it answers {reply.code} {reply.reason}", self.root)
        if reasons := _reasons(reply.read(1_000_000)):
            kind = Missing if reply.code == 404 else InputError
            return kind(Problem(reason, (TOKEN,) if reply.code == 401 else ()) for reason in reasons)
        if reply.code == 404:
            return self._stranger()
        return InputError(f"it answers {reply.code} {reply.reason}; its log may say why", self.root)

    def _stranger(self) -> InputError:
        return InputError("this is not an Oracle Review server, or it is too old for this command", self.root)

    def _json(self, body: bytes) -> dict[str, Any]:
        try:
            return dict(json.loads(body))
        except (ValueError, TypeError, RecursionError):
            raise self._stranger() from None
