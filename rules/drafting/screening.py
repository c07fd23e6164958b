"""Whether a well-formed proposal is worth a reviewer's time. The audit does the reasoning."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import SequenceMatcher

from rules.audit.contradictions import search
from rules.audit.idle import ADDS_NOTHING, NEVER_APPLIES, Idle, idle_records
from rules.audit.proposals import QUICK, contradictions_with
from rules.audit.reasoning.facts import expectation_key
from rules.audit.reasoning.replies import with_every_output
from rules.audit.reasoning.survey import Reach, Survey
from rules.contract.values import show_values
from rules.drafting.plans import plans_of
from rules.drafting.rounds import Unfit, or_else
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Case, Question, Record, Relation

Tick = Callable[[], object]
ALIKE = 0.85  # The share of their words that two questions have in common.
_REACH = replace(QUICK, generated=30, goals=6)
_WORD = re.compile(r"\w+")


def screen(oracle: Oracle, record: Record, tick: Tick) -> tuple[str, ...]:
    """The ids of the records that it contradicts. Raises Unfit if it does no work, or repeats one of them."""
    with or_else("cannot_evaluate"):
        _examine_alone(oracle, record, tick)
        tick()
        sets = contradictions_with(oracle, record, plans=plans_of(oracle)).found
        disputed = tuple(dict.fromkeys(each for found in sets for each in found.records if each != record.id))
        if twins := _repeated(oracle, record, tick, is_disputed=bool(disputed)):
            raise Unfit("duplicate", f"it adds nothing to {', '.join(twins)}")
    return disputed


def _survey(oracle: Oracle, records: Iterable[Record], tick: Tick, reach: Reach = _REACH) -> Survey:
    only_these = with_every_output(replace(oracle, records=tuple(records)))
    return Survey(only_these, 0, reach, plans_of(oracle)).look_everywhere(tick)


def _idle(survey: Survey, record: Record, tick: Tick, disputed: Iterable[str] = ()) -> Idle | None:
    return next(iter(idle_records(survey, set(disputed), tick, only=record.id).found), None)


def _examine_alone(oracle: Oracle, record: Record, tick: Tick) -> None:
    survey = _survey(oracle, [record], tick)
    impossible, idle = search(survey, tick).found, _idle(survey, record, tick)
    if fault := survey.network.faults.get(record.id):
        raise Unfit("cannot_evaluate", fault.partition(": ")[2] or fault)
    if impossible:
        raise Unfit("never_passes", f"no answer could pass it, for {show_values(impossible[0].given)}")
    if idle and idle.reason == NEVER_APPLIES:
        raise Unfit("never_applies", "no accepted input meets its condition, or its change changes nothing")
    if idle:
        raise Unfit("never_fails", "every answer would pass it; it must say something about the outputs")


def _repeated(oracle: Oracle, record: Record, tick: Tick, *, is_disputed: bool) -> list[str]:
    """Only records of its own kind count: a case under an assertion is how that assertion gets checked by a person."""
    if isinstance(record, Case):
        wanted, given = set(expectation_key(record)), oracle.rulebook.given
        alike = (each for each in oracle.of_kind(Case) if given(each) == record.given)
        return [each.id for each in alike if wanted <= set(expectation_key(each))][:1]
    if isinstance(record, Question):
        return [each.id for each in oracle.of_kind(Question) if _asks_the_same(each, record)][:1]
    others = [*oracle.of_kind(Assertion)] if isinstance(record, Assertion) else [*oracle.of_kind(Relation)]
    if not others or not (is_disputed or _idle(_survey(oracle, [*others, record], tick, QUICK), record, tick)):
        return []  # Most end here, without the costly search below.
    survey = _survey(oracle, [*others, record], tick)
    # Anything follows from a contradiction, so rules that are in one count only when taken alone.
    disputed = {each for found in search(survey, tick).found for each in found.records}
    trials = [(survey, disputed - {record.id})]
    trials += [(_survey(oracle, [each, record], tick), set()) for each in others if each.id in disputed]
    for each, left_out in trials:
        if (idle := _idle(each, record, tick, left_out)) and idle.reason == ADDS_NOTHING:
            return list(idle.implied_by)
    return []


def _asks_the_same(one: Question, other: Question) -> bool:
    first, second = (_WORD.findall(each.asks.casefold()) for each in (one, other))
    if first == second:
        return True
    if (one.covers, one.cites) != (other.covers, other.cites) or any(map(str.isdigit, set(first) ^ set(second))):
        return False
    return SequenceMatcher(None, first, second).ratio() >= ALIKE
