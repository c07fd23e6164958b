"""One record: how it stands, and everything that led there."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from oracle_review.inbox.services import mark_read
from oracle_review.oracles.access import Member, member_view
from oracle_review.questions import services as questions
from oracle_review.questions.forms import AssignmentForm, CommentForm
from oracle_review.questions.holding import holds_known_to
from oracle_review.questions.listing import Entry, entries_of
from oracle_review.questions.settling import unsettled_subject
from oracle_review.records import gate
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.held_back import record_for
from oracle_review.records.impact import impact_of
from oracle_review.records.models import POLICY, Action, Record
from oracle_review.records.moving import moves_of
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import Context, context_of, policy_of
from oracle_review.records.services import why_not_end, why_not_retract
from oracle_review.records.writing_views import proposed
from oracle_review.review import services
from oracle_review.review.conflicts import conflicts_of
from oracle_review.review.deciding import approvals_of, is_stand_in, open_dissents, reviews_of, sample_behind
from oracle_review.review.forms import PolicyForm, RulingForm
from oracle_review.review.models import DISSENTS, Review
from oracle_review.review.revealing import reveal, why_not_reveal
from oracle_review.web.pages import Form, errors_into, form_page, next_url, posted_id
from rules.oracle.standing import Policy, to_data

_SAID = ("reviews__reviewer", "reviews__ruling__adjudicator", "reviews__question", "reviews__undo", "carries__cause")


def _act(request: HttpRequest, member: Member, record: Record, form: Form) -> str:
    typed = form.cleaned_data
    if isinstance(form, CommentForm):
        questions.comment(member, record, typed["text"])
        return "Your comment is saved."
    if isinstance(form, AssignmentForm):
        questions.assign(member, record, typed["owner"], typed["due"])
        return "Saved: the owner and due date."
    dissents = list(map(posted_id, request.POST.getlist("dissent")))
    services.rule(member, record, dissents, upheld=request.POST.get("ruling") == "uphold", reason=typed["reason"])
    return "Your ruling is saved."


def _forms(request: HttpRequest, member: Member, entry: Entry | None) -> dict[str, Form]:
    """Only the one that was posted is bound."""

    def data(name: str) -> QueryDict | None:
        return request.POST if request.method == "POST" and request.POST.get("form", "ruling") == name else None

    forms = {"ruling": RulingForm(data("ruling")), "comment": CommentForm(data("comment"))}
    if entry:
        initial = {"owner": entry.assignment.owner_id, "due": entry.due}
        forms["assignment"] = AssignmentForm(data("assignment"), member=member, initial=initial)
    return forms


@member_view()
def record(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = record_for(member, record_id)
    entry = entries_of(member, record)[0] if record.kind == "question" else None
    forms = _forms(request, member, entry)
    for form in forms.values():
        if form.is_bound and form.is_sent(request):
            with errors_into(form):
                messages.success(request, _act(request, member, record, form))
                return redirect(record)
    mark_read(member.user.notices.filter(path=request.path))
    context = None if record.kind == POLICY else context_of(member.oracle)
    pending, visible = record.pending, gate.may_see(member, record)
    if visible and record.kind == "case" and any(each.reviewer_id != member.user.pk for each in reviews_of(record)):
        gate.note_seen(member.user, [record.pk])  # A colleague's doubt may hint at an answer that it does not have yet.
    is_change = pending and record.approval and pending.action == Action.ADOPT
    proposals = record.proposals.select_related("author", "revision", "by_sample__sample__accepted_by").order_by("-pk")
    page = {
        "record": record,
        "visible": visible,
        "drawn": services.is_drawn(record),
        "shown": Shown(record.shown, context),
        "change": Shown(pending.revision, context) if pending and is_change else None,
        "approvals": approvals_of(record.approval) if record.approval else [],
        "sample": sample_behind(record.approval),
        "history": [(proposal, Shown(proposal.revision, context)) for proposal in proposals.prefetch_related(*_SAID)],
        "entry": entry,
        "subject": unsettled_subject(record),
        "is_stand_in": is_stand_in(record),
        "moves": moves_of(context, standing) if context and (standing := record.approval or pending) else [],
        "is_outside": context and context.is_outside_its_period(record.shown),
        "impact": impact_of(member, pending) if pending else None,
        "held_by": holds_known_to(member).filter(record=record, question__ending="").select_related("question__latest"),
        "comments": questions.comments_on(member, record) if visible else [],
        "why_not_review": pending and (services.why_not_review(member, pending) or why_it_must_wait(pending, context)),
        "why_not_rule": services.why_not_rule(member, record),
        "may_end": member.may["propose"] and not why_not_end(record),
        "may_retract": not why_not_retract(member, record),
        "may_reveal": not why_not_reveal(member, record),
        "forms": forms,
    }
    if dissents := open_dissents(record):
        page |= _dispute(record, dissents, context)
        if visible and context and (disputed := pending or record.approval):
            page["conflicts"] = conflicts_of(member, disputed, context)
    return form_page(request, "review/record.html", page)


def _dispute(record: Record, dissents: list[Review], context: Context | None) -> dict[str, object]:
    """Both sides: what was proposed and why, and all that each dissenter has said against it."""
    proposal = record.pending or record.approval
    assert proposal is not None
    against = {(review.reviewer_id, review.proposal.round) for review in dissents}
    said = [
        review
        for review in reviews_of(record)
        if review.verdict in DISSENTS
        and not review.is_undone
        and (review.reviewer_id, review.proposal.round) in against
    ]
    return {"dissents": dissents, "said": said, "disputed": proposal, "claimed": Shown(proposal.revision, context)}


@member_view("review")
@require_POST
def look(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = record_for(member, record_id)
    services.look(member, record)
    return redirect(next_url(request, record.get_absolute_url()))


@member_view()
@require_POST
def make_visible(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = record_for(member, record_id)
    reveal(member, record)
    messages.success(
        request, f"Every member can now see {record.key}, and the next release holds it if it is in force."
    )
    return redirect(record)


@member_view("manage")
def edit_policy(request: HttpRequest, member: Member) -> HttpResponse:
    form = PolicyForm.from_request(request, initial=to_data(policy_of(member.oracle)))
    if form.is_valid():
        with errors_into(form):
            typed = dict(form.cleaned_data)
            record = services.change_policy(member, note=typed.pop("note"), policy=Policy(**typed))
            if record.pending:
                return proposed(request, member, record)
            messages.success(request, "The new policy applies. Any approval that does not meet it is back in review.")
            return redirect(record)
    return form_page(request, "records/policy_form.html", {"form": form})
