"""A lending library whose one page speaks JSON: server.py PORT serves it, and server.py reset makes its tables.

STORE is a SQLite file or a PostgreSQL URL. FAULT names something that goes wrong for the member C-5.
"""

import json
import os
import secrets
import sqlite3
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

STORE, FAULT, ELSEWHERE = (os.environ.get(name, "") for name in ("STORE", "FAULT", "ELSEWHERE"))
ON_POSTGRESQL = STORE.startswith("postgres")
CSRF, TOKEN, SEEN = secrets.token_hex(16), secrets.token_hex(16), set()
TABLES = {
    "book": "title TEXT",
    "member": "card TEXT, name TEXT",
    "loan": "book_id INTEGER, borrower_id INTEGER, sponsor_id INTEGER, days INTEGER, fee INTEGER, made TEXT",
}


def run(sql, *values):
    if ON_POSTGRESQL:
        import psycopg

        db, sql = psycopg.connect(STORE, autocommit=True), sql.replace("?", "%s")
    else:
        db = sqlite3.connect(STORE, isolation_level=None, timeout=30)
        db.execute("PRAGMA synchronous = OFF")
    with closing(db):
        cursor = db.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def reset():
    for name, columns in TABLES.items():
        run(f"DROP TABLE IF EXISTS {name}")
        run(f"CREATE TABLE {name} (id {'SERIAL' if ON_POSTGRESQL else 'INTEGER'} PRIMARY KEY, {columns})")
    run("INSERT INTO book VALUES (1, 'Tides'), (2, 'Moss & <Ferns>')")
    if FAULT == "left over":
        run("INSERT INTO member (card, name) VALUES ('C-5', 'Fifth')")


def join(sent):
    fault = FAULT if sent["card"] == "C-5" else ""
    insert = ("INSERT INTO member (card, name) VALUES (?, ?)", sent["card"], sent["name"])
    if sent["once"] in SEEN or fault == "error":
        return 500, {}
    SEEN.add(sent["once"])
    if fault == "stops":
        print(f"out of cheese, with {os.environ['PASSWORD']}", file=sys.stderr, flush=True)
        os._exit(7)
    if fault == "leads away":
        return 307, {}
    if fault == "late":
        threading.Timer(1, run, insert).start()
        return 201, {}
    run(*insert)
    if fault == "twice":
        run(*insert)
    if fault == "another's row":
        run("UPDATE member SET name = 'Zed' WHERE card = '007'")
    if fault == "new build":
        Path(os.environ["BUILD"]).write_text("another")
    return 201, {}


def lend(sent, number):
    values = (sent["book"], sent["people"]["borrower"], sent["people"]["sponsor"], sent["days"], sent["days"] * 10)
    columns = "(book_id, borrower_id, sponsor_id, days, fee)"
    if number:
        rows = run(f"UPDATE loan SET {columns} = (?, ?, ?, ?, ?) WHERE id = ? RETURNING id, fee", *values, int(number))
    else:
        rows = run(f"INSERT INTO loan {columns} VALUES (?, ?, ?, ?, ?) RETURNING id, fee", *values)
    return 200, {"id": rows[0][0], "fee": rows[0][1]}


class Visit(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith("/api/"):
            page = Path(__file__).with_name("page.html").read_text().replace("ELSEWHERE", ELSEWHERE)
            return self.reply(200, page, "text/html")
        sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, answer = self.answer(*f"{self.path}/".split("/")[2:4], sent)
        return self.reply(status, json.dumps(answer), "application/json")

    do_POST = do_PUT = do_GET

    def answer(self, noun, number, sent):
        if self.headers["X-CSRF"] != CSRF or f"csrf={CSRF}" not in self.headers.get("Cookie", ""):
            return 403, {}
        if noun == "session":
            return (200, {"token": TOKEN}) if sent["password"] == os.environ["PASSWORD"] else (401, {})
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {}
        if self.command == "GET":
            rows = run({"books": "SELECT id, title FROM book", "members": "SELECT id, card FROM member"}[noun])
            return 200, [{"id": number, "label": label} for number, label in reversed(rows)]
        return join(sent) if noun == "members" else lend(sent, number)

    def reply(self, status, text, kind):
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        self.send_header("Set-Cookie", f"csrf={CSRF}; Path=/")
        if status == 307:
            self.send_header("Location", ELSEWHERE)
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    if sys.argv[1] == "reset" or "--reset" in sys.argv:
        reset()
    if sys.argv[1] != "reset":
        HTTPServer(("127.0.0.1", int(sys.argv[1])), Visit).serve_forever()
