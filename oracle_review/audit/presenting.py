"""An audit's report as its page shows it: inputs in words, and records as links."""

from contextlib import suppress
from typing import Any

from oracle_review.audit.blindness import MISTAKES, SETS, items_in, keys_in, records_named
from oracle_review.audit.models import Audit
from oracle_review.oracles.access import Member
from oracle_review.records.presenting import facts
from oracle_review.records.reading import contract_in
from oracle_review.sources.services import sources_of
from rules.contract.values import read_values
from rules.errors import InputError

Data = dict[str, Any]
NAMED = 5  # Of the records that catch one mistake.
_ORIGINS = {
    "person": "People",
    "model": "A model",
    "import": "An import",
    "reference": "A reference program",
    "candidate": "A candidate's own output",
}
_SHARES = {
    "decided": ("good", "decided"),
    "in_question": ("warn", "under an open question"),
    "unspecified": ("info", "deliberately unspecified"),
    "undecided": ("plain", "undecided"),
}


def shares_of(inputs: Data) -> list[Data]:
    """The parts of the bar. A sample's are percentages, since its counts would pass for real ones."""
    shares, start = [], 0
    for key, (tone, words) in _SHARES.items():
        count, percent = inputs[key], 100 * inputs[key] / (inputs["total"] or 1)
        share = "under 1%" if 0 < percent < 1 else "over 99%" if 99 < percent < 100 else f"{percent:.0f}%"
        figure = f"{count:,}" if inputs["exact"] else share
        shares.append({"tone": tone, "words": words, "start": start, "count": count, "figure": figure})
        start += count
    return shares


def page_of(member: Member, audit: Audit, report: Data) -> Data:
    """`report` has been through the gate."""
    inputs, mistakes = contract_in(audit.contract).inputs, items_in(report, MISTAKES)
    for mistake in mistakes:
        mistake["caught_by_more"] |= len(mistake["caught_by"]) > NAMED
        del mistake["caught_by"][NAMED:]
        with suppress(InputError):  # A case that must be refused may lie outside the contract.
            given = facts(inputs, read_values(inputs, mistake["given"] or {}))
            mistake["facts"] = [(fact.label, fact.words) for fact in given]
    items = items_in(report, SETS + MISTAKES)
    records = {record.key: record for record in records_named(member, keys_in(items))}
    for item in items:
        item["links"] = [records[key] for key in sorted(keys_in([item]) - {item.get("id")})]
        item["record"] = records.get(item.get("id", ""))
        for step in item.get("steps", ()):
            step["link"] = records[step["record"]]
    hidden = report["hidden"]
    page = {"report": report, "hidden_mistakes": sum(hidden.get(part, 0) for part in MISTAKES)}
    if audit.of_proposals:
        return page
    sources, origins = sources_of(member.oracle), report["independence"]["by_origin"]
    return page | {
        "idle_is_proved": not report["idle_unexamined"]
        and all(each["proved"] for each in (report["constant_answer"], *report["idle"])),
        "shares": shares_of(report["inputs"]),
        "passing": [each for each in report["mistakes"] if each["status"] == "passes"],
        "caught": [each for each in report["mistakes"] if each["status"] == "caught"],
        "origins": [(words, origins[kind]) for kind, words in _ORIGINS.items()],
        "sources": [(sources[each["source"]], each) for each in report["sources"]],
    }
