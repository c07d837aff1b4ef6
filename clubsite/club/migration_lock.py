"""Processes that start together migrate in turn. The lock ends with its process, however that ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import Error, connection

_ADVISORY_KEY = int.from_bytes(b"clubsite")
_PATIENCE_SECONDS = 3600


@contextmanager
def migration_lock() -> Iterator[None]:
    if connection.vendor == "postgresql":
        _execute("SELECT pg_advisory_lock(%s)")
        try:
            yield
        finally:
            with suppress(Error):  # A broken connection has let go already.
                _execute("SELECT pg_advisory_unlock(%s)")
        return
    # An empty database beside the real one is a file lock that works on every system.
    with connection.wrap_database_errors:
        lock = sqlite3.connect(f"{connection.settings_dict['NAME']}.lock", timeout=_PATIENCE_SECONDS)
    with closing(lock):
        with connection.wrap_database_errors:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        yield


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, [_ADVISORY_KEY])
