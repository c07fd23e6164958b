"""A worker takes one step of a draft, stores it, and queues the next."""

import json
from collections.abc import Callable
from dataclasses import replace
from string import ascii_lowercase

from oracle_review.candidates.services import submit
from oracle_review.comparisons.services import start_comparison
from oracle_review.drafting.destination import destination_of
from oracle_review.drafting.known import known_in
from oracle_review.drafting.models import Draft, Proposed, Step
from oracle_review.drafting.proposing import list_dropped, propose_kept
from oracle_review.drafting.services import DRAFT_TASK, has_contract, next_step, why_not_go_on, writer_of
from oracle_review.history.services import Log, writing
from oracle_review.inbox.models import Notice
from oracle_review.jobs import services as jobs
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import context_of, setting
from oracle_review.records.services import propose_contract
from oracle_review.sources.models import BULKY
from oracle_review.web.refusals import require
from rules.drafting.candidates import write_candidate
from rules.drafting.catching import mistakes_caught
from rules.drafting.chat import Model
from rules.drafting.contracts import add_to_contract
from rules.drafting.faults import ModelFault
from rules.drafting.records import draft_section
from rules.drafting.results import ContractDraft
from rules.oracle.records import Origin

CONTRACT_CHANGED = "The contract changed while the model was working, so this step was not kept."
NO_CONTRACT = "The contract was rejected or retracted. Write another and resume this, or start a new draft."
Store = Callable[[Log], None]  # The part of a step that runs under the oracle's lock.


def perform_step(lease: jobs.Lease) -> None:
    bulky = (f"source__{column}" for column in BULKY)
    draft = Draft.objects.select_related("oracle", "source", "started_by").defer(*bulky).get(job=lease.job)
    require(why_not_go_on(draft))
    if draft.is_halted or (step := next_step(draft)) is None:
        _finish(draft, lease)
    else:
        _take(step, draft, lease)


def _take(step: Step, draft: Draft, lease: jobs.Lease) -> None:
    model = Model(destination_of(draft), lambda: lease.progress(0, 0))
    model.format = draft.reply_format or model.format
    try:
        store = _ASK[step.kind](model, step)
    except ModelFault as fault:
        step.status, step.fault, draft.is_halted, store = Step.Status.FAILED, str(fault), fault.stops_the_rest, None
    with writing(draft.oracle_id, "a worker") as log, lease.finishing():
        require(why_not_go_on(draft))
        if store:
            store(log)
        step.save()
        log.note(f"{'took' if store else 'failed at'} a step of draft", str(draft.number), step=step.kind)
        if step.kind == Step.Kind.CONTRACT or has_contract(draft.oracle):
            _settle_the_contract(draft)
        draft.reply_format, draft.job = model.format, jobs.enqueue(DRAFT_TASK)
        draft.save()


def _done(step: Step, origin: Origin, prompt: str, notes: tuple[str, ...] = ()) -> None:
    step.status, step.notes = Step.Status.DONE, list(notes)
    step.model, step.prompt_id, step.prompt = origin.name, origin.prompt, prompt


def _fields_so_far(draft: Draft) -> ContractDraft:
    return ContractDraft.from_data(json.loads(draft.fields_text)) if draft.fields_text else ContractDraft()


def _ask_for_fields(model: Model, step: Step) -> Store:
    draft = step.draft
    found = add_to_contract(model, step.source.name, step.source.document, step.section, _fields_so_far(draft))

    def store(log: Log) -> None:
        _done(step, found.origin, found.prompts[-1], found.notes)
        step.dropped.all().delete()  # Those of an earlier try, which gave no contract.
        list_dropped(step, found.dropped)
        draft.fields_text = json.dumps(replace(found, prompts=(), dropped=(), notes=()).to_data())

    return store


def _settle_the_contract(draft: Draft) -> None:
    """Once every section has been tried, propose it. One that a person wrote meanwhile is never replaced."""
    steps = draft.steps.filter(kind=Step.Kind.CONTRACT)
    if not has_contract(draft.oracle):
        if draft.is_halted or steps.filter(status=Step.Status.WAITING).exists():
            return
        try:
            contract = _fields_so_far(draft).contract()
        except ModelFault as fault:
            steps.filter(status=Step.Status.DONE).update(status=Step.Status.FAILED, fault=str(fault))
            draft.is_halted, draft.fields_text = True, ""
            return
        turned_down = setting(draft.oracle, CONTRACT)
        after = turned_down.latest_id if turned_down else None
        draft.contract = propose_contract(writer_of(draft), contract, after=after).latest
        draft.is_halted = draft.pauses
    steps.filter(status__in=Step.LEFT).update(status=Step.Status.SKIPPED)
    draft.fields_text = ""


def _require_the_contract(draft: Draft, contract_id: int) -> None:
    require(
        "" if has_contract(draft.oracle) and context_of(draft.oracle).contract.pk == contract_id else CONTRACT_CHANGED
    )


def _ask_for_records(model: Model, step: Step) -> Store:
    draft = step.draft
    require("" if has_contract(draft.oracle) else NO_CONTRACT)
    known = known_in(draft.oracle)
    found = draft_section(model, known.oracle, step.source.name, step.section)

    def store(log: Log) -> None:
        _require_the_contract(draft, known.contract_id)
        _done(step, found.origin, found.prompt, (*found.notes, *known.notes))
        list_dropped(step, found.dropped)
        propose_kept(log, step, found.kept, known)

    return store


def _ask_for_a_candidate(model: Model, step: Step) -> Store:
    draft, context = step.draft, context_of(step.draft.oracle, proposed=False)
    written = write_candidate(model, context.rulebook.contract, step.source.document, (step.start, step.end))

    def store(log: Log) -> None:
        _require_the_contract(draft, context.contract.pk)
        _done(step, written.origin, written.prompt)
        name = f"draft-{draft.number}{ascii_lowercase[step.number - 1]}"
        while draft.oracle.candidates.filter(name=name).exists():  # It must not become a version of a person's.
            name += "-model"
        code, writer = written.code.encode(), writer_of(draft)
        step.version = submit(writer, "rule.py", code, written.function, name, author=written.origin.name)

    return store


_ASK: dict[str, Callable[[Model, Step], Store]] = {
    Step.Kind.CONTRACT: _ask_for_fields,
    Step.Kind.RECORDS: _ask_for_records,
    Step.Kind.CANDIDATE: _ask_for_a_candidate,
}


def _recounted(draft: Draft, lease: jobs.Lease) -> list[Proposed]:
    """A case may catch a mistake in a rule that a later section gave. One that was edited since keeps its count."""
    rows = {row.revision_id: row for row in Proposed.objects.filter(step__draft=draft).only("revision", "step")}
    if len({row.step_id for row in rows.values()}) < 2:
        return []
    known = known_in(draft.oracle)
    fitting = {record.id for record in known.oracle.records}
    own = {key: rows[pk] for key, pk in known.revision_ids.items() if pk in rows and key in fitting}
    for key, mistakes in mistakes_caught(known.oracle, own, lambda: lease.progress(0, 0)).items():
        own[key].caught, own[key].mistakes = len(mistakes), mistakes
    return list(own.values())


def _finish(draft: Draft, lease: jobs.Lease) -> None:
    recounted = _recounted(draft, lease)
    with writing(draft.oracle_id, "a worker") as log, lease.finishing():
        Proposed.objects.bulk_update(recounted, ["caught", "mistakes"], batch_size=100)
        if has_contract(draft.oracle):
            _settle_the_contract(draft)
        versions = [step.version for step in draft.steps.exclude(version=None) if step.version]
        if len(versions) > 1 and not (draft.comparison and draft.comparison.entrants.count() == len(versions)):
            draft.comparison = start_comparison(writer_of(draft), versions)
        draft.save()
        ending = "stopped" if draft.steps.filter(status__in=Step.LEFT).exists() else "finished"
        log.note(f"{ending} draft", str(draft.number))
        text = f"Draft {draft.number} has {ending}."
        Notice.objects.create(user=draft.started_by, oracle=draft.oracle, text=text, path=draft.get_absolute_url())
