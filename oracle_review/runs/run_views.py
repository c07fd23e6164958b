from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.releases.snapshots import edition
from oracle_review.runs.models import Finding
from oracle_review.runs.reports import visible_records
from oracle_review.runs.services import runs_of
from oracle_review.web.pages import paged

_ORDER = {"failed": 0, "unchecked": 1, "passed": 2}


@member_view()
def run(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = get_object_or_404(runs_of(member.oracle), number=number)
    context: dict[str, object] = {"run": found, "no_worker": found.job.is_active and not live_workers()}
    if getattr(request, "htmx", False):
        return render(request, "runs/progress.html", context) if found.job.is_active else HttpResponseClientRefresh()
    if found.verdict:
        report = found.result.report
        [candidate] = report["candidates"]
        page = paged(
            request, sorted(candidate["records"], key=lambda entry: (_ORDER[entry["outcome"]], entry["kind"] == "case"))
        )
        entries = visible_records(member, list(page))
        links = dict(member.oracle.records.filter(key__in=[entry["id"] for entry in entries]).values_list("key", "pk"))
        context |= {
            "report": report,
            "outcome": candidate,
            "load_error": next(
                (finding["message"] for finding in candidate["findings"] if finding["record"] is None), ""
            ),
            "page": page,
            "entries": [entry | {"pk": links[entry["id"]]} for entry in entries],
            "finding": found.findings.filter(status=Finding.Status.OPEN).order_by("pk").first(),
            "samples": found.snapshot.standing.samples.items(),
            "policy": found.snapshot.standing.policy,
            "outdated": found.snapshot.edition != edition(member.oracle),
        }
    return render(request, "runs/run.html", context)
