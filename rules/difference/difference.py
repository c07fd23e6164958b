"""Every change between two oracles, weakenings first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from rules.difference.changes import Change, Effect, Notes, Sides, change_of
from rules.difference.contracts import contract_changes, source_changes
from rules.difference.records import RecordComparer, note_on_adding, note_on_removing, words_of
from rules.difference.regions import Regions
from rules.difference.reviews import approval_notes, doubt_notes, identity_changes, standing_changes
from rules.difference.stored import rows_side_by_side
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case, Record
from rules.oracle.release import Release
from rules.oracle.sentences import Sentences
from rules.oracle.standing import Standing
from rules.wording import counted

Opened = tuple[Oracle, Release | None]
CONTEXT_LINES = 12


@dataclass(frozen=True)
class Difference:
    changes: list[Change]
    unchanged: int

    @cached_property
    def counts(self) -> Counter[Effect]:
        return Counter(change.effect for change in self.changes)

    @property
    def may_weaken(self) -> bool:
        return bool(self.changes) and self.changes[0].effect <= Effect.UNCLEAR

    def words(self) -> str:
        if not self.changes:
            return "Nothing has changed."
        nouns = ("weakening", "possible weakening", "stricter change", "other change")
        parts = [counted(self.counts[effect], nouns[effect]) for effect in Effect if self.counts[effect]]
        opening = "" if self.may_weaken else "Nothing is weaker: "
        return f"{opening}{', '.join(parts)}; {counted(self.unchanged, 'record')} unchanged."


def between(old: Opened, new: Opened) -> Difference:
    """Of two releases or drafts. Reviews are compared only where both have them."""
    (before, first), (after, second) = old, new
    found = difference(before, after, first.standing if first else None, second.standing if second else None)
    return Difference(_gravest_first([*identity_changes(first, second), *found.changes]), found.unchanged)


def difference(old: Oracle, new: Oracle, was: Standing | None, now: Standing | None) -> Difference:
    regions = Regions()
    changes = list(standing_changes(was, now, old.contract == new.contract)) if was and now else []
    changes += contract_changes(old.rulebook, new.rulebook, regions)
    changes += source_changes(old.rulebook, new.rulebook)
    records = _Records(old, new, was or now or Standing(), now or was or Standing(), regions)
    of_records = list(records.changes())
    if not changes and not of_records and old.hash != new.hash:
        changes.append(Change(Effect.UNCLEAR, "contract", "", "it is written differently"))
    touched = {change.id for change in of_records}
    return Difference(_gravest_first(changes + of_records), len(records.after.keys() - touched))


def _gravest_first(changes: list[Change]) -> list[Change]:
    """Cases come after the rest, which ten thousand of them would otherwise bury."""
    return sorted(changes, key=lambda change: 2 * change.effect + (change.kind == Case.kind))


class _Records:
    def __init__(self, old: Oracle, new: Oracle, was: Standing, now: Standing, regions: Regions) -> None:
        self.old, self.new, self.was, self.now = old, new, was, now
        self.before, self.after = ({record.id: record for record in each.records} for each in (old, new))
        self.comparer = RecordComparer(old.rulebook, new.rulebook, regions)
        self.suspended = {mention.id: mention.text for mention in now.suspensions}

    def changes(self) -> Iterator[Change]:
        doubts, digests, new_digests = doubt_notes(self.was, self.now), self.old.digests, self.new.digests
        for key in self.before | self.after:
            was, now = self.before.get(key), self.after.get(key)
            if now is None:
                yield self._removal(self.before[key])
                continue
            notes: Notes = []
            if was is None:
                notes.append(note_on_adding(now))
            elif digests[key] != new_digests[key]:
                notes += self.comparer.notes(was, now)
            reviewed = approval_notes(self.was.approvals.get(key, ()), self.now.approvals.get(key, ()))
            notes += [note for note in reviewed if not notes or note[0] != Effect.NEUTRAL] + doubts.get(key, [])
            if notes:
                yield change_of(now.kind, key, notes, partial(self._sides, key))
        yield from self._relisted()

    def _removal(self, record: Record) -> Change:
        effect, words = note_on_removing(record)
        words = "suspended" if record.id in self.suspended else words
        return Change(effect, record.kind, record.id, words, partial(self._sides, record.id))

    def _relisted(self) -> Iterator[Change]:
        """Suspensions of records that neither holds."""
        was, now = ({mention.id: mention for mention in each.suspensions} for each in (self.was, self.now))
        for key, mention in (was | now).items():
            if was.get(key) != now.get(key) and key not in self.before and key not in self.after:
                listed = f"it is {'now' if key in now else 'no longer'} listed as suspended"
                words = "the reason for its suspension changed" if key in was and key in now else listed
                yield Change(Effect.UNCLEAR, mention.kind, key, words)

    def _sides(self, key: str) -> Sides:
        before = words_of(self.before.get(key), self.old.rulebook) + _approved(self.was, key, self.before)
        after = words_of(self.after.get(key), self.new.rulebook) + _approved(self.now, key, self.after)
        if key not in self.after and key in self.suspended:
            after = [("Because", [self.suspended[key]])]
        gone, come = rows_side_by_side(self.before.get(key), self.after.get(key), self.new.rulebook.terms)
        return _apart_from(before, after) + gone, _apart_from(after, before) + come


def _approved(standing: Standing, key: str, records: dict[str, Record]) -> Sentences:
    approvals = standing.approvals.get(key, ()) if key in records else ()
    return [("Approved", [approval.words() for approval in approvals])] if approvals else []


def _apart_from(own: Sentences, other: Sentences) -> Sentences:
    """Less the grounds that both share, and the shared lines of a long table, which would hide the change."""
    theirs, kept = dict(other), []
    for label, lines in own:
        if label in ("Because", "Story", "Cites", "Notes", "Tags", "Code", "Approved") and theirs.get(label) == lines:
            continue
        if len(lines) > CONTEXT_LINES and label in theirs:
            shared = set(theirs[label])
            differing = [line for line in lines if line not in shared]
            lines = [*differing, f"({counted(len(lines) - len(differing), 'other')} unchanged)"]
        kept.append((label, lines))
    return kept
