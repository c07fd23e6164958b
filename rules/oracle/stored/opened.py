"""A state oracle, as comparing and the gate need it."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rules.errors import InputError
from rules.oracle.contract import STATE
from rules.oracle.oracle import Oracle
from rules.oracle.records import Question
from rules.oracle.stored.assembly import contract_of
from rules.oracle.stored.gaps import Gap, gaps_in
from rules.oracle.stored.gold import as_file
from rules.oracle.stored.records import GOLD, Terms, exclusion_term, gold_in, table_term, those
from rules.oracle.stored.scenario import Scenario
from rules.state.contract import StateContract
from rules.state.scenarios.declaration import Declaration


@dataclass(frozen=True)
class StoredState:
    oracle: Oracle

    @property
    def _terms(self) -> Terms:
        return self.oracle.rulebook.terms

    @cached_property
    def contract(self) -> StateContract:
        return contract_of(self._terms)

    @property
    def scenarios(self) -> tuple[Declaration, ...]:
        """Each is named by its record's id."""
        return tuple(record.declares for record in those(Scenario, self._terms))

    @property
    def questions(self) -> list[Question]:
        return self.oracle.of_kind(Question)

    @cached_property
    def gaps(self) -> list[Gap]:
        return gaps_in(self._terms)

    def gold_file(self) -> AbstractContextManager[Path]:
        if not (tables := tuple(gold_in(self._terms).values())):
            raise InputError("the oracle has no gold data")
        return as_file(tables)

    def record_of(self, table: str, column: str = "") -> str:
        """The id of the record that says how this is compared, or nothing."""
        names = (exclusion_term(table, column), exclusion_term(table), table_term(table))
        return next((self._terms[name].id for name in names if name in self._terms), "")

    @property
    def gold_record(self) -> str:
        return self._terms[GOLD].id if GOLD in self._terms else ""


def stored_state(oracle: Oracle) -> StoredState:
    if oracle.contract.kind != STATE:
        raise InputError(f"{oracle.slug} is a decision oracle, and this needs one of kind “state”")
    return StoredState(oracle)
