"""Whether one expectation allows all that another does."""

from rules.contract.fields import Field
from rules.contract.values import Value
from rules.difference.changes import Effect
from rules.oracle.expectations import Expectation


def _ends(wanted: Expectation) -> tuple[Value, Value]:
    low, high = wanted.values[0], wanted.values[-1]
    return (low - wanted.within, high + wanted.within) if wanted.within else (low, high)


def _allows_all(wide: Expectation, narrow: Expectation, spec: Field) -> bool:
    """False where that cannot be shown. Values are compared as written, since tolerances do not add up."""
    ranges = ("about", "between")
    if narrow.form == "not":
        return wide == narrow
    if narrow.form in ranges:
        if wide.form not in ranges:
            return False
        (low, high), (inner_low, inner_high) = _ends(wide), _ends(narrow)
        return bool(low <= inner_low and inner_high <= high)
    if wide.form == "not":
        is_exact = all(part.type != "number" for part in spec.parts())
        return is_exact and wide.values[0] not in narrow.values
    if wide.form in ranges:
        low, high = _ends(wide)
        return all(wide.met_by(value, spec) and low <= value <= high for value in narrow.values)
    return all(value in wide.values for value in narrow.values)


def expectation_note(was: Expectation | None, now: Expectation | None, spec: Field, title: str) -> tuple[Effect, str]:
    if now is None:
        return Effect.WEAKER, f"it no longer expects anything of {title}"
    if was is None:
        return Effect.STRONGER, f"it now expects something of {title}"
    looser, tighter = _allows_all(now, was, spec), _allows_all(was, now, spec)
    if tighter:
        return (
            (Effect.NEUTRAL, f"the expected {title} was reworded")
            if looser
            else (Effect.STRONGER, f"the expected {title} was tightened")
        )
    return Effect.WEAKER, f"the expected {title} was {'loosened' if looser else 'changed'}"
