import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from oracle_review.records.building.parts import MAX_ROWS
from oracle_review.records.value_fields import ExpectedFields, ValueFields
from oracle_review.web.pages import Form, errors_into
from rules.contract.values import read_values, values_to_data
from rules.errors import InputError
from tests.support.forms import fields_of
from tests.support.oracles import scope_of

SPECS = scope_of("""
    pay: {type: number, unit: EUR, may_be_unknown: true, may_be_none: true}
    note: {type: text, may_be_none: true}
    sure: {type: boolean, may_be_unknown: true}
    home: {type: group, may_be_unknown: true, fields: {state: {type: text}, rows: {type: integer}}}
    members:
      type: list
      may_be_unknown: true
      of: {type: group, fields: {born: {type: date}, visits: {type: list, of: {type: integer, max: 9}}}}
""").inputs


def shown(values, **context):
    return render_to_string("components/values.html", {"values": values} | context)


def posted(fields, kind=ValueFields):
    data = QueryDict(mutable=True)
    for name, value in fields.items():
        data.setlist(name, value if isinstance(value, list) else [value])
    form = Form(data)
    return form, kind(form, "v", SPECS)


def test_nothing_is_preselected_and_an_untouched_list_is_blank():
    page = shown(ValueFields(Form(), "v", SPECS))
    assert "checked" not in page
    assert posted(fields_of(page))[1].read() == {}


@pytest.mark.parametrize(
    "given",
    [
        {"pay": None, "note": {"none": True}, "sure": None, "home": None, "members": None},
        {"pay": "none", "note": "", "sure": False, "members": []},
        {"pay": "1.125", "note": " unknown\n\nnone ", "home": {"state": "NY", "rows": "2"}},
        {"members": [{"born": "2020-02-29", "visits": []}, {"born": "0987-01-01", "visits": ["1", "2"]}]},
        {"pay": "1,250.50", "sure": "perhaps", "home": {}, "members": [{"born": "30 February"}, "nobody"]},
        {"members": [{"born": "2020-01-01", "visits": [1] * (MAX_ROWS + 1)}]},
    ],
    ids=["unknown", "empty", "typed", "nested", "outside the contract", "too long for rows"],
)
def test_what_is_shown_is_read_back(given):
    assert posted(fields_of(shown(ValueFields(Form(), "v", SPECS, given))))[1].read() == given


@pytest.mark.parametrize(
    "expected",
    [{"about": "5", "within": "0.1"}, {"between": ["1", "3"]}, {"one_of": ["1", None]}, {"not": "none"}, "7"],
)
def test_a_looser_expectation_is_read_back(expected):
    page = shown(ExpectedFields(Form(), "v", SPECS, {"pay": expected}))
    assert posted(fields_of(page), ExpectedFields)[1].read() == {"pay": expected}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1,250.50", "1250.5"), ("1.250,50", "1250.5"), ("1 250", "1250"), ("2,5", "2.5"), (" −3 EUR", "-3")],
)
def test_numbers_are_read_as_people_type_them(typed, meant):
    assert values_to_data(SPECS, read_values(SPECS, posted({"v-pay": typed})[1].read())) == {"pay": meant}


def test_a_number_that_could_be_two_is_never_guessed():
    with pytest.raises(InputError, match=r"could be 1250 or 1\.250"):
        posted({"v-pay": "1,250"})[1].read()


def test_an_error_shows_at_the_very_box_though_an_earlier_row_was_removed():
    row = {"v-members-3.born": "2020-01-01", "v-members-3.visits-rows": "0 5"}
    form, values = posted({"v-members-rows": "3", "v-members-3.visits-0": "1", "v-members-3.visits-5": "10"} | row)
    assert form.is_valid()
    with errors_into(form):
        try:
            read_values(SPECS, values.read())
        except InputError as error:
            raise InputError(problem.inside("v") for problem in error.problems) from None
    assert 'id="notes_v-members-3.visits-5"><ul class="errorlist"><li>10 is above the maximum of 9' in shown(values)


def test_rows_are_added_and_removed_and_the_others_keep_their_values():
    fields = {"v-members-rows": "0 1", "v-members-0.born": "2000-01-01", "v-members-1.born": "2001-01-01"}
    added = fields_of(shown(posted(fields | {"add": "v-members"})[1]))
    assert added["v-members-rows"] == ["0 1 2"]
    with pytest.raises(InputError, match="item 3: this is blank"):
        posted(added)[1].read()
    removed = fields_of(shown(posted(fields | {"without": "v-members-0"})[1]))
    assert posted(removed)[1].read() == {"members": [{"born": "2001-01-01"}]}


def test_a_full_list_says_so_and_offers_no_more_rows():
    page = shown(posted({"v-members-rows": " ".join(map(str, range(MAX_ROWS))), "add": "v-members"})[1])
    assert len(fields_of(page)["v-members-rows"][0].split()) == MAX_ROWS
    assert "holds no more rows" in page
    assert 'id="add_v-members"' not in page


def test_a_list_may_be_posted_as_json():
    assert posted({"v-members": '[{"born": "2020-01-01", "visits": [1]}]'})[1].read() == {
        "members": [{"born": "2020-01-01", "visits": ["1"]}]
    }


def test_digits_pick_the_ticks():
    assert 'value="null" data-key="3"' in shown(ValueFields(Form(), "v", SPECS), keys=True)
