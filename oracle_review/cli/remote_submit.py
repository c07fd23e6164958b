"""`submit`: a candidate, and its verdict."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from oracle_review.cli.arguments import between
from oracle_review.cli.json_output import print_json
from oracle_review.cli.offline import STATUS
from oracle_review.cli.remote_packing import submission_of
from oracle_review.cli.remote_printing import ReportPrinter
from oracle_review.cli.remote_server import Server, add_server_arguments, add_waiting_argument
from oracle_review.cli.terminal import Terminal, warn
from rules.checking.check import worst
from rules.checking.summary import some_of
from rules.errors import InputError
from rules.wording import counted


def submit_arguments(command: ArgumentParser) -> None:
    forms = "rule.py:function, package.module:function, rule.js:function, rule.sql, rule.dmn or a URL"
    command.add_argument("candidate", nargs="?", default="", metavar="CANDIDATE", help=forms)
    add_server_arguments(command)
    command.add_argument("--name", default="", help="its name on the server; an existing one gets a new version")
    command.add_argument("--package", type=Path, metavar="PATH", help="send this whole folder or zip, which holds it")
    command.add_argument("--environment", default="", metavar="NAME", help="one of the operator's Python environments")
    command.add_argument(
        "--command", dest="program", default="", metavar="NAME", help="one of the operator's commands, to run the file"
    )
    command.add_argument(
        "--seed", type=between(int, 0, 2**53), default=0, metavar="N", help="for generated inputs (default 0)"
    )
    command.add_argument("--strict", action="store_true", help="let it not pass while a question is open")
    add_waiting_argument(command)


def submit(arguments: Namespace) -> int:
    submission, server = submission_of(arguments.candidate, arguments.package, arguments.program), Server(arguments)
    chosen = {"name": arguments.name, "environment": arguments.environment, "seed": arguments.seed}
    fields = submission.fields | {key: value for key, value in chosen.items() if value}
    started = server.post("candidates/", fields, submission.file)
    number = int(started["number"])
    about = {key: started[key] for key in ("number", "candidate", "version")} | {"page": server.page(f"runs/{number}/")}
    run = server.wait_for(f"runs/{number}/", arguments.time_limit, f"Run {number}")
    if run and run["status"] == "failed":
        raise InputError(run["error"], f"run {number} has no verdict")
    if run is None or run["report"] is None:
        why = "was cancelled" if run else f"has no verdict after {arguments.time_limit:g} s, and goes on"
        warn(f"run {number} {why}: {about['page']}")
        if arguments.json:
            print_json(
                {"verdict": "incomplete", "candidates": [], "run": about | {"status": (run or started)["status"]}}
            )
        return STATUS["incomplete"]
    report = _strictly(run["report"]) if arguments.strict else run["report"]
    report["candidates"][0]["name"] = arguments.candidate or arguments.program
    if arguments.json:
        print_json(report | {"run": about | {"status": run["status"]}})
    else:
        ReportPrinter(Terminal(sys.stdout), report, run["contract"], partial(_claim, server)).print(about)
    return STATUS[report["verdict"]]


def _strictly(report: dict[str, Any]) -> dict[str, Any]:
    if not (ids := report["open_questions"]):
        return report
    [candidate], verdict = report["candidates"], worst([report["verdict"], "incomplete"])
    doubt = f"the check is strict, and the oracle has {counted(len(ids), 'open question')}: {some_of(ids, len(ids))}"
    candidate |= {"verdict": verdict, "incomplete_because": [*candidate["incomplete_because"], doubt]}
    return report | {"verdict": verdict}


def _claim(server: Server, entry: dict[str, Any]) -> dict[str, Any]:
    """A report does not say when a rule applies. The revision that was checked does, and is known by its digest."""
    with suppress(InputError):
        for proposal in server.get(f"records/{quote(entry['id'], safe='')}/history/")["results"]:
            if proposal["revision"]["digest"] == entry["digest"]:
                return dict(proposal["revision"]["content"])
    return {}
