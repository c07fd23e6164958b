"""What the commands that read an oracle share."""

import gc
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oracle_review.cli.arguments import add_json_argument
from oracle_review.cli.terminal import warn
from rules.oracle.contract import DECISION
from rules.oracle.opening import open_oracle
from rules.oracle.oracle import Oracle
from rules.oracle.release import Release


def add_oracle_arguments(command: ArgumentParser) -> None:
    command.add_argument("oracle", type=Path, metavar="ORACLE", help="a folder or a release")
    add_json_argument(command)


@contextmanager
def _kept_to_the_end() -> Iterator[list[object]]:
    """What a command reads is needed until it ends, so searching that for garbage, or freeing it, is wasted time."""
    kept: list[object] = []
    kept.append(kept)  # Only the collector could free a cycle, and it leaves alone what is frozen.
    gc.unfreeze()  # An earlier command's, where several run in one process.
    gc.disable()
    try:
        yield kept
    finally:
        gc.freeze()
        gc.enable()


def open_with_warnings(path: Path, kind: str | None = DECISION) -> tuple[Oracle, Release | None]:
    with _kept_to_the_end() as kept:
        oracle, release = open_oracle(path, kind)
        kept.append(oracle)
    for warning in oracle.warnings:
        warn(warning)
    return oracle, release
