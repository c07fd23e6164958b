"""The parts of a dashboard's page that the overview and the first page share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from oracle_review.dashboards.figures import Dashboard
from oracle_review.dashboards.readiness import readiness_of
from oracle_review.questions.listing import unresolved
from oracle_review.web.figures import Figure

QUESTIONS_SHOWN = 5


@dataclass(frozen=True)
class Bars:
    """A table that is its own chart."""

    heading: str
    figures: list[Figure]

    @property
    def rows(self) -> list[tuple[Figure, float]]:
        """Each with the length of its bar, as a percentage. The least that is not nothing still shows."""
        top = max(figure.count or 0 for figure in self.figures) or 1
        return [(each, max(round(100 * each.count / top, 1), 1.5) if each.count else 0) for each in self.figures]


def _largest_first(heading: str, figures: Iterable[Figure]) -> Bars:
    return Bars(heading, sorted((each for each in figures if each.count), key=lambda each: -(each.count or 0)))


def _backlog(board: Dashboard, name: str, holders: str, heading: str) -> dict[str, Any]:
    total, chart = board.figure(name), board.trend_chart(f"{name}-by-day")
    ages = Bars("How long", list(board.figures(f"{name}-by-age").values()))
    return {
        "total": total,
        "chart": chart if any(figure.count for figure in chart.series[0].figures) else None,
        "bars": [ages, _largest_first(heading, board.figures(holders).values())] if total.count else [],
    }


def panels_of(board: Dashboard) -> dict[str, Any]:
    return {
        "readiness": readiness_of(board),
        "yours": board.figure("yours"),
        "review": _backlog(board, "review", "review-by-holder", "Waiting for"),
        "triage": _backlog(board, "triage", "triage-by-owner", "Owner"),
        "stale": board.figure("stale"),
        "causes": _largest_first("Because they", board.figures("stale-by-cause").values()),
        "asked": board.questions,
        "questions": unresolved(board.entries)[:QUESTIONS_SHOWN],
        "chart": board.questions_chart,
    }
