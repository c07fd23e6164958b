from typing import Any, NamedTuple

from django import forms

from oracle_review.records.citing import CitingFields
from oracle_review.records.models import Proposal
from oracle_review.records.reading import Context
from oracle_review.records.value_fields import ValueFields, is_picked, options
from oracle_review.review.comparing import asked_outputs
from oracle_review.web.pages import Form, text_area
from rules.canonical import present
from rules.language.words import value_words
from rules.oracle.records import REFUSED

_UNKNOWN = "The source requires “unknown”"
MAX_BUTTONS = 9
MIN_SAMPLE, MAX_SAMPLE = 10, 3000


class Button(NamedTuple):
    name: str
    value: str
    label: str
    key: str
    is_chosen: bool


class ReviewForm(Form):
    """Nothing in it is ever preselected."""

    reason = forms.CharField(required=False, widget=text_area())
    because = forms.CharField(required=False, widget=text_area(), help_text="Why the source requires this.")
    local = forms.BooleanField(required=False, label="This is a local decision, which no passage states")
    refused = forms.BooleanField(required=False, label="A program must refuse this input")

    def __init__(self, data: Any = None, files: Any = None, *, context: Context, proposal: Proposal | None) -> None:
        """With no proposal, it asks for the answer to inputs that no case has yet."""
        super().__init__(data, files)
        self.citing = CitingFields(self, context.sources, [])
        kind, written = (proposal.record.kind, proposal.revision.data) if proposal else ("case", {})
        if kind == "question":
            self.fields["local"].label = "No passage touches on it"
        self.is_compared = "expect" in written  # Then a button saves at once, and is no tick among others.
        asked = asked_outputs(written, context.rulebook.contract.outputs)
        self.expect = ValueFields(self, "expect", asked if kind == "case" else {}, unknown=_UNKNOWN)

    @property
    def buttons(self) -> list[Button]:
        """For one output with a few possible answers, a button each. A small score's key is its own digit."""
        if len(self.expect) != 1:
            return []
        [only] = self.expect.values()
        spec, listed = only.spec, options(only.spec, _UNKNOWN)
        if is_picked(spec) and len(listed) <= MAX_BUTTONS:
            keyed = [(only.name, value, label, str(key)) for key, (value, label) in enumerate(listed, 1)]
        elif (
            self.is_compared
            and spec.type == "integer"
            and None not in (spec.min, spec.max)
            and 0 <= spec.min <= spec.max <= MAX_BUTTONS
        ):
            keyed = [(only.name, str(n), value_words(spec, n), str(n)) for n in range(spec.min, spec.max + 1)]
            keyed += [(f"{only.name}-state", value, label, "") for value, label in listed]
        else:
            return []
        return [Button(name, value, label, key, self.data.get(name) == value) for name, value, label, key in keyed]

    @property
    def allows_unknown(self) -> bool:
        return any(value.spec.may_be_unknown for value in self.expect.values())

    @property
    def reason_is_wanted(self) -> bool:
        return self.is_bound and bool(self.data.get("reason") or "reason" in self.errors)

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
    sample = forms.IntegerField(
        required=False,
        min_value=MIN_SAMPLE,
        max_value=MAX_SAMPLE,
        label="A large import may be approved by a blind sample of",
        help_text="Leave it blank to have every case reviewed. If all of a sample match, then with 95% confidence "
        "fewer than 10% of the import are wrong for a sample of 29, 5% for 59, and 1% for 299.",
    )
    note = forms.CharField(required=False, label="Why the change?", widget=text_area())

    def clean_sample(self) -> int:
        return self.cleaned_data["sample"] or 0
