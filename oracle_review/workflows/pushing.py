"""Bringing a folder into an oracle that exists, as proposals. Pushing it again changes nothing."""

import json
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

from django.db import transaction

from oracle_review.jobs.pacing import leaving_a_gap
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.footing import NEEDS_MIGRATION, why_it_must_wait
from oracle_review.records.importing import CHUNK, compare, start_batch, store
from oracle_review.records.models import CONTRACT, LIVE, SETTINGS, Action, Record, Revision
from oracle_review.records.reading import context_of, listed, setting
from oracle_review.records.services import UNCHANGED as NO_CHANGE
from oracle_review.records.services import propose_contract, propose_record
from oracle_review.sources.services import sources_of
from oracle_review.web.refusals import Refused, require
from oracle_review.workflows.models import Upload
from oracle_review.workflows.push_fates import BEHIND, EDITED, FATES, LEFT_OUT, NEW, ONLY_HERE, REPEATS, UNCHANGED, Fate
from oracle_review.workflows.push_sources import push_source
from oracle_review.workflows.upload_jobs import finish_upload, folder_outcome, upload_of, uploader_of
from oracle_review.workflows.upload_services import content_of, keep_upload
from rules.canonical import digest
from rules.errors import InputError, quoted, within
from rules.oracle import records as engine
from rules.oracle.contract import STATE
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from rules.oracle.oracle import Oracle
from rules.oracle.periods import Period
from rules.oracle.record_reader import read_record
from rules.oracle.rulebook import Rulebook
from rules.oracle.stored.records import GOLD

PUSH_TASK = "push_folder"
LISTED = 100


def receive_push(member: Member, filename: str, content: bytes, *, note: str = "", force: bool = False) -> Upload:
    require(member.why_not("propose"))
    with within(filename):
        Zip(content)
    choices = json.dumps({"token": member.token, "note": note, "force": force})
    with transaction.atomic():
        details = {"is_folder": True, "is_small": False, "stage": Upload.Stage.IMPORT, "job": enqueue(PUSH_TASK)}
        return keep_upload(member.user, filename, content, oracle=member.oracle, choices_text=choices, **details)


def perform_push(lease: Lease) -> None:
    """It may be cut short and begun again. What the first attempt proposed then counts as unchanged."""
    upload = upload_of(lease)
    chosen = json.loads(upload.choices_text)
    member = uploader_of(upload, chosen.pop("token"))
    require(member.why_not("propose"))
    report = _Push(member, upload, read_oracle(Zip(content_of(upload)))[0], **chosen).carry_out(lease.progress)
    finish_upload(lease, member, upload, report)


def _attempt(propose: Callable[[], Fate]) -> Fate:
    try:
        return propose()
    except (InputError, Refused) as error:
        return (UNCHANGED, "") if str(error) == NO_CHANGE else (LEFT_OUT, str(error))


class _Push:
    def __init__(self, member: Member, upload: Upload, folder: Oracle, note: str, force: bool) -> None:
        self.member, self.upload, self.folder, self.note, self.force = member, upload, folder, note, force
        self.counts = dict.fromkeys(FATES, 0)
        self.listed: dict[str, list[dict[str, str]]] = {fate: [] for fate in FATES if fate != UNCHANGED}

    def carry_out(self, progress: Callable[[int, int], None]) -> dict[str, Any]:
        folder = self.folder
        self._require_the_right_oracle()
        # A successor comes after the source that it succeeds.
        for name in sorted(
            folder.sources, key=lambda name: folder.rulebook.periods.get(name, Period()).start or date.min
        ):
            self._tell("source", name, _attempt(partial(push_source, self.member, folder, name, self.note, self.force)))
        self._bedrock()
        others = [record for record in folder.records if not isinstance(record, engine.Term)]
        for start in range(0, len(others), CHUNK):
            progress(start, len(others))
            self._records(others[start : start + CHUNK])
        progress(len(others), len(others))
        live = self.member.oracle.records.filter(LIVE).exclude(kind__in=SETTINGS).order_by("pk")
        for kind, key in live.values_list("kind", "key"):
            if key not in folder.digests:
                self._tell(kind, key, (ONLY_HERE, ""))
        contract = setting(self.member.oracle, CONTRACT)
        needs_migration = bool(contract and contract.pending and why_it_must_wait(contract.pending) == NEEDS_MIGRATION)
        outcome = {"listed": self.listed, "needs_migration": needs_migration}
        return folder_outcome(0, folder.warnings) | self.counts | outcome

    def _tell(self, kind: str, key: str, outcome: Fate) -> None:
        fate, why = outcome
        if fate == LEFT_OUT and kind in engine.STATE_KINDS and self._has_changes_waiting():
            why += ". If it needs a change that awaits review, push again once that is approved"
        self.counts[fate] += 1
        if fate in self.listed and len(self.listed[fate]) < LISTED:
            self.listed[fate].append({"kind": kind, "id": key, "why": why})

    def _has_changes_waiting(self) -> bool:
        """Records are read against what is in force, and never against a change to that."""
        return self.member.oracle.records.filter(approval__isnull=False, pending__action=Action.ADOPT).exists()

    def _require_the_right_oracle(self) -> None:
        """Another slug alone is no proof of a slip, since an oracle made in the browser takes one from its title."""
        if (kind := self.folder.contract.kind) != self.member.oracle.kind:
            raise Refused(f"The folder is of a {kind} oracle, and this is a {self.member.oracle.kind} oracle.")
        theirs, ours, contract = self.folder.slug, self.member.oracle.slug, setting(self.member.oracle, CONTRACT)
        known = contract is None or contract.revisions.filter(digest=digest(self.folder.contract.to_data())).exists()
        if kind == STATE:  # All have the same contract, so it is their tables that tell them apart.
            held = context_of(self.member.oracle).rulebook.terms.keys() - {GOLD}
            known = not held or not held.isdisjoint(self.folder.rulebook.terms)
        if theirs != ours and not known:
            raise Refused(
                f"The folder is of {quoted(theirs)} and has another contract, and this oracle is {quoted(ours)}. "
                f"If it is the right one, set the slug in oracle.yaml to {quoted(ours)}."
            )

    def _bedrock(self) -> None:
        """The contract and definitions may each use others, so what is refused is tried again after the rest."""
        waiting: dict[tuple[str, str], Callable[[], Fate]] = {(CONTRACT, ""): self._contract}
        for each in self.folder.of_kind(engine.Term):
            waiting[each.kind, each.id] = partial(self._definition, each)
        while waiting:
            fates = {what: _attempt(propose) for what, propose in waiting.items()}
            settled = {what: fate for what, fate in fates.items() if fate[0] != LEFT_OUT} or fates
            for what, fate in settled.items():
                self._tell(*what, fate)
                del waiting[what]

    def _contract(self) -> Fate:
        stored, contract = setting(self.member.oracle, CONTRACT), self.folder.contract
        known = set(stored.revisions.values_list("digest", flat=True)) if stored else set()
        if stored and (fate := self._without_an_edit(stored, known, digest(contract.to_data()))):
            return fate
        texts = {name: source.digest for name, source in sources_of(self.member.oracle).items()}
        has_the_same_text = all(texts.get(name) == each.digest for name, each in self.folder.sources.items())
        rulebook = self.folder.rulebook if has_the_same_text else None
        after = stored.latest_id if stored else None
        propose_contract(self.member, contract, after=after, note=self.note, rulebook=rulebook)
        return EDITED if stored else NEW, ""

    def _definition(self, record: engine.Record) -> Fate:
        stored, known = self._stored([record])
        rulebook = context_of(self.member.oracle).rulebook
        if record.id in stored:
            return self._edit(record, stored[record.id], known[record.id], rulebook)
        propose_record(self.member, record.to_data(self.folder.contract), note=self.note)
        return NEW, ""

    def _stored(self, records: Sequence[engine.Record]) -> tuple[dict[str, Record], dict[str, set[str]]]:
        """Those with the same ids, and the digests of all the revisions that each has had."""
        stored = listed(self.member.oracle).filter(key__in=[record.id for record in records]).order_by()
        by_pk = {record.pk: record for record in stored}
        known: dict[str, set[str]] = {}
        for pk, each in Revision.objects.filter(record__in=list(by_pk)).values_list("record", "digest"):
            known.setdefault(by_pk[pk].key, set()).add(each)
        return {record.key: record for record in by_pk.values()}, known

    def _without_an_edit(self, stored: Record, known: set[str], pushed: str) -> Fate | None:
        """A folder that is out of date must not undo what people have done on the server since."""
        pending = stored.pending if stored.pending and stored.pending.action != Action.CONFIRM else None
        standing = pending or stored.approval
        if standing and not standing.ends_the_record and standing.revision.digest == pushed:
            return UNCHANGED, ""
        if self.force:
            return None
        if pushed in known:
            return BEHIND, "a later proposal awaits review" if pending else f"it has been {stored.ending or 'changed'}"
        if pending and pending.author_id != self.member.user.pk and (stored.approval or pending.revision.number > 1):
            return LEFT_OUT, f"it would replace {pending.author.username}'s proposal, which awaits review"
        return None

    def _fitted(self, record: engine.Record, rulebook: Rulebook) -> engine.Record:
        """As the server's contract reads it. That may not be the folder's yet."""
        if rulebook.contract == self.folder.contract:
            return record
        return read_record(record.to_data(self.folder.contract), rulebook.contract)

    def _edit(self, record: engine.Record, stored: Record, known: set[str], rulebook: Rulebook) -> Fate:
        if record.kind != stored.kind:
            return LEFT_OUT, f"on the server, that id is of another kind: {stored.kind}"
        if fate := self._without_an_edit(stored, known, self.folder.digests[record.id]):
            return fate
        data = self._fitted(record, rulebook).to_data(rulebook.contract)
        if fate := self._without_an_edit(stored, known, digest(data)):
            return fate
        with leaving_a_gap():
            propose_record(self.member, data, stored, after=stored.latest_id, note=self.note, selected=True)
        return EDITED, ""

    def _records(self, records: Sequence[engine.Record]) -> None:
        rulebook, new = context_of(self.member.oracle).rulebook, []
        stored, known = self._stored(records)
        # To be told whether an answer is the stored one is to have seen it.
        told = [stored[each.id].pk for each in records if each.id in stored and getattr(each, "is_answered", False)]
        gate.note_seen(self.member.user, told)
        for record in records:
            if record.id in stored:
                fate = _attempt(partial(self._edit, record, stored[record.id], known[record.id], rulebook))
                self._tell(record.kind, record.id, fate)
                continue
            try:
                rulebook.examine(fitted := self._fitted(record, rulebook))
                new.append(fitted)
            except InputError as error:
                self._tell(record.kind, record.id, (LEFT_OUT, str(error)))
        if new:
            self._add(new, rulebook)

    def _add(self, records: list[engine.Record], rulebook: Rulebook) -> None:
        upload = self.upload
        matches = [] if upload.batch else compare(self.member, rulebook, records)
        if upload.batch is None and None in matches:
            with transaction.atomic():
                upload.batch = start_batch(self.member, upload.filename)
                Upload.objects.filter(pk=upload.pk).update(batch=upload.batch)
        if upload.batch:
            with leaving_a_gap():
                matches = store(self.member, upload.batch, rulebook, records)
        for record, match in zip(records, matches, strict=True):
            if match is None:
                self._tell(record.kind, record.id, (NEW, ""))
            else:
                repeat = REPEATS, f"{match.record.key} has, or had, the same inputs and answer"
                self._tell(record.kind, record.id, (LEFT_OUT, match.conflict) if match.conflict else repeat)
