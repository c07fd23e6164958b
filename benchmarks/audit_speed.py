"""Whether the audit grows faster than the cases do: its CPU time on ten times as many, as a ratio in one run."""

import gc
import sys
import tempfile
import time
from pathlib import Path

from case_tables import write_folder

from rules.audit.audit import audit
from rules.oracle.opening import open_oracle

RULES = {
    "screening": """records:
  - {id: young, kind: assertion, when: age < 50, then: not screen}
  - {id: more, kind: relation, vary: {step: {type: integer, min: 1, max: 1000000}},
     change: {pack_years: pack_years + step}, then: after.screen or not before.screen}
""",
    "amounts": """records:
  - {id: at-least, kind: assertion, then: allowance >= income}
  - {id: marrying, kind: relation, when: status == "single", set: {status: married},
     then: after.allowance == before.allowance + 250}
""",
}


def seconds(folder: Path, shape: str, count: int, records: str) -> float:
    entry = write_folder(folder, shape, count) / "oracle.yaml"
    entry.write_text(entry.read_text() + records)
    oracle, _ = open_oracle(folder)
    start = time.process_time()
    assert audit(oracle).verdict == "pass"
    return time.process_time() - start


def main(count: int) -> None:
    gc.set_threshold(200_000, 20, 50)  # As the command does.
    for shape, rules in RULES.items():
        for label, records in (("cases alone", ""), ("with rules", rules)):
            with tempfile.TemporaryDirectory() as scratch:
                few, many = (seconds(Path(scratch, str(n)), shape, n, records) for n in (count // 10, count))
            print(f"{shape}, {label}: {few:.1f} s, and {many:.1f} s for {count:,}: {many / few:.1f} times", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
