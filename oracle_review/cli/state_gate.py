"""`state gate`, which needs no server and imports no Django."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments
from oracle_review.cli.pinning import add_pinning_arguments, open_pinned, refusals_written_to, write_junit
from oracle_review.cli.running import answer_keys
from oracle_review.cli.state_gate_printing import print_gate
from oracle_review.cli.terminal import Terminal, warn
from oracle_review.cli.verdicts import STATUS
from rules.candidates.confinement.support import support
from rules.checking.check import standing_doubts
from rules.checking.strict import strict_doubts
from rules.errors import InputError, within
from rules.gate.application import Application, load_application, read_text
from rules.gate.chromium import Chromium
from rules.gate.gate import run_gate
from rules.gate.junit import junit_xml
from rules.gate.lane import BROWSER, LANES
from rules.gate.recording import MAX_BYTES
from rules.gate.report import Outcome
from rules.oracle.contract import STATE
from rules.oracle.stored.opened import stored_state


def gate_arguments(command: ArgumentParser) -> None:
    command.epilog = "Exit status: 0 it passes; 1 it fails; 2 a bad call, input, signature or pin; 3 incomplete."
    add_oracle_arguments(command)
    command.add_argument(
        "applications", nargs="+", type=Path, metavar="APPLICATION", help="a YAML file that says how to run one"
    )
    add_pinning_arguments(command)
    running = command.add_argument_group("running applications")
    running.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="SCENARIO",
        help="run only this, and what it needs; may be repeated; the best verdict is then incomplete",
    )
    either = running.add_mutually_exclusive_group()
    either.add_argument(
        "--browser-only", action="store_true", help="leave out the bulk lane; the best verdict is then incomplete"
    )
    either.add_argument(
        "--recording", type=Path, metavar="FILE", help="one that a server signed, in place of the browser lane"
    )
    running.add_argument(
        "--recording-key",
        action="append",
        default=[],
        metavar="KEY",
        help="the public key of the server that signed it (default: those of --key)",
    )
    running.add_argument(
        "--unconfined", action="store_true", help="let them reach any file, and the network; needed for a `url`"
    )


def gate(arguments: Namespace) -> int:
    with refusals_written_to(arguments.junit):
        outcome = _outcome(arguments)
    if arguments.junit:
        write_junit(arguments.junit, junit_xml(outcome))
    if arguments.json:
        print_json(outcome.to_data())
    else:
        print_gate(Terminal(sys.stdout), outcome)
    return STATUS[outcome.verdict]


def _outcome(arguments: Namespace) -> Outcome:
    oracle, release, pin = open_pinned(arguments, STATE)
    applications = [_application(path, arguments.unconfined) for path in arguments.applications]
    if why_not := "--unconfined was given" if arguments.unconfined else support().why_not:
        warning = f"applications are not confined, because {why_not}. They can read the gold, and do whatever you can."
        warn(warning)
    doubts = standing_doubts(release.standing if release else None, unpinned=release is not None and not pin.kinds)
    doubts += strict_doubts(oracle) if arguments.strict else []
    state, recording = stored_state(oracle), _recording(arguments.recording)
    pinned_keys = [*pin.keys, release.key] if pin.keys and release else []  # Its own may be one that they endorsed.
    with closing(Chromium()) as chromium:
        reports = [
            run_gate(
                state,
                application,
                lanes=[BROWSER] if arguments.browser_only else LANES,
                only=arguments.only,
                recording=recording,
                trusted_keys=arguments.recording_key or pinned_keys,
                hidden=answer_keys(oracle),
                doubts=doubts,
                chromium=chromium,
            )
            for application in applications
        ]
    return Outcome(oracle, release, pin, reports)


def _application(path: Path, unconfined: bool) -> Application:
    """Whoever writes the application may edit its file too. So only the command can let it out of confinement."""
    application = load_application(path)
    if unconfined:
        return replace(application, confined=False)
    if application.url or not application.confined:
        cause = "is reached at a `url`" if application.url else "has `confined: false`"
        raise InputError(
            f"it {cause}, so nothing would keep it from the gold; add --unconfined to allow that", str(path)
        )
    return application


def _recording(path: Path | None) -> Any:
    if path is None:
        return None
    with within(str(path)):
        try:
            return json.loads(read_text(path, MAX_BYTES)) or {}
        except (ValueError, RecursionError):
            raise InputError("this is not a recording, which is JSON") from None
