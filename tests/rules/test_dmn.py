"""DMN models as candidates: tables, chains, types, and binding to the contract."""

from fractions import Fraction

import pytest

from rules.candidates import dmn_host
from rules.dmn.xml_reading import MAX_BYTES
from rules.errors import InputError
from tests.support.dmn import component, contract_of, decision, hosted, input_data, item, knowledge, model, table
from tests.support.samples.dmn import AGE, CAMUNDA, CHAIN, OVERLAPPING

NUMBER, TEXT = "out: {type: number, may_be_unknown: true}", "out: {type: text, may_be_unknown: true}"
NUMBERS = "out: {type: list, of: {type: number}}"


@pytest.fixture
def load(tmp_path):
    def load(content, inputs=AGE, outputs=NUMBER, chosen=""):
        return hosted(dmn_host, tmp_path / "rule.dmn", content, contract_of(inputs, outputs), chosen)

    return load


def over_age(logic, *others, type_name="", requires=()):
    return model(input_data("Age", "number"), decision("Out", logic, ["Age", *requires], type_name), *others)


def only(logic):
    return model(decision("Out", logic))


@pytest.mark.parametrize(
    ("policy", "results"),
    [
        ("FIRST", [None, 5, 5, 5]),
        ("PRIORITY", [None, 5, 7, 7]),
        ("COLLECT", [(), (5,), (5, 7), (5, 7, 5)]),
        ("RULE ORDER", [(), (5,), (5, 7), (5, 7, 5)]),
        ("OUTPUT ORDER", [(), (5,), (7, 5), (7, 5, 5)]),
        ("COLLECT/SUM", [None, 5, 12, 17]),
        ("COLLECT/MIN", [None, 5, 5, 5]),
        ("COLLECT/MAX", [None, 5, 7, 7]),
        ("COLLECT/COUNT", [0, 1, 2, 3]),
    ],
)
def test_each_hit_policy_with_none_to_three_matches_and_with_a_default(load, policy, results):
    as_list = isinstance(results[0], tuple)
    for defaults, unmatched in (({}, results[0]), ({"fee": "9"}, (9,) if as_list else 9)):
        logic = table(policy, OVERLAPPING, {"fee": "9, 7, 5"}, defaults)
        ask = load(only(logic), outputs=NUMBERS if as_list else NUMBER)
        assert [ask(age=age)["out"] for age in (None, 0, 15, 25, 35)] == [unmatched, unmatched, *results[1:]]


@pytest.mark.parametrize("policy", ["UNIQUE", ""])
def test_a_second_match_in_a_unique_table_is_an_error_that_names_the_rules(load, policy):
    ask = load(only(table(policy, OVERLAPPING)))
    assert ask(age=15) == {"out": 5}
    assert ask(age=25) == "error: decision “Out”: the hit policy is UNIQUE, but several rules match (rules 1, 2)"


def test_rules_of_an_any_table_may_overlap_only_where_they_agree(load):
    ask = load(only(table("ANY", OVERLAPPING.replace("> 20", "> 40"))))
    assert ask(age=35) == {"out": 5}
    assert ask(age=45).endswith("the rules that match differ (rules 1, 2, 3)")


def test_priority_goes_by_each_ranked_column_in_turn_and_by_calculated_outputs(load):
    rules = """
        age => note | band | fee
        -   => "a" | "low" | 1
        > 1 => "b" | if age > 5 then "high" else "low" | 1
        > 2 => "c" | "low" | 2
    """
    logic = table("OUTPUT ORDER", rules, {"band": '"high", "low"', "fee": "> 1, <= 1"})
    fields = "note: {type: text}, band: {type: text}, fee: {type: number}"
    ask = load(only(logic), outputs=f"out: {{type: list, of: {{type: group, fields: {{{fields}}}}}}}")
    assert ["".join(row["note"] for row in ask(age=age)["out"]) for age in (2, 3, 6)] == ["ab", "cab", "bca"]


def test_columns_bind_to_outputs_or_to_a_groups_fields_by_name_or_label(load):
    content = only(table("UNIQUE", 'age => Yes/No | Daily Fee \n >= 18 => "yes" | 2.5'))
    fields = "ok: {type: text, label: Yes/No, may_be_unknown: true}, daily_fee: {type: number, may_be_unknown: true}"
    row = {"ok": "yes", "daily_fee": Fraction(5, 2)}
    apart, together = (
        load(content, outputs=fields),
        load(content, outputs=f"out: {{type: group, may_be_unknown: true, fields: {{{fields}}}}}"),
    )
    assert [apart(age=18), apart(age=1)] == [row, {"ok": None, "daily_fee": None}]
    assert [together(age=18), together(age=1)] == [{"out": row}, {"out": None}]
    with pytest.raises(InputError, match="“Yes/No” is not an output"):
        load(content, outputs="daily_fee: {type: number}")


def test_a_sole_output_is_the_final_decision_or_the_one_chosen(load):
    assert load(CHAIN)(age=5) == {"out": 19}
    assert load(CHAIN, chosen="Base fee")(age=5) == {"out": 10}
    assert load(CHAIN, outputs="total: {type: number}", chosen="Base fee")(age=5) == {"total": 10}
    steps = f"{NUMBER}, base_fee: {{type: number, optional: true}}, other: {{type: text, optional: true}}"
    assert load(CHAIN, outputs=steps)(age=5) == {"out": 19, "base_fee": 10}


def test_a_knowledge_model_is_invoked_and_its_faults_count_only_where_it_is(load):
    fee = knowledge("Fee for", ["age"], table("UNIQUE", OVERLAPPING))
    twice = knowledge("twice", ["an age"], "2 * Fee for(an age)", ["Fee for"])
    ask = load(over_age("if Age < 30 then twice(Age) else 0", fee, twice, requires=["twice"]))
    assert [ask(age=15), ask(age=35)] == [{"out": 10}, {"out": 0}]
    assert ask(age=25).startswith("error: decision “Out”, knowledge model “twice”, knowledge model “Fee for”: the hit")


def test_a_long_repayment_is_right_to_many_places(load):
    ask = load(over_age("1000 / (1 - (1 + 0.123456789 / 12) ** -Age)"))
    assert abs(ask(age=600)["out"] - 1000 / (1 - (1 + Fraction("0.123456789") / 12) ** -600)) < Fraction(1, 10**25)


def test_inputs_outside_the_allowed_values_are_refused(load):
    person = item("tPerson", components=[component("Full age", "number", "[0..120]"), component("Sex", "tSex")])
    types = [item("tSex", "string", '"f", "m"'), person, item("tPeople", "tPerson", collection=True)]
    content = model(*types, input_data("People", "ns:tPeople"), decision("Out", "count(People)", ["People"]))
    ask = load(
        content, "people: {type: list, of: {type: group, fields: {full_age: {type: integer}, sex: {type: text}}}}"
    )
    assert ask(people=[{"full_age": 120, "sex": "f"}, {"full_age": None, "sex": "m"}]) == {"out": 2}
    refusal = "refused: input “People”: the value is not among those allowed "
    assert ask(people=[{"full_age": 121, "sex": "f"}]) == refusal + "([0..120])"
    assert ask(people=[{"full_age": 1, "sex": "x"}]) == refusal + '("f", "m")'
    assert ask(people=[{"full_age": "old", "sex": "f"}]) == "refused: full_age is not of type integer"
    limited = load(only(table("FIRST", OVERLAPPING, {"age": ">= 0"})))
    assert limited(age=-1).startswith("refused: decision “Out”, input column 1")


def test_a_result_outside_its_allowed_values_is_an_error(load):
    ask = load(over_age("Age", item("tSmall", "number", "< 10"), type_name="tSmall"))
    assert [ask(age=9), ask(age=10)] == [
        {"out": 9},
        "error: decision “Out”: the value is not among those allowed (< 10)",
    ]
    ask = load(only(table("FIRST", "age => fee \n > 20 => 1 \n - => age", {"fee": "< 10"})))
    assert [ask(age=9), ask(age=30)] == [{"out": 9}, {"out": 1}]
    assert ask(age=15).startswith("error: decision “Out”")


def test_null_outside_the_contract_still_follows_feel(load):
    ask = load(only(table("FIRST", "age => fee \n > 1 => 1 \n - => 2")), "age: {type: integer}")
    assert [ask(age=5), ask(age=None), ask()] == [{"out": 1}, {"out": 2}, {"out": 2}]


@pytest.mark.parametrize(
    "content",
    [
        CAMUNDA,
        CAMUNDA.replace("if band", "if rider_band"),
        CAMUNDA.replace("https://www.omg.org/spec/DMN/20191111/MODEL/", "http://www.omg.org/spec/DMN/20151101/dmn.xsd"),
        ("\n" + CAMUNDA).replace("\n", "\r\n").encode("utf-8-sig"),
        CAMUNDA.encode("utf-16"),
        CAMUNDA.encode("cp1252"),
    ],
    ids=["by column", "by id", "1.1", "BOM and CRLF", "UTF-16", "Windows-1252"],
)
def test_a_model_as_camunda_saves_it(load, content):
    ask = load(content, "rider_age: {type: integer}", chosen="Fare €")
    assert [ask(rider_age=11), ask(rider_age=12)] == [{"out": 0}, {"out": 3}]


def doubling(step, count, first="Age"):
    chain = [decision(f"d{n + 1}", step.format(f"d{n}"), [f"d{n}"]) for n in range(count)]
    return model(input_data("Age", "number"), decision("d0", first, ["Age"]), *chain)


def test_chained_decisions_cost_their_sum(load):
    assert load(doubling("{0} + {0}", 1200))(age=1) == {"out": 2**1200}
    assert load(doubling("{0} * {0}", 60))(age=3) == {"out": None}


def test_a_table_of_thousands_of_rules(load):
    ask = load(only(table("FIRST", "age => fee\n" + "\n".join(f"<= {n} => {2 * n}" for n in range(2000)))))
    assert [ask(age=age)["out"] for age in (0, 1234, 1999, 2000)] == [0, 2468, 3998, None]


def calling_twice(count):
    name = " ".join(["word"] * 35)
    chain = [knowledge(f"f{n + 1}", [name], f"f{n}({name}) + f{n}({name})", [f"f{n}"]) for n in range(count)]
    return over_age(f"f{count}(Age)", knowledge("f0", [name], name), *chain, requires=[f"f{count}"])


REFUSED = {
    "decision “Out”: a boxed context is beyond": only("<context/>"),
    "decision “Out”: a boxed invocation is beyond": only("<invocation/>"),
    "decision “Out”, rule 2, in “odd(?)”: the function “odd” is beyond": only(
        table("", "age => x \n 1 => 1 \n odd(?) => 2")
    ),
    'rule 1, in “"1"”: it compares a number with a string': only(table("", 'age => x \n "1" => 1')),
    "rule 2: it mixes a number with a string": only(table("", 'age => x \n 1 => 1 \n 2 => "a"')),
    "rule 1: it has 2 input and 1 output entries": only(table("", "age => x \n 1 | 2 => 1")),
    "rule 1: “3” is not among the allowed values (1, 2)": only(table("", "age => x \n 1 => 3", {"x": "1, 2"})),
    "no hit policy “FRIST”; did you mean “FIRST”?": only(table("FRIST", OVERLAPPING)),
    "PRIORITY needs an output column that lists its values": only(table("PRIORITY", OVERLAPPING)),
    "SUM needs the hit policy COLLECT": only(table("FIRST/SUM", OVERLAPPING)),
    "the expression language “groovy” is not supported": only('<literalExpression expressionLanguage="groovy"/>'),
    "importing “other#id_78” is beyond": model(decision("Out", "1", ["x"]), decision("x", "1")).replace("#", "other#"),
    "it depends on itself": model(decision("Out", "b", ["b"]), decision("b", "Out", ["Out"])),
    "the input “Age” is not among its requirements": model(input_data("Age"), decision("Out", "Age")),
    "input “agee”: no input of the contract has this name or label; did you mean “age”?": over_age("1").replace(
        'name="Age"', 'name="agee"'
    ),
    "input “Age”: it is declared as a string, but is a number": over_age("1").replace("number", "string"),
    "the type “time” is not supported": over_age("1", type_name="time"),
    "the type “tLoop” holds itself": over_age("1", item("tLoop", "tLoop"), type_name="tLoop"),
    "output “out”: the model gives a string, but the contract has a number": only('"a"'),
    "choose a decision as in rule.dmn:NAME, from: a, b": model(decision("a", "1"), decision("b", "2")),
    "the model has no decision": model(),
    "is not that of DMN 1.1 to 1.5": model(namespace="https://www.omg.org/spec/DMN/20990101/MODEL/"),
    "this is not a DMN model": "<html/>",
    "line 2: this is not well-formed XML": "<a>\n</b>",
    "a DOCTYPE, with its entities, is not read": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
    "nested deeper than the limit of 40": "<a>" * 100,
    "larger than the limit of 10 MB": " " * (MAX_BYTES + 1),
    "more than the limit of 10,000 strings": doubling("{0} + {0}", 40, '"a"'),
    "past the limit of 15 levels": doubling("[{0}]", 40),
    "past the limit of 300,000 symbols": calling_twice(25),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_run_is_refused_with_its_cause_and_place(load, message):
    with pytest.raises(InputError) as raised:
        load(REFUSED[message])
    assert message in str(raised.value)
