"""Compare candidates with each other. The offline command and the workers both come through here."""

from collections.abc import Sequence
from contextlib import ExitStack
from random import Random

from rules.candidates.answers import request
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress, Session
from rules.checking.drawing import Drawer
from rules.checking.spaces import complexity, every_input, is_small
from rules.comparing.agreeing import differing_pairs
from rules.comparing.placing import Placer
from rules.comparing.results import Compared, Comparison, Split
from rules.contract.values import Values, first_violation
from rules.language.write import region_of
from rules.oracle.oracle import Oracle


def compare(
    oracle: Oracle,
    candidates: Sequence[Candidate],
    *,
    seed: int = 0,
    retry: Sequence[Values] = (),
    progress: Progress | None = None,
) -> Comparison:
    """`retry` holds the inputs of earlier splits, which are asked first. `progress` may raise to cancel."""
    contract, placer, drawer = oracle.contract, Placer(oracle), Drawer(Random(seed), range(100))
    inputs, small = contract.inputs, is_small(contract.inputs)
    drawn = every_input(inputs) if small else (drawer.values(inputs) for _ in range(5000))
    points = {
        request(inputs, point): point
        for point in (*retry, *drawn)
        if not first_violation(inputs, point) and oracle.rulebook.accepts(point)
    }
    with ExitStack() as stack:
        sessions = [stack.enter_context(Session(candidate, contract)) for candidate in candidates]
        rows = list(zip(*(session.ask(list(points), progress) for session in sessions), strict=False))
    groups: dict[object, list[int]] = {}
    asked, agreed = list(points.values()), []
    for at, row in enumerate(rows):
        if not (pairs := differing_pairs(contract.outputs, row)):
            agreed += [asked[at]] if asked[at] in retry else []
        elif not placer.unspecified(asked[at]):
            groups.setdefault(placer.question(asked[at]) or pairs, []).append(at)
    splits = []
    for members in sorted(groups.values(), key=len, reverse=True):
        best = min(members, key=lambda at: complexity(asked[at]))
        given, place = asked[best], placer.place(asked[best], rows[best])
        retried = tuple(asked[at] for at in members if asked[at] in retry)
        extent = (len(members), len(members) / len(rows), region_of(given) or None if len(members) == 1 else None)
        placed = (place.question, place.decided_by, place.ruled_out)
        splits.append(Split(given, rows[best], tuple(inputs), None, *extent, *placed, retried))
    gaps = [
        each.load_error or f"{each.candidate.name} stopped after {each.stopped}"
        for each in sessions
        if each.load_error or each.stopped
    ]
    ran = [
        Compared(each.candidate.name, each.candidate.hash, each.runtime, each.confinement, each.load_error)
        for each in sessions
    ]
    return Comparison(
        oracle, seed, tuple(ran), tuple(splits), small and not gaps, len(rows), tuple(agreed), tuple(gaps)
    )
