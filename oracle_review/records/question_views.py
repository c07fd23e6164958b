"""What nobody has decided, and answering it."""

from django import forms
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records import services
from oracle_review.records.models import Action, Record
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import context_of, listed, open_questions
from oracle_review.records.writing_views import proposed
from oracle_review.sources.rendering import Pane
from oracle_review.web.pages import Form, errors_into, form_page, text_area
from oracle_review.web.refusals import require

RECORDS_OFFERED = 30


@member_view()
def questions(request: HttpRequest, member: Member) -> HttpResponse:
    asked = listed(member.oracle).filter(kind="question")
    context = context_of(member.oracle) if asked else None
    groups = {
        "open": open_questions(member.oracle),
        "proposed": asked.filter(approval=None, pending__isnull=False),
        "answered": asked.filter(approval=None, pending=None, ending="answered"),
    }
    shown = {
        name: [(record, Shown(record.shown, context)) for record in group if context] for name, group in groups.items()
    }
    return render(request, "records/questions.html", shown)


class AnswerForm(Form):
    note = forms.CharField(label="The answer, and who or what settles it", widget=text_area(3))
    unspecified = forms.BooleanField(
        required=False, label="The source deliberately requires nothing here. Propose a record that says so."
    )
    records = forms.ModelMultipleChoiceField(
        Record.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Records that put the answer into effect",
        help_text="The question closes only after they are approved. An answer with no record checks nothing.",
    )


@member_view("propose")
def answer_question(request: HttpRequest, member: Member, record_id: int) -> HttpResponse:
    question = get_object_or_404(listed(member.oracle), pk=record_id, kind="question")
    require(services.why_not_end(question))
    form, asked = AnswerForm.from_request(request), question.shown.data
    others = listed(member.oracle).exclude(kind="question").filter(Q(approval__isnull=False) | Q(pending__isnull=False))
    newest = list(others.order_by("-latest_id").values_list("pk", flat=True)[:RECORDS_OFFERED])
    form.fields["records"].queryset = others.filter(pk__in=newest).order_by("-latest_id")
    form.fields["records"].label_from_instance = lambda record: f"{record.key}: {record.latest.summary}"
    if "covers" not in asked:
        del form.fields["unspecified"]
    if form.is_valid():
        with errors_into(form), transaction.atomic():
            note, records = form.cleaned_data["note"], list(form.cleaned_data["records"])
            if form.cleaned_data.get("unspecified"):
                region = {key: asked[key] for key in ("covers", "cites", "basis") if key in asked}
                records.append(
                    services.propose_record(
                        member, region | {"kind": "unspecified", "because": note, "origin": member.as_origin}
                    )
                )
            services.propose_ending(member, question, Action.ANSWER, note, records)
            return proposed(request, member, next((record for record in records if not record.approval), question))
    context = context_of(member.oracle)
    shown = Shown(question.shown, context)
    page = {"form": form, "record": question, "shown": shown, "panes": Pane.of_all(context.sources, shown.excerpts)}
    return form_page(request, "records/answer.html", page)
