"""What a reader must be told about how a source was read."""

from collections.abc import Sequence
from itertools import groupby

TRACKED = "It has tracked changes, which are read as accepted: insertions are kept, and deletions are left out."
STRUCK = "Some of its words are struck through. They are shown here like any others, so compare with the original."
HIDDEN = "It has hidden text, which is left out."
COMMENTS = "It has comments, which are left out."
PICTURES = "It has pictures. Any words in them are not read, so compare with the original."
EMBEDDED = "It has embedded documents, charts or old-style equations, which are not read."
ROUGH_PAGES = "Word did not record every page break, so page numbers here may differ from those that it shows."
EQUATIONS = "It has equations, which are written out on one line here, so compare with the original."


def about_pages(numbers: Sequence[int], labels: dict[int, str], finding: str) -> list[str]:
    """One notice that lists the pages in ranges, or none where there are no such pages."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    ranges = ["–".join(labels.get(end, str(end)) for end in dict.fromkeys((run[0], run[-1]))) for run in runs]
    listed = ", ".join(ranges[:20]) + (" and others" if ranges[20:] else "")
    return [f"Page{'s' if numbers[1:] else ''} {listed}: {finding}"] if numbers else []
