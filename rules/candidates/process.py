"""One candidate process, and the JSON Lines spoken with it over two pipes of its own.

We send the set-up, {path, function, inputs, refusals}, and it replies {ready: runtime} or {error}. Each later line is
a list of inputs, and it replies with a line for each: {value}, {refused}, {invalid} or {error}. Exact numbers, large
integers and dates travel as {"$number"}, {"$integer"} and {"$date"}, and in replies there are also
{"$float"} and {"$fraction"}. What the candidate prints goes nowhere.
"""

import contextlib
import json
import os
import selectors
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path
from typing import Any

from rules.candidates.candidate import Candidate

MAX_REPLY_BYTES = 10_000_000
_LAUNCHER = str(Path(__file__).with_name("launcher.py"))
_ENVIRONMENT = {"PATH": os.defpath, "TZ": "UTC", "LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


class TimedOut(Exception):
    pass


class Died(Exception):
    pass


class Process:
    def __init__(self, candidate: Candidate) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="candidate-", ignore_cleanup_errors=True)
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        os.set_blocking(self._requests, False)
        launch = [sys.executable, "-I", "-S", _LAUNCHER, str(candidate.options.memory_mb * 2**20)]
        self._process = subprocess.Popen(
            [*launch, *candidate.command, str(their_requests), str(their_replies)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=(their_requests, their_replies),
            cwd=self._scratch.name,
            env=_ENVIRONMENT | {"HOME": self._scratch.name, "TMPDIR": self._scratch.name},
            start_new_session=True,
        )
        os.close(their_requests)
        os.close(their_replies)
        self._lines: deque[bytes] = deque()
        self._partial = b""

    def send(self, line: str, timeout: float) -> None:
        unsent, deadline = memoryview(line.encode() + b"\n"), time.monotonic() + timeout
        while unsent:
            _wait(self._requests, selectors.EVENT_WRITE, deadline)
            try:
                unsent = unsent[os.write(self._requests, unsent) :]
            except BrokenPipeError:
                raise Died(self._cause_of_death()) from None

    def receive(self, timeout: float) -> dict[str, Any]:
        deadline = time.monotonic() + timeout
        while not self._lines:
            _wait(self._replies, selectors.EVENT_READ, deadline)
            chunk = os.read(self._replies, 1 << 16)
            if not chunk:
                raise Died(self._cause_of_death())
            *whole, self._partial = (self._partial + chunk).split(b"\n")
            self._lines.extend(whole)
            if len(self._partial) > MAX_REPLY_BYTES:
                raise Died(f"its answer is larger than the limit of {MAX_REPLY_BYTES // 10**6} MB")
        try:
            reply = json.loads(self._lines.popleft())
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict) or len(reply) != 1:
            raise Died("it wrote something other than an answer to the pipe for answers")
        return reply

    def _cause_of_death(self) -> str:
        try:
            status = self._process.wait(timeout=2)
        except subprocess.TimeoutExpired:
            return "it closed the pipe for answers"
        if status >= 0:
            return f"its process exited with status {status}"
        return f"its process was ended by a signal ({signal.strsignal(-status)}); it may have run out of memory"

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._requests)
        os.close(self._replies)
        self._scratch.cleanup()


def _wait(descriptor: int, event: int, deadline: float) -> None:
    with selectors.PollSelector() as selector:
        selector.register(descriptor, event)
        if not selector.select(max(deadline - time.monotonic(), 0)):
            raise TimedOut
