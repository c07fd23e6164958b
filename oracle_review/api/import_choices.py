"""How to read a spreadsheet, as JSON. It has the shape in which an import gives its `choices`."""

import json
from typing import Any

from rest_framework import serializers

from oracle_review.api.fields import Sent, optional_text
from oracle_review.workflows.choices import Choices
from rules.contract.fields import MAX_PLACES
from rules.tables.sheets import MAX_ROWS

_TYPES = ["", "boolean", "choice", "integer", "number", "date", "text"]


def _texts(**options: Any) -> serializers.DictField:
    return serializers.DictField(child=serializers.CharField(max_length=1000, allow_blank=True), **options)


def _row(meaning: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2 * MAX_ROWS, default=0, help_text=meaning)


class FactorSerializer(Sent):
    add = optional_text(1000)
    times = optional_text(1000)
    divide = optional_text(1000)


class ColumnSerializer(Sent):
    holds = serializers.CharField(
        max_length=1000,
        help_text="field:NAME, unit:COLUMN, note, ignore, id, because, story, quote or source. "
        "While the oracle has no contract, input or output in place of a field.",
    )
    type = serializers.ChoiceField(_TYPES, default="", help_text="From here to may_be_unknown, for a new field.")
    unit = optional_text(1000)
    label = optional_text(1000)  # type: ignore[assignment]
    may_be_unknown = serializers.BooleanField(default=False)
    values = _texts(default=None, allow_null=True, help_text="What each cell means: a value, :unknown or :none.")
    factors = serializers.DictField(child=FactorSerializer(), default={}, help_text="For each unit in the column.")
    round = serializers.IntegerField(min_value=0, max_value=MAX_PLACES, default=None, allow_null=True)


class ChoicesSerializer(Sent):
    sheet = optional_text(1000)
    header_row = _row("With 0, it is found.")
    last_row = _row("With 0, the end.")
    decimal = serializers.ChoiceField(["", "point", "comma"], default="")
    dates = serializers.ChoiceField(["", "day-first", "month-first"], default="")
    blanks = serializers.ListField(child=serializers.CharField(max_length=1000), max_length=100, default=[])
    like = optional_text(200, "A typical case that fills the other inputs.")
    join = _texts(default={}, help_text="For a list or group, the sheet that holds it.")
    columns = serializers.DictField(child=ColumnSerializer(), default={}, help_text="By heading.")


def choices_from(sent: dict[str, Any]) -> Choices:
    return Choices.from_text(json.dumps(sent))
