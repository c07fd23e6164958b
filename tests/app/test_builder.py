import re
from html import unescape
from random import Random
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.html import escape

from oracle_review.records.building.listings import MAX_ENTRIES
from oracle_review.records.building.values import options as picks
from oracle_review.records.contract_form import ContractForm
from oracle_review.records.reading import Context
from oracle_review.records.record_forms import FORMS
from rules.contract.fields import Field
from rules.errors import InputError
from rules.oracle.contract import read_contract
from rules.oracle.record_reader import read_record
from rules.oracle.structured_text import read_yaml
from tests.support.building import RULEBOOK, Expressions
from tests.support.forms import fields_of, resubmit
from tests.support.places import EVERY_FEATURE
from tests.support.team import Team, browser_of

CONTRACT = RULEBOOK.contract
COMMON = {"basis": "stated", "origin_kind": "import"}


def stored(kind, **claim):
    return read_record({"id": "r", "kind": kind} | claim, CONTRACT).to_data(CONTRACT)


def query(fields):
    data = QueryDict(mutable=True)
    for name, value in fields.items():
        data.setlist(name, value if isinstance(value, list) else [value])
    return data


def form_of(kind, fields=None, start=None, files=None):
    data = None if fields is None else query(COMMON | fields)
    context = Context(RULEBOOK, None, SimpleNamespace(sources={}), frozenset())
    return FORMS[kind](data, files, context=context, start=start or {})


def page_of(form):
    return render_to_string("records/forms/built.html", {"form": form})


def saved(kind, fields, start=None):
    form = form_of(kind, fields, start)
    assert form.is_valid(), form.errors
    RULEBOOK.examine(record := read_record(form.record_data() | {"id": "r"}, CONTRACT))
    return record.to_data(CONTRACT)


def opened(data):
    fields = fields_of(page_of(form_of(data["kind"], start=data)))
    return fields | ({"name": data["name"].replace("_", " ")} if "name" in data else {})


def is_in_rows(fields):
    return not fields.keys() & {"when", "then", "covers", "means"} and "@typed" not in fields.values()


def random_record(seed):
    writer = Expressions(seed)
    if seed % 3 == 0:
        return stored("unspecified", covers=writer.condition(3))
    if seed % 3 == 1:
        return stored("definition", name="some_Term", means=writer.number(3))
    then = f"after.amount <= before.amount + {writer.number(1)}"
    return stored("relation", when=writer.condition(1), change={"rent": writer.number(2)}, then=then)


def test_opening_redrawing_and_saving_changes_no_expression():
    in_rows = 0
    for seed in range(90):
        data = random_record(seed)
        fields = opened(data)
        redrawn = fields | fields_of(page_of(form_of(data["kind"], fields | {"redraw": ""}, data)))
        assert saved(data["kind"], redrawn, data) == data, seed
        in_rows += is_in_rows(fields)
    assert 54 < in_rows < 90


RELATIONS = """
- {set: {resident: true, members: [{born: 2000-01-01, income: 1, disabled: no}]}, then: after.eligible == before.eligible}
- {change: {rent: rooms, rooms: rent}, then: after.amount == before.amount * 2}
- {vary: {rise: {type: integer, min: 1, max: 3}}, change: {rooms: rooms + rise}, then: after.amount == before.amount - rise}
- {vary: {r: {type: choice, choices: [north]}, s: {type: integer}}, change: {region: r, rooms: rooms - s}, then: after.due >= before.due}
- {vary: {b: {type: integer, min: 1, max: 3}, a: {type: date}}, change: {rooms: rooms + b, claimed: a}, then: after.eligible}
- {edit: {do: add, list: members, where: item.income == 0}, then: after.amount >= before.amount + item.income}
- {edit: {do: remove, list: scores}, then: not after.eligible or before.eligible}
- {edit: {do: reorder, list: members}, then: after.amount == before.amount}
- {edit: {do: change_one, list: scores, where: item > 1, to: item * 2}, then: after.amount != before.amount}
- {edit: {do: change_each, list: members, to: {income: item.income + 1, disabled: "true"}}, then: after.large_home}
- {edit: {do: shift_dates, by: "-4", unit: years}, then: after.amount == before.amount}
"""  # noqa: E501


@pytest.mark.parametrize("claim", read_yaml(RELATIONS))
def test_every_kind_of_change_opens_in_rows_and_is_saved_unchanged(claim):
    fields = opened(data := stored("relation", **claim))
    assert is_in_rows(fields)
    assert saved("relation", fields, data) == data


@pytest.mark.parametrize(
    "claim",
    [
        {"set": {f"C{number}": f'Label, "{number}"' for number in range(3000)}},
        {"set": {"code": "", " a": "two\nlines", "b,c": ""}},
        {"set": {f"C{number}": "" for number in range(MAX_ENTRIES + 1)}},
        {"table": {"a b": "1.125", "2": "unknown"}, "of": {"type": "number", "unit": "g", "may_be_unknown": True}},
        {"table": {str(number): f"{number}.125" for number in range(40)}},
        {"table": {str(number): "true" for number in range(40)}},
        {"table": {"a": ["1", "2"]}, "of": {"type": "list", "of": {"type": "integer"}}},
        {"means": "add_days(claimed, 30)"},
        {"means": "lower(code)"},
    ],
)
def test_a_definition_is_saved_unchanged(claim):
    data = stored("definition", name="kept", **claim)
    assert saved("definition", opened(data), data) == data


def row(name, what, verb, **rest):
    return {name: what, f"{name}-verb": verb} | {f"{name}-{key.replace('_', '-')}": text for key, text in rest.items()}


def test_a_users_text_cannot_become_part_of_an_expression():
    typed = 'x" or resident or code == "'
    data = saved("unspecified", row("covers-is-0", "code", "==", to_text=typed))
    assert read_record(data, CONTRACT).covers.right.value == typed


def test_any_amount_in_a_range_becomes_something_that_varies():
    change = row("step-0", "rent", "any+", from_number="0.01", to_number="1,250.50")
    data = saved("relation", change | row("then-is-0", "~amount", "no-fall"))
    varied = {"name": "rise_in_rent", "type": "number", "unit": "EUR", "min": "0.01", "max": "1250.5", "places": 2}
    assert (data["vary"], data["change"]) == ([varied], {"rent": "rent + rise_in_rent"})
    assert data["then"] == "after.amount >= before.amount"


@pytest.mark.parametrize(
    ("kind", "fields", "box", "message"),
    [
        ("unspecified", {}, "covers-clause", "this is needed"),
        ("unspecified", row("covers-is-0", "rent", ""), "covers-is-0-verb", "choose one"),
        ("unspecified", row("covers-is-0", "region", "<"), "covers-is-0-verb", "choose one"),
        ("unspecified", row("covers-is-0", "rent", "<", to_number="1,250"), "covers-is-0-to-number", "could be"),
        ("unspecified", row("covers-is-0", "rent", "<", to="claimed", to_number="1"), "covers-is-0-to", "choose one"),
        ("question", row("covers-is-0", "gone", "yes") | {"asks": "?"}, "covers-is-0", "choose again"),
        ("unspecified", row("covers-is-0", "members", "@some"), "covers-is-0-where", "add a condition"),
        ("relation", {"change-resident": "1"}, "step-0-to-typed", "gives a number"),
        ("relation", {"vary": "[", "change-rooms": "1"}, "vary", "not valid YAML"),
        ("relation", row("step-0", "rooms", "any+", from_number="5", to_number="2"), "step-0-to-number", "below"),
        ("definition", {"what": "set", "codes": "A1\nB1, B2"}, "codes", "line 2: is “B1, B2” one entry or several"),
        ("definition", {"what": "set", "codes": "A\tone\nA\ttwo"}, "codes", "listed above"),
        ("definition", {"what": "table", "entry-0-key": "a"}, "entry-0-value", "give its value"),
        ("definition", {"what": "table", "entries": "a\tten"}, "entries", "expected a number"),
    ],
)
def test_an_unfinished_or_wrong_row_is_never_saved_and_is_marked_at_its_box(kind, fields, box, message):
    form = form_of(kind, fields | {"name": "t"})
    assert form.is_valid()
    with pytest.raises(InputError):
        form.record_data()
    assert message in page_of(form).partition(f'id="notes_{box}"')[2].partition("</div>")[0]


def test_an_engineer_switches_to_typing_and_back_and_sees_errors_before_saving():
    rows = row("covers-is-0", "rooms", ">", to_number="3")
    assert fields_of(page_of(form_of("unspecified", rows | {"redraw": "type:covers"})))["covers"] == "rooms > 3"
    assert "did you mean “rooms”" in page_of(form_of("unspecified", {"covers": "roms > 3", "redraw": ""}))
    back = fields_of(page_of(form_of("unspecified", {"covers": "rooms > 4", "redraw": "build:covers"})))
    assert is_in_rows(back)
    assert saved("unspecified", back)["covers"] == "rooms > 4"


def test_an_amount_can_be_typed_from_the_start():
    fields = fields_of(page_of(form_of("definition", {"what": "amount", "redraw": ""})))
    assert fields_of(page_of(form_of("definition", fields | {"redraw": "type:means"})))["means"] == ""


def test_switching_never_drops_an_unfinished_row_or_text_that_rows_cannot_say():
    unfinished = page_of(form_of("unspecified", row("covers-is-0", "rooms", ">") | {"redraw": "type:covers"}))
    assert fields_of(unfinished)["covers-is-0"] == "rooms"
    assert fields_of(page_of(form_of("unspecified", {"covers": "1 +", "redraw": "build:covers"})))["covers"] == "1 +"


def test_a_script_may_post_a_relation_as_expressions():
    fields = {"set-resident": "true", "change-rent": "rent + s", "vary": "s: {type: integer}", "then": "after.eligible"}
    edit = {"edit-do": "change_each", "edit-list": "members", "edit-to": "income: item.income + 1"}
    assert saved("relation", fields | edit) == stored(
        "relation",
        set={"resident": True},
        change={"rent": "rent + s"},
        vary={"s": {"type": "integer"}},
        edit={"do": "change_each", "list": "members", "to": {"income": "item.income + 1"}},
        then="after.eligible",
    )


@pytest.mark.parametrize(
    "content",
    [b"Diabetes codes\n\nNo;ICD code;Term\n1;E10;Type 1\n2;E11;Type 2, late\n", b'E10,Type 1\nE11,"Type 2, late"\n'],
)
def test_codes_from_a_file_go_into_the_form_and_the_name_is_made_from_its_label(content):
    fields = {"what": "set", "name": "Diabetes (ICD-10)"}
    page = page_of(
        form_of("definition", fields | {"redraw": ""}, files={"codes-file": SimpleUploadedFile("c.csv", content)})
    )
    data = saved("definition", fields | fields_of(page))
    assert (data["name"], data["set"]) == ("diabetes_icd_10", {"E10": "Type 1", "E11": "Type 2, late"})


TYPED = ["1", "2", "2.5", "2026-03-31", "x", "", "1,250", "f(", "f(1)", "min()", "a.b.c", "rooms > 1", "a\tb", '"', "²"]


def wander(random, page):
    """What is posted after someone picks and types at random, and perhaps presses a button."""
    fields = fields_of(page)
    for name, options in re.findall(r'<select[^>]* name="([^"]+)"(.*?)</select>', page, re.DOTALL):
        if not fields[name] or random.random() < 0.05:
            fields[name] = unescape(random.choice(re.findall('<option value="([^"]*)"', options)))
    for name in re.findall(r'<(?:input type="(?:text|date)"|textarea)[^>]* name="([^"]+)"', page):
        if random.random() < 0.2 or not "".join(fields[name]):
            fields[name] = random.choice(TYPED[:2] if "-number" in name and random.random() < 0.9 else TYPED)
    for name, value in re.findall(r'<input type="(?:radio|checkbox)"[^>]* name="([^"]+)" value="([^"]*)"', page):
        fields |= {name: unescape(value)} if random.random() < 0.15 else {}
    buttons = re.findall(r'<button[^>]* name="([^"]+)" value="([^"]*)"', page)
    return fields, dict([random.choice(buttons)] if buttons and random.random() < 0.4 else [("redraw", "")])


def test_whatever_is_picked_the_form_comes_back_and_what_it_saves_opens_again():
    kept = 0
    for seed in range(60):
        random, kind = Random(seed), ["assertion", "relation", "definition", "unspecified"][seed % 4]
        page = page_of(form_of(kind))
        for _ in range(8):
            fields, pressed = wander(random, page)
            page = page_of(form_of(kind, fields | pressed))
            try:
                data = saved(kind, fields | {"name": "a term"})
            except InputError:
                continue
            assert saved(kind, opened(data), data) == data, seed
            kept += 1
    assert kept > 40


def contract_form(fields=None, start=None):
    return ContractForm(fields and query(fields), start=start or {}, after=None, sources={}, terms={})


def test_a_contract_with_every_option_is_saved_unchanged_and_can_be_reordered():
    data = read_contract(
        read_yaml("""
        inputs:
          a: {type: choice, choices: ['"q"', "two\\nlines", plain], unit: kinds, label: "A\\nB"}
          b: {type: text, pattern: " [a-z]+", cites: [{source: s, quote: one}, {source: s, quote: two, after: x}]}
          c: {type: list, min_length: 1, max_length: 3, of: {type: list, label: W, of: {type: date, min: 2000-01-01}}}
        outputs:
          d: {type: number, places: 0, min: 0, relative_tolerance: 0.015}
          e: {type: group, optional: true, fields: {f: {type: number, tolerance: 0.125, optional: true}}}
        accepts: len(c) > 1
        """)
    ).to_data()
    fields = fields_of(page_of(contract_form(start=data)))
    assert contract_form(fields).contract().to_data() == data
    moved = fields_of(page_of(contract_form(fields | {"redraw": "up:inputs-2"})))
    assert list(contract_form(moved).contract().inputs) == ["a", "c", "b"]


@pytest.mark.parametrize("spoilt", ["inputs-0-min", "inputs-1-min"])
def test_a_limit_across_inputs_outlasts_a_slip_in_one_of_them(spoilt):
    number = {"type": "integer"}
    data = read_contract({"inputs": {"a": number, "b": number}, "outputs": {"c": number}, "accepts": "a < b"}).to_data()
    fields = fields_of(page_of(contract_form(start=data))) | {spoilt: "-"}
    for _ in range(2):
        fields = fields_of(page_of(contract_form(fields | {"redraw": ""})))
    assert contract_form(fields | {spoilt: ""}).contract().to_data() == data


def test_names_are_made_from_labels_and_never_clash():
    labels = ["Größe (cm)", "2nd dose", "Class", "体重", "年齢", "Größe, cm"]
    fields = {
        f"inputs-{at}-{key}": text
        for at, label in enumerate(labels)
        for key, text in (("label", label), ("type", "text"))
    }
    contract = contract_form(fields | {"outputs-0-label": "Class", "outputs-0-type": "text"}).contract()
    assert " ".join(contract.fields) == "grosse_cm field_2nd_dose class_field field field_2 grosse_cm_2 class_field_2"


def test_a_redraw_saves_nothing_complains_of_nothing_and_leaves_out_the_source(db):
    team = Team(EVERY_FEATURE)
    client, before = browser_of(team.engineer), team.oracle.records.count()
    for url in [*(team.url("new-record", kind) for kind in FORMS), team.url("edit-contract")]:
        fields = fields_of(client.get(url)) | {"redraw": ""}
        response = client.post(url, fields, headers={"HX-Request": "true"})
        page = response.content.decode()
        assert (response.status_code, page[:5]) == (200, "<form"), url
        assert "errorlist" not in page
        assert "Not saved" not in page
    assert team.oracle.records.count() == before


def test_a_quote_pasted_for_a_field_becomes_its_passage(db):
    team = Team(EVERY_FEATURE)
    client, url = browser_of(team.engineer), team.url("edit-contract")
    assert escape("“Nowhere” is not in rules") in resubmit(client, url, **{"inputs-0-quote": "Nowhere"}).text
    assert resubmit(client, url, **{"inputs-0-quote": "under 18"}).status_code == 302
    assert team.record(":contract").latest.data["inputs"][0]["cites"] == [{"source": "rules", "quote": "under 18"}]


@pytest.mark.parametrize(
    ("choices", "labels"),
    [
        (("intensive_care", "band_2", "E11_9"), ["intensive care", "band 2", "E11_9"]),
        (("a_b", "a b"), ["a_b", "a b"]),
    ],
)
def test_a_choice_is_offered_in_words_unless_two_would_look_alike(choices, labels):
    offered = picks(Field("choice", choices=choices))
    assert offered == [(f'"{choice}"', label) for choice, label in zip(choices, labels, strict=True)]
