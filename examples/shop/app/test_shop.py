"""The shop's own tests: python3 -m unittest, in this folder. They are of the usual kind, and pass with every fault."""

import re
import tempfile
import threading
import unittest
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from server import Shop

ORDER = {"reference": "A-1", "buyer": 1, "recipient": 1, "delivery": "standard", "product-1": 3, "quantity-1": 1}


class ShopTest(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.shop = self.enterContext(Shop(0, f"{folder}/shop.sqlite3", "test"))
        threading.Thread(target=self.shop.serve_forever, args=[0.01]).start()
        self.addCleanup(self.shop.shutdown)
        self.visitor = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.post("/sign-in", {"login": "clerk", "password": "test"})
        self.post("/customers", {"name": "Test", "email": "test@example.org"})

    def get(self, path, body=None):
        with self.visitor.open(f"http://127.0.0.1:{self.shop.server_port}{path}", body) as response:
            return response.read().decode()

    def post(self, path, form):
        token = re.search(r'name="csrf" value="(\w+)"', self.get("/sign-in"))[1]
        return self.get(path, urlencode({"csrf": token} | form).encode())

    def test_a_stranger_is_sent_to_sign_in(self):
        self.visitor = build_opener(ProxyHandler({}))
        self.assertIn("<h1>Sign in</h1>", self.get("/orders"))

    def test_a_form_needs_its_token(self):
        with self.assertRaisesRegex(HTTPError, "403"):
            self.post("/orders", ORDER | {"csrf": "wrong"})

    def test_a_new_customer_can_be_chosen(self):
        self.assertIn("Test (test@example.org)", self.get("/orders/new"))

    def test_an_order_adds_up_its_lines(self):
        self.assertIn("£12.19", self.post("/orders", ORDER | {"product-2": 4, "quantity-2": 1}))

    def test_an_order_reads_back_as_it_was_placed(self):
        self.post("/orders", ORDER | {"delivery": "express", "note": "Ring twice"})
        self.assertIn("A-1", self.get("/orders"))
        self.assertRegex(self.get("/orders/1/edit"), r'(?s)"express" checked.*Ring twice')

    def test_an_order_can_be_changed(self):
        self.post("/orders", ORDER)
        self.assertIn("£5.60", self.post("/orders/1", ORDER | {"product-1": 5, "note": "Changed"}))
        self.assertIn("Changed", self.get("/orders/1/edit"))
