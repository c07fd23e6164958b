"""The search for inputs on which each mistake shows, and for mistakes that behave alike."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from rules.audit.mistakes.catching import Catcher, chunks
from rules.audit.mistakes.inputs import Inputs, Points
from rules.audit.mistakes.planting import files_of, form_of
from rules.audit.mistakes.results import Example
from rules.audit.mistakes.trying import Variants
from rules.contract.values import Values

ENOUGH, KEPT = 5, 60  # Examples outside every question, for each mistake.
FIRST_CHUNK = 1000
TO_TELL_APART, TO_TELL_RARE_ONES_APART, RARE = 3000, 15_000, 30  # Inputs.
BASES = 100


@dataclass
class Trace:
    """What one mistake has shown. Two with the same `behaviour` gave the same answers to the same inputs."""

    behaviour: object
    free: list[Example] = field(default_factory=list)
    in_question: list[Example] = field(default_factory=list)
    unspecified: list[Example] = field(default_factory=list)
    questions: set[str] = field(default_factory=set)
    regions: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)  # Of its differing answers.
    shown: int = 0

    @property
    def inputs_to_tell_apart(self) -> int:
        return TO_TELL_RARE_ONES_APART if self.shown < RARE else TO_TELL_APART


class Searcher:
    def __init__(self, variants: Variants, inputs: Inputs, catcher: Catcher) -> None:
        self.variants, self.inputs, self.caught = variants, inputs, catcher.examples
        self.traces = [Trace(tuple(catcher.caught_by.get(at, ()))) for at in range(len(variants.mistakes))]
        self.tried = 0
        self._places: dict[str, tuple[str | None, str | None]] = {}
        self._answers: dict[object, int] = {}

    def search(self, step: Callable[[], None]) -> None:
        for stage in self.inputs.stages():
            if self._wanted():
                stage()
                self._try(self.inputs.fresh())
            step()
        if self.inputs.are_few:
            return
        if self._unseen() and form_of(self.variants.session.candidate) == "dmn":
            self._solve()
        if bases := self._near_the_unseen():
            self.inputs.around(bases)
            self._try(self.inputs.fresh())

    def _running(self) -> list[int]:
        return [at for at in range(len(self.traces)) if at not in self.variants.load_errors]

    def _unseen(self) -> list[int]:
        return [at for at in self._running() if at not in self.caught and not self.traces[at].free]

    def _wanted(self) -> list[int]:
        """Those that lack examples, and those that cannot yet be told from another."""
        alike = Counter(self.traces[at].behaviour for at in self._running())
        return [
            at
            for at in self._running()
            if not self.tried
            or (at not in self.caught and len(self.traces[at].free) < ENOUGH)
            or (alike[self.traces[at].behaviour] > 1 and self.tried < self.traces[at].inputs_to_tell_apart)
        ]

    def _try(self, points: Points) -> None:
        for requests in chunks(list(points), FIRST_CHUNK):
            if not (wanted := self._wanted()):
                return
            found, usual = self.variants.differences(requests, wanted), self.variants.original(requests)
            names = {id(answer): answer for at in wanted for answer in found[at].values()}
            numbers = {key: self._number((answer.kind, *answer.outputs.items())) for key, answer in names.items()}
            for at in wanted:
                trace, differences = self.traces[at], found[at]
                shown = tuple(differences), tuple(numbers[id(answer)] for answer in differences.values())
                trace.behaviour = hash((trace.behaviour, self.tried, shown))
                trace.shown += len(differences)
                trace.kinds.update(answer.kind for answer in differences.values())
                for position, answer in () if at in self.caught else differences.items():
                    if len(trace.free) >= KEPT:
                        break
                    request = requests[position]
                    self._file(trace, request, Example(points[request], usual[position], answer))
            self.tried += len(requests)

    def _number(self, answer: tuple[object, ...]) -> int:
        return self._answers.setdefault(repr(answer), len(self._answers))

    def _file(self, trace: Trace, request: str, example: Example) -> None:
        if request not in self._places:
            placer = self.inputs.placer
            self._places[request] = placer.question(example.given), placer.unspecified(example.given)
        question, region = self._places[request]
        trace.questions.update([question] if question else [])
        trace.regions.update([region] if region else [])
        examples = trace.in_question if question else trace.unspecified if region else trace.free
        examples += [example] if len(examples) < KEPT else []

    def _solve(self) -> None:
        from rules.audit.mistakes.dmn.solving import telling_inputs  # The solver is slow to import.

        candidate = self.variants.session.candidate
        [text] = files_of(candidate).values()
        mistakes = [self.variants.mistakes[at] for at in self._unseen()]
        self.inputs.panel.ask(telling_inputs(self.inputs, text, candidate.function, mistakes, self.variants.pulse))
        self._try(self.inputs.fresh())

    def _near_the_unseen(self) -> list[Values]:
        """Where another mistake on the same line shows, that line decides the answer."""
        mistakes, by_line = self.variants.mistakes, defaultdict[tuple[str, int], list[Values]](list)
        for mistake, trace in zip(mistakes, self.traces, strict=True):
            by_line[mistake.file, mistake.line] += [each.given for each in trace.free[:3] + trace.in_question[:1]]
        for at, example in self.caught.items():
            by_line[mistakes[at].file, mistakes[at].line] += [example.given] * (example.answer.kind == "outputs")
        lines = dict.fromkeys((mistakes[at].file, mistakes[at].line) for at in self._unseen() if mistakes[at].line)
        return list(islice(filter(None, chain.from_iterable(zip_longest(*map(by_line.__getitem__, lines)))), BASES))
