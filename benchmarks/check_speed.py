"""Time `check` beside parametrized pytest and a bare loop, each from start to finish. The argument is the size."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from case_tables import SHAPES, write_folder

ROOT = Path(__file__).resolve().parents[1]
COHORT = ROOT / "examples" / "cohort"
CHECK = ["-m", "oracle_review", "check", "--draft"]
PYTEST = ["-m", "pytest", "-q", "-p", "no:cacheprovider"]
ONE_TEST = "from any_evidence import decide\ndef test_one(): assert decide(True, False, False, False) == 'include'\n"


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # At the peak, on Linux.


def measure(arguments: list[str], folder: Path, times: int = 1, status: int = 0) -> Cost:
    """The median of so many runs. pytest loads no plug-in, which favours it."""
    environment, costs = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}, []
    for _ in range(times):
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        _, ending, usage = os.wait4(process.pid, 0)
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / 1024))
        if os.waitstatus_to_exitcode(ending) != status:
            raise SystemExit(f"{' '.join(arguments)} did not end with status {status}")
    return Cost(*map(median, zip(*costs, strict=True)))


def compile_product() -> None:
    """As pip does when it installs, and has done for pytest."""
    for package in ("oracle_review", "rules", "workers"):
        compileall.compile_dir(ROOT / package, quiet=1)


def against_pytest(folder: Path) -> Cost:
    costs = {
        "Parametrized pytest": measure([*PYTEST, "test_rule.py"], folder),
        "check": measure([*CHECK, ".", "rule.py:decide"], folder, 5),
        "check --json": measure([*CHECK, ".", "rule.py:decide", "--json"], folder, 3),
        "check, every case failing": measure([*CHECK, ".", "rule.py:wrong"], folder, 3, status=1),
        "A bare loop": measure(["loop.py"], folder, 3),
    }
    for name, cost in costs.items():
        ratio = costs["Parametrized pytest"].seconds / cost.seconds
        print(f"  {name:28}{cost.seconds:7.2f} s{cost.megabytes:6.0f} MB{ratio:7.1f} times as fast as pytest")
    return costs["check"]


def small(folder: Path) -> None:
    (folder / "any_evidence.py").write_bytes((COHORT / "candidates" / "any_evidence.py").read_bytes())
    (folder / "test_one.py").write_text(ONE_TEST)
    theirs = measure([*PYTEST, "test_one.py"], folder, 15).seconds
    ours = measure([*CHECK, str(COHORT), f"{COHORT}/candidates/any_evidence.py:decide"], folder, 15).seconds
    print(f"The cohort: {ours:.2f} s, which is {ours / theirs:.2f} times pytest's {theirs:.2f} s on one test")


def main(count: int) -> None:
    compile_product()
    with tempfile.TemporaryDirectory() as scratch:
        root, costs = Path(scratch), {}
        small(root)
        for shape in SHAPES:
            print(f"{count:,} cases of {shape}")
            costs[shape] = against_pytest(write_folder(root / shape, shape, count))
        more = measure([*CHECK, ".", "rule.py:decide"], write_folder(root / "more", "screening", 10 * count), 3)
        ratio = more.seconds / costs["screening"].seconds
        print(
            f"{10 * count:,} of screening: {more.seconds:.1f} s and {more.megabytes:.0f} MB, {ratio:.1f} times as long"
        )
        (root / "screening" / "hangs.py").write_text("def decide(given):\n    while True: pass\n")
        hung = measure([*CHECK, ".", "hangs.py:decide"], root / "screening", status=1)
        print(f"A candidate that hangs on each of {count:,} inputs: {hung.seconds:.1f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
