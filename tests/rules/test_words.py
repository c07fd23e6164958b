import pytest

from rules.language.describing import unit_of_lower_end, with_unit
from rules.language.nouns import in_sentence, singular, statement
from rules.language.parse import parse
from rules.language.words import condition_words
from rules.language.write import write
from rules.oracle.record_reader import read_record
from rules.oracle.sentences import record_words
from tests.support.building import RULEBOOK, Expressions

STEP = {"type": "integer", "min": 1, "max": 3}


def said(text):
    return " / ".join(condition_words(parse(text), RULEBOOK.scope))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("not insured and resident", "Home is not insured / “Resident” is true"),
        (
            "rent > 1 and (large_home or rent is unknown)",
            "Rent is more than 1 EUR / either “large home” is true or Rent is unknown",
        ),
        ("1 <= rent <= 3", "Rent is from 1 to 3 EUR inclusive"),
        ("claimed < '2020-01-01'", "Date of claim is before 1 January 2020"),
        ("region not in ['north', 'south']", "Region is neither “north” nor “south”"),
        ("code is not none and code in barred", "Code applies / Code is one of the codes in barred"),
        ("(rooms + 1) * 2 == rate[region] * 2", "(Rooms + 1) × 2 is (the rate for Region) × 2"),
        (
            "any(p.income < 5 and p.disabled for p in members)",
            "there is at least one member whose Income is less than 5 EUR and who is disabled",
        ),
        ("not any(s > 9 for s in scores)", "there is no score that is more than 9"),
        (
            "all(p.income == 0 for p in members if not p.disabled)",
            "for every member who is not disabled, the member's Income is 0 EUR",
        ),
        ("sum(p.income for p in members) > 9", "the total Income of all Members is more than 9 EUR"),
        (
            "len([p for p in members if p.disabled]) > 1",
            "the number of Members (counting only each member who is disabled) is more than 1",
        ),
        (
            "any(any(p.born < q.born for q in members) for p in members)",
            "there is at least one member for whom (there is at least one second member in Members "
            "for whom the member's Date of birth is before the second member's Date of birth)",
        ),
        ("before.amount >= after.amount", "Amount does not rise"),
        ("after.amount <= before.amount + 5", "Amount does not rise by more than 5 EUR"),
        ("after.due > before.due", "Due moves later"),
    ],
)
def test_a_condition_is_put_into_words(text, words):
    assert said(text) == words


def test_conditions_that_differ_never_read_alike():
    meanings = {}
    for seed in range(1500):
        tree = parse(Expressions(seed).condition(seed % 3).replace("len(members)", "len(scores)"))
        # Two ways to say that a flag is false, and brackets between "and" and "and", make no difference to a reader.
        if " == false" not in (text := write(tree)):
            plain = text if " or " in text else text.replace("(", "").replace(")", "")
            assert meanings.setdefault(said(text), plain) == plain
    assert len(meanings) > 600


@pytest.mark.parametrize(
    ("label", "denied"),
    [
        ("Patient is pregnant", "Patient is not pregnant"),
        ("Has diabetes", "Does not have diabetes"),
        ("Has been admitted", "Has not been admitted"),
        ("Has smoked", ""),
        ("Any dose is high", ""),
        ("Is old or frail", ""),
        ("Drug that is banned", ""),
        ("Exclusion applies", ""),
    ],
)
def test_a_label_is_denied_only_where_that_cannot_change_its_meaning(label, denied):
    assert statement(label, holds=False) == denied


def test_a_label_loses_only_the_capital_that_it_has_as_a_heading():
    plain = ["Age", "Pack-years smoked", "Parent's income", "Weight, in kg", "Âge"]
    assert list(map(in_sentence, plain)) == [label.lower() for label in plain]
    own = ["BMI", "HbA1c", "X-ray taken", "Child-Pugh class", "T score", "pH", ""]
    assert list(map(in_sentence, own)) == own


def test_only_a_plain_plural_gets_a_singular():
    plurals = [
        "Household members",
        "Children",
        "Allergies",
        "Addresses",
        "Doses",
        "History",
        "Dates of visits",
        "Status",
    ]
    assert list(map(singular, plurals)) == ["household member", "child", "allergy", "address", "dose", "", "", ""]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"change": {"rent": "rent - 5"}}, "lower Rent by 5 EUR"),
        ({"change": {"rooms": "rooms + s"}, "vary": {"s": STEP}}, "raise Rooms by any whole number from 1 to 3"),
        ({"change": {"rooms": "rooms + s"}, "vary": {"s": STEP}, "when": "s < rooms"}, "raise Rooms by s"),
        ({"change": {"rent": "rooms", "rooms": "rent"}}, "swap Rent with Rooms"),
        (
            {"edit": {"do": "remove", "list": "members", "where": "item.disabled"}},
            "remove from Members any one member who is disabled",
        ),
        ({"edit": {"do": "shift_dates", "by": "-1", "unit": "years"}}, "move every date earlier by 1 year"),
    ],
)
def test_a_change_is_put_into_words(change, words):
    record = read_record({"id": "r", "kind": "relation", "then": "after.eligible"} | change, RULEBOOK.contract)
    assert dict(record_words(record, RULEBOOK))["If we"] == [words, "change nothing else"]


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        ("£", "−£5 to £15"),
        ("US$ a week", "−US$5 to US$15 a week"),
        ("€/kg", "−€5 to €15/kg"),
        ("£m", "−£5m to £15m"),
        ("£000", "−5 to 15 £000"),
        ("GBP", "−5 to 15 GBP"),
        ("%", "−5 to 15%"),
    ],
)
def test_a_unit_stands_where_people_write_it(unit, words):
    assert f"{with_unit('−5', unit_of_lower_end(unit))} to {with_unit('15', unit)}" == words
