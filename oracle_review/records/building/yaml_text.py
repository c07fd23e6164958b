from typing import Any

import yaml

from rules.errors import within
from rules.oracle.structured_text import read_yaml


def as_yaml(data: Any, *, lines: bool = False) -> str:
    if data is None:
        return ""
    text = yaml.safe_dump(
        data, allow_unicode=True, sort_keys=False, default_flow_style=False if lines else None, width=1000
    )
    return text.removesuffix("...\n").strip()


def from_yaml(text: str, *place: str) -> Any:
    with within(*place):
        return read_yaml(text)
