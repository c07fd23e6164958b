"""What the commands that read an oracle share."""

import gc
import sys
from argparse import ArgumentParser
from pathlib import Path

from oracle_review.cli.terminal import Terminal
from rules.oracle.opening import open_oracle
from rules.oracle.oracle import Oracle
from rules.oracle.release import Release


def add_oracle_arguments(command: ArgumentParser) -> None:
    command.add_argument("oracle", type=Path, metavar="ORACLE", help="a folder or a release")
    command.add_argument("--json", action="store_true", help="print one JSON object")


def open_with_warnings(path: Path) -> tuple[Oracle, Release | None]:
    # What is read lives until the command ends, so searching it for garbage, now or later, is a waste.
    gc.unfreeze()
    gc.disable()
    try:
        oracle, release = open_oracle(path)
    finally:
        gc.freeze()
        gc.enable()
    for warning in oracle.warnings:
        Terminal(sys.stderr).line(("warning: ", "yellow"), warning)
    return oracle, release
