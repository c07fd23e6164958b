"""What the shop writes to its database."""

import sqlite3
from pathlib import Path

DELIVERIES = {"standard": "Standard post", "express": "Express", "collect": "Collect in person"}


def connect(path):
    db = sqlite3.connect(path, timeout=30)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = OFF")
    return db


def create(path):
    db = connect(path)
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        db.executescript(Path(__file__).with_name("schema.sql").read_text())
    db.close()


def add_customer(db, form):
    values = (form["name"], form["email"], form.get("phone") or None)
    db.execute("INSERT INTO customer (name, email, phone) VALUES (?, ?, ?)", values)


def place_order(db, form, staff_id):
    buyer, recipient = int(form["buyer"]), int(form["recipient"])
    order_id = db.execute(
        "INSERT INTO orders (reference, buyer_id, recipient_id, total_pence) VALUES (?, ?, ?, 0)",
        (form["reference"], buyer, recipient),
    ).lastrowid
    _write_details(db, order_id, form)
    _audit(db, order_id, "placed", staff_id)
    db.execute("INSERT INTO notification (order_id, customer_id, status) VALUES (?, ?, 'queued')", (order_id, buyer))
    return order_id


def change_order(db, order_id, form, staff_id):
    db.execute("DELETE FROM order_line WHERE order_id = ?", (order_id,))
    _write_details(db, order_id, form)
    _audit(db, order_id, "changed", staff_id)


def _write_details(db, order_id, form):
    prices, total = dict(db.execute("SELECT id, price_pence FROM product")), 0
    for name in (name for name in form if name.startswith("product-") and form[name]):
        product, quantity = int(form[name]), int(form.get(name.replace("product", "quantity"), "1"))
        db.execute(
            "INSERT INTO order_line (order_id, product_id, quantity, price_pence) VALUES (?, ?, ?, ?)",
            (order_id, product, quantity, prices[product]),
        )
        total += prices[product] * quantity
    db.execute(
        "UPDATE orders SET delivery = ?, gift_wrap = ?, note = ?, total_pence = ? WHERE id = ?",
        (form.get("delivery", "standard"), "gift_wrap" in form, form.get("note") or None, total, order_id),
    )


def _audit(db, order_id, action, staff_id):
    db.execute("INSERT INTO audit (order_id, action, staff_id) VALUES (?, ?, ?)", (order_id, action, staff_id))
