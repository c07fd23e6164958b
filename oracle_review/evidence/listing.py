"""The records that a report lists one by one, in words of bounded length."""

from dataclasses import dataclass
from typing import Any

from oracle_review.evidence.answers import Failure, visible_failures
from oracle_review.evidence.frozen import Frozen
from oracle_review.evidence.manner import Manner
from oracle_review.oracles.access import Member
from oracle_review.records.presenting import expected_rows, facts
from oracle_review.runs.reports import hidden_keys
from oracle_review.runs.results import entries_at, findings_for, outcomes_of
from rules.errors import shorten
from rules.oracle.records import Case, Record
from rules.oracle.rulebook import Rulebook
from rules.oracle.sentences import period_words, record_words
from rules.oracle.standing import Approval

MOST_LISTED, KEPT_FOR_CASES, MOST_DEFINITIONS = 300, 100, 50
_MOST_PASSAGES, _LONGEST = 5, 700
BASES = {"stated": "Stated in the source", "interpretation": "An interpretation", "local": "A local decision"}


@dataclass(frozen=True)
class Listed:
    """A definition has no `entry`. Of a hidden record, nothing is filled in but its outcome."""

    id: str
    kind: str
    entry: dict[str, Any]
    is_hidden: bool = False
    says: tuple[tuple[str, str], ...] = ()
    because: str = ""
    provenance: str = ""
    passages: tuple[dict[str, str], ...] = ()
    other_passages: int = 0
    approvals: tuple[str, ...] = ()
    carried_because: tuple[str, ...] = ()
    failure: tuple[tuple[str, str], ...] = ()
    is_stale: bool = False
    is_disputed: bool = False


def origin_words(kind: str, name: str) -> str:
    words = {"import": "An import", "candidate": "A candidate’s own output"}.get(kind, f"A {kind}")
    return f"{words} ({shorten(name, 200)})" if name else words


def approval_words(approval: Approval, *, together: bool = False) -> str:
    if approval.sample:
        ways = [f"by a sample of {approval.sample.drawn:,} of {approval.sample.of:,}"]
    else:
        ways = ["answered blind"] * approval.blind + ["its own writer"] * approval.own
    ways += ["with all the records of a changed passage"] * together
    return f"{approval.by} ({', '.join([*ways, approval.at[:10]])})"


def _chosen_places(frozen: Frozen) -> list[int]:
    """The worst first, but neither cases nor rules can crowd the others out."""
    outcomes = outcomes_of(frozen.run)
    rules = [at for at in outcomes.worst_first if outcomes.kinds[at] != Case.kind]
    cases = [at for at in outcomes.worst_first if outcomes.kinds[at] == Case.kind]
    kept = rules[: max(MOST_LISTED - min(len(cases), KEPT_FOR_CASES), 0)]
    chosen = {*kept, *cases[: MOST_LISTED - len(kept)]}
    return [at for at in outcomes.worst_first if at in chosen]


def listed_records(member: Member, frozen: Frozen, manner: Manner) -> list[Listed]:
    entries = entries_at(frozen.run, _chosen_places(frozen))
    hidden = hidden_keys(member, {entry["id"] for entry in entries})
    records = frozen.records({entry["id"] for entry in entries} - hidden)
    findings = findings_for(frozen.run, {entry["id"] for entry in entries if entry["outcome"] == "failed"} - hidden)
    listed = []
    for entry in entries:
        if entry["id"] in hidden:
            outcome = {key: entry[key] for key in ("outcome", "checked", "failed")}
            listed.append(Listed(entry["id"], entry["kind"], outcome, is_hidden=True))
        else:
            failures = visible_failures(member, frozen.rulebook.contract, findings.get(entry["id"], [])[:1])
            listed.append(_listed(frozen, manner, records[entry["id"]], entry, failures))
    return listed


def listed_definitions(frozen: Frozen, manner: Manner) -> list[Listed]:
    return [_listed(frozen, manner, record, {}, []) for record in frozen.bare.records[:MOST_DEFINITIONS]]


def _listed(frozen: Frozen, manner: Manner, record: Record, entry: dict[str, Any], failures: list[Failure]) -> Listed:
    standing, passages = frozen.run.snapshot.standing, frozen.bare.quoted_passages(record)
    return Listed(
        record.id,
        record.kind,
        entry,
        says=_cut(says(record, frozen.rulebook)),
        because=shorten(record.because, _LONGEST),
        provenance=f"{origin_words(record.origin.kind, record.origin.name)}. {BASES[record.basis]}.",
        passages=tuple(each | {"quote": shorten(each["quote"], _LONGEST)} for each in passages[:_MOST_PASSAGES]),
        other_passages=len(passages[_MOST_PASSAGES:]),
        approvals=tuple(
            approval_words(each, together=manner.was_together(record.id, each.by))
            for each in standing.approvals.get(record.id, ())
        ),
        carried_because=manner.carried_because(record.id),
        failure=_cut([row for failure in failures for row in _failure_rows(record, failure)]),
        is_stale=record.id in frozen.stale,
        is_disputed=record.id in frozen.disputed,
    )


def _cut(rows: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return tuple((label, shorten(text, _LONGEST)) for label, text in rows)


def says(record: Record, rulebook: Rulebook) -> list[tuple[str, str]]:
    if not isinstance(record, Case):
        sentences = record_words(record, rulebook)
    else:
        given = [f"{fact.label}: {fact.words}" for fact in facts(rulebook.contract.inputs, rulebook.given(record))]
        expected = [f"{label}: {words}" for label, words in expected_rows(record, rulebook.contract)]
        sentences = [("Given", ["; ".join(given)]), ("Expects", ["; ".join(expected)]), *period_words(record, rulebook)]
    return [(label, ("; " if label in ("Rows", "Codes") else " and ").join(lines)) for label, lines in sentences]


def _failure_rows(record: Record, failure: Failure) -> list[tuple[str, str]]:
    inputs = (f"{fact.label}: {fact.words}{f' → {after.words}' if after else ''}" for fact, after in failure.inputs)
    rows = [
        ("Fails on", "" if isinstance(record, Case) else "; ".join(inputs)),
        ("Expected", failure.from_reference),
        *(("Answered", f"{words} ({when})" if when else words) for when, words in failure.answers),
        ("Message", "" if failure.detail["kind"] == "wrong" else failure.detail["message"]),
    ]
    return [(label, text) for label, text in rows if text]
