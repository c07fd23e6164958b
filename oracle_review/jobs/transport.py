"""The embedded broker: a folder with a file for each message.

Kombu's own filesystem transport lets a worker read a half-written message, and moves messages across file systems.
Here a message appears, and is taken, by a rename within one folder.
"""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        folder = Path(self.connection.client.transport_options["folder"]) / queue
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(".message"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(self._folder(queue).glob("*.message")):
            taken = path.with_suffix(".taken")
            try:
                content = path.rename(taken).read_bytes()
            except FileNotFoundError:
                continue  # Another worker was first.
            taken.unlink()
            with suppress(ValueError):  # Cut short by a power failure. The sweeper publishes its job again.
                return loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(list(self._folder(queue).glob("*.message")))

    def _purge(self, queue: str) -> int:
        paths = list(self._folder(queue).glob("*.message"))
        for path in paths:
            path.unlink(missing_ok=True)
        return len(paths)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "filesystem"
    polling_interval = 0.05

    def driver_version(self) -> str:
        return "1"
