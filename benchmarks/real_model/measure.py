"""Run `draft` on the examples against a real model that llama.cpp serves on loopback, and count what it yields.

It fails if any proposal that was kept is invalid. Whether one is also right is only counted.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from rules.drafting import endpoint
from rules.wording import counted

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
COMMAND = Path(sys.executable).with_name("oracle-review")
WAYS = {"against": "on the example's contract", "alone": "from the source alone"}
SUBJECTS = {"cohort": ("protocol.md", "any_evidence.py"), "screening": ("programme.md", "as_written.py")}


@contextmanager
def served(model: Path, threads: int, log: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = ["llama-server", "--model", model, "--host", "127.0.0.1", "--port", port, "--threads", threads]
    words += ["--ctx-size", 8192, "--parallel", 1, "--cache-ram", 0, "--offline"]
    words += ["--flash-attn", "off", "-ctk", "f32", "-ctv", "f32"]  # Quicker, in a build that lacks AVX.
    with log.open("wb") as stream, subprocess.Popen(list(map(str, words)), stdout=stream, stderr=stream) as server:
        try:
            deadline = time.monotonic() + 300
            while not is_healthy(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"llama-server did not start; see {log}")
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_healthy(port: int) -> bool:
    with suppress(OSError):
        connection = HTTPConnection("127.0.0.1", port, timeout=5)
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


def command(*words: object, statuses: tuple[int, ...]) -> Any:
    done = subprocess.run([COMMAND, *map(str, words), "--json"], capture_output=True, text=True)
    if done.returncode not in statuses or "Traceback" in done.stderr:
        sys.exit(f"{words[0]} ended with status {done.returncode}:\n{done.stderr}")
    return json.loads(done.stdout)


def refuse_invalid(folder: Path, source: Path, proposals: list[dict[str, Any]]) -> None:
    """By other means than screening: the folder is read afresh, and given the full audit."""
    audit, text = command("audit", folder, statuses=(0, 1, 3)), " ".join(source.read_text().split())
    flagged = {each["record"]["id"] for each in proposals if each["contradicts"]}
    quotes = [cited["quote"] for each in proposals for cited in each["record"]["cites"]]
    invalid = [quote for quote in quotes if quote not in text and quote.lstrip("0123456789. ") not in text]
    invalid += audit["vacuous"]
    invalid += [each["records"] for each in audit["contradictions"] if not flagged & set(each["records"])]
    if invalid:
        sys.exit(f"invalid proposals in {folder}: {invalid}")


def one_draft(name: str, folder: Path, against: bool, candidates: int) -> Counter[str]:
    example = EXAMPLES / name
    source, right = example / SUBJECTS[name][0], example / "candidates" / f"{SUBJECTS[name][1]}:decide"
    more = ["--against", example, "--candidates", candidates] if against else []
    result = command("draft", source, "--out", folder, *more, statuses=(0, 2, 3))
    folder.with_suffix(".json").write_text(json.dumps(result, indent=1))
    if "proposals" not in result:
        sys.exit(f"draft could not start: {result['errors']}")
    tally = Counter(f"kept: {each['record']['kind']}" for each in result["proposals"])
    tally += Counter(f"dropped: {each['reason']}" for each in result["dropped"])
    tally += Counter(f"fault: {each['step'].split()[0].lower()}, {each['kind']}" for each in result["faults"])
    tally["kept after repair"] = sum(each["repaired"] for each in result["proposals"])
    tally["flagged as contradicting"] = sum(bool(each["contradicts"]) for each in result["proposals"])
    tally["contracts"] = bool(result["contract"]) and not against
    if result["folder"]:
        refuse_invalid(folder, source, result["proposals"])
    if against and result["proposals"]:
        records = command("check", folder, right, "--draft", statuses=(0, 1, 3))["candidates"][0]["records"]
        tally += Counter(f"on the right candidate: {each['outcome']}" for each in records)
    for candidate in result["candidates"]:
        verdict = command("check", example, candidate, "--draft", statuses=(0, 1, 3))["verdict"]
        tally[f"candidate on the example's oracle: {verdict}"] += 1
    return +tally


def measure(arguments: Namespace, out: Path) -> int:
    """Gives the number of proposals that were kept."""
    kept = 0
    for way in arguments.ways:
        total = Counter[str]()
        for number in range(1, arguments.rounds + 1):
            for name in arguments.examples:
                total += one_draft(name, out / f"{name}-{way}-{number}", way == "against", arguments.candidates)
        print(f"\n{counted(arguments.rounds * len(arguments.examples), 'draft')}, {WAYS[way]}")
        for what, count in sorted(total.items()):
            print(f"{count:5}  {what}", flush=True)
        kept += sum(count for what, count in total.items() if what.startswith("kept: "))
    return kept


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a GGUF file")
    parser.add_argument("--rounds", type=int, default=2, help="drafts of each example, each way")
    parser.add_argument("--candidates", type=int, default=2, help="for each draft on an example's contract")
    parser.add_argument("--examples", nargs="+", choices=SUBJECTS, default=list(SUBJECTS))
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument("--threads", type=int, default=1)
    arguments, out = parser.parse_args(), Path(tempfile.mkdtemp(prefix="real-model-"))
    print(f"The drafts and the server's log stay in {out}", flush=True)
    with served(arguments.model, arguments.threads, out / "server.log") as url:
        settings = {endpoint.URL: url, endpoint.MODEL: arguments.model.stem, endpoint.KEY: ""}
        os.environ.update(settings | {endpoint.MAX_TOKENS: "1000", endpoint.TIMEOUT: "1800"})
        kept = measure(arguments, out)
    print(f"\n{counted(kept, 'proposal')} kept, and none is invalid." if kept else "\nNo proposal was kept.")


if __name__ == "__main__":
    main()
