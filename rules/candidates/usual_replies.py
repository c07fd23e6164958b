"""Many replies read together, an output at a time, where they hold only single values that the contract accepts."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import repeat
from typing import Any

import msgspec

from rules.candidates.answers import Answer
from rules.contract.batches import LARGEST_PLAIN_INTEGER, are_texts, column_of, matching, rows_of
from rules.contract.dates import ISO_DATE
from rules.contract.fields import Field
from rules.contract.numbers import FLOAT_DIGITS, PLAIN_NUMERAL, from_binary, from_numeral
from rules.contract.values import NONE, Value, violation

_decode = msgspec.json.Decoder(dict).decode


class _Unusual(Exception):
    """The general reader takes these replies, and says what is wrong with any."""


def usual_answers(outputs: dict[str, Field], lines: Sequence[bytes]) -> dict[bytes, Answer]:
    """What `read_answer` gives for some of the lines."""
    if any(spec.type in ("list", "group") for spec in outputs.values()):
        return {}
    with suppress(_Unusual, ValueError, RecursionError, msgspec.MsgspecError):
        replies = zip(lines, map(_decode, lines), strict=True)
        contents = {line: reply["value"] for line, reply in replies if len(reply) == 1 and "value" in reply}
        return dict(zip(contents, _answers(outputs, list(contents.values())), strict=True)) if contents else {}
    return {}


def _answers(outputs: dict[str, Field], contents: list[Any]) -> list[Answer]:
    columns, floats = {}, []
    for name, sent in _by_output(outputs, contents).items():
        columns[name], are_floats = _column(outputs[name], sent)
        floats.append(are_floats)
    from_float = floats[0] if len(floats) == 1 else map(any, zip(*floats, strict=True))
    return list(map(Answer, repeat("outputs"), rows_of(columns, len(contents)), repeat(""), from_float))


def _by_output(outputs: dict[str, Field], contents: list[Any]) -> dict[str, list[Any]]:
    named = contents[0].keys() & outputs.keys() if type(contents[0]) is dict else set()
    required = {name for name, spec in outputs.items() if not spec.optional}
    if not named and len(required) == 1:
        return {required.pop(): contents}
    if not named or required - named or set(map(type, contents)) != {dict} or set(map(len, contents)) != {len(named)}:
        raise _Unusual
    return {name: column_of(contents, name) for name in outputs if name in named}


def _column(spec: Field, sent: list[Any]) -> tuple[list[Value], list[bool]]:
    """The values, and whether each came from a float."""
    kinds = set(map(type, sent))
    if len(kinds) == 1:
        values, from_float = _of_one_kind(spec, kinds.pop(), sent)
        return values, [from_float] * len(sent)
    read = {kind: _of_one_kind(spec, kind, [raw for raw in sent if type(raw) is kind]) for kind in kinds}
    streams = {kind: iter(values) for kind, (values, _) in read.items()}
    return [next(streams[type(raw)]) for raw in sent], [read[type(raw)][1] for raw in sent]


def _of_one_kind(spec: Field, kind: type, sent: list[Any]) -> tuple[list[Value], bool]:
    if sent[0] is None and (spec.may_be_unknown or spec.may_be_none):
        return [None if spec.may_be_unknown else NONE] * len(sent), False
    tag = ""
    if kind is dict:
        tag = next(iter(sent[0]), "")
        if not tag or set(map(len, sent)) != {1}:
            raise _Unusual
        sent = column_of(sent, tag)
    kinds = set(map(type, sent))
    if spec.is_numeric:
        return _numbers(spec, tag, kinds, sent)
    if spec.type == "boolean" and kinds == {bool} and not tag:
        return sent, False
    if kinds != {str}:
        raise _Unusual
    if spec.type == "date" and tag in ("", "$date") and matching(ISO_DATE, sent) == sent:
        days = list(map(date.fromisoformat, sent))
        _require_in_range(spec, min(days), max(days))
        return days, False
    if spec.type not in ("text", "choice") or tag or not are_texts(sent) or (spec.may_be_none and "none" in sent):
        raise _Unusual
    if (spec.pattern or spec.choices) and any(violation(spec, text) for text in set(sent)):
        raise _Unusual
    return sent, False


def _numbers(spec: Field, tag: str, kinds: set[type], sent: list[Any]) -> tuple[list[Value], bool]:
    from_float = spec.type == "number" and (tag == "$float" or kinds == {float})
    if tag == "$number" and kinds == {str} and matching(PLAIN_NUMERAL, sent) == sent:
        values = list(map(from_numeral, sent))
    elif tag not in ("", "$float") or not kinds <= {int, float} or max(map(abs, sent)) > LARGEST_PLAIN_INTEGER:
        raise _Unusual
    elif from_float:
        values = list(map(from_binary, sent))
    elif (values := list(map(int, sent))) != sent:
        raise _Unusual
    if spec.type == "integer" and set(map(type, values)) != {int}:
        raise _Unusual
    if spec.min is not None or spec.max is not None:
        # Floats are far quicker to compare than fractions, and keep numerals of up to 15 digits apart.
        order = sent if tag != "$number" else list(map(float, sent)) if max(map(len, sent)) <= FLOAT_DIGITS else values
        _require_in_range(spec, *(values[end(range(len(order)), key=order.__getitem__)] for end in (min, max)))
    return values, from_float


def _require_in_range(spec: Field, least: Value, most: Value) -> None:
    if (spec.min is not None and least < spec.min) or (spec.max is not None and most > spec.max):
        raise _Unusual
