"""Run `compare` on rules with planted faults, and count what it finds, misses, splits too finely and lumps together.

The arguments are the seed (default 0), and words that the rules' names must hold.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.rule_pairs import PAIRS, compared, faults_shown


def measure(name: str, seed: int) -> Counter[str]:
    rule, *versions = PAIRS[name]
    planted = list(dict.fromkeys(fault for faults in versions for fault in faults))
    with tempfile.TemporaryDirectory() as folder:
        started, used = time.perf_counter(), time.process_time()
        comparison = compared(Path(folder), rule, *versions, seed=seed)
        took, used = time.perf_counter() - started, time.process_time() - used
        shown = faults_shown(Path(folder), rule, planted, [split.given for split in comparison.splits])
    found = {fault for faults in shown for fault in faults}
    named = [
        split.deciding[:1] == (faults[0].decided_by,)
        for split, faults in zip(comparison.splits, shown, strict=True)
        if len(faults) == 1 and faults[0].decided_by
    ]
    tally = Counter(
        {
            "runs": 1,
            "planted": len(planted),
            "with a split": len(found),
            "spare splits": max(len(shown) - len(found), 0),
            "exactly right": len(shown) == len(found) == len(planted),
            "with one deciding input": len(named),
            "named it first": sum(named),
        }
    )
    mark = "" if tally["exactly right"] and all(named) else "  <-"
    print(
        f"{name:44} seed {seed}: {len(found)} of {len(planted)} faults in {len(shown)} splits, "
        f"{comparison.inputs_tried:7,} inputs, {took:4.1f} s ({used:.1f} s of our CPU){mark}",
        flush=True,
    )
    return tally


if __name__ == "__main__":
    seed, words = int(sys.argv[1]) if sys.argv[1:] else 0, sys.argv[2:]
    names = [name for name in PAIRS if not words or any(word in name for word in words)]
    total = sum((measure(name, seed) for name in names), Counter[str]())
    print(", ".join(f"{label}: {count}" for label, count in total.items()))
