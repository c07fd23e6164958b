"""What a change to a source does to each passage and record. Once it is adopted, this is what is left to settle."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Max
from django.db.models.functions import Coalesce
from msgspec.structs import replace

from oracle_review.history.services import batches
from oracle_review.records.models import CONTRACT, ENDINGS, Action, Proposal, Record, Sweep
from oracle_review.records.reading import context_of, records_of
from oracle_review.records.requoting import Requoter
from oracle_review.records.source_changes import SourceChange
from oracle_review.revisions.passages import not_carried_into
from oracle_review.sources.following import STATE_WORDS, Move, following
from oracle_review.sources.models import SourceRevision
from oracle_review.sources.parts import Span
from oracle_review.sources.rendering import Excerpt
from rules.citation import Citation
from rules.documents.following import STATES, worst
from rules.errors import InputError
from rules.oracle.line_reader import LineReader
from rules.oracle.rulebook import Rulebook

SIDES = {"approved": "Approved records", "proposed": "Proposals", "contract": "The contract"}


class Cited(NamedTuple):
    move: Move
    records: int
    is_in_contract: bool


class Row(NamedTuple):
    state: str
    words: str
    passages: int
    sides: list[tuple[str, int]]


@dataclass(frozen=True)
class Impact:
    proposal: Proposal
    mark: object  # What it is cached under.
    with_held_back: bool

    @cached_property
    def change(self) -> SourceChange:
        return SourceChange.read(self.proposal.revision.data)

    @cached_property
    def is_adopted(self) -> bool:
        return Sweep.objects.filter(proposal=self.proposal).exists()

    @cached_property
    def revisions(self) -> tuple[SourceRevision, SourceRevision]:
        """A succession that was adopted lies between whichever revisions of the two are in force now."""
        oracle = self.proposal.record.oracle
        if self.is_adopted and self.change.succeeds:
            sources = context_of(oracle).sources
            return sources[self.change.name], sources[self.change.new_name]
        return self.change.revisions(oracle)

    @cached_property
    def _cited(self) -> dict[tuple[str, int], list[Span]]:
        """By side and record."""
        old, new = self.revisions
        records = records_of(self.proposal.record.oracle, with_held_back=self.with_held_back)
        if self.is_adopted and self.change.succeeds:
            records = not_carried_into(new, records)
        found: dict[tuple[str, int], list[Span]] = defaultdict(list)
        proposals = records.exclude(pending__action__in=[Action.CONFIRM, *ENDINGS])
        for side, held, rows in (("approved", "approval", records), ("proposed", "pending", proposals)):
            at = f"{held}__revision__passages__"
            for pk, kind, *span in rows.filter(**{f"{at}source": old}).values_list(
                "pk", "kind", f"{at}start", f"{at}end"
            ):
                found[CONTRACT if kind == CONTRACT else side, pk].append((span[0], span[1]))
        return found

    @cached_property
    def passages(self) -> dict[Span, Cited]:
        """The contract's come first, and then they follow the text."""
        citers: dict[Span, set[int]] = defaultdict(set)
        for (side, pk), spans in self._cited.items():
            for span in spans:
                citers[span].add(0 if side == CONTRACT else pk)
        (old, new), order = self.revisions, sorted(citers, key=lambda span: (0 not in citers[span], span))
        return {span: Cited(Move(old, *span, new), len(citers[span] - {0}), 0 in citers[span]) for span in order}

    @cached_property
    def states(self) -> dict[tuple[str, int], str]:
        of = {
            span: each.move.state if self.change.has_new_text else "unchanged" for span, each in self.passages.items()
        }
        return {key: worst(map(of.__getitem__, spans)) for key, spans in self._cited.items()}

    @cached_property
    def rows(self) -> list[Row]:
        records = Counter((side, state) for (side, _), state in self.states.items())
        passages = Counter(each.move.state for each in self.passages.values())
        return [
            Row(state, STATE_WORDS[state], passages[state], [(side, records[side, state]) for side in SIDES])
            for state in STATES
        ]

    def records(self, side: str = "", state: str = "") -> list[int]:
        return sorted({pk for (own, pk), its in self.states.items() if side in ("", own) and state in ("", its)})

    @cached_property
    def approvals(self) -> Counter[bool]:
        """By whether all their passages are unchanged."""
        return Counter(state == "unchanged" for (side, _), state in self.states.items() if side == "approved")

    @property
    def kept(self) -> int:
        return self.approvals[True]

    @property
    def affected(self) -> int:
        return self.approvals[False]

    @property
    def touches_the_contract(self) -> bool:
        return any(each.is_in_contract and each.move.state != "unchanged" for each in self.passages.values())

    def text(self, which: str) -> list[Excerpt]:
        """What was `added`, or `removed`."""
        old, new = self.revisions
        spans = getattr(following(old, new), which) if self.change.has_new_text else []
        return [Excerpt(new if which == "added" else old, *span) for span in spans]

    @cached_property
    def outside(self) -> list[int]:
        """Before adoption: the cases whose own dates would lie outside their periods."""
        if self.is_adopted or (self.change.has_new_text and not self.change.succeeds):
            return []
        context, change = context_of(self.proposal.record.oracle), self.change
        now, requoter = context.rulebook, Requoter(context)
        then = Rulebook(now.contract, now.definitions.values(), now.sources, change.periods(now.periods))
        reader, onward = LineReader(now.contract), (Citation(change.new_name, ""),)
        ending = {pk for (_, pk), state in self.states.items() if state != "unchanged"}
        found = []
        content = Coalesce("approval__revision__content", "pending__revision__content")
        for ids in batches(self.records()):
            cases = Record.with_held_back.filter(pk__in=ids, kind="case").order_by("pk")
            for pk, approved, line, *eras in cases.values_list("pk", "approval", content, *_ERAS):
                try:
                    case = reader.read(requoter.line("", line, eras[approved is None]))
                    case = case if pk in ending else replace(case, cites=case.cites + onward)
                    found += [pk] if then.is_outside_its_period(case) else []
                except InputError:
                    continue  # It does not fit the contract, and must be edited in any case.
        return found


_ERAS = ("approval__revision__era", "pending__revision__era")


def impact_of(proposal: Proposal, *, with_held_back: bool = False) -> Impact:
    """It is kept until any record changes."""
    oracle = proposal.record.oracle
    reached = list(oracle.sweeps.values_list("pk", "reached", "is_done"))
    changed = records_of(oracle, with_held_back=with_held_back).aggregate(last=Max("changed"))["last"]
    return _impact(proposal, (proposal.created, changed, *reached), with_held_back)


_impact = lru_cache(maxsize=2)(Impact)
