"""Reasoning where the possible answers are few enough to list. The evaluator judges each, so nothing is translated.

A set of answers is an integer, with one bit for each.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from rules.audit.reasoning.facts import Fact, Point, Undecided, by_point
from rules.audit.reasoning.replies import Reply, has_part
from rules.checking.spaces import every_input, is_small
from rules.contract.fields import Field

MOST_ANSWERS = 32
MOST_BACKTRACKS = 20_000
MOST_PROBED = 400_000  # Facts looked at, in asking of each input in turn whether it could be answered otherwise.


def list_answers(outputs: dict[str, Field]) -> "Listed | None":
    if has_part(outputs, lambda part: part.type == "number") or not is_small(outputs):
        return None
    answers = list(islice(every_input(outputs), MOST_ANSWERS + 1))
    return Listed(outputs, [Reply(outputs, each) for each in answers]) if len(answers) <= MOST_ANSWERS else None


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


class Listed:
    def __init__(self, outputs: dict[str, Field], replies: list[Reply]) -> None:
        self.outputs, self.replies, self.every = outputs, replies, (1 << len(replies)) - 1
        self._masks: dict[Hashable, int] = {}

    def allowed(self, fact: Fact) -> int:
        """By a fact about one point."""
        mask = self._masks.get(fact.signature)
        if mask is None:
            mask = sum(1 << at for at, reply in enumerate(self.replies) if fact.is_met(self.outputs, reply))
            self._masks[fact.signature] = mask
        return mask

    def supported(self, link: Fact, side: int, others: int) -> int:
        """The answers at this end of a link that go with any of those at its other end."""
        key = (link.signature, side, others)
        mask = self._masks.get(key)
        if mask is None:
            mask = 0
            for at, reply in enumerate(self.replies):
                for other in map(self.replies.__getitem__, _bits(others)):
                    if link.is_met(self.outputs, *((other, reply) if side else (reply, other))):
                        mask |= 1 << at
                        break
            self._masks[key] = mask
        return mask

    def conflict(self, facts: Sequence[Fact]) -> list[Fact] | None:
        """Some of the facts that cannot be met together, or None if all can be."""
        if len(facts) == 1 and len(facts[0].points) == 1:
            return None if self.allowed(facts[0]) else list(facts)
        narrowing = _Narrowing(self, facts)
        if emptied := narrowing.start():
            return narrowing.reasons_for(emptied)
        return None if narrowing.solution() else list(facts)

    def solve(self, facts: Sequence[Fact]) -> dict[Point, Reply] | None:
        narrowing = _Narrowing(self, facts)
        found = None if narrowing.start() else narrowing.solution()
        return None if found is None else {point: self.replies[mask.bit_length() - 1] for point, mask in found.items()}

    def pinned(self, facts: Sequence[Fact], wanted: Sequence[Point]) -> tuple[set[Point], bool]:
        """Which of the wanted points have only one answer, and whether it is certain that the rest have more."""
        narrowing = _Narrowing(self, facts)
        is_consistent = not narrowing.start(past_conflicts=True)
        left = [point for point in wanted if narrowing.domains[point].bit_count() > 1]
        pinned = set(wanted).difference(left)
        if not left or not is_consistent or not narrowing.links:
            return pinned, True
        try:
            first, last = narrowing.solution(), narrowing.solution(highest=True)
            if not first or not last:
                return pinned, True
            free = {point for point in left if first[point] != last[point]}
            for number, point in enumerate([point for point in left if point not in free]):
                if number * len(facts) > MOST_PROBED:
                    return pinned, False
                if point not in free:
                    other = narrowing.solution(unlike=(point, first[point]))
                    free.update(each for each in left if other and other[each] != first[each])
                    pinned.update([] if other else [point])
        except Undecided:
            return pinned, False
        return pinned, True


class _Narrowing:
    """Each point's answers, less those that no answer at a linked point goes with. `trail` lets a choice be undone."""

    def __init__(self, listed: Listed, facts: Sequence[Fact]) -> None:
        self.listed, self.facts = listed, facts
        self.links = by_point(fact for fact in facts if len(fact.points) > 1)
        self.domains = {point: listed.every for fact in facts for point in fact.points}
        self.trail: list[tuple[Point, int, Fact | None]] = []

    def narrow(self, point: Point, mask: int, reason: Fact | None) -> bool:
        old = self.domains[point]
        if old & mask == old:
            return False
        self.trail.append((point, old, reason))
        self.domains[point] = old & mask
        return True

    def start(self, *, past_conflicts: bool = False) -> Point | None:
        """Returns a point that is left with no answer."""
        emptied = None
        for fact in self.facts:
            point = fact.points[0]
            if (
                len(fact.points) == 1
                and self.narrow(point, self.listed.allowed(fact), fact)
                and not self.domains[point]
            ):
                emptied = point
                if not past_conflicts:
                    return point
        narrowest = sorted(self.links, key=lambda point: self.domains[point].bit_count())
        return self.propagate(narrowest, past_conflicts) or emptied

    def propagate(self, queue: list[Point], past_conflicts: bool = False) -> Point | None:
        domains, emptied = self.domains, None
        for point in queue:
            for link in self.links.get(point, ()) if domains[point] else ():
                side = link.points[0] is point
                other = link.points[side]
                if self.narrow(other, self.listed.supported(link, side, domains[point]), link):
                    queue.append(other)
                    if not domains[other]:
                        emptied = other
                        if not past_conflicts:
                            return other
        return emptied

    def reasons_for(self, emptied: Point) -> list[Fact]:
        involved, reasons = {emptied}, {}
        for point, _, reason in reversed(self.trail):
            if reason and point in involved:
                reasons[reason] = True
                involved.update(reason.points)
        return list(reasons)[::-1]

    def undo(self, mark: int) -> None:
        while len(self.trail) > mark:
            point, self.domains[point], _ = self.trail.pop()

    def choose(self, point: Point, mask: int) -> bool:
        self.narrow(point, mask, None)
        return bool(self.domains[point]) and not self.propagate([point])

    def solution(self, *, highest: bool = False, unlike: tuple[Point, int] | None = None) -> dict[Point, int] | None:
        base, points = len(self.trail), list(self.domains)
        try:
            if unlike and not self.choose(unlike[0], ~unlike[1]):
                return None
            choices: list[tuple[int, int, int]] = []
            at = backtracks = 0
            while at < len(points):
                mask = self.domains[points[at]]
                if mask.bit_count() == 1:
                    at += 1
                    continue
                choice = 1 << (mask.bit_length() - 1) if highest else mask & -mask
                choices.append((at, choice, len(self.trail)))
                while not self.choose(points[at], choice):
                    if not choices:
                        return None
                    if (backtracks := backtracks + 1) > MOST_BACKTRACKS:
                        raise Undecided
                    at, tried, mark = choices.pop()
                    self.undo(mark)
                    choice = ~tried
            return dict(self.domains)
        finally:
            self.undo(base)
