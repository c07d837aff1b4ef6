"""Helps PostgreSQL choose good plans. SQLite needs no such help."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.backends.base.base import BaseDatabaseWrapper


def expect_tables_in_memory(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    """By default it prices a spinning disk, and scans every seat of the club to find one event's.

    Compiling a query, which it does for large tables, takes longer than any of the site's queries run.
    """
    if connection.vendor == "postgresql":
        # Past Django's cursor, so that no page's query count depends on the connection's age.
        connection.connection.execute("SET random_page_cost = 1.1; SET jit = off")


def refresh_statistics(tables: Iterable[type[models.Model]]) -> None:
    """After many new rows. Planned as for nearly empty tables, a recount can take many minutes."""
    if connection.vendor == "postgresql":
        names = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in tables)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {names}")
