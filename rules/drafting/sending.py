"""One request through the `openai` client, held to one host, one deadline and a limit on size."""

import asyncio
import re
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import httpx2
import openai

from rules.drafting.endpoint import KEY, MODEL, TIMEOUT, URL, Endpoint
from rules.drafting.faults import ModelFault
from rules.errors import shorten
from rules.version import __version__
from rules.wording import escaped

MAX_REPLY_BYTES = 1_000_000
RETRIES = 3
_NO_QUOTA = re.compile(r"insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)")
_KEPT_HEADERS = ("content-length", "x-stainless-raw-response")  # The client reads the second back.


class Refusal(Exception):
    """The endpoint found fault with the request itself, so a plainer one may do."""

    def __init__(self, status: int, words: str) -> None:
        self.status, self.words = status, words
        super().__init__(f"status {status}: {words}")


class _Unreadable(openai.OpenAIError):
    """The client lets its own kind of error through without trying again."""


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, Any]:
        """The usual ones take in OPENAI_* variables, which were meant for some other endpoint."""
        return {"Content-Type": "application/json"}


class _Capped(httpx2.AsyncByteStream):
    def __init__(self, stream: Any) -> None:
        self.stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self.stream:
            size += len(chunk)
            if size > MAX_REPLY_BYTES:
                raise _Unreadable(f"it is larger than the limit of {MAX_REPLY_BYTES // 10**6} MB")
            yield chunk

    async def aclose(self) -> None:
        await self.stream.aclose()


def send(endpoint: Endpoint, request: dict[str, Any], tick: Callable[[], object]) -> bytes:
    """The reply's body. The request has a thread of its own, so that `tick` can cancel it and close its connection."""
    tick()
    call = _Call(endpoint)
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(asyncio.run, call.within_its_time(request))
        try:
            while not wait([outcome], timeout=1).done:
                tick()
        finally:
            call.is_cancelled.set()
    return outcome.result()


class _Call:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint, self.is_cancelled, self.last_status = endpoint, threading.Event(), 0

    async def within_its_time(self, request: dict[str, Any]) -> bytes:
        """The client's own time-out is for each read, so a reply that trickles would never meet it."""
        task, clock = asyncio.create_task(self._body(request)), asyncio.get_running_loop().time
        deadline = clock() + self.endpoint.timeout
        while clock() < deadline and not self.is_cancelled.is_set():
            if (await asyncio.wait([task], timeout=0.1))[0]:
                return task.result()
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        if self.last_status == 429:
            raise ModelFault("rate_limited", "try again later")
        raise ModelFault("timeout", f"no whole reply came in {self.endpoint.timeout:g} s; raise {TIMEOUT}")

    async def _body(self, request: dict[str, Any]) -> bytes:
        endpoint = self.endpoint
        try:
            connection = httpx2.AsyncClient(
                follow_redirects=False,
                trust_env=not endpoint.is_local,  # A proxy and its certificates, but never for this machine.
                event_hooks={"request": [self._only_our_headers], "response": [self._cap]},
            )
            async with _Client(
                base_url=endpoint.url,
                api_key="set-by-the-hook",
                timeout=httpx2.Timeout(None, connect=10),
                max_retries=RETRIES,
                http_client=connection,
            ) as client:
                reply = await client.chat.completions.with_raw_response.create(model=endpoint.model, **request)
                return bytes(reply.content)
        except _Unreadable as error:
            raise ModelFault("malformed", str(error)) from None
        except openai.APIStatusError as error:
            raise self._fault(error) from None
        except (openai.OpenAIError, httpx2.InvalidURL, OSError, ValueError, ImportError) as error:
            cause = self._words(str(error.__cause__ or "") or str(error))
            raise ModelFault("unreachable", f"{endpoint.host} ({cause}); check {URL}") from None

    async def _only_our_headers(self, request: httpx2.Request) -> None:
        """The client insists on a key, and would send a local server one that nobody set."""
        self.last_status = 0
        headers = {name: request.headers[name] for name in _KEPT_HEADERS if name in request.headers}
        headers |= dict.fromkeys(("content-type", "accept"), "application/json")
        headers |= {"host": request.url.netloc.decode(), "user-agent": f"oracle-review/{__version__}"}
        headers |= {"authorization": f"Bearer {self.endpoint.key}"} if self.endpoint.key else {}
        request.headers = httpx2.Headers(headers | {"accept-encoding": "identity"})

    async def _cap(self, response: httpx2.Response) -> None:
        self.last_status = response.status_code
        if response.headers.get("content-encoding", "identity").lower() != "identity":
            raise _Unreadable("it is compressed, which was not asked for")
        response.stream = _Capped(response.stream)
        if response.status_code == 429 and _NO_QUOTA.search((await response.aread()).decode(errors="replace")):
            response.headers["x-should-retry"] = "false"  # The client goes by the status alone.

    def _words(self, text: str) -> str:
        return escaped(shorten(" ".join(self.endpoint.without_key(text).split()), 300))

    def _fault(self, error: openai.APIStatusError) -> Exception:
        status, body = error.status_code, error.body
        said = [body.get(key) for key in ("message", "detail", "code")] if isinstance(body, dict) else [body]
        words = self._words("; ".join(str(each) for each in said if each and each != status) or "no reason given")
        if status in (401, 403):  # These often repeat part of the key.
            return ModelFault("not_allowed", f"status {status}; check {KEY}")
        if status < 400:
            return ModelFault("rejected", f"it redirects elsewhere, which is never followed; correct {URL}")
        if status == 402 or (status == 429 and _NO_QUOTA.search(error.response.text)):
            return ModelFault("no_quota", f"waiting will not help ({words})")
        if status == 429:
            return ModelFault("rate_limited", f"try again later ({words})")
        if error.code == "content_filter":
            return ModelFault("refused", words)
        if status in (400, 413, 415, 422) or (status >= 500 and ("response_format" in words or "schema" in words)):
            return Refusal(status, words)
        if status >= 500 or status in (408, 409):
            return ModelFault("server_error", f"status {status}: {words}")
        return ModelFault("rejected", f"status {status}: {words}; check {URL} and {MODEL}")
