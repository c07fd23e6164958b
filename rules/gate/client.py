"""HTTP with the application, and with nothing else."""

import contextlib
import http.client
import time
from email.utils import parsedate_to_datetime
from urllib.parse import quote, urljoin, urlsplit

from rules.gate.messages import HEADER, MAX_BODY_BYTES, Request, Response

REDIRECTS = (301, 302, 303, 307, 308)
_MAX_REDIRECTS = 10


class RequestFailed(Exception):
    pass


def origin_of(url: str) -> str:
    """With its port spelt out. It is blank for what is not a web address."""
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        return ""
    host = parts.hostname or ""
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port}" if host else ""


class Client:
    """One visitor, with their cookies."""

    def __init__(self, url: str, timeout: float) -> None:
        self.url, self.timeout = url, timeout
        self.cookies: dict[str, str] = {}
        self.requests = 0

    def knock(self) -> None:
        """Any answer will do."""
        self._once("GET", self.url + "/", {}, None, navigates=True)

    def get(self, path: str) -> Response:
        return self._follow("GET", self.url + path, {}, None, navigates=True)[1]

    def send(self, request: Request, referrer: str) -> tuple[int, Response]:
        """The first status, and the response after any redirects."""
        content_type, body = request.content()
        headers = dict(request.fields[HEADER]) | {"referer": referrer, "content-type": content_type}
        headers["origin"] = "" if request.method == "GET" else self.url
        headers = {name: value for name, value in headers.items() if value}
        return self._follow(request.method, self.url + request.target, headers, body, request.navigates)

    def _follow(
        self, method: str, url: str, headers: dict[str, str], body: bytes | None, navigates: bool
    ) -> tuple[int, Response]:
        first = 0
        for _ in range(_MAX_REDIRECTS):
            response = self._once(method, url, headers, body, navigates)
            first = first or response.status
            if response.status not in REDIRECTS or "location" not in response.headers:
                return first, response
            try:
                url = urljoin(url, response.headers["location"])
            except ValueError:
                raise RequestFailed("it redirected to something that is not an address") from None
            if response.status not in (307, 308):
                method, body = "GET", None
                headers = {name: value for name, value in headers.items() if name not in ("content-type", "origin")}
        raise RequestFailed(f"it redirected more than {_MAX_REDIRECTS} times")

    def _once(self, method: str, url: str, headers: dict[str, str], body: bytes | None, navigates: bool) -> Response:
        if origin_of(url) != origin_of(self.url):
            raise RequestFailed(f"it led away from the application, to {origin_of(url) or url}, which was not followed")
        parts = urlsplit(url)
        kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        if self.cookies:
            headers = headers | {"cookie": "; ".join(map("=".join, self.cookies.items()))}
        target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe="%/?&=+:@,;~!$'()*[]")
        self.requests += 1
        try:
            with contextlib.closing(kind(parts.hostname or "", parts.port, timeout=self.timeout)) as connection:
                connection.request(method, target, body, headers)
                with connection.getresponse() as answer:
                    content = self._read(answer)
        except TimeoutError:
            raise RequestFailed(f"there was no answer within {self.timeout:g} s") from None
        except ValueError:  # Its message would repeat the header, which may be a secret.
            raise RequestFailed("a header holds characters that cannot be sent") from None
        except (OSError, http.client.HTTPException) as error:
            raise RequestFailed(f"the connection failed ({getattr(error, 'strerror', None) or error})") from None
        for line in answer.headers.get_all("set-cookie", []):
            self._keep_cookie(line)
        return Response(
            url, answer.status, {key.lower(): value for key, value in answer.getheaders()}, content, navigates
        )

    def _read(self, answer: http.client.HTTPResponse) -> bytes:
        content, deadline = bytearray(), time.monotonic() + self.timeout
        while chunk := answer.read1(1 << 16):
            content += chunk
            if len(content) > MAX_BODY_BYTES:
                raise RequestFailed(f"the answer is larger than the limit of {MAX_BODY_BYTES // 10**6} MB")
            if time.monotonic() > deadline:
                raise TimeoutError
        return bytes(content)

    def _keep_cookie(self, line: str) -> None:
        (name, _, value), *rest = (part.strip().partition("=") for part in line.split(";"))
        options = {key.lower(): setting for key, _, setting in rest}
        self.cookies[name] = value
        with contextlib.suppress(ValueError, KeyError):
            if "max-age" in options:
                has_lapsed = int(options["max-age"]) <= 0
            else:
                has_lapsed = parsedate_to_datetime(options["expires"]).timestamp() < time.time()
            if has_lapsed:
                del self.cookies[name]
