"""What Word's and HTML's tables have in common."""

from collections.abc import Iterable, Sequence

from rules.documents.document import Piece

LONGEST_CELL = 2_500  # Characters. A row with a longer cell is running text that was pasted into a table.


def is_layout(cells_by_row: Sequence[int], holds_sections: bool) -> bool:
    """Whether a table only frames or positions text, as a boxed recommendation does."""
    return holds_sections or max(cells_by_row, default=0) < 2


def cell_text(pieces: Iterable[Piece]) -> str:
    """A cell has no blocks of its own: each becomes a line, with its bullet or number."""
    return "\n".join(f"{piece.label} {piece.text}".strip() for piece in pieces if piece.text)
