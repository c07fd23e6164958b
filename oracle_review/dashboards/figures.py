"""The figures of one oracle, or of all that a person can see. Pages, CSV and the API all read them here."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse
from django.utils import timezone

from oracle_review.dashboards.facts import Facts
from oracle_review.dashboards.lists import ALL, LISTS, TRENDS, Parts
from oracle_review.dashboards.selections import Selection
from oracle_review.dashboards.tallies import KEPT_FOR
from oracle_review.questions.chart import chart_of
from oracle_review.questions.listing import Entry, figures_of
from oracle_review.web.figures import Chart, Figure, Series, day_words, periods_since


class Dashboard:
    """With `across`, its figures link to lists that span the oracles."""

    def __init__(self, oracles: Sequence[Facts], *, across: bool = False) -> None:
        self.oracles, self.across = oracles, across
        self._lists_url = reverse("home") if across else oracles[0].oracle.url("figure-list")
        self._questions_url = reverse("all-questions") if across else oracles[0].oracle.url("questions")
        self._read: dict[tuple[Facts, str], Parts] = {}

    @cached_property
    def each(self) -> list["Dashboard"]:
        """Every oracle's own, sharing what has been read."""
        boards = [Dashboard([facts]) for facts in self.oracles]
        for board in boards:
            board._read = self._read
        return boards

    def selections(self, name: str) -> dict[str, list[Selection]]:
        """Each part of one of `LISTS`, with every oracle's share of it."""
        parts = defaultdict(list)
        for facts in self.oracles:
            if (facts, name) not in self._read:
                self._read[facts, name] = LISTS[name].parts(facts)
            for key, selection in self._read[facts, name].items():
                parts[key].append(selection)
        return dict(parts)

    def selections_on(self, name: str, day: date) -> list[Selection] | None:
        """For one of `TRENDS`. A sum that lacks one oracle's share is not known."""
        found = [facts.backlog_on(TRENDS[name].backlog, day) for facts in self.oracles]
        return None if None in found else [each for each in found if each]

    def _figure(self, name: str, key: str, selections: Sequence[Selection]) -> Figure:
        url = f"{self._lists_url}?{urlencode({'list': name} | ({} if key == ALL else {'part': key}))}"
        label, size = selections[0].label, sum(each.size for each in selections)
        if selections[0].good is None:
            return Figure(label, size, url)
        return Figure(label, sum(each.good or 0 for each in selections), url, of=size)

    def figures(self, name: str) -> dict[str, Figure]:
        return {key: self._figure(name, key, some) for key, some in self.selections(name).items()}

    def figure(self, name: str, key: str = ALL) -> Figure:
        return self._figure(name, key, self.selections(name)[key])

    def trend(self, name: str) -> dict[str, Figure]:
        """By the last day of each period."""
        created = timezone.localdate(min(facts.oracle.created for facts in self.oracles))
        figures = {}
        for _, day in periods_since(max(created, timezone.localdate() - KEPT_FOR + timedelta(days=1))):
            known = self.selections_on(name, day)
            figures[str(day)] = self._figure(name, str(day), known) if known else Figure(day_words(day), None)
        return figures

    def trend_chart(self, name: str) -> Chart:
        title = TRENDS[name].title
        return Chart(title, "Day", [Series("Waiting at its end", "area", list(self.trend(name).values()))])

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for facts in self.oracles for entry in facts.questions]

    @cached_property
    def questions(self) -> dict[str, Figure]:
        return figures_of(self.entries, self._questions_url)

    @cached_property
    def questions_chart(self) -> Chart | None:
        return chart_of(self.entries, self._questions_url)
