"""The words of one paragraph, with its tracked changes accepted."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.documents import notices
from rules.documents.characters import from_symbol_font, lowered, raised
from rules.documents.clauses import roman
from rules.documents.word.equations import linear
from rules.documents.word.package import Package, attribute, child, is_on, name_of, number

PAGE_TURN = "\ufdd0"  # A noncharacter, which stands in the text until its offset is known.
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTICES = {
    **dict.fromkeys(("ins", "del", "moveFrom", "moveTo"), notices.TRACKED),
    **dict.fromkeys(("blip", "imagedata"), notices.PICTURES),
    **dict.fromkeys(("OLEObject", "chart", "relIds", "altChunk"), notices.EMBEDDED),
    "commentReference": notices.COMMENTS,
    "oMath": notices.EQUATIONS,
}
_UNREAD = frozenset(("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt"))


class Reference(NamedTuple):
    kind: str
    id: str
    mark: str
    turns: int  # Of the page, within its paragraph and before it.


@dataclass
class Words:
    parts: list[str] = field(default_factory=list)
    bold: bool = True  # All of it.
    size: int = 0  # The smallest that any run sets, in half points.
    boxes: list[Any] = field(default_factory=list)  # Text boxes that are anchored here.
    notes: list[Reference] = field(default_factory=list)


class Runs:
    def __init__(self, package: Package) -> None:
        self.package = package
        tags = ["{*}" + name for name in _NOTICES]
        roots = [package.body, *(package.parts[name] for name in ("footnotes", "endnotes") if name in package.parts)]
        self.notices = dict.fromkeys(_NOTICES[name_of(found)] for root in roots for found in root.iter(*tags))
        self._note_counts = {"footnote": 0, "endnote": 0}
        self._fields: list[bool] = []  # For each open field, whether its instructions are still being read.
        self._page_broken = False

    def read(self, parent: Any, words: Words) -> None:
        for element in parent:
            name = name_of(element)
            if name == "oMath":
                words.parts.append(linear(element))
                words.bold = False
            elif name == "r":
                self._run(element, words)
            elif name not in _UNREAD:
                self.read(element, words)

    def _run(self, run: Any, words: Words) -> None:
        def setting(name: str) -> Any:
            found = self.package.inherited(run, "rPr", name)
            if found is None and name == "vanish":
                return self.package.styled(attribute(child(run.getparent(), "pPr", "pStyle")), "rPr", name)
            return found

        text = "".join(self._content(element, words) for element in run)
        if not text.replace(PAGE_TURN, "").strip():
            words.parts.append(text)
            return
        if is_on(setting("vanish")):
            self.notices[notices.HIDDEN] = None
            return
        if is_on(setting("strike")) or is_on(setting("dstrike")):
            self.notices[notices.STRUCK] = None
        if attribute(setting("rFonts"), "ascii") == "Symbol":
            text = from_symbol_font(text)
        shift = {"superscript": raised, "subscript": lowered}.get(attribute(setting("vertAlign")), str)
        words.parts.append(shift(text))
        words.bold &= is_on(setting("b"))
        words.size = min(filter(None, (words.size, number(setting("sz"), 0))), default=0)

    def _content(self, element: Any, words: Words) -> str:
        name = name_of(element)
        if name == "fldChar":
            self._field(attribute(element, "fldCharType"))
        elif name == "lastRenderedPageBreak":
            # Word notes most typed page breaks again where the next page begins, but not all.
            return "" if self._page_broken else PAGE_TURN
        elif any(self._fields):
            return ""
        elif name == "br" and attribute(element, "type") == "page":
            self._page_broken = True
            return "\n" + PAGE_TURN
        elif name == "t":
            self._page_broken = False
            return (element.text or "").replace("\n", " ").replace(PAGE_TURN, "")
        elif name == "sym":
            return _symbol(element)
        elif name in ("footnoteReference", "endnoteReference"):
            return self._note(name.removesuffix("Reference"), element, words)
        elif name in ("drawing", "pict", "AlternateContent"):
            words.boxes += _text_boxes(element)
        elif name == "ruby":
            self.read(element, words)
        return _SIGNS.get(name, "")

    def _field(self, step: str) -> None:
        if step == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if step == "separate" else []

    def _note(self, kind: str, reference: Any, words: Words) -> str:
        mark = ""
        if attribute(reference, "customMarkFollows") not in ("1", "true"):
            self._note_counts[kind] += 1
            mark = str(self._note_counts[kind]) if kind == "footnote" else roman(self._note_counts[kind])
        words.notes.append(Reference(kind, attribute(reference, "id"), mark, "".join(words.parts).count(PAGE_TURN)))
        return raised(mark) if kind == "footnote" or not mark else f"[{mark}]"


def _symbol(element: Any) -> str:
    try:
        character = chr(int(attribute(element, "char"), 16))
    except (ValueError, OverflowError):
        return "\ufffd"
    return from_symbol_font(character) if attribute(element, "font") == "Symbol" else character


def _text_boxes(element: Any) -> list[Any]:
    """A box is often stored twice, the second time for older programs."""
    if name_of(element) == "txbxContent":
        return [element]
    chosen = child(element, "Choice")
    return [box for inner in (element if chosen is None else chosen) for box in _text_boxes(inner)]
