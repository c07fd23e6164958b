"""The Drafting tab, starting a draft, and what came of one."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.drafting import blindness, presenting, services
from oracle_review.drafting.acceptance import FATES, acceptance_in
from oracle_review.drafting.destination import destination, token_of, why_off
from oracle_review.drafting.forms import DraftForm
from oracle_review.drafting.models import Draft, Proposed, Step
from oracle_review.inbox.services import mark_read
from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records.reading import contract_in, policy_of, with_revisions
from oracle_review.records.source_pane_views import number_in, source_or_404, spans_in
from oracle_review.sources.rendering import Pane
from oracle_review.sources.services import sources_of
from oracle_review.triage.comparison_views import outcome_of
from oracle_review.web.pages import errors_into, form_page, is_htmx, next_url, paged


def _destination() -> dict[str, Any]:
    """A template is never handed the endpoint itself, which holds the key."""
    if (endpoint := destination()) is None:
        return {"why_off": why_off()}
    names = {"host": endpoint.host, "model": endpoint.model, "is_local": endpoint.is_local}
    return {"sent_to": names | {"is_encrypted": endpoint.url.startswith("https:"), "token": token_of(endpoint)}}


def _draft(member: Member, number: int) -> Draft:
    return get_object_or_404(services.drafts_of(member.oracle), number=number)


@member_view()
def drafts(request: HttpRequest, member: Member) -> HttpResponse:
    page = paged(request, services.drafts_of(member.oracle))
    proposed = Proposed.objects.filter(step__draft__in=[each.pk for each in page])
    counts = dict(proposed.values_list("step__draft").annotate(Count("pk")))
    context = {
        "page": page,
        "rows": [(each, presenting.state_of(each), counts.get(each.pk, 0)) for each in page],
        "sources": sources_of(member.oracle).values(),
    }
    return render(request, "drafting/drafts.html", context | _destination())


@member_view()
def acceptance(request: HttpRequest, member: Member) -> HttpResponse:
    """It reads every model's record, so the tab asks for it apart."""
    models, fate = acceptance_in(member.oracle), request.GET.get("fate", "")
    context: dict[str, Any] = {"models": models, "fates": FATES}
    if is_htmx(request):
        return render(request, "drafting/acceptance_table.html", context)
    if chosen := next((each for each in models if each.model == request.GET.get("model") and fate in FATES), None):
        page = paged(request, chosen.ids[fate])
        records = with_revisions(member.oracle.records.filter(pk__in=list(page))).order_by("pk")
        context |= {"chosen": f"{chosen.model}: {FATES[fate].lower()}", "page": page, "records": records}
    return render(request, "drafting/acceptance.html", context)


@member_view()
def start(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    source = source_or_404(member, source_id)
    selection = spans_in(request, source)[:1]
    form = DraftForm.from_request(request, source=source, selection=next(iter(selection), None))
    if form.is_valid():
        with errors_into(form):
            return redirect(form.start(member))
    context = {
        "form": form,
        "source": source,
        "panes": [Pane(source, selection)],
        "has_contract": services.has_contract(member.oracle),
        "why_not": services.why_not_draft(member, source),
        "why_no_candidates": services.why_not_draft(member, source, of_candidates=True),
        "policy": policy_of(member.oracle),
    }
    return form_page(request, "drafting/start.html", context | _destination())


def _progress(draft: Draft) -> dict[str, Any]:
    waiting = draft.steps.filter(status=Step.Status.WAITING).defer("prompt")
    step = None if draft.is_halted else services.next_step(draft)
    taken = draft.steps.count() - waiting.count()
    return {"draft": draft, "taken": taken, "step": step, "no_worker": not live_workers()}


@member_view()
def draft(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = _draft(member, number)
    progress = _progress(found)
    if is_htmx(request):
        is_as_drawn = found.job.is_active and number_in(request, "taken") == progress["taken"]
        return render(request, "drafting/progress.html", progress) if is_as_drawn else HttpResponseClientRefresh()
    steps = presenting.steps_of(found)
    mark_read(member.user.notices.filter(path=request.path))
    reasons, digests = presenting.reasons_in(found), [step.version.digest for step in steps if step.version]
    context = {
        "state": presenting.state_of(found),
        "steps": steps,
        "faults": list(dict.fromkeys(step.fault for step in steps if step.status == Step.Status.FAILED))[:3],
        "may_act": member.may[found.action],
        "may_review": member.may["review"]
        and (member.user != found.started_by or policy_of(member.oracle).team_of_one),
        "contract": found.contract and contract_in(found.contract),
        "is_finished": services.is_finished(found),
        "why_not_resume": services.why_not_resume(member, found),
        "reasons": reasons,
        "dropped": sum(count for _, count in reasons),
        "has_twins": len(set(digests)) < len(digests),
    }
    if found.comparison and hasattr(found.comparison, "result"):
        context["outcome"] = outcome_of(member, found.comparison)
    context |= {} if found.of_candidates else presenting.proposals_page(member, found, request.GET)
    return render(request, "drafting/draft.html", context | progress | _destination())


@member_view()
def dropped(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = _draft(member, number)
    return render(
        request, "drafting/dropped.html", {"draft": found} | presenting.dropped_page(member, found, request.GET)
    )


@member_view()
def prompt(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """It holds only our instructions, the source and the contract, and so no answer."""
    found = _draft(member, number)
    asked, wanted = found.steps.exclude(prompt=""), number_in(request, "step")
    if (step := (asked.filter(pk=wanted) if wanted else asked).first()) is None:
        if wanted:
            raise Http404
        return redirect(found)
    return render(request, "drafting/prompt.html", {"draft": found, "step": step})


@member_view("propose")
@require_POST
def cancel(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    if not services.cancel(member, found := _draft(member, number)):
        messages.info(request, "It had already ended.")
    return redirect(found)


@member_view("propose")
@require_POST
def resume(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    services.resume(member, found := _draft(member, number), agreed=request.POST.get("destination", ""))
    return redirect(found)


@member_view()
@require_POST
def look(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    blindness.look(member, found := _draft(member, number))
    return redirect(next_url(request, found.get_absolute_url()))
