"""How an oracle's records stand in review: what a snapshot or release says beside their content."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from math import ceil, comb
from typing import Any, TypeVar

import msgspec

from rules import shapes
from rules.canonical import canonical_bytes
from rules.errors import InputError, within
from rules.wording import counted

T = TypeVar("T")


def to_data(part: Any) -> dict[str, Any]:
    """What involves no sample, no carried approval, or nothing held back, is written without that key."""
    data: dict[str, Any] = msgspec.to_builtins(part)
    return {key: value for key, value in data.items() if value or key not in ("sample", "carried", "held_back")}


@dataclass(frozen=True)
class Policy:
    approvals: int = 1
    team_of_one: bool = False
    blind: bool = True
    sample: int = 0  # How many of an import's cases must be answered blind to approve it whole; 0 forbids that.

    def allows_sample(self, drawn: int) -> bool:
        return 0 < self.sample <= drawn

    def is_looser_than(self, old: "Policy") -> bool:
        """In any one way, even if it is stricter in another."""
        samples_less = self.sample > 0 and not old.allows_sample(self.sample)
        fewer_eyes = self.approvals < old.approvals or self.team_of_one > old.team_of_one
        return fewer_eyes or self.blind < old.blind or samples_less

    def words(self) -> str:
        people = "the writer's own counts (team of one)" if self.team_of_one else "never by the record's writer"
        answering = "cases are answered blind" if self.blind else "reviewers see the expected answer"
        sampling = f"; an import may be approved by a blind sample of {self.sample:,}" if self.sample else ""
        return f"{self.approvals} approval{'s' if self.approvals > 1 else ''}, {people}; {answering}{sampling}"


@dataclass(frozen=True)
class Sample:
    """`drawn` cases, picked at random from `of`, were all answered blind and matched."""

    drawn: int
    of: int
    at_most_wrong: int

    @classmethod
    def of_size(cls, drawn: int, of: int) -> "Sample":
        """The bound is the most wrong cases that such a draw would miss more than one time in twenty."""

        def is_unlikely_to_miss(wrong: int) -> bool:
            return 20 * comb(of - wrong, drawn) <= comb(of, drawn)

        return cls(drawn, of, bisect_left(range(of + 1), True, key=is_unlikely_to_miss) - 1)

    @property
    def bound(self) -> str:
        share = ceil(1000 * self.at_most_wrong / self.of) / 10
        return f"with 95% confidence, at most {self.at_most_wrong:,} of the {self.of:,} ({share:g}%) are wrong"

    def words(self) -> str:
        return f"approved by sample, {self.drawn:,} of {self.of:,}; {self.bound}"


@dataclass(frozen=True)
class Approval:
    by: str
    at: str
    blind: bool = False
    own: bool = False
    sample: Sample | None = None

    def words(self) -> str:
        if self.sample:
            return f"{self.by} ({self.sample.words()})"
        return self.by + (" (answered blind)" if self.blind else " (its writer)" if self.own else "")


@dataclass(frozen=True)
class Mention:
    """A record that is not in force. `text` is the reason for a suspension, or what a proposed question asks."""

    id: str
    kind: str
    text: str = ""


@dataclass(frozen=True)
class Carried:
    """These many approvals were given before a change, and hold because reviewers approved that change."""

    why: str
    records: int

    def words(self) -> str:
        return f"{counted(self.records, 'approval')} carried over, each because {self.why}"


@dataclass(frozen=True)
class HeldBack:
    """Approved cases that stay on the server. So does the salt of their `digest`, which changes whenever they do."""

    cases: int
    digest: str

    def words(self) -> str:
        return f"{counted(self.cases, 'case')}, which only the server checks"


@dataclass(frozen=True)
class Standing:
    policy: Policy = Policy()
    contract_approvals: tuple[Approval, ...] = ()
    approvals: dict[str, tuple[Approval, ...]] = field(default_factory=dict)
    stale: tuple[str, ...] = ()
    disputed: tuple[str, ...] = ()
    suspensions: tuple[Mention, ...] = ()
    awaiting_review: tuple[Mention, ...] = ()
    carried: tuple[Carried, ...] = ()
    held_back: HeldBack | None = None

    @property
    def samples(self) -> Counter[Sample]:
        """Each sample, with how many records are in force by it alone."""
        samples: Counter[Sample] = Counter()
        distinct = {id(given): given for given in self.approvals.values()}
        for key, count in Counter(map(id, self.approvals.values())).items():
            for approval in distinct[key]:
                if approval.sample:
                    samples[approval.sample] += count
        return samples

    def to_data(self) -> dict[str, Any]:
        """Records that were approved together share one tuple, which is written once."""
        distinct = {id(given): given for given in self.approvals.values()}
        written = {key: tuple(map(to_data, given)) for key, given in distinct.items()}
        approvals = {record: written[id(given)] for record, given in self.approvals.items()}
        own = {"policy": to_data(self.policy), "contract_approvals": tuple(map(to_data, self.contract_approvals))}
        return to_data(replace(self, approvals={})) | own | {"approvals": approvals}


def _read(make: type[T], raw: Any, required: tuple[str, ...], **readers: Any) -> T:
    """Keys that a later version adds are passed over; one that matters is named among a release's features."""
    return make(**shapes.entries(shapes.mapping(raw, required=required), readers))


def read_policy(raw: Any) -> Policy:
    count, flag = shapes.count, shapes.flag
    return _read(Policy, raw, (), approvals=count, team_of_one=flag, blind=flag, sample=count)


def _read_sample(raw: Any) -> Sample:
    keys = ("drawn", "of", "at_most_wrong")
    sample = _read(Sample, raw, keys, **dict.fromkeys(keys, shapes.count))
    if not 0 < sample.drawn <= sample.of or sample.at_most_wrong > sample.of:
        raise InputError("a sample is some of its batch")
    return sample


def read_approval(raw: Any) -> Approval:
    text, flag = shapes.text, shapes.flag
    return _read(Approval, raw, ("by", "at"), by=text, at=text, blind=flag, own=flag, sample=_read_sample)


def _read_approvals(raw: Any) -> dict[str, tuple[Approval, ...]]:
    """By record. Equal lists are read once, and share a tuple."""
    known: dict[bytes, tuple[Approval, ...]] = {}
    approvals = {}
    for record, given in shapes.mapping(raw).items():
        try:
            key = canonical_bytes(given)
        except UnicodeEncodeError:
            raise InputError("this holds a character that cannot be stored", record) from None
        if key not in known:
            with within(record):
                known[key] = shapes.each(read_approval)(given)
        approvals[record] = known[key]
    return approvals


def read_standing(raw: Any) -> Standing:
    text, approvals = shapes.text, shapes.each(read_approval)
    mentions = shapes.each(lambda entry: _read(Mention, entry, ("id", "kind"), id=text, kind=text, text=text))
    return _read(
        Standing,
        raw,
        ("policy", "approvals"),
        policy=read_policy,
        contract_approvals=approvals,
        approvals=_read_approvals,
        stale=shapes.each(text),
        disputed=shapes.each(text),
        suspensions=mentions,
        awaiting_review=mentions,
        carried=shapes.each(lambda entry: _read(Carried, entry, ("why", "records"), why=text, records=shapes.count)),
        held_back=lambda entry: _read(HeldBack, entry, ("cases", "digest"), cases=shapes.count, digest=text),
    )
