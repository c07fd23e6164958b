from typing import Any

from django import forms
from django.db.models import Q

from oracle_review.accounts.models import User
from oracle_review.oracles.access import Member
from oracle_review.questions.services import possible_owners
from oracle_review.records.models import LIVE, Record
from oracle_review.records.reading import listed
from oracle_review.web.pages import Form, posted_id, text_area
from rules.errors import InputError, quoted, shorten
from rules.oracle.contract import Contract

RECORDS_OFFERED = 12


class CommentForm(Form):
    text = forms.CharField(
        label="Add a comment", widget=text_area(), help_text="Write @ and a name to call someone in."
    )


class OwnerForm(Form):
    owner = forms.ModelChoiceField(User.objects.none(), required=False, empty_label="Nobody")

    def __init__(self, *args: Any, member: Member, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["owner"].queryset = possible_owners(member)  # type: ignore[attr-defined]


class AssignmentForm(OwnerForm):
    due = forms.DateField(
        required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), input_formats=["%Y-%m-%d"]
    )


class AnswerForm(Form):
    note = forms.CharField(label="The answer, and who or what settles it", widget=text_area(3))
    records = forms.MultipleChoiceField(
        required=False, widget=forms.CheckboxSelectMultiple, label="Records that put the answer into effect"
    )
    others = forms.CharField(required=False, label="Or older records, by their ids", help_text="With commas between.")
    field = forms.ChoiceField(required=False, label="The input or output")
    meaning = forms.CharField(required=False, label="Its meaning from now on", widget=text_area())
    unspecified = forms.BooleanField(required=False, label="The source deliberately requires nothing here")

    def __init__(self, *args: Any, member: Member, contract: Contract, question: Record, **options: Any) -> None:
        super().__init__(*args, **options)
        records = listed(member.oracle, with_held_back=question.held_back)  # A question's page names its answer's.
        self.usable = records.exclude(kind="question").filter(LIVE)
        ticked = list(map(posted_id, self["records"].value() or []))
        offered = {*self.usable.order_by("-pk")[:RECORDS_OFFERED], *self.usable.filter(pk__in=ticked)}
        self.fields["records"].choices = [  # type: ignore[attr-defined]
            (record.pk, f"{record.key}: {shorten(record.shown.summary, 110)}")
            for record in sorted(offered, key=lambda record: -record.pk)
        ]
        titles = [(name, spec.title(name)) for name, spec in contract.fields.items()]
        self.fields["field"].choices = [("", "–"), *titles]  # type: ignore[attr-defined]

    def chosen_records(self) -> list[Record]:
        keys = {key.strip() for key in self.cleaned_data["others"].split(",")[:100]} - {""}
        found = list(self.usable.filter(Q(pk__in=self.cleaned_data["records"]) | Q(key__in=keys)))
        if missing := keys - {record.key for record in found}:
            raise InputError(f"no approved or proposed record has the id {quoted(min(missing))}", "others")
        return found

    def new_meaning(self) -> tuple[str, str] | None:
        name, meaning = self.cleaned_data["field"], self.cleaned_data["meaning"]
        if meaning and not name:
            raise InputError("say whose meaning this is", "field")
        return (name, meaning) if meaning else None
