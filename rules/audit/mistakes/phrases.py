"""Fields, values and comparisons as they read in the middle of a description."""

import re
from collections.abc import Sequence

from rules.audit.mistakes.mistake import Path
from rules.candidates.answers import Answer
from rules.contract.fields import Field
from rules.contract.values import Value, Values
from rules.errors import quoted
from rules.language.describing import value_words
from rules.language.nouns import in_sentence
from rules.oracle.contract import Contract

_AMOUNTS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}
_DATES = {"<": "before", "<=": "on or before", ">": "after", ">=": "on or after"}
_NO_ANSWER = {"refused": "a refusal", "timeout": "no answer", "invalid": "an impossible answer"}
_COMPOUND = re.compile(r" (?:an item|plus|minus|times|divided by) |^an item |^the \w+ (?:of|from) |\(")
FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
MOVED = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


def name_words(name: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", name).replace("_", " ").lower().split())


def path_words(fields: dict[str, Field], path: Path) -> str:
    words, spec = "", Field("group", fields=fields)
    for step in path:
        spec = spec.fields[step] if isinstance(step, str) else spec.item
        own = in_sentence(spec.title(step)) if isinstance(step, str) else "an item"
        if isinstance(step, str) and (len(own) == 1 or spec.type == "boolean"):
            own = quoted(spec.title(step))  # Its label may be a whole clause.
        words = f"{own} {'in' if own == 'an item' else 'of'} {words}" if words else own
    return words


def constant_words(value: Value) -> str:
    if isinstance(value, str):
        return quoted(value)
    words = value_words(None, value)
    return words.lower() if value is None or isinstance(value, bool) else words


def listed(items: Sequence[str], joiner: str = "and") -> str:
    items = [*items[:4], "others"] if len(items) > 5 else items
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def order_words(sign: str, limit: str, *, dates: bool = False) -> str:
    return f"{(_DATES if dates else _AMOUNTS)[sign]} {limit}"


def boundary_words(subject: str, sign: str, limit: str, *, dates: bool, is_constant: bool) -> str:
    """What happens when `subject sign limit` gains or loses its equality."""
    fate = f"is {'left out of' if '=' in sign else 'counted as'} “{order_words(sign, limit, dates=dates)}”"
    if not is_constant:
        return f"{subject}, when it equals {limit}, {fate}"
    if not dates and _COMPOUND.search(subject):
        return f"{limit} itself {fate}, for {subject}"
    return f"{subject}{' on ' if dates else ' of ' if ' ' in subject else ' '}{limit} itself {fate}"


def given_words(contract: Contract, given: Values) -> str:
    return "; ".join(f"{spec.title(name)}: {value_words(spec, given[name])}" for name, spec in contract.inputs.items())


def answer_words(contract: Contract, answer: Answer, other: Answer) -> str:
    """The outputs in which it is unlike the other."""
    if answer.kind != "outputs":
        return _NO_ANSWER.get(answer.kind, "an error")
    specs = contract.outputs
    unlike = {name: value for name, value in answer.outputs.items() if other.outputs.get(name, ...) != value}
    titled = len(specs) > 1
    return listed(
        [f"{specs[n].title(n)} " * titled + value_words(specs[n], v) for n, v in (unlike or answer.outputs).items()]
    )
