"""Which inputs stand in which steps of the code."""

from collections import defaultdict
from collections.abc import Iterable

from rules.audit.suggesting.reading.scanned import Step
from rules.audit.suggesting.scales import Scale
from rules.checking.constants import plain_name


class Usage:
    def __init__(self, scales: Iterable[Scale], steps: Iterable[Step]) -> None:
        self._by_name: dict[str, list[Scale]] = defaultdict(list)
        self.lines: dict[Scale, set[int]] = {}
        for scale in scales:
            self._by_name[plain_name(scale.own_name)].append(scale)
            self.lines[scale] = set()
        for at, step in enumerate(steps):
            for scale in self.named_in(step):
                self.lines[scale].add(at)

    def named_in(self, step: Step) -> tuple[Scale, ...]:
        return tuple(dict.fromkeys(scale for word in step.names for scale in self._by_name.get(plain_name(word), ())))
