"""What a state oracle leaves unsettled. While there is any of it, nothing passes."""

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


def unclassified(terms: Terms) -> Iterator[Gap]:
    for table in gold_in(terms).values():
        if exclusion_term(table.name) in terms:
            continue
        own = classification_in(terms, table.name)
        columns = [""] if own is None else [name for name in table.names if own.columns and name not in own.named]
        for column in columns:
            if exclusion_term(table.name, column) not in terms:
                words = f"{question_about(table.name, column)} It is in the gold data, and nobody has classified it."
                yield Gap(words, table.name, column)


def _misfits(terms: Terms) -> Iterator[Gap]:
    for record in those(StateRecord, terms):
        try:
            record.rests_on(terms)
        except InputError as error:
            yield Gap(f"The record {record.id} must be edited: {error.problems[0]}", record=record.id)


def gaps_in(terms: Terms) -> list[Gap]:
    """The contract as a whole is examined last, since most of its faults would only follow from the others."""
    if not gold_in(terms):
        return [Gap("The oracle has no gold data.")]
    if gaps := [*unclassified(terms), *_misfits(terms)]:
        return gaps
    try:
        check_contract(contract_of(terms))
    except InputError as error:
        return [Gap(f"The records do not fit together: {problem}") for problem in error.problems]
    return []
