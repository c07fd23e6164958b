"""Which other records and sources hold what a redacted one does."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from oracle_review.audit.models import Suggested
from oracle_review.oracles.models import Oracle
from oracle_review.questions.models import Hold
from oracle_review.records.models import CONTRACT, SETTINGS, Revision
from oracle_review.records.reading import contract_in, setting
from oracle_review.redaction.rows import among
from oracle_review.revisions.models import Counterpart
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.triage.models import Verdict
from oracle_review.web.refusals import Refused
from rules.canonical import canonical
from rules.contract.fields import Field

_EXPRESSIONS = ("like", "when", "then", "covers", "means", "change", "edit")
_NAME = re.compile(r"[A-Za-z_]\w*")
SHORTEST_TEXT = 4


def _revisions(oracle: Oracle, *kinds: str) -> Iterator[tuple[int, dict[str, Any]]]:
    rows = Revision.objects.filter(record__oracle=oracle).exclude(record__kind__in=SETTINGS)
    rows = rows.filter(record__kind__in=kinds) if kinds else rows
    for record, content in rows.values_list("record", "content").iterator(2000):
        yield record, msgspec.json.decode(content)


def terms_of(oracle: Oracle, ids: set[int]) -> set[str]:
    """Every name that the definitions among them have had."""
    return {data["name"] for record, data in _revisions(oracle, "definition") if record in ids}


def _users(oracle: Oracle) -> dict[str, set[int]]:
    """By name, the records that have ever used it."""
    users: dict[str, set[int]] = defaultdict(set)
    for record, data in _revisions(oracle):
        for name in _NAME.findall(canonical([data[key] for key in _EXPRESSIONS if key in data])):
            users[name].add(record)
    return users


def dependants(oracle: Oracle, chosen: set[int]) -> set[int]:
    """What cannot stay without them: the questions that were raised over them, and the users of their definitions."""
    found, fresh, users = set(chosen), set(chosen), None
    while fresh:
        more = among(Hold.objects.all(), "record", fresh, "question")
        more |= among(Verdict.objects.filter(proposed__kind="question"), "finding__record", fresh, "proposed")
        if terms := terms_of(oracle, fresh):
            _refuse_if_the_contract_uses(oracle, terms)
            users = users or _users(oracle)
            more = more.union(*(users[term] for term in terms))
        fresh = more - found
        found |= fresh
    return found - chosen


def _refuse_if_the_contract_uses(oracle: Oracle, terms: set[str]) -> None:
    record = setting(oracle, CONTRACT)
    for revision in (record.shown, record.pending and record.pending.revision) if record else ():
        if revision and (used := terms.intersection(_NAME.findall(revision.data.get("accepts", "")))):
            raise Refused(f"The contract uses the definition of {min(used)}. Change the contract first.")


def split_sources(oracle: Oracle, chosen: SourceRevision | None) -> tuple[list[SourceRevision], list[SourceRevision]]:
    """The revisions that go with this one, and those that stay.

    One that was offered and never adopted goes alone. Quotes are followed through all the others, successors included.
    """
    every = {each.pk: each for each in oracle.source_revisions.defer(*BULKY).order_by("pk")}

    def first(revision: SourceRevision) -> int:
        while revision.revises_id:
            revision = every[revision.revises_id]
        return revision.pk

    if chosen is None or chosen.pk not in every:
        going = set()
    elif chosen.revises_id and not chosen.adoptions.exists():
        going = {chosen.pk}
    else:
        going = {pk for pk, each in every.items() if first(each) == first(chosen)}
    return [every[pk] for pk in sorted(going)], [each for pk, each in every.items() if pk not in going]


def _texts(spec: Field, value: Any) -> Iterator[str]:
    if spec.type == "text" and isinstance(value, str) and len(value) >= SHORTEST_TEXT:
        yield value
    elif spec.of and isinstance(value, list):
        for item in value:
            yield from _texts(spec.of, item)
    elif spec.fields and isinstance(value, dict):
        for name in spec.fields.keys() & value.keys():
            yield from _texts(spec.fields[name], value[name])


def _generated(oracle: Oracle) -> set[int]:
    """Records whose inputs a search chose. It makes its texts by changing those of other cases a little."""
    suggested = Suggested.objects.filter(suggesting__oracle=oracle).values_list("revision__record", flat=True)
    triaged = Verdict.objects.filter(proposed__oracle=oracle).values_list("proposed", flat=True)
    of_splits = Revision.objects.filter(record__oracle=oracle, inputs__in=oracle.splits.values("inputs"))
    return {*suggested, *triaged, *of_splits.values_list("record", flat=True)}


def _pieces(text: str) -> set[str]:
    return {text[at : at + SHORTEST_TEXT] for at in range(len(text) - SHORTEST_TEXT + 1)}


def lookalikes(oracle: Oracle, going: set[int]) -> set[int]:
    """Other cases with the same inputs as one of these, or the same words in a text input."""
    revisions = Revision.objects.filter(record__oracle=oracle)
    inputs = among(Revision.objects.exclude(inputs=""), "record", going, "inputs")
    found = among(revisions, "inputs", inputs, "record")
    found |= among(Counterpart.objects.all(), "of", going, "record")
    found |= among(Counterpart.objects.all(), "record", going, "of")
    contract = setting(oracle, CONTRACT)
    given = Field("group", fields=contract_in(contract.shown).inputs if contract else {})
    if going and any(part.type == "text" for part in given.parts()):
        holders: dict[str, set[int]] = defaultdict(set)
        for record, data in _revisions(oracle, "case", "definition"):
            for text in _texts(given, data.get("given")):
                holders[text.strip().casefold()].add(record)
        taken = [text for text, records in holders.items() if not records.isdisjoint(going)]
        # People's own cases share pieces for no such reason, as record numbers do.
        generated, pieces = _generated(oracle), set[str]().union(*map(_pieces, taken))
        near = (each & generated for text, each in holders.items() if each & generated and pieces & _pieces(text))
        found = found.union(*map(holders.__getitem__, taken), *near)
    return found - going
