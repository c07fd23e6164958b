"""Moving a record's quotes to the passages that took their place. This only proposes: a person has to approve it."""

from collections.abc import Sequence

from oracle_review.accounts.models import User
from oracle_review.history.services import BATCH, Log
from oracle_review.records.footing import BEDROCK, assess_for_review, leave_drawn_samples, propose_instead, refresh
from oracle_review.records.models import SETTINGS, Action, Passage, Proposal, Record, Revision
from oracle_review.records.quoting import Cites, Data, first_quoted, is_of_this_era, trails_of, with_cites
from oracle_review.records.reading import Context
from oracle_review.records.revisions import followed_passages, next_revision
from oracle_review.records.shelves import shelve
from oracle_review.sources.following import Move
from oracle_review.sources.lineage import Place, Trail
from oracle_review.sources.models import SourceRevision
from rules.canonical import digest


class Mover:
    """Works out each passage's move once. With `onward`, records that end with a source go on into that successor."""

    def __init__(self, context: Context, onward: SourceRevision | None = None) -> None:
        self.context, self.lineage, self.onward = context, context.lineage, onward
        self._moves: dict[tuple[int, int, int, str], Move] = {}

    def _successors(self, revision: Revision) -> dict[str, str]:
        """For each source whose period the record has to outlast, the one that comes next."""
        if self.lineage.periods and revision.data.get("kind") == "case":
            return self.context.successors(revision) if self.context.is_outside_its_period(revision) else {}
        if self.onward is None:
            return {}
        return {old: new for old, new in self.context.successors(revision).items() if new == self.onward.name}

    def _of_place(self, place: Place, successors: dict[str, str]) -> list[Move]:
        names = dict.fromkeys(filter(None, [*place.owed, successors.get(place.source.name)]))
        return [
            self._moves.setdefault(
                (place.source.pk, place.start, place.end, name),
                Move(place.source, place.start, place.end, self.lineage.sources[name]),
            )
            for name in names
        ]

    def moves(self, revision: Revision) -> list[Move]:
        if is_of_this_era(self.lineage, revision) and not self.lineage.periods:
            return []
        successors = self._successors(revision)
        places = self.context.places(revision)
        return list(dict.fromkeys(move for place in places for move in self._of_place(place, successors)))

    def _cites(self, successors: dict[str, str], trail: Trail) -> Cites:
        staying = [place.citation for place in trail.now if not place.is_replaced]
        offered = [move.citation for place in trail.now for move in self._of_place(place, successors)]
        return (*staying, *filter(None, offered))

    def moved(self, revision: Revision) -> Data:
        """Its data with every move made. A quote for which nothing is on offer is left out."""
        successors, trails = self._successors(revision), trails_of(self.lineage, revision)
        return with_cites(revision.data, {path: self._cites(successors, trail) for path, trail in trails.items()})


def moves_of(context: Context, proposal: Proposal) -> list[Move]:
    """Those that approving it would make."""
    has_none = proposal.ends_the_record or proposal.revision.record.kind in set(SETTINGS) - set(BEDROCK)
    return [] if has_none else Mover(context).moves(proposal.revision)


def moves_behind(context: Context, proposal: Proposal) -> list[Move]:
    """Those that the approval in force needs, for a reviewer of the correction that would replace it."""
    approval = proposal.record.approval if proposal.record.stale and not proposal.ends_the_record else None
    return moves_of(context, approval) if approval else []


def why_it_cannot_move(moves: Sequence[Move]) -> str:
    lacking = next((move for move in moves if move.citation is None), None)
    return f"A passage that it cites has no successor in {lacking.new.title} yet. Choose one first." if lacking else ""


def move_quotes(log: Log, mover: Mover, records: Sequence[Record], by: User, *, as_approved: bool = False) -> None:
    """Propose each anew with its quotes moved. As with completing a record, its writers stay who they were.

    It starts from what awaits review, or if `as_approved` from what is in force.
    """
    context, olds, revisions = mover.context, [], []
    for record in records:
        old = record.pending or record.approval
        assert old is not None
        was = record.shown if as_approved else old.revision
        data = mover.moved(was)
        revision = next_revision(record, data, was.summary, by, era=context.lineage.era, inputs=was.inputs)
        revision.author_id, revision.contract_id = was.author_id, was.contract_id
        revision.first_quoted = first_quoted(context.lineage, was, data, moved=True)
        revisions.append(revision)
        olds.append(old)
    Revision.objects.bulk_create(revisions, BATCH)
    Passage.objects.bulk_create((row for each in revisions for row in followed_passages(context, each)), BATCH)
    proposals = []
    for record, old, revision in zip(records, olds, revisions, strict=True):
        footing, misfit = assess_for_review(context, revision)
        proposals.append(
            Proposal(
                record=record,
                revision=revision,
                action=old.action if record.pending else Action.ADOPT,
                round=record.round,
                footing=footing,
                misfit=misfit,
                note=old.note if record.pending else "",
                author_id=old.author_id,
                first_writer_id=old.first_writer_id,
                moved_by=by,
            )
        )
    leave_drawn_samples(log, records)
    for record, proposal in zip(records, Proposal.objects.bulk_create(proposals, BATCH), strict=True):
        propose_instead(record, proposal)
        record.latest = proposal.revision
    if records:
        shelve(*records)
        digests = digest([revision.digest for revision in revisions])
        log.note_many("moved the quotes of", records[0].name, len(records), digest=digests)
    if any(record.kind in BEDROCK for record in records):
        refresh(records[0].oracle, log)
