"""The words, ruled lines and pictures of one page, as pdfium gives them."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from rules.documents.boxes import SCALE, Box
from rules.documents.characters import clean, from_symbol_font, lowered, raised
from rules.documents.pdf.shapes import Area, Line, Page, Word

Edges = tuple[float, float, float, float]  # Left, bottom, right and top, in the file's own space.
WIDE_GAP = 0.75  # In ems: more than a space, and less than a gutter.
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi\b|-bd|\.b\b", re.IGNORECASE)
_ITALIC = re.compile(rb"ital|oblique|cmti|sfti|-it\b", re.IGNORECASE)
_LEADERS = re.compile(r"\.{5,}")
_LINE_END_HYPHENS = (0x02, 0xFFFE, 0xAD)
_THIN = 2.5
_MOST_SEGMENTS = 2_000  # A longer path is a drawing.


class _Style(NamedTuple):
    size: float
    face: str
    turn: int  # Quarter turns anticlockwise, or -1 if it is aslant.
    origin: tuple[float, float]
    symbol: bool


@dataclass(slots=True)
class _Run:
    characters: list[str]
    edges: list[float]
    style: _Style
    attached: bool


def count_characters(pdf: Any, number: int) -> int:
    with closing(pdf[number - 1]) as page:
        return int(page.get_textpage().count_chars())


def read_page(pdf: Any, number: int) -> Page:
    source = pdf[number - 1]
    text = source.get_textpage()
    crop, rotation = source.get_bbox(), source.get_rotation() // 90
    runs = [run for run in _runs(text.raw) if _overlap(run.edges, crop)]
    turn = Counter(run.style.turn for run in runs if run.style.turn >= 0).most_common(1) or [(0, 0)]
    upright = turn[0][0]
    page = Page(number, _turned(crop, upright), label=clean(pdf.get_page_label(number - 1)).strip()[:20])
    shown = _turned(crop, rotation)
    words: dict[int, list[Word]] = {}
    for order, run in enumerate(runs):
        if word := _word(run, order, number, _displayed(_turned(run.edges, rotation), shown)):
            words.setdefault(run.style.turn, []).append(word)
            page.unreadable += word.text.count("\ufffd")
    page.items = list(_lines(words.pop(upright, [])))
    page.turned = [line for others in words.values() for line in _lines(others)]
    _read_drawings(source, page, upright)
    text.close()
    source.close()
    return page


def _overlap(edges: Any, crop: Edges) -> bool:
    return bool(edges[0] <= crop[2] and crop[0] <= edges[2] and edges[1] <= crop[3] and crop[1] <= edges[3])


def _turned(edges: Any, turn: int) -> Area:
    left, bottom, right, top = edges
    if turn == 1:
        return Area(bottom, left, top, right)
    if turn == 2:
        return Area(-right, bottom, -left, top)
    return Area(-top, -right, -bottom, -left) if turn == 3 else Area(left, -top, right, -bottom)


def _displayed(area: Area, page: Area) -> Box:
    across, down = SCALE / (page.width or 1), SCALE / (page.height or 1)
    return Box(
        max(int((area.left - page.left) * across), 0),
        max(int((area.top - page.top) * down), 0),
        min(int((area.right - page.left) * across), SCALE),
        min(int((area.bottom - page.top) * down), SCALE),
    )


def _runs(text: Any) -> Iterator[_Run]:
    """Characters that touch, in one size and on one baseline."""
    box, run, spaced = raw.FS_RECTF(), None, True
    code_at, box_at, extent, style = raw.FPDFText_GetUnicode, raw.FPDFText_GetLooseCharBox, (0.0, 0.0), None
    for index in range(raw.FPDFText_CountChars(text)):
        code = code_at(text, index)
        if code in (0x20, 0xA0, 0x09) or 0x2000 <= code <= 0x200A:
            spaced = True
            continue
        if code in (0x0A, 0x0D):  # pdfium also guesses a line's end after a superscript.
            continue
        box_at(text, index, box)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        character = "-" if code in _LINE_END_HYPHENS else chr(code) if 0x20 < code < 0x110000 else "\ufffd"
        if style is None or spaced or (bottom, top) != extent or style.turn:
            style, extent = _style(text, index), (bottom, top)
        if run is not None and not spaced:
            edges, slack = run.edges, 0.2 * style.size
            if style is run.style and edges[0] <= left <= edges[2] + slack and edges[2] <= right:  # Nearly always.
                run.characters.append(character)
                edges[2] = right
                continue
            spaced = max(left - edges[2], edges[0] - right, bottom - edges[3], edges[1] - top) > slack
            if not spaced and (style is run.style or _is_level(style, run.style)):
                run.characters.append(character)
                run.edges = [min(edges[0], left), min(edges[1], bottom), max(edges[2], right), max(edges[3], top)]
                continue
        if run is not None:
            yield run
        run, spaced = _Run([character], [left, bottom, right, top], style, not spaced), False
    if run is not None:
        yield run


def _is_level(one: _Style, other: _Style) -> bool:
    axis = 0 if one.turn in (1, 3) else 1
    level = one.turn < 0 or abs(one.origin[axis] - other.origin[axis]) < 0.05 * max(one.size, other.size)
    return level and (one.turn, one.symbol) == (other.turn, other.symbol)


_matrix, _x, _y, _name = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(256)
_faces: dict[bytes, tuple[str, bool]] = {}


def _style(text: Any, index: int) -> _Style:
    raw.FPDFText_GetMatrix(text, index, _matrix)
    raw.FPDFText_GetCharOrigin(text, index, _x, _y)
    _name.value = b""
    raw.FPDFText_GetFontInfo(text, index, _name, len(_name), None)
    if (name := _name.value) not in _faces:
        bold = _BOLD.search(name) or raw.FPDFText_GetFontWeight(text, index) >= 650
        _faces[name] = ("bold" if bold else "italic" if _ITALIC.search(name) else "", b"symbol" in name.lower())
    quarters = math.atan2(_matrix.b, _matrix.a) / (math.pi / 2)
    turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.06 else -1
    size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(_matrix.c, _matrix.d)
    face, symbol = _faces[name]
    return _Style(max(round(size, 1), 1.0), face, turn, (_x.value, _y.value), symbol)


def _word(run: _Run, order: int, page: int, box: Box) -> Word | None:
    text, style = "".join(run.characters), run.style
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # pdfium gives halves of pairs.
        text = clean(from_symbol_font(text, private_only=True) if style.symbol else text)
    area, baseline = _turned(run.edges, style.turn), _turned(style.origin * 2, style.turn).top
    if "....." in text:
        kept = _LEADERS.sub(" ", text).strip()
        area.right = area.left + min(area.width, 0.6 * style.size * len(kept)) if text[-1] == "." else area.right
        text = kept
    if not text.strip():
        return None
    return Word(text, area.left, area.right, baseline, style.size, style.face, order, page, box, run.attached)


def _without_leaders(words: list[Word]) -> Iterator[Word]:
    """Drops rows of dots, other than a full stop, an ellipsis or both."""
    for dots, run in groupby(words, lambda word: not word.text.strip(".")):
        kept = list(run)
        yield from () if dots and sum(len(word.text) for word in kept) not in (1, 3, 4) else kept


def _lines(words: list[Word]) -> Iterator[Line]:
    line: list[Word] = []
    for word in _without_leaders(words):
        if line:
            last, em = line[-1], max(word.size, line[-1].size)
            gap = max(word.left - last.right, last.left - word.right)
            if abs(word.baseline - last.baseline) > 0.6 * em or gap > WIDE_GAP * em:
                yield _finished(line)
                line = []
        line.append(word)
    if line:
        yield _finished(line)


def _finished(words: list[Word]) -> Line:
    words[0].attached = False
    largest = max(words, key=lambda word: word.size)
    for word in words:
        rise = (largest.baseline - word.baseline) / largest.size
        if word.size < 0.9 * largest.size and abs(rise) > 0.05:
            word.text, word.raised = (raised if rise > 0 else lowered)(word.text), rise > 0
    return Line.of(words)


def _read_drawings(source: Any, page: Page, upright: int) -> None:
    hidden = seen = 0
    for item, matrix in _objects(source.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, pdfium.PdfMatrix()):
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            seen += 1
            hidden += raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            page.pictures.append(_turned(_matrix_of(item, matrix).on_rect(0, 0, 1, 1), upright))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            page.paths += 1
            page.rules += [_turned(edges, upright) for edges in _rules(item, _matrix_of(item, matrix))]
    page.recognised = hidden * 2 > seen


def _objects(parent: Any, count: Any, get: Any, matrix: Any) -> Iterator[tuple[Any, Any]]:
    for index in range(count(parent)):
        item = get(parent, index)
        if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, _matrix_of(item, matrix))
        else:
            yield item, matrix


def _matrix_of(item: Any, outer: Any) -> Any:
    raw.FPDFPageObj_GetMatrix(item, _matrix)
    return pdfium.PdfMatrix.from_raw(_matrix).multiply(outer)


def _rules(path: Any, matrix: Any) -> Iterator[Edges]:
    """Level and upright strokes, and filled shapes that are as thin as one."""
    fill, stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    count = raw.FPDFPath_CountSegments(path)
    figures: list[list[tuple[float, float]]] = []
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value))
    for points in figures:
        for part in pairwise(points) if stroked.value else [points]:
            xs, ys = zip(*part, strict=True)
            sides = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if sides[0] <= _THIN and sides[1] > 2 * _THIN:
                yield min(xs), min(ys), max(xs), max(ys)
