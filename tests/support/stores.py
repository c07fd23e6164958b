"""A small gold database with its state contract, and stores made by changing a copy of it."""

import os
import sqlite3
from contextlib import closing

import pytest

from rules.oracle.structured_text import read_yaml
from rules.state.compare import compare
from rules.state.opening import open_database
from rules.state.reading import read_contract

needs_postgresql = pytest.mark.skipif("TEST_DATABASE_URL" not in os.environ, reason="needs TEST_DATABASE_URL")

GOLD = """
CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE customer (id INTEGER PRIMARY KEY, email TEXT UNIQUE, name TEXT, city TEXT, fax TEXT);
CREATE TABLE invoice (
    id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customer, issued TIMESTAMP, note TEXT, total NUMERIC(9, 2));
CREATE TABLE line (
    id INTEGER PRIMARY KEY, invoice INTEGER REFERENCES invoice, product INTEGER REFERENCES product,
    price NUMERIC(9, 2), quantity INTEGER);
INSERT INTO product VALUES (1, 'Tea'), (2, 'Jam'), (3, 'Oats');
INSERT INTO customer VALUES (1, 'a@example.org', 'A', 'Leeds', '1'), (2, 'b@example.org', 'B', NULL, '2');
INSERT INTO invoice VALUES
    (1, 1, '2024-01-01 09:00:00', 'first', 0.7), (2, 1, '2024-02-01 09:00:00', '', 6.6),
    (3, 2, '2024-03-01 09:00:00', 'gift', 17.5);
INSERT INTO line VALUES (1, 1, 1, 0.1, 3), (2, 1, 2, 0.2, 2), (3, 2, 3, 1.1, 6), (4, 3, 1, 2.5, 7);
"""
CONTRACT = """\
format: 1
baseline: [product]
tables:
  customer:
    key: [email]
    id: id
    exact: [name, city]
    excluded:
      fax: {because: No form asks for it., covered_by: The archive's check.}
  invoice:
    key: [customer, issued]
    id: id
    refers: {customer: customer}
    exact: [note]
    rules:
      total: total == sum(item.price * item.quantity for item in line)
  line:
    key: [invoice, product]
    id: id
    refers: {invoice: invoice, product: product}
    exact: [price, quantity]
"""
# Each id stays in use, but for another row.
RENUMBER = """
UPDATE customer SET id = -id; UPDATE customer SET id = 3 + id; UPDATE invoice SET customer = 3 - customer, id = -id;
UPDATE invoice SET id = 4 + id; UPDATE line SET invoice = 4 - invoice, id = 100 - id;
"""


def database(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; {script}")
    return path


def compared(gold, store, contract=CONTRACT, **options):
    with open_database(gold) as ours, open_database(store) as theirs:
        return compare(read_contract(read_yaml(contract)), ours, theirs, **options)


def outline(comparison):
    return [(one.kind, one.table, one.field, one.expected, one.actual) for one in comparison.findings]
