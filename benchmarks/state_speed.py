"""Time `state compare` beside reading every row of both sides, and take its peak memory. Linux only.

The first argument is the number of rows on each side. With TEST_DATABASE_URL set, PostgreSQL is timed too.
"""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import psycopg
from check_speed import ROOT, compile_product

sys.path.insert(0, str(ROOT))

from tests.support.server import team_services

TIMES, PRODUCTS = 3, 1000
MOST_TIMES_READING, MOST_MEGABYTES, MOST_GROWTH = 10, 500, 1.5
SCHEMA = """
CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE customer (id INTEGER PRIMARY KEY, email TEXT, name TEXT, city TEXT, phone TEXT);
CREATE TABLE invoice (id INTEGER PRIMARY KEY, customer INTEGER, issued TIMESTAMP, address TEXT, total NUMERIC(12, 2));
CREATE TABLE line (id INTEGER PRIMARY KEY, invoice INTEGER, product INTEGER, price NUMERIC(12, 2), quantity INTEGER);
"""
TABLES = ("product", "customer", "invoice", "line")
CONTRACT = """
format: 1
baseline: [product]
tables:
  customer: {key: [email], id: id, exact: [email, name, city, phone]}
  invoice:
    key: [customer, issued]
    id: id
    refers: {customer: customer}
    exact: [issued, address]
    rules: {total: total == sum(item.price * item.quantity for item in line)}
  line: {key: [invoice, product], id: id, refers: {invoice: invoice, product: product}, exact: [price, quantity]}
"""
# It times itself, so that starting Python counts against comparing and not in favour of it.
READ = f"""
import sqlite3, sys, time, psycopg
start = time.perf_counter(), time.process_time()
for url in sys.argv[1:]:
    connection = psycopg.connect(url) if "://" in url else sqlite3.connect(url)
    for table in {TABLES}:
        cursor = connection.cursor(table) if "://" in url else connection.cursor()
        cursor.execute("SELECT * FROM " + table)
        while cursor.fetchmany(2000):
            pass
print(time.perf_counter() - start[0], time.process_time() - start[1])
"""
FAULTS = """
UPDATE customer SET email = 'wrong@example.org' WHERE id = (SELECT min(id) FROM customer);
UPDATE invoice SET total = total + 1 WHERE id = (SELECT min(id) FROM invoice);
DELETE FROM line WHERE id = (SELECT min(id) FROM line);
"""
ALL_WRONG = """
UPDATE customer SET email = 'x' || email;
UPDATE invoice SET address = '', total = 0;
UPDATE line SET product = 1 + product % 1000, quantity = quantity + 1;
"""


class Cost(NamedTuple):
    seconds: float
    processor: float
    megabytes: float = 0
    findings: int = 0


def write_databases(folder: Path, size: int) -> tuple[Path, Path]:
    """The store has the gold's rows under other ids, and in another order."""
    gold, store, chance = folder / "gold.db", folder / "store.db", random.Random(1)
    invoices, start = (size - PRODUCTS) * 19 // 100, datetime(2020, 1, 1)
    customers = size - PRODUCTS - 5 * invoices
    with closing(sqlite3.connect(gold)) as database, database:
        database.executescript(SCHEMA)
        database.executemany("INSERT INTO product VALUES (?, ?)", ((n, f"Item {n}") for n in range(1, PRODUCTS + 1)))
        people = ((n, f"user{n}@example.org", f"Name {n}", f"Town {n % 900}", f"0{n:09}") for n in range(customers))
        database.executemany("INSERT INTO customer VALUES (?, ?, ?, ?, ?)", people)
        for number in range(invoices):
            bought = chance.sample(range(1, PRODUCTS + 1), 4)
            lines = [(product, chance.randrange(1, 100_000), chance.randint(1, 9)) for product in bought]
            total = sum(cents * quantity for _, cents, quantity in lines) / 100
            row = (number, number % customers, str(start + timedelta(minutes=number)), f"{number} High Street", total)
            database.execute("INSERT INTO invoice VALUES (?, ?, ?, ?, ?)", row)
            rows = [(number, product, cents / 100, quantity) for product, cents, quantity in lines]
            database.executemany("INSERT INTO line VALUES (NULL, ?, ?, ?, ?)", rows)
    other = "({0} * 48271 + 1) % 2147483647".format
    with closing(sqlite3.connect(store)) as database:
        database.execute("ATTACH ? AS gold", [str(gold)])
        database.executescript(f"""{SCHEMA}
            INSERT INTO product SELECT * FROM gold.product;
            INSERT INTO customer SELECT {other("id")}, email, name, city, phone FROM gold.customer ORDER BY 1;
            INSERT INTO invoice SELECT {other("id")}, {other("customer")}, issued, address, total FROM gold.invoice
                ORDER BY 1;
            INSERT INTO line SELECT {other("id")}, {other("invoice")}, product, price, quantity FROM gold.line
                ORDER BY 1;
        """)
    return gold, store


def changed(store: Path, name: str, script: str) -> Path:
    copy = shutil.copyfile(store, store.with_name(name))
    with closing(sqlite3.connect(copy)) as database:
        database.executescript(script)
    return copy


def on_postgresql(file: Path, held: ExitStack) -> str:
    url = held.enter_context(team_services())["DATABASE_URL"]
    with closing(sqlite3.connect(file)) as source, psycopg.connect(url) as target:
        target.execute(SCHEMA)
        for table in TABLES:
            with target.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in source.execute(f"SELECT * FROM {table}"):
                    copy.write_row(row)
    return url


def reading(gold: Path | str, store: Path | str) -> Cost:
    return Cost(*map(float, subprocess.check_output([sys.executable, "-c", READ, gold, store]).split()))


def comparing(contract: Path, gold: Path | str, store: Path | str) -> Cost:
    command = [Path(sys.executable).with_name("oracle-review"), "state", "compare", contract, "--json"]
    start = time.perf_counter()
    with subprocess.Popen([*command, "--gold", gold, "--store", store], stdout=subprocess.PIPE, cwd=ROOT) as process:
        report = json.load(process.stdout)
        used = os.wait4(process.pid, 0)[2]
    findings = len(report["findings"]) + sum(more["count"] for more in report["omitted"])
    return Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1000, findings)


def measured(label: str, contract: Path, gold: Path | str, store: Path | str) -> tuple[Cost, Cost]:
    read = sorted(reading(gold, store) for _ in range(TIMES))[TIMES // 2]
    compared = sorted(comparing(contract, gold, store) for _ in range(TIMES))[TIMES // 2]
    print(
        f"{label:36} reading {read.seconds:5.2f} s  comparing {compared.seconds:5.2f} s"
        f"  {compared.seconds / read.seconds:4.1f} times ({compared.processor / read.processor:.1f} in processor time)"
        f"  {compared.megabytes:3.0f} MB  {compared.findings:,} findings",
        flush=True,
    )
    return read, compared


def main(size: int) -> int:
    compile_product()
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        (contract := folder / "state.yaml").write_text(CONTRACT)
        (folder / "quarter").mkdir()
        _, quarter = measured(f"{size // 4:,} rows", contract, *write_databases(folder / "quarter", size // 4))
        gold, store = write_databases(folder, size)
        pairings: dict[str, tuple[Path | str, Path | str, int]] = {
            f"{size:,} rows": (gold, store, 0),
            "with three faults": (gold, changed(store, "faults.db", FAULTS), 3),
        }
        if "TEST_DATABASE_URL" in os.environ:
            served = on_postgresql(store, held)
            pairings["SQLite gold, PostgreSQL store"] = (gold, served, 0)
            pairings["both on PostgreSQL"] = (on_postgresql(gold, held), served, 0)
        costs = [measured(label, contract, ours, theirs) for label, (ours, theirs, _) in pairings.items()]
        _, worst = measured("with every row wrong", contract, gold, changed(store, "wrong.db", ALL_WRONG))
    growth = costs[0][1].seconds / quarter.seconds / 4
    print(f"Each row costs {growth:.2f} times what it does at a quarter of the size.")
    targets = {
        "the findings are those planted": [cost.findings for _, cost in costs] == [n for *_, n in pairings.values()],
        "at most 10 times reading": all(cost.seconds <= MOST_TIMES_READING * read.seconds for read, cost in costs),
        "under 500 MB": max(worst.megabytes, *(cost.megabytes for _, cost in costs)) < MOST_MEGABYTES,
        "linear": growth <= MOST_GROWTH,
    }
    for target, is_met in targets.items():
        print(f"{'met' if is_met else 'MISSED'}: {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
