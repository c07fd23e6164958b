"""Hosts a candidate that one of our own modules interprets, such as a query or a decision model.

Run as: engine_host.py MODULE. The module's `load(setup)` gives `(answer, runtime)`, and `answer(given)` gives a reply.
The protocol is described in `rules.candidates.process`.
"""

import importlib
import importlib.util
import json
import os
import sys
from collections.abc import Callable
from typing import Any


def import_rules() -> None:
    """By its own path, since the folder around it may not be readable."""
    folder = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    spec = importlib.util.spec_from_file_location("rules", os.path.join(folder, "__init__.py"))
    assert spec is not None and spec.loader is not None
    sys.modules["rules"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["rules"])


def explain(error: Exception) -> str:
    return str(error) if type(error).__name__ == "InputError" else f"{type(error).__name__}: {error}".rstrip(": ")


def reply(answer: Callable[[dict[str, Any]], dict[str, Any]], given: dict[str, Any]) -> str:
    try:
        return json.dumps(answer(given))
    except Exception as error:
        return json.dumps({"error": explain(error)})


def main() -> None:
    with open(int(sys.argv[2]), encoding="utf-8") as requests, open(int(sys.argv[3]), "w", buffering=1) as replies:
        setup = json.loads(requests.readline())
        try:
            import_rules()
            answer, runtime = importlib.import_module(sys.argv[1]).load(setup)
        except Exception as error:
            replies.write(json.dumps({"error": explain(error)}) + "\n")
            return
        replies.write(json.dumps({"ready": runtime}) + "\n")
        for line in requests:
            for given in json.loads(line):
                replies.write(reply(answer, given) + "\n")


if __name__ == "__main__":
    main()
