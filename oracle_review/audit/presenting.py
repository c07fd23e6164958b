"""An audit's report as its page shows it: inputs in words, and records as links."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from oracle_review.audit.blindness import MISTAKES, SETS, items_in, keys_in, records_named
from oracle_review.audit.models import Audit
from oracle_review.oracles.access import Member
from oracle_review.records.presenting import facts
from oracle_review.records.reading import contract_in
from oracle_review.sources.services import sources_of
from oracle_review.web.figures import Figure, percentage
from rules.contract.values import read_values
from rules.errors import InputError
from rules.wording import counted

Data = dict[str, Any]
NAMED = 5  # Of the records that catch one mistake.
MEASURES = {"inputs": "Inputs decided", "sentences": "Source sentences cited", "mistakes": "Mistakes caught"}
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
        count = inputs[key]
        figure = f"{count:,}" if inputs["exact"] else percentage(count, inputs["total"])
        shares.append({"tone": tone, "words": words, "start": start, "count": count, "figure": figure})
        start += count
    return shares


def input_figures(audit: Audit) -> dict[str, Figure]:
    inputs, url = audit.result.summary["inputs"], audit.oracle.url("audit-inputs", audit.number)
    note = "" if inputs["exact"] else "estimated"
    return {
        key: Figure(words, inputs[key], url, inputs["total"], not inputs["exact"], note)
        for key, (_, words) in _SHARES.items()
    }


def measures_of(audit: Audit | None) -> dict[str, Figure]:
    """From a finished audit of a snapshot. A share of nothing is not measured."""
    measures = {key: Figure(label, None) for key, label in MEASURES.items()}
    if audit is None:
        return measures
    summary, url = audit.result.summary, audit.oracle.url
    if summary["inputs"]["total"]:
        measures["inputs"] = replace(input_figures(audit)["decided"], label=MEASURES["inputs"])
    if total := summary["cited"] + summary["uncited"]:
        measures["sentences"] = Figure(
            MEASURES["sentences"], summary["cited"], url("audit-sentences", audit.number), total
        )
    if audit.version and (total := summary.get("caught", 0) + summary.get("passes", 0)):
        note = f"in {audit.version.candidate.name}, version {audit.version.number}"
        note += f", which fails {counted(summary['failing'], 'record')}" if summary.get("failing") else ""
        listed = url("audit-mistakes", audit.number)
        measures["mistakes"] = Figure(MEASURES["mistakes"], summary["caught"], listed, total, note=note)
    elif audit.version:
        measures["mistakes"] = Figure(
            MEASURES["mistakes"], None, note=f"none could be planted in {audit.version.candidate.name}"
        )
    else:
        measures["mistakes"] = Figure(MEASURES["mistakes"], None, note="audited with no candidate")
    return measures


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
        "named_origins": [each for each in report["independence"]["origins"] if each["name"]][: 2 * NAMED],
        "sources": [(sources[each["source"]], each, each["source"] in sources) for each in report["sources"]],
    }
