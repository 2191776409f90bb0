"""For statements that run with every tap, clock or table, or several times a second.

The ORM takes several times longer to build one than the database takes to run it, and on SQLite
every other table waits meanwhile. Anything less frequent uses the ORM.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row")


class Param(Expression):
    """Stands for a text or a number that is given each time a `Prepared` query is run."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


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
        make: Any = tuple if self._query.values_select else self._instance
        return [make(row) for row in compiler.apply_converters(rows, converters)]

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
        # The stubs are for a later Django, which takes one more argument.
        return names, get_related_populators(own, select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def _instance(self, row: Sequence[Any]) -> Any:
        assert self._query.model
        names, relations = self._layout
        instance = self._query.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
        for relation in relations:
            relation.populate(row, instance)
        return instance


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Like `bulk_create`, but with no defaults. Each row gives the same fields."""
    if rows:
        columns, places = ", ".join(_columns(model, rows[0])), ", ".join(["%s"] * len(rows[0]))
        each_row = ", ".join([f"({places})"] * len(rows))
        values = [value for row in rows for value in _values(model, row)]
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {_table(model)} ({columns}) VALUES {each_row}", values)


def update(model: type[Model], where: Mapping[str, Any], changes: Mapping[str, Any]) -> int:
    """Like `filter(**where).update(**changes)`, for plain values."""
    settings = ", ".join(f"{column} = %s" for column in _columns(model, changes))
    conditions = " AND ".join(f"{column} = %s" for column in _columns(model, where))
    sql = f"UPDATE {_table(model)} SET {settings} WHERE {conditions}"
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(model, changes), *_values(model, where)])
        return int(cursor.rowcount)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _columns(model: type[Model], names: Iterable[str]) -> list[str]:
    return [f'"{_field(model, name).column}"' for name in names]


def _values(model: type[Model], row: Mapping[str, Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [_field(model, name).get_db_prep_save(value, database) for name, value in row.items()]


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)
