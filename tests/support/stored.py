"""A small state oracle: what a lending library stores."""

import copy
import json

from rules.oracle.opening import open_oracle

RULES = """# Lending

Books are catalogued before the library opens. A member is known by their card.
A loan names who borrows and who vouches for them. The fee is ten pence for each day.
The time of a loan is noted. A reminder is posted by hand.
"""
GOLD = """
CREATE TABLE book (id INTEGER PRIMARY KEY, title TEXT NOT NULL UNIQUE);
CREATE TABLE member (id INTEGER PRIMARY KEY, card TEXT NOT NULL UNIQUE, name TEXT);
CREATE TABLE loan (
  id INTEGER PRIMARY KEY, book_id INTEGER REFERENCES book, borrower_id INTEGER REFERENCES member,
  sponsor_id INTEGER REFERENCES member, days INTEGER, fee INTEGER, made TEXT, UNIQUE (book_id, borrower_id)
);
INSERT INTO book VALUES (1, 'Tides'), (2, 'Moss & <Ferns>');
INSERT INTO member VALUES (1, '007', 'Zoë Example'), (2, 'C-2', 'Second Member'), (3, 'C-3', NULL);
INSERT INTO loan VALUES (1, 1, 1, 2, 7, 70, '2024-01-05 09:00'), (2, 2, 3, 1, 14, 140, '2024-02-29 16:30');
"""
WITH_A_NEW_COLUMN = GOLD + "ALTER TABLE member ADD phone TEXT; UPDATE member SET phone = '555-0100' WHERE id = 1;"
LOAN = {
    "key": ["book_id", "borrower_id"],
    "id": "id",
    "exact": ["days"],
    "refers": {"book_id": "book", "borrower_id": "member", "sponsor_id": "member"},
    "rules": {"fee": "fee == days * 10"},
}
JOINING = {
    "each": "member",
    "enters": {"card": "card", "name": "name"},
    "variations": [{"name": "blank or not"}],
    "steps": [
        {
            "name": "join",
            "do": [
                {"open": "/join"},
                {"fill": "Card", "with": "{card}"},
                {"fill": "Name", "with": "{name}"},
                {"press": "Join"},
                {"expect": "Welcome, {card}"},
            ],
            "stores": ["member"],
        }
    ],
}


def _record(kind, quote, **claim):
    return {"kind": kind, "because": "The rules say so.", "cites": [{"source": "rules", "quote": quote}], **claim}


RECORDS = {
    "gold": {"kind": "gold", "file": "gold.sql", "basis": "local", "because": "Made up from the rules."},
    "books": _record("table", "Books are catalogued", table="book", baseline=True),
    "members": _record(
        "table", "known by their card", table="member", columns={"key": ["card"], "id": "id", "exact": ["name"]}
    ),
    "loans": _record("table", "A loan names who borrows", table="loan", columns=LOAN),
    "loan-time": _record("exclusion", "The time of a loan", table="loan", column="made", covered_by="A clock test."),
    "reminder": _record("side_effect", "A reminder is posted", name="Reminder", covered_by="The post book."),
    "joining": _record("scenario", "A member is known", declares=JOINING),
}


def library(folder, gold=GOLD, **changes):
    """Each change is by a record's id: keys to replace or add, or None to leave it out."""
    folder.mkdir(parents=True, exist_ok=True)
    records = copy.deepcopy(RECORDS)
    for name, change in changes.items():
        key = name.replace("_", "-")
        records[key] = change and records.get(key, {}) | change
    listed = [{"id": key} | record for key, record in records.items() if record]
    head = {"format": 1, "kind": "state", "slug": "library", "title": "Lending", "sources": {"rules": "rules.md"}}
    (folder / "oracle.yaml").write_text(json.dumps(head | {"records": listed}, indent=1))
    (folder / "rules.md").write_text(RULES)
    (folder / records["gold"]["file"] if records["gold"] else folder / "unused").write_bytes(
        gold if isinstance(gold, bytes) else gold.encode()
    )
    return folder


def opened(folder, gold=GOLD, **changes):
    return open_oracle(library(folder, gold, **changes), "state")[0]
