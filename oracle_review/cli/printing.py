"""What `show` and `check` print for a person."""

from collections import Counter
from itertools import chain, groupby, islice

from oracle_review.cli.terminal import Terminal
from rules.checking.check import CandidateResult, Report
from rules.checking.explaining import claim_lines, expected, extent, finding_lines, grounds_lines
from rules.checking.held_back import HeldBackOutcome
from rules.checking.judging import RecordResult
from rules.checking.plan import checkable
from rules.contract.values import show_values
from rules.language.words import field_words
from rules.language.write import write
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case, Question, Record, StateRecord, Unspecified, noun_of
from rules.oracle.release import Release
from rules.oracle.sentences import record_words
from rules.oracle.standing import Standing
from rules.version import __version__
from rules.wording import counted

MAX_SHOWN = 20
STYLES = {"pass": "green", "fail": "red", "incomplete": "yellow"}
MARKS = {"passed": ("✓", "green"), "failed": ("✗", "red"), "unchecked": ("?", "yellow")}


def print_heading(out: Terminal, oracle: Oracle, release: Release | None, pinned_by: list[str] | None = None) -> None:
    state = "draft: nothing in it has been approved"
    if release:
        pin = "" if pinned_by is None else f", pinned by {' and '.join(pinned_by)}" if pinned_by else ", not pinned"
        state = f"release {release.sequence}{f' “{release.name}”' if release.name else ''}{pin}"
    out.line((oracle.title, "bold"), "  ", (f"{oracle.slug} · {state}", "dim"))
    out.labelled([("hash", oracle.hash)])
    if release:
        out.labelled([("signed by", release.key), ("policy", release.standing.policy.words())])
        out.labelled([("sample", sample.words()) for sample in release.standing.samples])
        out.labelled([("carried", each.words()) for each in release.standing.carried])
        if held_back := release.standing.held_back:
            out.labelled([("held back", f"{held_back.words()}; {held_back.digest}")])


def print_oracle(out: Terminal, oracle: Oracle, release: Release | None) -> None:
    print_heading(out, oracle, release)
    contract = oracle.contract
    out.labelled([("source", f"{name}: {document.filename}") for name, document in oracle.sources.items()])
    for label, fields in (("input", contract.inputs), ("output", contract.outputs)):
        out.labelled([(label, f"{name}: {field_words(spec)}") for name, spec in fields.items()])
    if contract.accepts:
        out.labelled([("accepts", write(contract.accepts))])
    kinds = Counter(record.kind for record in oracle.records)
    for kind, total in kinds.items():
        out.line()
        out.line((counted(total, noun_of(kind)), "bold"))
        for record in [record for record in oracle.records if record.kind == kind][:MAX_SHOWN]:
            out.line(f"  {record.id}", ("  a local decision" if record.basis == "local" else "", "yellow"))
            out.labelled(record_lines(oracle, record), 4, margin=not isinstance(record, StateRecord))
        if total > MAX_SHOWN:
            out.line((f"  … and {total - MAX_SHOWN:,} more; --json lists them all", "dim"))


def record_lines(oracle: Oracle, record: Record) -> list[tuple[str, str]]:
    if isinstance(record, Case):
        return [
            ("given", show_values(oracle.rulebook.given(record))),
            ("expect", expected(record) or "awaits an answer"),
        ]
    sentences = record_words(record, oracle.rulebook)
    if isinstance(record, StateRecord):  # Its lines are whole sentences, and a label may be too long for the margin.
        return [
            ("", line)
            for label, lines in sentences
            for line in (
                [f"{label}: {lines[0]}"] if len(lines) == 1 else [f"{label}:", *(f"- {each}" for each in lines)]
            )
        ]
    return [(label.lower(), "; ".join(lines)) for label, lines in sentences]


def print_report(out: Terminal, report: Report) -> None:
    print_heading(out, report.oracle, report.release, report.pin.kinds)
    if report.release and report.pin.kinds == ["hash"]:
        out.labelled([("note", "a hash vouches for the content; only --key vouches for the signer and the approvals")])
    for result in report.candidates:
        _print_candidate(out, report, result)
    _print_grounds(out, report)
    print_open(out, report.oracle, report.standing)
    out.line()
    tally = Counter(result.verdict for result in report.candidates)
    verbs = {"pass": "passed", "fail": "failed", "incomplete": "incomplete"}
    summary = ", ".join(f"{tally[verdict]} {verb}" for verdict, verb in verbs.items() if tally[verdict])
    questions = len(report.oracle.of_kind(Question))
    ending = f"; {counted(questions, 'question')} open" if questions else ""
    ending += unchecked_ending(report.candidates[0].held_back)
    out.line(
        (report.verdict.upper(), STYLES[report.verdict]), f"  {counted(tally.total(), 'candidate')}: {summary}{ending}"
    )


def _print_candidate(out: Terminal, report: Report, result: CandidateResult) -> None:
    out.line()
    facts = " · ".join(filter(None, [result.summary.runtime, result.hash[:19]]))
    out.line((result.verdict.upper(), STYLES[result.verdict]), "  ", (result.name, "bold"), "  ", (facts, "dim"))
    if result.summary.load_error:
        out.line("  ", MARKS["failed"], f" {result.summary.load_error}")
        return
    if tally := Counter(result.summary.tally.get(Case.kind, {})):
        outcome = "failed" if tally["failed"] else "unchecked" if tally["unchecked"] else "passed"
        out.line("  ", MARKS[outcome], f" {tally['passed']:,} of {counted(tally.total(), 'case')} passed")
    for rule in result.rules():
        if rule.outcome == "passed":
            held = f"held on {extent(rule)}"
            out.line("  ", MARKS["passed"], f" {rule.record.kind} {rule.record.id} ", (held, "dim"))
    for outcome in ("unchecked", "failed"):
        rules = (rule for rule in result.rules() if rule.outcome == outcome)
        for record in islice(chain(rules, result.cases(outcome)), MAX_SHOWN):
            _print_problem(out, report, record)
        if (more := result.summary.count(outcome) - MAX_SHOWN) > 0:
            out.line((f"  … and {more:,} more {outcome}; --json lists them all", "dim"))
    print_gaps(out, result.held_back, result.incomplete_because)


def print_gaps(out: Terminal, held_back: HeldBackOutcome | None, incomplete_because: list[str]) -> None:
    if held_back and held_back.words() not in incomplete_because:
        outcome = "unchecked" if held_back.not_checked_because else "failed" if held_back.failed else "passed"
        out.line("  ", MARKS[outcome], f" {held_back.words()}")
        out.labelled([("failed", passage.words()) for passage in held_back.by_passage], 4)
    for reason in incomplete_because:
        out.line("  ", ("!", "yellow"), f" {reason}")


def unchecked_ending(held_back: HeldBackOutcome | None) -> str:
    """For the last line, which is all that some read."""
    is_unchecked = held_back and held_back.not_checked_because
    return f"; {counted(held_back.total, 'held-back case')} not checked" if held_back and is_unchecked else ""


def _print_problem(out: Terminal, report: Report, result: RecordResult) -> None:
    record = result.record
    title = (f"{record.kind} {record.id}", "bold")
    if result.outcome == "unchecked":
        out.line("  ", MARKS["unchecked"], " ", title, f" is unchecked: {result.why_unchecked}")
        return
    out.line()
    out.line(
        "  ",
        MARKS["failed"],
        " ",
        title,
        "" if isinstance(record, Case) else f" failed on {len(result.failures):,} of {extent(result)}",
    )
    out.labelled(claim_lines(record), 4)
    for finding in result.findings[: 1 if len(report.candidates) > 1 else None]:
        out.labelled(finding_lines(finding), 4)
    out.labelled(grounds_lines(report, record), 4)


def _print_grounds(out: Terminal, report: Report) -> None:
    records = checkable(report.oracle)
    approvals = report.standing.approvals if report.standing else {}
    tallies: dict[str, Counter[str]] = {label: Counter() for label in ("sources", "origins", "basis", "approved")}

    # Records from one table share their grounds, so each set of them is put into words once.
    def grounds(record: Record) -> tuple[int, int, str, int]:
        return id(record.cites), id(record.origin), record.basis, id(approvals.get(record.id))

    examples: dict[tuple[int, int, str, int], Record] = {}
    counts: Counter[tuple[int, int, str, int]] = Counter()
    for key, alike in groupby(records, grounds):
        examples[key], *rest = alike
        counts[key] += 1 + len(rest)
    for key, count in counts.items():
        record = examples[key]
        words = {
            "sources": sorted({citation.source for citation in record.cites}) or ["no passage"],
            "origins": [str(record.origin)],
            "basis": [record.basis],
            "approved": [approval.words() for approval in approvals.get(record.id, ())],
        }
        for label, names in words.items():
            tallies[label].update(dict.fromkeys(names, count))
    out.line()
    out.line((f"Where the {counted(len(records), 'record')} came from", "bold"))
    out.labelled(
        [
            (label, ", ".join(f"{name}: {count:,}" for name, count in tally.items()))
            for label, tally in tallies.items()
            if tally
        ]
    )
    out.labelled(_periods(report.oracle))
    out.labelled([("run", f"Oracle Review {__version__}, seed {report.seed}"), ("confined", report.confinement)])


def _periods(oracle: Oracle) -> list[tuple[str, str]]:
    """So that a pass shows it where few records, or none, speak of the revision that is in force now."""
    periods = oracle.rulebook.periods
    citing = (
        Counter(name for each in oracle.records for name in {c.source for c in each.cites}) if periods else Counter()
    )
    return [
        ("in force", f"{name}, {period.words()}: cited by {counted(citing[name], 'record')}")
        for name, period in periods.items()
    ]


def print_open(out: Terminal, oracle: Oracle, standing: Standing | None) -> None:
    lines = [("question", f"{question.id}: {question.asks}") for question in oracle.of_kind(Question)]
    lines += [("left free", f"{region.id}: where {write(region.covers)}") for region in oracle.of_kind(Unspecified)]
    if standing:
        lines += [("suspended", f"{mention.id}: {mention.text}") for mention in standing.suspensions]
        lines += [("disputed", ", ".join(standing.disputed))] if standing.disputed else []
        waiting = standing.awaiting_review
        lines += [("proposed", f"{mention.id}: {mention.text}") for mention in waiting if mention.kind == "question"]
        lines += (
            [("waiting", f"{counted(len(waiting), 'proposal')} not yet approved, and so not checked")]
            if waiting
            else []
        )
    if lines:
        out.line()
        out.line(("What nobody has decided", "bold"))
        out.labelled(lines)
