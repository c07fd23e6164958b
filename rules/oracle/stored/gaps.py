"""What a state oracle leaves unsettled. While there is any of it, nothing passes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.errors import InputError
from rules.oracle.records import StateRecord
from rules.oracle.stored.assembly import contract_of
from rules.oracle.stored.records import Terms, classification_in, exclusion_term, gold_in, those
from rules.state.reading import check_contract


@dataclass(frozen=True)
class Gap:
    """With a `table`, it is a question that nobody has answered. With a `record`, that record must be edited."""

    words: str
    table: str = ""
    column: str = ""
    record: str = ""

    def __str__(self) -> str:
        return self.words


def question_about(table: str, column: str = "") -> str:
    return f"How is the {f'column {column} of' if column else 'table'} {table} to be compared?"


def subject_of(asks: str, terms: Terms) -> tuple[str, str] | None:
    """The table and column of a `question_about` them. A column's name may itself hold the word “of”."""
    if not (found := re.fullmatch(r"How is the (table|column) (.+) to be compared\?", asks, re.DOTALL)):
        return None
    if found[1] == "table":
        return found[2], ""
    readings = [(found[2][each.end() :], found[2][: each.start()]) for each in re.finditer(" of ", found[2])]
    return next((each for each in readings if each[0] in gold_in(terms)), readings[-1] if readings else None)


def is_settled(terms: Terms, table: str, column: str = "") -> bool:
    """Whether a record says how it is compared, or leaves it out."""
    if exclusion_term(table) in terms or exclusion_term(table, column) in terms:
        return True
    own, gold = classification_in(terms, table), gold_in(terms).get(table)
    if own is None or gold is None:
        return False
    return not column or column in (own.named if own.columns else gold.names)


def unclassified(terms: Terms) -> Iterator[Gap]:
    for table in gold_in(terms).values():
        for column in table.names if classification_in(terms, table.name) else [""]:
            if not is_settled(terms, table.name, column):
                words = f"{question_about(table.name, column)} It is in the gold data, and nobody has classified it."
                yield Gap(words, table.name, column)


def misfits(terms: Terms) -> Iterator[Gap]:
    for record in those(StateRecord, terms):
        try:
            record.rests_on(terms)
        except InputError as error:
            yield Gap(f"The record {record.id} must be edited: {error.problems[0]}", record=record.id)


def gaps_in(terms: Terms) -> list[Gap]:
    """The contract as a whole is examined last, since most of its faults would only follow from the others."""
    if not gold_in(terms):
        return [Gap("The oracle has no gold data.")]
    if gaps := [*unclassified(terms), *misfits(terms)]:
        return gaps
    try:
        check_contract(contract_of(terms))
    except InputError as error:
        return [Gap(f"The records do not fit together: {problem}") for problem in error.problems]
    return []
