"""Count the answers that are needed to expose each wrong implementation in `suggest_rules`, beside simpler ways.

`suggest` sees the source, the contract and the wrong implementation: no records, and never the right one.
"""

import re
import statistics
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path
from random import Random
from resource import RUSAGE_CHILDREN, getrusage
from typing import NamedTuple

import yaml
from suggest_baselines import greedy_cover, random_cases
from suggest_deletions import deletions

from rules.audit.suggesting import suggest
from rules.candidates.answers import are_alike, requests_for
from rules.candidates.candidate import Candidate, Options, from_code
from rules.candidates.session import Session
from rules.contract.values import Values
from rules.oracle.opening import open_oracle
from rules.oracle.oracle import Oracle

RULES = Path(__file__).parent / "suggest_rules"
COUNT = 10
NEVER = float("inf")


class Fault(NamedTuple):
    rule: Path
    kind: str
    name: str
    filename: str
    right: str
    wrong: str
    second: str  # Another reading of the source, in Python, where the rule has one.


class Result(NamedTuple):
    answers: dict[str, float]  # By the way in which the cases were chosen.
    seconds: float


def faults_in(rule: Path) -> Iterator[Fault]:
    """Each is a list: a right implementation's name, then pairs of its text and what replaces that."""
    entry = yaml.safe_load(rule.read_text())
    for kind in ("planted", "other"):
        for name, (filename, *edits) in entry[kind].items():
            wrong = right = entry["right"][filename]
            for old, new in zip(edits[::2], edits[1::2], strict=True):
                if wrong.count(old) != 1:
                    raise SystemExit(f"{rule.name}, {name}: {old!r} must stand exactly once")
                wrong = wrong.replace(old, new)
            yield Fault(rule, kind, name, filename, right, wrong, entry.get("second", ""))


def deletions_in(rule: Path) -> Iterator[Fault]:
    """From its first right implementation."""
    entry = yaml.safe_load(rule.read_text())
    filename, right = next(iter(entry["right"].items()))
    for name, wrong in deletions(oracle_for(rule), filename, right):
        yield Fault(rule, "deleted", name, filename, right, wrong, entry.get("second", ""))


@cache
def source_of(rule: Path) -> str:
    return str(yaml.safe_load(rule.read_text())["source"])


def handbook(rule: Path, others: int) -> str:
    """The rule's source, at some place among those of so many tuning rules."""
    random = Random(rule.stem)
    rules = [*random.sample(sorted(set(RULES.glob("tuning/*.yaml")) - {rule}), others), rule]
    random.shuffle(rules)
    return "\n".join(map(source_of, rules))


def without_maxima(contract: str) -> str:
    """No number among the inputs has a `max`."""
    inputs, heading, rest = contract.partition("\noutputs:")
    return re.sub(r", max: [\d._]+(?=[,}])", "", inputs) + heading + rest


def oracle_for(rule: Path, *, with_source: bool = True, among: int = 0, with_maxima: bool = True) -> Oracle:
    entry, sources = yaml.safe_load(rule.read_text()), "sources: {rule: rule.md}\n" * with_source
    contract = entry["contract"] if with_maxima else without_maxima(entry["contract"])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rule.md").write_text(handbook(rule, among))
        Path(folder, "oracle.yaml").write_text(f"format: 1\nslug: {rule.stem}\n{sources}{contract}")
        return open_oracle(Path(folder))[0]


def answers_needed(oracle: Oracle, right: Candidate, wrong: Candidate, *lists: Sequence[Values]) -> Iterator[float]:
    contract = oracle.contract
    with Session(right, contract) as reviewer, Session(wrong, contract) as tested:
        for cases in lists:
            keys = requests_for(contract.inputs, cases)
            pairs = enumerate(zip(reviewer.ask(keys), tested.ask(keys), strict=True), 1)
            yield next((number for number, pair in pairs if not are_alike(*pair, contract.outputs)), NEVER)


def processor_time() -> float:
    return time.process_time() + sum(getrusage(RUSAGE_CHILDREN)[:2])


def measure(arguments: Namespace, fault: Fault) -> Result:
    oracle = oracle_for(
        fault.rule, with_source=not arguments.no_source, among=arguments.among, with_maxima=not arguments.no_max
    )
    with (
        from_code(fault.filename, fault.right.encode(), "rule", Options()) as right,
        from_code(fault.filename, fault.wrong.encode(), "rule", Options()) as wrong,
        from_code("second.py", fault.second.encode(), "rule", Options())
        if arguments.second
        else nullcontext() as second,
    ):
        candidates = [] if arguments.no_candidate else [wrong, second] if second else [wrong]
        start = processor_time()
        found = suggest(oracle, candidates, count=COUNT, seed=arguments.seed)
        seconds = processor_time() - start
        seed = f"{fault.name}:{arguments.seed}"
        ways = {"suggested": [each.given for each in found], "random": random_cases(oracle, seed)}
        if candidates == [wrong]:
            ways["greedy"] = greedy_cover(oracle, wrong, seed, COUNT)
        return Result(dict(zip(ways, answers_needed(oracle, right, wrong, *ways.values()), strict=True)), seconds)


def summary(counts: Sequence[float]) -> str:
    return f"median {statistics.median(counts):5g}, {sum(count <= COUNT for count in counts):3} within {COUNT}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="parts of `set/rule: fault`, such as held_out or benefit")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--no-source", action="store_true")
    parser.add_argument("--no-max", action="store_true", help="take the `max` off every number among the inputs")
    parser.add_argument("--among", type=int, default=0, metavar="N", help="set the source among those of N other rules")
    parser.add_argument("--deleted", action="store_true", help="in place of the written faults, delete each operand")
    given = parser.add_mutually_exclusive_group()
    given.add_argument("--no-candidate", action="store_true")
    given.add_argument("--second", action="store_true", help="pass the rule's second implementation too")
    arguments = parser.parse_args()
    if not 0 <= arguments.among < (most := len([*RULES.glob("tuning/*.yaml")])):
        parser.error(f"--among takes 0 to {most - 1}")
    faults_of = deletions_in if arguments.deleted else faults_in
    rules = sorted(RULES.glob("*/*.yaml"))
    if arguments.deleted:  # They are slow to make, so here a part must name a set or a rule.
        names = [part.partition(":")[0] for part in arguments.only or [""]]
        rules = [rule for rule in rules if any(name in f"{rule.parent.name}/{rule.stem}" for name in names)]
    every = [fault for rule in rules for fault in faults_of(rule)]
    every = [fault for fault in every if fault.second or not arguments.second]
    titles = {fault: f"{fault.rule.parent.name}/{fault.rule.stem}: {fault.name}" for fault in every}
    faults = [fault for fault in every if any(part in titles[fault] for part in arguments.only or [""])]
    if not faults:
        parser.error(f"no fault in {RULES} has any of these in its `set/rule: fault`: {', '.join(arguments.only)}")
    groups: dict[str, list[Result]] = {}
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for fault, result in zip(faults, pool.map(partial(measure, arguments), faults), strict=True):
            counts = "".join(f"{way} {count:<5g}" for way, count in result.answers.items())
            print(f"{counts}{result.seconds:5.1f} s  {titles[fault]}", flush=True)
            for kind in ("all", fault.kind):
                groups.setdefault(f"{fault.rule.parent.name}, {kind}", []).append(result)
    for name, results in sorted(groups.items()):
        seconds = [each.seconds for each in results]
        print(f"{name}: {len(results)} faults.", end=" ")
        print(f"Processor time: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s.")
        for way in results[0].answers:
            print(f"  {way:10}{summary([each.answers[way] for each in results])}")


if __name__ == "__main__":
    main()
