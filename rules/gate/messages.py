"""Requests and responses, each taken apart into named values so that one can be explained by the others."""

import json
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from email.parser import BytesParser
from email.policy import HTTP
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from rules.gate.pages import Page

PATH, QUERY, HEADER, BODY = "path", "query", "header", "body"
FORM, MULTIPART, JSON = "application/x-www-form-urlencoded", "multipart/form-data", "application/json"
MAX_BODY_BYTES = 20_000_000
# The bulk lane's client writes these itself, or has no use for them.
_BROWSERS_OWN = re.compile(
    "sec-.*|accept-.*|if-.*|content-(type|length)|cookie|origin|referer|host|connection|user-agent|cache-control|pragma"
    "|upgrade-insecure-requests|priority|dnt"
)

Pairs = list[tuple[str, str]]


class Unrecordable(Exception):
    pass


@dataclass(frozen=True)
class Request:
    """In a JSON body, a name is the JSON of the keys that lead to a value, and a value is its JSON."""

    method: str
    encoding: str
    navigates: bool
    fields: dict[str, Pairs]  # By place. A path's parts are named by their number.

    @property
    def is_read(self) -> bool:
        """A script asked for something, and changed nothing."""
        return self.method == "GET" and not self.navigates

    @property
    def path(self) -> str:
        parts = sorted(self.fields[PATH], key=lambda pair: int(pair[0]))
        return "/" + "/".join(quote(part, safe="@:,;=+") for _, part in parts)

    @property
    def target(self) -> str:
        return f"{self.path}?{urlencode(self.fields[QUERY])}" if self.fields[QUERY] else self.path

    def content(self) -> tuple[str, bytes | None]:
        pairs = self.fields[BODY]
        if not self.encoding:
            return "", None
        if self.encoding.endswith("json"):
            return self.encoding, _write_json(pairs).encode()
        if self.navigates or self.encoding == MULTIPART:  # As a browser does.
            pairs = [(name, re.sub("\r\n?|\n", "\r\n", value)) for name, value in pairs]
        if self.encoding == FORM:
            return FORM, urlencode(pairs).encode()
        boundary = secrets.token_hex(16)
        parts = (
            f'--{boundary}\r\nContent-Disposition: form-data; name="{quote(name, safe=" []:$")}"\r\n\r\n{value}\r\n'
            for name, value in pairs
        )
        return f"{MULTIPART}; boundary={boundary}", f"{''.join(parts)}--{boundary}--\r\n".encode()


@dataclass(frozen=True)
class Response:
    url: str
    status: int
    headers: dict[str, str]  # Names in lower case.
    body: bytes = field(repr=False)
    navigates: bool = False

    @cached_property
    def text(self) -> str:
        charset = re.search(r"charset=\"?([\w-]+)", self.headers.get("content-type", ""))
        try:
            return self.body.decode(charset[1] if charset else "utf-8", errors="replace")
        except LookupError:
            return self.body.decode(errors="replace")

    @cached_property
    def page(self) -> Page | None:
        return Page(self.text, self.url) if "html" in self.headers.get("content-type", "") else None

    @cached_property
    def data(self) -> dict[str, str]:
        """The values of a JSON answer by name, with text unquoted and null blank."""
        try:
            pairs = _read_json(self.text) if "json" in self.headers.get("content-type", "") else []
        except Unrecordable:
            return {}
        return {name: unquoted(value) for name, value in pairs if value not in ("[]", "{}")}


def unquoted(value: str) -> str:
    return json.loads(value) if value.startswith('"') else "" if value == "null" else value


def url_fields(url: str) -> dict[str, Pairs]:
    parts = urlsplit(url)
    return {
        PATH: [(str(number), unquote(part)) for number, part in enumerate(parts.path.split("/")[1:])],
        QUERY: parse_qsl(parts.query, keep_blank_values=True),
    }


def read_request(method: str, url: str, headers: dict[str, str], body: bytes, navigates: bool) -> Request:
    headers = {name.lower(): value for name, value in headers.items()}
    content_type = headers.get("content-type", "")
    encoding = content_type.partition(";")[0].strip().lower()
    if encoding.endswith("json") and body:
        pairs = _read_json(body.decode(errors="replace"))
    elif encoding in (FORM, MULTIPART):
        pairs = _read_parts(content_type, body) if encoding == MULTIPART else _read_form(body)
        pairs = [(name, value.replace("\r\n", "\n")) for name, value in pairs]
    elif body:
        raise Unrecordable(f"its body is {encoding or 'of no stated type'}, and only forms and JSON can be recorded")
    else:
        encoding, pairs = "", []
    own = sorted(pair for pair in headers.items() if not _BROWSERS_OWN.fullmatch(pair[0]))
    return Request(method, encoding, navigates, url_fields(url) | {HEADER: own, BODY: pairs})


def _read_form(body: bytes) -> Pairs:
    return parse_qsl(body.decode(errors="replace"), keep_blank_values=True)


def _read_parts(content_type: str, body: bytes) -> Pairs:
    message = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    pairs = []
    for part in message.iter_parts():
        if part.get_filename():
            raise Unrecordable("it uploads a file")
        if part.get_filename() is None:
            name, content = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
            pairs.append((unquote(str(name)), content.decode(errors="replace") if isinstance(content, bytes) else ""))
    return pairs


def number_text(number: Decimal) -> str:
    """One spelling for each number, as a script would send it."""
    if abs(number.adjusted()) > 100:
        return str(number)
    digits = format(number, "f")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _read_json(text: str) -> Pairs:
    try:
        return list(_flatten(json.loads(text, parse_float=Decimal, parse_int=Decimal), ()))
    except (ValueError, RecursionError):
        raise Unrecordable("its body is not the JSON that it is said to be") from None


def _flatten(value: Any, keys: tuple[str | int, ...]) -> Iterator[tuple[str, str]]:
    name = json.dumps(keys, ensure_ascii=False)
    if isinstance(value, dict | list):
        if not value or isinstance(value, list):  # A list is named even when full, so that an empty one is no surprise.
            yield name, "{}" if isinstance(value, dict) else "[]"
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(inner, (*keys, key))
    else:
        yield name, number_text(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)


def _write_json(pairs: Pairs) -> str:
    top: dict[Any, Any] = {}
    for name, value in sorted(pairs, key=lambda pair: pair[1] not in ("[]", "{}")):
        keys: list[str | int] = ["", *json.loads(name)]
        *way, last = keys
        holder = top
        for key in way:
            if not isinstance(holder.get(key), dict):
                holder[key] = {}
            holder = holder[key]
        if not isinstance(holder.get(last), dict):
            holder[last] = value
    return _joined(top.get("", "{}"))


def _joined(tree: Any) -> str:
    if isinstance(tree, str):
        return tree
    if all(isinstance(key, int) for key in tree):
        return f"[{','.join(_joined(tree[key]) for key in sorted(tree))}]"
    return f"{{{','.join(f'{json.dumps(key)}:{_joined(inner)}' for key, inner in tree.items())}}}"
