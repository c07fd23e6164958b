"""The process that parses one file. Run with MODULE FUNCTION ARGUMENTS, and the file as standard input.

It writes a dot now and then to show that it is not stuck, then a line that says `done` or `refused`, then the result.
"""

import base64
import contextlib
import gc
import json
import os
import resource
import sys
import time
from functools import lru_cache
from importlib import import_module

from rules.documents import limits
from rules.documents.document import Document
from rules.errors import InputError


def still_working() -> None:
    _signal(int(time.monotonic()))


@lru_cache(maxsize=1)
def _signal(second: int) -> None:
    os.write(1, b".")


def _encoded(document: Document) -> bytes:
    limits.check_characters(len(document.text))
    boxes = [base64.b64encode(page).decode() for page in document.boxes]
    return json.dumps({"text": document.text, "structure": document.structure(), "boxes": boxes}).encode()


def main() -> None:
    # The limit on time also ends a reader whose parent was killed.
    caps = {
        resource.RLIMIT_DATA: limits.MAX_MEMORY_BYTES,
        resource.RLIMIT_CPU: limits.MAX_SECONDS,
        resource.RLIMIT_CORE: 0,
    }
    for kind, amount in caps.items():
        with contextlib.suppress(ValueError):  # A lower hard limit is already in force.
            resource.setrlimit(kind, (amount, amount))
    gc.set_threshold(100_000)  # Nearly every word is kept to the end, so frequent collections only cost time.
    module, function, arguments = sys.argv[1:]
    try:
        result = getattr(import_module(module), function)(sys.stdin.buffer.read(), *json.loads(arguments))
        reply = b"done\n" + (_encoded(result) if isinstance(result, Document) else result)
    except InputError as error:
        reply = b"refused\n" + json.dumps([(problem.cause, problem.place) for problem in error.problems]).encode()
    sys.stdout.buffer.write(reply)


if __name__ == "__main__":
    main()
