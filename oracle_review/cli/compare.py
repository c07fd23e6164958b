"""`compare`, which needs no server and imports no Django."""

import sys
from argparse import ArgumentParser, Namespace

from oracle_review.cli.arguments import add_seed_argument
from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.printing_splits import print_comparison
from oracle_review.cli.running import add_running_arguments, named_candidates
from oracle_review.cli.terminal import Terminal
from oracle_review.cli.verdicts import STATUS
from rules.comparing.compare import compare as run_comparison
from rules.comparing.data import comparison_to_data


def compare_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    add_seed_argument(command)
    command.add_argument("--draft", action="store_true", help="accepted as for check, but a draft does not need it")
    add_running_arguments(command)


def compare(arguments: Namespace) -> int:
    oracle, _ = open_with_warnings(arguments.oracle)
    comparison = run_comparison(oracle, named_candidates(arguments, oracle), seed=arguments.seed)
    if arguments.json:
        print_json(comparison_to_data(comparison))
    else:
        print_comparison(Terminal(sys.stdout), comparison)
    return STATUS[comparison.verdict]
