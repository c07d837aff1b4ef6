from collections.abc import Mapping
from typing import Any

from django.db import models

from clubsite.club.models.fact import batches

Row = tuple[Any, ...]


def store(scope: models.QuerySet[Any], keys: Row, columns: Row, wanted: Mapping[Any, Row]) -> list[str]:
    """Make the rows in `scope` equal `wanted`, which maps their keys to their columns. Says what differed."""
    model, missing = scope.model, dict(wanted)
    stale, was = [], {}
    for pk, *row in scope.values_list("pk", *keys, *columns):
        key, stored = tuple(row[: len(keys)]), tuple(row[len(keys) :])
        if missing.get(key) == stored:
            del missing[key]
        else:
            stale.append(pk)
            was[key] = stored
    for batch in batches(stale):
        model.objects.filter(pk__in=batch).delete()
    model.objects.bulk_create(
        (model(**dict(zip((*keys, *columns), (*key, *row), strict=True))) for key, row in missing.items()),
        batch_size=500,
    )
    return [
        difference(model, dict(zip(keys, key, strict=True)), was.get(key), missing.get(key))
        for key in was | missing
    ]


def difference(model: type[models.Model], key: Mapping[str, object], stored: object, right: object) -> str:
    place = ", ".join(f"{name}={value}" for name, value in key.items())
    return f"{model.__name__} ({place}): {stored or '—'} → {right or '—'}"
