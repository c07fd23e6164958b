"""Applications for the stored-state gate to try, and the oracles that they are held to."""

import os
import runpy
import shutil
import sys
from pathlib import Path

import msgspec
import pytest

from rules.gate.application import read_application
from rules.gate.chromium import PROGRAMS, SETTING
from rules.gate.hosting import Host
from rules.gate.recording import Recording, with_signature
from rules.oracle.opening import open_oracle
from rules.oracle.signing import public_key
from rules.oracle.stored.opened import stored_state
from tests.support.places import SHOP
from tests.support.releases import OURS
from tests.support.stored import GOLD, opened

APPLICATIONS = Path(__file__).with_name("applications")
LENDING_SHAPES = APPLICATIONS / "lending-shapes.json"
PASSWORD, TRUSTED = "open sesame", [public_key(OURS)]
needs_chromium = pytest.mark.skipif(
    not any(map(shutil.which, (os.environ.get(SETTING, ""), *PROGRAMS))), reason="needs Chromium or Chrome on the PATH"
)

_PLANTER = runpy.run_path(str(SHOP / "plant.py"))
FAULTS, plant = _PLANTER["FAULTS"], _PLANTER["plant"]
# What the gate must say first of the store: scenario, step, kind, table, field, expected, actual.
NAMED = {
    "wrong-id": (
        *("place-order/WEB-1001", "create", "wrong_reference", "orders", "recipient_id"),
        *({"email": "otter@example.org"}, {"email": "badger@example.org"}),
    ),
    "dropped-field": (
        *("add-customer/badger@example.org", "create", "wrong_value", "customer", "phone"),
        *("01632 960001", None),
    ),
    "wrong-total": ("place-order/WEB-1001", "create", "broken_rule", "orders", "total_pence", 8847, 3494),
    "missing-audit": (
        *("place-order/WEB-1001", "create", "missing_row", "audit", None),
        *({"order_id": {"reference": "WEB-1001"}, "action": "placed", "staff_id": 2}, None),
    ),
    "new-column": (None, "baseline", "unclassified_column", "orders", "coupon", None, None),
    "page-only": ("place-order/WEB-1001", "create", "wrong_value", "order_line", "quantity", 5, 1),
    "saving-again": ("place-order/WEB-1001", "save again", "wrong_value", "orders", "delivery", "express", "standard"),
}


def assert_named(fault, findings):
    """It is named, and nothing else in the store is blamed for it."""
    keys = ("scenario", "step", "kind", "table", "field", "expected", "actual")
    found = [tuple(each[key] for key in keys) for each in findings if each["table"]]
    assert NAMED[fault] in found, found
    assert {each[1:5] for each in found} == {NAMED[fault][1:5]}, found


def shop_state():
    return stored_state(open_oracle(SHOP / "oracle", "state")[0])


def signed_for(application, recording):
    """As if a server had recorded the same requests on this build. It saves a test the cost of a browser."""
    made, host = msgspec.convert(recording["recording"], Recording), Host(application, Path("gold"), (), lambda: None)
    try:
        ties = msgspec.structs.replace(made.ties, build=host.build())
        return with_signature(msgspec.structs.replace(made, ties=ties).to_data(), OURS)
    finally:
        host.close()


MORE_GOLD = f"""{GOLD}
INSERT INTO member VALUES (4, 'C-4', 'Fourth "Q"'), (5, 'C-5', 'Fifth'), (6, 'C-6', NULL);
INSERT INTO loan VALUES (3, 2, 5, 4, 21, 210, NULL), (4, 1, 6, 3, 3, 30, NULL);
"""
LENDING = {
    "each": "loan",
    "enters": {"book": "book_id.title", "borrower": "borrower_id.card", "sponsor": "sponsor_id.card", "days": "days"},
    "shows": {"fee": "fee"},
    "steps": [
        {
            "name": "lend",
            "do": [
                {"open": "/lend"},
                *({"choose": name.title(), "with": f"{{{name}}}"} for name in ("book", "borrower", "sponsor")),
                {"fill": "Days", "with": "{days}"},
                {"press": "Save"},
                {"expect": "Fee: {fee}"},
                {"expect_no": "Fee: 1"},  # Which a fee of 140 is not.
            ],
            "stores": ["loan"],
        },
        {"name": "save again", "do": [{"press": "Save"}]},
    ],
}


def lending_state(folder, gold=MORE_GOLD, **changes):
    return stored_state(opened(folder, gold, **{"lending": {"kind": "scenario", "declares": LENDING}} | changes))


def lending_data(store="{data}/store.sqlite3", environment=(), **changes):
    data = {
        "start": f"{sys.executable} server.py {{port}} --reset",
        "store": store,
        "build": {"files": ["."]},
        "secrets": {"password": "SHOP_PASSWORD"},
        "environment": {"STORE": store, "PASSWORD": "{password}", **dict(environment)},
        "timeout": "60",
        "sign_in": [{"open": "/"}, {"fill": "Password", "with": "{password}"}, {"press": "Enter"}],
    }
    return {key: value for key, value in (data | changes).items() if value is not None}


def lending(**changes):
    return read_application(lending_data(**changes), APPLICATIONS / "lending", "lending")
