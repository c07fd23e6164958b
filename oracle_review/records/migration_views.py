"""The page that guides a change of contract, and then shows how far its migration has got."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records import migrating
from oracle_review.records.forecasting import forecast
from oracle_review.records.migration_form import MigrationForm
from oracle_review.records.models import CONTRACT, Action
from oracle_review.records.reading import context_of, contract_in, setting
from oracle_review.records.services import propose_migration
from oracle_review.records.writing_views import proposed
from oracle_review.web.pages import errors_into, form_page, is_htmx, is_redraw
from oracle_review.web.refusals import require


@member_view()
def migration(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST" and "resume" in request.POST:
        migrating.resume(member)
        return redirect(request.path)
    if row := migrating.under_way(member):
        return render(request, "records/migrating.html", {"job": row.job, "no_worker": not live_workers()})
    record = setting(member.oracle, CONTRACT)
    if not (record and record.approval and (pending := record.pending) and pending.action == Action.ADOPT):
        return redirect(record or member.oracle.url("records"))
    require(member.why_not("propose"))
    old, new = contract_in(record.shown), contract_in(pending.revision)
    form = MigrationForm.from_request(request, old=old, new=new, proposal=pending.pk)
    if not is_redraw(request) and form.is_valid():
        with errors_into(form):
            form.require_finished()
            return proposed(request, member, propose_migration(member, form.cleaned_data["proposal"], form.migration))
    context = {"form": form, "record": record}
    if not form.sheet.faults:
        context["forecast"] = forecast(member, context_of(member.oracle), pending, form.migration)
    alone = is_redraw(request) and is_htmx(request)
    return form_page(request, "records/forms/migration.html" if alone else "records/migration.html", context)
