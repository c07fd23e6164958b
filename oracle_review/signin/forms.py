from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm
from django.http import HttpRequest

from oracle_review.accounts.forms import AccountForm
from oracle_review.accounts.models import User
from oracle_review.accounts.views import signed_in
from oracle_review.signin.attempts import trying_a_password
from oracle_review.web.pages import Form, errors_into


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if not self.errors:
            assert self.request is not None
            with errors_into(self), trying_a_password(self.request, self.cleaned_data["username"]):
                super().clean()
        return self.cleaned_data


class NewPasswordForm(SetPasswordForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = "At least 10 characters."
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""


class ConfirmingForm(Form):
    """Whoever finds a browser signed in must not be able to keep the account."""

    password = forms.CharField(
        label="Your present password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    request: HttpRequest

    @classmethod
    def from_request(cls, request: HttpRequest, **options: Any) -> Any:
        form = super().from_request(request, **options)
        form.request = request
        return form

    def clean_password(self) -> None:
        user = signed_in(self.request)
        with errors_into(self), trying_a_password(self.request, user.username):
            if not User.objects.get(pk=user.pk).check_password(self.cleaned_data["password"]):
                raise forms.ValidationError("That is not your password.")


class ChangePasswordForm(ConfirmingForm, NewPasswordForm):
    field_order = ["password"]

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(user, *args)


class AddressForm(ConfirmingForm):
    field_order = ["address"]

    address = forms.EmailField(
        required=False, max_length=254, label="Email address", help_text="Clear it to have none."
    )


class ForgottenForm(Form):
    name = forms.CharField(max_length=254, label="Username or email address")


class NameForm(forms.ModelForm):
    class Meta(AccountForm.Meta):
        """The same username as in any new account, with no password."""
