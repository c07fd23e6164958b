"""What the pages of findings and splits share: the list beside them, the owner and the discussion."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from oracle_review.inbox.services import mark_read
from oracle_review.oracles.access import Member
from oracle_review.questions.forms import CommentForm, OwnerForm
from oracle_review.runs.models import Result
from oracle_review.triage import threads
from oracle_review.triage.listing import STATES, Listing, Wanted
from oracle_review.triage.models import Thread
from oracle_review.triage.services import findings_for
from oracle_review.web.pages import Form, errors_into, form_page, paged


def onward(request: HttpRequest, path: str) -> HttpResponse:
    """The filters stay as they were."""
    return redirect(f"{path}?{request.GET.urlencode()}" if request.GET else path)


def _unfollowed(member: Member, wanted: Wanted) -> list[dict[str, Any]]:
    """Each candidate's latest finished run, if it failed more cases than have findings."""
    results = Result.objects.filter(run__oracle=member.oracle)
    if wanted.candidate:
        results = results.filter(run__version__candidate=wanted.candidate)
    latest = results.values("run__version__candidate").annotate(last=Max("run")).values("last")
    over = results.filter(run__in=latest, unfollowed__gt=0).order_by("run")
    return list(over.values("unfollowed", "run__number", "run__version__candidate__name"))  # type: ignore[arg-type]


def list_context(request: HttpRequest, member: Member) -> dict[str, Any]:
    wanted = Wanted.of(request.GET)
    listing = Listing(member, wanted)
    return {
        "page": paged(request, listing),
        "to_triage": listing.to_triage,
        "wanted": wanted,
        "closed": dict(findings_for(member).order_by().values_list("status").annotate(Count("pk"))),
        "states": STATES,
        "candidates": member.oracle.candidates.order_by("name"),
        "unfollowed": _unfollowed(member, wanted),
    }


def _thread_forms(request: HttpRequest, member: Member, thread: Thread | None) -> dict[str, Form]:
    """Only the one that was posted is bound."""

    def data(name: str) -> QueryDict | None:
        return request.POST if request.POST.get("form") == name else None

    owner = OwnerForm(data("owner"), member=member, initial={"owner": thread and thread.owner_id})
    return {"owner": owner, "comment": CommentForm(data("comment"))}


def _save(member: Member, item: threads.Item, form: Form) -> str:
    if isinstance(form, CommentForm):
        threads.comment(member, item, form.cleaned_data["text"])
        return "Your comment is saved."
    threads.assign(member, item, owner := form.cleaned_data["owner"])
    return f"Saved: {owner.username if owner else 'nobody'} owns it."


def item_page(request: HttpRequest, member: Member, item: threads.Item, context: dict[str, Any]) -> HttpResponse:
    """`context` holds the list, and says whether the item's answers are `hidden`. Its comments go with them."""
    thread: Thread | None = getattr(item, "thread", None)
    forms = _thread_forms(request, member, thread)
    for form in forms.values():
        if form.is_bound and form.is_sent(request):
            with errors_into(form):
                messages.success(request, _save(member, item, form))
                return onward(request, threads.path_of(item))
    mark_read(member.user.notices.filter(path=threads.path_of(item)))
    comments = thread.comments.select_related("author").order_by("pk") if thread and not context["hidden"] else []
    shared = {"forms": forms, "comments": comments, "item": item, "here": threads.path_of(item)}
    return form_page(request, "triage/triage.html", shared | context)
