"""Finding and starting the browser, and keeping it on the application's own origin."""

import os
import shutil
import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from rules.errors import InputError
from rules.gate.client import origin_of

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

SETTING = "ORACLE_REVIEW_BROWSER"
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = ["--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--disable-gpu"]


class Chromium:
    """It starts when it is first needed, and serves any number of applications."""

    def __init__(self) -> None:
        self._open = ExitStack()
        self._browser: Browser | None = None

    def start(self) -> "Browser":
        if self._browser:
            return self._browser
        try:
            from playwright.sync_api import Error, sync_playwright
        except ImportError:
            raise InputError("the browser lane needs Playwright: install oracle-review[browser]") from None
        named = os.environ.get(SETTING)
        if named and not shutil.which(named):
            raise InputError(f"{named} is not a program that can be run", SETTING)
        playwright = self._open.enter_context(sync_playwright())
        programs = [named] if named else [*PROGRAMS, playwright.chromium.executable_path]
        if not (program := next(filter(None, map(shutil.which, programs)), None)):
            raise InputError(f"the browser lane needs Chromium or Chrome on the PATH, or named in {SETTING}")
        try:
            self._browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        except Error as error:
            raise InputError(f"{program} did not start: {error.message.splitlines()[0]}") from None
        self._open.callback(self._browser.close)
        return self._browser

    @contextmanager
    def page(self, url: str) -> Iterator["Page"]:
        """Routing requests would miss redirects and web sockets. So other origins get a proxy that never answers."""
        with socket.socket() as dead_end:
            dead_end.bind(("127.0.0.1", 0))
            context = self.start().new_context(
                proxy={"server": f"127.0.0.1:{dead_end.getsockname()[1]}", "bypass": f"<-loopback>,{origin_of(url)}"},
                service_workers="block",
                accept_downloads=False,
                locale="en-US",
                timezone_id="UTC",
                reduced_motion="reduce",
            )
            with closing(context):
                yield context.new_page()

    def close(self) -> None:
        self._open.close()
        self._browser = None
