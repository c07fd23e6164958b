"""Many inputs written as data at once. Each column is examined whole, and most need no change."""

from collections.abc import Callable, Sequence
from operator import methodcaller
from typing import Any

from rules.contract.fields import Field
from rules.contract.values import Value, Values

LARGEST_PLAIN_INTEGER = 2**53


def _is_plain(field: Field, column: list[Value]) -> bool:
    kinds = set(map(type, column)) - {type(None)}
    if kinds == {int} and field.type == "integer":
        return bool(max(map(abs, filter(None, column)), default=0) <= LARGEST_PLAIN_INTEGER)
    return kinds <= {bool, str}


def written_together(
    fields: dict[str, Field], rows: Sequence[Values], write: Callable[[Field, Value], Any]
) -> Sequence[dict[str, Any]]:
    """Each row with `write` applied to its values. The result may be the rows themselves, so do not change it.

    `write` must leave unknown, truths, text and an integer field's small values as they are.
    """
    written = rows
    for name, field in fields.items():
        column = list(map(methodcaller("get", name), rows))
        if _is_plain(field, column):
            continue
        if written is rows:
            written = list(map(dict.copy, rows))
        # Equal cells of a table share one value, and a fraction is slow to hash.
        data = {key: write(field, value) for key, value in dict(zip(map(id, column), column, strict=True)).items()}
        for row, value in zip(written, column, strict=True):
            if value is not None:
                row[name] = data[id(value)]
    return written
