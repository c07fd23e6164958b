"""The page on which one proposal is reviewed beside its source."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from oracle_review.oracles.access import Member, member_view
from oracle_review.questions.holding import doubted_records
from oracle_review.records import gate
from oracle_review.records.footing import OUTSIDE, why_it_must_wait
from oracle_review.records.held_back import record_for, shelves_for
from oracle_review.records.impact import impact_of
from oracle_review.records.models import CONTRACT, SOURCE, Action, Proposal, Record, Revision
from oracle_review.records.moving import moves_behind, moves_of, why_it_cannot_move
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import Context, context_of, contract_in, questioned_inputs
from oracle_review.records.services import current
from oracle_review.review import desks, services, undoing
from oracle_review.review.comparing import side_by_side
from oracle_review.review.conflicts import against_first_answer, clash_words, conflicts_of
from oracle_review.review.deciding import is_stand_in, is_unanswered, missing_grounds, reviews_of, standing_among
from oracle_review.review.examples import examples_of
from oracle_review.review.forms import ReviewForm
from oracle_review.review.models import DISSENTS, Review, Verdict
from oracle_review.review.queue_views import onward
from oracle_review.review.suggested import why_suggested
from oracle_review.sources.rendering import Pane
from oracle_review.web.pages import errors_into, form_page, is_redraw, once, posted_id
from oracle_review.web.refusals import require
from rules.errors import InputError

_HEADINGS = {
    "contract": "Are these the right inputs and outputs?",
    "policy": "Do you agree to loosen the policy?",
    "question": "Does the source leave this open?",
    "reference": "May this program supply the right answers here?",
    "unspecified": "Does the source deliberately require nothing here?",
    "gold": "Is this what must end up stored?",
    "table": "Is this how the table must be compared?",
    "exclusion": "May this go uncompared?",
    "side_effect": "Is this side effect accounted for?",
    "scenario": "Is this what a person does, and what they should see?",
    Action.SUSPEND: "Should this be suspended?",
    Action.WITHDRAW: "Should this be withdrawn?",
    Action.ANSWER: "Does this answer settle the question?",
}


def decide(request: HttpRequest, member: Member, proposal: Proposal, form: ReviewForm) -> tuple[Review, str]:
    name, reason, action = proposal.record.called, form.cleaned_data["reason"], request.POST.get("do")
    if action == "approve":
        review = services.approve(
            member,
            proposal,
            form.grounds(),
            form.answer() if is_unanswered(proposal) else None,
            moves_seen=request.POST.getlist("move"),
            signed_off="signed_off" in request.POST,
        )
        record = review.proposal.record
        waiting = "; it is disputed" if record.is_disputed else "; it needs another approval"
        return review, f"Saved: you approved {name}{waiting if record.pending_id else ''}."
    if action == "unsure":
        review = services.cannot_tell(member, proposal, reason, form.citing.read())
        return review, "Saved: your question is raised. It neither passes nor fails anything."
    if action in (Verdict.CHANGE, Verdict.REJECTED):
        review = services.dissent(member, proposal, action, reason)
        return review, f"Saved: your objection to {name} stands until it is settled."
    raise InputError("Choose one of the buttons.")


def _act(request: HttpRequest, member: Member, proposal: Proposal, form: ReviewForm, context: Context) -> HttpResponse:
    action = request.POST.get("do", "answer")
    if action == "answer":
        if (given := services.answer(member, proposal, form.answer())).verdict == Verdict.DIFFERED:
            desks.note_differing(member, given)
    elif action == "look":
        services.look(member, proposal.record)
    else:
        examples_of(proposal, context)  # Any solving is done before the lock is taken.
        with transaction.atomic():  # One write to disk for both.
            review, saved = decide(request, member, proposal, form)
            following = desks.hand_out(member, after=review)
        messages.success(request, saved)
        # The oracle may have changed since the page was drawn.
        if action == "approve" and (clash := clash_words(conflicts_of(member, proposal, context), proposal.record)):
            messages.warning(request, clash)
        return onward(member, following)
    return onward(member, proposal.record_id)


def _warning(
    request: HttpRequest, member: Member, proposal: Proposal, form: ReviewForm, context: Context
) -> dict[str, object] | None:
    is_first_answer = request.POST.get("do") == "approve" and is_unanswered(proposal)
    if not is_first_answer or proposal.pk != proposal.record.pending_id or services.why_not_review(member, proposal):
        return None
    return against_first_answer(member, proposal, context, form.answer(), request.POST.get("despite", ""))


def _proposal_seen(request: HttpRequest, record: Record) -> Proposal | None:
    if request.method != "POST":
        return record.pending
    seen = posted_id(request.POST.get("proposal", ""))
    if seen == record.pending_id or (is_redraw(request) and record.pending):
        return record.pending
    return get_object_or_404(record.proposals, pk=seen)


@member_view()
def review(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = record_for(member, record_id)
    proposal = _proposal_seen(request, record)
    if proposal and record.kind == SOURCE:
        return redirect(member.oracle.url("source-change", proposal.pk))
    if proposal is None or (request.method != "POST" and member.why_not("review")):
        return redirect(record)
    require(member.why_not("review"))
    context = context_of(member.oracle)
    form = ReviewForm.from_request(request, context=context, proposal=proposal)
    warning = None
    if form.is_sent(request):
        with errors_into(form):
            if not (warning := _warning(request, member, proposal, form, context)):
                return _act(request, member, proposal, form, context)
        record = current(record)
        proposal = record.pending or proposal
    desk, shelves = desks.desk_of(member), once(request, shelves_for, member)
    workload = desks.workload_of(member, shelves, desk)
    page = _page(member, record, proposal, context)
    total = desk.done + workload.count + bool(page.get("differs"))  # A dissent has already left the queue.
    page |= {"desk": desk, "workload": workload, "total": total, "form": form} | (warning or {})
    return form_page(request, "review/review.html", page)


@member_view("review")
@require_POST
def undo(request: HttpRequest, member: Member) -> HttpResponse:
    own = Review.objects.filter(reviewer=member.user, proposal__record__oracle=member.oracle)
    undone = get_object_or_404(own, pk=posted_id(request.POST.get("review", "")))
    with transaction.atomic():
        record = undoing.undo(member, undone)
        desks.take_back(member, undone)
    stays = " It may have been relied on, so it stays in force, as stale, until it is approved again."
    messages.success(
        request, f"Undone: your review of {record.called} no longer counts.{stays if record.stale else ''}"
    )
    return onward(member, record.pk)


def _changed_fields(old: Revision, new: Revision) -> list[str]:
    before, after = contract_in(old).fields, contract_in(new).fields
    return [name for name in before | after if before.get(name) != after.get(name)]


def _page(member: Member, record: Record, proposal: Proposal, context: Context) -> dict[str, object]:
    shown, unanswered = Shown(proposal.revision, context), is_unanswered(proposal)
    blind = not gate.may_see(member, record)
    heading = (
        _HEADINGS.get(proposal.action) or _HEADINGS.get(record.kind) or f"Does the source support this {record.kind}?"
    )
    moves = moves_of(context, proposal)
    quoted = [each for each in shown.excerpts if context.sources[each.source.name] == each.source]
    is_outside = not moves and not proposal.ends_the_record and context.is_outside_its_period(proposal.revision)
    page = {
        "record": record,
        "proposal": proposal,
        "shown": shown,
        "heading": "What does the source require here?" if blind or unanswered else heading,
        "blind": blind,
        "unanswered": unanswered,
        "why_suggested": why_suggested(proposal) if unanswered else "",
        "drawn": services.is_drawn(record),
        "panes": Pane.of_all(
            context.sources, [] if blind else [*filter(None, (move.after for move in moves)), *quoted]
        ),
        "moves": [] if blind else moves or moves_behind(context, proposal),
        "cannot_approve": OUTSIDE if is_outside else why_it_cannot_move(moves),
        "why_not": services.why_not_review(member, proposal) or why_it_must_wait(proposal, context),
        "questioned_inputs": questioned_inputs(member.oracle),
    }
    return page | {"missing": []} if blind else page | _once_seen(member, record, proposal, shown, context)


def _once_seen(member: Member, record: Record, proposal: Proposal, shown: Shown, context: Context) -> dict[str, object]:
    reviews, mine = reviews_of(record), (member.user.pk, proposal.pk)
    answers = [review for review in reviews if (review.reviewer_id, review.proposal_id) == mine and review.answer]
    own = answers[-1] if answers else None
    differs = own is not None and own.verdict == Verdict.DIFFERED and not own.is_undone
    replaced = record.approval.revision if record.approval and record.approval.revision != proposal.revision else None
    if replaced and proposal.moved_by_id and proposal.action == Action.CONFIRM:
        replaced = None  # Only its quotes differ, and those are shown side by side.
    others = [review for review in reviews if review.reviewer_id != member.user.pk]
    given = [review for review in others if review.answer and review.proposal_id == proposal.pk]
    objections = [review for review in standing_among(record, others) if review.verdict in (*DISSENTS, Verdict.UNSURE)]
    return {
        "own_answer": own,
        "differs": differs,
        "compared": side_by_side(shown, own) if own and differs and shown.fits else [],
        "replaced": replaced and Shown(replaced, context),
        "changed_fields": _changed_fields(replaced, proposal.revision) if replaced and record.kind == CONTRACT else [],
        "others": sorted({*given, *objections}, key=lambda review: review.pk),
        "missing": missing_grounds(proposal),
        "is_stand_in": is_stand_in(record),
        "examples": examples_of(proposal, context),
        "conflicts": conflicts_of(member, proposal, context),
        "impact": impact_of(member, proposal),
        "doubted": [Shown(each.shown, context) for each in doubted_records(member, record)]
        if record.kind == "question"
        else [],
        "may_rule": record.is_disputed and not services.why_not_rule(member, record),
        "effects": proposal.effects if proposal.action == Action.ANSWER else [],
    }
