"""What a table's columns suggest for a contract. A person confirms every guess."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from rules import shapes
from rules.canonical import present
from rules.contract.fields import RESERVED
from rules.errors import InputError, quoted
from rules.oracle.records import REFUSED
from rules.oracle.table_margins import footer_start, is_bracketed
from rules.oracle.table_spec import SPECIAL_COLUMNS
from rules.tables.cells import Stored
from rules.tables.columns import bare_number
from rules.tables.grid import Grid
from rules.tables.headers import plain
from rules.tables.sheets import Row
from rules.tables.spellings import is_date, is_number, tidied, truth

MAX_CHOICES = 12
_STATES = ("unknown", "null", "none", REFUSED)
_ANSWER = re.compile(r"\b(answer|expect(ed)?|result|decision|outcome|output|verdict|score|eligible)\b")
_OTHER_NAMES = {"row": "id", "#": "id", "case": "id", "case id": "id", "reason": "because", "rationale": "because"}
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")


def body_of(grid: Grid) -> list[Row]:
    """The rows without a second header or a footer."""
    start = 1 if grid.rows and is_bracketed(grid.rows[0][1]) else 0
    return grid.rows[start : footer_start(grid.rows, len(list(filter(None, grid.headings))))]


def special_role(heading: str) -> str:
    word = plain(heading)
    return word if word in SPECIAL_COLUMNS else "note" if word in _NOTES else _OTHER_NAMES.get(word, "")


def guess_roles(headings: list[str]) -> list[str]:
    """The first column that is headed like an answer is the output, or else the last. Those before it are inputs."""
    answers = [at for at, heading in enumerate(headings) if _ANSWER.search(plain(heading))]
    scores = [at for at in answers if "score" in plain(headings[at])]  # A score is as often an input.
    output = next((at for at in answers if at not in scores), len(headings) - 1)
    return ["input" if at < output else "output" if at == output else "note" for at in range(len(headings))]


def _is_truth(text: str) -> bool:
    with suppress(InputError):
        shapes.flag(truth(tidied(text)))
        return True
    return False


def _values(cells: Collection[str]) -> list[str]:
    sound = (cell for cell in cells if not (isinstance(cell, Stored) and cell.kind == "error"))
    return [cell for cell in sound if cell.strip() and cell.strip().lower() not in _STATES]


def guess_type(cells: Collection[str], rows: int) -> str:
    """From a column's distinct cells. A few odd ones among numbers or dates are taken as slips, to be pointed out."""
    texts = [cell.strip() for cell in _values(cells)]
    numbers = [number for text in texts if is_number(number := bare_number(text)[0])]
    if not texts or any(re.match(r"0[0-9]+$|[0-9]{16}", text) for text in texts):
        return "text"
    if all(map(_is_truth, texts)) and len(numbers) < len(texts) and {text.lower() for text in texts} != {"f"}:
        return "boolean"
    if len(numbers) > 0.7 * len(texts):
        whole = all(re.fullmatch(r"[-+−]?[0-9]+([.,]00?)?", number) for number in numbers)
        return "integer" if whole and not any("%" in text for text in texts) else "number"
    if sum(is_date(tidied(text)) for text in texts) > 0.7 * len(texts):
        return "date"
    kinds = len(set(map(plain, texts)))
    return "choice" if kinds <= MAX_CHOICES and (kinds < rows or rows <= 4) and max(map(len, texts)) <= 80 else "text"


def field_from(label: str, kind: str, unit: str, cells: Collection[str], *, output: bool) -> dict[str, Any]:
    """The data of a field that takes these cells. Spellings that differ only in letter case are one choice."""
    words = {cell.strip().lower() for cell in cells}
    choices: dict[str, str] = {}
    for cell in _values(cells) if kind == "choice" else []:
        choices.setdefault(" ".join(cell.casefold().split()), cell.strip())
    has_none = "none" in words and kind != "text"
    unknown = ("" in words and not output) or (kind != "text" and not words.isdisjoint(("unknown", "null")))
    if has_none and kind == "choice" and not unknown:  # As in “none, mild, severe”.
        choices["none"], has_none = "none", False
    return present(
        type=kind,
        label=label,
        unit=unit if kind in ("integer", "number") else "",
        choices=list(choices.values()),
        may_be_unknown=unknown,
        may_be_none=has_none,
    )


def name_from(heading: str, taken: Collection[str]) -> str:
    letters = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", heading.casefold()))
    name = re.sub(r"[^a-z0-9]+", "_", letters).strip("_")[:60] or "value"
    name = f"value_{name}" if name[0].isdigit() or name in RESERVED or name in SPECIAL_COLUMNS else name
    options = (f"{name}_{number}" if number > 1 else name for number in range(1, len(taken) + 3))
    return next(option for option in options if option not in taken)


def likely_typos(choices: list[str]) -> list[str]:
    """With no contract to hold them to, a misspelt choice can only be pointed out."""
    return [
        f"{quoted(choice)} and {quoted(near)} would be two choices"
        for at, choice in enumerate(choices[:50])
        for near in get_close_matches(choice, choices[:at], n=1, cutoff=0.85)
        if re.sub(r"\d", "", choice) != re.sub(r"\d", "", near)
    ]
