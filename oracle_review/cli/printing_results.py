"""The body of a report, laid out for a person. `check` and `submit` both print through this, so they read alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from oracle_review.cli.terminal import Terminal
from oracle_review.cli.verdicts import STYLES
from rules.checking.explaining import Lines, extent_words
from rules.checking.held_back import HeldBackOutcome
from rules.oracle.records import Case, Origin
from rules.oracle.standing import Approval
from rules.wording import counted

MAX_SHOWN = 20
MARKS = {"passed": ("✓", "green"), "failed": ("✗", "red"), "unchecked": ("?", "yellow")}

Data = Mapping[str, Any]  # A report or a part of one, with the keys that `--json` gives it.


@dataclass(frozen=True)
class Outcomes:
    """One candidate's. `problems` gives the entries with an outcome, cases last, each with its explanation.

    They are worked out only as they are read, since a million may fail and few are shown.
    """

    load_error: str
    cases: Counter[str]
    all_records: Counter[str]
    rules_that_held: Iterable[Data]
    problems: Callable[[str], Iterable[tuple[Data, Lines]]]


class Alike(NamedTuple):
    """Records that came from the same place."""

    records: int
    sources: Iterable[str]
    origin: Origin
    basis: str
    approvals: Sequence[Approval]


def _held_back(candidate: Data) -> HeldBackOutcome | None:
    return HeldBackOutcome.from_data(candidate["held_back"]) if "held_back" in candidate else None


def print_candidate(out: Terminal, candidate: Data, outcomes: Outcomes) -> None:
    verdict, facts = candidate["verdict"], " · ".join(filter(None, [candidate["runtime"], candidate["hash"][:19]]))
    out.line()
    out.line((verdict.upper(), STYLES[verdict]), "  ", (candidate["name"], "bold"), "  ", (facts, "dim"))
    if outcomes.load_error:
        out.block("  ", MARKS["failed"], " ", text=outcomes.load_error)
        return
    if cases := outcomes.cases:
        worst = "failed" if cases["failed"] else "unchecked" if cases["unchecked"] else "passed"
        out.line("  ", MARKS[worst], f" {cases['passed']:,} of {counted(cases.total(), 'case')} passed")
    for entry in outcomes.rules_that_held:
        out.line("  ", MARKS["passed"], f" {entry['kind']} {entry['id']} ", (f"held on {extent_words(entry)}", "dim"))
    for outcome in ("unchecked", "failed"):
        for entry, explanation in islice(outcomes.problems(outcome), MAX_SHOWN):
            _print_problem(out, entry, explanation)
        if (more := outcomes.all_records[outcome] - MAX_SHOWN) > 0:
            out.line((f"  … and {more:,} more {outcome}; --json lists them all", "dim"))
    _print_gaps(out, _held_back(candidate), candidate["incomplete_because"])


def _print_problem(out: Terminal, entry: Data, explanation: Lines) -> None:
    mark, title = MARKS[entry["outcome"]], (f"{entry['kind']} {entry['id']}", "bold")
    if entry.get("hidden"):
        out.line("  ", mark, " ", title, " is not shown, since the token's owner has yet to answer it")
    elif entry["outcome"] == "unchecked":
        out.line("  ", mark, " ", title, f" is unchecked: {entry.get('why_unchecked', '')}")
    else:
        share = "" if entry["kind"] == Case.kind else f" failed on {entry['failed']:,} of {extent_words(entry)}"
        out.line()
        out.line("  ", mark, " ", title, share)
        out.labelled(explanation, 4)


def _print_gaps(out: Terminal, held_back: HeldBackOutcome | None, incomplete_because: list[str]) -> None:
    if held_back and held_back.words() not in incomplete_because:
        outcome = "unchecked" if held_back.not_checked_because else "failed" if held_back.failed else "passed"
        out.line("  ", MARKS[outcome], f" {held_back.words()}")
        out.labelled([("failed", passage.words()) for passage in held_back.by_passage], 4)
    for reason in incomplete_because:
        out.line("  ", ("!", "yellow"), f" {reason}")


def print_origins(out: Terminal, report: Data, total: int, groups: Iterable[Alike], in_force: Iterable[str]) -> None:
    tallies: dict[str, Counter[str]] = {label: Counter() for label in ("sources", "origins", "basis", "approved")}
    for group in groups:
        approvers = [approval.words() for approval in group.approvals]
        words = (sorted(group.sources) or ["no passage"], [str(group.origin)], [group.basis], approvers)
        for tally, names in zip(tallies.values(), words, strict=True):
            tally.update(dict.fromkeys(names, group.records))
    out.line()
    out.line((f"Where the {counted(total, 'record')} came from", "bold"))
    for label, tally in tallies.items():
        out.labelled([(label, ", ".join(f"{name}: {count:,}" for name, count in tally.items()))] if tally else [])
    out.labelled([("in force", words) for words in in_force])
    running = f"Oracle Review {report['version']}, seed {report['seed']}"
    out.labelled([("run", running), ("confined", report["confinement"])])


def print_undecided(out: Terminal, report: Data) -> None:
    waiting = report["awaiting_review"]
    lines = [("question", f"{each['id']}: {each['asks']}") for each in report["questions"]]
    lines += [("left free", f"{each['id']}: where {each['covers']}") for each in report["unspecified"]]
    lines += [("suspended", f"{each['id']}: {each['text']}") for each in report["suspensions"]]
    lines += [("disputed", ", ".join(report["disputed"]))] if report["disputed"] else []
    lines += [("proposed", f"{each['id']}: {each['text']}") for each in waiting if each["kind"] == "question"]
    if waiting:
        lines.append(("waiting", f"{counted(len(waiting), 'proposal')} not yet approved, and so not checked"))
    if lines:
        out.line()
        out.line(("What nobody has decided", "bold"))
        out.labelled(lines)


def print_verdict(out: Terminal, report: Data, noun: str = "candidate") -> None:
    """The last line, which is all that some read."""
    checked = report[f"{noun}s"]
    tally = Counter(each["verdict"] for each in checked)
    verbs = {"pass": "passed", "fail": "failed", "incomplete": "incomplete"}
    words = ", ".join(f"{tally[verdict]} {verb}" for verdict, verb in verbs.items() if tally[verdict])
    if report["questions"]:
        words += f"; {counted(len(report['questions']), 'question')} open"
    if (held_back := _held_back(checked[0])) and held_back.not_checked_because:
        words += f"; {counted(held_back.total, 'held-back case')} not checked"
    verdict = report["verdict"]
    out.line()
    out.line((verdict.upper(), STYLES[verdict]), f"  {counted(tally.total(), noun)}: {words}")
