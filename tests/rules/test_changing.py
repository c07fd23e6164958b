"""Records through a change of contract, or of a lookup table's rows."""

import pytest

from rules.audit.rows import is_beyond_reach
from rules.errors import InputError
from rules.oracle.changing.migration import Migration
from rules.oracle.changing.moving import Move
from rules.oracle.records import Definition
from tests.support.oracles import oracle_of

CONTRACT = """
inputs:
  age: {type: integer, min: 0, max: 120}
  route: {type: choice, choices: [er, gp]}
  visits: {type: list, of: {type: group, fields: {place: {type: choice, choices: [er, ward]}, days: {type: integer}}}}
outputs:
  band: {type: choice, choices: [low, high]}
"""
RECORDS = """
records:
  - {id: usual, kind: definition, name: usual, given: {age: 40, route: gp, visits: []}}
  - {id: fees, kind: definition, name: fees, table: {er: 9, gp: 1}}
  - {id: stays, kind: definition, name: stays, means: "[v for v in visits if v.days > 0]"}
  - {id: old, kind: case, given: {age: 110, route: er, visits: [{place: er, days: 2}]}, expect: {band: high}}
  - {id: young, kind: case, like: usual, given: {age: 20}, expect: {band: {not: high}}}
  - {id: baby, kind: case, like: usual, given: {age: -1}, expect: refused}
  - {id: both, kind: assertion, when: "route == 'er' and any(s.place in ['er'] for s in stays)", then: band == 'high'}
  - {id: dear, kind: assertion, when: "fees[route] > 5 and age > 90", then: band != 'low'}
  - {id: spelt, kind: assertion, when: "starts_with(route, 'e')", then: band != 'low'}
  - id: moving
    kind: relation
    set: {route: er}
    edit: {do: change_one, list: visits, where: item.days > 1, to: {place: "'er' if age > 3 else 'ward'"}}
    then: after.band == 'high' or before.band == 'low'
  - {id: doubt, kind: question, asks: Whose age is it, about: age}
"""


def moved(*edits, **decided):
    """Each record as it becomes, or why it cannot; and the ids of those that mean the same."""
    text, old = CONTRACT, oracle_of(CONTRACT + RECORDS)
    for was, now in edits:
        text = text.replace(was, now)
    move = Move(old.rulebook, oracle_of(text).contract, Migration(**decided))
    results, same = {}, set()
    for record in old.records:
        try:
            result = move.of(record)
        except InputError as error:
            results[record.id] = str(error)
        else:
            results[record.id] = result.record.to_data(move.contract)
            same |= {record.id} if result.means_the_same else set()
    return results, same


def stuck(results):
    return {key for key, result in results.items() if isinstance(result, str)}


def test_a_renamed_choice_is_rewritten_wherever_it_is_that_fields_and_nowhere_else():
    results, same = moved(
        ("[er, gp]", "[emergency, gp]"), choices={"route": {"er": "emergency"}}, same_meaning=["route"]
    )
    assert results["old"]["given"] == {"age": 110, "route": "emergency", "visits": [{"place": "er", "days": 2}]}
    assert results["both"]["when"] == 'route == "emergency" and any(s.place in ["er"] for s in stays)'
    assert results["fees"]["table"] == {"emergency": "9", "gp": "1"}
    assert results["moving"]["set"] == {"route": "emergency"}
    assert results.keys() - same == {"spelt"}


def test_renamings_reach_inside_lists_and_answers():
    results, same = moved(
        ("place: {type: choice, choices: [er,", "where: {type: choice, choices: [emergency,"),
        ("visits:", "calls:"),
        ("band: {type: choice, choices: [low, high]", "risk: {type: choice, choices: [low, raised]"),
        renamed={"visits": "calls", "visits.place": "where", "band": "risk"},
        choices={"visits.place": {"er": "emergency"}, "band": {"high": "raised"}},
        same_meaning=["visits", "band"],
    )
    assert results["old"]["given"]["calls"] == [{"where": "emergency", "days": 2}]
    assert results["young"]["expect"] == {"risk": {"not": "raised"}}
    assert results["both"]["when"] == 'route == "er" and any(s.where in ["emergency"] for s in stays)'
    assert results["moving"]["edit"]["to"] == {"where": '"emergency" if age > 3 else "ward"'}
    assert results["moving"]["then"] == 'after.risk == "raised" or before.risk == "low"'
    assert stuck(results) == set() and {"old", "young", "both", "moving"} <= same


def test_nothing_that_uses_a_changed_field_means_the_same_unless_a_person_says_so():
    change = ("age: {type: integer,", "age: {type: integer, meaning: At the next birthday,")
    assert moved(change)[1] == {"fees", "stays", "both", "spelt"}
    results, same = moved(change, same_meaning=["age"])
    assert same == results.keys()


def test_choices_that_become_one_never_mean_the_same():
    results, same = moved(("[er, gp]", "[gp]"), choices={"route": {"er": "gp"}}, same_meaning=["route"])
    assert results["old"]["given"]["route"] == "gp" and "old" not in same
    assert stuck(results) == {"fees", "dear"} and "two of its rows" in results["fees"]


def test_a_new_input_gets_the_value_that_was_chosen_or_the_case_cannot_move():
    new = ("outputs:", "  smoker: {type: boolean, may_be_unknown: true}\noutputs:")
    results, _ = moved(new, refuse_outside=True)
    assert stuck(results) == {"old", "young", "baby"} and results["old"] == "it has no value for “Smoker”"
    results, same = moved(new, filled={"smoker": None})
    assert results["old"]["given"]["smoker"] is results["usual"]["given"]["smoker"] is None
    assert stuck(results) == set() and same.isdisjoint({"old", "young", "baby", "usual"}) and "both" in same


def test_a_new_field_of_a_lists_items_is_given_to_each():
    new = ("days: {type: integer}", "days: {type: integer}, planned: {type: boolean}")
    assert stuck(moved(new, refuse_outside=True)[0]) == {"old"}
    assert moved(new, filled={"visits.planned": False})[0]["old"]["given"]["visits"][0]["planned"] is False


def test_a_narrower_range_leaves_out_only_the_cases_beyond_it():
    results, same = moved(("max: 120", "max: 100"), same_meaning=["age"])
    assert stuck(results) == {"old"} and "above the maximum of 100" in results["old"]
    assert "young" in same and same.isdisjoint({"baby", "dear"})
    results, same = moved(("max: 120", "max: 100"), refuse_outside=True, same_meaning=["age"])
    assert (results["old"]["expect"], results["old"]["given"]["age"]) == ("refused", 110) and "old" not in same


def test_an_answer_that_has_left_the_contract_is_never_turned_into_a_refusal():
    results, _ = moved(("[low, high]", "[low, other]"), refuse_outside=True)
    assert {"old", "young"} <= stuck(results)


def test_a_removed_input_leaves_the_cases_and_stops_the_rules_that_use_it():
    results, same = moved(("  age: {type: integer, min: 0, max: 120}\n", ""))
    assert "age" not in results["old"]["given"] and "old" not in same
    assert stuck(results) == {"dear", "moving", "doubt"}


def test_a_lost_choice_named_unknown_does_not_become_an_unknown_input():
    text = "inputs: {a: {type: choice, choices: [%s], may_be_unknown: true}}\noutputs: {b: {type: boolean}}\n"
    old = oracle_of(text % "x, unknown" + "records: [{id: c, kind: case, given: {a: unknown}}]")
    with pytest.raises(InputError, match="no longer one of its values"):
        Move(old.rulebook, oracle_of(text % "x").contract, Migration()).of(old.records[0])


RATES = """
inputs: {region: {type: text}, pay: {type: integer}, others: {type: list, of: {type: text}}}
outputs: {tax: {type: number}}
%s
records:
  - {id: rates, kind: definition, name: rates, table: {north: 1, %s}}
  - {id: due, kind: definition, name: due, means: "pay * rates[region]"}
  - {id: northern, kind: definition, name: northern, means: "pay * rates['north']"}
  - {id: north, kind: assertion, when: "region == 'north' and due > 3", then: tax == due}
  - {id: south, kind: assertion, when: "region == 'south'", then: tax == due}
  - {id: any, kind: assertion, when: "region in rates", then: tax == due}
  - {id: by-rate, kind: assertion, when: "rates[region] == 1", then: tax == pay}
  - {id: each, kind: assertion, when: "region == 'north'", then: "all(rates[o] > 0 for o in others)"}
  - {id: stay, kind: relation, when: "region == 'north'", change: {pay: pay + 1}, then: after.tax == after.due}
  - {id: move, kind: relation, when: "region == 'north'", set: {region: south}, then: after.tax == after.due}
  - {id: case, kind: case, given: {region: north, pay: 1, others: []}, expect: {tax: 1}}
  - {id: west, kind: case, given: {region: west, pay: 1, others: []}, expect: refused}
"""


@pytest.mark.parametrize(
    ("accepts", "rows", "reached"),
    [
        ("", "south: 3", {"due", "south", "any", "by-rate", "each", "move"}),
        ("", "south: 2, west: 4", {"due", "any", "by-rate", "each"}),
        (
            "accepts: region in rates",
            "south: 2, west: 4",
            {"due", "north", "south", "any", "by-rate", "each", "stay", "move", "west"},
        ),
    ],
)
def test_a_changed_row_reaches_only_the_records_that_can_look_it_up(accepts, rows, reached):
    old, new = oracle_of(RATES % (accepts, "south: 2")), oracle_of(RATES % (accepts, rows))
    others = [each for each in old.records if not (isinstance(each, Definition) and each.table)]
    assert {each.id for each in others if not is_beyond_reach(each, old.rulebook, new.rulebook)} == reached
