"""What the agent's tools give back, kept to a size that a model can read."""

import json
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field

Data = dict[str, Any]
# The most characters in a text, and items in a list or mapping, from the mildest cut to the harshest.
_CUTS = ((8_000, 1_000), (2_000, 200), (1_000, 50), (300, 20), (100, 10), (40, 3))


def _cut(data: Any, characters: int, items: int) -> Any:
    if isinstance(data, str):
        return data if len(data) <= characters else f"{data[:characters]}… ({len(data) - characters:,} more characters)"
    if isinstance(data, list):
        kept = [_cut(each, characters, items) for each in data[:items]]
        return kept + [f"… ({len(data) - items:,} more items)"] * (len(data) > items)
    if isinstance(data, dict):
        entries = {key: _cut(data[key], characters, items) for key in list(data)[:items]}
        return entries | ({"…": f"({len(data) - items:,} more keys)"} if len(data) > items else {})
    return data


class Part(BaseModel):
    def cut(self, characters: int, items: int) -> Self:
        """Only what users wrote is cut. A list of parts keeps its length, so that paging skips nothing."""

        def shorter(value: Any) -> Any:
            if isinstance(value, Part):
                return value.cut(characters, items)
            if isinstance(value, list) and value and isinstance(value[0], Part | dict):
                return [shorter(each) for each in value]
            return _cut(value, max(characters, 300) if isinstance(value, str) else characters, items)

        return self.model_copy(update={name: shorter(value) for name, value in self})


class Result(Part):
    room: ClassVar[int] = 40_000  # In characters of JSON.
    shortened: bool = Field(False, description="It was too large, so long values are cut where they show “…”.")

    def fitted(self) -> Self:
        result = self
        for characters, items in _CUTS:
            if len(json.dumps(result.model_dump(), ensure_ascii=False)) <= self.room:
                break
            result = self.cut(characters, items).model_copy(update={"shortened": True})
        return result


class Page(Result):
    count: int = Field(description="On all pages together.")
    next_page: int | None


class Question(Part):
    id: str
    asks: str
    covers: str | None = Field(None, description="The inputs that it leaves undecided.")
    about: str | None = Field(None, description="The input whose meaning is in doubt.")
    approved: bool = Field(description="False while it awaits review.")
    covers_this_input: bool | None = Field(None, description="Given only with a finding.")


class WithQuestions(Result):
    open_questions: list[Question] = Field(description="Nobody has decided these. Do not settle them silently.")
    open_question_count: int = Field(description="If more than are shown, list_records with kind question has all.")


class Source(Part):
    name: str
    filename: str
    period: dict[str, str] = Field(description="When it is in force, if not always.")


class Contract(WithQuestions):
    room = 150_000
    title: str
    contract: Data | None = Field(description="Its inputs and outputs, and what it `accepts`. Null until approved.")
    sources: list[Source]
    candidates: list[str] = Field(description="The names of the first 100.")


class SourceText(Part):
    text: str
    start: int
    length: int = Field(description="Of the whole source.")
    next_start: int | None = Field(description="Null at the end.")
    notices: list[str] = Field(description="What could not be read from the file.")


class Record(Part):
    id: str
    state: str
    in_force: bool = Field(description="Only then does it count in a run.")
    hidden: bool = Field(description="Its answer is withheld until the token's owner has answered it blind.")
    content: Data
    page: str = Field(description="For a person.")


class OneRecord(Record, Result):
    room = 150_000


class Records(Page):
    records: list[Record]


class Failure(Part):
    id: int = Field(description="The finding's, for read_finding.")
    candidate: str
    record: str | None = Field(description="Null if the candidate did not load.")
    status: Literal["open", "fixed", "unchecked"]
    failing: int = Field(description="How many inputs fail in this way.")
    last_run: int = Field(description="The latest in which it failed, and so the one that `detail` is from.")
    detail: Data | None = Field(
        description="`kind` (wrong, error, timeout, invalid or unstable), the `given` inputs, `expected`, `actual`, "
        "and an error's `message`. A relation adds `given_after` and `actual_after`. Null is unknown, and decimals are "
        "strings. The whole is null while the token's owner has yet to answer the case blind."
    )


class Findings(Page):
    findings: list[Failure]


class Passage(Part):
    source: str
    section: str
    start: int = Field(description="For read_source.")
    before: str
    quote: str
    after: str


class Finding(WithQuestions, Failure):
    in_words: list[str] = Field(description="What the record requires, its basis and its origin.")
    because: str
    basis: str | None = Field(description="stated in the source, an interpretation of it, or a local decision.")
    content: Data | None = Field(description="The record as it is written.")
    definitions: list[Data] = Field(description="Those that the record uses.")
    passages: list[Passage]
    triage: Data | None = Field(description="What a person has said is to `blame`, with their `note`.")
    page: str = Field(description="For a person.")


class FailuresUnder(Part):
    source: str | None = Field(description="Null for the cases that cite nothing.")
    quote: str | None
    failed: int


class HeldBack(Part):
    total: int
    checked: bool = Field(description="Only once the visible records pass, and while the oracle has runs left.")
    failed: int
    only_these_failed: bool = Field(description="It passes the visible records and fails these. People see this flag.")
    by_passage: list[FailuresUnder] = Field(description="The worst 20. A case counts under each passage that it cites.")
    not_checked_because: str
    try_again_at: str | None


class Allowance(Part):
    allowed: int = Field(description="In any 24 hours, for all of the oracle's people and agents together.")
    left: int


class Run(WithQuestions):
    number: int
    candidate: str
    version: int
    status: str = Field(description="queued, running, done, failed or cancelled.")
    verdict: Literal["pass", "fail", "incomplete"] | None
    next_step: str
    records: Data = Field({}, description="For each kind, how many passed.")
    incomplete_because: list[str] = []
    held_back: HeldBack | None = Field(None, description="Cases that you cannot see: how many failed, by passage.")
    held_back_runs: Allowance | None = Field(None, description="A run that passes the visible records spends one.")
    findings: list[Failure] = Field([], description="The first 20 open findings that this run was the last to see.")
    open_finding_count: int = 0
    without_findings: int = Field(0, description="More failing cases, which get findings once these are fixed.")
    page: str = Field(description="For a person.")
