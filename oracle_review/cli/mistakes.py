"""Named mistakes on the command line, and an audit of mistakes for the terminal."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from oracle_review.cli.terminal import Terminal
from rules.audit.mistakes.named import NamedMistake, read_named_file
from rules.audit.mistakes.results import CAUGHT, IN_QUESTION, NO_CHANGE, PASSES, UNSPECIFIED, MistakeAudit, Outcome
from rules.candidates.answers import Answer
from rules.candidates.candidate import Options
from rules.checking.summary import some_of
from rules.contract.values import show_values
from rules.errors import quoted
from rules.oracle.oracle import Oracle
from rules.wording import counted

MAX_SHOWN = 40  # Under each heading but the first.
_HEADINGS = {
    IN_QUESTION: "Set apart, since they matter only under an open question",
    UNSPECIFIED: "Set apart, since they matter only where nothing is required",
    CAUGHT: "Caught",
}


def add_mistake_arguments(command: ArgumentParser) -> None:
    command.add_argument("--mistakes", type=Path, metavar="FILE", help="a YAML file of named mistakes to add")


def named_mistakes(arguments: Namespace, oracle: Oracle, options: Options) -> list[NamedMistake]:
    return read_named_file(arguments.mistakes, oracle, options) if arguments.mistakes else []


def print_mistakes(terminal: Terminal, audit: MistakeAudit) -> None:
    terminal.line((f"Mistakes planted in {audit.candidate}", "bold"))
    if audit.fault:
        terminal.labelled([("not tried", audit.fault)])
        return
    passing, caught = audit.of_status(PASSES), audit.of_status(CAUGHT)
    apart = len(audit.outcomes) - len(passing) - len(caught)
    terminal.line(
        f"  {counted(len(audit.outcomes), 'distinct mistake')}: ",
        (f"{len(passing)} would pass", "red" if passing else "green" if caught else ""),
        f", {len(caught)} caught, {apart} set apart",
    )
    print_notes(terminal, audit)
    print_group(terminal, "Would pass", passing, most=len(passing))
    for status, heading in _HEADINGS.items():
        print_group(terminal, heading, audit.of_status(status))
    idle = audit.of_status(NO_CHANGE)
    how = "they change nothing: every accepted input was tried"
    how = how if audit.exhaustive else f"no difference was found in {audit.inputs_tried:,} inputs, which is no proof"
    print_group(terminal, f"Set apart, since {how}", idle)


def print_notes(terminal: Terminal, audit: MistakeAudit) -> None:
    terminal.labelled([("note", note) for note in audit.notes])
    if audit.failing:
        failing = some_of(audit.failing, len(audit.failing))
        terminal.labelled([("note", f"The candidate itself fails these records, so they catch nothing: {failing}.")])


def print_group(terminal: Terminal, heading: str, outcomes: list[Outcome], most: int = MAX_SHOWN) -> None:
    if outcomes:
        terminal.line()
        terminal.line((f"{heading} ({len(outcomes)})", "bold"))
    for outcome in outcomes[:most]:
        print_outcome(terminal, outcome)
    if len(outcomes) > most:
        terminal.line(f"  and {len(outcomes) - most} more; --json lists them all")


def print_outcome(
    terminal: Terminal, outcome: Outcome, more: Sequence[tuple[str, str]] = (), *, with_example: bool = False
) -> None:
    mistake, example = outcome.mistake, outcome.example
    where = f"{mistake.file}:{mistake.line}" if mistake.line else ""
    tags = [mistake.name, where, f"and {len(outcome.alike)} alike" if outcome.alike else ""]
    text = f"{outcome.description} [{', '.join(filter(None, tags)) or 'in its inputs'}]"
    for line in textwrap.wrap(text, terminal.width, initial_indent="  - ", subsequent_indent="    "):
        terminal.line(line)
    lines = [("source", f"{quoted(citation.quote)} ({citation.source})") for citation in mistake.cites]
    if outcome.caught_by:
        others = ", and perhaps others" * outcome.may_have_more_catchers
        lines.append(("caught by", some_of(outcome.caught_by, len(outcome.caught_by)) + others))
    if example and (with_example or not outcome.caught_by):
        lines += [("given", show_values(example.given)), ("now", _shown(example.answer))]
        lines.append(("mistaken", _shown(example.mistaken)))
    if outcome.forbidden_by:
        names = some_of(outcome.forbidden_by, len(outcome.forbidden_by))
        lines.append(("against", f"{names}, but `check` did not try such an input; a case would make it"))
    if outcome.regions:
        lines.append(("under", ", ".join(outcome.regions) + ("" if outcome.is_proved else ", as far as was found")))
    terminal.labelled([*lines, *more], indent=6)


def _shown(answer: Answer) -> str:
    return show_values(answer.outputs) if answer.kind == "outputs" else f"{answer.kind} ({answer.message})"
