"""Text in which {name} stands for one of a scenario's values, and {{ and }} for the brackets themselves."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from rules import shapes
from rules.errors import InputError, quoted

NAME = re.compile(r"[^\W\d]\w*")
_PART = re.compile(r"\{\{|\}\}|\{(" + NAME.pattern + r")\}")


def read_template(raw: Any) -> str:
    if isinstance(raw, dict) and len(raw) == 1:  # YAML reads a bare {name} as a mapping.
        raise InputError(f'put quotation marks around it, as in "{{{next(iter(raw))}}}"')
    template = shapes.text(raw)
    if re.search("[{}]", _PART.sub("", template)):
        raise InputError(f"in {quoted(template)}, brackets must hold a value's name; write {{{{ or }}}} for a bracket")
    return template


def names_in(template: str) -> list[str]:
    return [found[1] for found in _PART.finditer(template) if found[1]]


def substitute(template: str, value_of: Callable[[str], str]) -> str:
    return _PART.sub(lambda found: value_of(found[1]) if found[1] else found[0][0], template)


def fill_in(template: str, values: Mapping[str, str]) -> str:
    return substitute(template, values.__getitem__)


def is_yes(text: str) -> bool:
    return text.strip().lower() not in ("", "0", "false", "f", "no", "n", "off")
