"""The order in which a page is read: down each column, with whatever spans the columns in its place."""

from collections.abc import Iterator
from itertools import pairwise

from rules.documents.pdf.shapes import Area, Line, Table, bounds, gaps, joined, levels, lines_in, strips

Gutter = tuple[float, float]
_NARROWEST_GUTTER, _NARROWEST_COLUMN = 0.7, 8  # In ems.


def columns_of(items: list[Area], em: float) -> Iterator[list[Area]]:
    rows = strips(items)
    best = max(_cuts(rows, em), key=lambda cut: sum(map(len, rows[cut[0] : cut[1]])), default=None)
    if best is None:
        yield from [items] if items else []
        return
    first, last, gutter = best
    above, within, below = (
        [item for row in part for item in row] for part in (rows[:first], rows[first:last], rows[last:])
    )
    for part in (above, *_sides(within, gutter), below):
        yield from columns_of(part, em)


def _sides(items: list[Area], gutter: Gutter) -> tuple[list[Area], list[Area]]:
    return [item for item in items if item.left < gutter[1]], [item for item in items if item.left >= gutter[1]]


def _cuts(rows: list[list[Area]], em: float) -> Iterator[tuple[int, int, Gutter]]:
    """Each run of strips that a gutter parts into columns."""
    tried: list[tuple[int, int, Gutter]] = []
    for index, row in enumerate(rows):
        for gap in gaps(row, _NARROWEST_GUTTER * em):
            if any(first <= index < last and gap[0] <= old[0] and old[1] <= gap[1] for first, last, old in tried):
                continue
            first, last, gutter = index, index + 1, gap
            while last < len(rows) and (narrowed := _past(rows[last], gutter, em)):
                last, gutter = last + 1, narrowed
            while first > 0 and (narrowed := _past(rows[first - 1], gutter, em)):
                first, gutter = first - 1, narrowed
            tried.append((first, last, gutter))
            first, last = _trimmed(rows, first, last, gutter, em)
            left, right = _sides([item for row in rows[first:last] for item in row], gutter)
            if _are_columns(_written(left), _written(right), em):
                yield first, last, gutter


def _past(row: list[Area], gutter: Gutter, em: float) -> Gutter | None:
    """What is left of the gutter once it has passed this strip."""
    left, right = gutter
    walls = [Area(left - 1, 0, left, 0), Area(right, 0, right + 1, 0)]
    intruding = [item for item in row if item.left < right and left < item.right]
    if not intruding:
        return gutter
    return max(gaps(walls + intruding, _NARROWEST_GUTTER * em), key=lambda gap: gap[1] - gap[0], default=None)


def _trimmed(rows: list[list[Area]], first: int, last: int, gutter: Gutter, em: float) -> tuple[int, int]:
    """Leaves out a short line that stands apart above or below the columns, such as the caption of a wide table."""

    def space_before(index: int) -> float:
        return bounds(rows[index])[1] - bounds(rows[index - 1])[3]

    if first + 1 < last < len(rows) and not all(_sides(rows[last - 1], gutter)):
        last -= space_before(last - 1) > max(0.8 * em, space_before(last))
    if first + 1 < last and not _sides(rows[first], gutter)[0]:
        first += space_before(first + 1) > 1.5 * em
    return first, last


def _written(items: list[Area]) -> list[Line]:
    tables = [item for item in items if isinstance(item, Table)]
    rows = [[line for lines, _ in row.cells for line in lines] for table in tables for row in table.rows]
    return lines_in(items) + [joined(lines) for lines in rows if lines]


def _are_columns(left: list[Line], right: list[Line], em: float) -> bool:
    """Columns, unlike the cells of a table, are drawn one after the other, or else are both full of prose."""
    if len(left) < 2 or not right or Area(*bounds(left)).width < _NARROWEST_COLUMN * em:
        return False
    on_left = set(left)
    drawn = sorted(left + right, key=lambda line: line.order)
    returns = sum(
        after in on_left and before not in on_left and after.baseline > before.baseline
        for before, after in pairwise(drawn)
    )
    if len(levels(right)) == 1:  # The end of a line with a wide space in it, unless it tops a long column.
        return not returns and drawn[-1].baseline < max(line.baseline for line in left) - em / 2
    if not returns:
        return Area(*bounds(right)).width >= _NARROWEST_COLUMN * em or len(right) < len(left) / 2
    return (returns == 1 and min(len(left), len(right)) > 8) or (_is_prose(left) and _is_prose(right))


def _is_prose(lines: list[Line]) -> bool:
    firsts = [level[0] for level in levels(lines)]
    widest = max(line.width for line in firsts)
    full = sum(line.width > 0.75 * widest and len(line.words) > 3 for line in firsts)
    running = sum(line.text[0].islower() for line in firsts)
    return (
        len(firsts) > 5
        and widest > 0.3 * Area(*bounds(lines)).width
        and full > 0.7 * len(firsts)
        and running > 0.6 * len(firsts)
    )
