"""Whether a declaration fits a state contract. What is entered may hold no id and nothing derived."""

from rules.errors import InputError, Problems, quoted, suggest
from rules.state.contract import StateContract
from rules.state.scenarios.declaration import Declaration, Projection, Stored, Value


def check_declaration(declaration: Declaration, contract: StateContract) -> None:
    problems = Problems()
    for table in declaration.tables:
        if table in contract.baseline_tables:
            problems.add(f"{table} is there before any scenario, so no scenario can store it")
        elif table not in contract.tables:
            problems.add(f"the contract does not compare a table {quoted(table)}{suggest(table, contract.tables)}")
    problems.raise_any()
    _check_columns(contract, declaration.table, list(declaration.where), problems, "where")
    _check_projection(contract, declaration.table, declaration.projection, problems)
    queues = {effect.table for effect in contract.side_effects.values()}
    for name, items in declaration.lists.items():
        with problems.at("lists", name):
            if items.table in queues:
                raise InputError(f"{items.table} is a side effect's queue, so nobody enters its rows")
            referring_column(contract, items.table, declaration.table, items.by)
        _check_columns(contract, items.table, [items.order_by] if items.order_by else [], problems, "lists", name)
        _check_projection(contract, items.table, items.projection, problems, "lists", name)
    reached = [declaration.table]
    for step in declaration.steps:
        for stored in step.stores:
            _check_columns(contract, stored.table, list(stored.where), problems, "steps", step.name, "stores")
            with problems.at("steps", step.name, "stores"):
                link_of(contract, stored, reached)
            reached.append(stored.table)
    problems.raise_any()


def referring_column(contract: StateContract, table: str, target: str, by: str) -> str:
    columns = [column for column, to in contract.tables[table].refers.items() if to == target and by in ("", column)]
    if not columns:
        raise InputError(f"{table} has no column {f'{by} ' if by else ''}that refers to {target}")
    if len(columns) > 1:
        raise InputError(f"{table} refers to {target} by {' and by '.join(columns)}; say which with `by`")
    return columns[0]


def link_of(contract: StateContract, stored: Stored, reached: list[str]) -> tuple[str, str, str] | None:
    """The referring table, its column, and the table referred to, of which one is already `reached`.

    There is none for the scenario's own row, or for rows that are found only by the scenario's values.
    """
    if stored.table == reached[0] and not stored.by:
        return None
    for other in reached:
        for table, target in ((stored.table, other), (other, stored.table)):
            if any(to == target and stored.by in ("", own) for own, to in contract.tables[table].refers.items()):
                return table, referring_column(contract, table, target, stored.by), target
    if not stored.by and any("{" in template for template in stored.where.values()):
        return None
    raise InputError(
        f"nothing links {stored.table} to the scenario's other rows; "
        'pick its rows by one of the scenario\'s values, as in `where: {subject: "{reference}"}`'
    )


def _check_columns(contract: StateContract, table: str, names: list[str], problems: Problems, *place: str) -> None:
    for name in names:
        if name not in (known := contract.tables[table].columns):
            problems.add(f"the contract has no column {quoted(name)} in {table}{suggest(name, known)}", *place)


def _check_projection(contract: StateContract, table: str, taken: Projection, problems: Problems, *place: str) -> None:
    for part, values in (("enters", taken.enters), ("shows", taken.shows)):
        for name, value in values.items():
            with problems.at(*place, part, name):
                _check_value(contract, table, value, is_entered=part == "enters")


def _check_value(contract: StateContract, table: str, value: Value, *, is_entered: bool) -> None:
    for at, column in enumerate(value.path, 1):
        if (own := contract.tables.get(table)) is None:  # In the baseline, so only the gold can tell its columns.
            return
        if column not in own.columns:
            raise InputError(f"the contract has no column {quoted(column)} in {table}{suggest(column, own.columns)}")
        if at < len(value.path):
            if column not in own.refers:
                raise InputError(f"{column} refers to no table, so it cannot be followed")
            table = own.refers[column]
        elif column in own.refers:
            raise InputError(f"{column} is an id; name what a person would choose it by, as in {column}.name")
        elif column == own.id and column not in own.compared:
            raise InputError(f"{column} is an id, which the application chooses for itself")
        elif is_entered and column in own.rules:
            raise InputError(f"{column} is derived, so nobody enters it; put it under `shows` to expect it on a page")
