from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from oracle_review.accounts.models import Scope, User
from oracle_review.web.pages import Form

USUAL_DAYS = 90


class AccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "It appears beside your reviews. Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = "At least 10 characters."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


def oracle_titles(user: User) -> dict[str, str]:
    rows = user.grants.order_by("oracle__title", "oracle").values_list("oracle", "oracle__title")
    return {str(oracle_id): title for oracle_id, title in rows}


def _days() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        required=False,
        label="It expires after",
        empty_value=USUAL_DAYS,  # type: ignore[arg-type]
        coerce=int,
        initial=USUAL_DAYS,
        choices=[(1, "A day"), (7, "A week"), (30, "30 days"), (USUAL_DAYS, "90 days"), (365, "A year")],
    )


class AgentTokenForm(Form):
    prefix = "agent"

    model = forms.CharField(
        max_length=100,
        label="Which model does the agent use?",
        help_text="What it proposes and submits carries this name. Audits warn if it wrote both code and answers.",
    )
    oracle = forms.ChoiceField(label="It works on")
    days = _days()

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["oracle"].choices = list(oracle_titles(user).items())  # type: ignore[attr-defined]
        self.fields["days"].label = "It has access for"

    def clean_model(self) -> str:
        name = " ".join(self.cleaned_data["model"].split())
        if not name.isprintable() or not any(letter.isalnum() for letter in name):
            raise forms.ValidationError("Give the model's name, in letters and digits.")
        return name


class TokenForm(Form):
    name = forms.CharField(max_length=100, label="What will use it?")
    oracles = forms.MultipleChoiceField(
        required=False,
        label="Keep it to these oracles",
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, it reaches all of yours, and those that you join later.",
    )
    scopes = forms.MultipleChoiceField(
        required=False,
        label="Besides reading, it may",
        initial=[Scope.PROPOSE, Scope.RUN],
        widget=forms.CheckboxSelectMultiple,
        choices=[
            (Scope.PROPOSE, "Propose: records, sources, imports, audits and suggestions"),
            (Scope.RUN, "Run: submit, run and compare candidates"),
        ],
        help_text="It can do only what your own roles allow.",
    )
    days = _days()

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["oracles"].choices = list(oracle_titles(user).items())  # type: ignore[attr-defined]

    def clean_oracles(self) -> list[str] | None:
        return list(self.cleaned_data["oracles"]) or None

    def clean(self) -> dict[str, Any]:
        """A script that posts only a name gets what the page offers by default."""
        if self.data.keys().isdisjoint(("scopes", "days")):
            self.cleaned_data["scopes"] = self.fields["scopes"].initial
        return self.cleaned_data
