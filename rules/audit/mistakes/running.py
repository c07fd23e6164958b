"""One confined process that holds every edited version of a candidate, and compares their answers inside itself.

It is sent the usual set-up, with the files' texts, the edits that mark places as they are reached, and each mistake's
edits and places. It replies {ready} or {error}. Each later line is {inputs, mistakes, careful}. It runs the marked
copy on the inputs and replies {traced}. Then, for each mistake, it replies {unloadable}, or {differs: [how many inputs
reached it, [[a reply, the inputs that got it]]]}. Meanwhile it may send {working}, and when `careful`, {asking}.
"""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.mistake import Edit, Mistake, Span
from rules.audit.mistakes.planting import files_of, form_of, root_of
from rules.candidates.answers import Answer, printable
from rules.candidates.candidate import Candidate
from rules.candidates.confinement.reach import INSTALLED, Reach
from rules.candidates.process import NO_ANSWER, Died, Process, TimedOut
from rules.candidates.replies import Replies
from rules.candidates.session import setup_for
from rules.errors import InputError
from rules.oracle.contract import Contract

_HOSTS = Path(__file__).with_name("hosts")
_HUNG = Answer("timeout", message="it never gives an answer")


@dataclass(frozen=True)
class Tried:
    """One mistake on some inputs. If it hung or ended its process, later inputs were not asked."""

    differences: dict[int, Answer] = field(default_factory=dict)
    reached: int = 0
    has_broken: bool = False
    load_error: str = ""


def hosted(candidate: Candidate, host: Path, more: Reach | None = None) -> Candidate:
    """The candidate's confinement and runtime, with another host of ours."""
    reach = (candidate.reach or Reach()) | Reach(runtime=(INSTALLED / "rules",)) | (more or Reach())
    flags = [word for word in candidate.command[1:] if word.startswith("-")]
    return replace(candidate, command=(candidate.command[0], *flags, str(host)), reach=reach)


class Runner:
    def __init__(self, candidate: Candidate, contract: Contract, mistakes: dict[int, Mistake]) -> None:
        self.options, self.name, form = candidate.options, candidate.name, form_of(candidate)
        self._host = hosted(candidate, _HOSTS / ("node_variants.cjs" if form == "javascript" else "python_variants.py"))
        self._replies = Replies(contract.outputs, plain=False)
        self._process: Process | None = None
        files, root = files_of(candidate), root_of(candidate)
        spans = sorted({span for mistake in mistakes.values() for span in mistake.places})
        numbers = {span: number for number, span in enumerate(spans)}

        def sent(edits: Iterable[Edit]) -> list[list[Any]]:
            ordered = sorted(edits, key=lambda edit: (edit.start, edit.end))
            return [[os.path.join(root, edit.file), *edit[1:]] for edit in reversed(ordered)]

        self.setup_for = setup_for(candidate, contract) | {
            "form": form,
            "root": str(root),
            "timeout": self.options.timeout,
            "files": {os.path.join(root, file): text.decode() for file, text in files.items()},
            "traced": sent(marks(spans, dialects.of_form(form))),
            "mistakes": {
                at: [sent(mistake.edits), [numbers[span] for span in mistake.places]]
                for at, mistake in mistakes.items()
            },
        }

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def run(self, requests: Sequence[str], wanted: Sequence[int], pulse: Callable[[], None]) -> dict[int, Tried]:
        """One that takes the process with it is tried again alone, an input at a time, to learn which did it."""
        tried: dict[int, Tried] = {}
        careful = False
        while left := [at for at in wanted if at not in tried]:
            left, asking = left[: 1 if careful else None], list[int]()
            try:
                process = self._order(requests, left, careful, pulse)
                for at in left:
                    tried[at] = self._read(self._next(process, self.options.timeout + 1, pulse, asking), len(requests))
                careful = False
            except (TimedOut, Died) as fault:
                self.close()
                if careful:
                    answer = _HUNG if isinstance(fault, TimedOut) else Answer("error", message=str(fault))
                    broken = Tried({asking[-1]: answer}, 1, has_broken=True) if asking else None
                    tried[left[0]] = broken or Tried(load_error=answer.message)
                careful = not careful
            except BaseException:
                self.close()
                raise
        return tried

    def _order(self, requests: Sequence[str], wanted: list[int], careful: bool, pulse: Callable[[], None]) -> Process:
        try:
            if self._process is None:
                self._process = Process(self._host)
                self._ask(json.dumps(self.setup_for), "ready", pulse)
            rest = json.dumps({"mistakes": list(map(str, wanted)), "careful": careful})
            return self._ask(f'{{"inputs":[{",".join(requests)}],{rest[1:]}', "traced", pulse)
        except (TimedOut, Died) as fault:
            cause = str(fault) or "it gave no answer in time"
            raise InputError(f"its mistaken versions cannot be run: {printable(cause)}", self.name) from None

    def _ask(self, line: str, wanted: str, pulse: Callable[[], None]) -> Process:
        process = self._process
        assert process is not None
        process.send(line)
        if wanted not in (reply := self._next(process, self.options.load_timeout, pulse, [])):
            raise Died(str(reply.get("error", NO_ANSWER)))
        return process

    def _next(self, process: Process, seconds: float, pulse: Callable[[], None], asking: list[int]) -> dict[str, Any]:
        while (reply := process.receive(seconds, lambda _: pulse())).keys() & {"working", "asking"}:
            asking += [at for at in reply.values() if type(at) is int]
        return reply

    def _read(self, reply: dict[str, Any], count: int) -> Tried:
        if "unloadable" in reply:
            return Tried(load_error=printable(reply["unloadable"]) or "it cannot be loaded")
        try:
            reached, found = reply["differs"]
            differences: dict[int, Answer] = {}
            for line, places in found:
                answer = _HUNG if line.startswith('{"timeout"') else self._replies[line.encode()]
                differences |= dict.fromkeys(places, answer)
            if differences and not 0 <= min(differences) <= max(differences) < count:
                raise Died(NO_ANSWER)
            return Tried(differences, int(reached), any(line.startswith('{"timeout"') for line, _ in found))
        except (KeyError, TypeError, ValueError, AttributeError):
            raise Died(NO_ANSWER) from None


def marks(spans: list[Span], dialect: dialects.Dialect) -> list[Edit]:
    """Where several meet, those that close come first, and the widest opens first."""
    before, after = dialect.mark
    widest_first = sorted(enumerate(spans), key=lambda each: -each[1].end)
    closing = [Edit(span.file, span.end, span.end, after) for span in spans]
    return closing + [Edit(span.file, span.start, span.start, before.format(number)) for number, span in widest_first]
