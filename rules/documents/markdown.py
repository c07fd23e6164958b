"""Markdown as a reader sees it: the words without the markup."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.documents.document import Piece

# HTML stays as text, so that a source cannot hide words from its reviewers.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable("table")


def pieces(text: str) -> Iterator[Piece]:
    counters: list[int | None] = []  # One for each open list; None for bullets.
    label, heading = "", 0
    cells: list[str] | None = None
    for token in _PARSER.parse(text):
        match token.type:
            case "heading_open" | "heading_close":
                heading = int(token.tag[1]) if token.nesting == 1 else 0
            case "bullet_list_open":
                counters.append(None)
            case "ordered_list_open":
                counters.append(int(token.attrs.get("start", 1)) - 1)
            case "bullet_list_close" | "ordered_list_close":
                counters.pop()
            case "list_item_open":
                counters[-1] = None if counters[-1] is None else counters[-1] + 1
                label = "•" if counters[-1] is None else f"{counters[-1]}."
            case "tr_open":
                cells = []
            case "tr_close":
                yield Piece("row", " | ".join(cells or []))
                cells = None
            case "fence" | "code_block":
                yield Piece("code", token.content.rstrip())
            case "inline" if cells is not None:
                cells.append(_words(token))
            case "inline" if heading:
                yield Piece("heading", _words(token), heading)
            case "inline":
                yield Piece(
                    "item" if counters else "paragraph", _words(token), len(counters), label if counters else ""
                )
                label = ""


def _words(inline: Token) -> str:
    parts = (" " if child.type in ("softbreak", "hardbreak") else child.content for child in inline.children or [])
    return " ".join("".join(parts).split())
