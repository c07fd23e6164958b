"""The model: who wrote, saw, answered and approved what. It imports nothing of the product.

It predicts nothing. It notes what people did, so that each change can be asked for its warrant.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count

from tests.support.promises import world

CONTRACT, POLICY, SOURCE = SETTINGS = ":contract", ":policy", ":source rules"
DISSENTS = ("differed", "change", "rejected")
_GROUNDS = ("because", "basis", "cites", "origin")


@dataclass(eq=False)
class Draft:
    """Something that was put to reviewers: new content, or with an `ending`, that the record should leave force."""

    serial: int
    data: dict
    author: str
    writers: set
    ending: str = ""
    completes: "Draft | None" = None
    reworded: tuple = ()  # The fields that a contract is said to change in wording only.
    reopened: int = 0  # How often it has gone stale.
    is_carried: bool = False
    is_relied_on: bool = False


@dataclass(eq=False)
class Word:
    """A review that was acknowledged. `saw` is how things stood when its page was opened."""

    pk: int
    who: str
    verdict: str
    draft: Draft
    saw: Counter
    may_be_blind: bool = False
    is_late: bool = False  # The draft was in force already.
    is_undone: bool = False
    is_ruled_on: bool = False
    is_moot: bool = False  # A dissent from a proposal that has since been dropped.


@dataclass
class Entry:
    in_force: Draft | None = None
    proposed: Draft | None = None
    words: list = field(default_factory=list)
    first_writers: dict = field(default_factory=dict)


@dataclass
class Change:
    """A draft took effect, with all that could warrant it."""

    key: str
    draft: Draft | None
    replaced: Draft | None
    approvers: set  # Of the draft, whatever they saw.
    informed: set  # Those of them who saw what it rests on now.
    dissenters: set
    policy: dict


class Ledger:
    def __init__(self, roles, policy):
        self.roles, self.policy = roles, policy
        self.entries = defaultdict(Entry)
        self.editions = Counter()  # How often each field, definition and sentence has changed.
        self.meanings, self.threshold = dict.fromkeys(world.FIELDS, world.MEANINGS[0]), None
        self.seen = set()  # (person, case)
        self.matched_blind = set()  # (person, draft)
        self.reasons = {}  # Each reason of a case is a text of its own, by which a page that shows it is known.
        self.serials = count(1)

    def holding(self, *roles):
        return [who for who, held in self.roles.items() if held & set(roles)]

    def write(self, key, author, data, **details):
        entry = self.entries[key]
        claim = repr(sorted((name, value) for name, value in data.items() if name not in _GROUNDS))
        writers = {author} if details.get("ending") else {author, entry.first_writers.setdefault(claim, author)}
        entry.proposed = Draft(next(self.serials), data, author, writers, **details)
        if data.get("kind") == "case" and "because" in data:
            self.reasons[data["because"]] = key
        if "expect" in data:
            self.seen.add((author, key))
        return entry.proposed

    def under_review(self, key):
        return self.entries[key].proposed or self.entries[key].in_force

    def content_of(self, key):
        draft = self.under_review(key)
        return self.entries[key].in_force if draft and draft.ending else draft

    def view_of(self, draft):
        return self.editions + Counter(reopened=draft.reopened)

    def is_informed(self, word):
        now = self.view_of(word.draft)
        rests_on = {"reopened"} | (set() if word.draft.ending else world.uses(word.draft.data))
        return all(word.saw[name] == now[name] for name in rests_on)

    def approvals(self, key, draft, *, afresh=False):
        """To say anything else afterwards takes one back, unless the draft is in force by then and not counted anew."""
        given = []
        for word in (word for word in self.entries[key].words if word.draft is draft and not word.is_undone):
            if word.verdict == "approved":
                given.append(word)
            elif word.verdict != "matched" and (afresh or not word.is_late):
                given = [each for each in given if each.who != word.who]
        return given

    def informed(self, key, draft):
        return {word.who for word in self.approvals(key, draft) if self.is_informed(word)}

    def dissents(self, key):
        """One stands until it is undone or ruled on, or its author approves that draft or a later one."""
        last = {}
        for word in (word for word in self.entries[key].words if not word.is_undone):
            if word.verdict in DISSENTS:
                last[word.who] = word
            elif word.verdict == "approved" and word.who in last and word.draft.serial >= last[word.who].draft.serial:
                del last[word.who]
        return [word for word in last.values() if not word.is_ruled_on and not word.is_moot]

    def follow(self, before, after):
        """Catch up with what the product has done, and give the drafts that it put into effect."""
        changes = []
        for key in sorted(after.records, key=lambda key: key != POLICY):  # The rest are judged by the new policy.
            old, new, entry = before.row(key), after.row(key), self.entries[key]
            if old.approval and not new.approval and new.pending:
                entry.proposed, entry.in_force = entry.in_force, None  # Sent back by an undo.
            elif old.approval != new.approval:
                changes.append(self._take_effect(key, entry))
            elif entry.proposed and new.action in (None, "confirm"):
                entry.proposed = None
                for word in entry.words:
                    word.is_moot |= word.draft is not entry.in_force
        for change in changes:
            self._move_the_ground(change, before)
        for key, row in after.records.items():
            if row.stale and (draft := self.entries[key].in_force) and not before.row(key).stale:
                draft.reopened += 1
        for key in self.entries.keys() - after.records.keys():
            del self.entries[key]
        return changes

    def _take_effect(self, key, entry):
        draft = self.under_review(key)
        approvers = {word.who for word in self.approvals(key, draft, afresh=True)}
        dissenters = {word.who for word in self.dissents(key)}
        change = Change(key, draft, entry.in_force, approvers, self.informed(key, draft), dissenters, self.policy)
        entry.in_force, entry.proposed = None if draft and draft.ending else draft, None
        if key == POLICY:
            self.policy = draft.data
        return change

    def _move_the_ground(self, change, before):
        data = change.draft.data if change.draft else {}
        if change.key == CONTRACT:
            for name in (name for name in data if data[name] != self.meanings[name]):
                if name in change.draft.reworded:
                    self._carry_over(name, before)
                self.editions[name] += 1
            self.meanings = data
        elif change.key == SOURCE:
            self.editions[data["sentence"]] += 1
        elif change.draft and before.row(change.key).kind == "definition":
            threshold = None if change.draft.ending else world.THRESHOLDS[data["means"]]
            self.editions["regular"] += threshold != self.threshold
            self.threshold = threshold

    def _carry_over(self, name, before):
        for key, entry in self.entries.items():
            if entry.in_force and not before.row(key).stale and name in world.uses(entry.in_force.data):
                entry.in_force.is_carried = True
                for word in entry.words:
                    if word.draft is entry.in_force and word.saw[name] == self.editions[name]:
                        word.saw = word.saw + Counter([name])

    def in_force(self, *kinds):
        drafts = {key: entry.in_force for key, entry in self.entries.items() if entry.in_force}
        return {
            key: draft
            for key, draft in drafts.items()
            if key not in SETTINGS and (not kinds or draft.data["kind"] in kinds)
        }


def independent(people, draft, policy):
    return people if policy["team_of_one"] else people - draft.writers


def is_looser(new, old):
    return new["approvals"] < old["approvals"] or new["team_of_one"] > old["team_of_one"] or new["blind"] < old["blind"]
