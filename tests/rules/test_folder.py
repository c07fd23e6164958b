import copy
import io
import json
import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.audit.rows import is_beyond_reach
from rules.errors import InputError
from rules.oracle import files
from rules.oracle.files import Zip, zipped
from rules.oracle.folder import read_folder
from rules.oracle.opening import open_oracle
from rules.oracle.snapshot import read_snapshot, snapshot_files
from rules.oracle.structured_text import read_yaml
from tests.support.oracles import HEAD, oracle_of
from tests.support.places import COHORT, EVERY_FEATURE

CONTRACT = """\
sources: {s: s.txt}
inputs: {age: {type: integer, min: 0}, member: {type: boolean}}
outputs: {price: {type: integer, max: 10}}
accepts: age < 200
records:
"""
CASE = "{id: c, kind: case, given: {age: 1, member: no}"


def with_records(*records):
    return oracle_of(CONTRACT + "".join(f"  - {record}\n" for record in records), s_txt="Pay now. Pay later.")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (CASE + ", expcet: {price: 1}}", "line 8, record “c”, expcet: there is no such key; did you mean “expect”"),
        ("{id: c, kind: case, given: {age: 1}}", "record “c”, given, member: this input is left out"),
        (CASE + ", expect: {}}", "name at least one output"),
        (CASE + ", expect: {price: 11}}", "expect, price: 11 is above the maximum"),
        (CASE + ", expect: {price: {about: 1}}}", r"\{about, within\}"),
        (CASE + ", expect: {price: {between: [11, 12]}}}", "outside the contract"),
        ("{id: c, kind: case, given: {age: 200, member: no}}", "accepts only inputs where age < 200"),
        ("{id: c, kind: case, like: nobody}", "no typical case"),
        (CASE + ", cites: [{source: s, quote: Pay never}]}", "record “c”, cites: the quote “Pay never” is not in s"),
        (CASE + ", cites: [{source: s, quote: Pay}]}", "record “c”, cites: the quote “Pay” stands 2 times"),
        (CASE + ", cites: [{source: t, quote: Pay}]}", "no source named “t”"),
        (CASE + ", id: d}", "line 8: the key “id” repeats"),
        ("{id: r, kind: relation, then: 'true'}", "needs a change"),
        ("{id: r, kind: relation, set: {age: 1}, then: price > 1}", "before.price or after.price"),
        ("{id: r, kind: relation, change: {age: member}, then: 'true'}", "change, age: .* not a number"),
        ("{id: d, kind: definition, name: d, means: d + 1}", "depends on itself"),
        ("{id: d, kind: definition, name: age, means: '1'}", "already taken"),
        ("{id: r, kind: reference, candidate: a.py}", "name the function too"),
        ("{kind: question, asks: why}", "record 1, id: this is required"),
        ("just text", "record 1: expected keys with values"),
    ],
)
def test_a_malformed_record_is_named_with_its_file_and_line(record, message):
    with pytest.raises(InputError, match=f"^oracle.yaml, .*{message}"):
        with_records(record)


def test_every_problem_is_listed_at_once():
    with pytest.raises(InputError) as raised:
        with_records(
            CASE + ", expect: {price: x}}",
            "{id: a, kind: assertion, then: prize > 1}",
            "{id: a, kind: question, asks: why}",
        )
    assert [problem.place[1] for problem in raised.value.problems] == ["line 8", "line 9", "line 10"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 2\nnew: key", "this is format 2.*upgrade"),
        ("", "expected keys with values"),
        (HEAD + "kind: state\ninputs: {}", "a state oracle has no such key"),
        (HEAD + "inputs:\n\ta: 1", "line 4: .*not tabs"),
        ("format:\xa01\nslug: a", "line 1: .*not a no-break space"),
        ("```yaml\n" + HEAD + "```", "line 1: .*backticks"),
        (HEAD + "inputs: {a: {type: text}}\noutputs: {a: {type: text}}", "line 4, outputs, a: an input already"),
        (HEAD + CONTRACT, "line 3, sources, s, s.txt: the zip holds no s.txt"),
        (HEAD + CONTRACT.replace("s.txt", "../s.txt"), "leads outside the zip"),
        (HEAD + "a: " + "[" * 100, "line 3: this is nested deeper"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases repeat"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_folder_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_folder(Zip(zipped({"oracle.yaml": text.encode()})))


@pytest.mark.parametrize("given", ["{n: many, people: []}", "{n: 1, people: some}", "{n: 1, people: [{}]}"])
def test_a_case_that_must_be_refused_may_hold_what_accepts_cannot_read(given):
    oracle = oracle_of(f"""
        inputs:
          n: {{type: integer}}
          people: {{type: list, of: {{type: group, fields: {{age: {{type: integer}}}}}}}}
        outputs: {{out: {{type: integer}}}}
        accepts: n < 8 and all(each.age > 0 for each in people)
        records: [{{id: a, kind: case, given: {given}, expect: refused, because: So., basis: local}}]
    """)
    [case] = oracle.records
    assert case.refused and not is_beyond_reach(case, oracle.rulebook, oracle.rulebook)


def test_yaml_merges_and_never_builds_objects():
    assert read_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: !!python/name:os.system 3}")["b"] == {"x": "1", "y": "3"}


def zip_with_link(target):
    buffer, link = io.BytesIO(), zipfile.ZipInfo("top/oracle/s.txt")
    link.external_attr = stat.S_IFLNK << 16
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("top/oracle/oracle.yaml", HEAD + CONTRACT)
        archive.writestr("__MACOSX/top/oracle/oracle.yaml", b"\0")
        archive.writestr("top/data/real.txt", "The text.")
        archive.writestr(link, target)
    return Zip(buffer.getvalue())


def test_a_link_is_followed_only_within_its_zip():
    assert read_folder(zip_with_link("../data/real.txt")).sources["s"].text == "The text."
    for outside in (str(COHORT / "protocol.md"), "../../../protocol.md"):
        with pytest.raises(InputError, match="leads outside the zip"):
            read_folder(zip_with_link(outside))


def test_a_zip_that_unpacks_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        Zip(zipped({"oracle.yaml": b" " * 1001}))


def test_a_missing_or_empty_folder_says_so(tmp_path):
    with pytest.raises(InputError, match=r"holds no oracle\.yaml"):
        open_oracle(tmp_path)
    with pytest.raises(InputError, match="no such folder"):
        open_oracle(tmp_path / "absent")


def places_in(data, path=()):
    for key, inner in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*path, key), inner
        yield from places_in(inner, (*path, key))


SOUND = json.loads(json.dumps(read_yaml((EVERY_FEATURE / "oracle.yaml").read_text())))
PLACES = list(places_in(SOUND))
ODD = [None, [], {}, "", "-1", "none", "refused", [[]], {"none": []}]


@settings(max_examples=300)
@given(
    st.sampled_from([path for path, _ in PLACES]),
    st.sampled_from(ODD) | st.sampled_from([value for _, value in PLACES]),
)
def test_any_misplaced_value_gives_a_placed_error_or_an_oracle_that_survives_a_snapshot(path, value):
    data = holder = copy.deepcopy(SOUND)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    try:
        oracle = read_folder(
            Zip(
                zipped(
                    {"oracle.yaml": json.dumps(data).encode(), "rules.md": (EVERY_FEATURE / "rules.md").read_bytes()}
                )
            )
        )
    except InputError as error:
        assert all(problem.place[0] == "oracle.yaml" for problem in error.problems)
    else:
        assert read_snapshot(Zip(zipped(snapshot_files(oracle)))).hash == oracle.hash
