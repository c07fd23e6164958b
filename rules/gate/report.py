"""What the gate found for one application, and what a pass covers."""

from dataclasses import dataclass, field
from typing import Any

from rules.checking.check import worst
from rules.checking.report_data import heading_to_data
from rules.oracle.opening import Pin
from rules.oracle.oracle import Oracle
from rules.oracle.release import Release
from rules.state.findings import Finding

MAX_FINDINGS = 200
LEAVES_OUT = (
    "read paths, beyond the declared expectations of pages",
    "security",
    "speed",
    "concurrency",
    "delivery of what was queued",
)


@dataclass(frozen=True)
class Failure:
    """`finding` is about the store. Without one, `kind` is start, page, request, no_shape, or what changed."""

    kind: str
    words: str
    lane: str = ""
    scenario: str = ""
    step: str = ""
    record: str = ""
    finding: Finding | None = None
    expected: str | None = None
    actual: str | None = None

    @property
    def place(self) -> str:
        parts = (self.scenario, self.step and f"step “{self.step}”", self.lane and f"{self.lane} lane")
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.place}: {self.words}" if self.place else self.words

    def to_data(self) -> dict[str, Any]:
        about = dict.fromkeys(("table", "key", "field")) | {"expected": self.expected, "actual": self.actual}
        where = {name: getattr(self, name) or None for name in ("lane", "scenario", "step", "record")}
        return {"kind": self.kind} | (self.finding.to_data() if self.finding else about) | where | {"words": self.words}


@dataclass
class LaneResult:
    """A scenario that neither passed nor failed was not finished, since something that it needs had failed."""

    lane: str
    scenarios: list[str]
    passed: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    requests: int = 0
    seconds: float = 0

    @property
    def per_second(self) -> float:
        return (len(self.passed) + len(self.failed)) / self.seconds if self.seconds else 0

    def to_data(self) -> dict[str, Any]:
        rates = {"seconds": round(self.seconds, 3), "per_second": round(self.per_second, 2)}
        return vars(self) | {"scenarios": len(self.scenarios)} | rates


@dataclass
class Report:
    name: str
    oracle: dict[str, Any]
    build: str = ""
    runtime: str = ""
    confinement: str = ""
    scenarios: int = 0
    lanes: list[LaneResult] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    omitted: int = 0
    warnings: list[str] = field(default_factory=list)
    incomplete: list[str] = field(default_factory=list)
    leaves_out: list[str] = field(default_factory=lambda: list(LEAVES_OUT))
    recording: dict[str, Any] | None = None
    recorded_by: str = ""  # The key that signed the recording, if it was not made in this run.

    def add(self, failure: Failure) -> None:
        """Past the limit, only the first of each sort is listed."""
        if len(self.failures) < MAX_FINDINGS or sort_of(failure) not in map(sort_of, self.failures):
            self.failures.append(failure)
        else:
            self.omitted += 1

    @property
    def verdict(self) -> str:
        if self.failures:
            return "fail"
        is_whole = all(len(lane.passed) == len(lane.scenarios) for lane in self.lanes)
        return "pass" if is_whole and not self.incomplete else "incomplete"

    def to_data(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name not in ("failures", "recording")}
        lists = {
            "lanes": [each.to_data() for each in self.lanes],
            "findings": [each.to_data() for each in self.failures],
        }
        return {"name": self.name, "verdict": self.verdict} | own | lists


@dataclass(frozen=True)
class Outcome:
    """Of one command, which may try several applications."""

    oracle: Oracle
    release: Release | None
    pin: Pin
    reports: list[Report]

    @property
    def verdict(self) -> str:
        return worst(report.verdict for report in self.reports)

    def to_data(self) -> dict[str, Any]:
        heading = heading_to_data(self.oracle, self.release, self.release.standing if self.release else None, self.pin)
        return {"verdict": self.verdict, **heading, "applications": [report.to_data() for report in self.reports]}


def sort_of(failure: Failure) -> tuple[object, ...]:
    about = (failure.finding.table, failure.finding.field) if failure.finding else ()
    return failure.lane, failure.kind, failure.record, failure.step, *about
