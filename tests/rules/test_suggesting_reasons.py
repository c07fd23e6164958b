"""What a suggestion says of itself."""

import re
from collections import Counter

from rules.audit.suggesting import suggest
from rules.audit.suggesting.explaining import Choice, why
from tests.rules.test_suggesting import lender, loans
from tests.support.oracles import candidate_in, oracle_of

SHOWS_MORE = "It would show mistakes that no answer so far rules out."


def test_a_phrase_that_has_been_said_gives_way_to_another():
    choice, said = Choice({}, [], [(("matters", "income"), 10), (("high", "age"), 3)]), Counter()
    assert [why(choice, said), why(choice, said)] == [
        "It tests the effect of income.",
        "It tests a high value for age, and the effect of income.",
    ]


def test_a_case_claims_to_show_new_mistakes_only_while_some_are_left(tmp_path):
    oracle, candidate = loans(), lender(tmp_path)
    found = suggest(oracle, [candidate], count=30)
    assert any(each.why.endswith(SHOWS_MORE) for each in found)
    later = suggest(oracle, [candidate], count=5, skip=[each.given for each in found])
    assert len(later) == 5 and not any(SHOWS_MORE in each.why for each in later)


def test_new_mistakes_are_named_only_as_the_main_reason():
    def reason(planted):
        return why(Choice({}, [], [(("matters", "income"), 10), (("planted",), planted)]), Counter())

    assert reason(9) == "It tests the effect of income."
    assert reason(11) == f"It tests the effect of income. {SHOWS_MORE}"


def test_labels_stand_in_quotes_as_the_case_shows_them(tmp_path):
    oracle = oracle_of("""
    inputs:
      pregnant: {type: boolean, may_be_unknown: true}
      trips:
        type: list
        of: {type: group, fields: {paid: {type: boolean, label: It was paid for}, km: {type: integer, min: 0}}}
    outputs: {due: {type: integer}}
    """)
    code = "def rule(pregnant, trips):\n    return sum(e['km'] for e in trips if e['paid']) * (2 if pregnant else 1)\n"
    text = " ".join(each.why for each in suggest(oracle, [candidate_in(tmp_path, code)], count=20))
    assert set(re.findall("“(.*?)”", text)) == {"Pregnant", "Trips", "It was paid for", "Km"}
    assert not re.search("pregnant|trips|paid|km", re.sub("“.*?”", "", text), re.IGNORECASE)
