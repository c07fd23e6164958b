"""`mcp`: the tools of a coding agent, over standard input and output."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from oracle_review.cli.remote_server import add_address_arguments
from rules.candidates.forms.own_files import is_common_ground
from rules.errors import quoted


def _project_folder(written: str) -> Path:
    """A client passes `~` as it is written, and may start this anywhere, so that `.` is a whole home folder."""
    folder = Path(os.path.realpath(os.path.expanduser(written)))
    if not written.strip() or not os.path.isdir(folder):
        raise ArgumentTypeError(f"there is no folder {quoted(written)}")
    if is_common_ground(folder) or Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(folder):
        raise ArgumentTypeError(f"{folder} holds much besides a project; give the project's own folder, in full")
    return folder


def mcp_arguments(command: ArgumentParser) -> None:
    add_address_arguments(command)
    command.add_argument(
        "--folder",
        type=_project_folder,
        metavar="PATH",
        help="let the agent submit a candidate in this folder by its path; otherwise no file is read",
    )


def mcp(arguments: Namespace) -> int:
    from oracle_review.cli.mcp_server import AgentServer  # The SDK is slow to import, and --help does not need it.

    AgentServer(arguments).run("stdio")
    return 0
