"""The property that every reader is held to: a result, or our own error, in plain words and with a place."""

import tempfile
import time
import traceback
from collections import Counter
from contextlib import chdir
from dataclasses import dataclass, field
from random import Random

from rules.errors import InputError
from tests.support.fuzzing.capped import Hang, caps
from tests.support.fuzzing.wording import Unclear, check_wording

SECONDS_FOR_ONE = 10


@dataclass
class Tally:
    """`faults` has the first example of each kind, with the number that makes it again."""

    outcomes: Counter = field(default_factory=Counter)
    faults: dict = field(default_factory=dict)
    seconds: float = 0


def _outcome(target, random):
    read = target(random)
    try:
        with caps(SECONDS_FOR_ONE):
            read()
    except InputError as error:
        for problem in error.problems:
            check_wording(problem.cause)
            check_wording("in " + "".join(f"“{step}”" for step in problem.place))
        if not error.problems or not all(each.place or each.cause.startswith("stopped") for each in error.problems):
            raise Unclear(f"the message names no place: {str(error)[:300]!a}") from None
        return "refused"
    return "read"


def fuzz(target, seed, count):
    """`target` makes an input from a Random, in the current folder, and gives a function that reads it."""
    tally, began = Tally(), time.process_time()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for number in range(seed * 10**9, seed * 10**9 + count):
            try:
                tally.outcomes[_outcome(target, Random(number))] += 1
            except (Exception, Hang) as error:
                frames = traceback.extract_tb(error.__traceback__)
                ours = [frame for frame in frames if "/rules/" in frame.filename][-3:] or frames[-1:]
                kind = str(error)[:45] if isinstance(error, Unclear) else (type(error), ours[-1].lineno)
                where = " > ".join(f"{frame.filename.rpartition('/')[2]}:{frame.lineno}" for frame in ours)
                tally.faults.setdefault(kind, f"Random({number}), {where}: {error!a:.400}")
                tally.outcomes["faulty"] += 1
    tally.faults, tally.seconds = list(tally.faults.values()), time.process_time() - began
    return tally
