"""The exports that keep records as we store them: the release, and JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from rules.batching import batched
from rules.canonical import canonical_bytes
from rules.contract.values import values_to_data
from rules.exchange.export import Account, Contents, Settings, Subject
from rules.oracle.periods import periods_to_data
from rules.oracle.records import Case
from rules.oracle.release import MANIFEST
from rules.oracle.rulebook import Rulebook
from rules.oracle.snapshot import RECORDS

BATCH = 1_000
decode = msgspec.json.Decoder(dict[str, Any]).decode


def typical_cases(rulebook: Rulebook) -> dict[str, dict[str, Any]]:
    inputs = rulebook.contract.inputs
    return {name: values_to_data(inputs, entry.given) for name, entry in rulebook.definitions.items() if entry.given}


def write_release(subject: Subject, settings: Settings, account: Account) -> Contents:
    files = subject.stored()
    account.carried = files[RECORDS].count(b"\n")
    if MANIFEST not in files:
        account.notes.append("It is not signed and lists no approvals, so `check` needs --draft.")
    return {name: [content] for name, content in files.items()}


def write_json_lines(subject: Subject, settings: Settings, account: Account) -> Contents:
    typical = typical_cases(subject.rulebook)

    def filled(line: bytes) -> bytes:
        if b'"like":' in line and (data := decode(line))["kind"] == Case.kind and "like" in data:
            return canonical_bytes(data | {"given": typical[data["like"]] | data.get("given", {})})
        return line

    def pieces() -> Iterator[bytes]:
        for lines in batched(map(filled, subject.lines()) if typical else subject.lines(), BATCH):
            account.carried += len(lines)
            text = b"\n".join([*lines, b""])
            # Some readers take these for the end of a line.
            for mark in () if text.isascii() else "\x85\u2028\u2029":
                text = text.replace(mark.encode(), json.dumps(mark)[1:-1].encode())
            yield text

    contract = subject.rulebook.contract.to_data()
    contract |= {"periods": periods} if (periods := periods_to_data(subject.rulebook.periods)) else {}
    return {RECORDS: pieces(), "contract.json": [(json.dumps(contract, indent=1, ensure_ascii=False) + "\n").encode()]}
