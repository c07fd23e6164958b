"""The versions of a candidate that put back what a mistake may have taken."""

import pytest

from rules.audit.suggesting import rewriting, weights
from tests.support.suggesting import versions

FRAMES = {
    "rule.py": "def rule(a, b, c):\n    {}\n    return fee\n",
    "rule.js": "exports.rule = (p) => {{ {} return fee; }};",
}
NARROWED = "((a != 'bus') and (a) != \"{}\")"


@pytest.mark.parametrize(
    ("kind", "name", "body", "old", "news"),
    [
        ("refined", "rule.py", "net = a - 5; fee = a * 2", "a * 2", ["net * 2"]),
        ("refined", "rule.py", "kept = [e for e in a if e]; fee = [e for e in a]", "in a]", ["in kept]"]),
        ("refined", "rule.py", "high = a > 5; fee = a * 2", "", []),
        ("refined", "rule.js", "const net = p.a - 5, fee = p.a * p.b;", "p.a * ", ["net * "]),
        ("raw", "rule.py", "net = a - b; fee = 2 * net * c * c.d", "* net", ["* a", "* b"]),
        ("bound", "rule.py", "fee = a; fee = 2", "= 2", ["= min(fee, (2))", "= max(fee, (2))"]),
        ("bound", "rule.js", "let fee = 1; fee = 2;", "= 2", ["= Math.min(fee, (2))", "= Math.max(fee, (2))"]),
        ("bound", "rule.py", "fee = a; fee = 2 * fee", "", []),
        ("added", "rule.py", "fee = a; fee = 600", "= 600", ["= (fee + 600)"]),
        ("added", "rule.py", "fee = 600; fee = 0", "", []),
        ("stepped", "rule.js", "let fee = p.a; fee = 2;", "= 2", ["= Math.min(fee + 1, 2)"]),
        ("stepped", "rule.py", "fee = a; fee = 600", "", []),
        ("signed", "rule.js", "const fee = Math.abs(p.a - p.b);", "Math.abs(p.a - p.b)", ["(p.a - p.b)"]),
        ("greater", "rule.py", "fee = a or b", "a or b", ["max(a, b)"]),
        ("greater", "rule.js", "const fee = p.a ?? p.b;", "p.a ?? p.b", ["Math.max(p.a, p.b)"]),
        ("greater", "rule.py", "fee = a > 1 or b; fee = 1 if a or b else 0", "", []),
        ("sign", "rule.py", "fee = a - b", "a - b", ["abs(a - b)"]),
        ("sign", "rule.py", "fee = max(a - b, 0) - 1", "", []),
        ("sign", "rule.js", "let fee = 9; fee -= p.a;", "p.a", ["Math.min(fee, (p.a))"]),
        ("pool", "rule.py", "fee = max(a, b)", "max(a, b)", ["((a) + (b))"]),
        ("pool", "rule.js", "const fee = p.a + p.b;", "p.a + p.b", ["Math.max(p.a, p.b)"]),
        ("pool", "rule.py", "fee = 6 * any(a)", "any", ["sum"]),
        ("narrowed", "rule.py", "fee = a != 'bus'", "a != 'bus'", [NARROWED.format("ferry"), NARROWED.format("metro")]),
        ("narrowed", "rule.py", "fee = a != 'tram' and a == 'bus'", "", []),
        ("unknown as yes", "rule.js", "const fee = p.b || p.c + p.b;", "p.b ||", ["((p.b) ?? 1000) ||"]),
        ("one side", "rule.py", "fee = max(a, b) + min(c, 5)", "max(a, b)", ["(a)", "(b)"]),
        ("other tally", "rule.py", "a += 1; b += 1; fee = a > 3", "a >", ["b >"]),
        ("also", "rule.py", "if a: fee = 1\n    elif b: fee = 2", "elif", ["if"]),
        ("also", "rule.js", "let fee; if (p.a) fee = 1; else if (p.b) fee = 2;", "else if", ["if"]),
        ("also", "rule.py", "if a: fee = 1\n    else:\n        if b: fee = 2", "", []),
        ("proviso", "rule.py", "old = a > 5; fee = 1 if b else 0", "if b", ["if ((b) and old)"]),
        ("proviso", "rule.js", "const old = p.a > 5, fee = p.b ? 1 : 0;", "p.b", ["((p.b) && old)"]),
    ],
)
def test_each_rewrite_is_made_only_where_it_fits(tmp_path, kind, name, body, old, news):
    code = FRAMES[name].format(body)
    assert versions(tmp_path, code, kind, name=name) == [code.replace(old, new) for new in news]
    assert weights.ALONE[kind] > 0


def test_conditions_are_grouped_in_each_other_way(tmp_path):
    def truths(code):
        exec(code, scope := {})
        return [scope["rule"](row & 4 > 0, row & 2 > 0, row & 1 > 0) for row in range(8)]

    def code(condition):
        return FRAMES["rule.py"].format(f"fee = {condition}")

    found = versions(tmp_path, code("a and b or c"), "grouping")
    assert list(map(truths, found)) == [truths(code("a and (b or c)")), truths(code("b and (a or c)"))]


def test_a_constant_that_the_source_lacks_gives_way_to_a_figure_that_the_code_lacks(tmp_path):
    code = FRAMES["rule.py"].format("fee = min(35 * a, 2500)")
    source = "Each costs 35p, up to £20 in all, for 900 days."
    assert versions(tmp_path, code, "restated", source=source) == [code.replace("2500", "2000")]


def test_rewrites_are_few_however_long_the_code_and_no_kind_is_crowded_out(tmp_path):
    code = FRAMES["rule.py"].format("fee = a - b\n    " * 200 + "fee = max(a, b)")
    found = versions(tmp_path, code, "sign", "pool", "bound", "refined", "raw", "one side")
    assert len(found) == rewriting.MAX_REWRITES and any("(a) + (b)" in each for each in found)


def test_a_very_long_function_is_not_rewritten_but_one_beside_it_is(tmp_path):
    code = "def gap(a, b):\n    return a - b\n" + FRAMES["rule.py"].format("fee = c - b\n    " * 500)
    assert versions(tmp_path, code, "sign") == [code.replace("a - b", "abs(a - b)")]
