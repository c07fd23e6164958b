"""The simplest input on which a mistake still shows."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice

from rules.audit.mistakes.inputs import Inputs
from rules.audit.mistakes.results import Example
from rules.audit.mistakes.trying import Variants
from rules.candidates.answers import requests_for
from rules.comparing.pools import PLAIN_DAY
from rules.comparing.slots import Slot, is_known, replaced, slots_of, value_at
from rules.comparing.texts import simplifications, text_size
from rules.contract.numbers import numeral
from rules.contract.values import Value, Values

ROUNDS, EDITS_OF_A_TEXT = 30, 60


def size(value: Value) -> float:
    """Lower for what is easier to read: known, short, round and small."""
    if isinstance(value, dict | tuple):
        return sum(map(size, value.values())) if isinstance(value, dict) else sum(map(size, value)) + 20 * len(value)
    if not is_known(value):
        return 12
    if isinstance(value, str):
        length, oddness = text_size(value)
        return length + oddness / 10**6
    if isinstance(value, date):
        return abs(value.year - PLAIN_DAY.year).bit_length() + (value.day > 1) + (value.month > 1)
    written = numeral(value + 0)
    return 2 * len(written.strip("0")) + len(written) + float(abs(value) / (abs(value) + 1))


def _rank(example: Example) -> tuple[bool, bool, float]:
    return example.answer.kind != "outputs", example.mistaken.kind != "outputs", size(example.given)


def simplest(variants: Variants, inputs: Inputs, mistake: int, examples: Sequence[Example], *, shrink: bool) -> Example:
    """It stays under the same question, or under none."""

    def place(given: Values) -> tuple[str | None, str | None]:
        return inputs.placer.question(given), inputs.placer.unspecified(given)

    def better(points: Iterable[Values]) -> list[Example]:
        limit = _rank(best)
        fit = [each for each in points if size(each) < limit[-1] and inputs.oracle.rulebook.accepts(each)]
        requests = requests_for(inputs.fields, fit) if fit else []
        found, usual = variants.differences(requests, [mistake])[mistake], variants.original(requests)
        shown = [Example(fit[at], usual[at], answer) for at, answer in found.items() if place(fit[at]) == home]
        return sorted((each for each in shown if _rank(each) < limit), key=_rank)

    best = min(examples, key=_rank)
    home = place(best.given)
    for _ in range(ROUNDS if shrink and not variants.broken[mistake] else 0):
        if not (steps := better(_simpler(inputs, best.given))):
            break
        best = min([steps[0], *better(_together(best.given, [step.given for step in steps]))], key=_rank)
    return best


def _together(start: Values, steps: list[Values]) -> Iterator[Values]:
    """The best step for each input, made one on top of another."""
    changes: Values = {}
    for step in steps:
        if (changed := {name: value for name, value in step.items() if value != start[name]}).keys() - changes.keys():
            changes = changed | changes
            yield start | changes


def _simpler(inputs: Inputs, given: Values) -> Iterator[Values]:
    pools, slots = inputs.pools, slots_of(inputs.fields, given)
    for slot in slots:
        here = slot.read(given)
        if slot.is_length:
            items = value_at(given, slot.path[:-1])
            shorter = [
                *zip(items),
                items[: len(items) // 2],
                *(items[:at] + items[at + 1 :] for at in range(len(items))),
            ]
            yield from (replaced(given, slot.path[:-1], each) for each in shorter if len(each) >= slot.spec.min_length)
        elif slot.is_ordered:
            yield from (pools.put(given, slot, value) for value in pools.fitting(slot, _rounder(inputs, slot, here)))
        elif slot.spec.type == "text" and is_known(here):
            yield from _shorter_texts(inputs, given, slot, [each for each in slots if each.spec.type == "text"])
        else:
            yield from (pools.put(given, slot, value) for value in pools.options(slot)[:8])


def _rounder(inputs: Inputs, slot: Slot, here: Value) -> list[Value]:
    pools = inputs.pools
    steps = [pools.origin(slot), pools.origin(slot) + slot.scale, *pools.ladder(slot)[:20]]
    if isinstance(here, date):
        nearer = here.replace(year=(here.year + PLAIN_DAY.year) // 2, day=min(here.day, 28))
        return [slot.value_at(steps[0]), here.replace(day=1), here.replace(month=1, day=1), nearer]
    if is_known(here):
        step = slot.step_of(here)
        units = [10**power for power in range(len(str(abs(step))) + 1)]
        steps += [step // 2, step // 10, *(step // unit * unit + more for unit in units for more in (0, unit, -unit))]
    return list(map(slot.value_at, dict.fromkeys(steps)))


def _shorter_texts(inputs: Inputs, given: Values, slot: Slot, slots: list[Slot]) -> Iterator[Values]:
    """Each edit is also made in the other texts that start the same, since a pair may have to stay alike."""
    text, fitting = slot.read(given), inputs.pools.fitting
    edits = ((start, end, new) for start, end, new in simplifications(text) if new != text[start:end])
    for start, end, new in islice(
        (e for e in edits if fitting(slot, [text[: e[0]] + e[2] + text[e[1] :]])), EDITS_OF_A_TEXT
    ):
        together = alone = replaced(given, slot.path, text[:start] + new + text[end:])
        for other in slots:
            if other is not slot and is_known(theirs := other.read(given)) and theirs[start:end] == text[start:end]:
                for fitted in fitting(other, [theirs[:start] + new + theirs[end:]]):
                    together = replaced(together, other.path, fitted)
        yield from (alone,) if together is alone else (alone, together)
