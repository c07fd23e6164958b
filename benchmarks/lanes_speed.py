"""The rates of the stored-state gate's two lanes, side by side, on the example shop. It needs Chromium.

The first argument is the number of orders in the gold. It fails unless the gate passes and the bulk lane is quicker.
"""

import os
import random
import resource
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from check_speed import ROOT

sys.path.insert(0, str(ROOT))

from rules.gate.application import load_application
from rules.gate.gate import run_gate
from rules.oracle.opening import open_oracle
from rules.oracle.stored.opened import stored_state

SHOP = ROOT / "examples" / "shop"
ORDERS_FOR_EACH_CUSTOMER, IN_THE_BROWSER = 20, 12


def write_gold(path: Path, orders: int) -> None:
    """The shop's own gold, and more that is worked out here from its specification."""
    chance = random.Random(0)
    with closing(sqlite3.connect(":memory:")) as gold:
        gold.executescript(path.read_text())
        for number in range(orders // ORDERS_FOR_EACH_CUSTOMER):
            values = (
                f"Customer {number}",
                f"customer{number}@example.org",
                chance.choice([None, f"01632 {number:06}"]),
            )
            gold.execute("INSERT INTO customer VALUES (NULL, ?, ?, ?)", values)
        customers = [row[0] for row in gold.execute("SELECT id FROM customer")]
        prices = dict(gold.execute("SELECT id, price_pence FROM product"))
        for number in range(gold.execute("SELECT count(*) FROM orders").fetchone()[0], orders):
            lines = {product: chance.randint(1, 9) for product in chance.sample(list(prices), chance.randint(1, 4))}
            buyer, recipient = chance.choices(customers, k=2)
            details = (chance.choice(["standard", "express", "collect"]), number % 2, chance.choice([None, "Ring."]))
            total = sum(prices[product] * quantity for product, quantity in lines.items())
            values = (f"BULK-{number:06}", buyer, recipient, *details, total)
            order = gold.execute("INSERT INTO orders VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
            for product, quantity in lines.items():
                gold.execute(
                    "INSERT INTO order_line VALUES (NULL, ?, ?, ?, ?)", (order, product, quantity, prices[product])
                )
            for action in ("placed", "changed"):
                gold.execute("INSERT INTO audit VALUES (NULL, ?, ?, 2, NULL)", (order, action))
            gold.execute("INSERT INTO notification VALUES (NULL, ?, ?, 'queued')", (order, buyer))
        path.write_text("\n".join(gold.iterdump()))


def main(orders: int) -> int:
    os.environ["SHOP_PASSWORD"] = "only for the benchmark"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(SHOP / "oracle", Path(scratch, "oracle")))
        write_gold(folder / "gold.sql", orders)
        # More than the covering set, so that most of what each lane enters is an order.
        also = [f"place-order/WEB-{1001 + number}" for number in range(IN_THE_BROWSER)]
        state = stored_state(open_oracle(folder, "state")[0])
        report = run_gate(state, load_application(SHOP / "app" / "application.yaml"), retry=also)
    if report.verdict != "pass":
        print(report.verdict, *report.failures[:5], *report.incomplete, sep="\n")
        return 1
    print(f"{'lane':8}{'scenarios':>10}{'requests':>10}{'seconds':>9}{'scenarios/s':>13}{'requests/s':>12}")
    for lane in report.lanes:
        rates = f"{lane.per_second:13.2f}{lane.requests / lane.seconds:12.1f}"
        print(f"{lane.lane:8}{len(lane.scenarios):10,}{lane.requests:10,}{lane.seconds:9.1f}{rates}")
    browser, bulk = report.lanes
    print(f"The bulk lane's rate is {bulk.per_second / browser.per_second:.1f} times the browser lane's.")
    print(f"The gate's own process peaked at {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB.")
    return int(bulk.per_second <= browser.per_second)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2000))
