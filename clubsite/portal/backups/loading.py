"""Putting a backup's rows in place of a database's. The caller holds the transaction."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import connection, connections, models

from clubsite.club.rules.messages import Message, Refusal
from clubsite.portal.backups import database
from clubsite.portal.backups.archive import Archive

NewIds = dict[str, dict[int, int]]


def load(archive: Archive, tables: database.Tables) -> None:
    described = {label: set(table.columns) for label, table in archive.manifest.tables.items()}
    if described != {label: set(database.columns_of(model)) for label, model in tables.items()}:
        raise Refusal(Message("The backup's tables are not those of its release. Nothing was changed."))
    new_ids: NewIds = {}
    for label, names in database.CATALOGUES.items():
        matched: dict[int, int] = {}
        for row in _rows(archive, tables[label], new_ids):
            old_id, name = row.pop("id"), {column: row[column] for column in names}
            matched[old_id] = models.QuerySet(tables[label]).get_or_create(row, **name)[0].pk
        new_ids[label] = matched
    replaced = {label: model for label, model in tables.items() if label not in database.CATALOGUES}
    empty(replaced)
    for model in replaced.values():
        _insert(model, _rows(archive, model, new_ids))
    connection.check_constraints()
    for label, model in replaced.items():
        database.continue_ids_after(model, archive.manifest.tables[label].last_id)


def empty(tables: database.Tables) -> None:
    with connection.cursor() as cursor:
        for model in tables.values():
            cursor.execute(f"DELETE FROM {database.quoted(model)}")


def _rows(archive: Archive, model: type[models.Model], new_ids: NewIds) -> Iterator[dict[str, Any]]:
    targets: dict[str, Any] = {
        name: field.related_model for name, field in database.columns_of(model).items()
    }
    labels = {name: target._meta.label_lower for name, target in targets.items() if target}
    renumbered = {name: new_ids[label] for name, label in labels.items() if label in new_ids}
    for row in archive.rows(model._meta.label_lower):
        yield row | {name: ids[row[name]] for name, ids in renumbered.items() if row[name] is not None}


def _insert(model: type[models.Model], rows: Iterator[dict[str, Any]]) -> None:
    """Not `bulk_create`, which would stamp `auto_now_add` columns with today."""
    target, fields = connections["default"], database.columns_of(model)

    def stored(field: "models.Field[Any, Any]", value: object) -> object:
        if value is None:
            is_json_null = isinstance(field, models.JSONField) and not field.null
            return field.get_db_prep_value(None, target) if is_json_null else None
        return field.get_db_prep_save(field.to_python(value), target)

    names = ", ".join(target.ops.quote_name(str(field.column)) for field in fields.values())
    query = f"INSERT INTO {database.quoted(model)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    values: Iterator[list[Any]] = (
        [stored(field, row[name]) for name, field in fields.items()] for row in rows
    )
    with target.cursor() as cursor:
        while batch := list(islice(values, database.rows_at_once(model))):
            cursor.executemany(query, batch)
