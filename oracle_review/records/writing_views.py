"""Pages that propose something: a record, an edit, an ending, the contract or the policy."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate, services
from oracle_review.records.catching_up import caught_up
from oracle_review.records.citing import selections_in
from oracle_review.records.contract_form import ContractForm
from oracle_review.records.footing import assess, why_it_would_break
from oracle_review.records.held_back import listed_for, record_for
from oracle_review.records.models import CONTRACT, LIVE, Action, Record, claim_of
from oracle_review.records.moving import Mover
from oracle_review.records.reading import context_of, policy_of, setting
from oracle_review.records.record_forms import forms_of
from oracle_review.sources.services import sources_of
from oracle_review.web.pages import Form, errors_into, form_page, is_htmx, is_redraw, text_area
from oracle_review.web.refusals import require
from rules.errors import shorten
from rules.oracle.record_reader import read_record
from rules.oracle.stored.records import Gold


def proposed(request: HttpRequest, member: Member, record: Record) -> HttpResponse:
    """Someone who works alone goes straight on to approve it."""
    if member.may["review"] and policy_of(member.oracle).team_of_one:
        messages.success(request, "Saved as a proposal. Check it here, and approve it to put it in force.")
        return redirect(member.oracle.url("review", record.pk))
    messages.success(request, "Saved as a proposal. It takes effect once a reviewer approves it.")
    return redirect(record)


def _drawn(request: HttpRequest, page: str, form_alone: str, context: dict[str, Any]) -> HttpResponse:
    """A redraw leaves out the source, which may be hundreds of pages."""
    return form_page(request, form_alone if is_redraw(request) and is_htmx(request) else page, context)


def write_record(
    request: HttpRequest,
    member: Member,
    kind: str,
    start: dict[str, Any],
    editing: Record | None = None,
    then: Callable[[Record], object] | None = None,
    *,
    held_back: bool = False,
) -> HttpResponse:
    """Show and save a record's form. `then` runs in the same transaction. `held_back` leaves no choice."""
    start = start if editing else {"origin": member.as_origin} | start
    form = forms_of(member.oracle)[kind].from_request(
        request, context=context_of(member.oracle), start=start, after=editing and editing.latest_id
    )
    if not is_redraw(request) and form.is_valid():
        with errors_into(form), transaction.atomic():
            data, typed = form.record_data(), form.cleaned_data
            if editing and data["origin"] == start.get("origin", {"kind": "import"}):
                edited = read_record(data | {"id": editing.key}, form.contract).to_data(form.contract)
                if claim_of(edited) != claim_of(start):
                    data["origin"] = member.as_origin  # Whoever changes the expectation is its origin.
            is_held = held_back or typed.get("held_back", False)
            record = services.propose_record(
                member, data, editing, after=typed["after"], note=typed["note"], selected=True, held_back=is_held
            )
            if then:
                then(record)
            return proposed(request, member, record)
    context = {"form": form, "editing": editing, "is_held_back": held_back or (editing and editing.held_back)}
    return _drawn(request, "records/write.html", "records/forms/record.html", context)


@member_view("propose")
def new_record(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    if kind not in forms_of(member.oracle):
        raise Http404
    if setting(member.oracle, CONTRACT) is None:
        messages.info(request, "Records speak of inputs and outputs, so describe those first.")
        return redirect(member.oracle.url("edit-contract"))
    if kind == Gold.kind and (gold := member.oracle.records.filter(LIVE, kind=kind).first()):
        return redirect(member.oracle.url("edit-record", gold.pk))
    named = {key: request.GET[key] for key in ("table", "column") if key in request.GET and member.oracle.is_state}
    return write_record(request, member, kind, {"cites": selections_in(request.GET)} | named)


def editable(record: Record) -> dict[str, Any]:
    """With its quotes in the revisions that are in force, and its fields under their present names."""
    context, revision = context_of(record.oracle), services.edited_revision(record)
    data = Mover(context).moved(revision)
    return caught_up(revision, data) if assess(context, revision)[1] else data


def _say_what_moved(request: HttpRequest, record: Record) -> None:
    moves = Mover(context_of(record.oracle)).moves(services.edited_revision(record)) if request.method == "GET" else []
    for move in moves:
        then = "Its likely successor is cited below: check it." if move.citation else "Cite another in its place."
        messages.warning(request, f"“{shorten(move.before.quote, 200)}” is not the same in {move.new.title}. {then}")


@member_view("propose")
def edit_record(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = get_object_or_404(listed_for(member), pk=record_id)
    if not gate.may_see(member, record):
        return redirect(record)
    _say_what_moved(request, record)
    return write_record(request, member, record.kind, editable(record), record)


class EndingForm(Form):
    action = forms.ChoiceField(
        label="What should happen?",
        widget=forms.RadioSelect,
        choices=[
            (Action.SUSPEND, "Suspend it: every release will list it as suspended"),
            (Action.WITHDRAW, "Withdraw it"),
        ],
    )
    note = forms.CharField(label="Why?", widget=text_area())


@member_view("propose")
def end_record(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record, form = get_object_or_404(listed_for(member), pk=record_id), EndingForm.from_request(request)
    require(services.why_not_end(record))
    if form.is_valid():
        with errors_into(form):
            return proposed(request, member, services.propose_ending(member, record, **form.cleaned_data))
    return form_page(request, "records/end.html", {"form": form, "record": record})


@member_view("propose")
@require_POST
def retract(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    record = record_for(member, record_id)
    services.retract(member, record)
    messages.success(request, "The proposal is retracted.")
    return redirect(record)


@member_view("propose")
def edit_contract(request: HttpRequest, member: Member) -> HttpResponse:
    record = setting(member.oracle, CONTRACT)
    if record:
        _say_what_moved(request, record)
    form = ContractForm.from_request(
        request,
        start=editable(record) if record else {},
        after=record.latest_id if record else None,
        sources=sources_of(member.oracle),
        terms=context_of(member.oracle).rulebook.scope.terms if record else {},
    )
    if not is_redraw(request) and form.is_valid():
        with errors_into(form):
            typed = form.cleaned_data
            changed = services.propose_contract(member, form.contract(), after=typed["after"], note=typed["note"])
            if changed.pending and why_it_would_break(changed, changed.pending.revision):
                return redirect(member.oracle.url("migration"))
            return proposed(request, member, changed)
    context = {"form": form, "record": record}
    return _drawn(request, "records/contract_form.html", "records/forms/contract.html", context)
