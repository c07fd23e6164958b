"""One candidate process under its warden, and the JSON Lines spoken with it.

A host has two pipes of its own. We send the set-up, {path, function, inputs, contract, refusals}, and it replies
{ready: runtime} or {error}. Each later line is a list of inputs, and it replies with a line for each, as soon as it has
it: {value}, {refused}, {invalid} or {error}. Exact numbers, large integers and dates travel as {"$number"},
{"$integer"} and {"$date"}, and in replies there are also {"$float"} and {"$fraction"}. What the candidate prints goes
nowhere. A command is spoken to on its standard input and output, as docs/candidates.md describes.
"""

import contextlib
import fcntl
import json
import marshal
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from rules.candidates.confinement.landlock import WRITE
from rules.candidates.confinement.limits import remove_scratch
from rules.candidates.confinement.reach import INSTALLED
from rules.candidates.description import Candidate

MAX_REPLY_BYTES = 10_000_000
PULSE_SECONDS = 0.2
NO_ANSWER = "it wrote something other than an answer to the pipe for answers"
PIPE_BYTES = 1 << 18
_EXIT_SECONDS, _CLEARING_SECONDS = 1, 20
_WARDEN = "import sys; sys.path.append(sys.argv[1]); from rules.candidates.confinement.warden import main; main()"
_ENVIRONMENT = {
    "PATH": os.defpath,
    "TZ": "UTC",
    "LC_ALL": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    # Numerical libraries would start a thread for each core, with memory to match.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class TimedOut(Exception):
    pass


class Died(Exception):
    """`status` is its exit status, if it ended by itself."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


class NeverStarted(Died):
    pass


class Process:
    """Confined as far as `candidate.support` goes."""

    def __init__(self, candidate: Candidate) -> None:
        self.unsent = bytearray()
        self._unread: deque[bytes] = deque()
        self._partial = bytearray()
        self._reports = self._complaints = b""
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:
            scratch = os.path.realpath(tempfile.mkdtemp(prefix="candidate-"))
            ours.callback(remove_scratch, scratch)
            their_requests, self._requests = _pipe(theirs, ours)
            self._replies, their_replies = _pipe(ours, theirs)
            self._errors, their_errors = _pipe(ours, theirs)
            self._report, their_report = _pipe(ours, theirs)
            their_orders, lifeline = os.pipe()
            theirs.callback(os.close, their_orders)
            pipes = [their_requests, their_replies]
            with contextlib.ExitStack() as last:
                orders = last.enter_context(open(lifeline, "wb", buffering=0))
                self._warden = subprocess.Popen(
                    [sys.executable, "-I", "-S", "-X", "utf8", "-c", _WARDEN, str(INSTALLED)],
                    stdin=their_orders,
                    stdout=their_report,
                    stderr=their_errors,
                    pass_fds=pipes,
                    env={key: os.environ[key] for key in ["LD_LIBRARY_PATH"] if key in os.environ},
                    start_new_session=True,
                )
                ours.callback(self._wait_for_warden)
                ours.push(last.pop_all())
            theirs.close()
            with contextlib.suppress(BrokenPipeError):  # Then the first exchange tells how it died.
                unsent = marshal.dumps(_orders(candidate, scratch, pipes))
                while unsent:
                    unsent = unsent[orders.write(unsent) :]
            os.set_blocking(self._requests, False)
            self._open = ours.pop_all()
        self._waiting = select.poll()
        self._waiting.register(self._replies, select.POLLIN)
        self._waiting.register(self._errors, select.POLLIN)

    def exchange(self, seconds: float) -> list[bytes]:
        """Send what it will take of `unsent`, and give the lines that it has written, waiting so long for a sign."""
        if self.unsent:
            self._send()
        if is_sending := bool(self.unsent):
            self._waiting.register(self._requests, select.POLLOUT)
        ready = dict(self._waiting.poll(seconds * 1000))
        if is_sending:
            self._waiting.unregister(self._requests)
        if self._errors in ready and not self._read_complaints():
            self._waiting.unregister(self._errors)
        if self._replies not in ready:
            return []
        if not (chunk := os.read(self._replies, PIPE_BYTES)):
            raise self._death()
        if len(self._partial) + len(chunk.partition(b"\n")[0]) > MAX_REPLY_BYTES:
            raise Died(f"its answer is larger than the limit of {MAX_REPLY_BYTES // 10**6} MB")
        *lines, rest = chunk.split(b"\n")
        if lines:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        self._partial += rest
        return lines

    def send(self, line: str) -> None:
        self.unsent += line.encode() + b"\n"

    def receive(self, timeout: float, pulse: Callable[[float], None] | None = None) -> dict[str, Any]:
        """The next reply, for a conversation of one line at a time. `pulse` is told the time while we wait."""
        deadline = time.monotonic() + timeout
        while not self._unread:
            now = time.monotonic()
            if pulse:
                pulse(now)
            self._unread += self.exchange(min(PULSE_SECONDS, max(deadline - now, 0)))
            if not self._unread and now >= deadline:
                raise TimedOut
        if not (reply := parse(self._unread.popleft())):
            raise Died(NO_ANSWER)
        return reply

    def _send(self) -> None:
        try:
            del self.unsent[: os.write(self._requests, self.unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # Its last answers may still be unread.
            self.unsent.clear()

    def _read_complaints(self) -> bool:
        chunk = os.read(self._errors, PIPE_BYTES)
        self._complaints = (self._complaints + chunk[-2000:])[-2000:]
        return bool(chunk)

    def last_complaint(self) -> str:
        """The last line on its standard error."""
        if _is_ready(self._errors, 0):
            self._read_complaints()
        return self._complaints.strip().rpartition(b"\n")[2].decode(errors="replace")

    def _read_reports(self, seconds: float) -> bool:
        """Whether the warden has finished."""
        while _is_ready(self._report, seconds):
            if not (chunk := os.read(self._report, PIPE_BYTES)):
                return True
            self._reports += chunk
        return False

    def _reported(self, seconds: float) -> dict[str, str]:
        self._read_reports(seconds)
        lines = (line.partition(" ") for line in self._reports.decode(errors="replace").splitlines())
        return {word: text for word, _, text in lines}

    @property
    def is_alone(self) -> bool:
        """Whether it may start no other process."""
        return "alone" in self._reported(0)

    def _death(self) -> Died:
        reports = self._reported(_EXIT_SECONDS)
        if "failed" in reports:
            return NeverStarted(reports["failed"])
        if "exited" not in reports:
            return Died(reports.get("passed", "it closed the pipe for answers"))
        if (status := int(reports["exited"])) >= 0:
            return Died(f"its process exited with status {status}", status)
        guess = "" if status == -signal.SIGXFSZ else "; it may have run out of memory"
        return Died(f"its process was ended by a signal ({signal.strsignal(-status)}){guess}", status)

    def _wait_for_warden(self) -> None:
        if not self._read_reports(_CLEARING_SECONDS):
            self._warden.kill()
        self._warden.wait()

    def close(self) -> None:
        """When this returns, the candidate's processes and its scratch folder are gone."""
        self._open.close()


def parse(line: bytes) -> dict[str, Any]:
    """Its one key and that key's value, or nothing if the line is no reply."""
    try:
        try:
            reply = msgspec.json.decode(line)
        except ValueError:  # The slower reader takes more, such as a lone surrogate or a byte-order mark.
            reply = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return reply if isinstance(reply, dict) and len(reply) == 1 else {}


def _orders(candidate: Candidate, scratch: str, pipes: list[int]) -> dict[str, object]:
    return {
        "command": [*candidate.command, *(() if candidate.plain else map(str, pipes))],
        "environment": _ENVIRONMENT | {"HOME": scratch, "TMPDIR": scratch} | dict(candidate.environment),
        "folder": str(candidate.folder or Path(scratch)),
        "scratch": scratch,
        "memory": candidate.options.memory_mb * 2**20,
        "abi": candidate.support.abi,
        "grants": candidate.grants | dict.fromkeys(map(os.path.realpath, candidate.writable), WRITE),
        "ports": dict(candidate.ports),
        "pipes": pipes,
        "streams": candidate.plain,
    }


def _pipe(reader: contextlib.ExitStack, writer: contextlib.ExitStack) -> tuple[int, int]:
    reading, writing = os.pipe()
    reader.callback(os.close, reading)
    writer.callback(os.close, writing)
    with contextlib.suppress(AttributeError, OSError):  # Only Linux has it, and it rations it.
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    return reading, writing


def _is_ready(descriptor: int, seconds: float) -> bool:
    waiting = select.poll()
    waiting.register(descriptor, select.POLLIN)
    return bool(waiting.poll(seconds * 1000))
