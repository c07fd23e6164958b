import os

import pytest

from rules.candidates import session
from rules.candidates.candidate import Options, find_candidate
from rules.errors import InputError
from tests.support.oracles import checked, oracle_of, outcomes
from tests.support.places import needs_node
from tests.support.server import is_running, wait_for

DOUBLING = oracle_of("""
    inputs: {n: {type: integer, min: 1, max: 5}}
    outputs: {twice: {type: integer, max: 100}}
    records: [{id: doubles, kind: assertion, then: twice == 2 * n}]
""")


def python(statement):
    return (
        f"import os, signal, sys\ndef rule(n):\n    if n == 3:\n        {statement}\n    return 2 * n",
        "rule.py:rule",
    )


def javascript(statement):
    return f"exports.rule = function (n) {{\n  if (n === 3) {{ {statement} }}\n  return 2 * n;\n}};", "rule.js:rule"


def in_node(*values):
    return pytest.param(*values, marks=needs_node)


@pytest.mark.parametrize(
    ("candidate", "kind", "message"),
    [
        (python("return 7"), "wrong", ""),
        (python("return {}[n]"), "error", "line 4: KeyError"),
        (python("raise ValueError('no')"), "wrong", "refused an input"),
        (python("sys.exit(0)"), "error", "SystemExit"),
        (python("os._exit(4)"), "error", "exited with status 4"),
        (python("os.kill(os.getpid(), signal.SIGSEGV)"), "error", "signal"),
        (python("while True: pass"), "timeout", "within 1 s"),
        (python("bytearray(600 * 2**20)"), "error", "MemoryError"),
        (python("return '6'"), "invalid", "not of type integer"),
        (python("return True"), "invalid", "not of type integer"),
        (python("return 6.5"), "invalid", "decimal places"),
        (python("return None"), "invalid", "may not be unknown"),
        (python("return 101"), "invalid", "above the maximum"),
        (python("return float('nan')"), "invalid", "NaN"),
        (python("return object()"), "invalid", "type object"),
        (python("return {'twice': 6, 'more': 1}"), "invalid", "“more” is not an output"),
        in_node(javascript("return null.x;"), "error", "line 2: TypeError"),
        in_node(javascript("throw new RangeError('no');"), "wrong", "refused an input"),
        in_node(javascript("return exports.rule(n) + 1;"), "error", "Maximum call stack"),
        in_node(javascript("process.exit(0);"), "error", "exited with status 0"),
        in_node(javascript("for (;;);"), "timeout", "within 1 s"),
        in_node(javascript("Buffer.alloc(600 * 2 ** 20, 1);"), "error", ""),
        in_node(javascript("return;"), "invalid", "undefined"),
        in_node(javascript("return { twice: NaN };"), "invalid", "NaN"),
    ],
)
def test_one_bad_input_is_one_finding_and_the_rest_still_run(tmp_path, candidate, kind, message):
    result = checked(tmp_path, DOUBLING, *candidate, timeout=1 if kind == "timeout" else 30, memory_mb=400)
    [finding], [record] = result["findings"], result["records"]
    assert (finding["kind"], finding["given"]) == (kind, {"n": 3})
    assert message in finding["message"]
    assert (record["checked"], record["failed"], result["verdict"]) == (5, 1, "fail")


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("def rule(given): return {'twice': given['n'] * 2}", "rule.py:rule"),
        ("def rule(n, /, unused=0): return n * 2.0", "rule.py:rule"),
        ("async def rule(**inputs): return inputs['n'] * 2", "rule.py:rule"),
        ("import os\nprint('{}')\ndef rule(n): os.write(1, b'x' * 99999); return n * 2", "json.py:rule"),
        in_node("exports.rule = ({ n }) => ({ twice: n * 2 });", "rule.cjs:rule"),
        in_node("module.exports = { by: 2, rule(n) { return n * this.by; } };", "rule.js:rule"),
        in_node("export const rule = async given => BigInt(given.n) * 2n;", "rule.mjs:rule"),
        in_node(
            "module.exports = { rule(/* a, b */ n, unused = [1, ')']) { console.log('{}'); return n * 2; } };",
            "rule.js:rule",
        ),
    ],
)
def test_each_way_of_binding_works_and_printing_is_ignored(tmp_path, code, name):
    assert checked(tmp_path, DOUBLING, code, name)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("code", "name", "message"),
    [
        ("\n\ndef rule(n):\n  return (", "rule.py:rule", "rule.py could not be loaded: line 2: SyntaxError"),
        ("import nowhere", "rule.py:rule", "line 1: ModuleNotFoundError"),
        ("def other(n): pass", "rule.py:rule", "no function named rule; it has: other"),
        ("def rule(n, m): pass", "rule.py:rule", "parameter m is not an input"),
        ("import os; os._exit(0)", "rule.py:rule", "exited with status 0"),
        in_node("let a;\nlet a;", "rule.js:rule", "rule.js could not be loaded: line 2: SyntaxError"),
        in_node("exports.other = () => 1", "rule.js:rule", "it exports: other"),
        in_node("exports.rule = (n, m) => 1", "rule.js:rule", "parameter m is not an input"),
    ],
)
def test_one_that_cannot_be_loaded_fails_and_checks_nothing(tmp_path, code, name, message):
    result = checked(tmp_path, DOUBLING, code, name)
    assert (result["verdict"], outcomes(result)) == ("fail", {"doubles": "unchecked"})
    assert message in result["findings"][0]["message"]


@pytest.mark.parametrize(
    ("statement", "timeout", "asked"), [("while True: pass", 0.5, 3), ("import os; os._exit(1)", 30, 2)]
)
def test_it_gives_up_on_one_that_always_hangs_or_dies(tmp_path, monkeypatch, statement, timeout, asked):
    monkeypatch.setattr(session, "MAX_CRASHES", 2)
    result = checked(tmp_path, DOUBLING, f"def rule(n):\n    {statement}", timeout=timeout)
    assert (result["verdict"], result["records"][0]["checked"]) == ("fail", asked)
    assert f"{5 - asked} inputs were left unchecked" in result["incomplete_because"][0]


TYPES = oracle_of("""
    inputs:
      x: {type: number}
      big: {type: integer}
      day: {type: date}
      one: {type: date, may_be_none: true}
      both: {type: list, of: {type: group, fields: {v: {type: integer, may_be_none: true, may_be_unknown: true}}}}
    outputs: {seen: {type: text}}
    records:
      - id: c
        kind: case
        given: {x: 2, big: 9007199254740993, day: 2020-02-29, one: none, both: [{v: none}, {v: null}]}
        expect: {seen: ""}
""")
_REST = "9007199254740993, datetime.date(2020, 2, 29), None, [{'v': 'none'}, {'v': None}])"


@pytest.mark.parametrize(
    ("code", "name", "seen"),
    [
        ("def rule(x, big, day, one, both): return repr((x, big, day, one, both))", "r.py:rule", f"(2.0, {_REST}"),
        (
            "def rule(x: 'Decimal', big, day, one, both): return repr((x, big, day, one, both))",
            "r.py:rule",
            f"(Decimal('2'), {_REST}",
        ),
        in_node(
            "exports.rule = (day, big, x, one, both) => JSON.stringify([x, typeof big + big, day, one, both])",
            "r.js:rule",
            '[2,"bigint9007199254740993","2020-02-29",null,[{"v":"none"},{"v":null}]]',
        ),
    ],
)
def test_inputs_arrive_in_the_languages_own_types(tmp_path, code, name, seen):
    assert checked(tmp_path, TYPES, code, name)["findings"][0]["actual"] == {"seen": seen}


def test_it_gets_none_of_our_environment_and_a_fixed_time_zone(tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    monkeypatch.setenv("OUR_SECRET", "1")
    code = "import os, time\ndef rule(x): return repr(('OUR_SECRET' in os.environ, time.tzname[0], os.listdir()))"
    assert checked(tmp_path, TYPES, code)["findings"][0]["actual"] == {"seen": "(False, 'UTC', [])"}


@pytest.mark.parametrize("confined", [True, False])
def test_it_is_one_process_and_its_children_end_with_it(tmp_path, confined):
    code = """
        import os, subprocess
        child = subprocess.Popen(["sleep", "30"])
        def rule(x): return f"{os.getpid()} {child.pid}"
    """
    host, child = map(int, checked(tmp_path, TYPES, code, confined=confined)["findings"][0]["actual"]["seen"].split())
    assert host != os.getpid()
    wait_for(lambda: not is_running(host) and not is_running(child), "the processes to end", 10)


@pytest.mark.parametrize(
    ("raised", "refusals", "verdict"),
    [("ValueError", (), "pass"), ("KeyError", (), "fail"), ("KeyError", ("LookupError",), "pass")],
)
def test_only_named_exceptions_are_refusals(tmp_path, raised, refusals, verdict):
    oracle = oracle_of("""
        inputs: {n: {type: integer, min: 1}}
        outputs: {y: {type: integer}}
        records: [{id: c, kind: case, given: {n: -1}, expect: refused}]
    """)
    assert checked(tmp_path, oracle, f"def rule(n): raise {raised}(n)", refusals=refusals)["verdict"] == verdict
    assert checked(tmp_path, oracle, "def rule(n): return 1")["findings"][0]["expected"] == "refused"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent.py:f", "cannot be read"),
        ("rule.js", "name the function"),
        ("rule.rb", "runs only"),
        ("rule.js:f", "need Node.js"),
    ],
)
def test_a_bad_call_names_its_cause(tmp_path, monkeypatch, name, message):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "rule.js").touch()
    with pytest.raises(InputError, match=message):
        find_candidate(name, Options(), tmp_path)
