"""Which inputs stand on which lines of code. The text is only scanned, so any language will do."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rules.audit.suggesting.scales import Scale
from rules.checking.constants import plain_name

MAX_CODE = 200_000  # Characters of each file.
_DECLARATION = re.compile(r"\s*(def |function |(module\.)?exports?\b)[^;]*[:{,]\s*$")


class Usage:
    def __init__(self, scales: Iterable[Scale], texts: Iterable[str]) -> None:
        self._by_name: dict[str, list[Scale]] = defaultdict(list)
        self.lines: dict[Scale, set[int]] = {}
        for scale in scales:
            self._by_name[plain_name(scale.own_name)].append(scale)
            self.lines[scale] = set()
        for at, line in enumerate(line for text in texts for line in text[:MAX_CODE].splitlines()):
            for scale in self.named_in(line):
                self.lines[scale].add(at)

    def named_in(self, line: str) -> tuple[Scale, ...]:
        """To list the parameters of a function is not to use them."""
        words = [] if _DECLARATION.match(line[:1000]) else re.findall(r"\w+", line)
        return tuple(dict.fromkeys(scale for word in words for scale in self._by_name.get(plain_name(word), ())))
