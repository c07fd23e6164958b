"""Time the pages that show a source, for a PDF of 500 pages against one of 5, and for a much-cited passage.

The argument is how many cases cite that passage. It needs the development extras.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import django

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

ORACLE = """\
format: 1
slug: library
sources: {rules: rules.pdf}
inputs: {member: {type: integer}}
outputs: {lend: {type: boolean}}
tables: [{file: cases.csv, because: It says so., cites: [{source: rules, quote: Rule 31 says}]}]
"""


def milliseconds(actions: list[Callable[[], object]], rounds: int) -> list[float]:
    """Medians, taken in turn so that whatever else the machine does falls on each alike."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(rounds + 1):
        for action, taken in zip(actions, times, strict=True):
            start = time.perf_counter()
            action()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken[1:]) for taken in times]


def library(pages: int, cases: int) -> Any:
    from rules.documents.extract import extract
    from tests.support.documents import handbook
    from tests.support.team import Team

    content, start = handbook(round(pages * 1.06)), time.perf_counter()
    document = extract("rules.pdf", content)
    seconds = time.perf_counter() - start
    print(f"Read {len(document.boxes)} pages, {len(document.text):,} characters, in {seconds:.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.pdf").write_bytes(content)
        Path(folder, "oracle.yaml").write_text(ORACLE)
        Path(folder, "cases.csv").write_text("id,member,lend\n" + "".join(f"c{n},{n},yes\n" for n in range(cases)))
        return Team(Path(folder))


def actions_on(team: Any) -> dict[str, Callable[[], bytes]]:
    from django.template.loader import render_to_string

    from oracle_review.records import gate
    from oracle_review.sources.rendering import Excerpt, Pane
    from oracle_review.sources.services import sources_of
    from tests.support.team import browser_of

    def get(client: Any, route: str, *arguments: int, **query: object) -> bytes:
        response = client.get(team.url(route, *arguments), query, SERVER_NAME="localhost")
        if response.status_code != 200:
            raise SystemExit(f"{route} gave status {response.status_code}")
        return response.content

    def pane() -> bytes:
        panes = Pane.of_all(sources, [Excerpt(source, middle, middle + 80)])
        return render_to_string("components/panes.html", {"panes": panes, "oracle": team.oracle}).encode()

    sources, case = sources_of(team.oracle), team.record("c0")
    source, reviewer, blind = sources["rules"], browser_of(team.reviewer), browser_of(team.second)
    middle = len(source.document.text) // 2
    gate.may_see(team.reviewer, case, chosen=True)
    return {
        "the pane alone": pane,
        "a review page": partial(get, reviewer, "review", case.pk),
        "more text": partial(get, reviewer, "source-text", source.pk, around=middle),
        "a search": partial(get, reviewer, "source-search", source.pk, q="ends rule 31."),
        "the source's page": partial(get, browser_of(team.engineer), "source", source.pk),
        "the same, blind": partial(get, blind, "source", source.pk),
    }


def compare(heading: str, small: Any, large: Any, names: slice, rounds: int) -> None:
    print(heading)
    for (name, one), other in list(zip(actions_on(small).items(), actions_on(large).values(), strict=True))[names]:
        first, second = milliseconds([one, other], rounds)
        print(f"  {name:20}{first:8.2f} ms{second:8.2f} ms{second / first:7.2f} times{len(other()) / 1000:7.1f} kB")


def main() -> None:
    from django.core.management import call_command

    cases = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ORACLE_REVIEW_HOME=home, DJANGO_SETTINGS_MODULE="oracle_review.settings")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        call_command("migrate", verbosity=0)
        small = library(5, 10)
        compare("5 pages, and 500", small, library(500, 10), slice(None), 50)
        compare(f"10 cases cite a passage, and {cases:,}", small, library(5, cases), slice(-2, None), 9)


if __name__ == "__main__":
    main()
