"""Ask a candidate many inputs. A crash or hang costs only the input that caused it."""

import json
import time
from collections.abc import Callable, Sequence

from rules.candidates.answers import Answer, printable
from rules.candidates.description import Candidate
from rules.candidates.plain import untagged
from rules.candidates.process import NO_ANSWER, PIPE_BYTES, PULSE_SECONDS, Died, NeverStarted, Process, TimedOut
from rules.candidates.replies import Replies
from rules.errors import shorten
from rules.oracle.contract import Contract

BATCH, BATCH_BYTES = 500, 100_000
MAX_TIMEOUTS = 3
MAX_CRASHES = 200  # Each costs a new process.
MAX_OUTPUT_BYTES = 200_000_000
START_SECONDS = 2  # A command does not say when it is ready, so its first answer may take this much longer.
_FEW, _NAP_SECONDS = 200, 0.002
_REFUSALS = ("ValueError", "RangeError")
_DENIED = ("PermissionError", "Permission denied", "EACCES", "Operation not permitted", "EPERM")
Progress = Callable[[int, int], None]


class Spent(Exception):
    """The session has used up what all its inputs may take."""


class Session:
    """One candidate, kept running between questions. Use it in a `with` block.

    Once it has failed to load, hung or crashed too often, or taken too long in all, it is asked nothing more, and
    `load_error` or `stopped` says why.
    """

    def __init__(self, candidate: Candidate, contract: Contract) -> None:
        self.candidate, self.contract = candidate, contract
        self.runtime = self.load_error = self.stopped = ""
        self.timeouts = self.crashes = 0
        self.confinement = candidate.support.describe()
        self._replies = Replies(contract.outputs, candidate.plain)
        self._process: Process | None = None
        self._spare: Process | None = None  # A host that has not yet been given the candidate.
        self._has_answered = False  # This process has.
        self._asked, self._seconds = 0, 0.0

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *error: object) -> None:
        self._close()
        if self._spare:
            self._spare.close()

    def warm_up(self) -> None:
        """Start the host now, so that it is ready when it is needed. None of the candidate's code runs until then."""
        if not self.candidate.plain and not self._process and not self._spare:
            self._spare = Process(self.candidate)

    def _close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def ask(self, requests: Sequence[str], progress: Progress | None = None) -> list[Answer]:
        """The answers in order. The list ends early where the session has stopped.

        `progress` is called several times a second, whatever the candidate does, and may raise to cancel.
        """
        answers: list[Answer] = []
        self._asked += len(requests)
        allowed, started = self.candidate.options.seconds_for(self._asked), time.monotonic()
        due = started

        def pulse(now: float) -> None:
            nonlocal due
            if self._seconds + now - started > allowed:
                raise Spent(f"the limit of {round(allowed, 1):,g} s for all inputs")
            if progress and now >= due:
                progress(len(answers), len(requests))
                due = time.monotonic() + PULSE_SECONDS

        try:
            while not self.load_error and not self.stopped and not self._try(requests, answers, pulse):
                self._close()
            if progress and answers:
                progress(len(answers), len(requests))
        except Spent as limit:
            self.stopped = str(limit)
            self._close()
        except BaseException:
            self._close()
            raise
        self._seconds += time.monotonic() - started
        return answers

    def _try(self, requests: Sequence[str], answers: list[Answer], pulse: Callable[[float], None]) -> bool:
        """Ask one process for the remaining answers. Gives whether all are now there."""
        if not (process := self._process or self._start(pulse)):
            return False
        try:
            self._collect(process, requests, answers, pulse)
            return True
        except NeverStarted as failure:
            self._fail_to_load(str(failure))
        except TimedOut:
            self.timeouts += 1
            is_silent = self.candidate.plain and not self._has_answered
            advice = "; a command must answer each line as it comes, and flush its output" if is_silent else ""
            answers.append(Answer("timeout", message=f"no answer within {self.candidate.options.timeout:g} s{advice}"))
        except Died as death:
            # A command that answers and then ends is simply started again.
            if not (self.candidate.plain and self._has_answered and death.status == 0):
                self.crashes += 1
                answers.append(Answer("error", message=printable(_told(death, process, self.candidate.plain))))
        if self.timeouts >= MAX_TIMEOUTS:
            self.stopped = f"{self.timeouts} time-outs"
        elif self.crashes >= MAX_CRASHES:
            self.stopped = f"{self.crashes} crashes"
        self._close()
        return len(answers) == len(requests)

    def _start(self, pulse: Callable[[float], None]) -> Process | None:
        candidate = self.candidate
        process = self._process = self._spare or Process(candidate)
        self._spare, self._has_answered = None, False
        if candidate.plain:
            self.runtime = f"the command {printable(candidate.command[0].rpartition('/')[2])}"
            return process
        process.send(json.dumps(setup_for(candidate, self.contract)))
        try:
            reply = process.receive(candidate.options.load_timeout, pulse)
        except TimedOut:
            reply = {"error": f"it did not load within {candidate.options.load_timeout:g} s"}
        except Died as death:
            reply = {"error": _told(death, process, death.status is not None)}
        self._note_confinement(process)
        if "ready" not in reply:
            self._fail_to_load(str(reply.get("error", NO_ANSWER)))
            return None
        self.runtime = printable(reply["ready"])
        return process

    def _note_confinement(self, process: Process) -> None:
        if process.is_alone:
            self.confinement = self.candidate.support.describe(alone=True)

    def _fail_to_load(self, cause: str) -> None:
        path = self.candidate.path
        cause = "\n".join(map(printable, shorten(cause, 50_000).splitlines()))
        cause = cause.replace(f"{path.parent}/", "") if path else cause
        if self.candidate.support.abi and any(sign in cause for sign in _DENIED):
            cause += " (it is confined: it can read only its own folder, and write only in $TMPDIR)"
        self.load_error = f"{path.name if path else self.candidate.name} could not be loaded: {cause}"

    def _collect(
        self, process: Process, requests: Sequence[str], answers: list[Answer], pulse: Callable[[float], None]
    ) -> None:
        """Inputs are sent ahead, and each is answered in turn, so the first one unanswered is to blame for a fault."""
        timeout, plain, sent = self.candidate.options.timeout, self.candidate.plain, len(answers)
        deadline = time.monotonic() + timeout + (START_SECONDS if plain and not self._has_answered else 0)
        while len(answers) < len(requests):
            while sent < len(requests) and len(process.unsent) < PIPE_BYTES:
                count, text = _batch(requests, sent, plain)
                process.unsent += text
                sent += count
            now = time.monotonic()
            lines = process.exchange(min(PULSE_SECONDS, max(deadline - now, 0)))
            if lines:
                if not self._has_answered:
                    self._has_answered = True
                    self._note_confinement(process)
                if len(lines) > sent - len(answers):
                    raise Died("it wrote more lines than it was sent inputs")
                answers.extend(self._replies.read(lines))
                if self._replies.size > MAX_OUTPUT_BYTES:
                    raise Spent(f"the limit of {MAX_OUTPUT_BYTES // 10**6} MB of answers")
                deadline = time.monotonic() + timeout
                if len(lines) < _FEW < sent - len(answers):
                    time.sleep(_NAP_SECONDS)  # Waking for each answer would slow both processes.
            elif now >= deadline:
                raise TimedOut
            if len(answers) < len(requests):
                pulse(now)


def _told(death: Died, process: Process, with_complaint: bool) -> str:
    complaint = process.last_complaint() if with_complaint else ""
    return f"{death}: {complaint}" if complaint else str(death)


def setup_for(candidate: Candidate, contract: Contract) -> dict[str, object]:
    return {
        "path": str(candidate.path or ""),
        "function": candidate.function,
        "inputs": list(contract.inputs),
        "contract": contract.to_data(),
        "refusals": [*_REFUSALS, *(name.rpartition(".")[2] for name in candidate.options.refusals)],
        **candidate.setup,
    }


def _batch(requests: Sequence[str], start: int, plain: bool) -> tuple[int, bytes]:
    """A host reads a whole batch before its first answer, so one of large inputs is kept short."""
    batch = requests[start : start + BATCH]
    while len(batch) > 1 and sum(map(len, batch)) > BATCH_BYTES:
        batch = batch[: len(batch) // 2]
    return len(batch), (untagged("\n".join(batch)) if plain else f"[{','.join(batch)}]").encode() + b"\n"
