from typing import Any

from django import forms

from oracle_review.records.citing import CitingFields
from oracle_review.records.models import Proposal
from oracle_review.records.reading import Context
from oracle_review.records.value_fields import ValueFields, is_picked, options
from oracle_review.web.pages import Form, text_area
from rules.canonical import present
from rules.oracle.records import REFUSED

_UNKNOWN = "It requires “unknown”"
MAX_BUTTONS = 9


class ReviewForm(Form):
    """Nothing in it is ever preselected."""

    reason = forms.CharField(required=False, widget=text_area())
    because = forms.CharField(required=False, widget=text_area(), help_text="Why the source requires this.")
    local = forms.BooleanField(required=False, label="This is a local decision, which no passage states")
    refused = forms.BooleanField(required=False, label="A program must refuse this input")

    def __init__(self, data: Any = None, files: Any = None, *, context: Context, proposal: Proposal) -> None:
        super().__init__(data, files)
        self.citing = CitingFields(self, context.sources, [])
        outputs, expect = context.rulebook.contract.outputs, proposal.revision.data.get("expect")
        asked = {
            name: spec
            for name, spec in outputs.items()
            if (name in expect if isinstance(expect, dict) else not spec.optional)
        }
        self.expect = ValueFields(self, "expect", asked if proposal.record.kind == "case" else {}, unknown=_UNKNOWN)

    @property
    def buttons(self) -> list[tuple[str, str, str, bool]]:
        """For one output with a few possible answers, a button each: its field, value, label, and if chosen."""
        if len(self.expect) != 1:
            return []
        [only] = self.expect.values()
        listed = options(only.spec, _UNKNOWN) if is_picked(only.spec) else []
        return (
            [(only.name, value, label, only.main.value() == value) for value, label in listed]
            if len(listed) <= MAX_BUTTONS
            else []
        )

    def answer(self) -> Any:
        return REFUSED if self.cleaned_data["refused"] else self.expect.read()

    def grounds(self) -> dict[str, Any]:
        return present(
            because=self.cleaned_data["because"], cites=self.citing.read(), basis=self.cleaned_data["local"] and "local"
        )


class RulingForm(Form):
    reason = forms.CharField(required=False, label="Your reason", widget=text_area())


class PolicyForm(Form):
    approvals = forms.IntegerField(min_value=1, max_value=10, label="Approvals that each record needs")
    blind = forms.BooleanField(required=False, label="Reviewers answer a case before they see its expected answer")
    team_of_one = forms.BooleanField(required=False, label="Team of one: people may approve what they wrote")
    note = forms.CharField(required=False, label="Why the change?", widget=text_area())
