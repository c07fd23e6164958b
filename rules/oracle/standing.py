"""How an oracle's records stand in review: what a snapshot or release says beside their content."""

from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from rules import shapes

T = TypeVar("T")


@dataclass(frozen=True)
class Policy:
    approvals: int = 1
    team_of_one: bool = False
    blind: bool = True

    def words(self) -> str:
        people = "the writer's own counts (team of one)" if self.team_of_one else "never by the record's writer"
        answering = "cases are answered blind" if self.blind else "reviewers see the expected answer"
        return f"{self.approvals} approval{'s' if self.approvals > 1 else ''}, {people}; {answering}"


@dataclass(frozen=True)
class Approval:
    by: str
    at: str
    blind: bool = False
    own: bool = False

    def words(self) -> str:
        return self.by + (" (answered blind)" if self.blind else " (its writer)" if self.own else "")


@dataclass(frozen=True)
class Mention:
    """A record that is not in force. `text` is the reason for a suspension, or what a proposed question asks."""

    id: str
    kind: str
    text: str = ""


@dataclass(frozen=True)
class Standing:
    policy: Policy = Policy()
    contract_approvals: tuple[Approval, ...] = ()
    approvals: dict[str, tuple[Approval, ...]] = field(default_factory=dict)
    stale: tuple[str, ...] = ()
    disputed: tuple[str, ...] = ()
    suspensions: tuple[Mention, ...] = ()
    awaiting_review: tuple[Mention, ...] = ()

    def to_data(self) -> dict[str, Any]:
        return asdict(self)


def _read(make: type[T], raw: Any, required: tuple[str, ...], **readers: Any) -> T:
    """Keys that a later version adds are passed over; one that matters is named among a release's features."""
    return make(**shapes.entries(shapes.mapping(raw, required=required), readers))


def read_policy(raw: Any) -> Policy:
    return _read(Policy, raw, (), approvals=shapes.count, team_of_one=shapes.flag, blind=shapes.flag)


def read_standing(raw: Any) -> Standing:
    text, flag = shapes.text, shapes.flag
    approvals = shapes.each(lambda entry: _read(Approval, entry, ("by", "at"), by=text, at=text, blind=flag, own=flag))
    mentions = shapes.each(lambda entry: _read(Mention, entry, ("id", "kind"), id=text, kind=text, text=text))
    return _read(
        Standing,
        raw,
        ("policy", "approvals"),
        policy=read_policy,
        contract_approvals=approvals,
        approvals=shapes.by_name(approvals),
        stale=shapes.each(text),
        disputed=shapes.each(text),
        suspensions=mentions,
        awaiting_review=mentions,
    )
