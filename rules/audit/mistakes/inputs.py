"""Inputs on which a mistake might show: all of them where they are few, or else those that `compare` would try."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from rules.audit.mistakes.trying import Variants
from rules.checking.constants import mentions_in_code
from rules.checking.spaces import every_input, is_small
from rules.comparing.exploring import Explorer
from rules.comparing.known import case_inputs, constants_of
from rules.comparing.panel import Panel, Row
from rules.comparing.placing import Placer
from rules.comparing.pools import Pools
from rules.contract.fields import Field
from rules.contract.values import Values
from rules.oracle.oracle import Oracle

CASES = 500
Points = dict[str, Values]  # By request.


class _Alone(Panel):
    """A panel of the candidate alone, by whose answers the search finds its boundaries."""

    def __init__(self, variants: Variants, placer: Placer) -> None:
        super().__init__([], placer, variants.pulse)
        self.variants = variants

    @property
    def is_sitting(self) -> bool:
        return not self.variants.session.stopped

    def _rows(self, keys: list[str]) -> list[Row]:
        return [(answer,) for answer in self.variants.original(keys)]


class Inputs:
    def __init__(self, oracle: Oracle, variants: Variants, seed: int) -> None:
        self.oracle, self.seed, self.fields = oracle, seed, oracle.contract.inputs
        self.placer, self.are_few = Placer(oracle), is_small(self.fields)
        others = [mistake.candidate for mistake in variants.mistakes if mistake.candidate]
        candidates = [variants.session.candidate, *others]
        written = {"": " ".join(edit.new for each in variants.mistakes if each.name for edit in each.edits)}
        code = [mentions_in_code(texts) for texts in (*(each.texts() for each in candidates), written)]
        self.pools = Pools(self.fields, constants_of(oracle, code), Random(f"mistakes:{seed}"))
        self.panel = _Alone(variants, self.placer)
        self.explorer = Explorer(self.panel, self.pools)
        self._handed_out = 0

    def fresh(self) -> Points:
        """The accepted inputs that have been found since it was last asked, in no telling order."""
        found = list(islice(self.panel.known.items(), self._handed_out, None))
        self._handed_out += len(found)
        self.pools.random.shuffle(found)
        return {request: seen.given for request, seen in found if seen}

    def stages(self) -> Iterator[Callable[[], object]]:
        explorer = self.explorer
        if self.are_few:
            yield lambda: self.panel.ask(every_input(self.fields))
            return
        cases = case_inputs(self.oracle)
        cases = cases[:: len(cases) // CASES + 1]
        yield lambda: self._start(cases)
        yield from (explorer.edges, explorer.boundaries, explorer.pairs, lambda: explorer.vary(cases))

    def _start(self, cases: list[Values]) -> None:
        from rules.comparing import solving  # The solver is slow to import, and small spaces never need it.

        explorer = self.explorer
        explorer.start_from([*explorer.valid([self.pools.plainest(Field("group", fields=self.fields), ())]), *cases])
        explorer.start_from(solving.from_conditions(self.oracle, [], self.pools.constants, self.seed))
        explorer.by_chance()

    def around(self, bases: Sequence[Values]) -> None:
        """Look near these inputs alone."""
        for stage in (self.explorer.boundaries, self.explorer.edges):
            self.explorer.bases = list(bases)
            stage()
