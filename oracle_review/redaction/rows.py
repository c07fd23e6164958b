"""The only code that changes or deletes rows which are otherwise written once."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.models import QuerySet

from oracle_review.history.services import batches

# Optional links to what a row is part of. Any other optional link is cut, and its row stays.
_BELONGING = {
    "runs.Finding.record",
    "triage.Thread.finding",
    "triage.Thread.split",
    "review.Review.question",  # A reviewer's doubt is the text of the question that it raised.
}


def unguarded(model: type[models.Model]) -> QuerySet[Any]:
    return QuerySet(model)


def ids_of(rows: QuerySet[Any]) -> set[Any]:
    return set(rows.values_list("pk", flat=True))


def among(rows: QuerySet[Any], link: str, ids: Iterable[Any], column: str = "pk") -> set[Any]:
    """One column of the rows whose `link` is any of the ids, however many those are."""
    found = (rows.filter(**{f"{link}__in": batch}).values_list(column, flat=True) for batch in batches(ids))
    return {value for values in found for value in values if value is not None}


def delete(model: type[models.Model], ids: Iterable[Any]) -> None:
    """With every row that cannot stand without them, in any app. Links are checked only when the transaction ends."""
    if not (ids := set(ids)):
        return
    quote = connection.ops.quote_name
    start = f"DELETE FROM {quote(model._meta.db_table)} WHERE {quote(str(model._meta.pk.column))} IN"
    with connection.cursor() as cursor:
        for batch in batches(ids):
            cursor.execute(f"{start} ({', '.join(['%s'] * len(batch))})", batch)
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            link, other = relation.field, relation.field.model
            if link.null and str(link) not in _BELONGING:
                for batch in batches(ids):
                    unguarded(other).filter(**{f"{link.name}__in": batch}).update(**{link.name: None})
            else:
                delete(other, among(unguarded(other), link.name, ids))
