"""What a suggestion says of itself."""

from collections import Counter

from rules.audit.suggesting import suggest
from rules.audit.suggesting.explaining import Choice, why
from tests.rules.test_suggesting import lender, loans

SHOWS_MORE = "It would show mistakes that no case before it shows."


def test_a_phrase_that_has_been_said_gives_way_to_another():
    choice, said = Choice({}, [], [(("matters", "income"), 10), (("high", "age"), 3)]), Counter()
    assert [why(choice, said), why(choice, said)] == [
        "It tests what difference is made by income.",
        "It tests a high value for age, and what difference is made by income.",
    ]


def test_a_case_claims_to_show_new_mistakes_only_while_some_are_left(tmp_path):
    oracle, candidate = loans(), lender(tmp_path)
    found = suggest(oracle, [candidate], count=20)
    assert found[0].why.endswith(SHOWS_MORE)
    later = suggest(oracle, [candidate], count=5, skip=[each.given for each in found])
    assert len(later) == 5 and not any(SHOWS_MORE in each.why for each in later)
