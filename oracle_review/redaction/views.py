from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.audit.models import Audit
from oracle_review.comparisons.models import Comparison
from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.held_back import listed_for, records_for
from oracle_review.records.models import Record
from oracle_review.redaction import services
from oracle_review.redaction.planning import Plan, Target, kinds_words
from oracle_review.runs.models import Run
from oracle_review.sources.models import BULKY
from oracle_review.web.pages import Form, errors_into, paged, posted_id, text_area
from oracle_review.web.refusals import require
from rules.wording import counted

MOST_NAMED = 30


class Named(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{getattr(obj, 'label', obj.name)} ({obj.created:%d %b %Y, %H:%M})"


class TargetForm(Form):
    records = forms.CharField(required=False, widget=text_area(), help_text="Their ids, one to a line.")
    batch = Named(None, required=False, label="Every record of an import", empty_label="None")
    source = Named(None, required=False, label="A source", empty_label="None")
    related = forms.BooleanField(required=False, label="Also the records that may hold the same data")

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        offered = {"batch": member.oracle.batches, "source": member.oracle.source_revisions.defer(*BULKY)}
        for name, rows in offered.items():
            self.fields[name].queryset = rows.order_by("-pk")  # type: ignore[attr-defined]

    @property
    def target(self) -> Target:
        typed = self.cleaned_data
        keys = tuple(filter(None, map(str.strip, typed["records"].splitlines())))
        return Target(keys, typed["batch"], typed["source"], typed["related"])


class ConfirmingForm(Form):
    reason = forms.CharField(
        widget=text_area(), max_length=1000, help_text="Every member can read it, for good. Put no personal data in it."
    )
    understood = forms.BooleanField(label="I understand that this cannot be undone")


@member_view()
def redactions(request: HttpRequest, member: Member) -> HttpResponse:
    made = member.oracle.redactions.select_related("author", "wiping", "stand_in__oracle").order_by("-number")
    page = paged(request, made)
    rows = [(each, each.withdrew.order_by("sequence").values_list("sequence", flat=True)) for each in page]
    return render(request, "redaction/list.html", {"page": page, "rows": rows})


def _asked_for(request: HttpRequest, member: Member) -> Any:
    """A link gives a row's number, so that no id goes into an address."""
    if request.method == "POST":
        return request.POST
    if "record" in request.GET:
        return {"records": get_object_or_404(listed_for(member), pk=posted_id(request.GET["record"])).key}
    return {"source": posted_id(request.GET["source"])} if "source" in request.GET else None


@member_view()
def redact(request: HttpRequest, member: Member) -> HttpResponse:
    require(services.why_not_redact(member))
    form = TargetForm(_asked_for(request, member), member)
    confirming = ConfirmingForm(request.POST if "seen" in request.POST else None)
    context: dict[str, Any] = {"form": form, "confirming": confirming}
    if form.is_valid() and confirming.is_valid():
        with errors_into(confirming):
            made = services.redact(member, form.target, confirming.cleaned_data["reason"], request.POST["seen"])
            messages.success(request, f"Redaction {made.number} is done.")
            return redirect(member.oracle.url("redactions"))
    if form.is_valid():
        with errors_into(form):
            context |= _preview(member, Plan(member.oracle, form.target))
    return render(request, "redaction/redact.html", context, status=422 if form.errors or confirming.errors else 200)


def _some(member: Member, ids: set[int], *, is_a_hint: bool = False) -> dict[str, Any]:
    """That a case cites a source, or is like another, may hint at an answer that its reader has yet to give."""
    named = records_for(member).filter(pk__in=sorted(ids)[:MOST_NAMED]).select_related("oracle").order_by("pk")
    records: list[Record] = list(named.exclude(pk__in=gate.hidden_from(member)) if is_a_hint else named)
    return {"count": len(ids), "records": records, "more": len(ids) - len(records)}


def _preview(member: Member, plan: Plan) -> dict[str, Any]:
    taken = plan.related if plan.target.related else set()
    results = {Run: "run", Comparison: "comparison", Audit: "audit"}
    emptied = [counted(len(ids), results[model]) for model, ids in plan.work.items() if ids and model in results]
    deleted = {
        "finding": len(plan.findings),
        "split": len(plan.splits),
        "test report": len(plan.reports),
        "uploaded file": member.oracle.uploads.count(),
    }
    return {
        "plan": plan,
        "chosen": _some(member, plan.chosen),
        "dependants": _some(member, plan.records.keys() - plan.chosen - taken),
        "related": _some(member, plan.related, is_a_hint=True),
        "citing": _some(member, plan.citing, is_a_hint=True),
        "in_force": kinds_words(plan.in_force),
        "emptied": emptied,
        "deleted": [counted(count, noun) for noun, count in deleted.items() if count],
    }
