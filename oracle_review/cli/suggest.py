"""`suggest`, which needs no server and imports no Django."""

import sys
from argparse import ArgumentParser, Namespace

from oracle_review.cli.arguments import add_seed_argument, between
from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.running import add_running_arguments, named_candidates
from oracle_review.cli.terminal import Terminal, warn
from rules.audit.suggesting import Suggestion
from rules.audit.suggesting import suggest as suggest_cases
from rules.contract.values import show_values, values_to_data
from rules.oracle.oracle import Oracle
from rules.wording import counted

MAX_COUNT = 200


def suggest_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    count = between(int, 1, MAX_COUNT)
    command.add_argument("--count", type=count, default=10, metavar="N", help="how many cases (default 10)")
    add_seed_argument(command)
    command.add_argument("--draft", action="store_true", help="accepted as for check, but a draft does not need it")
    add_running_arguments(command, required=False)


def suggest(arguments: Namespace) -> int:
    oracle, _ = open_with_warnings(arguments.oracle)
    candidates = named_candidates(arguments, oracle)
    found = suggest_cases(oracle, candidates, count=arguments.count, seed=arguments.seed, warn=warn)
    if arguments.json:
        cases = [{"given": values_to_data(oracle.contract.inputs, each.given), "why": each.why} for each in found]
        print_json({"oracle": {"slug": oracle.slug, "hash": oracle.hash}, "seed": arguments.seed, "cases": cases})
    else:
        _print(Terminal(sys.stdout), oracle, found, arguments.count)
    return 0


def _print(terminal: Terminal, oracle: Oracle, found: list[Suggestion], wanted: int) -> None:
    terminal.line((oracle.title, "bold"), "  ", (f"{oracle.slug} · {counted(len(found), 'case')} to answer", "dim"))
    for number, each in enumerate(found, 1):
        terminal.line()
        terminal.labelled([(f"{number}.", show_values(each.given)), ("", each.why)], indent=0)
    if len(found) < wanted:
        terminal.line()
        terminal.line("Every other input that was tried is decided, awaits an answer, or is set aside by a record.")
