"""The records that cite one passage, which a later revision does not have unchanged."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.adopting import citing, passages_in
from oracle_review.records.held_back import records_for
from oracle_review.records.models import Passage, Record
from oracle_review.records.reading import Context, context_of
from oracle_review.sources.following import Move
from oracle_review.sources.models import SourceRevision

MOST_BESIDE = 20


def not_carried_into(successor: SourceRevision, records: QuerySet[Record]) -> QuerySet[Record]:
    """Those that end with the source before it. A case speaks of one day, and ends only if that lies beyond."""
    standing = Coalesce(OuterRef("approval__revision"), OuterRef("pending__revision"))
    goes_on = Exists(passages_in(successor).filter(revision=standing))
    return records.filter(Q(stale=True) | (~goes_on & ~Q(kind="case")))


@dataclass(frozen=True)
class ChangedPassage:
    member: Member
    move: Move

    @cached_property
    def context(self) -> Context:
        return context_of(self.member.oracle)

    @property
    def is_succession(self) -> bool:
        return self.move.old.name != self.move.new.name

    @property
    def is_adopted(self) -> bool:
        return self.move.new.pk in self.context.lineage.revisions

    def _is_owed(self, source: SourceRevision, start: int, end: int) -> bool:
        step = self.context.lineage.correction_of(source)
        return step is not None and (start, end) not in step.kept_spans

    @property
    def is_open(self) -> bool:
        """Its records can be confirmed for the new revision."""
        move, lineage = self.move, self.context.lineage
        if self.is_succession:
            return lineage.successor_of(move.old.name) == move.new
        return lineage.sources.get(move.new.name) == move.new and self._is_owed(move.old, move.start, move.end)

    @cached_property
    def records(self) -> QuerySet[Record]:
        move = self.move
        here = passages_in(move.old, every_revision=False).filter(start=move.start, end=move.end)
        records = records_for(self.member).filter(citing(here)).order_by("pk")
        return not_carried_into(move.new, records) if self.is_succession and self.is_adopted else records

    @property
    def hidden(self) -> QuerySet[Record]:
        """The cases that this person has yet to answer blind."""
        return self.records.filter(Exists(gate.hidden_from(self.member).filter(pk=OuterRef("pk"))))

    @property
    def visible(self) -> QuerySet[Record]:
        return self.records.filter(~Exists(gate.hidden_from(self.member).filter(pk=OuterRef("pk"))))

    @cached_property
    def beside(self) -> list[Move]:
        """The other changed passages that its records cite. Confirming a record takes seeing all of its own."""
        standing = self.visible.order_by().values(revision=Coalesce("approval__revision", "pending__revision"))
        places = Passage.objects.filter(revision__in=standing).values_list("source", "start", "end").distinct()
        lineage, moves = self.context.lineage, []
        for pk, start, end in sorted(places):
            source = lineage.revisions[pk]
            if is_owed := self._is_owed(source, start, end):
                moves.append(Move(source, start, end, lineage.sources[source.name]))
            if (
                self.is_succession
                and source.name == self.move.old.name
                and (is_owed or source == lineage.sources[source.name])
            ):
                moves.append(Move(source, start, end, self.move.new))
        return [move for move in moves if move != self.move][:MOST_BESIDE]
