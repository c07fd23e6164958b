"""One changed passage: old beside new, its records, and what can be done with them."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.citing import CitingFields
from oracle_review.records.held_back import listed_for, open_to
from oracle_review.records.models import Action, Proposal, Record
from oracle_review.records.moving import Mover
from oracle_review.records.presenting import Shown
from oracle_review.records.quoting import cites_in, with_cites
from oracle_review.records.reading import context_of, policy_of
from oracle_review.records.source_changes import SourceChange
from oracle_review.records.source_pane_views import source_or_404, spans_in
from oracle_review.records.source_standing import changes_of
from oracle_review.records.writing_views import write_record
from oracle_review.revisions import confirming
from oracle_review.revisions.models import Confirmation, Counterpart
from oracle_review.revisions.passages import ChangedPassage
from oracle_review.revisions.views import shown_records
from oracle_review.sources.following import Move
from oracle_review.sources.rendering import Pane
from oracle_review.sources.services import choose_successor
from oracle_review.web.pages import Form, errors_into, form_page, paged, posted_id
from oracle_review.web.refusals import Refused, require
from rules.citation import read_citations
from rules.documents.passages import locate
from rules.errors import InputError
from rules.wording import counted


def _passage_or_404(request: HttpRequest, member: Member, source_id: int, new_id: int) -> ChangedPassage | None:
    """A revision that has been replaced in its turn gives way to the one in force."""
    old, new = source_or_404(member, source_id), source_or_404(member, new_id)
    lineage = context_of(member.oracle).lineage
    new = lineage.sources[new.name] if new.pk in lineage.revisions else new
    if old.name != new.name and new.revises_id != old.pk and lineage.successor_of(old.name) != new:
        raise Http404
    span = next(iter(spans_in(request, old)), None)
    return ChangedPassage(member, Move(old, *span, new)) if span else None


def _url(member: Member, route: str, move: Move) -> str:
    return f"{member.oracle.url(route, move.old.pk, move.new.pk)}?at={move.before.at}"


def _change_of(member: Member, move: Move) -> Proposal | None:
    """The one that is the way back."""
    for proposal in reversed(changes_of(member.oracle)):
        change = SourceChange.read(proposal.revision.data)
        is_live = change.has_new_text and (proposal.record.pending_id == proposal.pk or hasattr(proposal, "sweep"))
        is_between = (change.name, change.new_name) == (move.old.name, move.new.name)
        if is_live and is_between and (change.succeeds or change.number == move.old.number):
            return proposal
    return None


@member_view()
def changed_passage(request: HttpRequest, member: Member, source_id: int, new_id: int) -> HttpResponse:
    passage = _passage_or_404(request, member, source_id, new_id)
    if passage is None:
        return redirect(member.oracle.url("source", source_id))
    move, form = passage.move, Form.from_request(request)
    if form.is_valid():
        require(member.why_not("review"))
        with errors_into(form):
            if request.POST.get("do") == "look":
                messages.success(request, f"Noted: you chose to see {counted(confirming.look(passage), 'case')}.")
            else:
                confirming.confirm(passage, request.POST.getlist("move"), posted_id(request.POST.get("newest", "")))
            return redirect(_url(member, "changed-passage", move))
    own = Confirmation.objects.filter(old=move.old, start=move.start, end=move.end, reviewer=member.user)
    last = own.filter(new__name=move.new.name).select_related("job").order_by("pk").last()
    page = {"form": form, "passage": passage, "move": move, "change": _change_of(member, move), "last": last}
    if last:
        page["outcomes"] = [
            (last.outcomes[key], words) for key, words in confirming.OUTCOMES.items() if key in last.outcomes
        ]
    if last and last.job and last.job.is_active:
        return form_page(request, "revisions/passage.html", page | {"is_busy": True, "no_worker": not live_workers()})
    return form_page(request, "revisions/passage.html", page | _records(request, passage))


def _records(request: HttpRequest, passage: ChangedPassage) -> dict[str, object]:
    member, user = passage.member, passage.member.user
    newest = Proposal.objects.aggregate(last=Max("pk"))["last"]  # First, so that it covers nothing that is not shown.
    page = paged(request, passage.visible.values_list("pk", flat=True))
    records = shown_records(member, list(page))
    written = Counterpart.objects.filter(open_to(member, "record"), of__in=records).select_related("record")
    is_own = Q(approval__author=user) | Q(approval__first_writer=user)
    counts = passage.hidden.aggregate(all=Count("pk"), approved=Count("pk", filter=Q(pending__action=Action.CONFIRM)))
    return {
        "newest": newest,
        "page": page,
        "rows": [
            (record, Shown(record.shown, passage.context), [each.record for each in written if each.of_id == record.pk])
            for record in records
        ],
        "hidden": counts["approved"],
        "hidden_proposals": counts["all"] - counts["approved"],
        "own": 0 if policy_of(member.oracle).team_of_one else passage.visible.filter(is_own).count(),
        "why_not": confirming.why_not_confirm(passage),
    }


class ChoiceForm(Form):
    def __init__(self, data: Any = None, files: Any = None, *, move: Move) -> None:
        super().__init__(data, files)
        self.citing, self.new = CitingFields(self, {move.new.name: move.new}, []), move.new

    def span(self) -> tuple[int, int]:
        citations = read_citations(self.citing.read())
        if len(citations) != 1:
            raise InputError("Select one passage of the new text, or paste its words.")
        passage = locate(citations[0], {self.new.name: self.new.document})
        return passage.start, passage.end


@member_view("propose")
def choose(request: HttpRequest, member: Member, source_id: int, new_id: int) -> HttpResponse:
    passage = _passage_or_404(request, member, source_id, new_id)
    if passage is None:
        return redirect(member.oracle.url("source", source_id))
    require("" if passage.is_open else "A passage is chosen only for one that a revision in force lacks unchanged.")
    move = passage.move
    form = ChoiceForm.from_request(request, move=move)
    if form.is_valid():
        with errors_into(form):
            offered = {each.at: (each.start, each.end) for each in move.lookalikes}
            choose_successor(member, move, *(offered.get(request.POST.get("lookalike", "")) or form.span()))
            messages.success(request, "Saved: that passage is now offered in its place. No record has changed yet.")
            return redirect(_url(member, "changed-passage", move))
    marks = [(each.start, each.end) for each in ([move.after] if move.after else move.lookalikes)]
    return form_page(request, "revisions/choose.html", {"form": form, "move": move, "panes": [Pane(move.new, marks)]})


def _note_counterpart(of: Record, record: Record) -> None:
    Counterpart.objects.create(record=record, of=of)


@member_view("propose")
def counterpart(request: HttpRequest, member: Member, source_id: int, record_id: int) -> HttpResponse:
    """A new record for a successor's period, which starts as a copy of one that ends with the source before it."""
    successor = source_or_404(member, source_id)
    record, context = get_object_or_404(listed_for(member), pk=record_id), context_of(member.oracle)
    period = context.lineage.periods.get(successor.name)
    if not (period and period.succeeds) or record.kind == "definition":
        raise Refused("A counterpart is written only for a record that ends where one source succeeds another.")
    if not gate.may_see(member, record):
        return redirect(record)
    data = Mover(context, successor).moved(record.shown)
    earlier = {
        name
        for name, other in context.lineage.periods.items()
        if other.end and period.start and other.end < period.start
    }
    cites = tuple(each for each in cites_in(data).get("", ()) if each.source not in earlier)
    start = {key: value for key, value in with_cites(data, {"": cites}).items() if key not in ("id", "origin")}
    if request.method == "GET":
        messages.info(
            request, f"This is a copy of {record.key}, citing {successor.name}. Change what the new text changes."
        )
    then = partial(_note_counterpart, record)
    return write_record(request, member, record.kind, start, then=then, held_back=record.held_back)
