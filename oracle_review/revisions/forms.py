from django import forms

from oracle_review.oracles.access import Member
from oracle_review.records.models import Proposal
from oracle_review.records.source_views import SourceForm
from oracle_review.revisions import services
from oracle_review.sources.models import SourceRevision
from oracle_review.web.pages import Form, text_area
from oracle_review.web.refusals import require
from rules.errors import InputError


def _day(label: str, help_text: str = "") -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(required=False, label=label, help_text=help_text, widget=widget, input_formats=["%Y-%m-%d"])


class RevisionForm(SourceForm):
    how = forms.ChoiceField(
        label="What does it do to the present one?",
        widget=forms.RadioSelect,
        choices=[
            ("corrects", "It corrects it, and takes its place for every date"),
            ("succeeds", "It succeeds it from a date, and earlier cases are still judged by the present one"),
        ],
    )
    start = _day("If it succeeds it: the first day in force")
    name = forms.CharField(
        required=False,
        max_length=200,
        label="If it succeeds it: a name of its own",
        help_text="Left blank, it is the present name with the year.",
    )
    note = forms.CharField(required=False, label="What should reviewers know?", widget=text_area())
    field_order = ["file", "text", "how", "start", "name", "note"]

    def only_correct(self) -> None:
        """For an oracle that has no dated input by which to choose among revisions."""
        self.fields["how"].widget, self.initial["how"] = forms.HiddenInput(), "corrects"
        self.fields["how"].choices = [("corrects", "")]  # type: ignore[attr-defined]
        for name in ("start", "name"):
            self.fields[name].widget = forms.HiddenInput()

    def propose(self, member: Member, source: SourceRevision) -> Proposal | SourceRevision:
        require(services.why_not_change(member, source))
        how, start, name, note = (self.cleaned_data[key] for key in ("how", "start", "name", "note"))
        if how == "corrects":
            if start or name:
                raise InputError("A correction keeps the name and period. Clear those, or say that it succeeds it.")
            return services.propose_correction(member, source, *self.read(member, source.name), note)
        if start is None:
            raise InputError("give the day from which it is in force", "start")
        name = name or f"{source.name}-{start.year}"
        return services.propose_successor(member, source, *self.read(member, name), name, start, note)


class PeriodForm(Form):
    start = _day("The first day in force", "Leave it blank if it has always been.")
    end = _day("The last day in force", "Leave it blank if it still is.")
    note = forms.CharField(required=False, label="Why the change?", widget=text_area())
