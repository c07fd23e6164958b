"""The reason, passages and origin that an import gives to all its rows."""

from typing import Any

from django import forms

from oracle_review.records.building.record_form import BASES, ORIGINS
from oracle_review.records.citing import CitingFields
from oracle_review.sources.models import SourceRevision
from oracle_review.web.pages import Form, text_area
from rules import shapes
from rules.canonical import present
from rules.errors import within


class GroundsForm(Form):
    because = forms.CharField(
        required=False, label="Reason", widget=text_area(), help_text="A row's own reason comes before this one."
    )
    basis = forms.ChoiceField(choices=BASES, required=False)
    origin_kind = forms.ChoiceField(
        choices=ORIGINS, initial="import", required=False, label="Who first gave the answers?"
    )
    origin_name = forms.CharField(required=False, max_length=200, label="Their name, if known")
    leave_out = forms.BooleanField(required=False, label="Leave out the rows that have problems")

    def __init__(self, data: Any = None, files: Any = None, *, sources: dict[str, SourceRevision]) -> None:
        super().__init__(data, files)
        self.citing = CitingFields(self, sources, [])

    def grounds(self) -> dict[str, Any]:
        typed = self.cleaned_data
        with within("because"):
            because = shapes.prose(typed["because"])
        origin = present(kind=typed["origin_kind"] or "import", name=typed["origin_name"])
        return present(because=because, cites=self.citing.read(), basis=typed["basis"], origin=origin)
