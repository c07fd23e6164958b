from typing import Any

from django import forms

from oracle_review.audit.suggesting import MAX_COUNT, USUAL_COUNT, usual_versions
from oracle_review.candidates.models import Version
from oracle_review.oracles.models import Oracle
from oracle_review.records.citing import CitingFields
from oracle_review.sources.services import sources_of
from oracle_review.web.pages import Form, text_area


class _WithCandidates(Form):
    def __init__(self, data: Any = None, files: Any = None, *, oracle: Oracle) -> None:
        super().__init__(data, files)
        self.oracle = oracle
        self.offered = list(oracle.candidates.order_by("name").values_list("pk", "name"))

    def latest_version(self, candidate_id: str) -> Version:
        return self.oracle.candidates.get(pk=candidate_id).latest_version()


class AuditForm(_WithCandidates):
    author = forms.CharField(
        required=False,
        max_length=200,
        label="Who wrote that candidate?",
        help_text="Optional: models or people, with commas between. "
        "You are warned if they, or its uploader, also gave the answers.",
    )

    def __init__(self, *arguments: Any, oracle: Oracle) -> None:
        super().__init__(*arguments, oracle=oracle)
        self.fields["candidate"] = forms.ChoiceField(
            required=False, label="Plant mistakes in", choices=[("", "No candidate"), *self.offered]
        )


class SuggestForm(_WithCandidates):
    count = forms.IntegerField(min_value=1, max_value=MAX_COUNT, initial=USUAL_COUNT, label="How many cases?")

    def __init__(self, *arguments: Any, oracle: Oracle) -> None:
        super().__init__(*arguments, oracle=oracle)
        self.fields["candidates"] = forms.MultipleChoiceField(
            required=False,
            label="Candidates to put to the test",
            help_text="With none, the cases come from the contract and the source alone, and find far fewer mistakes.",
            initial=[each.candidate_id for each in usual_versions(oracle)],
            choices=self.offered,
            widget=forms.CheckboxSelectMultiple,
        )


class MistakeForm(Form):
    description = forms.CharField(
        max_length=500, label="The mistake, in a reviewer's words", help_text="Such as “age 80 itself is left out”."
    )
    old = forms.CharField(max_length=10_000, label="Replace this code", widget=text_area(**{"class": "code"}))  # type: ignore[arg-type]
    new = forms.CharField(required=False, max_length=10_000, label="With this", widget=text_area(**{"class": "code"}))  # type: ignore[arg-type]

    def __init__(self, data: Any = None, files: Any = None, *, oracle: Oracle) -> None:
        super().__init__(data, files)
        self.citing = CitingFields(self, sources_of(oracle), [])


class ReportForm(Form):
    file = forms.FileField(
        label="A report from audit-tests",
        widget=forms.FileInput({"accept": ".json"}),
        help_text="What oracle-review audit-tests --json printed, saved as a file.",
    )
