import pytest
from lxml import etree

from rules.oracle.opening import open_oracle
from tests.support.exports import AWKWARD_TEXTS, awkward_oracle, write_oracle
from tests.support.places import ACCEPTANCE, COHORT, EVERY_FEATURE, SHARED, needs_shared

TCK = SHARED / "data" / "dmn-tck"


@pytest.fixture
def there_and_back(command, tmp_path):
    def run(folder, *options):
        result = command("export", folder, "--format", "tck", "--out", tmp_path / "tck", "--draft", "--json", *options)
        file = tmp_path / "tck" / result.data["files"][0]
        assert command("convert", file, "--out", tmp_path / "back", "--json").data["dropped"] == []
        return result.data, file, open_oracle(tmp_path / "back")[0]

    return run


def claims(oracle):
    cases = [record for record in oracle.records if record.kind == "case"]
    return {case.id: (oracle.rulebook.given(case), case.expect) for case in cases}


@needs_shared
@pytest.mark.parametrize("name", ["cohort", "semver", "coma-scale"])
def test_the_cases_are_valid_by_the_schema_and_convert_reads_them_back(there_and_back, name):
    _, file, back = there_and_back(ACCEPTANCE / name)
    etree.XMLSchema(file=TCK / "testCases.xsd").assertValid(etree.parse(file))
    before = claims(open_oracle(ACCEPTANCE / name)[0])
    assert claims(back) == {key: claim for key, claim in before.items() if claim[1]}


@needs_shared
@pytest.mark.parametrize("folder", [EVERY_FEATURE, None], ids=["every-feature", "awkward"])
def test_lists_groups_dates_nulls_and_awkward_text_are_valid_by_the_schema(there_and_back, tmp_path, folder):
    _, file, _ = there_and_back(folder or awkward_oracle(tmp_path / "awkward"))
    etree.XMLSchema(file=TCK / "testCases.xsd").assertValid(etree.parse(file))


@needs_shared
@pytest.mark.parametrize("name", ["0001-input-data-string", "0008-LX-arithmetic", "0109-ruleOrder-hitpolicy"])
def test_converted_tests_are_exported_under_their_models_own_names(there_and_back, command, tmp_path, name):
    command("convert", TCK / name / f"{name}-test-01.xml", "--out", tmp_path / "draft")
    _, file, back = there_and_back(tmp_path / "draft")
    names = [set(etree.parse(path).xpath("//@name")) for path in (file, TCK / name / f"{name}-test-01.xml")]
    assert names[0] == names[1]
    assert claims(back) == claims(open_oracle(tmp_path / "draft")[0])
    assert command("check", tmp_path / "back", TCK / name / f"{name}.dmn", "--draft").status == 0


def test_what_is_left_out_is_named_and_the_rest_cites_its_passage(there_and_back):
    result, file, back = there_and_back(EVERY_FEATURE)
    assert {entry["what"]: entry["records"] for entry in result["left_out"]} == {
        "the part of a case that expects an optional output, which would become required": ["one-child", "not-known"],
        "cases that give “none” where it could not be told from unknown": ["loosely"],
        "cases that expect a refusal": ["negative-income"],
        "assertions": ["the-amount"],
        "relations": ["income-never-helps", "older-rank-is-irrelevant", "four-years-on"],
        "unspecified regions": ["the-very-rich"],
        "open questions": ["twins"],
    }
    assert "Left out: assertions: the-amount" in file.read_text()
    assert "“gets” (rules: Household allowance (fictional), item 1)" in file.read_text()
    assert claims(back)["one-child"][0] == claims(open_oracle(EVERY_FEATURE)[0])["one-child"][0]


def test_text_stays_text_unless_xml_cannot_hold_it(there_and_back, tmp_path):
    result, _, back = there_and_back(awkward_oracle(tmp_path / "awkward"))
    assert [case.given["text"] for case in back.records] == [t for t in AWKWARD_TEXTS if not set(t) & {"\x07", "\x1a"}]
    assert [len(entry["records"]) for entry in result["left_out"]] == [2]


def test_labels_name_the_fields_when_that_is_asked_for(there_and_back):
    labels = {field.label for field in open_oracle(COHORT)[0].contract.inputs.values()} - {""}
    assert labels and labels <= set(etree.parse(there_and_back(COHORT, "--labels")[1]).xpath("//@name"))


def test_an_oracle_with_no_such_case_is_refused(command, tmp_path):
    records = [{"id": "roughly", "kind": "case", "given": {"a": 1}, "expect": {"b": {"between": [1, 2]}}}]
    fields = {"inputs": {"a": {"type": "integer"}}, "outputs": {"b": {"type": "integer"}}}
    folder = write_oracle(tmp_path / "loose", records=records, **fields)
    result = command("export", folder, "--format", "tck", "--out", tmp_path / "out", "--draft")
    assert result.status == 2 and "no case that this format can hold" in result.err and "roughly" in result.err
    assert not (tmp_path / "out").exists()
