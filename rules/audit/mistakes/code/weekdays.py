"""Tests on the day of the week, which code writes with numbers and a reviewer reads by name."""

import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.audit.mistakes.code.flow import Flow
from rules.audit.mistakes.code.syntax import Node
from rules.contract.dates import WEEK
from rules.contract.numbers import is_number
from rules.contract.values import Value

_FROM_SUNDAY = (1, 2, 3, 4, 5, 6, 0)
_NUMBERS = {"weekday": range(7), "isoweekday": range(1, 8), "getDay": _FROM_SUNDAY, "getUTCDay": _FROM_SUNDAY}
_TESTS: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "in": operator.eq,
}
_DENIALS = {"!=": "==", "not in": "in"}


class Weekday(NamedTuple):
    date: Node
    numbers: Sequence[int]  # From Monday's to Sunday's.

    def days(self, sign: str, values: Sequence[Value]) -> str:
        """Those that meet the test, as in "a Saturday or Sunday". Nothing, unless the values are numbers."""
        if not values or not all(map(is_number, values)):
            return ""
        test, is_denied = _TESTS[_DENIALS.get(sign, sign)], sign in _DENIALS
        meets = [any(test(number, value) for value in values) != is_denied for number in self.numbers]
        met, others = ([day.title() for day, its in zip(WEEK, meets, strict=True) if its is so] for so in (True, False))
        if not met or not others:
            return "any day" if met else "no day"
        return f"a {' or '.join(met)}" if len(met) < len(others) else f"any day but {' or '.join(others)}"


def weekday_in(flow: Flow, node: Node) -> Weekday | None:
    call = flow.resolve(node)
    return Weekday(call.receiver, _NUMBERS[call.callee]) if call.receiver and call.callee in _NUMBERS else None
