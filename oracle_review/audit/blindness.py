"""The gate through which an audit is read.

A contradiction, or a record that adds nothing, tells what its cases expect. A mistake that passes, or that a relation
catches, tells what the candidate answers where the oracle may be silent, which is where a reviewer will be asked next.
"""

from collections.abc import Collection, Iterable
from typing import Any

from oracle_review.audit.models import Audit
from oracle_review.audit.suggesting import waiting_suggestions
from oracle_review.comparisons.blindness import note_seen, withheld
from oracle_review.comparisons.standing import inputs_in_open_samples
from oracle_review.history.services import batches
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records import gate
from oracle_review.records.models import Record
from oracle_review.records.reading import policy_of, with_revisions
from oracle_review.records.revisions import inputs_of
from oracle_review.review.models import Glimpse
from oracle_review.review.services import is_drawn
from rules.audit.mistakes.auditing import NAMED

Data = dict[str, Any]
SETS, MISTAKES = ("contradictions", "optional_conflicts", "idle"), ("mistakes", "mistakes_set_apart")


def keys_in(items: Iterable[Data]) -> set[str]:
    lists = ("records", "implied_by", "caught_by", "forbidden_by", "questions", "unspecified")
    return {key for item in items for name in lists for key in (*item.get(name, ()), item.get("id")) if key}


def items_in(report: Data, parts: Iterable[str]) -> list[Data]:
    return [item for part in parts for item in report.get(part, ())]


def records_named(member: Member, keys: Collection[str]) -> list[Record]:
    return [record for some in batches(keys) for record in with_revisions(member.oracle.records.filter(key__in=some))]


def _inputs_in(member: Member, items: Iterable[Data]) -> set[str]:
    places = (place for item in items for place in (item, *item.get("steps", ())))
    givens = (place.get(key) for place in places for key in ("given", "given_after"))
    return {inputs_of(member.oracle.pk, given) for given in givens if given}


def visible_report(member: Member, audit: Audit) -> Data | None:
    """Less what this person must not see yet, which `hidden` counts. It is noted that they saw the rest."""
    if not hasattr(audit, "result"):
        return None
    report = audit.result.report
    items, unanswered = items_in(report, SETS + MISTAKES), gate.hidden_from(member)
    inputs = _inputs_in(member, items)
    hidden_keys = {
        key for some in batches(keys_in(items)) for key in unanswered.filter(key__in=some).values_list("key", flat=True)
    }
    hidden_inputs = {each for some in batches(inputs) for each in withheld(member, some)}
    glimpses = Glimpse.objects.filter(user=member.user).values_list("inputs", flat=True)
    unseen = inputs - {each for some in batches(inputs) for each in glimpses.filter(inputs__in=some)}
    answers_blind = Role.REVIEWER in member.roles and policy_of(member.oracle).blind
    relations = set(member.oracle.records.filter(kind="relation").values_list("key", flat=True))

    def may_see(item: Data) -> bool:
        own = _inputs_in(member, [item])
        is_undecided = item.get("status", "caught") != "caught" or relations.intersection(item.get("caught_by", ()))
        foretells = answers_blind and is_undecided and own & unseen
        return not (foretells or own & hidden_inputs or keys_in([item]) & hidden_keys)

    shown = {part: list(filter(may_see, report[part])) for part in SETS + MISTAKES if part in report}
    hidden = {part: len(report[part]) - len(kept) for part, kept in shown.items()}
    report |= shown | {"hidden": hidden}
    if answers_blind and "planting" in report:  # What is a mistake tells what the candidate does.
        report["planting"]["notes"] = [note for note in report["planting"]["notes"] if not note.startswith(NAMED)]
    gate.pass_through(member, records_named(member, keys_in(items_in(shown, SETS))))
    note_seen([member.user.pk], _inputs_in(member, items_in(shown, MISTAKES)) & unseen)
    if not audit.of_proposals:
        idle = {each["id"] for each in shown["idle"]}
        report |= {key: [each for each in report[key] if each in idle] for key in ("vacuous", "redundant")}
        if report["constant_answer"]["answer"] and unanswered.filter(approval__isnull=False).exists():
            words = "One constant answer would pass. Which one is hidden, since you have cases yet to answer."
            report["constant_answer"] |= {"answer": None, "words": words, "hidden": True}
    return report


def look(member: Member, audit: Audit, parts: tuple[str, ...]) -> None:
    """Choose to see these parts. A case that was drawn for a sample stays hidden."""
    with member.acting("review") as log:
        items = items_in(audit.result.report, parts)
        records, inputs = records_named(member, keys_in(items)), _inputs_in(member, items)
        if parts == MISTAKES:
            inputs |= set(waiting_suggestions(member.oracle).values_list("revision__inputs", flat=True))
        inputs -= set(inputs_in_open_samples(member.oracle))
        gate.pass_through(member, [record for record in records if not is_drawn(record)], chosen=True)
        note_seen([member.user.pk], inputs)
        log.note(f"chose to see the {parts[0]} in audit", str(audit.number))
