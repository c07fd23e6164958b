"""A source's extracted text, with the blocks that give it structure. Offsets count code points."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rules.canonical import present, sha256
from rules.documents.folding import Folded, fold


class Piece(NamedTuple):
    """A block as an extractor finds it. Its kind is heading, paragraph, item, row or code."""

    kind: str
    text: str
    level: int = 0
    label: str = ""


@dataclass(frozen=True)
class Block:
    kind: str
    start: int
    end: int
    level: int = 0
    label: str = ""

    def to_data(self) -> dict[str, Any]:
        return present(kind=self.kind, start=self.start, end=self.end, level=self.level or None, label=self.label)


@dataclass(frozen=True)
class Document:
    filename: str
    text: str
    blocks: tuple[Block, ...]

    @classmethod
    def assemble(cls, filename: str, pieces: Iterable[Piece]) -> "Document":
        texts, blocks, start = [], [], 0
        for piece in pieces:
            if piece.text.strip():
                texts.append(piece.text)
                blocks.append(Block(piece.kind, start, start + len(piece.text), piece.level, piece.label))
                start += len(piece.text) + 2
        return cls(filename, "\n\n".join(texts), tuple(blocks))

    @cached_property
    def digest(self) -> str:
        return sha256(self.text)

    @cached_property
    def folded(self) -> Folded:
        return fold(self.text)

    def block_index(self, offset: int) -> int:
        return max(bisect_right(self.blocks, offset, key=lambda block: block.start) - 1, 0)

    def section(self, offset: int) -> str:
        """Where a reader would say the offset is: its heading, and its number in a numbered list."""
        index = self.block_index(offset)
        heading = next((block for block in reversed(self.blocks[: index + 1]) if block.kind == "heading"), None)
        label = self.blocks[index].label
        parts = [heading and self.text[heading.start : heading.end], label[:-1].isdigit() and f"item {label[:-1]}"]
        return ", ".join(part for part in parts if part) or f"paragraph {index + 1}"
