"""The operator's allow-lists. Nothing that a member types is ever taken as a program or a host."""

import json
import shlex
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from rules.candidates.forms.command import split
from rules.candidates.forms.endpoint import origin, shown
from rules.errors import InputError, quoted, within

FILE = "{file}"


def _by_name(text: str, variable: str, example: str) -> dict[str, str]:
    try:
        entries = json.loads(text.strip() or "{}")
    except ValueError:
        entries = None
    if not isinstance(entries, dict) or not all(0 < len(k) <= 200 and isinstance(v, str) for k, v in entries.items()):
        raise InputError(f"expected a JSON object such as {example}", variable)
    return entries


def pythons() -> dict[str, str]:
    return _by_name(settings.PYTHONS, "ORACLE_REVIEW_PYTHONS", '{"science": "/opt/science/bin/python"}')


def commands() -> dict[str, str]:
    variable = "ORACLE_REVIEW_COMMANDS"
    lines = _by_name(settings.COMMANDS, variable, '{"ruby": "ruby {file}"}')
    for name, line in lines.items():
        with within(variable, name):
            split(line)
    return lines


def applications() -> dict[str, str]:
    variable = "ORACLE_REVIEW_APPLICATIONS"
    files = _by_name(settings.APPLICATIONS, variable, '{"shop": "/srv/shop/application.yaml"}')
    for name, file in files.items():
        if not Path(file).is_absolute():
            raise InputError("write the path of its file in full", variable, name)
    return files


def hosts() -> dict[tuple[str, str, int], str]:
    """Each address as the operator wrote it, by its scheme, host and port."""
    addresses = settings.ENDPOINTS.split()
    with within("ORACLE_REVIEW_HOSTS"):
        found = {origin(address): address for address in addresses}
        for address in addresses:
            if urlsplit(address)[2:] not in (("", "", ""), ("/", "", "")):
                raise InputError("give only the scheme, host and port, with spaces between addresses", shown(address))
    return found


def check_settings() -> None:
    pythons(), commands(), hosts(), applications()


def _listed(name: str, entries: dict[str, str], noun: str, place: str) -> str:
    if name not in entries:
        allowed = ", ".join(entries) or "none"
        raise InputError(f"{quoted(name)} is not {noun} that the operator allows; allowed: {allowed}", place)
    return entries[name]


def python(name: str) -> str:
    return _listed(name, pythons(), "a Python environment", "environment")


def command(name: str) -> str:
    return _listed(name, commands(), "a command", "command")


def application(name: str) -> str:
    return _listed(name, applications(), "an application", "application")


def command_with(name: str, filename: str) -> str:
    """The file's name stays within its word, and cannot be taken for an option."""
    return shlex.join(word.replace(FILE, f"./{filename}") for word in split(command(name)))


def endpoint(url: str) -> str:
    """The address to call: the operator's own scheme, credentials, host and port, with this one's path."""
    with within("url"):
        wanted, listed = origin(url), hosts()
        if shown(url) != url:
            raise InputError("leave out the credentials, which would be stored; the operator can add them to the host")
        if wanted not in listed:
            allowed = ", ".join(map(shown, listed.values())) or "none"
            raise InputError(f"this is not a host that the operator allows; allowed: {allowed}")
    parts = urlsplit(url)
    return urlsplit(listed[wanted])._replace(path=parts.path, query=parts.query).geturl()
