"""Tables: those drawn as a grid, and those that only line their cells up."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rules.documents.clauses import is_bullet, typed_number
from rules.documents.pdf.shapes import Area, Line, Page, Row, Table, Word, bounds, gaps, joined, levels, lines_in

_TOUCH = 3.0
_MOST_RULES = 3_000  # More are a chart or a map.
_TALLEST_FRAMED_ROW = 25  # Lines. One band that is taller holds a page's columns, with a rule between them.


def lift_grids(page: Page) -> None:
    """Puts a table in the place of the lines within each grid of rules."""
    for rules in _touching(page.rules if len(page.rules) <= _MOST_RULES else []):
        frame = Area(*bounds(rules))
        uprights = [rule for rule in rules if rule.height > rule.width]
        xs = _distinct([frame.left, frame.right, *(rule.left for rule in uprights)])
        ys = _distinct([frame.top, frame.bottom, *(rule.top for rule in rules if rule.width > rule.height)])
        inside = [line for line in lines_in(page.items) if frame.holds_middle_of(line)] if len(xs) > 2 else []
        if len(inside) > 1 and (rows := _grid_rows(inside, xs, ys, uprights)):
            taken: set[Area] = set(inside)
            page.items = [item for item in page.items if item not in taken] + [Table(*bounds(rules), _headed(rows))]


def _touching(rules: list[Area]) -> list[list[Area]]:
    groups: list[tuple[Area, list[Area]]] = []
    for rule in sorted(rules, key=lambda rule: rule.top):
        met = [group for group in groups if _touch(group[0], rule) and any(_touch(old, rule) for old in group[1][::-1])]
        groups = [group for group in groups if all(group is not other for other in met)]
        members = [old for _, olds in met for old in olds]
        groups.append((Area(*bounds([rule, *(frame for frame, _ in met)])), [*members, rule]))
    return [members for _, members in groups if len(members) > 2]


def _touch(one: Area, other: Area) -> bool:
    apart = max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom)
    return apart <= _TOUCH


def _distinct(places: Iterable[float]) -> list[float]:
    ordered = sorted(places)
    return ordered[:1] + [after for before, after in pairwise(ordered) if after - before > 2 * _TOUCH]


def _grid_rows(lines: list[Line], xs: list[float], ys: list[float], uprights: list[Area]) -> list[Row]:
    bands: dict[int, list[Line]] = {}
    for line in lines:
        bands.setdefault(min(max(bisect_right(ys, (line.top + line.bottom) / 2), 1), len(ys) - 1), []).append(line)
    rows = []
    for index, band in sorted(bands.items()):
        middle = (ys[index - 1] + ys[index]) / 2
        crossing = [rule.left for rule in uprights if rule.top <= middle <= rule.bottom]
        walls = [0, *(at for at in range(1, len(xs) - 1) if any(abs(x - xs[at]) <= 2 * _TOUCH for x in crossing))]
        widths = [after - before for before, after in pairwise([*walls, len(xs) - 1])]
        dividers = [xs[at] for at in walls[1:]]
        # With a rule only under its header, the rest of a table is one band of many rows.
        unruled = len(bands) <= 3 and index != min(bands) and len(levels(band)) > 1
        parts = _rows_of(band, dividers, []) if unruled else [band]
        if len(bands) < 3 and len(walls) < 4 and len(levels(band)) > _TALLEST_FRAMED_ROW * len(parts):
            return []
        rows += [Row(list(zip(_cells(part, dividers), widths, strict=True))) for part in parts]
    if len(bands) == 2 and len(rows) > 2:
        rows[0].header = True
    return rows if any(sum(bool(cell) for cell, _ in row.cells) > 1 for row in rows) else []


def _cells(lines: list[Line], dividers: list[float]) -> list[list[Line]]:
    cells: list[list[Line]] = [[] for _ in range(len(dividers) + 1)]
    for line in lines:
        parts: dict[int, list[Word]] = {}
        for word in line.words:
            parts.setdefault(bisect_right(dividers, (word.left + word.right) / 2), []).append(word)
        for column, words in parts.items():
            cells[column].append(Line.of(words))
    return [[joined(level) for level in levels(cell)] for cell in cells]


def _rows_of(lines: list[Line], dividers: list[float], rules: list[Area]) -> list[list[Line]]:
    """Parts lines into rows, where no rule says where a cell that wraps ends."""
    found = levels(lines)
    rows = [found[0]]
    by_column = len(found) > 3 and all(after[0].order < before[-1].order for before, after in pairwise(found))
    for above, level in pairwise(found):
        ruled = any(above[0].baseline < rule.top < level[0].baseline for rule in rules)
        drawn_within = not by_column and level[0].order < max(line.order for line in rows[-1])
        filled, before = ({bisect_right(dividers, line.left + 1) for line in part} for part in (level, rows[-1]))
        close = level[0].baseline - above[0].baseline < 1.35 * level[0].size
        runs_on = all(line.text[0].islower() for line in level) or (len(filled) == 1 and 0 not in filled)
        if not ruled and (drawn_within or (close and filled < before and runs_on)):
            rows[-1] = rows[-1] + level
        else:
            rows.append(level)
    return rows


def _headed(rows: list[Row]) -> list[Row]:
    def faces(row: Row) -> set[str]:
        return {line.face for cell, _ in row.cells for line in cell}

    def has_figures(row: Row) -> bool:
        return any(cell[0].text.lstrip("<>≤≥$£€−-+ ")[:1].isdigit() for cell, _ in row.cells if cell)

    for row in rows[:-1]:
        if faces(row) != {"bold"} or (faces(rows[-1]) == {"bold"} and row is not rows[0]):
            break
        row.header = True
    if len(rows) > 1 and not has_figures(rows[0]) and has_figures(rows[1]):
        rows[0].header = True
    return rows


def _marked(level: list[Line]) -> list[Line]:
    """A bullet or number that hangs beside its text is no column."""
    mark = level[0].text
    if len(level) == 2 and (
        is_bullet(mark) or mark in ("-", "–", "o", "*") or typed_number(f"{mark} {level[1].text}") == mark
    ):
        return [joined(level)] if level[1].left - level[0].right < 4 * level[1].size else level
    return level


def with_aligned_tables(column: list[Area], em: float) -> Iterator[Line | Table]:
    """A column's whole lines and tables, from the top down."""
    rules = [item for item in column if not item.text and item.height < _TOUCH]
    found, index = [_marked(level) for level in levels(lines_in(column))], 0
    items: list[Line | Table] = [item for item in column if isinstance(item, Table)]
    while index < len(found):
        end = _table_end(found, index, em)
        if end > index:
            items.append(_aligned([line for level in found[index:end] for line in level], rules, em))
        else:
            sizes = [line.size for line in found[index]]
            items += found[index] if max(sizes) > 1.7 * min(sizes) > 1.2 * em else [joined(found[index])]
        index = max(end, index + 1)
    yield from sorted(items, key=lambda item: item.top)


def _table_end(found: list[list[Line]], start: int, em: float) -> int:
    """Where the run of lines ends that keep to the columns of this one."""
    lines, end, parted = list(found[start]), start, 1
    columns = len(gaps(lines, em))
    for index in range(start + 1, len(found) if columns else 0):
        level, drop = found[index], found[index][0].baseline - found[index - 1][0].baseline
        between = gaps(lines + level, 0.75 * em)
        if drop > (8 if len(level) > columns else 3.5) * em or len(between) < columns:
            break
        lines, columns = lines + level, len(between)
        if len(level) > 1:
            parted, end = parted + 1, index + 1
        elif end == index and drop < 1.35 * em and (level[0].left > between[0][0] or level[0].text[0].islower()):
            end += 1
    widest = max((right - left for left, right in gaps(lines, 0.75 * em)), default=0)
    # Wide spaces in justified prose sometimes fall one above another.
    return end if parted > 2 or (parted == 2 and widest > 2 * em) else start


def _aligned(lines: list[Line], rules: list[Area], em: float) -> Table:
    frame, dividers = Area(*bounds(lines)), [(left + right) / 2 for left, right in gaps(lines, 0.75 * em)]
    across = [rule for rule in rules if rule.width > frame.width / 2 and frame.top < rule.top < frame.bottom]
    parts = _rows_of(lines, dividers, across)
    rows = [Row([(cell, 1) for cell in _cells(part, dividers)]) for part in parts]
    if len(rows) > 2 and 0 < len(across) < len(rows) - 1:
        rows[0].header = min(rule.top for rule in across) < bounds(parts[1])[1]
    return Table(*bounds(lines), _headed(rows))
