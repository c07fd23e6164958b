"""Scenarios hold only what a person would enter, come in an order that can be entered, and cover their variations."""

import copy
import re

import pytest

from rules.errors import InputError
from rules.gate.choosing import covering, named
from rules.state.opening import open_database
from rules.state.scenarios.making import Scenarios
from rules.state.scenarios.reading import read_declaration
from rules.state.scenarios.sample import sample_words
from rules.state.scenarios.warnings import value_warnings
from rules.state.scenarios.words import action_words
from tests.support.gate import shop_state
from tests.support.places import SHOP
from tests.support.stores import database

STATE = shop_state()
GOLD = (SHOP / "oracle" / "gold.sql").read_text()
DECLARED = {each.name: each.to_data() for each in STATE.scenarios}


@pytest.fixture
def make(tmp_path):
    opened = []

    def made(sql="", edit=lambda order: None, names=tuple(DECLARED)):
        declared = copy.deepcopy(DECLARED)
        edit(declared["place-order"])
        opened.append(open_database(database(tmp_path / f"gold{len(opened)}", GOLD + sql)))
        return Scenarios([read_declaration(declared[name], name) for name in names], STATE.contract, opened[-1])

    yield made
    for each in opened:
        each.close()


def test_a_scenario_is_one_record_as_a_person_would_enter_it(make):
    scenarios = make()
    (order,) = named(scenarios.all, ["place-order/WEB-1001"])
    assert order.own.entered == {
        "reference": "WEB-1001",
        "buyer": "Badger of the Hollow",
        "buyer_email": "badger@example.org",
        "recipient": "Otter O'Brook",
        "recipient_email": "otter@example.org",
        "delivery": "Express",
        "gift_wrap": "1",
        "note": "Leave it by the third root.",
    }
    assert {(line.entered["product"], line.entered["quantity"]) for line in order.lists["lines"]} >= {
        ("Paper boat", "5")
    }
    assert [each.name for each in order.needs] == ["add-customer/badger@example.org", "add-customer/otter@example.org"]
    assert {step: len(rows) for step, rows in order.stores.items()} == {"create": 6, "reopen": 0, "save again": 1}
    assert (len(scenarios.all), scenarios.gaps, value_warnings(scenarios)) == (24, [], [])


def test_a_derived_value_reaches_only_expectations(make):
    (order,) = named(make().all, ["place-order/WEB-1001"])
    verbs = {move.action.verb for step in order.steps for move in order.moves(step) if "88.47" in move.values.values()}
    assert verbs == {"expect", "expect_field"}


def test_what_a_scenario_refers_to_is_entered_before_it(make):
    every = make(names=("place-order", "add-customer")).all
    assert [each.declaration.name for each in every] == ["add-customer"] * 8 + ["place-order"] * 16


def first_step(order):
    return order["steps"][0]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda order: order["enters"].update(number="id"), "id is an id, which the application chooses"),
        (lambda order: order["enters"].update(buyer="buyer_id"), "buyer_id is an id; name what a person would choose"),
        (lambda order: order["enters"].update(buyer="buyer_id.id"), "id is an id"),
        (lambda order: order["enters"].update(sum="total_pence"), "total_pence is derived, so nobody enters it"),
        (lambda order: order["enters"].update(note="notes"), "no column “notes” in orders"),
        (lambda order: first_step(order)["do"].append({"fill": "Total", "with": "{total}"}), "is only shown"),
        (lambda order: first_step(order)["do"].append({"fill": "Note", "with": "{nose}"}), "no value “nose”"),
        (lambda order: first_step(order)["do"].append({"fill": "Note", "with": {"note": ""}}), "put quotation marks"),
        (lambda order: first_step(order)["do"].append({"open": "//example.org"}), "not a path of the application"),
        (lambda order: first_step(order)["do"].append({"press": "A", "follow": "B"}), "give exactly one of"),
        (lambda order: first_step(order)["do"].pop(0), "starts by opening a page"),
        (lambda order: first_step(order)["stores"].remove("orders"), "no step stores the scenario's own row"),
        (lambda order: first_step(order)["stores"].append("product"), "product is there before any scenario"),
        (
            lambda order: order["lists"].update(mail={"rows": "notification", "enters": {"s": "status"}}),
            "nobody enters",
        ),
        (lambda order: order["variations"].append({"note": "one or several"}), "cannot vary in this way"),
        (lambda order: order["enters"]["delivery"]["labels"].pop("express"), "“express”, which `labels` does not name"),
    ],
)
def test_a_declaration_that_would_mislead_is_refused(make, edit, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        make(edit=edit)


def test_gold_rows_that_no_scenario_stores_are_a_gap(make):
    assert make(edit=lambda order: order["steps"].pop()).gaps == ["no scenario stores 16 rows of the gold's audit"]


def test_a_step_may_depend_on_a_value(make):
    scenarios = make(edit=lambda order: order["steps"][1].update(only_if="note"))
    taken = [len(each.steps) for each in named(scenarios.all, ["place-order/WEB-1001", "place-order/WEB-1002"])]
    assert taken == [3, 2]


@pytest.mark.parametrize(
    ("sql", "warning"),
    [
        ("UPDATE customer SET phone = NULL", "add-customer: customer.phone is blank in every scenario"),
        ("UPDATE orders SET delivery = 'standard'", "place-order: orders.delivery is always “standard”, a default"),
        ("UPDATE orders SET gift_wrap = 0", "place-order: orders.gift_wrap is always “0”, a default"),
        ("UPDATE orders SET note = 'Thanks'", "place-order: orders.note is the same in every scenario"),
        ("UPDATE orders SET recipient_id = buyer_id", "place-order: orders.buyer_id equals recipient_id in every"),
    ],
)
def test_a_value_that_could_hide_a_fault_is_warned_of(make, sql, warning):
    (found,) = value_warnings(make(sql))
    assert found.startswith(warning)


def test_the_stores_own_default_counts_too(make, tmp_path):
    scenarios = make("UPDATE order_line SET quantity = 3")
    with open_database(database(tmp_path / "store", "CREATE TABLE order_line (quantity INTEGER DEFAULT 3)")) as store:
        assert "quantity is always “3”, a default" in value_warnings(scenarios, store)[0]


def test_a_few_scenarios_cover_every_side_of_every_variation(make):
    every = make().all
    few = covering(every)

    def sides(scenarios):
        varied = ("phone", "delivery", "gift_wrap", "note", "lines", "recipient_email")
        return {trait for each in scenarios for trait in each.traits if trait[0] in varied}

    assert len(few) == 6 and sides(few) == sides(every) and len(sides(every)) == 14
    assert all(need in few for each in few for need in each.needs)
    assert every[-1] not in few and every[-1] in covering(every, [every[-1]])


def test_a_link_that_is_one_of_the_values_is_put_in_a_sentence():
    following = read_declaration(DECLARED["place-order"]).steps[1].do[1]
    assert action_words(following) == "Follow the link that shows the reference."
    assert action_words(following, {"reference": "the first"}) == "Follow the link “the first”."


def test_a_reviewer_sees_a_scenario_with_its_values(make):
    name, steps = sample_words(read_declaration(DECLARED["add-customer"]), STATE.contract, make().gold.gold)
    assert name == "badger@example.org" and steps[0][1][1] == "In “Name”, type “Badger of the Hollow”."
