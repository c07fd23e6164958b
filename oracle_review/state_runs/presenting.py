"""An application's finding in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oracle_review.records.models import Record
from oracle_review.runs.models import Finding
from oracle_review.state_runs.questions import question_id
from rules.gate.lane import BASELINE
from rules.state.findings import KINDS, STORE, UNCLASSIFIED
from rules.state.words import key_words, value_words
from rules.wording import counted

_KINDS = KINDS | {
    "start": "It did not start",
    "page": "A page is not as expected",
    "request": "A request failed",
    "no_shape": "No recorded request fits",
    "build_changed": "The build changed",
    "gold_changed": "The gold changed",
}
_WITH_BOTH_VALUES = ("wrong_value", "wrong_reference", "dangling_reference", "broken_rule")


@dataclass(frozen=True)
class StateFinding:
    item: Finding

    @property
    def _detail(self) -> dict[str, Any]:
        return self.item.detail

    @property
    def title(self) -> str:
        detail = self._detail
        subject = ".".join(filter(None, (detail["table"], detail["field"])))
        kind = _KINDS.get(detail["kind"], "It fails")
        return f"{self.item.candidate.name}: {kind[0].lower()}{kind[1:]}{f' in {subject}' * bool(subject)}"

    @property
    def subtitle(self) -> str:
        step = self._detail["step"]
        when = "Before any scenario" if step == BASELINE else f"Step “{step}”" if step else "The whole run"
        return f"{when} · {counted(self.item.failing, 'scenario')}" if self._detail["scenario"] else when

    @property
    def place(self) -> list[tuple[str, str]]:
        detail = self._detail
        rows = {
            "Scenario": detail["scenario"],
            "Step": detail["step"],
            "Lane": detail["lane"],
            "Table": detail["table"],
            "Row": key_words(detail["key"]),
            "Column": detail["field"],
        }
        return [(label, words) for label, words in rows.items() if words]

    @property
    def values(self) -> list[tuple[str, str, str]]:
        """Each column at issue, with what the oracle requires and what was there."""
        kind, expected, actual = (self._detail[key] for key in ("kind", "expected", "actual"))
        if kind in _WITH_BOTH_VALUES:
            return [(self._detail["field"], value_words(expected), value_words(actual))]
        if kind == "missing_row":
            return [(column, value_words(value), "no such row") for column, value in expected.items()]
        if kind == "extra_row":
            return [(column, "no such row", value_words(value)) for column, value in actual.items()]
        return [("The page", value_words(expected), value_words(actual))] if kind == "page" and expected else []

    @property
    def is_in_the_gold(self) -> bool:
        return bool(self._detail.get("side", STORE) != STORE)

    @cached_property
    def question(self) -> Record | None:
        if self._detail["kind"] not in UNCLASSIFIED:
            return None
        return self.item.oracle.records.filter(key=question_id(self._detail["table"], self._detail["field"])).first()

    @cached_property
    def gold(self) -> Record | None:
        """Where the expected value came from, if it came from a row."""
        return (
            self.item.oracle.records.filter(kind="gold").exclude(approval=None).first() if self._detail["key"] else None
        )
