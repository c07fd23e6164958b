"""A split's page: the blind question, and afterwards what each candidate answered."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from oracle_review.comparisons import blindness
from oracle_review.comparisons.models import Split
from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.models import Record, grounds_lacking
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import Context, context_of, questioned_inputs
from oracle_review.records.services import current
from oracle_review.records.writing_views import proposed
from oracle_review.review.conflicts import clash_words, conflicts_of
from oracle_review.review.deciding import approvals_of
from oracle_review.review.forms import ReviewForm
from oracle_review.review.models import Review, Verdict
from oracle_review.triage import answering
from oracle_review.triage.listing import splits_of
from oracle_review.triage.pages import item_page, list_context, onward
from oracle_review.triage.presenting_splits import Answers, SplitView, given_facts
from oracle_review.web.pages import errors_into
from rules.oracle.records import Case


def _own_review(member: Member, case: Record) -> Review | None:
    return Review.objects.filter(proposal__record=case, reviewer=member.user, undo=None).order_by("pk").last()


def _act(request: HttpRequest, member: Member, split: Split, form: ReviewForm) -> HttpResponse:
    seen = request.POST.get("asked", "")
    if request.POST.get("do") == "unsure":
        question = answering.raise_question(member, split, seen, form.cleaned_data["reason"], form.citing.read())
        return proposed(request, member, question)
    case = current(answering.answer(member, split, seen, form.answer(), form.grounds()))
    own = _own_review(member, case)
    if own and own.verdict != Verdict.APPROVED:
        messages.success(request, f"Saved: a colleague had just answered it, and you {own.get_verdict_display()}.")
        return redirect(member.oracle.url("review", case.pk))
    effect = "It is in force, and the candidates will be judged by it"
    waiting = "It needs another reviewer's approval"
    messages.success(request, f"Saved: your answer is {case.key}. {effect if case.approval_id else waiting}.")
    proposal = case.pending or case.approval
    if proposal and (clash := clash_words(conflicts_of(member, proposal, context_of(member.oracle)), case)):
        messages.warning(request, clash)
        return redirect(case)
    return onward(request, split.get_absolute_url())


def _once_seen(member: Member, view: SplitView, answers: Answers, context: Context) -> dict[str, Any]:
    """Having seen the candidates is not having seen a colleague's answer, which has its own gate."""
    case = view.case
    if case is None or not case.shown.has_answer or not gate.may_see(member, case):
        return {"answers": answers, "rows": answers.rows(None)}
    shown, own = Shown(case.shown, context), _own_review(member, case)
    assert isinstance(shown.record, Case)
    is_comparable = shown.rulebook.contract.outputs == view.contract.outputs
    proposal = case.approval or case.pending
    return {
        "answers": answers,
        "rows": answers.rows(shown.record if is_comparable else None),
        "expecting": shown,
        "approvals": approvals_of(proposal) if proposal else [],
        "own": own if own and own.completed_id else None,
    }


def split_page(request: HttpRequest, member: Member, split: Split, listed: dict[str, Any]) -> HttpResponse:
    context, is_answer = context_of(member.oracle), request.method == "POST" and "form" not in request.POST
    form = ReviewForm(request.POST if is_answer else None, context=context, proposal=None)
    if is_answer and form.is_sent(request):
        with errors_into(form):
            return _act(request, member, split, form)
    view, fits = SplitView(split), answering.fits(split, context)
    answers, is_open = Answers.of(member, view), fits and not view.settled
    page = {
        "split": split,
        "view": view,
        "form": form,
        "hidden": answers is None,
        "needed": grounds_lacking({}),
        "asked": answering.asked(split, context),
        "may_answer": is_open and member.may["review"],
        "may_ask": is_open and member.may["triage"],
        "misfit": "" if fits or view.settled else answering.NO_LONGER_FITS,
        # An answer is approved under the meanings of today.
        "shown": {"facts": given_facts(context.rulebook.contract if fits else view.contract, split.detail)},
        "questioned_inputs": questioned_inputs(member.oracle),
        "following": next((each for each in listed["page"] if not each.settled and each.item != split), None),
    }
    return item_page(
        request, member, split, listed | page | (_once_seen(member, view, answers, context) if answers else {})
    )


@member_view()
def split(request: HttpRequest, member: Member, split_id: int) -> HttpResponse:
    found = get_object_or_404(splits_of(member.oracle), pk=split_id)
    return split_page(request, member, found, list_context(request, member))


@member_view("review")
@require_POST
def look(request: HttpRequest, member: Member, split_id: int) -> HttpResponse:
    found = get_object_or_404(member.oracle.splits, pk=split_id)
    blindness.look(member, found)
    return onward(request, found.get_absolute_url())
