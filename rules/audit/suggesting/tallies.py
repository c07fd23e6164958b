"""Where the number of like items in a list changes the answer. Lists drawn by chance seldom have enough of them."""

from collections.abc import Iterator, Sequence
from datetime import date
from random import Random

from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.clues import Clues, Period
from rules.comparing.slots import Slot, replaced, value_at
from rules.contract.values import Value, Values, first_violation

MAX_ITEMS, MAX_COPIES, FOR_A_TALLY, DAYS_APART = 40, 12, 2, 3


def on_tallies(clues: Clues, asker: Asker, bases: Sequence[Values], random: Random) -> list[Values]:
    """Inputs on either side of each such number."""
    items = [
        (given, slot, item)
        for given in bases
        for slot, scale, _ in clues.values_in(given)
        if scale.is_length
        for item in value_at(given, slot.path[:-1])
    ]
    rows = [list(_repeated(clues, *each)) for each in random.sample(items, min(len(items), MAX_ITEMS))]
    answers = iter(asker.ask([given for row in rows for given in row]))
    found: dict[tuple[int, str, str], list[Values]] = {}
    for row in rows:
        its = [next(answers) for _ in row]
        for at, (behind, here, ahead) in enumerate(zip(its, its[1:], its[2:], strict=False), 1):
            if here and ahead and asker.jumps(behind, here, ahead):
                found.setdefault((at, asker.sort(here), asker.sort(ahead)), []).extend(row[at : at + 2])
    return [given for alike in found.values() for given in alike[: 2 * FOR_A_TALLY]]


def _repeated(clues: Clues, given: Values, slot: Slot, item: Value) -> Iterator[Values]:
    copies = tuple(_earlier(item, DAYS_APART * number) for number in range(MAX_COPIES))
    for count in range(max(slot.spec.min_length, 1), MAX_COPIES + 1):
        longer = replaced(given, slot.path[:-1], copies[:count][::-1])
        if first_violation(clues.inputs, longer):
            return
        yield longer


def _earlier(item: Value, days: int) -> Value:
    if isinstance(item, dict):
        return {name: _earlier(value, days) for name, value in item.items()}
    return Period(days, "day").after(item, -1) if isinstance(item, date) else item
