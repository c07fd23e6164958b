"""Costly states of the database are reached once in each process. Later tests get a copy of their rows."""

import copy

from django.apps import apps
from django.db import connection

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
        for table, rows in tables.items():
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
    return copy.deepcopy(result)
