"""The options for running candidates, which `check` and `compare` share."""

from argparse import ArgumentParser, Namespace

from oracle_review.cli.numbers import between
from rules.candidates.candidate import Candidate, Options, find_candidate
from rules.oracle.oracle import Oracle


def add_running_arguments(command: ArgumentParser) -> None:
    command.add_argument("candidates", nargs="+", metavar="CANDIDATE", help="rule.py:function or rule.js:function")
    running = command.add_argument_group("running candidates")
    seconds, megabytes = between(float, 0.001, 86400), between(int, 64, 10**6)
    running.add_argument(
        "--timeout", type=seconds, default=Options.timeout, metavar="SECONDS", help="for each input (default 5)"
    )
    running.add_argument("--memory", type=megabytes, default=Options.memory_mb, metavar="MB", help="default 1024")
    running.add_argument(
        "--refusal", action="append", default=[], metavar="TYPE", help="another exception that is a refusal"
    )
    running.add_argument(
        "--python", default=Options.python, metavar="PATH", help="the interpreter for Python candidates"
    )


def candidate_options(arguments: Namespace, oracle: Oracle) -> Options:
    return Options(
        timeout=arguments.timeout,
        load_timeout=max(Options.load_timeout, arguments.timeout),
        memory_mb=arguments.memory,
        refusals=tuple(arguments.refusal),
        python=arguments.python,
        hidden=oracle.paths,
    )


def named_candidates(arguments: Namespace, oracle: Oracle) -> list[Candidate]:
    options = candidate_options(arguments, oracle)
    return [find_candidate(name, options) for name in arguments.candidates]
