"""`pull`: a release, verified before it is saved."""

import os
import secrets
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from oracle_review.cli.arguments import between
from oracle_review.cli.json_output import print_json
from oracle_review.cli.remote_server import Server, add_server_arguments
from oracle_review.cli.terminal import Terminal
from rules.errors import InputError, within
from rules.oracle.files import Zip
from rules.oracle.opening import Pin, read_oracle


def pull_arguments(command: ArgumentParser) -> None:
    add_server_arguments(command)
    command.add_argument(
        "--release",
        type=between(int, 1, 2**53),
        metavar="N",
        help="by default the latest that is not withdrawn, or with --hash the latest of that content",
    )
    command.add_argument("--out", type=Path, default=Path(), metavar="PATH", help="a file, or a folder for SLUG-N.zip")
    pin = command.add_argument_group("pinning it", "As for check. A release that does not meet the pin is not saved.")
    pin.add_argument("--hash", default="", help="the oracle's hash")
    pin.add_argument("--key", action="append", default=[], help="the installation's public key; may be repeated")
    pin.add_argument("--oracle-id", default="", metavar="ID", help="with --key: the oracle's identity")
    pin.add_argument("--min-sequence", type=int, metavar="N", help="with --key: the oldest release to accept")


def _latest(server: Server, pin: Pin) -> int:
    wanted = {"hash": f"sha256:{pin.hash.lower().removeprefix('sha256:')}"} if pin.hash else {}
    for standing in ({"withdrawn": "false"}, {}):  # Of one that is withdrawn, the server will say so.
        if found := server.get("releases/", page_size=1, **wanted, **standing)["results"]:
            return int(found[0]["sequence"])
    if pin.hash:
        raise InputError(f"the pin does not match: no release of this oracle has the hash {pin.hash}")
    raise InputError(f"this oracle has no release yet; a lead or engineer makes one at {server.page('releases/')}")


def _save(path: Path, content: bytes) -> None:
    """Whatever happens, the path holds all of the old file or all of the new."""
    temporary = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"the release cannot be written: {error.strerror}", str(path)) from None


def pull(arguments: Namespace) -> int:
    pin = Pin(arguments.hash, arguments.key, arguments.oracle_id, arguments.min_sequence)
    if arguments.out.exists() and not (arguments.out.is_file() or arguments.out.is_dir()):
        raise InputError("this is neither a file nor a folder", "--out", str(arguments.out))
    server = Server(arguments)
    sequence = arguments.release or _latest(server, pin)
    with within(f"release {sequence}"):
        content = server.fetch(f"releases/{sequence}/download/")
        oracle, release = read_oracle(Zip(content))
        if release is None or (release.oracle_id, release.sequence) != (server.oracle_id, sequence):
            raise InputError("what the server sent is not the release that was asked for")
        pin.verify(oracle, release)
    path = arguments.out / f"{oracle.slug}-{sequence}.zip" if arguments.out.is_dir() else arguments.out
    _save(path, content)
    if arguments.json:
        identity = {"id": release.oracle_id, "slug": oracle.slug, "sequence": sequence, "name": release.name}
        print_json({"file": str(path), **identity, "hash": oracle.hash, "key": release.key, "pinned_by": pin.kinds})
        return 0
    out, pinned = Terminal(sys.stdout), " and ".join(pin.kinds)
    out.line(f"Saved release {sequence} of {oracle.slug} as ", (str(path), "bold"))
    out.labelled([("hash", oracle.hash), ("signed by", release.key)])
    out.labelled([("pin", f"met, by {pinned}" if pinned else "none was given: it is whole, but anyone can sign one")])
    return 0
