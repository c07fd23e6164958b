"""Ask a candidate many inputs. A crash or hang costs only the input that caused it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.candidates.answers import Answer, printable, read_answer
from rules.candidates.candidate import Candidate
from rules.candidates.process import Died, Process, TimedOut
from rules.oracle.contract import Contract

BATCH = 500
MAX_TIMEOUTS = 3
MAX_CRASHES = 200  # Each costs a new process.
_REFUSALS = ("ValueError", "RangeError")
Progress = Callable[[int, int], None]


@dataclass
class Transcript:
    """`answers` is keyed by request, and lacks those that were never asked. `stopped` then says why."""

    answers: dict[str, Answer] = field(default_factory=dict)
    runtime: str = ""
    load_error: str = ""
    stopped: str = ""


def ask(
    candidate: Candidate, contract: Contract, requests: Sequence[str], progress: Progress | None = None
) -> Transcript:
    """`requests` must hold no repeats."""
    transcript, timeouts, crashes = Transcript(), 0, 0
    answers = transcript.answers
    while True:
        process = Process(candidate)
        try:
            if not _load(process, candidate, contract, transcript):
                return transcript
            _ask_the_rest(process, candidate, contract, requests, answers, progress)
            return transcript
        except TimedOut:
            timeouts += 1
            failure = Answer("timeout", message=f"no answer within {candidate.options.timeout:g} s")
        except Died as death:
            crashes += 1
            failure = Answer("error", message=str(death))
        finally:
            process.close()
        answers[requests[len(answers)]] = failure
        if len(answers) == len(requests):
            return transcript
        if timeouts == MAX_TIMEOUTS or crashes == MAX_CRASHES:
            cause = f"{timeouts} time-outs" if timeouts == MAX_TIMEOUTS else f"{crashes} crashes"
            transcript.stopped = f"after {cause}, {len(requests) - len(answers):,} inputs were left unchecked"
            return transcript


def _load(process: Process, candidate: Candidate, contract: Contract, transcript: Transcript) -> bool:
    options = candidate.options
    setup = {
        "path": str(candidate.path),
        "function": candidate.function,
        "inputs": list(contract.inputs),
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
        transcript.runtime = printable(reply["ready"])
    else:
        cause = printable(reply.get("error")).replace(f"{candidate.path.parent}/", "")
        transcript.load_error = f"{candidate.path.name} could not be loaded: {cause}"
    return "ready" in reply


def _ask_the_rest(
    process: Process,
    candidate: Candidate,
    contract: Contract,
    requests: Sequence[str],
    answers: dict[str, Answer],
    progress: Progress | None,
) -> None:
    while batch := requests[len(answers) : len(answers) + BATCH]:
        process.send(f"[{','.join(batch)}]", candidate.options.load_timeout)
        for request in batch:
            answers[request] = read_answer(contract.outputs, process.receive(candidate.options.timeout))
            if progress:
                progress(len(answers), len(requests))
