from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.contract import dates
from rules.contract.fields import read_field, read_fields
from rules.contract.numbers import numeral, read_number
from rules.contract.values import NONE, read_value, value_to_data
from rules.errors import InputError
from rules.oracle.structured_text import read_yaml


def read(field, value):
    spec = read_field(read_yaml(field))
    return spec, read_value(spec, read_yaml(f"v: {value}")["v"])


@pytest.mark.parametrize(
    ("field", "written", "value"),
    [
        ("type: text", "no", "no"),
        ("type: text", "007", "007"),
        ("type: text", "1.10", "1.10"),
        ("type: text", "'null'", "null"),
        ("{type: text, may_be_unknown: true}", "unknown", "unknown"),
        ("{type: text, may_be_unknown: true}", "null", None),
        ("{type: text, may_be_none: true}", "{none: true}", NONE),
        ("type: boolean", "Y", True),
        ("type: boolean", "FALSE", False),
        ("type: integer", "010", 10),
        ("type: integer", "9007199254740993", 9007199254740993),
        ("type: number", "300000.01", Fraction(30000001, 100)),
        ("type: number", "1e-3", Fraction(1, 1000)),
        ("{type: number, may_be_unknown: true}", "unknown", None),
        ("{type: date, may_be_none: true}", "none", NONE),
        ("type: date", "2020-02-29", date(2020, 2, 29)),
        ("{type: choice, choices: [yes, no]}", "no", "no"),
        ("{type: choice, choices: [none, some], may_be_none: true}", "none", "none"),
        ("{type: choice, choices: [unknown, a], may_be_unknown: true}", "unknown", "unknown"),
        ('{type: choice, choices: ["café\'s own"]}', "CAFE\u0301’S\u00a0own", "café's own"),
        ("{type: list, of: {type: integer}}", "[1, 2]", (1, 2)),
        ("{type: group, fields: {a: {type: text}}}", "{a: 1.0}", {"a": "1.0"}),
    ],
)
def test_a_value_is_read_by_its_declared_type_and_survives_being_written(field, written, value):
    spec, found = read(field, written)
    assert (found, type(found)) == (value, type(value))
    assert read_value(spec, value_to_data(spec, found)) == value


@pytest.mark.parametrize(
    ("field", "written", "message"),
    [
        ("type: boolean", "null", "may not be unknown"),
        ("{type: date, may_be_none: true}", "null", "may not be unknown"),
        ("{type: date, may_be_unknown: true}", "none", "may not be none"),
        ("type: integer", "1.5", "expected a whole number"),
        ("type: number", ".nan", "expected a number"),
        ("type: number", "1e999", "limit of 400 digits"),
        ("{type: number, places: 2}", "1.005", "more decimal places"),
        ("{type: integer, max: 5}", "6", "above the maximum of 5"),
        ("type: date", "2021-02-29", "not a day in the calendar"),
        ("{type: choice, choices: [include, exclude]}", "exlcude", "did you mean “exclude”"),
        ("{type: text, pattern: '[a-z]+'}", '"ab\\n"', "does not match"),
        ("{type: text, pattern: '\\d'}", "٣", "does not match"),
        ("{type: text, pattern: '(a+)+b'}", "a" * 5000, "does not match"),
        ("type: text", '"a\\0"', r"U\+0000"),
        ("{type: list, of: {type: integer}, min_length: 1}", "[]", "needs from 1"),
        ("{type: list, of: {type: group, fields: {a: {type: text}}}}", "[{}]", "item 1, a: this is left out"),
    ],
)
def test_a_value_outside_its_field_is_refused(field, written, message):
    with pytest.raises(InputError, match=message):
        read(field, written)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("a: {type: bolean}", "did you mean “boolean”"),
        ("a: {type: integer, mn: 1}", "did you mean “min”"),
        ("a: {type: number, tolerance: 1}", "only a number output"),
        ("a: {type: integer, min: 2, max: 1}", "minimum is above"),
        ("a: {type: choice, choices: [x, x]}", "listed twice"),
        ("a: {type: text, pattern: '(a)\\1'}", "backreferences"),
        ("a: {type: text, pattern: 'a(?=b)'}", "look-around"),
        ("a: {type: text, pattern: '['}", "not a valid pattern"),
        ("unknown: {type: text}", "reserved word"),
        ("blood pressure: {type: text}", "put other spellings in the label"),
    ],
)
def test_a_malformed_field_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        read_fields(read_yaml(fields))


@given(st.decimals(allow_nan=False, allow_infinity=False, places=8, min_value=-(10**30), max_value=10**30))
def test_a_numeral_is_exact_and_normalised(decimal):
    written = numeral(read_number(str(decimal)))
    assert Fraction(written) == Fraction(decimal)
    assert written != "-0" and "e" not in written.lower() and not ("." in written and written.endswith("0"))


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(0, 40_000))
def test_whole_months_are_counted_by_the_rule_that_adds_them(start, days):
    end = dates.add_days(start, days)
    months, years = dates.months_between(start, end), dates.years_between(start, end)
    assert dates.add_months(start, months) <= end < dates.add_months(start, months + 1)
    assert dates.add_years(start, years) <= end < dates.add_years(start, years + 1)
    assert dates.months_between(end, start) == -months
