"""Running heads, page numbers and line numbers, which are no part of any sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.documents.pdf.shapes import Area, Line, Page, bounds, levels, lines_in, strips

_MARGIN, _WIDE_MARGIN = 0.083, 0.2  # Of the page's height. Word's text starts an inch in, at 0.085 of an A4 page.
_DEEPEST = 3  # Strips from an edge.
_NUMBER = re.compile(r"(?<![\w.,/])[0-9]{1,6}(?![\w,]|\.[0-9])")
_PAGE_NUMBER = re.compile(r"(?i:page )?[-–— ]*([0-9]{1,6}|[ivx]{1,6})[-–— ]*(?:(?:of|/) ?[0-9]+)?")
_LEAST_NUMBERED_LINES = 8


@dataclass
class _Strip:
    page: Page
    items: list[Area]
    place: tuple[bool, int]  # Whether it is at the top, and how far from that edge.
    in_margin: bool
    set_apart: bool  # From what lies further in.
    plain: bool

    @property
    def text(self) -> str:
        return " ".join(item.text for item in sorted(self.items, key=lambda item: item.left))

    def folios(self) -> set[Hashable]:
        """A number that stands alone at either end, by its place and how far it is from the page's own."""
        ends = (pick(self.items, key=lambda item: item.left).text for pick in (min, max))
        return {(self.place, int(text) - self.page.number) for text in ends if _NUMBER.fullmatch(text)}

    def likenesses(self) -> Iterator[Hashable]:
        """What it shares with its like on other pages: all its text, or its words and a number that counts pages."""
        text = self.text
        yield self.place[0], text
        words = tuple(sorted(re.sub("[0-9]+", " ", text).split()))
        for number in {int(found) for found in _NUMBER.findall(text)}:
            yield self.place[0], words, number - self.page.number


def remove_furniture(pages: list[Page], body_size: float) -> None:
    """Also labels each page with the number that is printed on it."""
    edges = [list(_from_edge(page, top, body_size)) for page in pages for top in (True, False)]
    repeats = Counter(key for edge in edges for key in {key for strip in edge for key in strip.likenesses()})
    folios = Counter(folio for edge in edges for strip in edge for folio in strip.folios())

    def recurs(strip: _Strip) -> bool:
        if strip.set_apart and any(folios[folio] >= max(3, len(pages) / 4) for folio in strip.folios()):
            return True
        times = max(repeats[key] for key in strip.likenesses())
        if _PAGE_NUMBER.fullmatch(strip.text):
            return strip.in_margin or (strip.set_apart and (times > 1 or strip.text == str(strip.page.number)))
        return times > 1 if strip.in_margin else strip.plain and times >= max(3, len(pages) / 2)

    # A head that names its chapter recurs too seldom, but stands where the others do.
    places = Counter(strip.place for edge in edges for strip in edge if strip.in_margin and recurs(strip))
    removed: list[_Strip] = []
    for edge in edges:
        depth = 0
        for index, strip in enumerate(edge):
            opens = strip.place[0] and strip.page.number == 1
            if not recurs(strip) and (opens or not strip.plain or places[strip.place] < max(3, len(pages) / 2)):
                break
            depth = index + 1 if strip.set_apart else depth
        removed += edge[:depth]
    for strip in removed:
        strip.page.items = [item for item in strip.page.items if item not in strip.items]
    _label(removed)
    _remove_stamps(pages)
    for page in pages:
        _remove_line_numbers(page)


def _from_edge(page: Page, top: bool, body_size: float) -> Iterator[_Strip]:
    found = strips(page.items)[:: 1 if top else -1][: _DEEPEST + 1]
    boxes = [Area(*bounds(items)) for items in found]
    for index, (items, box) in enumerate(zip(found[:_DEEPEST], boxes, strict=False)):
        distance = box.top - page.area.top if top else page.area.bottom - box.bottom
        if distance > _WIDE_MARGIN * page.area.height:
            return
        inner = boxes[index + 1 : index + 2]
        gap = min((max(other.top - box.bottom, box.top - other.bottom) for other in inner), default=page.area.height)
        lines = lines_in(items)
        plain = bool(lines) and all(line.size <= body_size * 1.05 and line.face != "bold" for line in lines)
        in_margin = distance < _MARGIN * page.area.height and all(line.size < body_size * 1.4 for line in lines)
        apart = gap > (0.6 if in_margin else 1.2) * body_size
        yield _Strip(page, items, (top, round(distance / 3)), in_margin, apart, plain)


def _label(removed: list[_Strip]) -> None:
    by_shift: dict[int, dict[int, Page]] = defaultdict(dict)
    for strip in removed:
        for number in _NUMBER.findall(strip.text):
            if not number.startswith("0"):
                by_shift[int(number) - strip.page.number][strip.page.number] = strip.page
    for shift, pages in sorted(by_shift.items(), key=lambda entry: -len(entry[1])):
        for page in pages.values() if len(pages) > 1 else ():
            page.label = page.label or str(page.number + shift)
    for strip in removed:
        if alone := _PAGE_NUMBER.fullmatch(strip.text):
            strip.page.label = strip.page.label or alone[1]


def _remove_stamps(pages: list[Page]) -> None:
    """Watermarks, and what a printer stamps up the margin."""

    def pattern(line: Line) -> str:
        return re.sub("[0-9]+", "", line.text)

    repeats = Counter(text for page in pages for text in set(map(pattern, page.turned)))
    for page in pages:
        page.turned = [line for line in page.turned if repeats[pattern(line)] < max(2, len(pages) / 3)]


def _remove_line_numbers(page: Page) -> None:
    """Numbers that count up beside running prose, as in a bill. Those of a list or table stay."""
    rows = [level for level in levels(lines_in(page.items)) if re.fullmatch("[0-9]{1,5}", level[0].words[0].text)]
    numbers = [int(level[0].words[0].text) for level in rows]
    if len(rows) < _LEAST_NUMBERED_LINES or any(after != before + 1 for before, after in pairwise(numbers)):
        return
    rests = [[word for line in level for word in line.words][1:] for level in rows]
    running = sum(len(words) > 4 and words[0].text[0].islower() for words in rests)
    if running * 3 > len(rows) and sum(len(level) > 2 for level in rows) * 4 < len(rows):
        for first, *_ in rows:
            page.items.remove(first)
            page.items += [Line.of(first.words[1:])] if first.words[1:] else []
