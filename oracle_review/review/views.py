"""The queue, and the page on which one proposal is reviewed beside its source."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.models import CONTRACT, DISPUTED, POLICY, Action, Proposal, Record, Revision
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import (
    Context,
    context_of,
    contract_in,
    in_force,
    open_questions,
    record_or_404,
    with_revisions,
)
from oracle_review.records.services import current
from oracle_review.review import services
from oracle_review.review.deciding import is_unanswered, missing_grounds, open_dissents
from oracle_review.review.examples import examples_of
from oracle_review.review.forms import ReviewForm
from oracle_review.review.models import Verdict
from oracle_review.review.queue import next_for, waiting_for
from oracle_review.sources.rendering import Pane
from oracle_review.web.pages import errors_into, form_page
from oracle_review.web.refusals import require
from rules.errors import InputError

MAX_SKIPPED = 200
_HEADINGS = {
    "contract": "Are these the right inputs and outputs?",
    "policy": "Do you agree to loosen the policy?",
    "question": "Does the source leave this open?",
    "unspecified": "Does the source deliberately require nothing here?",
    Action.SUSPEND: "Should this be suspended?",
    Action.WITHDRAW: "Should this be withdrawn?",
    Action.ANSWER: "Does this answer settle the question?",
}


@member_view()
def queue(request: HttpRequest, member: Member) -> HttpResponse:
    key = f"skipped:{member.oracle.pk}"
    skipped = request.session.get(key, [])
    if (skip := request.GET.get("skip", "")).isdecimal() and len(skip) < 10:
        request.session[key] = skipped = [*skipped, int(skip)][-MAX_SKIPPED:]
    record = next_for(member, skipped)
    if record:
        return redirect(member.oracle.url("review", record.pk))
    request.session.pop(key, None)
    pending = with_revisions(member.oracle.records.filter(pending__isnull=False))
    context = {
        "skipped": waiting_for(member).filter(pk__in=skipped).count(),
        "pending": pending.order_by("pk")[:20],
        "pending_count": pending.count(),
        "disputed": with_revisions(member.oracle.records.filter(DISPUTED)).order_by("pk")[:50],
        "anything_in_force": in_force(member.oracle).exists(),
    }
    return render(request, "review/queue.html", context)


def _act(request: HttpRequest, member: Member, proposal: Proposal, form: ReviewForm) -> HttpResponse:
    record, action, reason = proposal.record, request.POST.get("do", "answer"), form.cleaned_data["reason"]
    if action == "answer":
        services.answer(member, proposal, form.answer())
    elif action == "look":
        services.look(member, record)
    elif action == "approve":
        services.approve(member, proposal, form.grounds(), form.answer())
        record = current(record)
        waiting = "; it is disputed" if open_dissents(record) else "; it needs another approval"
        messages.success(request, f"Saved: you approved {record.name}{waiting if record.pending else ''}.")
    elif action == "unsure":
        services.cannot_tell(member, proposal, reason, form.citing.read())
        messages.success(request, "Saved: your question is raised. It neither passes nor fails anything.")
    elif action in (Verdict.CHANGE, Verdict.REJECTED):
        services.dissent(member, proposal, action, reason)
        messages.success(request, f"Saved: your objection to {record.name} stands until it is settled.")
    else:
        raise InputError("Choose one of the buttons.")
    return redirect(
        member.oracle.url("review", record.pk) if action in ("answer", "look") else member.oracle.url("queue")
    )


@member_view()
def review(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = record_or_404(member.oracle, record_id)
    seen = request.POST.get("proposal", "")
    proposal = record.proposals.filter(pk=seen).first() if seen.isdecimal() and len(seen) < 18 else None
    if request.method == "POST" and proposal is None:
        raise Http404
    proposal = proposal or record.pending
    if proposal is None or (request.method != "POST" and member.why_not("review")):
        return redirect(record)
    require(member.why_not("review"))
    context = context_of(member.oracle)
    form = ReviewForm.from_request(request, context=context, proposal=proposal)
    if form.is_valid():
        with errors_into(form):
            return _act(request, member, proposal, form)
        record = current(record)
        proposal = record.pending or proposal
    return form_page(request, "review/review.html", _page(member, record, proposal, context) | {"form": form})


def _changed_fields(old: Revision, new: Revision) -> list[str]:
    before, after = contract_in(old).fields, contract_in(new).fields
    return [name for name in before | after if before.get(name) != after.get(name)]


def _page(member: Member, record: Record, proposal: Proposal, context: Context) -> dict[str, object]:
    shown, unanswered = Shown(proposal.revision, context), is_unanswered(proposal)
    blind = not gate.may_see(member, record)
    answers = [review for review in services.own_reviews(member, proposal) if review.answer]
    replaced = record.approval.revision if record.approval and record.approval.revision != proposal.revision else None
    heading = (
        _HEADINGS.get(proposal.action) or _HEADINGS.get(record.kind) or f"Does the source support this {record.kind}?"
    )
    left, total = waiting_for(member).count(), member.oracle.records.filter(ending="").exclude(kind=POLICY).count()
    return {
        "record": record,
        "proposal": proposal,
        "shown": shown,
        "heading": "What does the source require here?" if blind or unanswered else heading,
        "blind": blind,
        "unanswered": unanswered,
        "panes": Pane.of_all(context.sources, [] if blind else shown.excerpts),
        "left": left,
        "total": total,
        "reviewed": total - left,
        "why_not": services.why_not_review(member, proposal) or why_it_must_wait(proposal, context),
        "own_answer": answers[-1] if answers else None,
        "replaced": None if blind or replaced is None else Shown(replaced, context),
        "changed_fields": _changed_fields(replaced, proposal.revision) if replaced and record.kind == CONTRACT else [],
        "dissents": [] if blind else open_dissents(record),
        "missing": [] if blind else missing_grounds(proposal),
        "examples": examples_of(proposal, context),
        "questioned_inputs": [question.shown.data.get("about") for question in open_questions(member.oracle)],
    }
