"""A source may write a value otherwise than its input holds it: in millions, in another unit, or by a name."""

from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.audit.suggesting.figures import figures_in
from rules.checking.constants import mentions_in_code
from tests.support.oracles import oracle_of
from tests.support.suggesting import clues_of, suggested

CODE = "type: text, pattern: '[A-Z][0-9]{2}'"
CLOCK_TEXT = "type: text, pattern: '([01][0-9]|2[0-3]):[0-5][0-9]'"


def whole(least, most, more=""):
    return f"type: integer, min: {least}, max: {most}, {more}"


def clues_for(name, spec, source):
    contract = f"sources: {{rule: rule.md}}\ninputs: {{{name}: {{{spec}}}}}\noutputs: {{due: {{type: boolean}}}}"
    return clues_of(oracle_of(contract, rule_md=source))


def scale_for(name, spec, source):
    [scale] = clues_for(name, spec, source).scales.values()
    return scale


def figures(text):
    return [(each.value, each.unit, each.cut) for each in figures_in(text)]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("over £2.5 million", "over £2,500,000"),
        ("under £40k or over $1.2bn", "under £40,000 or over $1,200,000,000"),
        ("half a million pounds", "500000 pounds"),
        ("1,500 million", "1500000000"),
        ("two hundred thousand", "200000"),
        ("one hundred and twenty-five days", "125 days"),
        ("between two hundred and three hundred miles", "200 miles to 300 miles"),
        ("between 2 and 3 million tonnes", "2000000 tonnes to 3000000 tonnes"),
        ("£2-3m", "£2,000,000 to £3,000,000"),
        ("£500 to £2 million", "£500 to £2,000,000"),
        ("2-5m", "2 m to 5 m"),
        ("10 to 14 days", "10 days to 14 days"),
        ("over a fortnight", "over 2 weeks"),
        ("within half an hour", "within 30 minutes"),
        ("from £12 500 to 40\u202f000", "from £12,500 to 40,000"),
        ("2½ or two and a half or ¾", "2.5 or 2.5 or 0.75"),
        ("under .25", "under 0.25"),
        ("between 60 per cent and 65 per cent", "60% to 65%"),
        ("65−74", "65 to 74"),
        ("from the 1st of March 2024 to April 30th, 2024", "from 2024-03-01 to 2024-04-30"),
        ("from 01/03/2024 to 30/04/2024", "from 2024-03-01 to 2024-04-30"),
        ("from 3/1/2024 to 4/30/2024", "from 2024-03-01 to 2024-04-30"),
        ("on 01.03.2024", "on 2024-03-01 or 2024-01-03"),
    ],
)
def test_an_amount_reads_the_same_however_it_is_written(text, plain):
    assert figures(text) == figures(plain) != []


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a T-score of -2.5 or −1, or below minus 3", [Fraction(-5, 2), -1, -3]),
        ("between −20 and −15", [-20, -15]),
        ("140 - 40, 140 minus 40, 140 -40 or x−40", [140, 40] * 3 + [40]),
        ("100 200", [100, 200]),
    ],
)
def test_a_sign_or_a_space_is_read_for_what_it_means(text, values):
    assert [value for value, *_ in figures(text)] == values


@pytest.mark.parametrize(
    "hours",
    ["9 to 5.30 pm", "9am-5:30pm", "9 a.m. to 5.30 p.m.", "09:00–17:30", "9:00 to 17:30", "between 9 am and 17:30"],
)
def test_times_of_day_read_the_same_on_either_clock(hours):
    assert figures(f"Open {hours} each day.") == [(9, "oclock", -1), (Fraction(35, 2), "oclock", 1)]


@pytest.mark.parametrize(
    ("text", "values"),
    [("12 am", [0]), ("12 noon", [12]), ("2-4pm", [14, 16]), ("diluted 1:10", [1, 10]), ("a 10 amp fuse", [10])],
)
def test_only_a_time_of_day_is_read_as_one(text, values):
    assert [value for value, *_ in figures(text)] == values


@pytest.mark.parametrize(
    ("name", "spec", "source", "marks"),
    [
        ("weight", whole(0, 50_000, "unit: g"), "Charge over 2.5 kg.", [2500]),
        ("height", "type: number, min: 0, max: 3, unit: m", "Refuse under 120 cm.", [Fraction(6, 5)]),
        ("delay_minutes", whole(0, 3000), "Pay for a delay of over 2 hours.", [120]),
        ("notice", whole(0, 500, "unit: hours"), "Give at least 3 days' notice.", [72]),
        ("spend_pence", whole(0, 10**6), "It is free over £40.50.", [4050]),
        ("hours_per_week", whole(0, 80), "They work at least 16 hours.", [16]),
        ("pay_per_week", whole(0, 900), "Their pay is over £120.", [120]),
        ("weight", "type: number, min: 0, max: 200, unit: kg", "Give by weight at most 40 mg.", []),
        ("start_hour", whole(0, 23), "Charge from 7 pm.", [19]),
        ("start", whole(0, 1439), "Charge from 17:30.", [1050]),
        ("start", whole(0, 2359), "Charge from 5.30 pm.", [1730]),
        ("age", whole(0, 120), "Charge any age from 17:30.", []),
        ("nights", whole(0, 60), "Charge for nights around 29 February.", []),
        ("t_score", whole(-6, 6), "Treat at a T-score of −2 or below.", [-2]),
    ],
)
def test_a_figure_is_put_in_the_unit_of_its_input(name, spec, source, marks):
    assert scale_for(name, spec, source).marks == marks


@pytest.mark.parametrize(
    ("name", "spec", "source", "values"),
    [
        ("ckd_stage", whole(1, 5), "Refer at stages 3b, 4 or 5.", [3, 4, 5]),
        ("nyhaClass", whole(1, 4), "Refer in class III–IV.", [3, 4]),
        ("grade", "type: integer", "Pay above grade 6 and below grade two.", [7, 1]),
        ("floor_number", whole(0, 20), "Charge on the 4th and ninth floors.", [4, 9]),
        ("quarter", whole(1, 4), "Charge in the third quarter and in Q1.", [3, 1]),
        ("month", whole(1, 12), "They may charge in May and August, from 1 April 2024.", [5, 8]),
        ("month", whole(0, 11), "Charge in August.", [7]),
        ("month", whole(1, 12, "meaning: 1 is January"), "They may charge.", []),
        ("day_of_week", whole(0, 6, "meaning: 0 is Sunday"), "Charge on Fridays.", [5]),
        ("day_of_week", whole(0, 6, "meaning: Monday = 0"), "Charge on Fridays.", [4]),
        ("weekday", whole(0, 6), "Charge on Fridays.", [4, 5]),
        ("zone", whole(1, 6), "See part 3 for zone 9.", []),
        ("pain_score", whole(0, 10), "Score 2 points for pain.", []),
        ("nights", whole(1, 20), "The first night is free.", []),
    ],
)
def test_a_whole_number_that_serves_as_a_name_is_found(name, spec, source, values):
    assert list(scale_for(name, spec, source).numbered) == values


@pytest.mark.parametrize(
    "table",
    [
        "| Pulse | Breaths | Band |\n|---|---|---|\n| over 45 | over 25 | red |",
        "| Sign | Band |\n|---|---|\n| Pulse, taken at rest in a chair | over 45 |\n| Breaths, likewise | over 25 |",
    ],
)
def test_a_cell_belongs_to_the_input_that_heads_its_column_or_row(table):
    inputs = f"inputs: {{pulse: {{{whole(0, 200)}}}, breaths: {{{whole(0, 60)}}}}}\noutputs: {{due: {{type: boolean}}}}"
    scales = clues_of(oracle_of("sources: {rule: rule.md}\n" + inputs, rule_md=table)).scales.values()
    assert [scale.cuts for scale in scales] == [{45: 1}, {25: 1}]


def test_a_negative_figure_that_the_code_has_is_not_lacking():
    contract = (
        f"sources: {{rule: rule.md}}\ninputs: {{cold: {{{whole(-40, 40)}}}}}\noutputs: {{due: {{type: boolean}}}}"
    )
    oracle = oracle_of(contract, rule_md="Pay for cold below -5, and again for cold below -20.")
    [scale] = clues_of(oracle, [mentions_in_code({"rule.py": "cold < -5"})]).scales.values()
    assert list(scale.lacking) == [-20]


def test_a_month_that_is_part_of_a_date_is_not_named():
    clues = clues_for("day", "type: date", "From 6 April, July 4 or June 2024, they may charge in March.")
    assert clues.calendar.months == [3]


def test_the_working_week_singles_out_no_day():
    source = "Count Monday to Friday, but not Wednesdays. A Sunday moves to the next Monday."
    assert clues_for("day", "type: date", source).calendar.weekdays == [2]


@pytest.mark.parametrize(
    ("name", "spec", "clause", "coded", "exposes"),
    [
        ("zone", whole(1, 9), "in zones 2 and 6", "zone == 2", lambda zone: zone == 6),
        ("stage", whole(1, 5), "at stage III", "False", lambda stage: stage == 3),
        ("month", whole(1, 12), "in April, August and December", "month in (8, 12)", lambda month: month == 4),
        ("day", "type: date", "for a day in March or November", "day.month == 3", lambda day: day.month == 11),
        ("day", "type: date", "on a Tuesday or Friday", "day.weekday() == 4", lambda day: day.weekday() == 1),
        ("day", "type: date", "on Christmas Day", "False", lambda day: day.replace(2000) == date(2000, 12, 25)),
        ("day", "type: date", "on the first day of a month", "False", lambda day: day.day == 1),
        ("code", CODE, "for codes C50 to C58", "code.startswith('C5')", lambda code: code == "C59"),
        ("cold", whole(-40, 50), "for cold of -15 to -12", "False", lambda cold: -15 <= cold <= -12),
        ("time", CLOCK_TEXT, "from 9.30 pm", "time >= '21:00'", lambda time: "21:00" <= time < "21:30"),
        ("hour", whole(0, 23), "from 2 pm to 3 pm", "False", lambda hour: hour in (14, 15)),
        ("spend_pence", whole(0, 10**6), "for a spend of £41 to £75", "False", lambda spend: 4100 <= spend <= 7500),
        ("sales", whole(0, 10**8), "for sales of £2 to £3 million", "False", lambda sales: 2e6 <= sales <= 3e6),
    ],
)
def test_a_clause_that_the_code_lacks_is_exposed_early(tmp_path, name, spec, clause, coded, exposes):
    contract = (
        f"inputs: {{age: {{{whole(0, 110)}}}, member: {{type: boolean}}, {name}: {{{spec}}}}}\n"
        "outputs: {fee: {type: integer}}"
    )
    source = f"The fee is £60. Members pay £5 less. From age 65 it is £10 less. £25 is added {clause}."
    code = f"def rule(age, member, {name}):\n    return 60 - 5 * member - 10 * (age >= 65) + 25 * ({coded})\n"
    assert any(exposes(case[name]) for case in suggested(tmp_path, contract, source, code, 4))


WORDS = (
    "£;2;0;٣;12;1,500;2.5;9:00;24:00;1 april 2024;2024-04-01; ; ; ;-; to ; and ;between ;million;hundred;half a;k;m;pm"
    "; am;noon;oclock;kg;hours;stage ;iii;may;monday;above ;first ;−;½;.;/;31/02/2024;th; | ;\n\n; and a half; 000"
)


@given(st.lists(st.sampled_from(WORDS.split(";")), min_size=1, max_size=12).map("".join))
def test_whatever_is_read_fits_its_input(text):
    for name, spec in [("stage", whole(1, 5)), ("start_hour", whole(0, 23)), ("weight", whole(0, 9000, "unit: g"))]:
        scale = scale_for(name, spec, f"Charge {text}.")
        assert all(map(scale.fits, scale.marks))
