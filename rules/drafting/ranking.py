"""Proposals in order of the planted mistakes that each would catch."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.drafting.catching import mistakes_caught
from rules.drafting.results import Kept
from rules.oracle.oracle import Oracle


def ranked(oracle: Oracle, kept: Sequence[Kept], tick: Callable[[], object] = lambda: None) -> list[Kept]:
    """By mistakes planted in what the assertions say, both the oracle's and those proposed. It runs no code.

    Call it again over all sections once they are done, since a case may catch a mistake in another section's rule.
    """
    return _in_order(kept, mistakes_caught(with_proposals(oracle, kept), [each.id for each in kept], tick))


def with_proposals(oracle: Oracle, kept: Sequence[Kept]) -> Oracle:
    """Each takes the place of any record with its id."""
    proposed = {each.id: each.read(oracle.contract) for each in kept}
    others = (record for record in oracle.records if record.id not in proposed)
    return replace(oracle, records=(*others, *proposed.values()), known_digests=None)


def _in_order(kept: Sequence[Kept], caught: dict[str, list[str]]) -> list[Kept]:
    """A contradiction between two proposals was found at the later one, and is here put on both."""
    counted = []
    for one in kept:
        disputes = dict.fromkeys([*one.contradicts, *(each.id for each in kept if one.id in each.contradicts)])
        counted.append(replace(one, mistakes=tuple(caught.get(one.id, ())), contradicts=tuple(disputes)))
    return sorted(counted, key=lambda each: -len(each.mistakes))
