"""The list of records. It shows no answers, so it needs no gate."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records.models import CONTRACT, DISPUTED, POLICY, Record
from oracle_review.records.reading import listed, setting
from oracle_review.records.record_forms import FORMS
from oracle_review.web.pages import paged

STATES = {
    "awaiting review": Q(pending__isnull=False),
    "approved": Q(approval__isnull=False, stale=False),
    "stale": Q(stale=True),
    "disputed": DISPUTED,
    "questioned": Q(objection="questioned", pending__isnull=False),
    "not in force": Q(approval=None, pending=None),
}


def filtered(records: QuerySet[Record], kind: str, state: str, words: str = "") -> QuerySet[Record]:
    matching = Q(key__icontains=words) | Q(latest__summary__icontains=words) if words else Q()
    return records.filter(matching, STATES.get(state, Q()), Q(kind=kind) if kind else Q())


@member_view()
def records(request: HttpRequest, member: Member) -> HttpResponse:
    wanted = {key: request.GET.get(key, "") for key in ("kind", "state", "words")}
    context = {
        "page": paged(request, filtered(listed(member.oracle), **wanted)),
        "wanted": wanted,
        "is_filtered": any(wanted.values()),
        "kinds": list(FORMS),
        "states": list(STATES),
        "contract": setting(member.oracle, CONTRACT),
        "policy": setting(member.oracle, POLICY),
    }
    return render(request, "records/list.html", context)
