"""The list of records. It shows no answers, so it needs no gate."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records.held_back import open_to, shelves_for
from oracle_review.records.listing import STATES, Listing
from oracle_review.records.models import CONTRACT, POLICY, SETTINGS
from oracle_review.records.reading import setting
from oracle_review.records.record_forms import forms_of
from oracle_review.records.sampled import samples_among
from oracle_review.web.pages import paged

# Each has an index that starts with the shelf.
ORDERS = {
    "oldest": ("Oldest first", ("pk",)),
    "newest": ("Newest first", ("-pk",)),
    "changed": ("Last changed first", ("-changed", "-pk")),
    "id": ("By id", ("key",)),
    "id-reversed": ("By id, reversed", ("-key",)),
}


@member_view()
def records(request: HttpRequest, member: Member) -> HttpResponse:
    wanted = {key: request.GET.get(key, "").strip() for key in ("kind", "state", "words", "batch")}
    order = request.GET.get("order", "oldest")
    shelves = [
        shelf
        for shelf in shelves_for(member)
        if shelf.label.kind not in SETTINGS
        and wanted["kind"] in ("", shelf.label.kind)
        and wanted["batch"] in ("", str(shelf.label.batch))
        and (wanted["state"] not in STATES or STATES[wanted["state"]](shelf.label))
    ]
    listing = Listing(shelves, ORDERS.get(order, ORDERS["oldest"])[1])
    context = {
        "page": paged(request, listing.matching(wanted["words"]) if wanted["words"] else listing),
        "wanted": wanted | {"order": order},
        "is_filtered": any(wanted.values()),
        "kinds": list(forms_of(member.oracle)),
        "states": [state for state in STATES if member.sees_held_back or state != "held back"],
        "orders": [(name, words) for name, (words, _) in ORDERS.items()],
        "batches": member.oracle.batches.filter(open_to(member)).order_by("-pk"),
        "samples": samples_among(shelves),
        "contract": setting(member.oracle, CONTRACT),
        "policy": setting(member.oracle, POLICY),
    }
    return render(request, "records/list.html", context)
