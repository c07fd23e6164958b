"""What `show` and `check` print for a person."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from oracle_review.cli.printing_results import (
    MARKS,
    MAX_SHOWN,
    Alike,
    Data,
    Outcomes,
    print_candidate,
    print_origins,
    print_undecided,
    print_verdict,
)
from oracle_review.cli.terminal import Terminal
from rules.checking.check import CandidateResult, Report
from rules.checking.explaining import Lines, claim_lines, expected, finding_lines, grounds_lines
from rules.checking.plan import checkable
from rules.checking.report_data import heading_to_data, report_to_data
from rules.checking.result_data import outcome_to_data
from rules.contract.values import show_values
from rules.language.words import field_words
from rules.language.write import write
from rules.oracle.opening import Pin
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case, Record, StateRecord, noun_of
from rules.oracle.release import Release
from rules.oracle.sentences import record_words
from rules.oracle.standing import Standing
from rules.wording import counted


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
    data = report_to_data(report, iter)  # Its entries for records are never read, and so cost nothing.
    for candidate, result in zip(data["candidates"], report.candidates, strict=True):
        print_candidate(out, candidate, _outcomes(report, result))
    records = checkable(report.oracle)
    print_origins(out, data, len(records), _alike(records, report.standing), _periods(report.oracle))
    print_undecided(out, data)
    print_verdict(out, data)


def _outcomes(report: Report, result: CandidateResult) -> Outcomes:
    def problems(outcome: str) -> Iterator[tuple[Data, Lines]]:
        for each in chain((rule for rule in result.rules() if rule.outcome == outcome), result.cases(outcome)):
            findings = each.findings[: 1 if len(report.candidates) > 1 else None]
            found = chain.from_iterable(map(finding_lines, findings))
            yield outcome_to_data(each), [*claim_lines(each.record), *found, *grounds_lines(report, each.record)]

    summary, held = result.summary, (outcome_to_data(rule) for rule in result.rules() if rule.outcome == "passed")
    all_records = Counter({outcome: summary.count(outcome) for outcome in MARKS})
    return Outcomes(summary.load_error, Counter(summary.tally.get(Case.kind, {})), all_records, held, problems)


def _alike(records: Iterable[Record], standing: Standing | None) -> Iterator[Alike]:
    """Records from one table share their grounds, so each set of them is put into words once."""
    approvals = standing.approvals if standing else {}

    def grounds(record: Record) -> tuple[int, int, str, int]:
        return id(record.cites), id(record.origin), record.basis, id(approvals.get(record.id))

    examples: dict[tuple[int, int, str, int], Record] = {}
    counts: Counter[tuple[int, int, str, int]] = Counter()
    for key, alike in groupby(records, grounds):
        examples[key], *rest = alike
        counts[key] += 1 + len(rest)
    for key, record in examples.items():
        sources = {citation.source for citation in record.cites}
        yield Alike(counts[key], sources, record.origin, record.basis, approvals.get(record.id, ()))


def _periods(oracle: Oracle) -> list[str]:
    """So that a pass shows it where few records, or none, speak of the revision that is in force now."""
    periods = oracle.rulebook.periods
    citing = (
        Counter(name for each in oracle.records for name in {c.source for c in each.cites}) if periods else Counter()
    )
    return [f"{name}, {period.words()}: cited by {counted(citing[name], 'record')}" for name, period in periods.items()]


def print_open(out: Terminal, oracle: Oracle, standing: Standing | None) -> None:
    print_undecided(out, heading_to_data(oracle, None, standing, Pin()))
