"""Oracles, a source, programs and a spreadsheet in which every text is hostile."""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing

from rules.oracle.files import zipped
from tests.support.hostile import MARKDOWN, line, name, text

UNSEEN = "kestrel"  # In all that gives away the answer of a case which `second` has yet to answer.
HELD_BACK = "zebrafinch"  # In every part of what is held back.
SOURCE, YOUNG, OLD = name("source"), f"The young get {line('young')} in all.", "The old get other advice."
RULES = f"{MARKDOWN}\n{YOUNG}\n\n{OLD}\n\nNothing cites this.\n"
CITE = {"source": SOURCE, "quote": YOUNG}
BANDS = [line("low"), line("high")]
PASSING = f"""
def decide(age, band, remark):
    return {text("advice")!r} if age < 50 else {{(60, {text("remark")!r}): {UNSEEN!r}}}.get((age, remark), "Rest.")
"""
FAILING = f"""
def decide(age, band, remark):
    print({text("printed")!r})
    if age == 20:
        raise ValueError({text("raised") + chr(0) + chr(0xD800)!r})
    return {text("returned")!r}  # {line("code")}
"""


def record(label, kind, quote=YOUNG, source=SOURCE, **claim):
    about = {"because": text("because"), "tags": [text("tag")], "notes": {text("note"): text("noted")}}
    grounds = {"origin": {"kind": "person", "name": text("origin")}, "cites": [{"source": source, "quote": quote}]}
    return {"id": name(label), "kind": kind} | about | grounds | claim


def case(label, age, advice, **more):
    given = {"age": age, "band": BANDS[0], "remark": text("remark")}
    return record(label, "case", given=given, expect={"advice": advice}, story=text("story")) | more


def _folder(head, **files):
    """JSON is YAML too."""
    return zipped({"oracle.yaml": json.dumps({"format": 1} | head).encode()} | files)


def decision_folder():
    words = {"label": text("label"), "meaning": text("meaning"), "unit": text("unit")}
    advice, band = json.dumps(text("advice")), json.dumps(BANDS[0])
    records = [
        case("failed", 10, text("advice")),
        case("crashed", 20, text("advice")),
        case("unseen", 60, UNSEEN, because=UNSEEN, notes={"remark": UNSEEN}),
        record("assertion", "assertion", when=f"age < 18 and band == {band}", then=f"advice == {advice}"),
        record(
            "relation", "relation", when="age < 9", set={"remark": text("set")}, then="after.advice == before.advice"
        ),
        record("codes", "definition", name="codes", set={text("code"): text("coded")}),
        record("table", "definition", name="rates", table={text("key"): text("rate")}),
        record("unspecified", "unspecified", OLD, covers="age > 110"),
        record("question", "question", asks=text("asks"), covers="age == 100"),
    ]
    inputs = {
        "age": {"type": "integer", "min": 0, "max": 120} | words,
        "band": {"type": "choice", "choices": BANDS} | words,
        "remark": {"type": "text"} | words,
    }
    head = {"slug": "advice", "title": text("title"), "sources": {SOURCE: f"{name('rules')}.md"}, "records": records}
    contract = {"inputs": inputs, "outputs": {"advice": {"type": "text"} | words}}
    return _folder(head | contract, **{f"{name('rules')}.md": RULES.encode()})


def state_folder():
    table, column, left_out = name("table"), name("column"), name("left out")
    quoted = [f'"{each.replace(chr(34), chr(34) * 2)}"' for each in (table, column, left_out, name("undecided"))]
    with closing(sqlite3.connect(":memory:")) as gold:
        gold.execute("CREATE TABLE {} (card TEXT PRIMARY KEY, {} TEXT, {} TEXT)".format(*quoted))
        gold.execute(f"INSERT INTO {quoted[0]} VALUES (?, ?, ?)", [text("card"), text("value"), text("other")])
        gold.commit()
        content = gold.serialize()
    box, button = (re.sub("[{}]", "", line(label)) for label in ("box", "button"))  # Braces are its own syntax.
    actions = [{"open": "/join"}, {"fill": box, "with": "{card}"}, {"press": button}]
    steps = [{"name": "join", "do": actions, "stores": [table]}]
    records = [
        record("gold", "gold", file=f"{name('gold')}.sqlite"),
        record("table", "table", table=table, columns={"key": ["card"], "exact": [column]}),
        record("exclusion", "exclusion", table=table, column=left_out, covered_by=text("covered")),
        record("effect", "side_effect", name=text("effect"), covered_by=text("covered")),
        record("scenario", "scenario", declares={"each": table, "enters": {"card": "card"}, "steps": steps}),
    ]
    head = {"kind": "state", "slug": "stored", "title": text("state"), "sources": {SOURCE: "rules.md"}}
    return _folder(head | {"records": records}, **{"rules.md": RULES.encode(), f"{name('gold')}.sqlite": content})


def sheet(*ages, remark=None):
    rows = [[name(f"row-{age}"), age, BANDS[1], remark or text("cell"), text("advice"), text("aside")] for age in ages]
    csv.writer(written := io.StringIO()).writerows([["id", "age", "band", "remark", "advice", text("heading")], *rows])
    return written.getvalue()
