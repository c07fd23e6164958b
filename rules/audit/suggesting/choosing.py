"""The greedy cover: find the input whose answer is worth most, count it as answered, and go on."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice

from rules.audit.suggesting.moves import Move, Mover
from rules.audit.suggesting.openness import Openness
from rules.audit.suggesting.studying import Studied, Studier

# Later cases are worth less, and get less effort. It never depends on the count, so a longer list only adds cases.
ROUNDS = (4, 4, 4, 3, 3, 3, 2, 2, 2, 2)
MAX_JOINED = 6


class Chooser:
    def __init__(self, studier: Studier, mover: Mover | None, openness: Openness) -> None:
        """With no `mover`, every input has been studied already."""
        self.studier, self.mover, self.openness = studier, mover, openness
        self._heap: list[tuple[float, int, Studied]] = []
        self._queued = 0

    def choices(self) -> Iterator[Studied]:
        """Each is counted as answered only once the next is asked for."""
        for number in range(10**9):
            best = self._best()
            if best and self.mover:
                best = self._improved(best, self.mover.bolder, ROUNDS[number] if number < len(ROUNDS) else 1)
                best = self._improved(best, self.mover.simpler, 3)
            if best is None:
                return
            yield best
            self.openness.asked.add(best.probed.key)
            self.studier.settle([best])

    def _is_open(self, studied: Studied) -> bool:
        """What a record decides already is as good as answered."""
        if self.openness.is_newly_decided(studied.probed):
            self.studier.settle([studied])
        return self.openness.is_open(studied.probed)

    def _best(self) -> Studied | None:
        """Worth only falls, so an input is weighed again only when it comes to the top."""
        heap, worth = self._heap, self.studier.worth
        for studied in islice(self.studier.known.values(), self._queued, None):
            self._queued += 1
            heapq.heappush(heap, (-worth(studied), self._queued, studied))
        while heap:
            was, order, studied = heap[0]
            if (now := -worth(studied)) > was:
                heapq.heapreplace(heap, (now, order, studied))
            elif self._is_open(studied):
                return studied
            else:
                heapq.heappop(heap)
        return None

    def _improved(self, best: Studied, offer: Callable[..., list[Move]], rounds: int) -> Studied:
        """Each round tries the moves one by one, and then the best of them together."""
        worth, study = self.studier.worth, self.studier.study
        for _ in range(rounds):
            moves, start, least = offer(best.probed), best, worth(best)
            tried = zip(study([move(start.given) for move in moves]), moves, strict=True)
            better = [(worth(each), each, move) for each, move in tried if each and worth(each) > least]
            better.sort(key=lambda entry: -entry[0])
            found = [each for _, each, _ in better]
            best = self._first_open(found) or best
            chain = [move for _, each, move in better if each.probed.sort == best.probed.sort][: 2 * MAX_JOINED]
            chain = _for_other_inputs(chain, start)[:MAX_JOINED]
            joined = [*accumulate(chain, lambda given, move: move(given), initial=start.given)][2:]
            joined += [move(best.given) for move in chain[2:]]
            found = sorted(filter(None, study(joined)), key=lambda each: -worth(each))
            best = self._first_open([each for each in found if worth(each) > worth(best)]) or best
            if best is start and offer != (self.mover and self.mover.bolder):
                break
        return best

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
