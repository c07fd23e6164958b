"""Which columns and tables a rule speaks of."""

from dataclasses import dataclass, field

from rules.errors import InputError, quoted, suggest
from rules.language import tree as t
from rules.state.contract import StateContract
from rules.state.names import spelling


@dataclass
class RuleNames:
    """Each maps a name as the rule writes it to the contract's. `members` does so for each table's columns."""

    columns: dict[str, str] = field(default_factory=dict)
    tables: dict[str, str] = field(default_factory=dict)
    members: dict[str, dict[str, str]] = field(default_factory=dict)


def names_of_rule(contract: StateContract, table: str, column: str, rule: t.Node) -> RuleNames:
    names, own, referring = RuleNames(), contract.tables[table].columns, contract.referring_to(table)

    def visit(node: t.Node, rows: dict[str, str | None]) -> str | None:
        """Gives the table whose rows the node stands for, if any. `rows` has that of each loop's variable."""
        match node:
            case t.Name(name) if name in rows:
                return rows[name]
            case t.Name(name):
                found = spelling(name, {*own, *referring})
                if found is None:
                    cause = f"{quoted(name)} is neither a column of {table} nor a table that refers to it"
                    raise InputError(cause + suggest(name, [*own, *referring]))
                if found in own:
                    names.columns[name] = found
                    return None
                names.tables[name] = found
                names.members.setdefault(found, {})
                return found
            case t.Member(group, name):
                if (holder := visit(group, rows)) is None:
                    raise InputError(f"{quoted(name)} is not a column of a row that refers to this one")
                columns = contract.tables[holder].columns
                if (found := spelling(name, columns)) is None:
                    raise InputError(f"{holder} has no column {quoted(name)}{suggest(name, columns)}")
                names.members[holder][name] = found
            case t.Comprehension(element, loops):
                for loop in loops:
                    rows = rows | {loop.variable: visit(loop.over, rows)}
                    visit(loop.condition or t.TRUE, rows)
                return visit(element, rows)
            case _:
                for child in node.children():
                    visit(child, rows)
        return None

    visit(rule, {})
    if column not in names.columns.values():
        raise InputError(f"the rule never mentions {quoted(column)}, so it does not check it")
    return names
