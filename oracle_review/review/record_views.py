"""One record: how it stands, and everything that led there."""

from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.models import POLICY, Action
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import context_of, policy_of, record_or_404
from oracle_review.records.services import why_not_end, why_not_retract
from oracle_review.records.writing_views import proposed
from oracle_review.review import services
from oracle_review.review.deciding import approvals_of, open_dissents
from oracle_review.review.forms import PolicyForm, RulingForm
from oracle_review.web.pages import errors_into, form_page, next_url
from rules.oracle.standing import Policy


@member_view()
def record(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record, form = record_or_404(member.oracle, record_id), RulingForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            dissents = [int(pk) for pk in request.POST.getlist("dissent") if pk.isdecimal() and len(pk) < 18]
            services.rule(
                member,
                record,
                dissents,
                upheld=request.POST.get("ruling") == "uphold",
                reason=form.cleaned_data["reason"],
            )
            messages.success(request, "Your ruling is saved.")
            return redirect(record)
    context = None if record.kind == POLICY else context_of(member.oracle)
    pending, visible = record.pending, gate.may_see(member, record)
    is_change = pending and record.approval and pending.action == Action.ADOPT
    proposals = record.proposals.select_related("author", "revision").order_by("-pk")
    page = {
        "record": record,
        "visible": visible,
        "shown": Shown(record.shown, context),
        "change": Shown(pending.revision, context) if pending and is_change else None,
        "approvals": approvals_of(record.approval) if record.approval else [],
        "dissents": open_dissents(record),
        "proposals": proposals.prefetch_related(
            "reviews__reviewer", "reviews__ruling__adjudicator", "reviews__question"
        ),
        "why_not_review": pending and (services.why_not_review(member, pending) or why_it_must_wait(pending, context)),
        "why_not_rule": services.why_not_rule(member, record),
        "may_end": member.may["propose"] and not why_not_end(record),
        "may_retract": not why_not_retract(member, record),
        "form": form,
    }
    return form_page(request, "review/record.html", page)


@member_view("review")
@require_POST
def look(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = record_or_404(member.oracle, record_id)
    services.look(member, record)
    return redirect(next_url(request, record.get_absolute_url()))


@member_view("manage")
def edit_policy(request: HttpRequest, member: Member) -> HttpResponse:
    form = PolicyForm.from_request(request, initial=asdict(policy_of(member.oracle)))
    if form.is_valid():
        with errors_into(form):
            typed = dict(form.cleaned_data)
            record = services.change_policy(member, note=typed.pop("note"), policy=Policy(**typed))
            if record.pending:
                return proposed(request, member, record)
            messages.success(request, "The new policy applies. Any approval that does not meet it is back in review.")
            return redirect(record)
    return form_page(request, "records/policy_form.html", {"form": form})
