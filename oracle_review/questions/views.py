"""What nobody has decided, and answering it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from oracle_review.accounts.views import signed_in
from oracle_review.oracles.access import Member, member_view, memberships
from oracle_review.questions import services
from oracle_review.questions.chart import chart_of
from oracle_review.questions.forms import AnswerForm
from oracle_review.questions.listing import Entry, Wanted, entries_of, figures_of, in_order
from oracle_review.questions.settling import unsettled_subject
from oracle_review.records.held_back import listed_for
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import context_of
from oracle_review.records.services import why_not_end
from oracle_review.records.writing_views import proposed
from oracle_review.sources.rendering import Pane
from oracle_review.web.pages import errors_into, form_page, paged
from oracle_review.web.refusals import require

ANSWERS_SHOWN = 10
NOBODY = "(nobody)"  # No username holds a bracket.
_ORDERS = [
    ("age", "Oldest"),
    ("due", "Due date"),
    ("owner", "Owner"),
    ("passage", "Passage"),
    ("holds", "Holds up most"),
]


def _dashboard(request: HttpRequest, entries: list[Entry], *, across: bool) -> HttpResponse:
    order, owner = request.GET.get("order", "age"), request.GET.get("owner", "")
    wanted = Wanted.of(request.GET)
    chosen = in_order(wanted.among(entries), order)
    answered = [entry for entry in entries if entry.record.ending == "answered"]
    context = {
        "across": across,
        "page": paged(request, [entry for entry in chosen if owner in ("", entry.owner or NOBODY)]),
        "count": len(chosen),
        "figures": figures_of(entries, request.path),
        "oldest": min((entry.opened for entry in entries if entry.is_unresolved), default=None),
        "owners": [*sorted({entry.owner for entry in chosen} - {""}), NOBODY],
        "orders": _ORDERS,
        "wanted": {"order": order, "owner": owner},
        "shown": wanted,
        "chart": chart_of(entries, request.path),
        "answered": sorted(answered, key=lambda entry: entry.record.changed, reverse=True)[:ANSWERS_SHOWN],
    }
    return render(request, "questions/dashboard.html", context)


@member_view()
def questions(request: HttpRequest, member: Member) -> HttpResponse:
    return _dashboard(request, entries_of(member), across=False)


def all_questions(request: HttpRequest) -> HttpResponse:
    entries = [entry for member in memberships(signed_in(request)) for entry in entries_of(member)]
    return _dashboard(request, entries, across=True)


@member_view("propose")
def answer_question(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    question = get_object_or_404(listed_for(member), pk=record_id, kind="question")
    require(why_not_end(question))
    context = context_of(member.oracle)
    initial = {"field": question.shown.data.get("about")}
    form = AnswerForm.from_request(
        request, member=member, contract=context.rulebook.contract, question=question, initial=initial
    )
    if form.is_sent(request):
        with errors_into(form):
            first = services.propose_answer(
                member,
                question,
                form.cleaned_data["note"],
                records=form.chosen_records(),
                meaning=form.new_meaning(),
                unspecified=form.cleaned_data["unspecified"],
            )
            return proposed(request, member, first)
    shown = Shown(question.shown, context)
    page = {"form": form, "record": question, "shown": shown, "panes": Pane.of_all(context.sources, shown.excerpts)}
    return form_page(request, "questions/answer.html", page | {"subject": unsettled_subject(question)})
