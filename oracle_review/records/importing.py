"""Proposing many records at once. The cost follows the batch, and a repeat changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from oracle_review.history.services import BATCH, Log
from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.footing import footing_of, why_misdated
from oracle_review.records.held_back import held_back_id, salt_of
from oracle_review.records.models import Action, Batch, Passage, Proposal, Record, Revision, Sampling, grounds_lacking
from oracle_review.records.reading import Context, context_of, records_of
from oracle_review.records.revisions import inputs_digest, passages_of, revision_of
from oracle_review.records.shelves import shelve
from oracle_review.web.refusals import Refused, require
from rules.batching import batched
from rules.canonical import digest
from rules.errors import shorten
from rules.oracle import records as engine
from rules.oracle.rulebook import Rulebook

HELD_BACK = "held-back cases"
CHUNK = 200  # Few enough that a reviewer does not notice waiting for the lock.


@dataclass(frozen=True)
class Match:
    """A stored record with the same id, or a case that has or once had the same inputs."""

    record: Record
    conflict: str = ""


def start_batch(member: Member, name: str, *, held_back: bool = False) -> Batch:
    """The history names an import, so one that is held back does not take its file's name."""
    with member.acting("hold_back" if held_back else "propose") as log:
        log.note("began to import", name := HELD_BACK if held_back else shorten(name, 200))
        return member.oracle.batches.create(name=name, uploader=member.user, held_back=held_back)


def finish_batch(member: Member, batch: Batch) -> None:
    """Only then can it be sampled. Calling it again does nothing."""
    with member.acting("propose") as log:
        if Batch.objects.filter(pk=batch.pk, is_whole=False).update(is_whole=True):
            log.note("finished importing", batch.name)
        batch.is_whole = True


def _stored(member: Member, records: Sequence[engine.Record], inputs: list[str], held_back: bool) -> list[Revision]:
    """Visible cases are never compared with held-back ones, since even a lead's report is open to their token."""
    named = records_of(member.oracle, with_held_back=held_back).filter(key__in=[record.id for record in records])
    revisions = Revision.objects.select_related("record__oracle")
    revisions = revisions if held_back else revisions.filter(record__held_back=False)
    return [*revisions.filter(record__in=named), *revisions.filter(inputs__in=list(filter(None, inputs)))]


def _match(
    record: engine.Record, inputs: str, rulebook: Rulebook, namesakes: list[Revision], twins: list[Revision]
) -> Match:
    data = record.to_data(rulebook.contract)
    alike = [each for each in namesakes or twins if (each.inputs == inputs if inputs else each.data == data)]
    if not alike:
        return Match(namesakes[0].record, f"another record already has the id {record.id}")
    agreeing = [each for each in alike if "expect" not in data or each.data.get("expect") == data["expect"]]
    if agreeing:
        return Match(agreeing[-1].record)
    how = "expects another answer" if alike[-1].has_answer else "awaits a reviewer's answer"
    return Match(alike[-1].record, f"the case {alike[-1].record.key} has the same inputs, and {how}")


def as_held_back(member: Member, cases: Sequence[engine.Case]) -> list[engine.Case]:
    """Under the ids that they are compared and stored by."""
    require(member.why_not("hold_back"))
    salt = salt_of(member.oracle)
    return [structs.replace(case, id=held_back_id(salt, case.id)) for case in cases]


def compare(
    member: Member,
    rulebook: Rulebook,
    records: Sequence[engine.Record],
    batch: Batch | None = None,
    *,
    held_back: bool = False,
) -> list[Match | None]:
    """For each record, None if it is new. Within one `batch`, cases with ids of their own may share their inputs.

    To be told whether an answer agrees with a stored one is to have seen it, and that is noted.
    """
    matches: list[Match | None] = []
    for part in batched(records, BATCH):
        digests = [inputs_digest(member.oracle.pk, record, rulebook) for record in part]
        by_key: dict[str, list[Revision]] = {}
        by_inputs: dict[str, list[Revision]] = {}
        for revision in _stored(member, part, digests, held_back):
            by_key.setdefault(revision.record.key, []).append(revision)
            if revision.inputs and not (batch and revision.record.batch_id == batch.pk):
                by_inputs.setdefault(revision.inputs, []).append(revision)
        for record, inputs in zip(part, digests, strict=True):
            namesakes, twins = by_key.get(record.id, []), by_inputs.get(inputs, [])
            if twins and not any(each.inputs == inputs for each in namesakes):
                namesakes = []
            matches.append(_match(record, inputs, rulebook, namesakes, twins) if namesakes or twins else None)
    answered = (match for record, match in zip(records, matches, strict=True) if getattr(record, "is_answered", False))
    gate.note_seen(member.user, {match.record.pk for match in answered if match})
    return matches


def _still_holds(read_with: Rulebook, now: Rulebook) -> bool:
    """A folder's rulebook may know definitions that are not stored yet."""
    same_contract = read_with.contract.to_data() == now.contract.to_data()
    shared = read_with.sources.keys() & now.sources.keys()
    same_sources = all(read_with.sources[name].digest == now.sources[name].digest for name in shared)
    same_sources &= all(read_with.periods.get(name) == now.periods.get(name) for name in shared)
    return same_contract and same_sources and now.meaning_digests.items() <= read_with.meaning_digests.items()


def store(member: Member, batch: Batch, rulebook: Rulebook, records: Sequence[engine.Record]) -> list[Match | None]:
    """Propose those that are new, in one transaction, and say of the others what they match.

    Pass at most CHUNK, with different ids, and do other work between calls so that reviewers get their turn. `rulebook`
    is the one that they were read with: the oracle's own, or that of the folder which a new oracle comes from.
    """
    with member.acting("hold_back" if batch.held_back else "propose") as log:
        context = context_of(member.oracle)
        if not _still_holds(rulebook, context.rulebook):
            raise Refused(
                "A source, the contract or a definition changed during the import. Import the file again for the rest."
            )
        matches = compare(member, rulebook, records, batch, held_back=batch.held_back)
        if new := [record for record, match in zip(records, matches, strict=True) if match is None]:
            _propose(member, log, batch, replace(context, rulebook=rulebook), new)
        return matches


def _propose(member: Member, log: Log, batch: Batch, context: Context, parsed: Sequence[engine.Record]) -> None:
    user = member.user
    records = Record.objects.bulk_create(
        Record(oracle_id=member.oracle.pk, key=each.id, kind=each.kind, batch_id=batch.pk, held_back=batch.held_back)
        for each in parsed
    )
    revisions = Revision.objects.bulk_create(
        revision_of(record, each, context, user) for record, each in zip(records, parsed, strict=True)
    )
    passages, proposals, footings = [], [], {}
    for revision, each in zip(revisions, parsed, strict=True):
        examined = context.rulebook.examine(each)
        passages += passages_of(context, revision, examined)
        if (alike := (each.kind, examined, revision.has_answer)) not in footings:
            footings[alike] = footing_of(context, each, examined)
        proposals.append(
            Proposal(
                record_id=revision.record_id,
                revision_id=revision.pk,
                action=Action.ADOPT,
                round=1,
                author_id=user.pk,
                first_writer_id=user.pk,
                footing=footings[alike],
                misfit=why_misdated(context, revision) if examined.is_outside_its_period else "",
            )
        )
    Passage.objects.bulk_create(passages)
    for record, revision, proposal in zip(records, revisions, Proposal.objects.bulk_create(proposals), strict=True):
        record.latest, record.pending = revision, proposal
        record.sampling = Sampling.HELD if revision.has_answer and not grounds_lacking(revision.data) else ""
    shelve(*records)
    gate.note_seen(user, (revision.record_id for revision in revisions if revision.has_answer))
    log.note_many("imported", records[0].name, len(records), digest=digest([each.digest for each in revisions]))


def import_records(member: Member, rulebook: Rulebook, parsed: Sequence[engine.Record], name: str) -> Batch:
    """All the steps, for a caller that needs no progress."""
    batch = start_batch(member, name)
    for chunk in batched(parsed, CHUNK):
        store(member, batch, rulebook, chunk)
    finish_batch(member, batch)
    return batch
