"""What is printed on a page. Places are in points, turned so that the text runs rightwards and y grows downwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from rules.documents.boxes import Box


@dataclass(slots=True, eq=False)
class Area:
    """On its own, a ruled line or a picture."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def text(self) -> str:
        return ""

    def holds_middle_of(self, other: "Area") -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass(slots=True, eq=False)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    face: str  # "bold", "italic" or ""
    order: int  # When it is drawn, which is nearly always column by column, or cell by cell.
    page: int
    box: Box
    attached: bool = False  # No space comes before it, as for a footnote's mark.
    raised: bool = False


@dataclass(slots=True, eq=False)
class Line(Area):
    """Words that share a baseline: at first only those with no wide gap between them."""

    words: list[Word]
    baseline: float
    size: float

    @classmethod
    def of(cls, words: list[Word]) -> "Line":
        sizes = Counter[float]()
        for word in words:
            sizes[word.size] += 0 if word.raised else len(word.text)
        size = max(sizes, key=sizes.__getitem__)
        baseline = next(word.baseline for word in words if word.size == size)
        left, right = min(word.left for word in words), max(word.right for word in words)
        return cls(left, baseline - 0.7 * size, right, baseline + 0.15 * size, words, baseline, size)

    @property
    def text(self) -> str:
        return "".join(word.text if word.attached else f" {word.text}" for word in self.words).lstrip()

    @property
    def face(self) -> str:
        faces = {word.face for word in self.words if not word.raised and any(map(str.isalpha, word.text))}
        faces = faces or {word.face for word in self.words}
        return faces.pop() if len(faces) == 1 else ""

    @property
    def order(self) -> int:
        return self.words[0].order


@dataclass
class Row:
    cells: list[tuple[list[Line], int]]  # Each with the columns that it spans.
    header: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for lines, _ in self.cells for line in lines)


@dataclass(slots=True, eq=False)
class Table(Area):
    rows: list[Row]

    @property
    def text(self) -> str:
        return " ".join(row.text for row in self.rows)


@dataclass
class Page:
    number: int
    area: Area
    items: list[Area] = field(default_factory=list)
    rules: list[Area] = field(default_factory=list)
    pictures: list[Area] = field(default_factory=list)
    turned: list[Line] = field(default_factory=list)  # Text that runs another way, each in its own frame.
    label: str = ""
    paths: int = 0
    recognised: bool = False  # Its text lies unseen over a scan.
    unreadable: int = 0  # Characters whose font does not say what they are.


A = TypeVar("A", bound=Area)


def bounds(areas: Sequence[Area]) -> tuple[float, float, float, float]:
    return (
        min(area.left for area in areas),
        min(area.top for area in areas),
        max(area.right for area in areas),
        max(area.bottom for area in areas),
    )


def strips(areas: Iterable[A]) -> list[list[A]]:
    """From the top down, parted wherever white space runs right across."""
    found: list[list[A]] = []
    reach = float("-inf")
    for area in sorted(areas, key=lambda area: area.top):
        if area.top > reach:
            found.append([])
        found[-1].append(area)
        reach = max(reach, area.bottom)
    return found


def gaps(areas: Iterable[Area], least: float) -> list[tuple[float, float]]:
    """The white space that runs right down between the areas."""
    found, reach = [], None
    for area in sorted(areas, key=lambda area: area.left):
        if reach is not None and area.left - reach >= least:
            found.append((reach, area.left))
        reach = area.right if reach is None else max(reach, area.right)
    return found


def levels(lines: Iterable[Line]) -> list[list[Line]]:
    """From the top down, those that share a baseline, each from left to right."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if not found or line.baseline - found[-1][0].baseline > 0.5 * max(line.size, found[-1][0].size):
            found.append([])
        found[-1].append(line)
    return [sorted(level, key=lambda line: line.left) for level in found]


def joined(level: Sequence[Line]) -> Line:
    return level[0] if len(level) == 1 else Line.of([word for line in level for word in line.words])


def lines_in(areas: Iterable[Area]) -> list[Line]:
    return [area for area in areas if isinstance(area, Line)]


def usual_size(lines: Iterable[Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.words)
    return max(sizes, key=sizes.__getitem__, default=10.0)
