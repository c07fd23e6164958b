"""The greedy cover: find the input whose answer is worth most, count it as answered, and go on."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, islice

from rules.audit.suggesting.explaining import Choice
from rules.audit.suggesting.mending import Mender
from rules.audit.suggesting.moves import Mover
from rules.audit.suggesting.openness import Openness
from rules.audit.suggesting.ranking import Ranking
from rules.audit.suggesting.reshaping import Move
from rules.audit.suggesting.studying import Studied, Studier

# For each round of a climb, how many inputs it goes on from. Later cases are worth less, and get less effort. It never
# depends on the count, so a longer list only adds cases.
EFFORT = [(2, 2, 1)] * 3 + [(2, 1)] * 7
LATER = (1,)
MAX_JOINED, RIVALS = 5, 3


class Chooser:
    def __init__(self, studier: Studier, mover: Mover | None, openness: Openness, mender: Mender) -> None:
        """With no `mover`, every input has been studied already."""
        self.studier, self.mover, self.openness, self.mender = studier, mover, openness, mender
        self._ranking, self._ranked = Ranking(studier.worth, self._is_open), 0

    def choices(self) -> Iterator[Choice]:
        """Each is counted as answered only once the next is asked for."""
        for number in range(10**9):
            best = self._best()
            if best and self.mover:
                best = self._climbed(best, self.mover, EFFORT[number] if number < len(EFFORT) else LATER)
            if best is None:
                return
            yield Choice(best.given, best.probed.values, list(self.studier.doubts.reasons(best.shown)))
            self.openness.asked.add(best.probed.key)
            self.studier.settle([best])

    def _is_open(self, studied: Studied) -> bool:
        """What a record decides already is as good as answered."""
        if self.openness.is_newly_decided(studied.probed.key, studied.given):
            self.studier.settle([studied])
        return self.openness.is_open(studied.probed.key, studied.given)

    def _best(self) -> Studied | None:
        known = self.studier.known
        fresh, self._ranked = list(islice(known.values(), self._ranked, None)), len(known)
        self._ranking.add(fresh)
        return self._ranking.best()

    def _climbed(self, best: Studied, mover: Mover, widths: Sequence[int]) -> Studied:
        """It also climbs from inputs that are unlike the best so far, and ends by making the best one simpler."""
        rivals = self.studier.rivals(best, RIVALS * (widths[0] - 1))
        rivals = [self._improved(each, mover.fuller(each)) for each in rivals]
        climbers = [best, *sorted(rivals, key=lambda each: -self.studier.worth(each))]
        for width in widths:
            climbers = [self._improved(each, mover.bolder(each), mover) for each in climbers[:width]]
            climbers = sorted(dict.fromkeys(climbers), key=lambda each: -self.studier.worth(each))
        best = self._best() or best
        best = self._improved(best, mover.fuller(best))
        for _ in range(3):
            best, before = self._improved(best, mover.reshaper.simpler(best.probed.values)), best
            if best is before:
                break
        return best

    def _improved(self, start: Studied, moves: Sequence[Move], follower: Mover | None = None) -> Studied:
        """Try the moves one by one, and then the best of them together."""
        worth, study, least = cache(self.studier.worth), self.studier.study, self.studier.worth(start)
        moved = study([self.mender.after_change(start.given, move(start.given)) for move in moves])
        tried = {each: move for each, move in zip(moved, moves, strict=True) if each}
        better = sorted((each for each in tried if worth(each) > least), key=lambda each: -worth(each))
        best = self._first_open(better) or start
        chain = [tried[each] for each in better if each.probed.sort == best.probed.sort][: 2 * MAX_JOINED]
        chain = _for_other_inputs(chain, start)[:MAX_JOINED]
        more = [*accumulate(chain, lambda given, move: move(given), initial=start.given)][2:]
        more += [move(best.given) for move in chain[2:]]
        more += follower.back_onto_lines(start.probed, [each.probed for each in tried]) if follower else []
        better = [each for each in study(more) if each and worth(each) > worth(best)]
        return self._first_open(sorted(better, key=lambda each: -worth(each))) or best

    def _first_open(self, ranked: Sequence[Studied]) -> Studied | None:
        return next(filter(self._is_open, ranked), None)


def _for_other_inputs(moves: Sequence[Move], start: Studied) -> list[Move]:
    """Of moves that set the same single input, only the first."""
    taken: set[str] = set()
    kept = []
    for move in moves:
        changed = {name for name, value in move(start.given).items() if value != start.given[name]}
        if not changed & taken:
            kept.append(move)
            taken |= {name for name in changed if not isinstance(start.given[name], tuple | dict)}
    return kept
