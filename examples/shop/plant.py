"""Copy the shop with a fault planted in it: python3 plant.py FOLDER [FAULT…]. By default, a copy for each fault."""

import shutil
import sys
from pathlib import Path

# The file, its sound text, and what takes its place.
FAULTS = {
    "wrong-id": ("store.py", '(form["reference"], buyer, recipient)', '(form["reference"], buyer, buyer)'),
    "dropped-field": ("store.py", 'form.get("phone")', 'form.get("telephone")'),
    "wrong-total": ("store.py", "total += prices[product] * quantity", "total += prices[product]"),
    "missing-audit": ("store.py", '    _audit(db, order_id, "placed", staff_id)\n', ""),
    "new-column": ("schema.sql", "    note TEXT,\n", "    note TEXT,\n    coupon TEXT,\n"),
    "page-only": ("order.js", "name: `quantity-${number}`", "name: `quantity_${number}`"),
    "saving-again": (
        "store.py",
        '    _write_details(db, order_id, form)\n    _audit(db, order_id, "changed"',
        '    _write_details(db, order_id, form | {"delivery": "standard"})\n    _audit(db, order_id, "changed"',
    ),
}


def plant(fault, folder):
    """Gives the copy's application file."""
    name, sound, faulty = FAULTS[fault]
    copy = Path(folder, fault)
    shutil.copytree(Path(__file__).with_name("app"), copy, ignore=shutil.ignore_patterns("__pycache__"))
    text = (copy / name).read_text()
    if text.count(sound) != 1:
        raise ValueError(f"{name} no longer has one place for the fault {fault}")
    (copy / name).write_text(text.replace(sound, faulty))
    return copy / "application.yaml"


if __name__ == "__main__":
    if not sys.argv[1:] or not set(sys.argv[2:]) <= set(FAULTS):
        sys.exit(f"usage: plant.py FOLDER [{' | '.join(FAULTS)}]…")
    for each in sys.argv[2:] or FAULTS:
        print(plant(each, sys.argv[1]))
