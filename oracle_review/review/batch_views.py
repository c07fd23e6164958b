"""An import's page, where its sample is drawn and accepted."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records.held_back import open_to
from oracle_review.records.listing import Listing
from oracle_review.records.models import Sample, Sampling
from oracle_review.records.reading import policy_of
from oracle_review.review import sampling
from oracle_review.review.conflicts import among_unreviewed
from oracle_review.review.queue_views import LISTED
from rules.errors import InputError
from rules.oracle import standing

_ACTIONS = {
    "draw": (sampling.draw, "The sample is drawn. Its cases come first in the queue."),
    "accept": (sampling.accept, "Saved: you approved the rest by sample."),
    "give-up": (sampling.give_up, "Its cases will be reviewed one by one."),
}


@member_view()
def batch(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    found = get_object_or_404(member.oracle.batches.filter(open_to(member)), pk=batch_id)
    if request.method == "POST":
        if request.POST.get("do") not in _ACTIONS:
            raise InputError("Choose one of the buttons.")
        act, done = _ACTIONS[request.POST["do"]]
        act(member, found)
        messages.success(request, done)
        return redirect(found)
    progress, size = sampling.Progress.of(found), policy_of(member.oracle).sample
    drawn = [shelf for shelf in progress.shelves if shelf.label.sampling == Sampling.DRAWN and shelf.label.waiting]
    why_not_accept = sampling.why_not_accept(member, progress)
    clashing, is_partial = (0, False) if why_not_accept else among_unreviewed(member, found)
    context = {
        "clashing": clashing,
        "is_partial": is_partial,
        "batch": found,
        "progress": progress,
        "sample": progress.sample,
        "why_not_draw": sampling.why_not_draw(member, progress),
        "why_not_accept": why_not_accept,
        "would_give": standing.Sample.of_size(size, progress.untouched) if 0 < size < progress.untouched else None,
        "failed_before": Sample.objects.filter(open_to(member, "batch"), batch__oracle=member.oracle)
        .exclude(why="")
        .exclude(batch=found),
        "outstanding": Listing(drawn)[0:LISTED],
        "no_worker": progress.sample and progress.sample.job and not live_workers(),
    }
    return render(request, "review/batch.html", context)
