"""An import's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from oracle_review.oracles.access import Member, member_view


@member_view()
def batch(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    get_object_or_404(member.oracle.batches, pk=batch_id)
    return redirect(member.oracle.url("records"))
