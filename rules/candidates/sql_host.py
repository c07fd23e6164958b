"""Hosts a SQL candidate: one SELECT, run by SQLite in memory over the inputs as tables."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from rules.candidates.sql_query import Guard, read_query
from rules.candidates.sql_results import Invalid, result_reader
from rules.candidates.sql_tables import Given, cell, tables_for
from rules.contract.fields import MAX_LIST_LENGTH
from rules.documents.encoding import decode
from rules.errors import InputError, quoted, suggest
from rules.oracle.contract import Contract, read_contract


def load(setup: dict[str, Any]) -> tuple[Callable[[Given], dict[str, Any]], str]:
    if setup["function"]:
        raise InputError("a SQL file holds one query, so nothing follows its name")
    host = _Host(decode(Path(setup["path"]).read_bytes()), read_contract(setup["contract"]))
    return host.answer, f"SQLite {sqlite3.sqlite_version}"


class _Host:
    def __init__(self, source: str, contract: Contract) -> None:
        self.query, self.contract, self.tables = read_query(source), contract, tables_for(contract.inputs)
        self.guard = Guard()
        self.refusal: str | None = None
        for name in self.query.parameters:
            if name not in contract.inputs:
                raise InputError(f"the parameter {quoted(name)} is not an input{suggest(name, contract.inputs)}")
        self.connection = self.connect()
        self.read_result = result_reader(self.columns(), contract.outputs)
        # SQLite does not tell the guard of a table or column that is named only in a join's USING, or by NATURAL.
        unreported = re.search(r"\b(using|natural)\b", self.query.text, re.IGNORECASE)
        self.fillers = [
            table.filler(self.connection, table.columns if unreported else self.guard.read[table.name.lower()])
            for table in self.tables
            if unreported or table.name.lower() in self.guard.read
        ]

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(":memory:", isolation_level=None, cached_statements=2 * len(self.tables) + 10)
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY; BEGIN")
        for table in self.tables:
            table.create(connection)
        with suppress(sqlite3.OperationalError):  # Their first use declares a table, which the guard would forbid.
            connection.execute("SELECT * FROM json_each('[]'), json_tree('[]')").fetchall()
        connection.create_function("refuse", -1, self.refuse)
        connection.set_authorizer(self.guard)
        return connection

    def refuse(self, *reason: object) -> None:
        self.refusal = " ".join(map(str, reason)) or "the query refused it"
        raise ValueError(self.refusal)

    def columns(self) -> list[str]:
        """Prepares the query without running it."""
        unbound = dict.fromkeys(self.query.parameters)
        try:
            self.connection.execute(f"EXPLAIN {self.query.text}", unbound).close()
            cursor = self.connection.execute(f"SELECT * FROM ({self.query.text}\n) LIMIT 0", unbound)
        except sqlite3.Error as error:
            raise InputError(self.guard.objection or self.explained(str(error))) from None
        return [re.sub(r":[0-9]+$", "", column[0]) for column in cursor.description]

    def explained(self, message: str) -> str:
        columns = dict.fromkeys(name for table in self.tables for name in table.columns)
        kind, _, name = message.partition(": ")
        if kind == "no such table":
            return message + suggest(name, [table.name for table in self.tables])
        if kind == "no such column":
            homes = [table.name for table in self.tables if name.rpartition(".")[2] in table.columns]
            return f"{message}; it is in the table {quoted(homes[0])}" if homes else message + suggest(name, columns)
        near = re.match(r'near "(\w+)"', message)
        if near and near[1] in (*columns, *self.contract.outputs):
            return f'{message}; if that name is also a word of SQL, write it as "{near[1]}"'
        return message

    def answer(self, given: Given) -> dict[str, Any]:
        self.refusal = None
        try:
            self.guard.filling = True
            for fill in self.fillers:
                fill(given)
            self.guard.filling = False
            parameters = {name: cell(given.get(name)) for name in self.query.parameters}
            with closing(self.connection.execute(self.query.text, parameters)) as cursor:
                return {"value": self.read_result(cursor.fetchmany(MAX_LIST_LENGTH + 1))}
        except Invalid as error:
            return {"invalid": str(error)}
        except OverflowError:
            return {"error": "an input is too large for SQLite's 64-bit integers"}
        except sqlite3.Error as error:
            return {"refused": self.refusal} if self.refusal else {"error": self.guard.objection or str(error)}
