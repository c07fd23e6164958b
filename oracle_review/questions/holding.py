"""The records and inputs that a question holds up."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q, QuerySet

from oracle_review.oracles.access import Member
from oracle_review.questions.models import Hold
from oracle_review.records import gate
from oracle_review.records.held_back import open_to
from oracle_review.records.models import LIVE, Passage, Record
from oracle_review.records.reading import context_of, first_cases, listed
from oracle_review.records.shelves import how_many, shelves_of
from rules.canonical import digest
from rules.checking.spaces import every_input, is_small
from rules.contract.values import Values
from rules.errors import InputError
from rules.language.evaluate import CannotEvaluate, evaluator
from rules.oracle import records as engine
from rules.wording import counted

CASES_EXAMINED, RECORDS_NAMED = 500, 12


@dataclass(frozen=True)
class HeldUp:
    inputs: str
    records: list[Record]
    count: int
    may_be_more: bool = False

    @property
    def records_words(self) -> str:
        return ("at least " if self.may_be_more else "") + counted(self.count, "record") if self.count else ""

    @property
    def unnamed(self) -> int:
        return self.count - len(self.records)


def holds_known_to(member: Member) -> QuerySet[Hold]:
    """A question asked after seeing a case's answer may mention it, so its case is hidden with the answer."""
    hidden = gate.hidden_from(member).filter(pk=OuterRef("record"))
    return Hold.objects.filter(
        Q(is_telling=False) | ~Exists(hidden), open_to(member, "record"), open_to(member, "question")
    )


def doubted_records(member: Member, question: Record) -> list[Record]:
    held = holds_known_to(member).filter(question=question, record__pending__isnull=False)
    return [hold.record for hold in held.select_related("record__oracle").order_by("pk")]


class Holdings:
    """For the questions of one oracle, whose records it reads once."""

    def __init__(self, member: Member) -> None:
        self.member, self.oracle, self.context = member, member.oracle, context_of(member.oracle)
        self.rulebook = self.context.rulebook

    def _live(self, *kinds: str) -> QuerySet[Record]:
        return listed(self.oracle).filter(LIVE, kind__in=kinds)

    @cached_property
    def _case_count(self) -> int:
        return how_many(
            shelves_of(self.oracle), lambda label: label.kind == "case" and (label.in_force or label.waiting)
        )

    @cached_property
    def _cases(self) -> dict[int, Values]:
        return first_cases(self.oracle, self.rulebook, CASES_EXAMINED)

    @cached_property
    def _rules(self) -> list[tuple[Record, frozenset[str]]]:
        rules = []
        for record in self._live("assertion", "relation", "definition", "unspecified", *engine.STATE_KINDS):
            with suppress(InputError):
                rules.append((record, self.rulebook.examine(self.context.read(record.shown)).uses))
        return rules

    def of(self, question: Record) -> HeldUp:
        doubted = doubted_records(self.member, question)
        with suppress(InputError, CannotEvaluate):
            asked = self.context.read(question.shown)
            assert isinstance(asked, engine.Question)
            if asked.covers:
                return self._region(question, asked, doubted)
            if asked.about:
                return self._input(asked.about, doubted)
        return _held(doubted + self._sharing_a_passage(question))

    def _region(self, question: Record, asked: engine.Question, doubted: list[Record]) -> HeldUp:
        covers, inputs = evaluator(self.rulebook.region(asked)), self.rulebook.contract.inputs

        def size() -> str:
            accepted = list(filter(self.rulebook.accepts, every_input(inputs)))
            return f"{sum(covers(given) is True for given in accepted):,} of {counted(len(accepted), 'input')}"

        key = f"region:{digest([question.shown.digest, self.rulebook.meaning_digests, self.context.contract.digest])}"
        words = str(cache.get_or_set(key, size, timeout=3600)) if is_small(inputs) else "a range of inputs"
        inside = [pk for pk, given in self._cases.items() if covers(given) is True]
        named = _held(doubted + list(listed(self.oracle).filter(pk__in=inside[:RECORDS_NAMED]))).records
        count = len({*inside, *(record.pk for record in doubted)})
        return HeldUp(words, named, count, may_be_more=self._case_count > CASES_EXAMINED)

    def _input(self, name: str, doubted: list[Record]) -> HeldUp:
        """Every case gives every input."""
        using = [record for record, uses in self._rules if name in uses]
        others = {record for record in doubted + using if record.kind != "case"}
        named = _held(doubted + using + list(self._live("case")[:RECORDS_NAMED])).records
        title = self.rulebook.contract.inputs[name].title(name)
        return HeldUp(f"the meaning of {title}", named, len(others) + self._case_count)

    def _sharing_a_passage(self, question: Record) -> list[Record]:
        """Cases are left out, since the passage of one would give its answer away."""
        asked = list(question.shown.passages.all())
        rules = {record.shown.pk: record for record, _ in self._rules} if asked else {}
        return [
            rules[passage.revision_id]
            for passage in Passage.objects.filter(revision__in=list(rules))
            if any(
                passage.source_id == one.source_id and passage.start < one.end and one.start < passage.end
                for one in asked
            )
        ]


def _held(records: list[Record]) -> HeldUp:
    distinct = list(dict.fromkeys(records))
    return HeldUp("", distinct[:RECORDS_NAMED], len(distinct))
