"""Whether a program that ignores its inputs would pass the oracle."""

from dataclasses import dataclass

from rules.audit.reasoning.facts import Fact, Point, Undecided
from rules.audit.reasoning.reasoner import Reasoner
from rules.audit.reasoning.replies import Reply
from rules.audit.reasoning.survey import Survey
from rules.contract.values import Values
from rules.oracle.records import Case, Reference

ROUNDS = 40


@dataclass(frozen=True)
class Constant:
    """`answer` would pass, or is None if none was found. Either may be `proved`, or hold only of what was tried."""

    answer: Values | None
    proved: bool


def constant_answer(survey: Survey) -> Constant:
    """Each round finds an answer that meets the facts gathered so far, and then a fact that it fails."""
    network = survey.network
    if any(case.refused for case in network.oracle.of_kind(Case)):
        return Constant(None, True)
    reasoner, everywhere = Reasoner(network.outputs), Point({})
    gathered: list[Fact] = []
    try:
        for _ in range(ROUNDS):
            if (reply := _meeting(reasoner, gathered, everywhere)) is None:
                return Constant(None, True)
            failed, proved = _failed_by(survey, reply)
            if failed is None:
                is_vouched_for = bool(network.oracle.of_kind(Reference))  # Its answers are not known here.
                return Constant(None, False) if is_vouched_for else Constant(reply.outputs, proved)
            gathered.append(Fact(failed.record, failed.rule, (everywhere,) * len(failed.points), failed.values))
    except Undecided:
        pass
    return Constant(None, False)


def _meeting(reasoner: Reasoner, facts: list[Fact], point: Point) -> Reply | None:
    if not facts:
        return Reply(reasoner.outputs, reasoner.guesser.plain)
    if reasoner.listed:
        return next(
            (each for each in reasoner.listed.replies if not reasoner.guesser.failing(facts, {point: each})), None
        )
    problem = reasoner.problem(facts)
    return None if problem.conflict(facts) else problem.replies(facts)[point]


def _failed_at(survey: Survey, points: list[Point], reply: Reply) -> Fact | None:
    facts = (fact for point in points for fact in (*point.facts, *point.links))
    return next((fact for fact in facts if not fact.is_met(survey.network.outputs, *[reply] * len(fact.points))), None)


def _failed_by(survey: Survey, reply: Reply) -> tuple[Fact | None, bool]:
    """A fact that the answer fails, or else whether it is proved that there is none."""
    network, proved = survey.network, True
    if (failed := _failed_at(survey, list(network.points.values()), reply)) or survey.is_whole:
        return failed, True
    from rules.audit.reasoning.anywhere import Anywhere  # z3 is slow to import.

    for rule in network.rules:
        try:
            anywhere = Anywhere(network, [rule], rule if rule.claim.paired else None)
            anywhere.require(anywhere.is_checked, anywhere.fails(rule, [anywhere.constant(reply)] * len(rule.sides)))
            if points := anywhere.found():
                if failed := _failed_at(survey, points, reply):
                    return failed, True
                proved = False
        except Undecided:
            proved = False
    return None, proved
