"""What the dashboards cost beside an empty signed-in page, at 1,000 records and at many more.

Half of the records are approved, and half await review. There are three releases, stale approvals, a week of past
backlogs, and a run that fails a third of the cases. The servers are those of review_speed.py.
"""

import re
import sys

from review_speed import EMPTY, Reviewer, comparing

ROUNDS = 20
PAGES = {
    "The overview": "",
    "Its figures as CSV": "figures.csv",
    "The list of what awaits review": "figures/?list=review",
    "The list of one band of age": "figures/?list=review-by-age&part=week",
    "The list of failed cases": "figures/?list=failed&part=case",
}
_FILL = """
import json
from tests.support.dashboards import large_team
from tests.support.team import browser_of, user
team = large_team({size})
user("operator", is_operator=True)
print(json.dumps([team.url("overview"), browser_of(team.reviewer).cookies["sessionid"].value]))
"""


def one_round(reviewer: Reviewer, number: int) -> None:
    reviewer.timed(EMPTY, "/account/")
    pages = {name: reviewer.timed(name, reviewer.base + path)[1] for name, path in PAGES.items()}
    reviewer.timed("The first page", "/")
    [finding, *_] = re.findall(r'href="([^"]+/triage/\d+/)"', reviewer.ask(f"{reviewer.base}figures/?list=triage")[1])
    reviewer.ask(finding, {"form": "comment", "text": f"Comment {number}."})
    reviewer.timed("The overview, just after a change", reviewer.base)
    if not all(words in pages["The overview"] for words in ("one candidate</a> fails", "50 approvals", "Release 3")):
        raise RuntimeError("The overview lacks something that it was meant to sum up")


if __name__ == "__main__":
    with comparing(int(sys.argv[1]) if sys.argv[1:] else 100_000, _FILL, ROUNDS, one_round) as larger:
        print(f"The overview is {len(larger.ask(larger.base)[1].encode()) / 1000:.0f} kB.\n")
