"""What approving a proposal would contradict. Someone is waiting, so only the cases that can matter are read."""

from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import F

from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.held_back import open_to, records_for
from oracle_review.records.models import Batch, Proposal, Record, Revision, Sampling
from oracle_review.records.quoting import requoted
from oracle_review.records.reading import Context, context_of, with_revisions
from oracle_review.records.requoting import oracle_from
from oracle_review.records.revisions import inputs_digest
from oracle_review.review.models import Glimpse
from rules.audit.contradictions import search
from rules.audit.data import contradiction_to_data
from rules.audit.proposals import MOST_LISTED, QUICK, contradictions_with, inputs_that_matter
from rules.audit.reasoning.survey import Survey
from rules.canonical import canonical, digest
from rules.errors import InputError
from rules.oracle import records as engine
from rules.oracle.oracle import Oracle
from rules.oracle.record_reader import read_record

RULES = ("assertion", "relation", "unspecified")
MOST_CASES = 1000
SHOWN = 3
KEPT_SECONDS = 3600
Row = tuple[int, str, int | None]  # A record's id, and the content and era of its approved revision.
_APPROVED = ("pk", "approval__revision__content", "approval__revision__era")


@dataclass(frozen=True)
class Conflicts:
    """Each set is as `audit --json` gives it, with a `link` to each step's record but the proposal's own."""

    sets: list[dict[str, Any]]
    others: int = 0
    is_partial: bool = False


def conflicts_of(member: Member, proposal: Proposal, context: Context, expect: Any = None) -> Conflicts | None:
    """Call it only once they may see the proposal. `expect` is the first answer to a case that has none."""
    kind, answer = proposal.record.kind, {"expect": expect} if expect else {}
    if proposal.misfit or proposal.ends_the_record or not (kind in RULES or answer or proposal.revision.has_answer):
        return None
    rulebook = context.rulebook
    in_force = records_for(member).filter(approval__isnull=False).exclude(pk=proposal.record_id)
    rules: list[Row] = sorted(in_force.filter(kind__in=RULES).values_list(*_APPROVED))
    record = read_record(requoted(context.lineage, proposal.revision) | answer, rulebook.contract)
    footing = digest([_reading(member, context), rules, record.to_data(rulebook.contract)])
    rows: Any
    if isinstance(record, engine.Case):
        inputs, is_whole = _remembered(f"near:{footing}", lambda: _inputs_near(member, record, context, rules))
        near = Revision.objects.filter(open_to(member, "record"), inputs__in=inputs, record__approval__revision=F("pk"))
        rows = near.exclude(record=proposal.record_id).values_list("record", "content", "era")
    else:
        is_whole, rows = True, in_force.filter(kind="case").order_by("pk").values_list(*_APPROVED)
    cases: list[Row] = sorted(rows[: MOST_CASES + 1])
    # A hidden case is left out whatever it says, so that neither a warning nor the lack of one tells its answer.
    hidden = set(gate.hidden_from(member).filter(pk__in=[pk for pk, *_ in cases]).values_list("pk", flat=True))
    others = [*rules, *(row for row in cases if row[0] not in hidden)]
    if not others and kind == "case":
        return Conflicts([], is_partial=bool(hidden))
    key = f"conflicts:{digest([footing, others])}"
    sets, is_proved = _remembered(key, lambda: _search(_oracle_of(member, context, others), record))
    is_partial = bool(hidden) or len(cases) > MOST_CASES or not (is_whole and is_proved)
    return Conflicts(_linked(member, proposal.record, sets[:SHOWN]), len(sets[SHOWN:]), is_partial)


def _reading(member: Member, context: Context) -> list[Any]:
    """All that a record's meaning rests on."""
    terms = [each.to_data(context.rulebook.contract) for each in context.rulebook.definitions.values()]
    return [str(member.oracle.pk), context.lineage.era, context.contract.digest, terms]


def _remembered(key: str, work_out: Any) -> Any:
    return cache.get_or_set(key, work_out, timeout=KEPT_SECONDS)


def _oracle_of(member: Member, context: Context, rows: list[Row]) -> Oracle:
    """A stale record that no longer fits the contract is left out."""
    return oracle_from(member.oracle, context, [(content, era) for _, content, era in rows])[0]


def _inputs_near(member: Member, case: engine.Case, context: Context, rules: list[Row]) -> tuple[list[str], bool]:
    """The digests of the inputs that relations link to the case's own, and whether those are all."""
    oracle, given = _oracle_of(member, context, rules), context.rulebook.given(case)
    is_linked = bool(oracle.of_kind(engine.Relation)) and not case.refused
    givens = inputs_that_matter(oracle, given) if is_linked else [given]
    is_whole = givens is not None
    if givens is None:
        survey = Survey(oracle, 0, QUICK)
        survey.look_near(given, QUICK.spread, QUICK.steps)
        givens = [given, *(point.given for point in survey.network.points.values())][:MOST_LISTED]
    cases = (engine.Case(id="", given=each) for each in givens)
    return [inputs_digest(member.oracle.pk, each, context.rulebook) for each in cases], is_whole


def _search(oracle: Oracle, record: engine.Record) -> tuple[list[dict[str, Any]], bool]:
    try:
        found = contradictions_with(oracle, record)
    except InputError:  # An expression that cannot be evaluated, which that record's own page reports.
        return [], False
    return [contradiction_to_data(oracle, each) for each in found.found], found.complete


def _linked(member: Member, own: Record, sets: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if keys := {key for each in sets for key in each["records"]} - {own.key}:
        records = {record.key: record for record in with_revisions(records_for(member).filter(key__in=keys))}
        gate.pass_through(member, records.values())
        for step in (step for each in sets for step in each["steps"]):
            step["link"] = records.get(step["record"])
    return sets


def clash_words(conflicts: Conflicts | None, record: Record) -> str:
    """For a message, once the record has been approved."""
    if not conflicts or not conflicts.sets:
        return ""
    others = " and ".join(key for key in conflicts.sets[0]["records"] if key != record.key)
    together = f" together with {others}" if others else ""
    return f"No program could satisfy {record.key}{together}. Correct whichever is wrong."


def among_unreviewed(member: Member, batch: Batch) -> tuple[int, bool]:
    """How many of the cases that a sample would approve are in a contradiction, and whether some went unchecked.

    It does not say which, since nobody has answered them.
    """
    records, context = records_for(member), context_of(member.oracle)
    waiting = records.filter(batch=batch, sampling=Sampling.HELD, pending__isnull=False).order_by("pk")
    own = list(
        waiting.values_list("key", "pk", "pending__revision__content", "pending__revision__era")[: MOST_CASES + 1]
    )
    in_force = records.filter(approval__isnull=False).order_by("pk")
    cases = list(in_force.filter(kind="case").values_list(*_APPROVED)[: MOST_CASES + 1])
    rows = [*in_force.filter(kind__in=RULES).values_list(*_APPROVED), *cases, *(row[1:] for row in own)]

    def count() -> tuple[int, bool]:
        try:
            found = search(Survey(_oracle_of(member, context, rows), 0, QUICK).look_everywhere())
        except InputError:
            return 0, True
        keys = {key for each in found.found for key in each.records}
        return len(keys.intersection(row[0] for row in own)), not found.complete

    clashing, is_partial = _remembered(f"unreviewed:{digest([_reading(member, context), rows])}", count)
    return clashing, is_partial or max(len(own), len(cases)) > MOST_CASES


def against_first_answer(
    member: Member, proposal: Proposal, context: Context, expect: Any, despite: str
) -> dict[str, Any] | None:
    """A first answer may take effect at once, so it is held for a warning, unless it is sent `despite` that warning.

    The warning tells what the oracle requires here, so no answer that follows it is blind.
    """
    token = digest([proposal.pk, canonical(expect)])
    conflicts = conflicts_of(member, proposal, context, expect) if expect and despite != token else None
    if not conflicts or not conflicts.sets:
        return None
    Glimpse.objects.get_or_create(user=member.user, inputs=proposal.revision.inputs)
    return {"conflicts": conflicts, "despite": token}
