"""Cases as rows of text, which `rules.oracle.exported_rows` reads back as they were."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from rules.canonical import canonical_bytes
from rules.contract.dates import ISO_DATE
from rules.contract.fields import Field
from rules.contract.values import word_is_state
from rules.exchange.as_stored import decode, typical_cases
from rules.exchange.export import Subject
from rules.oracle.exported_rows import DETAILS, FROM_LIKE, is_json_string
from rules.oracle.records import REFUSED, Case, Origin
from rules.oracle.table_columns import Headings
from rules.oracle.table_spec import SPECIAL_COLUMNS

_FORMULA = "[=+\\-@＝＋－＠]"
_UNSAFE = (
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"  # The last is XLSX's escape.
)
# A spreadsheet that splits at semicolons or tabs would start a cell in the middle of ours.
# A long gap counts as one, since looking to its end from each place in it would take minutes.
_STARTS_A_FORMULA = rf"[;\t\n](?=[\s\"\\]{{0,99}}+{_FORMULA}|[\s\"\\]{{100}})"
_NOT_KEPT = rf"^\s|\s$|{_UNSAFE}"
_IN_JSON = re.compile(f"{_UNSAFE}|{_STARTS_A_FORMULA}")
_MISREAD = re.compile(r"[\[{]|null\Z|refused\Z", re.IGNORECASE)
NUMERAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
Row = list[str]
_remembering = lru_cache(maxsize=1024)


def _json(data: Any) -> str:
    text = json.dumps(data, ensure_ascii=False)
    return _IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class Rows:
    """Where the file cannot mark a cell as text, `guarded` keeps any from starting as a formula does."""

    def __init__(self, subject: Subject, *, guarded: bool) -> None:
        self.subject, contract = subject, subject.rulebook.contract
        self.fields, self.typical = contract.fields, typical_cases(subject.rulebook)
        self.needs_quoting = re.compile(_NOT_KEPT + (f"|^{_FORMULA}|{_STARTS_A_FORMULA}" if guarded else "")).search
        headings = Headings(self.fields, SPECIAL_COLUMNS, {})
        own = [name for name in SPECIAL_COLUMNS if name not in self.fields and headings.target(name) == name]
        self.has_id, self.quotes = "id" in own, {"quote", "source"} <= set(own)
        self.prose = [name for name in ("because", "story") if name in own]
        last = [*self.prose, *(["quote", "source"] if self.quotes else []), DETAILS]
        self.headings = [*(["id"] if self.has_id else []), *self.fields, *last]
        self.inputs = [(name, self._writer(field, False)) for name, field in contract.inputs.items()]
        self.outputs = [(name, self._writer(field, True)) for name, field in contract.outputs.items()]
        self.refusal = [REFUSED * word_is_state(field, REFUSED) for field in contract.outputs.values()]
        self.words, self.grounds = _remembering(self._words), _remembering(self._grounds)
        self.cited: dict[bytes, None] = {}  # Each distinct list of citations, as JSON.

    def _words(self, text: str) -> str:
        return _json(text) if self.needs_quoting(text) or is_json_string(text) else text

    def _writer(self, field: Field, output: bool) -> Callable[[Any], str]:
        unknown = "unknown" if word_is_state(field, "unknown") else "null"
        plain = {"integer": NUMERAL, "number": NUMERAL, "date": ISO_DATE}.get(field.type)
        blank_is_empty = field.type == "text" and not output and not field.may_be_unknown

        def words(text: str) -> str:
            if not text:
                return "" if blank_is_empty else '""'
            is_a_plain_choice = text == REFUSED and text in field.choices
            return _json(text) if _MISREAD.match(text) and not is_a_plain_choice else self._words(text)

        def other(text: str) -> str:
            return text if (plain and plain.fullmatch(text)) or text == "none" else _json(text)

        of_text = _remembering(words) if field.type in ("text", "choice") else other

        def write(value: Any) -> str:
            kind = type(value)
            if kind is str:
                return of_text(value)
            if kind is int:
                return str(value)
            if kind is bool:
                return "true" if value else "false"
            return unknown if value is None else _json(value)

        return write

    def _grounds(self, text: bytes) -> Row:
        """The cells that follow the reason and the story."""
        data, last = decode(text), {}
        cites = data.pop("cites", [])
        self.cited[canonical_bytes(cites)] = None
        if self.quotes and cites and cites[-1].keys() == {"quote", "source"}:
            last = cites.pop()
        data = {"origin": Origin().to_data()} | data | ({"cites": cites} if cites else {})
        return [*(self._words(last.get(key, "")) for key in ("quote", "source") if self.quotes), _json(data)]

    def __iter__(self) -> Iterator[tuple[Row, bytes]]:
        """Each case's row, with its canonical line."""
        inputs, outputs, prose, words, grounds = self.inputs, self.outputs, self.prose, self.words, self.grounds
        for line in self.subject.lines():
            data = decode(line)
            if data.pop("kind") != Case.kind:
                continue
            given, expect = data.pop("given", {}), data.pop("expect", {})
            if "like" in data:
                data[FROM_LIKE] = {key: each for key, each in self.typical[data["like"]].items() if key not in given}
                given |= data[FROM_LIKE]
            row = [self._words(data.pop("id"))] if self.has_id else []
            row += [write(given[name]) for name, write in inputs]
            if expect != REFUSED:
                row += [write(expect[name]) if name in expect else "" for name, write in outputs]
            else:
                row += self.refusal
                data |= {} if any(self.refusal) else {"expect": REFUSED}
            row += [words(data.pop(name, "")) for name in prose]
            row += grounds(canonical_bytes(data))
            yield row, line
