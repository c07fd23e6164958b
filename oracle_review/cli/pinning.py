"""What `check` and `state gate` share: the oracle is held to a pin, and the verdict is written for CI."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from oracle_review.cli.opening import open_with_warnings
from rules.errors import InputError
from rules.oracle.contract import DECISION
from rules.oracle.opening import Pin, open_oracle
from rules.oracle.oracle import Oracle
from rules.oracle.release import MANIFEST, SIGNATURE, Release


def add_pinning_arguments(command: ArgumentParser) -> None:
    command.add_argument("--draft", action="store_true", help="allow a draft, treating every record as in force")
    command.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit XML report")
    command.add_argument("--strict", action="store_true", help="let nothing pass while a question is open")
    pin = command.add_argument_group("pinning a release", "Without a pin, the best verdict is incomplete.")
    pin.add_argument("--hash", default="", help="the oracle's hash")
    pin.add_argument(
        "--key", action="append", default=[], help="the installation's public key; may be repeated; needs the next two"
    )
    pin.add_argument("--oracle-id", default="", metavar="ID", help="the oracle's identity")
    pin.add_argument("--min-sequence", type=int, metavar="N", help="the oldest release to accept")
    pin.add_argument(
        "--baseline", type=Path, metavar="RELEASE", help="a copy that meets the pin, to name what changed in another"
    )


def open_pinned(arguments: Namespace, kind: str = DECISION) -> tuple[Oracle, Release | None, Pin]:
    pin = Pin(arguments.hash, arguments.key, arguments.oracle_id, arguments.min_sequence)
    baseline = _baseline(arguments.baseline, pin)
    oracle, release = open_with_warnings(arguments.oracle, kind)
    if any(pin.mismatches(oracle, release)):
        from rules.difference.tampering import refusal

        raise refusal(pin, (oracle, release), open_oracle(baseline, kind=None) if baseline else None)
    if release is None and not arguments.draft:
        unsigned = f" (if it was a release, {MANIFEST} and {SIGNATURE} were removed)" if pin.kinds else ""
        raise InputError(
            f"this is a draft, which nobody has approved{unsigned}; add --draft to check against it anyway",
            str(arguments.oracle),
        )
    if baseline:  # It is an answer key too, which no candidate may read.
        oracle = replace(oracle, paths=(*oracle.paths, baseline))
    return oracle, release, pin


def _baseline(path: Path | None, pin: Pin) -> Path | None:
    """It is read only once the pin has failed, so a pass costs no more with one."""
    if path and not pin.kinds:
        raise InputError("a baseline explains why a pin fails, so it needs --hash or --key too", "--baseline")
    if path and not os.path.exists(path):
        raise InputError("there is no such folder or file", "--baseline", str(path))
    return path and path.resolve()


@contextmanager
def refusals_written_to(junit: Path | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if junit:
            from rules.checking.junit import refusal_xml

            with suppress(InputError):
                write_junit(junit, refusal_xml(str(error)))
        raise


def write_junit(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"the JUnit report cannot be written: {error.strerror}", str(path)) from None
