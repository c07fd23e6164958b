"""Ask many mistaken versions of a candidate many inputs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.audit.mistakes.misreading import misread
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.running import Runner, Tried
from rules.candidates.answers import Answer, are_alike
from rules.candidates.candidate import Candidate
from rules.candidates.session import Session
from rules.oracle.contract import Contract

BATCH, BATCH_BYTES = 4000, 1_000_000
MAX_BREAKDOWNS = 2
_DEATHS = ("its process", "its answer is", "its scratch", "it used more", "it had more", "it closed", "it wrote")
_NOT_ASKED = Answer("error", message="its process was asked no more")


class Variants:
    """Use it in a `with` block. Mistakes are known by their positions. `pulse` is called often, and may raise.

    A mistake that cannot be loaded is in `load_errors`. One that hangs or ends its process is asked no more of those
    inputs, and is then in `broken`; after MAX_BREAKDOWNS, it is asked nothing.
    """

    def __init__(
        self,
        candidate: Candidate,
        contract: Contract,
        mistakes: Sequence[Mistake],
        pulse: Callable[[], None] = lambda: None,
    ) -> None:
        self.contract, self.mistakes, self.pulse = contract, mistakes, pulse
        self.session = Session(candidate, contract)
        self.answers: dict[str, Answer] = {}  # The original's, by request.
        self.load_errors: dict[int, str] = {}
        self.broken: Counter[int] = Counter()
        self.skipped = 0
        self.reached: Counter[int] = Counter()
        edited = {at: mistake for at, mistake in enumerate(mistakes) if mistake.edits}
        self._runner = Runner(candidate, contract, edited) if edited else None
        self._others = {at: Session(each.candidate, contract) for at, each in enumerate(mistakes) if each.candidate}

    def __enter__(self) -> "Variants":
        return self

    def __exit__(self, *error: object) -> None:
        for session in (self.session, *self._others.values()):
            session.__exit__(*error)
        if self._runner:
            self._runner.close()

    def original(self, requests: Sequence[str]) -> list[Answer]:
        """One for each. Once `session` has stopped or failed to load, they are errors."""
        if fresh := [request for request in dict.fromkeys(requests) if request not in self.answers]:
            self.answers.update(zip(fresh, self.session.ask(fresh, lambda *_: self.pulse()), strict=False))
        return [self.answers.get(request, _NOT_ASKED) for request in requests]

    def differences(self, requests: Sequence[str], only: Iterable[int] | None = None) -> list[dict[int, Answer]]:
        """For each mistake, its answer wherever that is unlike the original's, by the input's position.

        Inputs on which the original hangs or ends its process are left out. With `only`, the others are not asked.
        """
        wanted = list(range(len(self.mistakes)) if only is None else only)
        found: list[dict[int, Answer]] = [{} for _ in self.mistakes]
        usual, outputs = self.original(requests), self.contract.outputs
        unlike: dict[tuple[int, int], bool] = {}  # Equal replies share one answer, which outlives this call.
        batches = list(_batches(requests, usual))
        self.skipped += len(requests) - sum(map(len, batches))
        for positions in batches:
            live = [at for at in wanted if at not in self.load_errors and self.broken[at] < MAX_BREAKDOWNS]
            for at, tried in self._try([requests[position] for position in positions], live).items():
                self.reached[at] += tried.reached
                self.broken.update([at] * tried.has_broken)
                if tried.load_error:
                    self.load_errors[at] = tried.load_error
                for index, answer in sorted(tried.differences.items()):
                    position = positions[index]
                    if (pair := (id(answer), id(usual[position]))) not in unlike:
                        unlike[pair] = not are_alike(answer, usual[position], outputs)
                    if unlike[pair]:
                        found[at][position] = answer
        return found

    def _try(self, requests: list[str], wanted: list[int]) -> dict[int, Tried]:
        edited = [at for at in wanted if self.mistakes[at].edits]
        tried = self._runner.run(requests, edited, self.pulse) if self._runner and edited else {}
        for at in wanted:
            if session := self._others.get(at):
                answers = session.ask(requests, lambda *_: self.pulse())
                tried[at] = Tried(dict(enumerate(answers)), len(answers), bool(session.stopped), session.load_error)
            elif misreading := self.mistakes[at].misreading:
                read = (misread(self.contract, misreading, request) for request in requests)
                changed = {index: request for index, request in enumerate(read) if request != requests[index]}
                pairs = zip(changed, self.original(list(changed.values())), strict=True)
                tried[at] = Tried({index: answer for index, answer in pairs if answer is not _NOT_ASKED}, len(requests))
        return tried


def _batches(requests: Sequence[str], usual: Sequence[Answer]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for position, (request, answer) in enumerate(zip(requests, usual, strict=True)):
        if answer.kind != "timeout" and not (answer.kind == "error" and answer.message.startswith(_DEATHS)):
            batch.append(position)
            size += len(request)
        if len(batch) >= BATCH or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
