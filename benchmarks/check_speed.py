"""Time `check`, parametrized pytest and a bare loop on the same CSV of cases, each from start to finish."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FILES = {
    "oracle.yaml": """\
format: 1
slug: benchmark
inputs: {age: {type: integer}, pack_years: {type: integer}, smoker: {type: boolean}}
outputs: {screen: {type: boolean}}
tables: [cases.csv]
""",
    "rule.py": "def screen(age, pack_years, smoker):\n    return 50 <= age <= 80 and pack_years >= 20 and smoker\n",
    "rows.py": """\
import csv
ROWS = [(int(a), int(p), s == "True", y == "True") for _, a, p, s, y in list(csv.reader(open("cases.csv")))[1:]]
""",
    "loop.py": "import rows, rule\nassert all(rule.screen(a, p, s) == y for a, p, s, y in rows.ROWS)\n",
    "test_rule.py": """\
import pytest
from rows import ROWS
from rule import screen

@pytest.mark.parametrize("row", ROWS)
def test_case(row):
    assert screen(*row[:3]) == row[3]
""",
}
COMMANDS = {
    "bare loop": ["loop.py"],
    "check": ["-m", "oracle_review", "check", ".", "rule.py:screen", "--draft"],
    "pytest": ["-m", "pytest", "-q", "-p", "no:cacheprovider", "test_rule.py"],
}


def table(count: int) -> str:
    chance, rows = random.Random(0), ["id,age,pack_years,smoker,screen"]
    for number in range(count):
        age, smoker = chance.randint(18, 99), chance.random() < 0.5
        rows.append(f"c{number},{age},{number},{smoker},{50 <= age <= 80 and number >= 20 and smoker}")
    return "\n".join(rows)


def measure(arguments: list[str], folder: str) -> tuple[float, float]:
    """Seconds, and peak megabytes on Linux."""
    environment, start = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}, time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (FILES | {"cases.csv": table(count)}).items():
            Path(folder, name).write_text(text)
        results = {name: measure(arguments, folder) for name, arguments in COMMANDS.items()}
    print(f"{count:,} cases")
    for name, (seconds, megabytes) in results.items():
        print(
            f"{name:10}{seconds:8.2f} s{megabytes:7.0f} MB{results['pytest'][0] / seconds:8.1f} times as fast as pytest"
        )


if __name__ == "__main__":
    main()
