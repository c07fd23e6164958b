"""What approving one proposed record would contradict. It is quick enough to ask during a review."""

from dataclasses import replace

from rules.audit.contradictions import UNSETTLED, Contradictions, Finder, contradictions
from rules.audit.reasoning.exploring import all_if_few
from rules.audit.reasoning.facts import Rule, around
from rules.audit.reasoning.survey import Plans, Reach, Survey
from rules.contract.values import Values
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case, Definition, Question, Record, Relation

QUICK = Reach(generated=10, goals=0, spread=40, steps=400, routed=200)
MOST_LISTED = 500


def contradictions_with(oracle: Oracle, record: Record, *, seed: int = 0, plans: Plans | None = None) -> Contradictions:
    """The smallest sets that the record would be in. It takes the place of any record with its id.

    A definition is in no set itself, so for one, they are the sets that would be new.
    """
    proposed = replace(oracle, records=(record, *(each for each in oracle.records if each.id != record.id)))
    if isinstance(record, Definition):
        rulebook = oracle.rulebook.but(definitions=proposed.of_kind(Definition))
        old = {frozenset(each.records) for each in contradictions(oracle, seed=seed).found}
        now = contradictions(replace(proposed, rulebook=rulebook), seed=seed)
        return replace(now, found=tuple(each for each in now.found if frozenset(each.records) not in old))
    if isinstance(record, Question) or (isinstance(record, Case) and not record.is_answered):
        return Contradictions(())
    survey = Survey(proposed, seed, QUICK, plans)
    if isinstance(record, Case):
        finder = _near(survey, record)
    else:
        finder = Finder(survey.look_everywhere(), only_with=record.id)
        finder.probe_rules(
            [rule for rule in survey.network.relations if record.kind != "relation" or rule.record is record]
        )
        finder.examine(list(survey.network.points.values()))
        finder.examine_routes(survey.network.case_points)
    return finder.result()


def _near(survey: Survey, case: Case) -> Finder:
    network = survey.network
    given = network.rulebook.given(case)
    if not network.is_valid(given):
        survey.is_whole = True
        return Finder(survey)
    if network.relations and (reachable := inputs_that_matter(network.oracle, given)) is not None:
        survey.is_whole = survey.explorer.fill(reachable, 2 * MOST_LISTED)
    point, finder = survey.look_near(given, QUICK.spread, QUICK.steps), Finder(survey, only_with=case.id)
    finder.examine_outright(point)
    if case.expect:
        most = None if finder.reasoner.listed else finder.reasoner.most_facts
        facts = around([point], most)
        finder.examine_facts(facts)
        if len(facts) == most:
            finder.limits[UNSETTLED] = None
        finder.examine_routes([point])
    return finder


def fixed_inputs(oracle: Oracle, given: Values) -> Values:
    """The inputs that no relation changes. Only a case that has these same values can contradict one at `given`."""
    changed = {name for record in oracle.of_kind(Relation) for name in Rule(record, oracle.rulebook).changes}
    return {name: value for name, value in given.items() if name not in changed}


def inputs_that_matter(oracle: Oracle, given: Values) -> list[Values] | None:
    """Every input at which a case could contradict one at `given`, or None where they are more than MOST_LISTED."""
    fixed, inputs = fixed_inputs(oracle, given), oracle.contract.inputs
    free = {name: spec for name, spec in inputs.items() if name not in fixed}
    return [given | each for each in all_if_few(free, MOST_LISTED)] or None
