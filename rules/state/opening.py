"""From a URL or a path to an open database."""

import re
from pathlib import Path
from urllib.parse import unquote

from rules.errors import InputError
from rules.state.database import Database
from rules.state.sqlite import SQLite

_URL = re.compile(r"([A-Za-z][A-Za-z0-9]+)(?:\+\w+)?://(.*)", re.DOTALL)
_SETTING = re.compile(r"password\s*=\s*([^&]*)", re.IGNORECASE)
_FORMS = "write postgresql://USER@HOST/NAME, sqlite:///FILE, or the path of a SQLite file"


def open_database(address: str | Path) -> Database:
    """Read-only, and as it stands at this moment. Close it soon: an open SQLite file keeps writers waiting."""
    if isinstance(address, Path):
        return SQLite(address)
    if found := _URL.fullmatch(address.strip()):
        scheme, rest = found[1].lower(), found[2]
        if scheme in ("postgres", "postgresql"):
            return _postgresql(rest)
        if scheme in ("sqlite", "sqlite3", "file"):
            return SQLite(_sqlite_path(rest, relative=scheme != "file"))
        raise InputError(f"{scheme} databases cannot be read; {_FORMS}")
    path = Path(address.removeprefix("sqlite:"))
    # What may be a mistyped URL is not repeated, since it may hold a password.
    if not address or (re.search(r":.*@|password", address, re.IGNORECASE) and not path.is_file()):
        raise InputError(f"this is neither a database's URL nor a file; {_FORMS}")
    return SQLite(path)


def _sqlite_path(rest: str, *, relative: bool) -> Path:
    """Three slashes start a relative path and four an absolute one, but people often write three for either."""
    if re.match(r"[^/]*:[^/]*@", rest):
        raise InputError(f"a SQLite file has no user or password; {_FORMS}")
    spellings = [rest, unquote(rest.partition("?")[0])]
    readings = [*(written.removeprefix("/") for written in spellings if relative), *spellings]
    return next((Path(reading) for reading in readings if Path(reading).is_file()), Path(readings[0]))


def _postgresql(rest: str) -> Database:
    from rules.state.postgresql import PostgreSQL  # psycopg takes a tenth of a second to import.

    address = _SETTING.sub("", rest)
    account, _, place = address.rpartition("@")
    user, _, password = account.partition(":")
    if re.search("[@/]", password):  # libpq would take part of it for the host, and print it.
        raise InputError("in the URL's password, write @ as %40 and / as %2F")
    if not account and re.match(r"[^/?\[]*:[^/?,]*[^\d/?,]", place):
        raise InputError(f"the URL's port is not a number; {_FORMS}")
    secrets = [form for secret in (password, *_SETTING.findall(rest)) if secret for form in (secret, unquote(secret))]
    label = f"postgresql://{user}{'@' * bool(user)}{place.partition('?')[0]}"
    return PostgreSQL(f"postgresql://{rest}", label, secrets)
