"""Costly states of the database are reached once in each process. Later tests get a copy of their rows."""

import copy
import pickle

from django.apps import apps
from django.db import connection

from tests.support.once import made_once

_REACHED = {}


def _tables():
    models = apps.get_models(include_auto_created=True)
    ours = (model for model in models if model.__module__.startswith("oracle_review.") and not model._meta.proxy)
    return [connection.ops.quote_name(model._meta.db_table) for model in ours]


def _rows(cursor):
    found = {}
    for table in _tables():
        cursor.execute(f"SELECT * FROM {table}")
        if rows := cursor.fetchall():
            found[table] = rows
    return found


def _insert(cursor, tables):
    for table, rows in tables.items():
        cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)


def _pass_their_ids(cursor, tables):
    """Rows from another process have ids that this database's sequences have yet to give."""
    for table in tables:
        for each in connection.introspection.get_sequences(cursor, table.strip('"')):
            highest = f"GREATEST(nextval(%s), (SELECT max({each['column']}) FROM {table}))"
            cursor.execute(f"SELECT setval(%s, {highest})", [each["name"]] * 2)


def replayed(reach):
    """What `reach` returns, with the rows that it writes. A database that is not empty gets the real thing."""
    with connection.cursor() as cursor:
        if _rows(cursor):
            return reach()
        if reach not in _REACHED:
            result = reach()
            _REACHED[reach] = copy.deepcopy(result), _rows(cursor)
            return result
        result, tables = _REACHED[reach]
        _insert(cursor, tables)
    return copy.deepcopy(result)


def replayed_for_all(reach, folder):
    """The same, for a state so costly that only the first of pytest's processes to need it should reach it."""

    def save(scratch):
        result = reach()
        with connection.cursor() as cursor:
            (scratch / "state").write_bytes(pickle.dumps((result, _rows(cursor))))
        return scratch

    result, tables = pickle.loads((made_once(folder, save) / "state").read_bytes())
    with connection.cursor() as cursor:
        if not _rows(cursor):
            _insert(cursor, tables)
            if connection.vendor == "postgresql":
                _pass_their_ids(cursor, tables)
    return result
