"""Every smallest set of records whose facts cannot be met together."""

from collections.abc import Iterator, Sequence

from rules.audit.reasoning.facts import Fact, Undecided
from rules.audit.reasoning.reasoner import Conflict

MOST_BRANCHES = 2000
MOST_LOOKED_AT = 300_000  # Facts, over all branches.
LONGEST_TIDIED = 40


def records_of(facts: Sequence[Fact]) -> frozenset[str]:
    return frozenset(fact.record.id for fact in facts)


def shrunk(core: list[Fact], facts: Sequence[Fact], conflict: Conflict) -> list[Fact]:
    """A conflict from which no record can be spared, even with the others' facts at other points to draw on."""
    for record in sorted(records_of(core), reverse=True):
        if record in (ids := records_of(core)) and len(ids) > 1:
            facts = [fact for fact in facts if fact.record.id in ids]
            core = conflict([fact for fact in facts if fact.record.id != record]) or core
    for spare in core[::-1] if len(records_of(core)) < len(core) <= LONGEST_TIDIED else ():
        if spare in core and len(core) > 1:
            core = conflict([fact for fact in core if fact is not spare]) or core
    return core


def smallest_sets(facts: Sequence[Fact], conflict: Conflict, known: list[frozenset[str]]) -> Iterator[list[Fact]]:
    """Those not `known` already. Any other set lacks a record of each one found, so each is left out in turn.

    Raises `Undecided` if there may be more.
    """
    cases = {fact.record.id for fact in facts if not fact.rule}
    found, branches = list(known), [frozenset[str]()]
    seen: set[frozenset[str]] = set()
    clear: list[frozenset[str]] = []
    looked_at = 0
    while branches:
        without = branches.pop()
        if without in seen or any(enough <= without for enough in clear):
            continue
        seen.add(without)
        if len(seen) > MOST_BRANCHES or looked_at > MOST_LOOKED_AT:
            raise Undecided
        ids = next((ids for ids in found if ids.isdisjoint(without)), None)
        if ids is None:
            looked_at += len(facts)
            rest = [fact for fact in facts if fact.record.id not in without]
            if not rest or (core := conflict(rest)) is None:
                clear.append(without)
                continue
            try:
                core = shrunk(core, rest, conflict)
            except Undecided:
                yield core  # It is real, though a record might be spared.
                raise
            yield core
            found.append(ids := records_of(core))
        # Cases go first: that reaches each separate trouble before it tries other ways round the same one.
        branches += [without | {record} for record in sorted(ids, key=lambda record: (record in cases, record))]
