"""Changes to the contract and the sources."""

from collections.abc import Iterator
from dataclasses import fields
from datetime import date
from functools import partial
from typing import Any

from rules.contract.fields import Field
from rules.difference.changes import Change, Effect, Notes, Sides, change_of, reach
from rules.difference.regions import Regions
from rules.language import tree as t
from rules.language.words import condition_words, field_words
from rules.oracle.periods import Period
from rules.oracle.rulebook import Rulebook
from rules.oracle.sentences import Sentences

_NOUNS = {"min": "range", "max": "range", "min_length": "length", "max_length": "length", "places": "precision"}
_STATES = {"may_be_unknown": "be unknown", "may_be_none": "be “does not apply”", "optional": "be left out"}


def contract_changes(old: Rulebook, new: Rulebook, regions: Regions) -> Iterator[Change]:
    for side in ("input", "output"):
        before, after = (getattr(book.contract, f"{side}s") for book in (old, new))
        for name in before | after:
            if notes := _field_notes(before.get(name), after.get(name), side):
                yield change_of(side, name, notes, partial(_field_sides, name, before.get(name), after.get(name)))
        if before.keys() == after.keys() and list(before) != list(after):
            yield Change(Effect.NEUTRAL, "contract", "", f"its {side}s were reordered")
    was, now = (book.contract.accepts or t.TRUE for book in (old, new))
    if was != now:
        note = regions.compare(was, now, new.scope, "what it accepts", wider_is=Effect.STRONGER, unknown_is_in=True)
        yield change_of("contract", "", [note], lambda: (_accepted(old), _accepted(new)))
    for key in (old.contract.to_data() | new.contract.to_data()).keys() - {"inputs", "outputs", "accepts"}:
        if old.contract.to_data().get(key) != new.contract.to_data().get(key):
            yield Change(Effect.UNCLEAR, "contract", "", f"its {key.replace('_', '-')} setting was changed")


def _accepted(book: Rulebook) -> Sentences:
    accepts = book.contract.accepts
    return [("Accepts", condition_words(accepts, book.scope) if accepts else ["every input"])]


def _field_sides(name: str, old: Field | None, new: Field | None) -> Sides:
    def words(spec: Field | None) -> Sentences:
        if spec is None:
            return []
        parts = {"Called": spec.title(name), "Holds": field_words(spec), "Form": spec.pattern, "Means": spec.meaning}
        return [(label, [text]) for label, text in parts.items() if text]

    return words(old), words(new)


def _field_notes(old: Field | None, new: Field | None, side: str) -> Notes:
    if new is None:
        return [(Effect.WEAKER, "removed")]
    if old is None:
        return [(Effect.STRONGER if side == "output" and not new.optional else Effect.UNCLEAR, "added")]
    if old.type != new.type:
        return [(Effect.UNCLEAR, "its type was changed")]
    # More inputs are tried, but more outputs are allowed.
    wider_is, notes = Effect.STRONGER if side == "input" else Effect.WEAKER, Notes()
    for option in (slot.name for slot in fields(Field)):
        if (was := getattr(old, option)) == (now := getattr(new, option)):
            continue
        if option == "of":
            notes += [(effect, f"in each item, {words}") for effect, words in _field_notes(was, now, side)]
        elif option == "fields":
            for name in was | now:
                inner = _field_notes(was.get(name), now.get(name), side)
                notes += [(effect, f"in {name}, {words}") for effect, words in inner]
        else:
            notes.append(_option_note(option, was, now, wider_is))
    return notes


def _option_note(option: str, was: Any, now: Any, wider_is: Effect) -> tuple[Effect, str]:
    if option in ("label", "cites"):
        return Effect.NEUTRAL, f"its {'label' if option == 'label' else 'passage'} was changed"
    if option in ("tolerance", "relative_tolerance"):
        grew = (now or 0) > (was or 0)
        return reach(not grew, grew, "its tolerance", wider_is=Effect.WEAKER)
    if option in _STATES:
        return reach(was, now, "", wider_is=wider_is)[0], f"it may {'now' if now else 'no longer'} {_STATES[option]}"
    if option == "choices":
        lost, gained = bool(set(was) - set(now)), bool(set(now) - set(was))
        if not (lost or gained):
            return Effect.NEUTRAL, "its choices were reordered"
        return reach(lost, gained, "its list of choices", wider_is=wider_is)
    if option not in _NOUNS:
        return Effect.UNCLEAR, f"its {option} was changed"
    grew = now is None or (was is not None and (now < was if option.startswith("min") else now > was))
    if option == "places" and wider_is == Effect.WEAKER:
        # Rounding to more places parts most values, but joins a few.
        return (Effect.UNCLEAR, "it is rounded less") if grew else (Effect.WEAKER, "it is rounded more")
    return reach(not grew, grew, f"its {_NOUNS[option]}", wider_is=wider_is)


def source_changes(old: Rulebook, new: Rulebook) -> Iterator[Change]:
    for name in old.sources | new.sources:
        was, now = (book.periods.get(name, Period()) for book in (old, new))
        if name not in new.sources:
            notes = [(Effect.UNCLEAR, "removed")]
        elif name not in old.sources:
            notes = [(Effect.NEUTRAL, "added")]
        else:
            notes = [(Effect.UNCLEAR, "its text was changed")] * (old.sources[name].digest != new.sources[name].digest)
            notes += _period_notes(was, now)
        if notes:
            yield change_of("source", name, notes, partial(_period_sides, was, now))


def _period_notes(was: Period, now: Period) -> Notes:
    (start, end), (new_start, new_end) = ((each.start or date.min, each.end or date.max) for each in (was, now))
    lost, gained = new_start > start or new_end < end, new_start < start or new_end > end
    notes = [(Effect.UNCLEAR, "the source that it succeeds was changed")] * (was.succeeds != now.succeeds)
    if lost or gained:
        effect, words = reach(lost, gained, "its period in force", wider_is=Effect.STRONGER)
        notes.append((min(effect, Effect.UNCLEAR), words))  # A longer one widens its unspecified regions too.
    return notes


def _period_sides(was: Period, now: Period) -> Sides:
    return ([], []) if was == now else ([("In force", [was.words()])], [("In force", [now.words()])])
