"""A relation's change, applied to one input."""

from collections.abc import Iterator
from datetime import date

from rules.contract.comparing import as_input
from rules.contract.dates import add_days, add_months, add_years
from rules.contract.values import Value, Values
from rules.language.evaluate import CannotEvaluate, evaluator
from rules.language.tree import TRUE
from rules.oracle.claims import Claim
from rules.oracle.edits import ITEM

_SHIFTS = {"days": add_days, "months": add_months, "years": add_years}


class Changer:
    def __init__(self, claim: Claim, input_names: list[str]) -> None:
        self.claim, self.input_names = claim, input_names
        self.changes = {name: evaluator(tree) for name, tree in claim.change.items()}
        if claim.edit:
            self.where = evaluator(claim.edit.where or TRUE)
            self.by = evaluator(claim.edit.by or TRUE)
            self.to = {name: evaluator(tree) for name, tree in claim.edit.to.items()}

    def apply(self, point: Values) -> Iterator[tuple[Values, Values]]:
        """Each changed input, with the item that was changed. Every part of the change reads the original."""
        given = {name: point[name] for name in self.input_names}
        changed = self.claim.set | {name: as_input(change(point)) for name, change in self.changes.items()}
        for edited, extras in self._edits(point, given):
            yield given | edited | changed, extras

    def _edits(self, point: Values, given: Values) -> Iterator[tuple[Values, Values]]:
        edit = self.claim.edit
        if edit is None:
            yield {}, {}
        elif edit.do == "shift_dates":
            if (count := self.by(point)) is not None:
                yield _shifted(given, edit.unit, as_input(count)), {}
        elif isinstance(items := given[edit.list], tuple):
            for listed, extras in self._lists(edit.do, items, point):
                yield {edit.list: listed}, extras

    def _lists(self, verb: str, items: tuple[Value, ...], point: Values) -> Iterator[tuple[tuple[Value, ...], Values]]:
        if verb == "add":
            yield (*items, point[ITEM]), {}
            return
        if verb == "reorder":
            orders = [items[::-1], items[1:] + items[:1], items[1:2] + items[:1] + items[2:]]
            yield from ((order, {}) for at, order in enumerate(orders) if order not in orders[:at])
            return
        chosen = [index for index, item in enumerate(items) if self.where(point | {ITEM: item}) is True]
        if verb == "change_each":
            yield tuple(self._changed(item, point) if at in chosen else item for at, item in enumerate(items)), {}
            return
        for index in chosen:
            replacement = () if verb == "remove" else (self._changed(items[index], point),)
            yield items[:index] + replacement + items[index + 1 :], {ITEM: items[index]}

    def _changed(self, item: Value, point: Values) -> Value:
        new = {name: as_input(change(point | {ITEM: item})) for name, change in self.to.items()}
        return new[ITEM] if ITEM in new else item | new if isinstance(item, dict) else item


def _shifted(value: Value, unit: str, count: Value) -> Value:
    if isinstance(value, dict):
        return {name: _shifted(inner, unit, count) for name, inner in value.items()}
    if isinstance(value, tuple):
        return tuple(_shifted(item, unit, count) for item in value)
    if not isinstance(value, date):
        return value
    if not isinstance(count, int):
        raise CannotEvaluate(f"dates can be shifted only by a whole number of {unit}")
    try:
        return _SHIFTS[unit](value, count)
    except (OverflowError, ValueError):
        raise CannotEvaluate(f"{value} shifted by {count} {unit} is outside the calendar") from None
