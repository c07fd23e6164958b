from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from oracle_review.accounts.models import User
from oracle_review.web.pages import Form


class AccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "It appears beside your reviews. Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = "At least 10 characters."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class TokenForm(Form):
    name = forms.CharField(max_length=100, label="What will use it?")
