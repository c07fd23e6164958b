"""The processor time of a push, of pushing again, and of the API's lists, at 1,000 cases and at many."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from case_tables import write_folder

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"


def seconds(work: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    start = time.process_time()
    work(*arguments, **options)
    return time.process_time() - start


def measure(count: int, scratch: Path) -> dict[str, str]:
    from oracle_review.workflows.services import create_oracle
    from tests.support.api import Api
    from tests.support.team import user

    lead, folder = create_oracle(user("lead"), "Benchmark", alone=True), write_folder(scratch, "screening", count)
    api = Api(lead)
    figures = {name: f"{seconds(api.push, folder):.1f} s" for name in ("push", "push again")}
    if api.get("records/")["count"] != count:
        raise SystemExit("The push did not propose every case.")
    lists: dict[str, tuple[str, dict[str, Any]]] = {
        "first page of records": ("records/", {}),
        "last page, by next": ("records/", {"after": lead.oracle.records.latest("pk").pk - 100}),
        "filtered page": ("records/", {"kind": "case", "state": "awaiting review"}),
        "a record's history": (f"records/c{count - 1}/history/", {}),
        "history": ("history/", {"page_size": 5}),
        "questions": ("questions/", {}),
        "sources": ("sources/", {}),
    }
    for name, (path, query) in lists.items():
        figures[name] = f"{1000 * median(seconds(api.get, path, **query) for _ in range(5)):.0f} ms"
    return figures


def main(count: int) -> None:
    import django
    from django.core.management import call_command
    from django.test.utils import setup_test_environment

    os.environ.pop("DATABASE_URL", None)
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (measure(each, Path(scratch, name)) for name, each in (("few", 1000), ("many", count)))
    print(f"{'cases':24}{1000:>10,}{count:>10,}")
    for name, figure in few.items():
        print(f"{name:24}{figure:>10}{many[name]:>10}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
