"""Questions opened and closed over time."""

from collections.abc import Sequence

from oracle_review.questions.listing import Entry, Wanted
from oracle_review.web.figures import Chart, Period, Series, day_words, periods_since

_SERIES = (("Unresolved", "area", "unresolved"), ("Opened", "solid", "opened"), ("Closed", "hollow", "closed"))


def periods_of(entries: Sequence[Entry]) -> list[Period]:
    return periods_since(min(entry.days.first for entry in entries))


def chart_of(entries: Sequence[Entry], url: str) -> Chart | None:
    """From the first question until today. `url` is that of the page that lists these entries."""
    if not entries:
        return None
    periods = periods_of(entries)
    days = (periods[0].last - periods[0].first).days + 1
    series = [
        Series(name, style, [Wanted(show, period).figure(entries, url, day_words(period.last)) for period in periods])
        for name, style, show in _SERIES
    ]
    heading = "Day" if days == 1 else f"{days} days to"
    return Chart("Questions opened, closed and unresolved over time", heading, series)
