"""A run's report, as one person may see it."""

from typing import Any

from oracle_review.history.services import batches
from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.reading import listed
from oracle_review.runs.models import Run

_SAFE_KEYS = ("id", "kind", "outcome", "checked", "failed")


def hidden_keys(member: Member, keys: set[str]) -> set[str]:
    """Those of these records that this person has yet to answer. It is noted that they saw the others."""
    records = [record for batch in batches(keys) for record in listed(member.oracle).filter(key__in=batch)]
    shown = gate.pass_through(member, records)
    return {record.key for record in records if record.pk not in shown}


def visible_records(member: Member, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The report's entries for records, less the grounds of cases that this person has yet to answer."""
    hidden = hidden_keys(member, {entry["id"] for entry in entries})
    return [
        {key: entry[key] for key in _SAFE_KEYS} | {"hidden": True} if entry["id"] in hidden else entry
        for entry in entries
    ]


def visible_report(member: Member, run: Run) -> dict[str, Any] | None:
    if run.verdict is None:
        return None
    report = run.result.report
    [candidate] = report["candidates"]
    records = visible_records(member, candidate["records"])
    hidden = {entry["id"] for entry in records if entry.get("hidden")}
    findings = [finding for finding in candidate["findings"] if finding["record"] not in hidden]
    return report | {"candidates": [candidate | {"records": records, "findings": findings}]}
