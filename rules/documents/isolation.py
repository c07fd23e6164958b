"""Files are parsed in a process of their own, so that one that crashes or hangs its parser harms nothing else."""

import base64
import json
import os
import selectors
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import replace
from typing import IO, Any

from rules.documents import limits
from rules.documents.document import Document
from rules.errors import InputError, Problem

_MEND = "open it, print it to a new PDF, and add that"
_TURNS = threading.BoundedSemaphore(4)  # Bounds the memory that all readers take together.


def read_apart(module: str, filename: str, content: bytes) -> Document:
    reply = json.loads(call_apart(module, "read", content, filename))
    boxes = tuple(map(base64.b64decode, reply["boxes"]))
    return replace(Document.from_structure(reply["text"], reply["structure"]), boxes=boxes)


def call_apart(module: str, function: str, content: bytes, *arguments: Any, advice: str = _MEND) -> bytes:
    """What `function(content, *arguments)` returns; `reader_process` has the protocol."""
    command = [sys.executable, "-P", "-m", "rules.documents.reader_process", module, function, json.dumps(arguments)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with _TURNS, tempfile.TemporaryFile() as given:
        given.write(content)
        given.seek(0)
        with subprocess.Popen(
            command, stdin=given, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
        ) as process:
            assert process.stdout is not None
            try:
                output = _gather(process.stdout, advice)
                status = process.wait()
            finally:
                process.kill()
    outcome, _, body = output.lstrip(b".").partition(b"\n")
    if status == 0 and outcome == b"done":
        return body
    if status == 0 and outcome == b"refused":
        raise InputError(Problem(cause, tuple(place)) for cause, place in json.loads(body))
    memory = f"{limits.MAX_MEMORY_BYTES // 2**30} GiB"
    raise InputError(f"the file is damaged, or too complex to read within the limit of {memory}; {advice}")


def _gather(pipe: IO[bytes], advice: str) -> bytes:
    chunks: list[bytes] = []
    deadline = time.monotonic() + limits.MAX_SECONDS
    with selectors.DefaultSelector() as selector:
        selector.register(pipe, selectors.EVENT_READ)
        while (left := deadline - time.monotonic()) > 0 and selector.select(min(left, limits.MAX_QUIET_SECONDS)):
            if not (chunk := os.read(pipe.fileno(), 1 << 20)):
                return b"".join(chunks)
            chunks.append(chunk)
    allowed = f"{limits.MAX_SECONDS} s, or {limits.MAX_QUIET_SECONDS} s with no progress"
    raise InputError(f"the file takes too long to read, past the limit of {allowed}; split it into parts, or {advice}")
