"""Changes to one record."""

from rules.contract.values import Values
from rules.difference import stored
from rules.difference.changes import Effect, Notes
from rules.difference.expectations import expectation_note
from rules.difference.regions import Regions, follows
from rules.language import tree as t
from rules.language.words import value_words
from rules.oracle.records import (
    Assertion,
    Case,
    Definition,
    Question,
    Record,
    Reference,
    Relation,
    StateRecord,
    Unspecified,
)
from rules.oracle.rulebook import Rulebook
from rules.oracle.sentences import Sentences, record_words

_GROUNDS = {"because": "reason", "tags": "tags", "notes": "notes", "story": "story", "cites": "passages"}
_CLAIMS = {
    "like": "the typical case that it is like",
    "name": "its name",
    "means": "its meaning",
    "table": "its table",
    "given": "its inputs",
    "candidate": "its program",
    "code": "its program",
    "asks": "what it asks",
    "about": "the input that it is about",
}
_LEAVE_OPEN = (Question, Unspecified)


def note_on_adding(record: Record) -> tuple[Effect, str]:
    if isinstance(record, StateRecord):
        return stored.note_on_adding(record)
    if isinstance(record, _LEAVE_OPEN):
        return Effect.WEAKER, "added, and leaves something undecided"
    is_idle = isinstance(record, Definition) or (isinstance(record, Case) and not record.is_answered)
    return Effect.NEUTRAL if is_idle else Effect.STRONGER, "added"


def note_on_removing(record: Record) -> tuple[Effect, str]:
    if isinstance(record, StateRecord):
        return stored.note_on_removing(record)
    if isinstance(record, Question):  # Whether or not it was answered, it no longer holds back a strict check.
        return Effect.UNCLEAR, "no longer open"
    if isinstance(record, Unspecified):
        return Effect.STRONGER, "removed"
    return Effect.WEAKER, "removed"


class RecordComparer:
    def __init__(self, old: Rulebook, new: Rulebook, regions: Regions) -> None:
        self.old, self.new, self.regions = old, new, regions

    def notes(self, was: Record, now: Record) -> Notes:
        """For two records of one id whose digests differ."""
        if type(was) is not type(now):
            return [(Effect.WEAKER, f"it was a record of the kind {was.kind}")]
        changed = [part for part in was.__struct_fields__ if getattr(was, part) != getattr(now, part)]
        notes = [note for part in changed for note in self._notes_on(part, was, now)]
        return notes or [(Effect.UNCLEAR, "it is written differently")]

    def _notes_on(self, part: str, was: Record, now: Record) -> Notes:
        if part == "cites" and self.old.period_of(was) != self.new.period_of(now):
            return [(Effect.UNCLEAR, "it cites a source with another period in force")]
        if part == "cites" and not now.cites:
            return [(Effect.UNCLEAR, "it no longer cites a passage")]
        if part in _GROUNDS:
            return [(Effect.NEUTRAL, f"its {_GROUNDS[part]} changed")]
        if part == "basis":
            basis = {
                "stated": "stated in the source",
                "interpretation": "an interpretation",
                "local": "a local decision",
            }
            return [(Effect.NEUTRAL if now.basis == "stated" else Effect.UNCLEAR, f"it is now {basis[now.basis]}")]
        if part == "origin":
            is_circular = now.origin.kind == "candidate"
            return [(Effect.UNCLEAR if is_circular else Effect.NEUTRAL, f"its origin is now {now.origin}")]
        if isinstance(was, StateRecord) and isinstance(now, StateRecord):
            return stored.notes_on(part, was, now)
        if isinstance(was, Case) and isinstance(now, Case):
            return self._case_notes(part, was, now)
        if part in ("when", "covers"):
            return [self._region_note(part, was, now)]
        if isinstance(was, Assertion | Relation) and isinstance(now, Assertion | Relation):
            return [_requirement_note(was.then, now.then) if part == "then" else (Effect.UNCLEAR, "its pairs changed")]
        return [(Effect.UNCLEAR, f"{_CLAIMS.get(part, 'what it holds')} changed")]

    def _case_notes(self, part: str, was: Case, now: Case) -> Notes:
        if part in ("given", "like"):
            if self.old.given(was) == self.new.given(now):
                return [(Effect.NEUTRAL, "its inputs are written differently")]
            return [(Effect.WEAKER, "its inputs changed, so the earlier ones are no longer checked")]
        if was.refused != now.refused:
            if not was.is_answered:
                return [(Effect.STRONGER, "it must now be refused")]
            return [(Effect.WEAKER, f"it must {'now' if now.refused else 'no longer'} be refused")]
        before, after, notes = self.old.contract.outputs, self.new.contract.outputs, Notes()
        for name in was.expect | now.expect:
            wanted, spec = (was.expect.get(name), now.expect.get(name)), after.get(name) or before[name]
            if all(wanted) and before[name].type != spec.type:
                notes.append((Effect.WEAKER, f"the expected {spec.title(name)} was changed"))
            elif wanted[0] != wanted[1]:
                notes.append(expectation_note(*wanted, spec, spec.title(name)))
        return notes

    def _region_note(self, part: str, was: Record, now: Record) -> tuple[Effect, str]:
        everything = t.Literal(not isinstance(now, Question))
        before, after = (getattr(each, part) or everything for each in (was, now))
        scope = self.new.scope.with_extras(now.vary) if isinstance(now, Relation) else self.new.scope
        wider_is = Effect.WEAKER if isinstance(now, _LEAVE_OPEN) else Effect.STRONGER
        return self.regions.compare(before, after, scope, "its region", wider_is=wider_is)


def _requirement_note(was: t.Node, now: t.Node) -> tuple[Effect, str]:
    looser, tighter = follows(was, now), follows(now, was)
    if tighter:
        return (Effect.NEUTRAL, "it was reworded") if looser else (Effect.STRONGER, "it requires more")
    return Effect.WEAKER, "it requires less" if looser else "what it requires was changed"


def _values(rulebook: Rulebook, given: Values) -> list[str]:
    inputs = rulebook.contract.inputs
    return [f"{inputs[name].title(name)}: {value_words(inputs[name], value)}" for name, value in given.items()]


def words_of(record: Record | None, rulebook: Rulebook) -> Sentences:
    """As reviewers read it."""
    if record is None:
        return []
    if isinstance(record, Case):
        outputs = rulebook.contract.outputs
        expected = [f"{outputs[name].title(name)}: {each.words(outputs[name])}" for name, each in record.expect.items()]
        answer = ["Must be refused"] if record.refused else expected or ["Awaits an answer"]
        sentences = [("Given", _values(rulebook, rulebook.given(record))), ("Expects", answer)]
    else:
        sentences = record_words(record, rulebook)
    grounds = {
        "Because": [record.because],
        "Story": [record.story if isinstance(record, Case) else ""],
        "Cites": [f"{citation.source}: “{citation.quote}”" for citation in record.cites],
        "Notes": [f"{heading}: {text}" for heading, text in record.notes.items()],
        "Tags": [", ".join(record.tags)],
        "Code": record.code.splitlines() if isinstance(record, Reference) else [],
    }
    return sentences + [(label, lines) for label, lines in grounds.items() if any(lines)]
