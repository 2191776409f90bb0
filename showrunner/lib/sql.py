"""For the few statements that run with every tap or clock.

The ORM takes several times longer to build one than the database takes to run it, and on SQLite
every other table waits meanwhile. Anything less frequent uses the ORM.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row")


class Param(Expression):
    """Stands for a text or a number that is given each time a `Prepared` query is run."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """A queryset, of models or a `values_list`, whose SQL is built only once.

    by_name = Prepared(Stage.objects.filter(name=Param("name")))
    by_name(name="Main stage")
    """

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._query = queryset.query

    def __call__(self, **given: str | int) -> list[Row]:
        compiler, sql, params, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [given[p.name] if isinstance(p, Param) else p for p in params])
            rows = cursor.fetchall()
        converted = compiler.apply_converters(rows, converters)
        return list(map(tuple if self._query.values_select else self._instance, converted))

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler = self._query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        return compiler, sql, params, compiler.get_converters(columns)

    @cached_property
    def _layout(self) -> tuple[list[str], list[Any]]:
        """The model's own columns, which come first, and what fills in `select_related`."""
        compiler = self._compiled[0]
        own, select = compiler.klass_info, compiler.select
        names = [select[at][0].target.attname for at in own["select_fields"]]
        return names, get_related_populators(own, select, DEFAULT_DB_ALIAS)

    def _instance(self, row: Sequence[Any]) -> Any:
        assert self._query.model
        names, relations = self._layout
        instance = self._query.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
        for relation in relations:
            relation.populate(row, instance)
        return instance


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    """Like `bulk_create`, for rows of texts and numbers."""
    quote = connection.ops.quote_name
    table, columns = quote(model._meta.db_table), ", ".join(map(quote, names))
    places = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", list(rows))


def update(row: Model, names: Iterable[str]) -> None:
    """Like `save(update_fields=names)`, for a row that the caller has locked."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    quote, names = database.ops.quote_name, set(names)
    fields = [field for field in meta.concrete_fields if field.attname in names]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    columns = ", ".join(f"{quote(field.column or '')} = %s" for field in fields)
    where = f"{quote(meta.pk.column or '')} = %s"
    with database.cursor() as cursor:
        cursor.execute(
            f"UPDATE {quote(meta.db_table)} SET {columns} WHERE {where}", [*values, row.pk]
        )
