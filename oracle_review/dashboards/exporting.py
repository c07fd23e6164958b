"""A dashboard's figures as flat rows, for other dashboards."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse

from oracle_review.audit.presenting import MEASURES, input_figures, measures_of
from oracle_review.dashboards.figures import Dashboard
from oracle_review.dashboards.lists import ALL, LISTS, TRENDS
from oracle_review.dashboards.readiness import readiness_of
from oracle_review.dashboards.releases import releases_of
from oracle_review.questions.chart import periods_of
from oracle_review.web.figures import Figure
from oracle_review.web.pages import absolute_url, download
from oracle_review.web.spreadsheets import never_a_formula

COLUMNS = ("oracle_id", "oracle", "figure", "part", "label", "value", "out_of", "estimated", "note", "list")
Data = dict[str, Any]


def _named(board: Dashboard) -> Iterator[tuple[str, dict[str, Figure]]]:
    # One's own queue is among the holders. Candidates of one name in two oracles have nothing to do with each other.
    left_out = ("yours", "passed") if board.across else ("yours",)
    yield from ((name, board.figures(name)) for name in LISTS if name not in left_out)
    yield from ((name, board.trend(name)) for name in TRENDS)
    yield "questions", board.questions
    for series in board.questions_chart.series if board.questions_chart else ():
        days = [str(period.last) for period in periods_of(board.entries)]
        yield f"questions-{series.name.lower()}-by-day", dict(zip(days, series.figures, strict=True))
    if board.across:
        return
    [facts] = board.oracles
    yield "records", facts.records
    yield "audit", measures_of(facts.audit)
    yield "audit-inputs", input_figures(facts.audit) if facts.audit else {}
    releases = [release for release in releases_of(facts.oracle) if not release.is_withdrawn]
    for key in MEASURES:
        yield f"{key}-by-release", {str(release.sequence): release.measures[key] for release in releases}


def data_of(request: HttpRequest, board: Dashboard) -> Data:
    readiness = readiness_of(board)
    figures = [
        {
            "figure": name,
            "part": part,
            "label": figure.label,
            "value": figure.count,
            "out_of": figure.of,
            "estimated": figure.is_estimate,
            "note": figure.note,
            "list": absolute_url(request, figure.url) if figure.url else None,
        }
        for name, parts in (_named(board) if board.oracles else ())
        for part, figure in parts.items()
    ]
    data = {"ready": readiness.is_ready, "sentence": readiness.sentence, "figures": figures}
    if board.across:
        return data | {"oracles": [data_of(request, each) for each in board.each]}
    return {"oracle_id": str(board.oracles[0].oracle.pk), "oracle": board.oracles[0].oracle.title} | data


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return never_a_formula(value) if isinstance(value, str) else value


def csv_of(request: HttpRequest, board: Dashboard) -> HttpResponse:
    """Across oracles, the totals come first, and name no oracle. What is not measured has no value."""
    data, text = data_of(request, board), io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for each in (data, *data.get("oracles", ())):
        ready = {"figure": "ready", "part": ALL, "value": int(each["ready"]), "note": each["sentence"]}
        writer.writerows([_cell((each | row).get(key)) for key in COLUMNS] for row in (ready, *each["figures"]))
    name = "oracles" if board.across else board.oracles[0].oracle.slug
    return download(text.getvalue().encode("utf-8-sig"), f"{name}-figures.csv", "text/csv; charset=utf-8")
