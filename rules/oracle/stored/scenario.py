"""The record that holds one kind of scenario: what a person enters, and the steps that they take."""

from typing import Any

from rules.errors import within
from rules.oracle.contract import Contract
from rules.oracle.records import StateRecord
from rules.oracle.stored.assembly import contract_of
from rules.oracle.stored.records import Sentences, Terms, classification_in, gold_in, rows_term
from rules.state.scenarios.checking import check_declaration
from rules.state.scenarios.declaration import Declaration
from rules.state.scenarios.words import declaration_words, step_words


class Scenario(StateRecord, frozen=True, kw_only=True):
    kind = "scenario"

    declares: Declaration

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"declares": self.declares.to_data()}

    def rests_on(self, terms: Terms) -> set[str]:
        """The tables that it writes, and those that they refer to, from which it may take labels."""
        with within("declares"):
            check_declaration(self.declares, contract_of(terms))
        tables, uses = list(self.declares.tables), set()
        for table in tables:
            if own := classification_in(terms, table):
                uses.add(own.name)
                tables += [parent for parent in own.parents if parent not in tables]
        return uses | {rows_term(table) for table in tables if table in gold_in(terms)}

    def words(self, terms: Terms) -> Sentences:
        steps = [(f"Step {at}: {step.name}", step_words(step)) for at, step in enumerate(self.declares.steps, 1)]
        return [("Scenarios", declaration_words(self.declares)), *steps]
