"""The findings about paired tables, with each cause reported once."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from operator import ne

from rules.state.findings import GOLD, SIDES, STORE, Finding, Findings
from rules.state.paired import AMBIGUOUS, EXTRA, MISSING, NOWHERE, NULL, PAIRED, Paired, numbers, where
from rules.state.values import plain
from rules.state.words import value_words

_NO_CAUSE = -1


class Differences:
    """The tables are in pairing order. A row can only follow from one that comes before it, so some cause is left."""

    def __init__(self, tables: Sequence[Paired], findings: Findings) -> None:
        self.tables, self.findings = tables, findings
        self.first: dict[Paired, int] = {}  # Numbers every row of every table, by its identity.
        self.causes: dict[Paired, Sequence[int]] = {}
        self.followers: Counter[int] = Counter()

    def report(self) -> None:
        total = 0
        for table in self.tables:
            self.first[table], total = total, total + len(table.standing)
            self._trace(table)
        for table in self.tables:
            self._shared_keys(table)
            self._lone_rows(table)
            store_rows = table.rows_standing(STORE, PAIRED)
            gold_rows = numbers(map(table.identity[STORE].__getitem__, store_rows))
            for column in table.plan.compared:
                self._column(table, column, gold_rows, store_rows)

    def _trace(self, table: Paired) -> None:
        """A missing row that refers to a missing row follows from it, and likewise for extra rows."""
        causes = self.causes[table] = numbers([_NO_CAUSE]) * len(table.standing)
        for side, standing, start in ((GOLD, MISSING, 0), (STORE, EXTRA, table.size[GOLD])):
            links = [
                (table.pointers[side][column], target, self.causes[target])
                for column, target in table.targets.items()
                if target in self.causes
            ]
            for row in table.rows_standing(side, standing):
                table.differs[start + row] = True
                for pointers, target, known in links:
                    if pointers[row] < 0 or (target is table and pointers[row] >= row):
                        continue
                    if target.standing[other := target.identity[side][pointers[row]]] == standing:
                        causes[start + row] = self.first[target] + other if known[other] == _NO_CAUSE else known[other]
                        self.followers[causes[start + row]] += 1
                        break

    def _lone_rows(self, table: Paired) -> None:
        causes, golds = self.causes[table], table.size[GOLD]

        def missing(row: int) -> Finding:
            follows = self.followers[self.first[table] + row]
            return Finding("missing_row", **table.about(row), expected=table.whole(GOLD, row), follows=follows)

        def extra(row: int) -> Finding:
            return Finding(
                "extra_row",
                table.plan.name,
                table.key(STORE, row),
                actual=table.whole(STORE, row),
                follows=self.followers[self.first[table] + golds + row],
                store_row=table.locator(STORE, row),
            )

        for side, standing, start, describe in ((GOLD, MISSING, 0, missing), (STORE, EXTRA, golds, extra)):
            lone = numbers(row for row in table.rows_standing(side, standing) if causes[start + row] == _NO_CAUSE)
            self.findings.add_alike(lone, describe)

    def _shared_keys(self, table: Paired) -> None:
        parents = [
            (table.pointers[GOLD][column], target)
            for column, target in table.targets.items()
            if column in table.plan.key and target is not table
        ]

        def follows(row: int) -> bool:
            return any(
                pointers[row] >= 0 and target.standing[pointers[row]] == AMBIGUOUS for pointers, target in parents
            )

        def describe(side: str, row: int) -> Finding:
            return Finding("duplicate_key", **table.about(row), expected=1, actual=table.repeats[side][row], side=side)

        for side in SIDES:
            for row in table.repeats[side]:
                table.differs[row] = True
            self.findings.add_alike(
                sorted(row for row in table.repeats[side] if not follows(row)), partial(describe, side)
            )

    def _column(self, table: Paired, column: str, gold_rows: Sequence[int], store_rows: Sequence[int]) -> None:
        expected = list(table.comparable(GOLD, column, range(table.size[GOLD])))
        actual = table.comparable(STORE, column, store_rows)
        wrong: Sequence[int] = sorted(where(map(ne, map(expected.__getitem__, gold_rows), actual), gold_rows))
        del expected
        for row in wrong:
            table.differs[row] = True
        if column in table.targets:
            self._references(table, column, wrong)
        else:
            self.findings.add_alike(wrong, partial(_wrong, "wrong_value", table, column))

    def _references(self, table: Paired, column: str, wrong: Sequence[int]) -> None:
        target, ours, theirs = table.targets[column], table.pointers[GOLD][column], table.pointers[STORE][column]
        if NOWHERE in ours and not table.plan.identical:
            dangling = where(map(NOWHERE.__eq__, ours), range(len(ours)))
            self.findings.add_alike(dangling, partial(_dangling_in_gold, table, column))
            wrong = [row for row in wrong if ours[row] != NOWHERE]

        def follows(row: int) -> bool:
            """What it should point at is missing, and it points at nothing that the gold could vouch for."""
            if ours[row] < 0 or target.standing[target.identity[GOLD][ours[row]]] != MISSING:
                return False
            pointer = theirs[table.partner[row]]
            return pointer in (NULL, NOWHERE) or target.standing[target.identity[STORE][pointer]] != PAIRED

        rows: dict[bool, list[int]] = {True: [], False: []}
        for row in wrong:
            if not follows(row):
                rows[theirs[table.partner[row]] == NOWHERE].append(row)
        self.findings.add_alike(rows[False], partial(_wrong, "wrong_reference", table, column))
        self.findings.add_alike(rows[True], partial(_wrong, "dangling_reference", table, column))


def check_undeclared_reference(table: Paired, column: str, target: Paired, to: str, findings: Findings) -> None:
    """Only rows that are otherwise sound, and that point at a row which both sides have. The rest are reported."""
    table.follow(column, target, to)
    ours, theirs = table.pointers[GOLD][column], table.pointers[STORE][column]

    def is_wrong(row: int) -> bool:
        if table.differs[row] or ours[row] < 0 or target.standing[ours[row]] != PAIRED:
            return False
        return target.identity[STORE][theirs[table.partner[row]]] != ours[row]

    wrong = numbers(filter(is_wrong, table.rows_standing(GOLD, PAIRED)))
    findings.add_alike(wrong, partial(_wrong, "wrong_reference", table, column))


def _wrong(kind: str, table: Paired, column: str, row: int) -> Finding:
    expected, actual = table.shown(GOLD, column, row), table.shown(STORE, column, table.partner[row])
    detail = f"the store has no such {table.targets[column].plan.name}" if kind == "dangling_reference" else ""
    if value_words(expected) == value_words(actual):
        detail = detail or "they look alike, but are not of the same type or are not the same row"
    return Finding(kind, **table.about(row), field=column, expected=expected, actual=actual, detail=detail)


def _dangling_in_gold(table: Paired, column: str, row: int) -> Finding:
    actual, detail = (
        plain(table.spools[GOLD].value(column, row)),
        f"the gold has no such {table.targets[column].plan.name}",
    )
    return Finding("dangling_reference", **table.about(row), field=column, actual=actual, side=GOLD, detail=detail)
