"""Records that do no work: they can never apply, can never fail, or add nothing to the others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules.audit.reasoning.facts import Fact, Point, Rule, Undecided, around
from rules.audit.reasoning.reasoner import Reasoner
from rules.audit.reasoning.smallest import records_of, shrunk
from rules.audit.reasoning.survey import Survey
from rules.checking.spaces import every_input
from rules.language import tree as t
from rules.language.evaluate import evaluator
from rules.oracle.records import Question, Record, Unspecified

if TYPE_CHECKING:
    from rules.audit.reasoning.anywhere import Anywhere

NEVER_APPLIES, NEVER_FAILS, ADDS_NOTHING = "never_applies", "never_fails", "adds_nothing"
MOST_CASES = 1000  # That are tried against the other records. Every case is tried against its twins.
MOST_FACTS_OF_A_RULE = 2000
NEARBY = 80


@dataclass(frozen=True)
class Idle:
    """If it is not `proved`, it held on every input that was tried."""

    record: Record
    reason: str
    proved: bool
    implied_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class IdleRecords:
    """All that are listed could be removed together. Those `unexamined` may be idle too."""

    found: tuple[Idle, ...]
    unexamined: int


def idle_records(
    survey: Survey, disputed: set[str], tick: Callable[[], object] = lambda: None, only: str = ""
) -> IdleRecords:
    """Anything follows from a contradiction, so the `disputed` records, which are in one, imply nothing.

    With `only`, no other case, assertion or relation is examined.
    """
    return _Examiner(survey, disputed, tick, only).run()


class _Examiner:
    def __init__(self, survey: Survey, disputed: set[str], tick: Callable[[], object], only: str) -> None:
        self.only = only
        self.survey, self.network, self.tick, self.disputed = survey, survey.network, tick, disputed
        self.reasoner = Reasoner(self.network.outputs, effort=5000)
        self.found: dict[str, Idle] = {}
        self.unexamined = 0

    def run(self) -> IdleRecords:
        network = self.network
        facts: dict[Rule | None, list[Fact]] = {rule: [] for rule in (None, *network.rules)}
        for point in network.points.values():
            for fact in (*point.facts, *(link for link in point.links if link.points[0] is point)):
                facts[fact.rule].append(fact)
        for first, twins in network.twins.items():
            self.found.update((twin.id, Idle(twin, ADDS_NOTHING, True, (first,))) for twin in twins)
        self.unexamined = max(len(facts[None]) - MOST_CASES, 0)
        # Later records go first, and cases before rules, so that what stays is the earlier and the more general.
        for fact in reversed(facts[None][:MOST_CASES]):
            self._examine(fact.record, None, [fact])
        for rule in reversed(network.rules):
            self._examine(rule.record, rule, facts[rule])
        regions: list[Question | Unspecified] = [
            *network.oracle.of_kind(Unspecified),
            *network.oracle.of_kind(Question),
        ]
        for record in regions:
            if record.covers and (idle := self._covering_nothing(record)):
                self.found[record.id] = idle
        found = [replace(each, implied_by=self._kept(each.implied_by)) for each in self.found.values()]
        return IdleRecords(tuple(sorted(found, key=lambda each: each.record.id)), self.unexamined)

    def _kept(self, ids: Sequence[str]) -> tuple[str, ...]:
        kept, queue = set(), list(ids)
        for record in queue:
            if record in self.found:
                queue += [each for each in self.found[record].implied_by if each not in queue]
            else:
                kept.add(record)
        return tuple(sorted(kept))

    def _anywhere(self, rule: Rule | None, *also: t.Node) -> "Anywhere":
        from rules.audit.reasoning.anywhere import Anywhere  # z3 is slow to import.

        return Anywhere(self.network, self.network.assertions, rule if rule and rule.claim.paired else None, also)

    def _covering_nothing(self, record: Question | Unspecified) -> Idle | None:
        network, region = self.network, self.network.rulebook.region(record)
        covers, is_small = evaluator(region), self.survey.is_small
        givens = every_input(network.inputs) if is_small else (point.given for point in network.points.values())
        if any(network.holds(record, covers, given) and network.accepts(given) for given in givens):
            return None
        try:
            if not is_small:
                anywhere = self._anywhere(None, region)
                anywhere.require(anywhere.is_accepted, anywhere.holds(region))
                if anywhere.example():
                    return None
        except Undecided:
            self.unexamined += 1
            return None
        return Idle(record, NEVER_APPLIES, True)

    def _examine(self, record: Record, rule: Rule | None, facts: list[Fact]) -> None:
        self.tick()
        if record.id in self.disputed or self.only not in ("", record.id):
            return
        tried, implying = facts[:: -(-len(facts) // MOST_FACTS_OF_A_RULE) or 1], set[str]()
        try:
            if not self._are_implied(tried, implying):
                return
            proved = not rule or (self.survey.is_whole and len(tried) == len(facts))
            if rule and not proved:
                with suppress(Undecided):
                    if (points := self._counterexample(rule, implying)) is None:
                        proved = True
                    else:
                        own = [each for each in (*points[0].facts, *points[0].links) if each.rule is rule]
                        if not self._are_implied(own, implying):
                            return
                        facts = facts + own
        except Undecided:
            self.unexamined += 1
            return
        reason = ADDS_NOTHING if implying else NEVER_FAILS if facts else NEVER_APPLIES
        self.found[record.id] = Idle(record, reason, proved, tuple(implying))

    def _counterexample(self, rule: Rule, implying: set[str]) -> list[Point] | None:
        """Where some answer fails the rule and passes the assertions that seem to imply it."""
        anywhere = self._anywhere(rule)
        answers = anywhere.any_answers()
        others = [other for other in self.network.assertions if other.record.id in implying]
        anywhere.require(anywhere.is_checked, anywhere.fails(rule, answers))
        anywhere.forbid(anywhere.any_fails(others, answers))
        return anywhere.found()

    def _are_implied(self, facts: list[Fact], implying: set[str]) -> bool:
        known: dict[object, frozenset[str]] = {}
        for fact in facts:
            if fact.signature in known:
                continue
            opposite = fact.opposite()
            for others in self._surroundings(fact):
                part = [opposite, *others]
                key = not any(len(each.points) > 1 for each in part) and tuple((e.record.id, e.signature) for e in part)
                ids = known.get(key)
                if ids is None and self.reasoner.troubles(part):
                    ids = self._implying(part)
                if ids is not None:
                    implying |= ids
                    known.update({key: ids} if key else {})
                    known.update({} if others else {fact.signature: ids})
                    break
            else:
                return False
        return True

    def _surroundings(self, fact: Fact) -> Iterator[list[Fact]]:
        """More and more of the facts that may imply it, so that the nearest explanation is the one given."""
        yield []
        size = 0
        for near in ([each for point in fact.points for each in point.facts], around(fact.points, NEARBY)):
            ids = {each.record.id for each in near} - {fact.record.id}
            usable = {each for each in ids if each not in self.disputed and each not in self.found}
            if len(others := [each for each in near if each.record.id in usable]) > size:
                size = len(others)
                yield others

    def _implying(self, part: list[Fact]) -> frozenset[str] | None:
        conflict = self.reasoner.conflicts_among(part)
        if (core := conflict(part)) is None or part[0] not in (core := shrunk(core, part, conflict)):
            return None
        return records_of(core) - {part[0].record.id}
