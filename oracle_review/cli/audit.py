"""`audit`, which needs no server and imports no Django."""

import sys
from argparse import ArgumentParser, Namespace

from oracle_review.cli.arguments import add_seed_argument
from oracle_review.cli.audit_printing import print_audit
from oracle_review.cli.json_output import print_json
from oracle_review.cli.mistakes import add_mistake_arguments, named_mistakes, print_mistakes
from oracle_review.cli.offline import STATUS
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.running import add_running_arguments, candidate_options, named_candidates
from oracle_review.cli.terminal import Terminal
from rules.audit.audit import audit as run_audit
from rules.audit.data import audit_to_data
from rules.errors import InputError


def audit_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    command.add_argument("--draft", action="store_true", help="accepted, but a draft is audited without it")
    add_seed_argument(command, "sampled inputs")
    command.add_argument(
        "--author", action="append", default=[], metavar="NAME", help="a person or model who wrote the candidate"
    )
    command.add_argument("--require-proof", action="store_true", help="exit with 3 unless consistency is proved")
    add_mistake_arguments(command)
    add_running_arguments(command, several=False, required=False)


def audit(arguments: Namespace) -> int:
    if arguments.mistakes and not arguments.candidates:
        raise InputError("named mistakes need a candidate", "--mistakes")
    oracle, release = open_with_warnings(arguments.oracle)
    options = candidate_options(arguments, oracle)
    result = run_audit(
        oracle,
        named_candidates(arguments, oracle)[0] if arguments.candidates else None,
        seed=arguments.seed,
        standing=release.standing if release else None,
        author=arguments.author,
        named=named_mistakes(arguments, oracle, options),
        options=options,
    )
    if result.contradictions.faults:
        raise InputError(result.contradictions.faults[0])
    data = audit_to_data(result)
    if arguments.require_proof and not result.contradictions.complete and result.verdict != "fail":
        data |= {
            "verdict": "incomplete",
            "incomplete_because": [*result.incomplete_because, "consistency is not proved"],
        }
    if arguments.json:
        print_json(data)
    else:
        terminal = Terminal(sys.stdout)
        print_audit(terminal, data)
        if result.mistakes:
            terminal.line()
            print_mistakes(terminal, result.mistakes)
    return STATUS[data["verdict"]]
