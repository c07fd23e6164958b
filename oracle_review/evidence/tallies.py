"""Counts over every record of a run. They stay exact where a report has room to list only some."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from oracle_review.evidence.frozen import Frozen
from oracle_review.records.models import Carry, Proposal
from oracle_review.runs.results import every_entry

HOWS = ("blind", "seen", "own", "sample")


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
    carried_because: dict[str, list[str]] = field(default_factory=dict)  # By record.

    @property
    def total(self) -> Counter[str]:
        return sum(self.kinds.values(), Counter())


def how(approval: dict[str, Any]) -> str:
    """Its weakest point: a writer's own approval is that, even if they answered blind."""
    return next((way for way in ("sample", "own", "blind") if approval.get(way)), "seen")


def tally(frozen: Frozen) -> Tallies:
    found, carrying = Tallies(), _Carrying(frozen)
    for entry in every_entry(frozen.run):
        counts, origin = found.kinds[entry["kind"]], entry["origin"]
        counts["records"] += 1
        counts[entry["outcome"]] += 1
        counts["checked"] += entry["checked"]
        found.sampled_rules += entry["kind"] != "case" and entry["checked"] > 0 and not entry["exhaustive"]
        found.origins[origin["kind"], origin.get("name", "")] += 1
        found.bases[entry["basis"]] += 1
        cited = {passage["source"] for passage in entry["passages"]}
        for name in cited:
            found.citing[name] += 1
        for approval in entry["approvals"]:
            found.approvers[approval["by"]][how(approval)] += 1
        found.only_own += all(approval["own"] for approval in entry["approvals"])
        if reasons := carrying.reasons(entry["id"], cited):
            found.carried.update(reasons)
            found.carried_because[entry["id"]] = reasons
    return found


class _Carrying:
    """Why an approval held although something that its reviewers saw had changed."""

    def __init__(self, frozen: Frozen) -> None:
        run, self.sources = frozen.run, frozen.sources
        self.snapshot = run.snapshot
        self.whys: dict[int, list[str]] = defaultdict(list)
        carries = Carry.objects.filter(cause__record__oracle=run.oracle_id, created__lte=run.created)
        for approval_id, why in carries.order_by("pk").values_list("approval", "why"):
            self.whys[approval_id].append(why)
        self.read: dict[int, set[str]] = defaultdict(set)  # The digests of the sources that each proposal quoted.
        if len(self.sources) > 1 or any(source.number > 1 for source in self.sources.values()):
            proposals = Proposal.objects.filter(record__oracle=run.oracle_id, created__lte=run.created)
            for pk, digest in proposals.values_list("pk", "revision__passages__source__digest"):
                self.read[pk].add(digest)

    def reasons(self, key: str, cited: set[str]) -> list[str]:
        if not self.whys and not self.read:
            return []
        approval_id = self.snapshot.approval_ids[key]
        later = [self.sources[name] for name in sorted(cited)] if self.read else []
        followed = [
            f"its passages are unchanged in revision {source.number} of {source.name}"
            for source in later
            if source.digest not in self.read[approval_id]
        ]
        return list(dict.fromkeys([*self.whys.get(approval_id, ()), *followed]))
