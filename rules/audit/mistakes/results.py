"""What became of each mistake, and the JSON that `--json` prints and the server stores."""

from dataclasses import dataclass
from typing import Any

from rules.audit.mistakes.mistake import KINDS, Mistake
from rules.candidates.answers import Answer
from rules.comparing.data import answer_to_data
from rules.contract.values import Values, values_to_data
from rules.oracle.oracle import Oracle

PASSES, CAUGHT = "passes", "caught"
IN_QUESTION, UNSPECIFIED, NO_CHANGE = "in_question", "unspecified", "no_change"
STATUSES = (PASSES, CAUGHT, IN_QUESTION, UNSPECIFIED, NO_CHANGE)
MAX_LISTED = 100  # Records, for each mistake.


@dataclass(frozen=True)
class Example:
    given: Values
    answer: Answer  # The candidate's.
    mistaken: Answer


@dataclass(frozen=True)
class Outcome:
    """`alike` are the other mistakes that behaved just as this one did."""

    mistake: Mistake
    status: str
    description: str
    caught_by: tuple[str, ...] = ()
    may_have_more_catchers: bool = False
    example: Example | None = None
    regions: tuple[str, ...] = ()  # The questions, or else the unspecified records, under which alone it matters.
    is_proved: bool = False  # That it matters nowhere else, since every accepted input was tried.
    alike: tuple[Mistake, ...] = ()
    forbidden_by: tuple[str, ...] = ()  # Assertions that rule out its example, which their own samples lacked.


@dataclass(frozen=True)
class MistakeAudit:
    """`fault` says why nothing could be tried. The `failing` records catch nothing: the candidate fails them."""

    oracle: Oracle
    candidate: str
    candidate_hash: str
    seed: int
    outcomes: tuple[Outcome, ...] = ()
    planted: int = 0
    inputs_tried: int = 0
    exhaustive: bool = False
    failing: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    fault: str = ""

    def of_status(self, *statuses: str) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status in statuses]

    def to_data(self) -> dict[str, Any]:
        """Keys of the audit's own object."""
        return {
            "mistakes": [outcome_to_data(self.oracle, each) for each in self.of_status(PASSES, CAUGHT)],
            "mistakes_set_apart": [outcome_to_data(self.oracle, each) for each in self.of_status(*STATUSES[2:])],
            "planting": {
                "candidate": self.candidate,
                "hash": self.candidate_hash,
                "seed": self.seed,
                "planted": self.planted,
                "counts": {status: len(self.of_status(status)) for status in STATUSES},
                "inputs_tried": self.inputs_tried,
                "exhaustive": self.exhaustive,
                "failing": list(self.failing[:MAX_LISTED]),
                "failing_count": len(self.failing),
                "notes": list(self.notes),
                "fault": self.fault,
            },
        }


def _mistake_to_data(mistake: Mistake) -> dict[str, Any]:
    return {
        "description": mistake.description,
        "kind": mistake.kind,
        "kind_words": KINDS[mistake.kind],
        "name": mistake.name or None,
        "cites": [citation.to_data() for citation in mistake.cites],
        "file": mistake.file or None,
        "line": mistake.line or None,
    }


def outcome_to_data(oracle: Oracle, outcome: Outcome) -> dict[str, Any]:
    contract, example = oracle.contract, outcome.example
    return _mistake_to_data(outcome.mistake) | {
        "description": outcome.description,
        "status": outcome.status,
        "caught_by": list(outcome.caught_by[:MAX_LISTED]),
        "caught_by_more": outcome.may_have_more_catchers or len(outcome.caught_by) > MAX_LISTED,
        "forbidden_by": list(outcome.forbidden_by[:MAX_LISTED]),
        "given": example and values_to_data(contract.inputs, example.given),
        "answer": example and answer_to_data(contract, example.answer),
        "mistaken_answer": example and answer_to_data(contract, example.mistaken),
        "questions": list(outcome.regions) if outcome.status == IN_QUESTION else [],
        "unspecified": list(outcome.regions) if outcome.status == UNSPECIFIED else [],
        "proved": outcome.is_proved,
        "alike": [_mistake_to_data(other) for other in outcome.alike],
    }
