import pytest

from oracle_review.records import gate, importing
from oracle_review.records.reading import context_of
from oracle_review.web.refusals import Refused
from tests.support.imports import import_tickets, ticket_cases


def outcome(team, member, visits, **changes):
    cases, rulebook = ticket_cases(team.oracle, visits, **changes), context_of(team.oracle).rulebook
    return [match and (match.record.key, match.conflict) for match in importing.compare(member, rulebook, cases)]


def test_a_repeat_changes_nothing_and_a_conflict_is_shown(tickets):
    import_tickets(tickets.engineer, [1, 3])
    assert outcome(tickets, tickets.lead, [1, 2], id=lambda visit: f"other-{visit}") == [("visit-1", ""), None]
    assert outcome(tickets, tickets.lead, [1, 3], expect=lambda visit: {"price": "free"}) == [
        ("visit-1", "the case visit-1 has the same inputs, and expects another answer"),
        ("visit-3", ""),
    ]
    assert outcome(tickets, tickets.lead, [7], id=lambda visit: "visit-1") == [
        ("visit-1", "another record already has the id visit-1")
    ]
    import_tickets(tickets.engineer, [1, 2, 3], expect=lambda visit: {"price": "free"})
    assert [record.latest.number for record in tickets.oracle.records.filter(kind="case")] == [1, 1, 1]
    assert tickets.record("visit-1").latest.data["expect"] == {"price": "full"}


def test_a_preview_that_tells_of_an_answer_ends_blindness(tickets):
    import_tickets(tickets.engineer, [1, 2])
    outcome(tickets, tickets.reviewer, [1], expect=lambda visit: None)
    outcome(tickets, tickets.reviewer, [2])
    assert [record.key for record in gate.hidden_from(tickets.reviewer)] == ["visit-1"]


def test_rows_that_were_read_by_another_contract_are_not_stored(tickets):
    rulebook, cases = context_of(tickets.oracle).rulebook, ticket_cases(tickets.oracle, [1])
    batch = importing.start_batch(tickets.engineer, "visits.csv")
    tickets.edit_field("visit", meaning="In this year.")
    tickets.approve(":contract")
    with pytest.raises(Refused, match="changed during the import"):
        importing.store(tickets.engineer, batch, rulebook, cases)


def test_a_changed_contract_reaches_every_imported_case(tickets):
    import_tickets(tickets.engineer, range(1, 600))
    tickets.approve("visit-2", "visit-599")
    tickets.edit_field("visit", meaning="In this year.")
    tickets.approve(":contract")
    cases = tickets.oracle.records.filter(kind="case")
    assert [record.key for record in cases.filter(stale=True)] == ["visit-2", "visit-599"]
    assert cases.values("pending__footing").distinct().count() == 1
    assert not cases.filter(pending__footing=tickets.record("visit-2").approval.footing).exists()
