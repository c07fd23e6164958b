"""Where some words can still be found: in any table, packed or not, and in any file of the data folder."""

import io
import zipfile
import zlib
from contextlib import suppress

from django.conf import settings
from django.db import connection


def unpacked(content):
    yield content
    with suppress(zlib.error):
        yield zlib.decompress(content)
    if zipfile.is_zipfile(io.BytesIO(content)):
        archive = zipfile.ZipFile(io.BytesIO(content))
        for name in archive.namelist():
            yield from unpacked(archive.read(name))


def tables_holding(marker):
    found, wanted = set(), marker.lower().encode()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            for value in (value for row in cursor.fetchall() for value in row):
                content = bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()
                if any(wanted in part.lower() for part in unpacked(content)):
                    found.add(table)
    return found


def files_holding(marker):
    files = [path for path in settings.HOME.rglob("*") if path.is_file()]
    return [path.name for path in files if marker.lower().encode() in path.read_bytes().lower()]
