"""What a candidate mostly does, over a sample of inputs. Where it does otherwise may be where it is wrong."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.probing import Probed
from rules.audit.suggesting.scales import Scale
from rules.comparing.slots import Slot, is_known
from rules.contract.values import Value

USUAL = 3  # So many changes one way make a habit.


class Habits:
    def __init__(self, clues: Clues, sample: Sequence[Probed]) -> None:
        self.clues = clues
        self._pulls = Counter((change, way) for probed in sample for _, change, way in self._changes(probed))
        self._told_from: dict[tuple[Scale, Value], set[Value]] = defaultdict(set)
        for probed in sample:
            for slot, (other, _), *_ in probed.swaps:
                if not is_known(value := slot.read(probed.given)):
                    self._told_from[clues.scale(slot), value].add(other)

    def _changes(self, probed: Probed) -> Iterator[tuple[Slot, Hashable, int]]:
        """Each change of a value that moves the answer, and whether up or down."""
        for slot, (other, step), _, way in probed.swaps:
            scale, value = self.clues.scale(slot), slot.read(probed.given)
            if way and not scale.is_date and scale.spec.type != "text":
                yield slot, (scale, scale.zone(value), step) if step else (scale, value, other), way

    def reversals(self, probed: Probed) -> Iterator[Slot]:
        """Values that mostly move the answer one way, and here the other, as when a test is made too early."""
        for slot, change, way in self._changes(probed):
            if self._pulls[change, -way] >= max(self._pulls[change, way], USUAL):
                yield slot

    def merges(self, scale: Scale, state: Value) -> bool:
        """Whether unknown, or none, always gets the same answer as some known value."""
        known = [scale.low, scale.farthest] if scale.is_amount else filter(is_known, scale.options[:3])
        return scale.spec.type != "text" and not self._told_from[scale, state].issuperset(known)
