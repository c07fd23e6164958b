"""Telling a full disk or a lost database from a fault of ours."""

import errno
import sqlite3
import sys
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from oracle_review.logs import causes_of


class Outage(NamedTuple):
    status: int
    heading: str
    advice: str


FULL_DISK = Outage(507, "The server's disk is full", "Tell whoever runs it, and try again once there is room.")
NO_DATABASE = Outage(503, "The database is not answering", "Try again in a minute, or tell whoever runs the server.")
_OUR_FAULT = Outage(500, "Something went wrong", "The server's log says where.")
_POSTGRESQL_DISK_FULL = "53100"


def outage_behind(error: BaseException | None) -> Outage | None:
    """Rolling back may fail in its turn, so what led up to the error counts too."""
    chain = causes_of(error)
    for each in chain:
        if (
            getattr(each, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            or getattr(each, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            or getattr(each, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        ):
            return FULL_DISK
    return NO_DATABASE if any(isinstance(each, OperationalError | InterfaceError) for each in chain) else None


def server_error(request: HttpRequest) -> HttpResponse:
    """It is drawn without the request, whose account and navigation would need the database."""
    outage = outage_behind(sys.exception()) or _OUR_FAULT
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": f"{outage.heading}. {outage.advice}"}, status=outage.status)
    return HttpResponse(render_to_string("500.html", {"outage": outage}), status=outage.status)
