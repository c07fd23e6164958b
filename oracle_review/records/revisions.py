"""The unsaved rows that hold a record's next revision."""

from typing import Any

from oracle_review.accounts.models import User
from oracle_review.records.models import Passage, Record, Revision
from oracle_review.records.presenting import summary_of
from oracle_review.records.reading import Context
from oracle_review.sources.lineage import Lineage
from rules.canonical import canonical, digest, sha256
from rules.contract.values import values_to_data
from rules.errors import InputError, quoted
from rules.oracle import records as engine
from rules.oracle.rulebook import Examined, Rulebook


def inputs_of(oracle_id: object, given: dict[str, Any]) -> str:
    """What `Revision.inputs` is for a case that gives these."""
    return digest([str(oracle_id), given])[-32:]


def inputs_digest(oracle_id: object, record: engine.Record, rulebook: Rulebook) -> str:
    """The same for any two cases of one oracle that give the same inputs, whether written out or `like` another."""
    if not isinstance(record, engine.Case):
        return ""
    return inputs_of(oracle_id, values_to_data(rulebook.contract.inputs, rulebook.given(record)))


def next_revision(record: Record, data: dict[str, Any], summary: str, author: User, **details: Any) -> Revision:
    content = canonical(data)
    if "era" not in details:
        details["era"] = Lineage(record.oracle).era
    return Revision(
        record=record,
        number=record.latest.number + 1 if record.latest else 1,
        content=content,
        digest=sha256(content),
        summary=summary,
        has_answer="expect" in data,
        author_id=author.pk,
        **details,
    )


def revision_of(record: Record, parsed: engine.Record, context: Context, author: User) -> Revision:
    rulebook = context.rulebook
    return next_revision(
        record,
        parsed.to_data(rulebook.contract),
        summary_of(parsed, rulebook),
        author,
        contract_id=context.contract.pk,
        era=context.lineage.era,
        inputs=inputs_digest(record.oracle_id, parsed, rulebook),
    )


def followed_passages(context: Context, revision: Revision) -> list[Passage]:
    """Of a revision that keeps an earlier one's quotes, wherever a source's revisions have taken them."""
    places = context.places(revision)
    return [Passage(revision=revision, source=each.source, start=each.start, end=each.end) for each in places]


def passages_of(context: Context, revision: Revision, examined: Examined) -> list[Passage]:
    if replaced := [each.source for each in examined.passages if each.source not in context.sources]:
        raise InputError(f"{quoted(replaced[0])} has been replaced; cite the revision that is in force", "cites")
    return [
        Passage(revision_id=revision.pk, source_id=context.sources[each.source].pk, start=each.start, end=each.end)
        for each in examined.passages
    ]
