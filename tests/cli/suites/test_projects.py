"""`audit-tests` on projects as people lay them out, and on suites that could mislead it."""

import pytest

from rules.audit.suites.arguments import argument_words
from rules.audit.suites.manifests import mapped
from rules.audit.suites.named_data import MOST_FILES
from rules.audit.suites.questions import questions_in
from rules.audit.suites.suite import read_suite
from rules.contract.fields import Field
from tests.support.places import needs_node
from tests.support.planted import written

AT_17 = "age is tested for “at least 17” instead of “at least 18”"
OWN = "def decide(age):\n    return age >= 18"
CHECK = "def test_it(): assert not decide(17)"
NODE = 'import test from "node:test"; import assert from "node:assert";\n'
NODE_OWN = "export const NO = false; export function decide(age) { return age >= 18; }"


def catchers(data, description=AT_17):
    return next(each["caught_by_tests"] for each in data["mistakes"] if each["description"] == description)


@pytest.mark.parametrize(
    ("files", "options"),
    [
        pytest.param(
            {
                "tests/unit/test_a.py": "from app.models import AGE\ndef test_it(ask): assert not ask(AGE)",
                "tests/conftest.py": "import pytest\nfrom app import decide\n@pytest.fixture\ndef ask(): return decide",
                "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["lib"]\nfilterwarnings = ["error"]',
                "lib/app/__init__.py": "from .ages import decide",
                "lib/app/ages.py": OWN,
                "lib/app/models.py": "AGE = 17",
            },
            {"suite": "work/tests/unit"},
            id="settings-and-fixtures-above",
        ),
        pytest.param(
            {"app/tests/test_a.py": f"from app.ages import decide\n{CHECK}", "app/ages.py": OWN}
            | {"app/__init__.py": "", "app/tests/__init__.py": ""},
            {"suite": "work/app/tests", "trusted": "work/app/ages.py:decide"},
            id="inside-the-package",
        ),
        pytest.param(
            {
                "tests/test_a.py": "from ages import decide\ndef test_it(): decide(50)",
                "tests/test_b.py": f"from src.ages import decide\n{CHECK}",
                "src/ages.py": OWN,
            },
            {},
            id="one-file-by-two-names",
        ),
        pytest.param(
            {
                "tests/test_a.py": "import subprocess, sys\nfrom ages import decide\ndef test_it():\n"
                "    assert subprocess.check_output([sys.executable, 'ages.py']) == b'False\\n'",
                "ages.py": f"{OWN}\nif __name__ == '__main__': print(decide(17))",
            },
            {"trusted": "work/ages.py:decide"},
            id="in-another-process",
        ),
        pytest.param(
            {
                "tests/test_a.py": "from pathlib import Path\nfrom ages import decide\ndef test_it():\n"
                "    for file in (Path(__file__).parents[1] / 'cases').glob('*'): assert not decide(int(file.name))",
                "cases/17": "",
            },
            {},
            id="a-folder-of-cases",
        ),
        pytest.param(
            {
                "tests/test_a.py": "import pytest\nfrom ages import decide\n"
                "@pytest.mark.parametrize('answer', [decide(17)])\ndef test_it(answer): assert not answer"
            },
            {},
            id="names-from-the-code",
        ),
        pytest.param(
            {
                "tests/test_a.py": "def test_it(): pass",
                "tests/conftest.py": "from ages import *\nassert not decide(17)",
            },
            {},
            id="a-check-in-conftest",
        ),
        pytest.param(
            {
                "tests/a.test.js": NODE + 'import { decide, NO } from "ages";\n'
                'test("it", () => assert.strictEqual(decide(17), NO));',
                "package.json": '{"name": "ages", "type": "module", "exports": {"import": "./src/index.js"}}',
                "src/index.js": 'export { decide, NO } from "./ages.js";',
                "src/ages.js": 'import "./index.js";' + NODE_OWN,
            },
            {},
            id="by-the-packages-name",
            marks=needs_node,
        ),
        pytest.param(
            {
                "tests/a.test.js": NODE + 'const { decide } = await import("#src/ages");\n'
                "const answer = decide(17); test(`it gives ${answer}`, () => assert.ok(!answer));",
                "package.json": '{"type": "module", "imports": {"#src/*": "./src/*.js"}}',
                "src/ages.js": NODE_OWN,
            },
            {},
            id="imported-later",
            marks=needs_node,
        ),
        pytest.param(
            {
                "tests/test_a.py": f"from app.ages import is_adult as decide\n{CHECK}",
                "src/app/__init__.py": "import a_framework",
                "src/app/ages.py": "from app.engine import decide\ndef is_adult(age): return decide(age, 18)",
                "src/app/engine.py": "def decide(age, limit): return age >= limit",
                "../conftest.py": "import another_project",
                "../.git/HEAD": "",
            },
            {},
            id="among-code-that-cannot-load",
        ),
        pytest.param(
            {
                "tests/test_a.py": "import ages, known\ndef test_it(): assert ages.decide(17) == known.decide(17)",
                "known.py": OWN,
            },
            {"trusted": "work/known.py:decide", "more": ("--stands-for", "ages")},
            id="compared-with-the-trusted-file",
        ),
    ],
)
def test_a_test_that_would_notice_a_mistake_catches_it(audit, files, options):
    options = dict(options)
    data = audit(files, "--json", *options.pop("more", ()), **options).data
    assert (data["tests"]["failed"], data["unsteady_tests"], data["broken_files"]) == (0, [], [])
    assert len(catchers(data)) == 1


def test_a_test_that_needs_a_failing_one_or_fails_under_a_new_name_catches_nothing(audit):
    code = """
        import pytest, time
        from ages import decide
        seen = []

        def test_first():
            seen.append(decide(17))
            assert decide(-1) is None

        def test_second():
            assert seen

        @pytest.mark.parametrize("moment", [time.time_ns()])
        def test_third(moment):
            assert decide(5)
    """
    data = audit({"tests/test_a.py": code}, "--json").data
    assert data["tests"] == {"passed": 1, "failed": 2, "skipped": 0}
    assert [each["caught_by_tests"] for each in data["mistakes"]] == [[], [], []]


def test_files_that_cannot_load_neither_catch_nor_hide_a_mistake(audit):
    files = {f"tests/test_{number}.py": "assert False" for number in range(10)}
    files["tests/test_late.py"] = "from ages import decide\nassert decide(17)\ndef test_fails(): assert False"
    data = audit(files | {"tests/test_z.py": f"from ages import decide\n{CHECK}"}, "--json").data
    assert (data["verdict"], catchers(data)) == ("incomplete", ["test_z.py::test_it"])


def test_drawn_examples_follow_the_seed(audit):
    code = """
        import random
        from hypothesis import Phase, given, settings, strategies
        from ages import decide

        @settings(phases=[Phase.generate])
        @given(strategies.integers(30, 10**9))
        def test_it(age):
            assert decide(age) and age == 30, (age, random.random())
    """
    first, second = (audit({"tests/test_a.py": code}, "--json").data["failing_tests"] for _ in range(2))
    assert first == second != []


def test_a_question_has_the_input_in_words_and_no_answer_and_a_missing_fixture_raises_none(audit):
    code = """
        import pytest
        from ages import TooYoung, decide

        @pytest.mark.parametrize("age", [-1], ids=["p0"])
        def test_tests_for_sense(age):
            with pytest.raises(TooYoung):
                decide(age)

        def test_mocked(absent):
            pass

        @pytest.mark.xfail(strict=True)
        def test_known_bug():
            assert decide(18)
    """
    data = audit({"tests/test_a.py": code, "ages.py": f"class TooYoung(Exception): pass\n{OWN}"}, "--json").data
    assert data["tests"] == {"passed": 0, "failed": 2, "skipped": 1}
    assert [note.rpartition(": ")[2] for note in data["notes"]] == ["test_a.py::test_known_bug.", "TooYoung."]
    [question] = questions_in(data)
    assert question.asks == (
        "What must a program do here? Age: -1. The test “tests for sense”, which came with the code, expects an error, "
        "unlike the trusted implementation. This is the last input that it tried."
    )


def test_a_question_keeps_its_id_and_its_tests_words_but_not_the_trusted_answer():
    failure = {"test": "a.test.js > tests that 2.0.0 > v1.0.0", "message": "-17 !== 1"}
    [question] = questions_in({"failing_tests": [failure]})
    assert question.id == "test-s-that-2-0-0-v1-0-0-bc17a5"
    assert "“tests that 2.0.0 > v1.0.0”" in question.asks
    assert "-17" not in question.asks + question.because


@pytest.mark.parametrize(
    "files",
    [
        {
            "tests/test_a.py": "from ages import decide, NO\ndef test_it(): assert decide(17) == NO",
            "ages.py": f"NO = False\n{OWN}",
            "late.py": "def decide(age): return age >= 19",
            "early.py": "def decide(age): return age >= 17",
            "whole.py": "def decide(person): return person['age'] >= 19",
        },
        pytest.param(
            {
                "tests/a.test.mjs": NODE + 'import { decide, NO } from "../ages.mjs";\n'
                'test("it", () => assert.strictEqual(decide(17), NO));',
                "ages.mjs": NODE_OWN,
                "late.mjs": "export const decide = (age) => age >= 19;",
                "early.mjs": "export const decide = (age) => age >= 17;",
                "whole.mjs": "export const decide = (person) => person.age >= 19;",
            },
            marks=needs_node,
        ),
    ],
    ids=["pytest", "node"],
)
def test_another_candidate_is_caught_only_by_what_it_answers(audit, tmp_path, files):
    _, own, *others = files
    lines = [
        f"  - {{name: {file.split('.')[0]}, description: x, cites: [{{source: law, quote: adult}}], "
        f"candidate: '{file}:decide'}}"
        for file in others
    ]
    files = files | {"named.yaml": "\n".join(["mistakes:", *lines])}
    data = audit(files, "--mistakes", tmp_path / "work/named.yaml", "--json", trusted=f"work/{own}:decide").data
    caught = {each["name"]: bool(each["caught_by_tests"]) for each in data["mistakes"] if each["name"]}
    assert (caught, [each["name"] for each in data["not_tried"]]) == ({"late": False, "early": True}, ["whole"])


def test_no_oracle_and_nothing_outside_the_project_is_copied_with_named_data(tmp_path):
    files = {
        "work/tests/test_a.py": "NAMES = 'data', 'many', '../../outside.txt', '.env', 'link', 'data/key/answers.csv'",
        "work/.env": "",
    }
    files |= {"work/data/cases.csv": "", "work/data/key/oracle.yaml": "slug: a\ninputs: {}\ncases: answers.csv"}
    files |= {"work/data/key/answers.csv": "", "work/data/hidden.csv": "", "outside.txt": ""}
    work = written(tmp_path, files | {f"work/many/{number}": "" for number in range(MOST_FILES + 1)}) / "work"
    (work / "link").symlink_to(tmp_path / "outside.txt")
    suite = read_suite(work / "tests", "python", (work / "data/hidden.csv",))
    assert (set(suite.files), suite.left_out) == ({work / "tests/test_a.py", work / "data/cases.csv"}, (work / "many",))


@pytest.mark.parametrize("manifest", ["{", "[]", '{"name": "a", "exports": ["./a.js"]}', '{"name": "ab"}', "{}"])
def test_a_manifest_that_maps_nothing_is_left_to_node(tmp_path, manifest):
    (tmp_path / "package.json").write_text(manifest)
    assert [mapped(name, tmp_path / "a.test.js") for name in ("a", "#a")] == [None, None]


def test_arguments_keep_what_is_odd_about_them():
    inputs = {"age": Field("integer", label="Age", unit="years"), "on": Field("date"), "ill": Field("boolean")}
    odd = {"patient": {"age": "18", "on": "soon", "ill": None}}
    assert argument_words(inputs, odd) == [("Age", "the text “18”"), ("On", "soon"), ("Ill", "no value")]
    usual = {"age": {"$float": 17.5}, "on": {"$date": "2025-03-01"}, "ill": True}
    assert argument_words(inputs, usual) == [("Age", "17.5 years"), ("On", "1 March 2025"), ("Ill", "Yes")]


def test_an_argument_that_cannot_be_stored_is_spelt_out():
    tried = [list(pair) for pair in argument_words({}, {"\ud800": "a\0b"})]
    [question] = questions_in({"failing_tests": [{"test": "a.py::test_a", "tried": tried}]})
    assert r"\ud800: the text “a\x00b”" in question.asks
