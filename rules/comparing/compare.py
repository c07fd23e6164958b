"""Compare candidates with each other. The offline command and the workers both come through here."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from random import Random

from rules.candidates.answers import Answer
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress, Session
from rules.checking.constants import Mention, mentions_in_code
from rules.checking.spaces import complexity, every_value, is_small
from rules.comparing.causes import Sorter
from rules.comparing.combining import Combiner
from rules.comparing.exploring import Explorer
from rules.comparing.known import case_inputs, constants_of, supplied_answers
from rules.comparing.panel import Panel
from rules.comparing.placing import Placer
from rules.comparing.pools import Pools
from rules.comparing.results import Compared, Comparison
from rules.comparing.slots import Slot
from rules.comparing.splits import Splitter
from rules.comparing.sweeping import sweep
from rules.contract.fields import Field
from rules.contract.values import Values, first_violation, show_values
from rules.errors import InputError
from rules.oracle.oracle import Oracle

LISTABLE = 200_000
ASKED_AGAIN = 300
STAGES = 12


def compare(
    oracle: Oracle,
    candidates: Sequence[Candidate],
    *,
    seed: int = 0,
    retry: Sequence[Values] = (),
    progress: Progress | None = None,
) -> Comparison:
    """`retry` holds the inputs of earlier splits, which are asked first. `progress` may raise to cancel."""
    if len(candidates) < 2:
        raise InputError("name at least two candidates to compare")
    with ExitStack() as stack:
        sessions = [stack.enter_context(Session(candidate, oracle.contract)) for candidate in candidates]
        return _Run(oracle, sessions, seed, progress).compare(retry)


class _Run:
    def __init__(self, oracle: Oracle, sessions: list[Session], seed: int, progress: Progress | None) -> None:
        self.oracle, self.sessions, self.seed, self.progress = oracle, sessions, seed, progress
        self.inputs, self.stage = oracle.contract.inputs, 0
        self.code: list[list[Mention]] = [mentions_in_code(session.candidate.texts()) for session in sessions]
        self.panel = Panel(sessions, Placer(oracle), self._tick)
        self.pools = Pools(self.inputs, constants_of(oracle, self.code), Random(f"compare:{seed}"))
        self.explorer = Explorer(self.panel, self.pools)

    def _tick(self) -> None:
        if self.progress:
            self.progress(self.stage, STAGES)

    def compare(self, retry: Sequence[Values]) -> Comparison:
        panel, explorer = self.panel, self.explorer
        fitting = [
            given for given in retry if given.keys() == self.inputs.keys() and not first_violation(self.inputs, given)
        ]
        retried = list(dict.fromkeys(explorer.start_from(fitting)))
        listable = is_small(self.inputs, LISTABLE)
        explorer.start_from(explorer.valid([self.pools.plainest(Field("group", fields=self.inputs), ())]))
        even = explorer.evenly()
        for stage in [self._list] if listable else self._search():
            if panel.is_sitting:
                stage()
            self.stage += 1
        was_whole = listable and not any(session.stopped or session.load_error for session in self.sessions)
        panel.ask_again(self.pools.random.sample(even, min(len(even), ASKED_AGAIN)))

        self.stage = STAGES - 2
        differing = panel.steady()
        sorter = Sorter(panel, self.pools, explorer.bases)
        causes = sorter.sort(differing)
        self.stage += 1
        searched = set(differing)
        splitter = Splitter(panel, explorer.bases, None if was_whole else even, searched, self._supply)
        splits = splitter.splits(causes, [seen for seen in retried if seen in searched])
        self.stage += 1
        self._tick()
        return Comparison(
            self.oracle,
            self.seed,
            tuple(self._compared(at, session) for at, session in enumerate(self.sessions)),
            tuple(splits),
            was_whole,
            panel.inputs_tried,
            tuple(seen.given for seen in retried if not seen.aspects and all(seen.answers)),
            tuple(self._gaps(sorter)),
            panel.unspecified,
        )

    def _list(self) -> None:
        columns = {Slot((name,), spec): every_value(spec) for name, spec in self.inputs.items()}
        rows = product(*(range(len(values)) for values in columns.values()))
        sweep(self.panel, dict.fromkeys(self.inputs), columns, rows)

    def _search(self) -> Iterator[Callable[[], None]]:
        explorer, cases = self.explorer, case_inputs(self.oracle)
        yield lambda: self._start(cases)
        yield lambda: explorer.vary(cases)
        yield explorer.edges
        yield explorer.pairs
        yield explorer.boundaries
        if explorer.bases and self.panel.is_sitting:
            combiner = Combiner(self.panel, self.pools, self.code, explorer.filled())
            yield from (combiner.neighbours_in_the_code, combiner.beside_their_names, combiner.in_threes)

    def _start(self, cases: list[Values]) -> None:
        from rules.comparing import solving  # The solver is slow to import, and small spaces never need it.

        candidates = [session.candidate for session in self.sessions]
        self.explorer.start_from(sorted(cases, key=complexity))
        self.explorer.start_from(solving.from_conditions(self.oracle, candidates, self.pools.constants, self.seed))
        self.explorer.start_from(list(solving.from_records(self.oracle, self.seed)))
        self.explorer.by_chance()

    def _supply(self, givens: list[Values]) -> list[dict[str, Answer]]:
        options = self.sessions[0].candidate.options
        return supplied_answers(self.oracle, givens, options, self.seed, lambda done, total: self._tick())

    def _compared(self, at: int, session: Session) -> Compared:
        candidate = session.candidate
        return Compared(
            candidate.name,
            candidate.hash,
            session.runtime,
            session.confinement,
            session.load_error,
            at in self.panel.unstable,
        )

    def _gaps(self, sorter: Sorter) -> Iterator[str]:
        for at, session in enumerate(self.sessions):
            name = session.candidate.name
            if session.load_error:
                yield f"{name} was not compared: {session.load_error}"
            elif session.stopped:
                yield f"{name} was asked no more after {session.stopped}"
            if at in self.panel.unstable:
                given = show_values(self.panel.unstable[at])
                yield f"{name} is unstable, and inputs to which it gave two answers were set aside, such as {given}"
        if sorter.was_cut_short:
            yield "there were too many causes to study them all, so a split may hold several"
        if not self.panel.inputs_tried and self.panel.is_sitting:
            yield "no input was found that the contract accepts"
