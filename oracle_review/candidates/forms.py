from typing import Any

from django import forms

from oracle_review.candidates import allowed, services
from oracle_review.candidates.models import Version
from oracle_review.oracles.access import Member
from oracle_review.web.pages import Form, read_upload
from rules.candidates.candidate import FILES
from rules.candidates.forms.endpoint import shown

_USUAL = ("file", "function", "name")


def submit_fields(member: Member, fields: dict[str, Any]) -> Version:
    """What the page or the API was sent, which name their fields alike."""
    upload = fields.get("file")
    filename, code = (upload.name, read_upload(upload)) if upload else ("", b"")
    keys = ("function", "name", "entry", "environment", "command", "url", "application")
    typed = {key: fields.get(key) or "" for key in keys}
    return services.submit(member, filename, code, bundled=False, **typed)


class CandidateForm(Form):
    """It offers only what the operator allows."""

    file = forms.FileField(required=False, help_text="Python, JavaScript, SQL or DMN, or a zip of several files.")
    function = forms.CharField(
        required=False,
        max_length=200,
        help_text="It gets the inputs by name, and returns the answer. SQL and DMN need none.",
    )
    name = forms.CharField(
        required=False, max_length=200, help_text="Optional. Use an existing candidate's name to add a version of it."
    )
    entry = forms.CharField(
        label="Entry point", required=False, max_length=1000, help_text="In a zip, the one to run, as pricing/rule.py."
    )
    environment = forms.CharField(label="Python environment", required=False)
    command = forms.CharField(required=False)
    url = forms.CharField(label="Endpoint", required=False, max_length=2000)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        commands = {
            name: f"{name} ({'runs the' if allowed.FILE in line else 'needs no'} file)"
            for name, line in allowed.commands().items()
        }
        self._offer("environment", "The server's own", {name: name for name in allowed.pythons()})
        self._offer("command", "None", commands)
        if hosts := allowed.hosts():
            self.fields[
                "url"
            ].help_text = f"In place of a file, an address at {' or '.join(map(shown, hosts.values()))}"
        else:
            self.fields["url"].widget = forms.HiddenInput()
        if not commands:
            self.fields["file"].widget.attrs["accept"] = ",".join([*FILES, ".zip"])

    def _offer(self, name: str, default: str, choices: dict[str, str]) -> None:
        """The service refuses anything else, in the same words as it does for the API."""
        self.fields[name].widget = (
            forms.Select(choices=[("", default), *choices.items()]) if choices else forms.HiddenInput()
        )

    def usual(self) -> list[forms.BoundField]:
        return [self[name] for name in _USUAL]

    def further(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in _USUAL]

    def needs_further(self) -> bool:
        return any(field.errors or field.value() for field in self.further())
