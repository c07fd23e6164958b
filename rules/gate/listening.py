"""Noting each request that a page sends, with what the page could have known when it sent it."""

import base64
import contextlib
import time
from dataclasses import replace
from typing import Any

from playwright.sync_api import Error, Page
from playwright.sync_api import Request as BrowserRequest

from rules.gate.client import REDIRECTS, origin_of
from rules.gate.learning import Exchange, Sample
from rules.gate.messages import MAX_BODY_BYTES, Response, Unrecordable, read_request
from rules.gate.sources import Memory, Scene, masked

_KINDS = ("Document", "XHR", "Fetch")
_QUIET_SECONDS, _LONGEST_READ_SECONDS = 0.05, 3


class Listener:
    """Each response is held until its body is read, since a page that moves on takes its responses with it."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self.origin, self.memory = page, origin_of(url), Memory()
        self.sample: Sample | None = None
        self.scene = Scene({}, {}, "", (), {})
        self.requests, self.refused, self.errors = 0, list[str](), list[str]()
        self._waiting: dict[BrowserRequest, float] = {}
        self._events = 0
        self._session = page.context.new_cdp_session(page)
        self._frame = self._session.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
        self._session.on("Fetch.requestPaused", self._paused)
        patterns = [{"resourceType": kind, "requestStage": "Response"} for kind in _KINDS]
        self._session.send("Fetch.enable", {"patterns": patterns})
        page.on("request", self._started)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)

    def begin(self, sample: Sample, scene: Scene) -> None:
        self.sample, self.scene = sample, replace(scene, cookies=self.scene.cookies)

    def _started(self, request: BrowserRequest) -> None:
        if (origin := origin_of(request.url)) and origin != self.origin:
            self.refused.append(origin)
            if request.is_navigation_request() and request.frame == self.page.main_frame:
                self.errors.append(f"it led away from the application, to {origin}, which was not followed")
        elif request.resource_type.lower() in map(str.lower, _KINDS):
            self._waiting[request] = time.monotonic()
            self._events += 1

    def _ended(self, request: BrowserRequest) -> None:
        self._events += self._waiting.pop(request, None) is not None

    def _paused(self, event: dict[str, Any]) -> None:
        with contextlib.suppress(Error):  # The page has gone.
            try:
                if "responseStatusCode" in event and origin_of(event["request"]["url"]) == self.origin:
                    self._note(event)
            finally:
                self._session.send("Fetch.continueRequest", {"requestId": event["requestId"]})

    def _note(self, event: dict[str, Any]) -> None:
        sent, status, sample = event["request"], event["responseStatusCode"], self.sample
        navigates = event["resourceType"] == "Document" and event["frameId"] == self._frame
        headers = {each["name"].lower(): each["value"] for each in event.get("responseHeaders", [])}
        is_endless = "event-stream" in headers.get("content-type", "")
        self.requests += 1
        if sample and "redirectedRequestId" not in event and not is_endless:
            body = b"".join(base64.b64decode(each.get("bytes", "")) for each in sent.get("postDataEntries", []))
            try:
                request = read_request(sent["method"], sent["url"], sent["headers"], body, navigates)
                sample.exchanges.append(Exchange(request, status, replace(self.scene, history=self.memory.history)))
            except Unrecordable as error:
                sample.flaw = f"{sent['method']} {masked(sent['url'])}: {error}"
        if status >= 400 and (navigates or sent["method"] != "GET"):
            self.errors.append(f"{sent['method']} {masked(sent['url'])} was answered with status {status}")
        if status not in REDIRECTS and not is_endless:
            self.memory.add(Response(sent["url"], status, headers, self._body(event["requestId"]), navigates))
        cookies = self.page.context.cookies()
        self.scene = replace(self.scene, cookies={each["name"]: each["value"] for each in cookies})

    def _body(self, request_id: str) -> bytes:
        with contextlib.suppress(Error):
            read = self._session.send("Fetch.getResponseBody", {"requestId": request_id})
            return (base64.b64decode(read["body"]) if read["base64Encoded"] else read["body"].encode())[:MAX_BODY_BYTES]
        return b""

    @property
    def activity(self) -> int:
        return self._events

    def settle(self, since: int, timeout: float) -> None:
        """Wait until the page has had all that it asked for, and asks for no more. A poll may go on for ever."""
        deadline = time.monotonic() + timeout
        while since != self._events or self._is_waiting():
            since = self._events
            self.page.wait_for_timeout(_QUIET_SECONDS * 1000)
            if not self._is_waiting():
                self.page.wait_for_load_state()
                with contextlib.suppress(Error):  # Lets its scripts take their turn, unless it is leaving.
                    self.page.evaluate("new Promise(done => setTimeout(done))")
            if time.monotonic() > deadline:
                if self._is_waiting():
                    self.errors.append(f"there was no answer within {timeout:g} s")
                    self._waiting.clear()
                return

    def _is_waiting(self) -> bool:
        recent = time.monotonic() - _LONGEST_READ_SECONDS
        return any(
            each.method != "GET" or each.is_navigation_request() or start > recent
            for each, start in self._waiting.items()
        )
