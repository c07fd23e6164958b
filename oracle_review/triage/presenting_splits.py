"""A split in words. Nothing in `SplitView` tells what a candidate answers; `Answers` does, and so passes the gate."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from oracle_review.comparisons.blindness import visible_detail
from oracle_review.comparisons.models import Entrant, Split
from oracle_review.comparisons.standing import case_for, question_for
from oracle_review.oracles.access import Member
from oracle_review.records.models import Record
from oracle_review.records.presenting import Change, Fact, changed_facts, facts
from oracle_review.records.reading import contract_in
from oracle_review.triage.presenting import answer_words
from rules.candidates.answers import Answer
from rules.comparing.data import answer_from_data
from rules.contract.values import Values, read_values
from rules.errors import shorten
from rules.oracle.contract import Contract
from rules.oracle.records import Case
from rules.wording import counted

INPUTS_NAMED = 3


def given_facts(contract: Contract, detail: dict[str, Any]) -> list[Fact]:
    """The deciding inputs are the notable ones."""
    given = facts(contract.inputs, read_values(contract.inputs, detail["given"]))
    return [replace(fact, is_notable=fact.name in detail["deciding"]) for fact in given]


def _labels(named: list[Fact]) -> str:
    labels = [fact.label for fact in named]
    if len(labels) > INPUTS_NAMED:
        labels[INPUTS_NAMED - 1 :] = [counted(len(labels) - INPUTS_NAMED + 1, "other input")]
    return " and ".join(filter(None, [", ".join(labels[:-1]), labels[-1]]))


def title_of(contract: Contract, detail: dict[str, Any]) -> str:
    """An input that is No is named only where all that decide it are."""
    known = {fact.name: fact for fact in given_facts(contract, detail)}
    deciding = [known[name] for name in detail["deciding"]]
    named = [fact for fact in deciding if fact.value is not False] or deciding
    if not named:
        return "Programs differ, and no one input decides it"
    if all(isinstance(fact.value, bool) for fact in named):
        is_alone = named != deciding and all(fact in named or fact.value is False for fact in known.values())
        verb = "is" if len(named) == 1 else "are"
        return f"Programs differ where {'only ' * is_alone}{_labels(named)} {verb} {named[0].words}"
    if len(named) > INPUTS_NAMED or any(fact.items or fact.parts for fact in named):
        return f"Programs differ over {_labels(named)}"
    return "Programs differ where " + " and ".join(f"{fact.label} is {shorten(fact.words, 40)}" for fact in named)


@dataclass(frozen=True)
class SplitView:
    item: Split
    route = "split"

    @cached_property
    def contract(self) -> Contract:
        return contract_in(self.item.comparison.contract)

    @cached_property
    def case(self) -> Record | None:
        return case_for(self.item)

    @property
    def question(self) -> Record | None:
        return question_for(self.item)

    @property
    def title(self) -> str:
        return title_of(self.contract, self.item.detail)

    @property
    def extent(self) -> str:
        return counted(self.item.detail["count"], "input")

    @property
    def subtitle(self) -> str:
        return self.extent if self.settled else f"The oracle has no answer · {self.extent}"

    @cached_property
    def settled(self) -> str:
        """Why it needs no decision, if it needs none."""
        if self.item.status != Split.Status.OPEN:
            return "Gone" if self.item.status == Split.Status.GONE else "Joined to another"
        if self.item.decided_by or (self.case and self.case.approval_id):
            return "Decided by the oracle"
        if self.case:
            return "Its case awaits review"
        if question := self.question:
            return f"Waiting on {'an open' if question.approval_id else 'a proposed'} question"
        return ""

    @property
    def deciding_records(self) -> list[Record]:
        found = self.item.oracle.records.filter(key__in=self.item.decided_by.splitlines())
        return sorted({*found, *([self.case] if self.case and self.case.approval_id else [])}, key=lambda each: each.pk)


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    words: str
    message: str
    agrees: bool | None  # With the oracle, where that is known.


def _meets(case: Case, answer: Answer, contract: Contract) -> bool:
    if case.refused or answer.kind != "outputs":
        return case.refused and answer.kind == "refused"
    outputs = contract.outputs
    return all(
        wanted.met_by(answer.outputs[name], outputs[name]) if name in answer.outputs else outputs[name].optional
        for name, wanted in case.expect.items()
    )


@dataclass(frozen=True)
class Answers:
    split: Split
    contract: Contract
    detail: dict[str, Any]

    @classmethod
    def of(cls, member: Member, view: SplitView) -> "Answers | None":
        """None while they are hidden from this member."""
        detail = visible_detail(member, view.item, view.item.detail)
        return None if detail.get("hidden") else cls(view.item, view.contract, detail)

    def rows(self, case: Case | None) -> list[Row]:
        """In the order given, and never grouped or counted: a majority decides nothing."""
        rows, is_as_found = [], self.split.decided_by.splitlines() == self.detail["decided_by"]
        ruled_out = dict.fromkeys(self.detail["ruled_out"] if is_as_found else [], False)
        for entrant in self.split.comparison.entrants.select_related("version__candidate").defer("version__code"):
            answer = self.detail["answers"][entrant.name]
            agrees = (
                _meets(case, answer_from_data(self.contract, answer), self.contract)
                if case
                else ruled_out.get(entrant.name)
            )
            message = self.detail["messages"].get(entrant.name, "")
            rows.append(Row(entrant, answer_words(self.contract, answer), message, agrees))
        return rows

    @property
    def supplied(self) -> list[tuple[str, str]]:
        """The answers of the references that decide it."""
        deciding = self.split.decided_by.splitlines()
        given = self.detail["supplied"].items()
        return [(record, answer_words(self.contract, answer)) for record, answer in given if record in deciding]

    def _given(self, holder: dict[str, Any]) -> Values:
        return read_values(self.contract.inputs, holder["given"])

    @property
    def nearby(self) -> tuple[list[Change], str] | None:
        """The small change after which they all agree, and their answer."""
        if not (nearby := self.detail["nearby"]):
            return None
        changes = changed_facts(self.contract.inputs, self._given(self.detail), self._given(nearby))
        return [change for change in changes if change[1]], answer_words(self.contract, nearby["answer"])
