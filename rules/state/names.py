"""Finding a name in a database that spells it another way: InvoiceLine as invoice_line."""

import re
from collections import defaultdict
from collections.abc import Collection

_SEPARATORS = re.compile(r"[\W_]")


def _folded(name: str) -> str:
    return _SEPARATORS.sub("", name).casefold() or name


def matched(wanted: Collection[str], present: Collection[str]) -> dict[str, str]:
    """Each wanted name's spelling among those present. Another spelling counts only where it has no rival."""
    found = {name: name for name in wanted if name in present}
    alike: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for side, names in enumerate((wanted, present)):
        for name in names:
            if name not in found:
                alike[_folded(name)][side].add(name)
    return found | {ours.pop(): theirs.pop() for ours, theirs in alike.values() if len(ours) == len(theirs) == 1}


def spelling(name: str, present: Collection[str]) -> str | None:
    return name if name in present else matched([name], present).get(name)
