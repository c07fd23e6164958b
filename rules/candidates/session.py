"""Ask a candidate many inputs. A crash or hang costs only the input that caused it."""

import json
from collections.abc import Callable, Sequence

from rules.candidates.answers import Answer, printable, read_answer
from rules.candidates.candidate import CONFINEMENT, Candidate
from rules.candidates.process import Died, Process, TimedOut
from rules.oracle.contract import Contract

BATCH = 500
MAX_TIMEOUTS = 3
MAX_CRASHES = 200  # Each costs a new process.
_REFUSALS = ("ValueError", "RangeError")
Progress = Callable[[int, int], None]


class Session:
    """One candidate, kept running between questions. Use it in a `with` block.

    Once it has failed to load, or hung or crashed too often, it is asked nothing more, and `load_error` or `stopped`
    says why.
    """

    def __init__(self, candidate: Candidate, contract: Contract) -> None:
        self.candidate, self.contract = candidate, contract
        self.runtime = self.load_error = self.stopped = ""
        self.confinement = CONFINEMENT
        self.timeouts = self.crashes = 0
        self._process: Process | None = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *error: object) -> None:
        self._close()

    def _close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def ask(self, requests: Sequence[str], progress: Progress | None = None) -> list[Answer]:
        """The answers in order. The list ends early where the session has stopped."""
        answers: list[Answer] = []
        while not self.load_error and not self.stopped:
            if self._process is None:
                self._process = Process(self.candidate)
                if not _load(self._process, self.candidate, self.contract, self):
                    break
            try:
                _ask_the_rest(self._process, self.candidate, self.contract, requests, answers, progress)
                break
            except TimedOut:
                self.timeouts += 1
                answers.append(Answer("timeout", message=f"no answer within {self.candidate.options.timeout:g} s"))
            except Died as death:
                self.crashes += 1
                answers.append(Answer("error", message=str(death)))
            self._close()
            if self.timeouts >= MAX_TIMEOUTS:
                self.stopped = f"{self.timeouts} time-outs"
            elif self.crashes >= MAX_CRASHES:
                self.stopped = f"{self.crashes} crashes"
        return answers


def _load(process: Process, candidate: Candidate, contract: Contract, session: Session) -> bool:
    options = candidate.options
    setup = {
        "path": str(candidate.path),
        "function": candidate.function,
        "inputs": list(contract.inputs),
        "contract": contract.to_data(),
        "refusals": [*_REFUSALS, *(name.rpartition(".")[2] for name in options.refusals)],
    }
    try:
        process.send(json.dumps(setup), options.load_timeout)
        reply = process.receive(options.load_timeout)
    except TimedOut:
        reply = {"error": f"it did not load within {options.load_timeout:g} s"}
    except Died as death:
        reply = {"error": str(death)}
    if "ready" in reply:
        session.runtime = printable(reply["ready"])
    else:
        cause = str(reply.get("error"))[:20000].replace(f"{candidate.path.parent}/", "")
        session.load_error = f"{candidate.path.name} could not be loaded: {cause}"
    return "ready" in reply


def _ask_the_rest(
    process: Process,
    candidate: Candidate,
    contract: Contract,
    requests: Sequence[str],
    answers: list[Answer],
    progress: Progress | None,
) -> None:
    while batch := requests[len(answers) : len(answers) + BATCH]:
        process.send(f"[{','.join(batch)}]", candidate.options.load_timeout)
        for _ in batch:
            answers.append(read_answer(contract.outputs, process.receive(candidate.options.timeout)))
            if progress:
                progress(len(answers), len(requests))
