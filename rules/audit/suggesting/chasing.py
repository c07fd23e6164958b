"""Inputs that show the mistakes which nothing drawn by chance has shown."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.audit.mistakes.trying import Variants
from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.lines import crossings, lines_through
from rules.comparing.slots import replaced
from rules.contract.values import Values

MAX_CHASED, BASES, VARIED, WIDE, LINES, KEPT = 12, 3, 500, 250, 60, 2
SWEPT, SWEPT_VALUES, SHORT = 1000, 20, 130


class Chaser:
    def __init__(self, lead: Variants, asker: Asker, drafter: Drafter) -> None:
        self.lead, self.asker, self.drafter, self.random = lead, asker, drafter, drafter.random

    def found(self, unseen: Sequence[int], points: Sequence[Values], shows: Sequence[Sequence[int]]) -> list[Values]:
        """`shows` has, for each mistake, the positions of the `points` on which it changes the answer.

        Where another mistake on the same line of code shows, that line bears on the answer. The search starts there.
        """
        if not unseen:
            return []
        drafter, mistakes = self.drafter, self.lead.mistakes
        lines = drafter.some(list(dict.fromkeys(mistakes[at].line for at in unseen)), MAX_CHASED)
        bearing = {line: [points[at] for at in self._bearing(line, shows)] for line in lines}
        bases = [given for each in bearing.values() for given in each]
        tries = [drafter.drawn(wide=True) for _ in range(WIDE)]
        tries += [drafter.varied(self.random.choice(bases)) for _ in range(VARIED if bases else 0)]
        by_chance, unseen = self._showing(tries, unseen)
        limits = [at for at in unseen if mistakes[at].kind == "boundary"]
        starts = [given for line in sorted({mistakes[at].line for at in limits}) for given in bearing.get(line, ())]
        swept, _ = self._showing(drafter.some([each for given in starts for each in self._swept(given)], SWEPT), limits)
        on_lines, _ = self._showing(self._on_lines([*bases, *by_chance, *swept]) if unseen else [], unseen)
        return by_chance + swept + on_lines

    def _bearing(self, line: int, shows: Sequence[Sequence[int]]) -> list[int]:
        beside = [places for mistake, places in zip(self.lead.mistakes, shows, strict=True) if mistake.line == line]
        return [self.random.choice(places) for places in islice(sorted(filter(None, beside), key=len), BASES)]

    def _swept(self, given: Values) -> Iterator[Values]:
        """Every value of each short range. Where the answer is an amount, nothing else would find a line in it."""
        for slot, scale, _ in self.drafter.clues.values_in(given)[:SWEPT_VALUES]:
            if slot.is_leaf and scale.spec.type == "integer" and scale.widest - scale.lowest <= SHORT:
                for value in range(int(scale.lowest), int(scale.widest) + 1):
                    yield replaced(given, slot.path, value)

    def _on_lines(self, bases: Sequence[Values]) -> list[Values]:
        clues = self.drafter.clues
        lines = self.drafter.some(lines_through(clues, bases), LINES)
        return [end for each in crossings(clues, self.asker, lines, self.random) for end in each.ends]

    def _showing(self, points: Sequence[Values], unseen: Sequence[int]) -> tuple[list[Values], list[int]]:
        """The plainest inputs for each mistake, and the mistakes that none of them shows."""
        asker, drafter = self.asker, self.drafter
        points = list(filter(asker.admits, points))
        differences = self.lead.differences(asker.keys(points), unseen)
        found = []
        for places in filter(None, differences):
            showing = [points[at] for at in islice(places, 5 * KEPT)]
            found += sorted(showing, key=lambda each: drafter.oddness(drafter.clues.values_in(each)))[:KEPT]
        return found, [at for at in unseen if not differences[at]]
