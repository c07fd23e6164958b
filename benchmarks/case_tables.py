"""Folders of many cases, each with a rule, its opposite, and the same cases as a pytest suite and a bare loop."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

_HEAD = """\
format: 1
slug: benchmark
sources: {rules: rules.md}
tables: [{file: cases.csv, because: The rule says so., cites: [{source: rules, quote: A fictional rule.}]}]
"""
_COMMON = {
    "rules.md": "A fictional rule.\n",
    "loop.py": "import rows, rule\nassert all(rule.decide(*row[:-1]) == row[-1] for row in rows.ROWS)\n",
    "test_rule.py": """\
import pytest
from rows import ROWS
from rule import decide

@pytest.mark.parametrize("row", ROWS)
def test_case(row):
    assert decide(*row[:-1]) == row[-1]
""",
}
_ROWS = (
    "import csv\nfrom datetime import date\nROWS = [{} for _, a, b, c, y in list(csv.reader(open('cases.csv')))[1:]]\n"
)


def _screening(count: int) -> Iterator[str]:
    chance = random.Random(0)
    yield "id,age,pack_years,smoker,screen"
    for number in range(count):
        age, smoker = chance.randint(18, 99), chance.random() < 0.5
        yield f"c{number},{age},{number},{smoker},{50 <= age <= 80 and number >= 20 and smoker}"


def _amounts(count: int) -> Iterator[str]:
    chance = random.Random(0)
    yield "id,income,born,status,allowance"
    for number in range(count):
        cents, born = 100 * number + chance.randrange(100), date(1930, 1, 1) + timedelta(chance.randrange(25_000))
        status = chance.choice(["single", "married"])
        due = cents + (50_000 if born.year < 1960 else 0) + (25_000 if status == "married" else 0)
        yield f"c{number},{cents / 100:.2f},{born},{status},{due / 100:.2f}"


SHAPES = {
    "screening": (
        _screening,
        "inputs: {age: {type: integer}, pack_years: {type: integer}, smoker: {type: boolean}}\n"
        "outputs: {screen: {type: boolean}}\n",
        "def decide(age, pack_years, smoker):\n    return 50 <= age <= 80 and pack_years >= 20 and smoker\n"
        "def wrong(age, pack_years, smoker):\n    return not decide(age, pack_years, smoker)\n",
        "(int(a), int(b), c == 'True', y == 'True')",
    ),
    # Nearly every amount and answer is different, so nothing that is read once serves twice.
    "amounts": (
        _amounts,
        "inputs: {income: {type: number, min: 0, places: 2}, born: {type: date},\n"
        "  status: {type: choice, choices: [single, married]}}\n"
        "outputs: {allowance: {type: number, places: 2}}\n",
        "def decide(income, born, status):\n"
        "    return round(income + 500 * (born.year < 1960) + 250 * (status == 'married'), 2)\n"
        "def wrong(income, born, status):\n    return decide(income, born, status) + 1\n",
        "(float(a), date.fromisoformat(b), c, float(y))",
    ),
}


def write_folder(folder: Path, shape: str, count: int) -> Path:
    rows, contract, rule, row = SHAPES[shape]
    own = {"oracle.yaml": _HEAD + contract, "rule.py": rule, "rows.py": _ROWS.format(row)}
    folder.mkdir(parents=True)
    for name, text in (_COMMON | own | {"cases.csv": "\n".join(rows(count))}).items():
        (folder / name).write_text(text)
    return folder
