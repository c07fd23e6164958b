"""Pairing rows by their business key, and then those whose key is itself what went wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import msgspec

from rules.state.findings import GOLD, SIDES, STORE
from rules.state.paired import AMBIGUOUS, CIRCLE, EXTRA, MISSING, NULL, PAIRED, UNPAIRED, Paired, numbers, where

MOST_PAIRED_IN_ORDER = 10
MOST_WEIGHED = 40_000
_encode = msgspec.msgpack.Encoder().encode

Rows = dict[str, Sequence[int]]


def pair_rows(table: Paired) -> None:
    """The tables that its key refers to must be paired already."""
    own = [column for column in table.plan.key if table.targets.get(column) is table]
    if own:
        _pair_by_generation(table, own)
    else:
        _pair(table, {side: range(table.size[side]) for side in SIDES})
    table.is_paired = True


def _signatures(table: Paired, side: str, columns: Sequence[str], rows: Sequence[int]) -> Iterator[bytes]:
    return map(_encode, zip(*(table.comparable(side, column, rows) for column in columns), strict=True))


def _keys(table: Paired, side: str, rows: Sequence[int]) -> Iterator[Any]:
    keys = _signatures(table, side, table.plan.key, rows)
    return _numbered(keys) if table.plan.may_repeat else keys


def _numbered(keys: Iterator[bytes]) -> Iterator[bytes]:
    seen: dict[bytes, int] = {}
    for key in keys:
        count = seen[key] = seen.get(key, -1) + 1
        yield key + _encode(count) if count else key


def _pair(table: Paired, rows: Rows) -> None:
    index = dict(zip(_keys(table, GOLD, rows[GOLD]), rows[GOLD], strict=True))
    if len(index) < len(rows[GOLD]):
        for row, last in zip(rows[GOLD], map(index.__getitem__, _keys(table, GOLD, rows[GOLD])), strict=True):
            if row != last:
                table.identity[GOLD][row] = last
                table.standing[row] = table.standing[last] = AMBIGUOUS
                table.repeats[GOLD][last] = table.repeats[GOLD].get(last, 1) + 1
    found = numbers(map(index.get, _keys(table, STORE, rows[STORE]), repeat(UNPAIRED)))
    del index
    sharing: dict[int, list[int]] = {}
    standing, identity, partner, golds = table.standing, table.identity[STORE], table.partner, table.size[GOLD]
    for row, gold_row in zip(rows[STORE], found, strict=True):
        if gold_row == UNPAIRED:
            continue
        identity[row] = gold_row
        if standing[gold_row] == MISSING:
            partner[gold_row] = row
            standing[gold_row] = standing[golds + row] = PAIRED
        elif standing[gold_row] == PAIRED:
            sharing.setdefault(gold_row, [partner[gold_row]]).append(row)
        else:
            standing[golds + row] = AMBIGUOUS
    _pair_near(table, _left(table, rows))
    if sharing:
        _settle_shared_keys(table, sharing, _left(table, rows)[GOLD])


def _left(table: Paired, rows: Rows) -> Rows:
    golds, identity, standing = table.size[GOLD], table.identity[STORE], table.standing
    return {
        GOLD: where(map(MISSING.__eq__, map(standing.__getitem__, rows[GOLD])), rows[GOLD]),
        STORE: where(map(golds.__le__, map(identity.__getitem__, rows[STORE])), rows[STORE]),
    }


def _evidence(table: Paired) -> list[str]:
    """The columns that can tell, by now, whether two rows are one."""
    return [
        column
        for column in table.plan.compared
        if column in table.plan.key or column not in table.targets or table.targets[column].is_paired
    ]


def _near_signatures(table: Paired, rows: Rows, wrong: str) -> dict[str, Sequence[int]] | None:
    if not (rows[GOLD] and rows[STORE] and (rest := [column for column in _evidence(table) if column != wrong])):
        return None
    # A clash of hashes could only pair two rows, whose every difference is then reported.
    return {side: list(map(hash, _signatures(table, side, rest, rows[side]))) for side in SIDES}


def _pair_near(table: Paired, rows: Rows) -> None:
    """Pair rows that differ in one column of the key alone, and then those that are still much alike."""
    for column in table.plan.key:
        if (marks := _near_signatures(table, rows, column)) is None:
            continue
        counts = {side: Counter(marks[side]) for side in SIDES}
        even = {
            mark for mark, count in counts[GOLD].items() if counts[STORE].get(mark) == count <= MOST_PAIRED_IN_ORDER
        }
        del counts
        places = {
            side: numbers(
                sorted(where(map(even.__contains__, marks[side]), range(len(rows[side]))), key=marks[side].__getitem__)
            )
            for side in SIDES
        }
        for ours, theirs in zip(places[GOLD], places[STORE], strict=True):
            table.pair(rows[GOLD][ours], rows[STORE][theirs])
        rows = _left(table, rows)
    if 0 < len(rows[GOLD]) * len(rows[STORE]) <= MOST_WEIGHED:
        _pair_alike(table, rows)


def _pair_alike(table: Paired, rows: Rows) -> None:
    columns = _evidence(table)
    blanks = [NULL if column in table.targets else None for column in columns]
    values = {
        side: list(zip(*(table.comparable(side, column, rows[side]) for column in columns), strict=True))
        for side in SIDES
    }
    scored = []
    for gold_row, ours in zip(rows[GOLD], values[GOLD], strict=True):
        for store_row, theirs in zip(rows[STORE], values[STORE], strict=True):
            agreeing = sum(one == other != blank for one, other, blank in zip(ours, theirs, blanks, strict=True))
            differing = sum(one != other for one, other in zip(ours, theirs, strict=True))
            if agreeing >= max(3, 2 * differing):
                scored.append((differing, gold_row, store_row))
    for _, gold_row, store_row in sorted(scored):
        if table.standing[gold_row] == MISSING and table.standing[table.size[GOLD] + store_row] == EXTRA:
            table.pair(gold_row, store_row)


def _settle_shared_keys(table: Paired, sharing: dict[int, list[int]], missing: Sequence[int]) -> None:
    """A row that took another's key is one wrong value. Any other key that rows share is reported as that."""
    for column in table.plan.key:
        rows: Rows = {
            GOLD: [row for row in missing if table.standing[row] == MISSING],
            STORE: sorted(row for group in sharing.values() for row in group),
        }
        if (marks := _near_signatures(table, rows, column)) is None:
            continue
        wanted = dict(zip(marks[GOLD], rows[GOLD], strict=True))
        for mark, row in zip(marks[STORE], rows[STORE], strict=True):
            if mark in wanted and len(group := sharing[table.identity[STORE][row]]) == 2:
                group.remove(row)
                table.pair(table.identity[STORE][row], group[0])
                table.pair(wanted.pop(mark), row)
    for gold_row, group in sharing.items():
        if len(group) > 1:
            table.repeats[STORE][gold_row] = len(group)
            for identity in (gold_row, *(table.size[GOLD] + row for row in group)):
                table.standing[identity] = AMBIGUOUS


def _pair_by_generation(table: Paired, own: list[str]) -> None:
    """Where a row's key includes its parent's, parents are paired first."""
    true_pointers = {side: dict(table.pointers[side]) for side in SIDES}
    generations: dict[int, dict[str, list[int]]] = defaultdict(lambda: {GOLD: [], STORE: []})
    for side in SIDES:
        table.pointers[side].update({column: numbers(table.pointers[side][column]) for column in own})
        for row, depth in enumerate(_depths([table.pointers[side][column] for column in own])):
            generations[depth][side].append(row)
    for depth in sorted(generations):
        _pair(table, dict(generations[depth]))
    table.pointers = true_pointers
    _pair_near(table, _left(table, {side: range(table.size[side]) for side in SIDES}))


def _depths(parents: list[Any]) -> Sequence[int]:
    """How many ancestors deep each row is. References that run in a circle are replaced by CIRCLE."""
    unseen, on_path = -1, -2
    depths = numbers([unseen]) * len(parents[0])
    for start in range(len(depths)):
        path = [start] if depths[start] == unseen else []
        while path:
            row = path[-1]
            depths[row] = on_path
            above = [pointers[row] for pointers in parents if pointers[row] >= 0]
            if (pending := next((one for one in above if depths[one] < 0), None)) is None:
                depths[path.pop()] = 1 + max((depths[one] for one in above), default=-1)
            elif depths[pending] == unseen:
                path.append(pending)
            else:
                circle = set(path[path.index(pending) :])
                for pointers in parents:
                    for member in circle:
                        if pointers[member] in circle:
                            pointers[member] = CIRCLE
                while circle:  # Each is weighed afresh, without the others.
                    circle.remove(member := path.pop())
                    depths[member] = unseen
                path.append(pending)
    return depths
