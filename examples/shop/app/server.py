"""A small shop: python3 server.py PORT DATABASE, with the staff's password in SHOP_PASSWORD. It is only an example."""

import contextlib
import os
import re
import secrets
import sqlite3
import sys
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pages
import store


class Shop(ThreadingHTTPServer):
    def __init__(self, port, database, password):
        store.create(database)
        self.database, self.password, self.sessions = database, password, {}
        super().__init__(("127.0.0.1", port), Visit)


class Visit(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(self.show, urlsplit(self.path).query)

    def do_POST(self):
        self.answer(self.change, self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())

    def answer(self, handle, fields):
        cookie, path = SimpleCookie(self.headers.get("Cookie", "")).get("session"), urlsplit(self.path).path
        self.session = self.server.sessions.get(cookie and cookie.value) or self.new_session(None)
        form = {name: value.replace("\r\n", "\n") for name, value in parse_qsl(fields, keep_blank_values=True)}
        try:
            with contextlib.closing(store.connect(self.server.database)) as db, db:
                is_allowed = self.session["staff"] or path == "/sign-in"
                status, content = handle(db, path, form) if is_allowed else (303, "/sign-in")
        except (KeyError, ValueError, sqlite3.IntegrityError):
            status, content = 400, pages.page("Not saved", "<p>Something is missing, or is already there.</p>")
        body = b"" if status == 303 else content.encode()
        self.send_response(status)
        if status == 303:
            self.send_header("Location", content)
        self.send_header("Content-Type", f"text/{'javascript' if path.endswith('.js') else 'html'}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Set-Cookie", f"session={self.session['key']}; Path=/; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(body)

    def new_session(self, staff):
        session = {"key": secrets.token_hex(16), "csrf": secrets.token_hex(16), "staff": staff}
        self.server.sessions[session["key"]] = session
        return session

    def show(self, db, path, query):
        token = self.session["csrf"]
        if path == "/sign-in":
            return 200, pages.sign_in(token)
        if path == "/order.js":
            return 200, Path(__file__).with_name("order.js").read_text()
        if path == "/customers/new":
            return 200, pages.new_customer(token, query.get("added"))
        if path in ("/", "/orders"):
            return 200, pages.orders(db, query.get("search", ""))
        if path == "/orders/new":
            return 200, pages.new_order(db, token)
        found = re.fullmatch(r"/orders/(\d+)(/edit)?", path)
        if found and (order := db.execute("SELECT * FROM orders WHERE id = ?", (found[1],)).fetchone()):
            return 200, pages.edit_order(db, token, order) if found[2] else pages.receipt(order)
        return 404, pages.page("Not found", "")

    def change(self, db, path, form):
        if not secrets.compare_digest(form.get("csrf", "").encode(), self.session["csrf"].encode()):
            return 403, pages.page("Refused", "<p>The form has expired.</p>")
        if path == "/sign-in":
            staff = db.execute("SELECT id FROM staff WHERE login = ?", (form["login"],)).fetchone()
            if not staff or not secrets.compare_digest(form["password"].encode(), self.server.password.encode()):
                return 403, pages.page("Refused", "<p>That login and password do not match.</p>")
            self.session = self.new_session(staff["id"])
            return 303, "/orders"
        if path == "/customers":
            store.add_customer(db, form)
            return 303, "/customers/new?" + urlencode({"added": form["name"]})
        if path == "/orders":
            return 303, f"/orders/{store.place_order(db, form, self.session['staff'])}"
        if found := re.fullmatch(r"/orders/(\d+)", path):
            store.change_order(db, int(found[1]), form, self.session["staff"])
            return 303, path
        return 404, pages.page("Not found", "")

    def log_message(self, *arguments):
        pass


if __name__ == "__main__":
    Shop(int(sys.argv[1]), sys.argv[2], os.environ["SHOP_PASSWORD"]).serve_forever()
