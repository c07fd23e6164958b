"""Why a case is worth an answer. The reviewer answers blind, so these words tell only of its inputs."""

from collections import Counter, defaultdict
from typing import NamedTuple

from rules.audit.suggesting.clues import Held
from rules.audit.suggesting.levers import Reason
from rules.audit.suggesting.scales import Scale
from rules.contract.values import Value, Values

MAX_NAMED = 3
STALE = 0.25  # The share of its standing that a phrase keeps once it has been said.
# For these, several inputs share one phrase.
_SHARED = {
    "limit": "{} at or beside a limit",
    "window": "{} at or beside the edge of a period",
    "matters": "the effect of {}",
    "unknown": "an unknown value for {}",
    "high": "a high value for {}",
    "low": "a low value for {}",
    "uneven": "a value that is not round for {}",
}
_SINGLE = {
    "figure": "{} against the source's figure of {}",
    "period": "{} against the source's {}-{} period",
    "none": "what happens when {} does not apply",
    "month end": "{} at the end of a month",
    "calendar": "how the period around {} is counted",
    "weekday": "how a weekend bears on {}",
    "dates": "the time between {} and {}",
    "mix-up": "{} against {}, which are easily mixed up",
    "total": "the total of {} against the source's figure of {}",
    "sum": "whether {} is added up",
    "spelling": "another way of writing {}",
    "several": "several items in {}",
    "order": "the order of {}",
    "repeats": "repeats in {}",
    "choice": "which items in {} count",
}
_OF_LISTS = ("several", "order", "repeats", "choice")


class Choice(NamedTuple):
    given: Values
    values: Held
    gains: list[tuple[Reason, float]]


def why(choice: Choice, said: Counter[str]) -> str:
    """`said` counts the phrases given for earlier cases, which give way to others. This adds to it."""
    _, values, gains = choice
    by_kind: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for reason, gain in gains:
        by_kind[reason[0]][reason[1:]] += gain  # type: ignore[assignment]
    if "limit" in by_kind:  # To name only those that decide would hint at the answer.
        most = max(by_kind["limit"].values())
        on_marks = (scale.title for _, scale, value in values if value in scale.levels and _is_on_mark(scale, value))
        by_kind["limit"].update({(title,): most for title in on_marks})
    is_split = "split" in by_kind
    worded = {kind: _phrase(kind, by_kind[kind]) for kind in sorted(by_kind.keys() & (_SHARED | _SINGLE).keys())}
    standing = Counter(
        {phrase: _standing(kind, by_kind) * STALE ** min(said[phrase], 2) for kind, phrase in worded.items()}
    )
    ranked = standing.most_common(2)
    phrases = [phrase for phrase, its in ranked if its > ranked[0][1] / 3]
    said.update(phrases)
    tests = f"It tests {', and '.join(phrases)}." if phrases else "No record decides this case yet."
    if is_split:
        return f"The candidates disagree on this case. {tests}"
    if by_kind["planted"].total() > sum(gain for _, gain in gains) / 2:  # Or nearly every case would say so.
        return f"{tests} It would show mistakes that no answer so far rules out."
    return tests


def _is_on_mark(scale: Scale, value: Value) -> bool:
    """Not on one that is only guessed to be a limit, and may be an award or a rate."""
    around = (value, scale.beside(value, -1), scale.beside(value, 1))
    return any(near in scale.marks and (scale.cuts.get(near) or scale.is_singled_out(near)) for near in around)


def _standing(kind: str, by_kind: dict[str, Counter[tuple[str, ...]]]) -> float:
    gains = by_kind[kind]
    return gains.total() if kind in ("limit", "window") else max(gains.values())


def _phrase(kind: str, gains: Counter[tuple[str, ...]]) -> str:
    ranked = gains.most_common(MAX_NAMED)
    if kind in _SINGLE:
        first, *rest = ranked[0][0]
        if kind == "dates" and rest == [first]:
            return f"{first} in one item against another"
        return _SINGLE[kind].format(first.removeprefix("the number of ") if kind in _OF_LISTS else first, *rest)
    # In order of name, since the order of their weights could hint at which of them decides.
    *others, last = sorted(
        filling[0] for filling, gain in ranked if gain >= ranked[0][1] / (100 if kind == "limit" else 2)
    )
    return _SHARED[kind].format(f"{', '.join(others)} and {last}" if others else last)
