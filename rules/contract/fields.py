"""A field: the declared type of one input or output."""

import keyword
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from rules import shapes
from rules.canonical import present
from rules.citation import Citation, read_citations
from rules.contract.dates import read_date
from rules.contract.numbers import Number, numeral, read_integer, read_number
from rules.contract.patterns import shape_of
from rules.errors import InputError, Problems, quoted

RESERVED = frozenset(keyword.kwlist) | {"true", "false", "unknown", "none", "before", "after"}
MAX_PLACES = 30
MAX_LIST_LENGTH = 10_000
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,99}")


@dataclass(frozen=True)
class Field:
    type: str
    label: str = ""
    meaning: str = ""
    unit: str = ""
    cites: tuple[Citation, ...] = ()
    may_be_unknown: bool = False
    may_be_none: bool = False
    optional: bool = False
    min: Any = None
    max: Any = None
    places: int | None = None
    tolerance: Number | None = None
    relative_tolerance: Number | None = None
    choices: tuple[str, ...] = ()
    pattern: str = ""
    of: "Field | None" = None
    min_length: int = 0
    max_length: int | None = None
    fields: dict[str, "Field"] = field(default_factory=dict)

    @property
    def item(self) -> "Field":
        assert self.of is not None
        return self.of

    @property
    def is_numeric(self) -> bool:
        return self.type in ("integer", "number")

    def title(self, name: str) -> str:
        return self.label or (name if len(name) == 1 else (name[0].upper() + name[1:]).replace("_", " "))

    def parts(self) -> Iterator["Field"]:
        """This field and every field inside it."""
        yield self
        for inner in [self.of] if self.of else self.fields.values():
            yield from inner.parts()

    def to_data(self) -> dict[str, Any]:
        return present(
            type=self.type,
            label=self.label,
            meaning=self.meaning,
            unit=self.unit,
            cites=[citation.to_data() for citation in self.cites],
            may_be_unknown=self.may_be_unknown,
            may_be_none=self.may_be_none,
            optional=self.optional,
            min=_bound_to_data(self.min),
            max=_bound_to_data(self.max),
            places=self.places,
            tolerance=_bound_to_data(self.tolerance or None),
            relative_tolerance=_bound_to_data(self.relative_tolerance or None),
            choices=list(self.choices),
            pattern=self.pattern,
            of=self.of and self.of.to_data(),
            min_length=self.min_length or None,
            max_length=self.max_length,
            fields=fields_to_data(self.fields),
        )


def usual_span(spec: Field, mentioned: list[date]) -> tuple[date, date]:
    """The dates to choose from: the field's range, or else a century each side of 2000 and of those mentioned."""
    years = [2000, *(day.year for day in [*mentioned, spec.min, spec.max] if day)]
    return spec.min or date(max(min(years) - 100, 1), 1, 1), spec.max or date(min(max(years) + 100, 9999), 12, 31)


def _bound_to_data(bound: Number | date | None) -> str | None:
    if bound is None:
        return None
    return bound.isoformat() if isinstance(bound, date) else numeral(bound)


def fields_to_data(fields: dict[str, Field]) -> list[dict[str, Any]]:
    """A list, since canonical JSON sorts a mapping's keys and the order of fields counts."""
    return [{"name": name, **entry.to_data()} for name, entry in fields.items()]


def read_name(raw: Any) -> str:
    name = shapes.text(raw).strip()
    if name in RESERVED:
        raise InputError(f"{quoted(name)} is a reserved word; choose another name")
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{quoted(name)} is not a name: use letters, digits and underscores, and put other spellings in the label"
        )
    return name


def read_fields(raw: Any, *, output: bool = False) -> dict[str, Field]:
    """Read a mapping of names to fields, or the list that `fields_to_data` writes."""
    if isinstance(raw, list):
        named = [
            (item["name"], {key: value for key, value in item.items() if key != "name"})
            for item in shapes.each(lambda item: shapes.mapping(item, required=["name"]))(raw)
        ]
    else:
        named = list(shapes.mapping(raw).items())
    if not named:
        raise InputError("at least one field is needed")
    fields: dict[str, Field] = {}
    problems = Problems()
    for name, spec in named:
        with problems.at(name if isinstance(name, str) else "name"):
            if read_name(name) in fields:
                raise InputError("this name is used twice")
            fields[read_name(name)] = read_field(spec, output=output)
    problems.raise_any()
    return fields


def read_field(raw: Any, *, output: bool = False) -> Field:
    kind = shapes.entry(shapes.mapping(raw, required=["type"]), "type", shapes.one_of(TYPES), "")
    readers = _COMMON | _options(output)[kind] | ({"optional": shapes.flag} if output else {})
    for key in ("tolerance", "relative_tolerance", "optional"):
        if key in raw and key not in readers:
            raise InputError(f"only {'an output' if key == 'optional' else 'a number output'} may have this", key)
    shapes.mapping(raw, readers, required=_REQUIRED.get(kind, ()))
    result = Field(**shapes.entries(raw, readers))
    _check_options_agree(result)
    return result


def _check_options_agree(spec: Field) -> None:
    if spec.min is not None and spec.max is not None and spec.min > spec.max:
        raise InputError("the minimum is above the maximum", "min")
    if spec.max_length is not None and spec.min_length > spec.max_length:
        raise InputError("the least length is above the greatest", "min_length")
    if spec.tolerance is not None and spec.relative_tolerance is not None:
        raise InputError("give a tolerance or a relative tolerance, not both", "tolerance")
    if spec.may_be_unknown and spec.may_be_none and "none" in spec.choices:
        raise InputError("a candidate could not tell the choice “none” from “does not apply”; rename it", "choices")


def _read_choices(raw: Any) -> tuple[str, ...]:
    choices = shapes.each(shapes.prose)(raw)
    if not choices or "" in choices:
        raise InputError("list at least one choice, and no empty one")
    if repeated := [choice for choice, count in Counter(choices).items() if count > 1]:
        raise InputError(f"{quoted(repeated[0])} is listed twice")
    return choices


def _read_pattern(raw: Any) -> str:
    shape_of(shapes.text(raw))
    return str(raw)


def _count_up_to(limit: int) -> Callable[[Any], int]:
    def read(raw: Any) -> int:
        count = read_integer(raw)
        if not 0 <= count <= limit:
            raise InputError(f"expected a whole number from 0 to {limit:,}")
        return count

    return read


def read_margin(raw: Any) -> Number:
    margin = read_number(raw)
    if margin < 0:
        raise InputError("this cannot be negative")
    return margin


def _options(output: bool) -> dict[str, dict[str, Callable[[Any], Any]]]:
    margins = {"tolerance": read_margin, "relative_tolerance": read_margin} if output else {}
    length = _count_up_to(MAX_LIST_LENGTH)
    return {
        "boolean": {},
        "integer": {"min": read_integer, "max": read_integer},
        "number": {"min": read_number, "max": read_number, "places": _count_up_to(MAX_PLACES), **margins},
        "choice": {"choices": _read_choices},
        "text": {"pattern": _read_pattern},
        "date": {"min": read_date, "max": read_date},
        "list": {"of": lambda raw: read_field(raw, output=output), "min_length": length, "max_length": length},
        "group": {"fields": lambda raw: read_fields(raw, output=output)},
    }


TYPES = tuple(_options(False))
_REQUIRED = {"choice": ("choices",), "list": ("of",), "group": ("fields",)}
_COMMON: dict[str, Callable[[Any], Any]] = {
    "type": shapes.prose,
    "label": shapes.prose,
    "meaning": shapes.prose,
    "unit": shapes.prose,
    "cites": read_citations,
    "may_be_unknown": shapes.flag,
    "may_be_none": shapes.flag,
}
