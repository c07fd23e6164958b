from datetime import date
from fractions import Fraction

import pytest

from rules.checking.constants import constants_in_code, constants_in_prose, mentions_in_code


@pytest.mark.parametrize(
    ("name", "code", "wanted"),
    [
        ("a.py", "x == 12_570 or y < -0.5  # 99 isn't here", [12570, Fraction(-1, 2)]),
        ("a.py", "Decimal('0.35'), date(2024, 2, 29)", [Fraction(35, 100), "0.35", 2024, date(2024, 2, 29), 2, 29]),
        ("a.js", "/* 7 */ new Date(2020, 0, 31) // 8", [2020, date(2020, 1, 31), 0, 31]),
        ("a.js", "n === 9007199254740993n || m > 1e3 || k & 0xff", [9007199254740993, 1000, 255]),
        ("a.sql", "select day < '2021-04-06' -- 5\n, 52 * 7", [date(2021, 4, 6), "2021-04-06", 364, 52, 7]),
        ("a.dmn", '<rule id="r9"><text>[18..65]</text><text>&lt; 3, "GP"</text></rule>', [18, 65, 3, "GP"]),
        ("a.py", "'unclosed 4\n" + "9" * 5000 + " date(2021, 13, 1)", [4, 2021, 13, 1]),
        ("a.py", "", []),
    ],
)
def test_constants_are_read_from_code_without_running_it(name, code, wanted):
    assert constants_in_code({name: code}) == wanted


def test_a_named_constant_is_mentioned_where_it_is_used():
    mentions = mentions_in_code({"a.py": "LIMIT: int = 37\nRATE = 5\ndef f(p):\n    return p['pack_years'] == LIMIT"})
    assert [mention.value for mention in mentions] == [37, 5, "pack_years", 37]
    assert mentions[-1].is_tested and "packyears" in mentions[-1].near


def test_prose_gives_its_dates_and_amounts():
    found = constants_in_prose("From 6 April 2021, or March 3, 2020, the limit is £12,570.50.")
    assert {date(2021, 4, 6), date(2020, 3, 3), Fraction("12570.5")} <= set(found)
