"""Time the audit of mistakes as the cases grow, and many mistaken versions on many inputs.

The argument is the largest number of cases (default 100,000). Times are of the processor, in all processes.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from rules.audit.mistakes import audit_mistakes
from rules.audit.mistakes.planting import plant
from rules.audit.mistakes.trying import Variants
from rules.candidates.answers import requests_for
from tests.support.oracles import candidate_in, oracle_of

NAMES, BANDS, INPUTS = "abcde", 30, 3000
CONTRACT = (
    "inputs:\n"
    + "".join(f"  {name}: {{type: integer, min: 0, max: 999}}\n" for name in NAMES)
    + "outputs: {score: {type: integer}}\n"
)
TESTS = [(NAMES[band % 5], 31 * band + 17, band % 3 + 1) for band in range(BANDS)]
LINES = "".join(f"    if {name} >= {limit}: score += {points}\n" for name, limit, points in TESTS)
CODE = f"def rule({', '.join(NAMES)}):\n    score = 0\n{LINES}    return score\n"


def used() -> float:
    return sum(os.times()[:4])


def drawn(count: int) -> list[dict[str, int]]:
    random = Random(0)
    return [{name: random.randrange(1000) for name in NAMES} for _ in range(count)]


def table(count: int) -> str:
    def score(given: dict[str, int]) -> int:
        return sum(points for name, limit, points in TESTS if given[name] >= limit)

    rows = (f"c{at},{','.join(map(str, given.values()))},{score(given)}\n" for at, given in enumerate(drawn(count)))
    return f"id,{','.join(NAMES)},score\n{''.join(rows)}"


def main(most: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The last line holds mistakes that no case catches, so that every case is asked of them.
        code = CODE.replace("return score", "return score if a + b < 5000 and c * d >= 0 else 0")
        candidate, contract = candidate_in(Path(folder), code), oracle_of(CONTRACT).contract
        started, mistakes = used(), plant(candidate, contract)
        with Variants(candidate, contract, mistakes) as variants:
            variants.differences(requests_for(contract.inputs, drawn(INPUTS)))
        print(f"{len(mistakes)} mistakes on {INPUTS:,} inputs: {used() - started:.1f} s")
        for count in (most // 100, most // 4, most // 2, most):
            oracle = oracle_of(f"{CONTRACT}tables: [cases.csv]", cases_csv=table(count))
            started, audit = used(), audit_mistakes(oracle, candidate)
            caught = len(audit.of_status("caught"))
            print(f"{count:,} cases: {used() - started:.1f} s, {caught} of {len(audit.outcomes)} distinct ones caught")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
