"""Scenarios from the gold data, in an order in which they can be entered."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.errors import InputError, Problems, within
from rules.state.contract import StateContract
from rules.state.database import Database, Row
from rules.state.scenarios.actions import NUMBER
from rules.state.scenarios.checking import check_declaration, link_of, referring_column
from rules.state.scenarios.declaration import Declaration, Items, Projection, Stored, Value
from rules.state.scenarios.gold_rows import GoldRows, RowId, text_of, written
from rules.state.scenarios.scenario import Projected, Scenario
from rules.state.scenarios.templates import fill_in
from rules.wording import counted


class Scenarios:
    """`owners` has the scenario that stores each gold row. `gaps` are what keeps them from covering the gold."""

    def __init__(self, declarations: Iterable[Declaration], contract: StateContract, gold: Database) -> None:
        self.gold, self.all, self.gaps = GoldRows(contract, gold), list[Scenario](), list[str]()
        self.owners: dict[RowId, Scenario] = {}
        problems, rows = Problems(), dict[Scenario, list[tuple[str, Row]]]()
        for declaration in declarations:
            with problems.at(declaration.name):
                made = dict(scenarios_of(declaration, self.gold))
                self.gaps += [] if made else [f"the gold has no row to make a scenario of {declaration.name} from"]
                rows |= made
        problems.raise_any()
        self.all = list(rows)
        if repeated := [name for name, count in Counter(each.name for each in self.all).items() if count > 1]:
            raise InputError("the gold has several rows with this business key", repeated[0])
        for scenario in self.all:
            for identity in (each for stored in scenario.stores.values() for each in stored):
                if (other := self.owners.setdefault(identity, scenario)) is not scenario:
                    raise InputError(f"it stores a row of {identity[0]} that {other.name} stores too", scenario.name)
        self._order(rows)
        for table in (name for name in contract.tables if name not in contract.baseline_tables):
            if left := sum(self.gold.identity(table, row) not in self.owners for row in self.gold.rows(table)):
                self.gaps.append(f"no scenario stores {counted(left, 'row')} of the gold's {table}")

    def _order(self, rows: dict[Scenario, list[tuple[str, Row]]]) -> None:
        for scenario, own in rows.items():
            owners = (self.owners.get(identity) for table, row in own for identity in self._referred(table, row))
            scenario.needs = [each for each in dict.fromkeys(owners) if each and each is not scenario]
        try:
            for scenario in TopologicalSorter({each: each.needs for each in self.all}).static_order():
                scenario.level = max((each.level + 1 for each in scenario.needs), default=0)
        except CycleError as error:
            names = " and ".join(each.name for each in error.args[1][1:6])
            raise InputError(f"{names} refer to one another, so none can be entered first") from None
        places = {name: at for at, name in enumerate(dict.fromkeys(each.declaration.name for each in self.all))}
        self.all.sort(key=lambda each: (each.level, places[each.declaration.name]))

    def _referred(self, table: str, row: Row) -> Iterator[RowId]:
        contract = self.gold.contract
        for column, target in contract.tables[table].refers.items():
            if target in contract.tables and (other := self.gold.referred(table, row, column)[1]):
                yield self.gold.identity(target, other)


def scenarios_of(declaration: Declaration, gold: GoldRows) -> Iterator[tuple[Scenario, list[tuple[str, Row]]]]:
    """Each with the rows that it stores."""
    check_declaration(declaration, gold.contract)
    table = declaration.table
    for row in _matching(gold, table, gold.rows(table), declaration.where):
        key = gold.key(table, row)
        with within(", ".join(key)):
            lists = {name: _items(gold, table, row, items) for name, items in declaration.lists.items()}
            scenario = Scenario(declaration, key, _project(gold, table, row, declaration.projection), lists)
        reached, stored_rows, taken = {table: [row]}, [], scenario.steps
        for step in declaration.steps:
            found = []
            for stored in step.stores:
                rows = _stored_rows(gold, stored, reached, scenario)
                both = reached.get(stored.table, []) + rows
                reached[stored.table] = list({id(each): each for each in both}.values())
                found += [(stored.table, each) for each in rows]
            if step in taken:
                scenario.stores[step.name] = [gold.identity(*each) for each in found]
                stored_rows += found
        yield scenario, stored_rows


def _matching(gold: GoldRows, table: str, rows: Sequence[Row], where: dict[str, str]) -> list[Row]:
    return [row for row in rows if all(text_of(gold.cell(table, row, name)) == text for name, text in where.items())]


def _project(gold: GoldRows, table: str, row: Row, projection: Projection) -> Projected:
    def take(values: dict[str, Value]) -> dict[str, str]:
        taken = {}
        for name, value in values.items():
            with within(name):
                taken[name] = written(gold.follow(table, row, value.path), value)
        return taken

    return Projected(take(projection.enters), take(projection.shows))


def _items(gold: GoldRows, table: str, row: Row, items: Items) -> list[Projected]:
    def place(each: Row) -> tuple[bool, Any]:
        value = gold.cell(items.table, each, items.order_by)
        is_number = isinstance(value, int | float | Decimal)
        return not is_number, value if is_number else text_of(value)

    rows = gold.referring(items.table, referring_column(gold.contract, items.table, table, items.by), row)
    projected = [_project(gold, items.table, each, items.projection) for each in rows]
    if items.order_by:
        projected = [projected[at] for at in sorted(range(len(rows)), key=lambda at: place(rows[at]))]
    return [Projected(each.entered | {NUMBER: str(number)}, each.shown) for number, each in enumerate(projected, 1)]


def _stored_rows(gold: GoldRows, stored: Stored, reached: dict[str, list[Row]], scenario: Scenario) -> list[Row]:
    values = scenario.own.entered | scenario.own.shown
    where = {column: fill_in(template, values) for column, template in stored.where.items()}
    if link := link_of(gold.contract, stored, list(reached)):
        table, column, target = link
        if table == stored.table:
            rows = [row for other in reached[target] for row in gold.referring(table, column, other)]
        else:
            rows = [row for other in reached[table] if (row := gold.referred(table, other, column)[1])]
    elif stored.table == scenario.declaration.table:
        rows = reached[stored.table][:1]
    else:
        column = next(name for name, template in stored.where.items() if "{" in template)
        rows = gold.having(stored.table, column, where[column])
    return _matching(gold, stored.table, rows, where)
