"""Starting, cancelling and resuming drafts."""

from typing import Any

from django.db.models import Count, F, Q, QuerySet

from oracle_review.candidates.permission import why_not_run_code
from oracle_review.drafting.destination import agreed_to, why_off
from oracle_review.drafting.models import Draft, Step
from oracle_review.history.services import Log, next_number
from oracle_review.jobs import services as jobs
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.footing import MIGRATING
from oracle_review.records.models import CONTRACT, LIVE
from oracle_review.records.reading import context_of
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.web.refusals import require
from rules.candidates.confinement.support import support
from rules.drafting.candidates import MAX_SOURCE
from rules.drafting.endpoint import Endpoint
from rules.drafting.sections import Span, sections_of
from rules.errors import InputError

DRAFT_TASK = "draft_step"
USUAL_CANDIDATES, MAX_CANDIDATES = 3, 5
REDACTED = "Its source was removed by a redaction."
REVISED = "This revision of the source is not the one in force. Draft from the one that is."


def drafts_of(oracle: Oracle) -> QuerySet[Draft]:
    related = oracle.drafts.select_related("job", "started_by", "source")
    left = Count("steps", filter=Q(steps__status__in=Step.LEFT))
    counted = related.annotate(total=Count("steps"), left=left, written=Count("steps__version"))
    return counted.defer("fields_text", *(f"source__{column}" for column in BULKY)).order_by("-number")


def has_contract(oracle: Oracle) -> bool:
    """One that was rejected or retracted is none."""
    return oracle.records.filter(LIVE, kind=CONTRACT).exists()


def why_not_read(source: SourceRevision | None, oracle: Oracle) -> str:
    if source is None:
        return REDACTED
    if Lineage(oracle).sources.get(source.name) != source:
        return REVISED
    return MIGRATING if has_contract(oracle) and context_of(oracle).is_migrating else ""


def why_no_candidates(oracle: Oracle) -> str:
    if not oracle.records.filter(kind=CONTRACT, approval__isnull=False).exists():
        return "Candidates can be compared once the contract has been approved."
    if obstacle := support().why_not:  # An operator who trusts their members has not vouched for a model.
        return f"A model's code runs only confined, and cannot be here, because {obstacle}."
    return why_not_run_code()


def why_not_draft(member: Member, source: SourceRevision | None, *, of_candidates: bool = False) -> str:
    oracle = member.oracle
    busy = oracle.drafts.filter(job__status__in=Job.ACTIVE).values_list("number", flat=True).first()
    return (
        why_off()
        or member.why_not("run" if of_candidates else "propose")
        or why_not_read(source, oracle)
        or (why_no_candidates(oracle) if of_candidates else "")
        or (f"Draft {busy} is under way. Wait for it, or cancel it." if busy else "")
    )


def start_draft(
    member: Member, source: SourceRevision, span: Span | None, *, agreed: str, pauses: bool = False
) -> Draft:
    """`agreed` is the token of the destination that they were shown."""
    endpoint = agreed_to(agreed)
    spans = [(each.start, each.end) for each in sections_of(source.document, endpoint.section_size, span)]
    with member.acting("propose") as log:
        kinds = [Step.Kind.RECORDS] if has_contract(member.oracle) else [Step.Kind.CONTRACT, Step.Kind.RECORDS]
        return _start(log, member, source, span, endpoint, dict.fromkeys(kinds, spans), pauses=pauses)


def start_candidates(member: Member, source: SourceRevision, span: Span | None, count: int, *, agreed: str) -> Draft:
    endpoint, (start, end) = agreed_to(agreed), span or (0, len(source.document.text))
    if not 2 <= count <= MAX_CANDIDATES:
        raise InputError(f"ask for 2 to {MAX_CANDIDATES} candidates", "count")
    if end - start > MAX_SOURCE:
        raise InputError(f"a candidate is written from at most {MAX_SOURCE:,} characters; choose a section", "part")
    sections_of(source.document, MAX_SOURCE, span)  # It refuses a selection that holds no text.
    with member.acting("run") as log:
        steps = {Step.Kind.CANDIDATE: [(start, end)] * count}
        return _start(log, member, source, span, endpoint, steps, of_candidates=True)


def _start(
    log: Log,
    member: Member,
    source: SourceRevision,
    span: Span | None,
    endpoint: Endpoint,
    steps: dict[Step.Kind, list[Span]],
    **options: Any,
) -> Draft:
    whole = (0, len(source.document.text))
    draft = Draft(oracle=member.oracle, source=source, url=endpoint.url, model=endpoint.model, **options)
    draft.start, draft.end = span or whole
    draft.is_whole_source, draft.started_by = span in (None, whole), member.user
    if twin := _under_way_like(draft):
        return twin
    require(why_not_draft(member, source, of_candidates=draft.of_candidates))
    draft.number, draft.job = next_number(member.oracle.drafts.all()), jobs.enqueue(DRAFT_TASK)
    draft.save()
    Step.objects.bulk_create(
        Step(draft=draft, source=source, kind=kind, number=number, start=start, end=end)
        for kind, spans in steps.items()
        for number, (start, end) in enumerate(spans, 1)
    )
    log.note("started draft", str(draft.number), model=endpoint.model, sent_to=endpoint.host)
    return draft


def _under_way_like(draft: Draft) -> Draft | None:
    """A double click gives the first click's draft."""
    same = {name: getattr(draft, name) for name in ("source", "start", "end", "of_candidates", "started_by")}
    return draft.oracle.drafts.filter(job__status__in=Job.ACTIVE, **same).first()


def cancel(member: Member, draft: Draft) -> bool:
    """Whether it was still under way. What it has proposed so far stays."""
    with member.acting(draft.action) as log:
        if was_under_way := jobs.cancel(Draft.objects.get(pk=draft.pk).job):
            log.note("cancelled draft", str(draft.number))
        return was_under_way


def writer_of(draft: Draft) -> Member:
    """Whoever started it, with the roles that they have now."""
    roles = draft.oracle.grants.filter(user=draft.started_by).values_list("role", flat=True)
    return Member(draft.started_by, draft.oracle, frozenset(roles))


def why_not_go_on(draft: Draft) -> str:
    if writer_of(draft).why_not(draft.action):
        return f"{draft.started_by.username} started it, and no longer has the role for that. Start another."
    return why_not_read(draft.source, draft.oracle) or (why_no_candidates(draft.oracle) if draft.of_candidates else "")


def next_step(draft: Draft) -> Step | None:
    waiting = draft.steps.filter(status=Step.Status.WAITING).order_by(*Step.ORDER)
    step = (waiting.exclude(kind=Step.Kind.CONTRACT) if has_contract(draft.oracle) else waiting).first()
    if step and draft.source:
        step.source = draft.source  # Which was read without its file.
    return step


def is_finished(draft: Draft) -> bool:
    return draft.job.status == Job.Status.DONE and not draft.steps.filter(status__in=Step.LEFT).exists()


def why_not_resume(member: Member, draft: Draft) -> str:
    if is_finished(draft):
        return "It has nothing left to do."
    return why_not_draft(member, draft.source, of_candidates=draft.of_candidates) or why_not_go_on(draft)


def resume(member: Member, draft: Draft, *, agreed: str) -> None:
    """The steps that failed or were never reached, with whatever model is now set up."""
    endpoint = agreed_to(agreed)
    with member.acting(draft.action) as log:
        draft = drafts_of(member.oracle).get(pk=draft.pk)
        if draft.job.is_active:
            return
        require(why_not_resume(member, draft))
        draft.steps.filter(status=Step.Status.FAILED).update(status=Step.Status.WAITING, fault="")
        _cut_to_size(draft, endpoint.section_size)
        Job.objects.filter(pk=draft.job_id).update(error="")  # A redaction reaches only the latest job's.
        again = {"url": endpoint.url, "model": endpoint.model, "reply_format": "", "is_halted": False}
        Draft.objects.filter(pk=draft.pk).update(job=jobs.enqueue(DRAFT_TASK), **again)
        log.note("resumed draft", str(draft.number), model=endpoint.model, sent_to=endpoint.host)


def _cut_to_size(draft: Draft, size: int) -> None:
    """Lowering the size of a section is the cure for a reply that was cut off, so it must reach the steps left."""
    assert draft.source is not None
    waiting = draft.steps.filter(status=Step.Status.WAITING).exclude(kind=Step.Kind.CANDIDATE)
    for step in waiting.filter(end__gt=F("start") + size):
        first, *rest = sections_of(draft.source.document, size, (step.start, step.end))
        draft.steps.filter(pk=step.pk).update(start=first.start, end=first.end)
        same = {"draft": draft, "source": draft.source, "kind": step.kind, "number": step.number}
        Step.objects.bulk_create(Step(start=each.start, end=each.end, **same) for each in rest)
