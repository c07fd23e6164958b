"""A source's sentences, as spans of its text."""

import re
from collections.abc import Iterator

from rules.documents.clauses import typed_number
from rules.documents.document import ROWS, Document

_CLOSERS = "\"'”’»)\\]*_"
# A stop with what closes round it, and a footnote's mark. Chinese and Japanese put no space after theirs.
_STOP = re.compile(
    rf"(?<![.!?…])[.!?…]++[{_CLOSERS}]*+(?:[⁰¹²³⁴-⁹]++|\[[0-9, –-]{{1,20}}\])?(?=\s)|[。！？]+[」』）”]*"
)
_LINE_ITEM = re.compile(r"\n[ \t]*(?=[-*•◦▪] |\(?(?:[0-9]{1,3}|[a-z]|[ivx]{2,4})[.)] )")
_NEXT = re.compile(r"\s*[\"'“‘«(\[*_`]*(\S?)(\w*)")
_LAST_WORD = re.compile(r"[\w.§]*$")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_UNIT = re.compile(r"(?:[/°]|[0-9] ?)[A-Z]$")  # As in mmol/L, 38 °C and 2 L.
_LABEL = re.compile(  # A letter that names something, and is nobody's initial.
    r"(?i:vitamin|hepatitis|influenza|type|group|class|grade|category|band|tier|level|zone|plan|option|form|part|"
    r"schedule|annex|appendix|table|section|stage|phase)\s[A-Z]$"
)
_WORD = re.compile(r"[^\W\d_]")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEVER_LAST = _words("mr mrs ms dr prof st mt rev hon sen gen e.g i.e cf viz vs v approx incl excl esp ca resp")
_BEFORE_NUMBERS = _words(
    "no nos art arts sec secs sect para paras par pt ch chap cl reg regs sch fig figs tab eq ref refs vol p pp s ss "
    "subsec app stat pub min max rev ver jan feb mar apr jun jul aug sep sept oct nov dec"
)
_SOMETIMES_LAST = _words("etc al inc ltd co corp dept jr sr fed")
_OPENERS = _words(
    "A All An Any As At But Each Every For He However If In It No None Otherwise She That The Then There These They "
    "This Those Unless We When Where You Adults Applicants Children Claimants Patients People"
)


def sentences(document: Document) -> Iterator[tuple[int, int]]:
    """Headings and the heads of tables state no requirement, and are left out. A row or a block of code is one."""
    text = document.text
    for index, block in enumerate(document.blocks):
        if block.kind == "heading" or document.is_header(index):
            continue
        is_whole = block.kind in (*ROWS, "code")
        for start, end in [(block.start, block.end)] if is_whole else _split(text, block.start, block.end):
            piece = text[start:end]
            if is_whole or _WORD.search(piece) or len(piece.split()) > 1:
                yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())


def _split(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    items = [found.start() for found in _LINE_ITEM.finditer(text, start, end) if _ends_a_line(text, found.start())]
    for limit in (*items, end):
        for stop in _STOP.finditer(text, start, limit):
            if _is_end(text, start, stop, limit):
                yield start, stop.end()
                start = stop.end()
        yield start, limit
        start = limit


def _ends_a_line(text: str, at: int) -> bool:
    """Whether what opens the next line is a list's item, and not a number that the line was wrapped before."""
    return text[max(at - 12, 0) : at].rstrip().endswith((".", ":", ";", ",", " and", " or")) or text[at + 1] in "-*•◦▪"


def _is_end(text: str, start: int, stop: re.Match[str], limit: int) -> bool:
    following = _NEXT.match(text, stop.end(), limit)
    assert following
    first, rest = following.groups()
    if not first or stop[0][0] in "。！？":
        return bool(first)
    if first.islower():
        return bool(typed_number(text[stop.end() : stop.end() + 12].lstrip()))
    if stop[0][0] != "." or len(stop[0]) > 1:
        return True
    before = text[max(start, stop.start() - 30) : stop.start()]
    last = _LAST_WORD.search(before)
    word = last[0] if last else ""
    if stop.start() - start <= 30 and typed_number(opening := before.strip() + ".") == opening:
        return False  # A clause's own number.
    if word.lower() in _NEVER_LAST or (
        word.lower() in _BEFORE_NUMBERS and (first.isdigit() or first == "§" or not rest)
    ):
        return False
    is_an_initial = len(word) == 1 and word.isupper() and not _UNIT.search(before) and not _LABEL.search(before)
    may_be_short = word.lower() in _SOMETIMES_LAST or _DOTTED.fullmatch(word) or is_an_initial
    return first + rest in _OPENERS and text[following.end() : following.end() + 1] != "." if may_be_short else True
