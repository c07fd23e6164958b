"""Where a reviewer starts and ends."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records.held_back import open_to, shelves_for
from oracle_review.records.listing import Listing
from oracle_review.records.models import SETTINGS, Record, Sample
from oracle_review.records.reading import policy_of
from oracle_review.records.shelves import Shelved, how_many
from oracle_review.review import desks
from oracle_review.review.agreement import agreement_in
from oracle_review.review.queue import Queue, lacks_reviewers
from oracle_review.review.sampling import Progress, why_not_accept, why_not_draw
from oracle_review.review.services import why_not_rule
from oracle_review.web.pages import once, posted_id

LISTED = 20


def _disputed(shelves: list[Shelved]) -> Listing:
    return Listing([shelf for shelf in shelves if shelf.label.disputed])


def disputes_for(member: Member) -> list[Record]:
    """Some that this member could rule on."""
    listing = _disputed([] if member.why_not("adjudicate") else shelves_for(member))
    return [record for record in listing[0:LISTED] if not why_not_rule(member, record)]


def _imports(member: Member, shelves: list[Shelved]) -> list[tuple[Progress, bool]]:
    """Those with a sample under way or to be had, and whether this member can take the next step."""
    waiting = {shelf.label.batch for shelf in shelves if shelf.label.waiting and shelf.label.sampling}
    found = []
    for batch in member.oracle.batches.filter(open_to(member), pk__in=waiting).order_by("pk"):
        progress = Progress.of(batch, shelves)
        is_ready = not why_not_draw(member, progress) or not why_not_accept(member, progress)
        if is_ready or (progress.sample and progress.sample.status in Sample.LIVE):
            found.append((progress, is_ready))
    return found


@member_view()
def desk(request: HttpRequest, member: Member) -> HttpResponse:
    shelves, own = once(request, shelves_for, member), desks.desk_of(member)
    queue, disputed = Queue(member, shelves), _disputed(shelves)
    pending = Listing([shelf for shelf in shelves if shelf.label.waiting and not shelf.label.disputed])
    imports, to_settle = _imports(member, shelves), disputes_for(member) if disputed else []
    context = {
        "desk": own,
        "policy": policy_of(member.oracle),
        "workload": desks.workload_of(member, shelves, own),
        "skipped": queue.records().filter(pk__in=own.skipped).count() if own.skipped else 0,
        "has_next": queue.first(own.skipped, desks.with_colleagues(member)),
        "has_any": queue.first(),
        "imports": imports,
        "to_accept": any(is_ready and progress.sample for progress, is_ready in imports),
        "stranded": how_many([shelf for shelf in shelves if shelf.label.waiting], lacks_reviewers(member.oracle)),
        "pending": pending[0:LISTED],
        "pending_count": len(pending),
        "to_settle": to_settle,
        "disputed": [record for record in disputed[0:LISTED] if record not in to_settle],
        "more_disputed": len(disputed) > LISTED,
        "anything_in_force": how_many(shelves, lambda label: label.in_force and label.kind not in SETTINGS),
    }
    return render(request, "review/queue.html", context)


def onward(member: Member, record_id: int | None) -> HttpResponse:
    return redirect(member.oracle.url("review", record_id) if record_id else member.oracle.url("desk"))


@member_view()
def queue(request: HttpRequest, member: Member) -> HttpResponse:
    """Straight to the next record, if there is one."""
    if not member.why_not("review"):
        skip, anyway = posted_id(request.GET.get("skip", "")), "anyway" in request.GET
        if record_id := desks.hand_out(member, skip=skip, anyway=anyway):
            return onward(member, record_id)
    return desk(request, member.oracle.pk)


@member_view()
def agreement(request: HttpRequest, member: Member) -> HttpResponse:
    between, with_proposed = agreement_in(member)
    return render(request, "review/agreement.html", {"between": between, "with_proposed": with_proposed})
