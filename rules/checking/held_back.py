"""All that a report says of held-back cases: how many failed, by passage, or why they were not checked."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from rules.oracle.standing import HeldBack
from rules.wording import counted


@dataclass(frozen=True)
class PassageCount:
    """With no source, of the cases that cite nothing. A case counts under each passage that it cites."""

    source: str | None
    quote: str | None
    failed: int

    def words(self) -> str:
        return (
            f"{self.failed:,} under “{self.quote}” ({self.source})"
            if self.source
            else f"{self.failed:,} with no passage"
        )


@dataclass(frozen=True)
class HeldBackOutcome:
    """They are asked only of a candidate that fails no visible record, so any failure here is of these alone."""

    total: int
    failed: int = 0
    by_passage: Sequence[PassageCount] = ()
    not_checked_because: str = ""
    try_again_at: str | None = None

    def words(self) -> str:
        cases = counted(self.total, "held-back case")
        if self.not_checked_because:
            return f"{cases} {'was' if self.total == 1 else 'were'} not checked: {self.not_checked_because}"
        if self.failed:
            return f"it passes what is visible but fails {self.failed:,} of {cases}: it may fit only what it saw"
        return f"{self.total:,} of {cases} passed"

    def to_data(self) -> dict[str, Any]:
        said = {"checked": not self.not_checked_because, "only_these_failed": self.failed > 0, "words": self.words()}
        return asdict(self) | {"by_passage": list(map(asdict, self.by_passage))} | said

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "HeldBackOutcome":
        passages = [PassageCount(each["source"], each["quote"], each["failed"]) for each in data["by_passage"]]
        return cls(data["total"], data["failed"], passages, data["not_checked_because"], data["try_again_at"])


def left_on_the_server(held_back: HeldBack) -> HeldBackOutcome:
    return HeldBackOutcome(held_back.cases, not_checked_because="only the server can check what is held back")
