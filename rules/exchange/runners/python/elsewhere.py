"""Candidates that run outside this process: commands, JavaScript functions and endpoints."""

import base64
import json
import os
import re
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any
from urllib.parse import unquote_to_bytes, urlsplit

Data = dict[str, Any]
LOAD_SECONDS, START_SECONDS = 30, 2
_TAGGED = re.compile(r'\{"\$(?:number|integer)":"([^"]*)"\}|\{"\$date":("[^"]*")\}')


class TimedOut(BaseException):
    """No `except Exception` in a candidate catches it."""


def _plain(given: Data) -> bytes:
    """With exact numerals and ISO dates in place of their tags."""
    return _TAGGED.sub(r"\1\2", json.dumps(given, separators=(",", ":"), ensure_ascii=False)).encode()


def _reply(text: bytes, kinds: tuple[str, ...] = ("value", "refused", "invalid", "error")) -> Data:
    """Empty if the text is no reply."""
    with suppress(ValueError):
        if isinstance(reply := json.loads(text), dict) and len(reply) == 1 and next(iter(reply)) in kinds:
            return reply
    return {}


def post(address: str, given: Data, seconds: float) -> Data:
    url, headers = urlsplit(address), {"Content-Type": "application/json", "Accept": "application/json"}
    if url.username is not None:
        credentials = unquote_to_bytes(f"{url.username}:{url.password or ''}")
        headers["Authorization"] = "Basic " + base64.b64encode(credentials).decode()
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with closing(kind(url.hostname or "", url.port or kind.default_port, timeout=seconds)) as connection:
            connection.request("POST", (url.path or "/") + (url.query and f"?{url.query}"), _plain(given), headers)
            response = connection.getresponse()
            status, reply = response.status, _reply(response.read())
    except TimeoutError:
        raise TimedOut from None
    except (OSError, HTTPException) as error:
        return {"error": f"the request failed: {type(error).__name__}"}
    if status // 100 == 2 or (status in (400, 422) and "refused" in reply):
        return reply or {"invalid": "its response is no reply"}
    return {"error": f"it answered with status {status}"}


class Command:
    """A program that answers each line with a line. It is started again after it ends or hangs."""

    def __init__(self, words: list[str], seconds: float) -> None:
        self.words, self.seconds = words, seconds
        self.process: subprocess.Popen[bytes] | None = None
        self.start()

    def __enter__(self) -> "Command":
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        self.process = subprocess.Popen(self.words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.listen(self.process.stdin, self.process.stdout)

    def listen(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.requests, self.has_answered = requests, False
        lines = self.lines = SimpleQueue[bytes]()

        def pass_on() -> None:
            with replies:
                for line in replies:
                    lines.put(line)
            lines.put(b"")

        Thread(target=pass_on, daemon=True).start()

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            process.wait()
            with suppress(OSError):
                self.requests.close()

    def exchange(self, line: bytes, seconds: float) -> bytes:
        with suppress(OSError):  # Its ending shows in the reply.
            self.requests.write(line + b"\n")
            self.requests.flush()
        try:
            return self.lines.get(timeout=seconds)
        except Empty:
            self.stop()
            raise TimedOut from None

    def line_for(self, given: Data) -> bytes:
        return _plain(given)

    def ask(self, given: Data) -> Data:
        if not self.process:
            self.start()
        line = self.exchange(self.line_for(given), self.seconds + (0 if self.has_answered else START_SECONDS))
        if reply := _reply(line):
            self.has_answered = True
            return reply
        self.stop()
        if not line and self.has_answered:  # It may end after each answer.
            return self.ask(given)
        return {"error": f"it wrote {line[:200]!r}, which is no reply" if line else "it ended with no answer"}


class Hosted(Command):
    """A function in a host, which has two pipes of its own, so that what the function prints does no harm."""

    def __init__(self, words: list[str], seconds: float, setup: Data) -> None:
        self.setup = setup
        super().__init__(words, seconds)

    def start(self) -> None:
        (theirs, requests), (replies, ours) = os.pipe(), os.pipe()
        self.listen(open(requests, "wb"), open(replies, "rb"))  # noqa: SIM115
        try:
            words = [*self.words, str(theirs), str(ours)]
            self.process = subprocess.Popen(words, stdin=subprocess.DEVNULL, pass_fds=(theirs, ours))
        finally:
            os.close(theirs)
            os.close(ours)
        reply = _reply(self.exchange(json.dumps(self.setup).encode(), LOAD_SECONDS), ("ready", "error"))
        if "ready" not in reply:
            self.stop()
            raise LookupError(reply.get("error", "it ended while it was being loaded"))

    def line_for(self, given: Data) -> bytes:
        return json.dumps([given]).encode()
