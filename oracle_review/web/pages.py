"""Helpers for views."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from oracle_review.web.refusals import Refused
from rules.errors import InputError, Problem

PAGE_SIZE = 50
T = TypeVar("T")


class Form(forms.Form):
    """Posted data, if there is any."""

    @classmethod
    def from_request(cls, request: HttpRequest, **options: Any) -> Any:
        posted = request.method == "POST"
        return cls(request.POST if posted else None, request.FILES if posted else None, **options)

    def is_sent(self, request: HttpRequest) -> bool:
        """Valid, and meant to be saved. A form that is only being redrawn shows no errors."""
        if self.is_valid() and not is_redraw(request):
            return True
        if is_redraw(request):
            self.errors.clear()
        return False


def is_htmx(request: HttpRequest) -> bool:
    """It asks for a part of a page."""
    return bool(getattr(request, "htmx", False))


def is_redraw(request: HttpRequest) -> bool:
    """A form that is posted only to be shown again: with a row more or less, or filled in from a draft."""
    return not request.POST.keys().isdisjoint(("add", "without", "redraw"))


def text_area(rows: int = 2, **attrs: str) -> forms.Textarea:
    return forms.Textarea({"rows": rows, **attrs})


@contextmanager
def errors_into(form: forms.BaseForm) -> Iterator[None]:
    """Show a refusal or bad input in the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))
    except InputError as error:
        for problem in error.problems:
            name, rest = _first_step(form, problem)
            form.add_error(name or None, str(rest))


def _first_step(form: forms.BaseForm, problem: Problem) -> tuple[str, Problem]:
    """The form's field that is named after the start of the problem's place, and the rest of the problem."""
    for length in (2, 1):
        name = "-".join(problem.place[:length])
        if name in form.fields and not form.fields[name].widget.is_hidden:
            return name, Problem(problem.cause, problem.place[length:])
    return "", problem


def form_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A form that is shown again after a POST was not accepted."""
    return render(
        request, template, context, status=422 if request.method == "POST" and not is_redraw(request) else 200
    )


def read_upload(upload: UploadedFile) -> bytes:
    if (upload.size or 0) > settings.MAX_UPLOAD_BYTES:
        raise InputError(
            f"the file is larger than the limit of {settings.MAX_UPLOAD_BYTES // 10**6} MB", upload.name or ""
        )
    return bytes(upload.read())


def download(content: bytes, filename: str, content_type: str = "application/octet-stream") -> HttpResponse:
    disposition = content_disposition_header(True, "".join(filter(str.isprintable, filename))) or "attachment"
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def paged(request: HttpRequest, items: Any) -> Page:
    return Paginator(items, PAGE_SIZE).get_page(request.GET.get("page"))


def once(request: HttpRequest, read: Callable[[Any], T], subject: Any) -> T:
    """What both a page and its frame need is read once."""
    known = vars(request).setdefault("_read_once", {})
    if (read, subject) not in known:
        known[read, subject] = read(subject)
    return cast(T, known[read, subject])


def posted_id(text: str) -> int:
    """Or 0, which is no row's."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else 0


def local_path(wanted: str, default: str = "/") -> str:
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else default


def next_url(request: HttpRequest, default: str = "/") -> str:
    return local_path(request.POST.get("next", ""), default)


def absolute_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def refusal_page(request: HttpRequest, error: Refused | InputError) -> HttpResponse:
    context = {"heading": "That could not be done", "reasons": str(error).split("\n")}
    return render(request, "refused.html", context, status=403 if isinstance(error, Refused) else 400)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    reasons = ["Nothing was saved. The page was opened under another sign-in: go back, reload it, and try again."]
    return render(request, "refused.html", {"heading": "This page had expired", "reasons": reasons}, status=403)
