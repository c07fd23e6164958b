"""Many mistaken versions in one process give the answers that each would give in its own."""

from random import Random

import pytest

from rules.audit.mistakes.mistake import edited_files
from rules.audit.mistakes.planting import files_of, plant
from rules.audit.mistakes.trying import Variants
from rules.candidates.answers import are_alike, requests_for
from rules.candidates.session import Session
from rules.checking.drawing import Drawer
from tests.support.dmn import contract_of
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import needs_node
from tests.support.planted import BENEFIT, DMN, JAVASCRIPT, POLICY, PYTHON, candidate_of, written

COUNT = contract_of("n: {type: integer, min: 0, max: 9}", "out: {type: integer}")
COUNTS = [f'{{"n":{n}}}' for n in range(10)]


def differing(candidate, words, contract=COUNT, requests=COUNTS):
    """For each of the words, the answers of the first mistake that has them."""
    mistakes = plant(candidate, contract)
    chosen = [next(mistake for mistake in mistakes if each in mistake.description) for each in words]
    with Variants(candidate, contract, chosen) as variants:
        found = variants.differences(requests)
    return [{at: answer.outputs.get("out", answer.kind) for at, answer in each.items()} for each in found]


@pytest.mark.parametrize("files", [PYTHON, pytest.param(JAVASCRIPT, marks=needs_node), DMN])
def test_each_differs_just_where_it_does_as_a_candidate_of_its_own(tmp_path, files):
    contract, candidate = oracle_of(BENEFIT, policy_md=POLICY).contract, candidate_of(tmp_path / "whole", files)
    drawer = Drawer(Random(0), [18, 80, 100, 21000, "A1"])
    requests = requests_for(contract.inputs, [drawer.values(contract.inputs) for _ in range(300)])
    mistakes, texts = plant(candidate, contract), files_of(candidate)
    with Variants(candidate, contract, mistakes) as variants:
        found, usual = variants.differences(requests), variants.original(requests)
    assert variants.load_errors == {}
    showing = [at for at, mistake in enumerate(mistakes) if mistake.edits and found[at]]
    for at in (showing[0], showing[len(showing) // 2], showing[-1]):
        own = texts | edited_files(texts, mistakes[at].edits)
        with Session(candidate_of(tmp_path / str(at), {n: t.decode() for n, t in own.items()}), contract) as session:
            alone = dict(enumerate(session.ask(requests)))
        unlike = {n: answer for n, answer in alone.items() if not are_alike(answer, usual[n], contract.outputs)}
        assert {n: each.outputs for n, each in found[at].items()} == {n: each.outputs for n, each in unlike.items()}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("rule.py:rule", "def rule(n):\n while n > 4:\n  n = n - 1\n return n"),
        pytest.param("rule.js:rule", "exports.rule = (n) => { while (n > 4) n = n - 1; return n; }", marks=needs_node),
    ],
)
def test_a_mistake_that_loops_for_ever_costs_only_itself(tmp_path, name, code):
    looping, sound = differing(candidate_in(tmp_path, code, name), ["is 0 instead of 1", "“over 5”"])
    assert looping == {5: "timeout"}
    assert sound == dict.fromkeys(range(5, 10), 5)


def test_a_mistake_that_ends_the_process_is_traced_to_its_input(tmp_path):
    code = "import os\ndef rule(n):\n if n > 9: os._exit(1)\n return n + 3"
    assert differing(candidate_in(tmp_path, code), ["“over 8”", "is 4 instead of 3"]) == [
        {9: "error"},
        {n: n + 4 for n in range(10)},
    ]


def test_code_that_remembers_or_imports_late_still_shows_its_mistakes(tmp_path):
    written(tmp_path, {"late.py": "import functools\n@functools.cache\ndef bonus(): return 7"})
    candidate = candidate_in(tmp_path, "def rule(n):\n import late\n return late.bonus() + 3")
    assert differing(candidate, ["8 is used instead of 7", "is 4 instead of 3", "6 is used instead of 7"]) == [
        dict.fromkeys(range(10), value) for value in (11, 11, 9)
    ]


@needs_node
def test_a_table_that_javascript_builds_on_first_use_shows_its_mistakes_on_later_inputs(tmp_path):
    written(tmp_path, {"node_modules/base/index.js": "module.exports = 5;", "app/package.json": "{}"})
    code = 'const t = {}; exports.rule = (n) => { if (!t.top) t.top = 7; return n === 9 ? t.top : require("base"); };'
    assert differing(candidate_in(tmp_path, code, "app/rule.js:rule"), ["8 instead of 7"]) == [{9: 8}]


def test_a_version_that_changes_its_input_does_not_change_it_for_the_next(tmp_path):
    contract = contract_of("items: {type: list, of: {type: integer}}", "out: {type: integer}")
    candidate = candidate_in(tmp_path, "def rule(items): return items.pop() * 5")
    found = differing(candidate, ["6 is used", "4 is used"], contract, ['{"items":[1,2,3]}'])
    assert found == [{0: 18}, {0: 12}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_a_file_saved_another_way_is_edited_in_the_right_places(tmp_path, encoding):
    candidate = candidate_in(tmp_path, "")
    code = "# coding: latin-1\n" * (encoding == "latin-1") + 'def rule(n):\n\treturn len("é") + (n > 4)\n'
    candidate.path.write_bytes(code.replace("\n", "\r\n").encode(encoding))
    assert differing(candidate, ["n” 4 itself"]) == [{4: 2}]


def test_a_mistaken_version_cannot_read_what_is_hidden(tmp_path):
    key = written(tmp_path, {"key.txt": "7"}) / "key.txt"
    candidate = candidate_in(tmp_path, f"def rule(n): return int(open('{key}').read()) if n > 9 else n", hidden=(key,))
    assert differing(candidate, ["“over 8”"]) == [{9: "error"}]
