"""How unlike an input is to those that are answered. A near copy seldom shows a fault that no doubt foresaw."""

from collections.abc import Hashable, Set

LATEST = 30  # Answers that an input is compared with.
SPARED = 1.05  # So that even a copy keeps some worth.


class Novelty:
    """An input is known by a set, such as that of its values."""

    def __init__(self, power: float) -> None:
        self._power = power
        self.answered: list[Set[Hashable]] = []
        self._nearest: dict[int, tuple[float, int, Set[Hashable]]] = {}  # Holding a set keeps its id from reuse.

    def of(self, marks: Set[Hashable]) -> float:
        """It only falls as answers are added."""
        answered = self.answered
        likeness, compared, _ = self._nearest.get(id(marks), (0.0, 0, marks))
        if compared < len(answered):
            for other in answered[max(compared, len(answered) - LATEST) :]:
                shared = len(marks & other)
                likeness = max(likeness, shared / (len(marks) + len(other) - shared or 1))
            self._nearest[id(marks)] = likeness, len(answered), marks
        return float((1 - likeness / SPARED) ** self._power)
