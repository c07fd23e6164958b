from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from oracle_review.records.models import Record
from oracle_review.records.shelves import shelve
from oracle_review.review import desks
from oracle_review.review import services as review
from oracle_review.review.agreement import agreement_in, kappa
from oracle_review.review.models import Desk
from oracle_review.review.undoing import undo
from rules.oracle.standing import Policy
from tests.support.imports import answer_and_approve, import_tickets
from tests.support.team import browser_of


def handed(member, **options):
    record_id = desks.hand_out(member, **options)
    return record_id and Record.objects.get(pk=record_id).key


def go_back(member, **span):
    Desk.objects.filter(user=member.user).update(since=timezone.now() - timedelta(**span))


def test_it_opens_on_how_many_and_how_long(team):
    assert "7 need you, about 8 minutes" in browser_of(team.reviewer).get(team.url("desk")).content.decode()
    team.approve(":contract", "diagnosis-alone")
    review.dissent(team.reviewer, team.pending("exclusion-overrides"), "change", "Too wide.")
    assert [desks.workload_of(member).words for member in (team.reviewer, team.second, team.lead)] == [
        "4 need you, about 4 minutes",
        "5 need you, about 5 minutes",
        "0 need you, about 0 minutes",
    ]


def test_the_estimate_learns_the_reviewers_own_pace(tickets, monkeypatch):
    import_tickets(tickets.engineer, range(1, 24))
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    for _ in range(3):
        record = tickets.record(handed(tickets.reviewer))
        go_back(tickets.reviewer, seconds=120)
        desks.hand_out(tickets.reviewer, after=answer_and_approve(tickets.reviewer, record))
    assert [desks.workload_of(member).minutes for member in (tickets.reviewer, tickets.second)] == [40, 10]


def test_two_people_get_the_same_record_only_if_it_needs_both(tickets):
    import_tickets(tickets.engineer, [1, 2])
    everyone = (tickets.reviewer, tickets.second, tickets.third)
    assert [handed(member) for member in everyone] == ["visit-1", "visit-2", None]
    assert "with colleagues" in browser_of(tickets.third).get(tickets.url("queue")).content.decode()
    go_back(tickets.second, minutes=11)
    assert handed(tickets.third) == "visit-2"
    assert handed(tickets.second, anyway=True) == "visit-1"
    Desk.objects.all().delete()
    review.change_policy(tickets.lead, Policy(approvals=2))
    assert [handed(member) for member in everyone] == ["visit-1", "visit-1", "visit-2"]


def test_what_is_half_approved_comes_first_and_what_is_disputed_last(tickets):
    import_tickets(tickets.engineer, [1, 2, 3])
    review.change_policy(tickets.lead, Policy(approvals=2))
    review.answer(tickets.second, tickets.pending("visit-1"), {"price": "free"})
    answer_and_approve(tickets.second, tickets.record("visit-3"))
    order = [handed(tickets.reviewer)]
    for _ in range(2):
        order.append(handed(tickets.reviewer, skip=tickets.record(order[-1]).pk))
    assert order == ["visit-3", "visit-2", "visit-1"]
    assert handed(tickets.reviewer, skip=tickets.record("visit-1").pk) is None
    assert "You skipped 3 records" in browser_of(tickets.reviewer).get(tickets.url("desk")).content.decode()


def test_a_record_cannot_be_saved_from_an_old_copy(team):
    old = team.record(":contract")
    team.approve(":contract")
    with pytest.raises(RuntimeError, match="out of date"):
        shelve(old)


def test_reviewing_and_listing_ask_no_more_of_the_database_as_records_grow(tickets):
    def queries():
        client, record = browser_of(tickets.reviewer), tickets.record(handed(tickets.reviewer))
        sent = {"proposal": record.pending_id, "expect-price": f'"{record.latest.data["expect"]["price"]}"'}
        with CaptureQueriesContext(connection) as captured:
            client.post(tickets.url("review", record.pk), sent, follow=True)
            client.post(tickets.url("review", record.pk), sent | {"do": "approve"}, follow=True)
            client.get(tickets.url("records"), {"state": "awaiting review"})
        assert tickets.record(record.key).state == "approved"
        return len(captured)

    import_tickets(tickets.engineer, range(1, 11))
    few = [queries() for _ in range(2)][-1]
    import_tickets(tickets.engineer, range(11, 400))
    assert queries() <= few + 1  # The second import's shelf.


def test_the_list_is_in_order_across_shelves_and_pages(tickets):
    import_tickets(tickets.engineer, range(1, 400))
    import_tickets(tickets.lead, range(400, 560))
    tickets.approve("visit-9", "visit-450")
    client = browser_of(tickets.viewer)
    orders = {
        "oldest": ["pk"],
        "newest": ["-pk"],
        "changed": ["-changed", "-pk"],
        "id": ["key"],
        "id-reversed": ["-key"],
    }

    def page(order, **query):
        return client.get(tickets.url("records"), {"order": order} | query).context["page"]

    for order, fields in orders.items():
        wanted, first = list(tickets.oracle.records.filter(kind="case").order_by(*fields)), page(order)
        assert [*first, *page(order, page=2), *page(order, page=12)] == wanted[:100] + wanted[550:], order
        assert first.paginator.count == 559
        assert list(page(order, state="approved")) == [each for each in wanted if each.approval_id], order
        matching = [each for each in wanted if each.key.startswith("visit-45")]
        assert list(page(order, words="VISIT: 45")) == matching, order


def test_agreement_counts_first_blind_answers_and_gives_the_raw_figure_first(tickets):
    import_tickets(tickets.engineer, range(1, 7))
    review.change_policy(tickets.lead, Policy(approvals=3))
    for visit in range(1, 7):
        answer_and_approve(tickets.reviewer, tickets.record(f"visit-{visit}"))
    undo(tickets.second, review.answer(tickets.second, tickets.pending("visit-1"), {"price": "free"}))
    review.look(tickets.second, tickets.record("visit-2"))
    for visit in range(1, 7):
        answer_and_approve(tickets.second, tickets.record(f"visit-{visit}"))
    [pair], singly = agreement_in(tickets.viewer)
    assert (pair.who, pair.agreed, pair.of, pair.kappa) == ("reviewer and second", 4, 5, "0.62")
    assert [(each.who, each.agreed, each.of) for each in singly] == [("reviewer", 6, 6), ("second", 4, 5)]
    assert "4 of 5 cases" in browser_of(tickets.viewer).get(tickets.url("agreement")).content.decode()


def test_kappa_says_when_it_is_undefined_or_misleads():
    assert kappa([("no", "no")] * 9).startswith("Undefined")
    assert kappa([("no", "no")] * 99 + [("no", "yes")]).startswith("0.00, but nearly all answers are the same")


def test_two_answers_that_a_loose_case_allows_are_still_two_answers(tickets):
    review.change_policy(tickets.lead, Policy(approvals=2))
    import_tickets(tickets.engineer, [1], expect=lambda visit: {"price": {"one_of": ["free", "full"]}})
    for member, price in ((tickets.reviewer, "free"), (tickets.second, "full")):
        review.answer(member, tickets.pending("visit-1"), {"price": price})
    assert agreement_in(tickets.viewer)[0][0].agreed == 0


def test_a_search_ignores_the_case_of_accented_letters(tickets):
    tickets.approve(tickets.edit_field("visit", label="Évaluation").key)
    import_tickets(tickets.engineer, [1])
    assert len(browser_of(tickets.viewer).get(tickets.url("records"), {"words": "évaluation"}).context["page"]) == 1
