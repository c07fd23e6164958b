"""Where the gold data breaks the records that describe it, or would tell little."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rules.canonical import canonical
from rules.errors import InputError
from rules.oracle.stored.assembly import contract_of
from rules.oracle.stored.gold import Tables, as_file
from rules.oracle.stored.records import Terms, gold_in
from rules.state.compare import compare
from rules.state.contract import StateContract
from rules.state.findings import GOLD
from rules.state.opening import open_database
from rules.state.scenarios.declaration import Declaration
from rules.state.scenarios.making import Scenarios
from rules.state.scenarios.sample import sample_words
from rules.state.scenarios.warnings import value_warnings
from rules.state.words import finding_words

MOST_ALIKE = 3
MOST_ROWS_FOR_AN_EXAMPLE = 20_000  # Making scenarios reads every row, and someone is waiting.
_OF_THE_SCHEMA = ("unclassified_table", "unclassified_column", "missing_table", "missing_column")  # These are gaps.
_TOO_MANY = (
    f"Scenarios fill over {MOST_ROWS_FOR_AN_EXAMPLE:,} rows, so only a run will warn of values that tell little."
)


@dataclass(frozen=True)
class Fault:
    words: str
    table: str = ""


@dataclass(frozen=True)
class Example:
    """One scenario with its values filled in, and what is doubtful about all of its kind."""

    name: str
    steps: list[tuple[str, list[str]]]
    count: int
    warnings: list[str]


class _Keyed:
    """Lets a contract or declaration be a cache's key."""

    def __init__(self, value: StateContract | Declaration) -> None:
        self.value, self.key = value, canonical(value.to_data())

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Keyed) and self.key == other.key


def contract_so_far(terms: Terms) -> StateContract:
    """Tables that nobody has classified are taken as they are, so that the others can be tried meanwhile."""
    contract = contract_of(terms)
    rest = [name for name in gold_in(terms) if name not in (*contract.compared_tables, *contract.excluded)]
    return replace(contract, baseline=(*contract.baseline, *rest))


def faults_in(terms: Terms) -> list[Fault]:
    """What comparing the gold data with itself finds. No store could pass while there is any."""
    tables = tuple(gold_in(terms).values())
    return _faults(tables, _Keyed(contract_so_far(terms))) if tables else []


@lru_cache(maxsize=8)
def _faults(tables: Tables, contract: _Keyed) -> list[Fault]:
    assert isinstance(contract.value, StateContract)
    try:
        with as_file(tables) as path, open_database(path) as gold, open_database(path) as again:
            found = compare(contract.value, gold, again, limit=MOST_ALIKE).findings
    except InputError as error:
        return [
            Fault(f"{', '.join(each.place[1::2])}: {each.cause}", each.place[1])
            if each.place[:1] == ("tables",)
            else Fault(str(each))
            for each in error.problems
        ]
    own = (each for each in found if each.side == GOLD and each.kind not in _OF_THE_SCHEMA)
    return [Fault(finding_words(each), each.table) for each in own]


def example_of(declaration: Declaration, terms: Terms) -> Example:
    return _example(tuple(gold_in(terms).values()), _Keyed(contract_so_far(terms)), _Keyed(declaration))


@lru_cache(maxsize=16)
def _example(tables: Tables, keyed: _Keyed, declared: _Keyed) -> Example:
    contract, declaration = keyed.value, declared.value
    assert isinstance(contract, StateContract) and isinstance(declaration, Declaration)
    if sum(table.size for table in tables if table.name not in contract.baseline_tables) > MOST_ROWS_FOR_AN_EXAMPLE:
        return Example("", [], 0, [_TOO_MANY])
    try:
        with as_file(tables) as path, open_database(path) as gold:
            scenarios = Scenarios([declaration], contract, gold)
            warnings = [each.removeprefix(f"{declaration.name}: ") for each in value_warnings(scenarios)]
            return Example(*sample_words(declaration, contract, gold), len(scenarios.all), warnings)
    except InputError as error:
        return Example("", [], 0, [each.cause for each in error.problems])
