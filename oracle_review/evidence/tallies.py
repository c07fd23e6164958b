"""Counts over every record of a run. They stay exact where a report has room to list only some."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from oracle_review.evidence.manner import Manner
from oracle_review.runs.models import Run
from oracle_review.runs.results import every_entry

HOWS = ("blind", "seen", "together", "own", "sample")


@dataclass
class Tallies:
    kinds: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))  # Outcomes, and `checked`.
    origins: Counter[tuple[str, str]] = field(default_factory=Counter)
    bases: Counter[str] = field(default_factory=Counter)
    citing: Counter[str] = field(default_factory=Counter)
    approvers: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    only_own: int = 0  # Approved by nobody but their writers.
    sampled_rules: int = 0  # Checked on some of the inputs that they apply to.
    carried: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> Counter[str]:
        return sum(self.kinds.values(), Counter())


def how(approval: dict[str, Any], *, together: bool) -> str:
    """Its weakest point: a writer's own approval is that, even if they answered blind."""
    return next((way for way in ("sample", "own", "blind") if approval.get(way)), "together" if together else "seen")


def tally(run: Run, manner: Manner) -> Tallies:
    found = Tallies()
    for entry in every_entry(run):
        counts, origin = found.kinds[entry["kind"]], entry["origin"]
        counts["records"] += 1
        counts[entry["outcome"]] += 1
        counts["checked"] += entry["checked"]
        found.sampled_rules += entry["kind"] != "case" and entry["checked"] > 0 and not entry["exhaustive"]
        found.origins[origin["kind"], origin.get("name", "")] += 1
        found.bases[entry["basis"]] += 1
        for name in {passage["source"] for passage in entry["passages"]}:
            found.citing[name] += 1
        for approval in entry["approvals"]:
            found.approvers[approval["by"]][
                how(approval, together=manner.was_together(entry["id"], approval["by"]))
            ] += 1
        found.only_own += all(approval["own"] for approval in entry["approvals"])
        for why in manner.carried_because(entry["id"]):
            found.carried[why] += 1
    return found
