from typing import Any

from django import forms

from oracle_review.drafting import services
from oracle_review.drafting.models import Draft
from oracle_review.oracles.access import Member
from oracle_review.sources.models import SourceRevision
from oracle_review.web.pages import Form
from rules.drafting.sections import Span, span_under
from rules.errors import shorten

MOST_HEADINGS = 300  # The outermost are offered. Any other section can be selected.


def _parts(source: SourceRevision, selection: Span | None) -> dict[Span, str]:
    document = source.document
    outermost = sorted(document.headings, key=lambda heading: heading.level)[:MOST_HEADINGS]
    parts = {(0, len(document.text)): "The whole source"}
    for heading in sorted(outermost, key=lambda heading: heading.start):
        parts.setdefault(span_under(document, heading), shorten(document.title(heading), 70))
    if selection:
        words = " ".join(document.text[selection[0] : selection[1]][:200].split())
        parts = {selection: "", **parts} | {selection: f"Your selection: “{shorten(words, 30)}”"}
    return parts


class DraftForm(Form):
    """The button that is pressed says whether records or candidates are wanted."""

    part = forms.ChoiceField(label="From which part?", help_text="Or select words in the source.")
    pauses = forms.BooleanField(required=False, label="Stop after the contract, so that it can be corrected first")
    count = forms.TypedChoiceField(
        required=False,
        label="How many?",
        coerce=int,
        choices=[(count, count) for count in range(2, services.MAX_CANDIDATES + 1)],
        initial=services.USUAL_CANDIDATES,
    )

    def __init__(self, data: Any = None, files: Any = None, *, source: SourceRevision, selection: Span | None) -> None:
        super().__init__(data, files)
        parts, self.source = _parts(source, selection), source
        self.spans = {f"{start}-{end}": (start, end) for start, end in parts}
        self.fields["part"].choices = [  # type: ignore[attr-defined]
            (key, f"{parts[start, end]} ({end - start:,} characters)") for key, (start, end) in self.spans.items()
        ]

    def start(self, member: Member) -> Draft:
        typed, agreed = self.cleaned_data, self.data.get("destination", "")
        span = self.spans[typed["part"]]
        if "candidates" in self.data:
            return services.start_candidates(member, self.source, span, typed["count"] or 0, agreed=agreed)
        return services.start_draft(member, self.source, span, agreed=agreed, pauses=typed["pauses"])
