"""`convert`, which makes a draft folder from another tool's tests."""

import json
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from oracle_review.cli.arguments import add_json_argument
from oracle_review.cli.terminal import Terminal
from rules.dmn.xml_reading import read_file
from rules.errors import within
from rules.exchange.drafts import FILE_NAME, Draft, write_draft
from rules.exchange.openfisca import convert_openfisca
from rules.exchange.tck import convert_tck
from rules.wording import counted


def convert_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "file", type=Path, metavar="FILE", help="OpenFisca YAML tests, or a DMN TCK test file with its model beside it"
    )
    command.add_argument("--out", type=Path, metavar="DIR", required=True, help="the folder to write the draft in")
    add_json_argument(command)


def _converted(path: Path) -> Draft:
    with within(str(path)):
        content = read_file(path)
    is_xml = content.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<")
    if is_xml or path.suffix.lower() in (".xml", ".dmn"):
        return convert_tck(path)
    return convert_openfisca(str(path), content)


def convert(arguments: Namespace) -> int:
    draft = _converted(arguments.file)
    oracle = write_draft(draft, arguments.out)
    if arguments.json:
        result = {
            "folder": str(arguments.out),
            "hash": oracle.hash,
            "cases": len(oracle.records),
            "model": draft.model and str(draft.model),
            "dropped": draft.dropped,
            "notes": draft.notes,
        }
        print(json.dumps(result))
        return 0
    terminal = Terminal(sys.stdout)
    terminal.line(f"Wrote {counted(len(oracle.records), 'case')} to {arguments.out / FILE_NAME}, as a draft.")
    for heading, lines in (("dropped: ", draft.dropped), ("note: ", draft.notes)):
        for line in lines:
            terminal.line((heading, "yellow"), line)
    words = ["oracle-review", "check", str(arguments.out), str(draft.model or "CANDIDATE"), "--draft"]
    terminal.line(("Next: ", "dim"), shlex.join(words))
    return 0
