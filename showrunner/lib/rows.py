"""A tap's queries as plain SQL. The ORM takes longer to build them than they take to run."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def select(sql: str, *values: str) -> list[tuple[Any, ...]]:
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def get(model: type[M], pk: str, *, lock: bool = False) -> M | None:
    """SQLite locks no rows: a transaction there has the whole database."""
    connection = connections["default"]
    sql = f'SELECT {_columns(model)} FROM "{model._meta.db_table}" WHERE id = %s'
    is_lockable = connection.features.has_select_for_update
    for found in select(f"{sql} FOR UPDATE" if lock and is_lockable else sql, pk):
        values = list(found)
        for at, column, convert in _converters(model):
            values[at] = convert(values[at], column, connection)
        return model.from_db(connection.alias, None, values)  # type: ignore[arg-type]
    return None


def update(model: type[Model], pk: str, **changes: Any) -> None:
    connection = connections["default"]
    fields: list[Any] = [model._meta.get_field(name) for name in changes]
    setting = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(changes[field.attname], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{model._meta.db_table}" SET {setting} WHERE id = %s', [*values, pk]
        )


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[str | int]]) -> None:
    names = ", ".join(f'"{column}"' for column in columns)
    places = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(rows))
    with connections["default"].cursor() as cursor:
        sql = f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES {places}'
        cursor.execute(sql, [value for row in rows for value in row])


@cache
def _columns(model: type[Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Any]]:
    """What makes a Python value of each column that needs it, such as JSON."""
    connection = connections["default"]
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (at, column, convert)
        for at, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
