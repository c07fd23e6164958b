"""Simple ways to choose cases, for `suggest_speed` to set beside `suggest`."""

from collections import Counter
from functools import cache
from random import Random

from rules.audit.mistakes.planting import plant
from rules.audit.mistakes.trying import Variants
from rules.candidates.answers import requests_for
from rules.candidates.candidate import Candidate
from rules.checking.constants import mentions_in_code
from rules.comparing.known import constants_of
from rules.comparing.pools import Pools
from rules.comparing.slots import slots_of
from rules.contract.fields import Field
from rules.contract.values import Values, first_violation
from rules.oracle.oracle import Oracle

RANDOM_CASES = 2000
ON_AN_EDGE = 0.6


def random_cases(oracle: Oracle, seed: str) -> list[Values]:
    """Drawn evenly from all that the contract accepts."""
    pools, whole = Pools(oracle.contract.inputs, [], Random(seed)), Field("group", fields=oracle.contract.inputs)
    cases: list[Values] = []
    while len(cases) < RANDOM_CASES:
        cases += filter(oracle.rulebook.accepts, [pools.evenly(whole)])
    return cases


def on_edges(oracle: Oracle, candidate: Candidate, seed: str) -> list[Values]:
    """Random cases, with most numbers moved onto or beside a constant of the code or the source."""
    inputs, random, found = oracle.contract.inputs, Random(seed), []
    pools = Pools(inputs, constants_of(oracle, [mentions_in_code(candidate.texts())]), random)
    edges = cache(pools.edges)
    for given in random_cases(oracle, seed):
        for slot in slots_of(inputs, given):
            if slot.is_leaf and slot.spec.is_numeric and random.random() < ON_AN_EDGE and edges(slot):
                given = pools.put(given, slot, random.choice(edges(slot)))
        if not first_violation(inputs, given) and oracle.rulebook.accepts(given):
            found.append(given)
    return found


def greedy_cover(oracle: Oracle, candidate: Candidate, seed: str, count: int) -> list[Values]:
    """Each case shows the most planted mistakes that are left. Once none is, it starts again with them all."""
    contract, cases = oracle.contract, on_edges(oracle, candidate, seed)
    with Variants(candidate, contract, plant(candidate, contract)) as variants:
        every = [set(each) for each in variants.differences(requests_for(contract.inputs, cases))]
    chosen: list[int] = []
    left: list[set[int]] = []
    while len(chosen) < count and (left := left or [rest for each in every if (rest := each - set(chosen))]):
        [(best, _)] = Counter(at for each in left for at in sorted(each)).most_common(1)
        chosen.append(best)
        left = [each for each in left if best not in each]
    return [cases[at] for at in chosen]
