"""`state` and its subcommands, which need no server and import no Django."""

import importlib
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

from oracle_review.cli.arguments import add_json_argument
from oracle_review.cli.json_output import print_json
from oracle_review.cli.terminal import Terminal
from oracle_review.cli.verdicts import STATUS, STYLES
from rules.errors import InputError, within
from rules.oracle.state_file import load_contract
from rules.state.compare import compare as compare_databases
from rules.state.contract import StateContract
from rules.state.database import Database
from rules.state.drafting import draft_contract
from rules.state.findings import KINDS, MOST_ALIKE, Comparison
from rules.state.opening import open_database
from rules.state.words import finding_words
from rules.wording import counted

MOST_PRINTED = 10
_URL_HELP = "postgresql://USER@HOST/NAME, sqlite:///FILE or a SQLite file's path"

# As in main.COMMANDS: the module has NAME_arguments(parser) and NAME(arguments).
SUBCOMMANDS = {
    "compare": ("state", "Compare a database with the gold, under a state contract. It only reads."),
    "draft": ("state", "Draft a state contract from a database's schema, for a person to finish."),
    "gate": ("state_gate", "Enter the gold's scenarios into an application, and check what it stores."),
}


def state_arguments(command: ArgumentParser) -> None:
    subcommands = command.add_subparsers(dest="subcommand", required=True)
    for name, (module_name, summary) in SUBCOMMANDS.items():
        subcommand = subcommands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module = importlib.import_module(f"oracle_review.cli.{module_name}")
        getattr(module, f"{name}_arguments")(subcommand)
        subcommand.set_defaults(perform_subcommand=getattr(module, name))


def state(arguments: Namespace) -> int:
    return int(arguments.perform_subcommand(arguments))


def _opened(url: str, option: str) -> Database:
    with within(option):
        return open_database(url)


def compare_arguments(command: ArgumentParser) -> None:
    command.epilog = "Exit status: 0 they match; 1 they do not; 2 a bad call or input; 3 incomplete."
    command.add_argument("contract", type=Path, metavar="CONTRACT", help="a state contract, in YAML")
    command.add_argument("--gold", required=True, metavar="URL", help=f"what must be stored: {_URL_HELP}")
    command.add_argument("--store", required=True, metavar="URL", help="what the application stored")
    command.add_argument(
        "--limit",
        type=int,
        metavar="N",
        help=f"findings to list of one kind in one field (default {MOST_PRINTED}, or {MOST_ALIKE} with --json)",
    )
    add_json_argument(command)


def compare(arguments: Namespace) -> int:
    if arguments.limit is not None and arguments.limit < 1:
        raise InputError("this must be at least 1", "--limit")
    limit = arguments.limit or (MOST_ALIKE if arguments.json else MOST_PRINTED)
    with ExitStack() as held:
        contract = load_contract(arguments.contract)
        gold = held.enter_context(_opened(arguments.gold, "--gold"))
        store = held.enter_context(_opened(arguments.store, "--store"))
        comparison = compare_databases(contract, gold, store, limit=limit)
    if arguments.json:
        print_json(comparison.to_data() | {"gold": gold.label, "store": store.label, "left_out": _left_out(contract)})
    else:
        _print_comparison(Terminal(sys.stdout), contract, comparison, gold.label, store.label)
    return STATUS[comparison.verdict]


def _left_out(contract: StateContract) -> list[dict[str, str]]:
    exclusions = [
        *contract.excluded.items(),
        *(
            (f"{name}.{column}", why)
            for name, table in contract.tables.items()
            for column, why in table.excluded.items()
        ),
        *((name, effect.exclusion) for name, effect in contract.side_effects.items() if effect.exclusion),
    ]
    return [{"what": what, **exclusion.to_data()} for what, exclusion in exclusions]


def _print_comparison(out: Terminal, contract: StateContract, comparison: Comparison, gold: str, store: str) -> None:
    out.labelled([("gold", gold), ("store", store + " (the gold itself)" * (gold == store))], 0)
    omitted = {(more.kind, more.table, more.field, more.side): more.count for more in comparison.omitted}
    for sort, findings in groupby(comparison.findings, lambda one: (one.kind, one.table, one.field, one.side)):
        out.line()
        out.line((KINDS[sort[0]], "red"), "  ", (".".join(filter(None, sort[1:3])), "bold"))
        for finding in findings:
            out.line("  ", finding_words(finding))
        if sort in omitted:
            out.line((f"  … and {omitted[sort]:,} more; --limit lists more", "dim"))
    out.line()
    rows = sum(count for count, _ in comparison.rows.values())
    notes = [("compared", f"{counted(rows, 'gold row')} in {counted(len(comparison.rows), 'table')}")]
    for number, entry in enumerate(_left_out(contract)):
        notes.append(("" if number else "left out", f"{entry['what']}; checked instead by: {entry['covered_by']}"))
    out.labelled(notes, 0)
    summary = counted(comparison.total, "finding") if comparison.findings else "the store matches the gold"
    reason = comparison.why_incomplete
    out.line((comparison.verdict.upper(), STYLES[comparison.verdict]), "  ", summary, f", but {reason}" * bool(reason))


def draft_arguments(command: ArgumentParser) -> None:
    command.add_argument("database", metavar="URL", help=_URL_HELP)
    command.add_argument(
        "--baseline", nargs="+", default=[], metavar="TABLE", help="tables that are there before any scenario runs"
    )
    command.add_argument("--out", type=Path, metavar="FILE", help="a new file to write, in place of standard output")


def draft(arguments: Namespace) -> int:
    with open_database(arguments.database) as database:
        text = draft_contract(database, arguments.baseline)
    if arguments.out is None:
        sys.stdout.write(text)
        return 0
    try:
        with arguments.out.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError("this file already exists, and is left as it is", str(arguments.out)) from None
    Terminal(sys.stdout).line(f"Wrote {arguments.out}. Its first lines say how to finish it.")
    return 0
