"""Copying the database's rows out and back in.

Both use the historical models of the backup's own migrations. So a later version restores an old
backup with its old schema, and then migrates it like any other database.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models import Model

from showrunner.backups.archive import Reader, Unusable, Writer
from showrunner.lib import db


def dump(backup: Writer) -> None:
    with _snapshot():
        executor = MigrationExecutor(connection)
        applied = sorted(".".join(key) for key in executor.recorder.applied_migrations())
        if not applied:
            raise Unusable("the database is empty, so there is nothing to back up.")
        backup.manifest.migrations = applied
        state = ProjectState()
        for migration in _in_order(executor, applied):
            state = migration.mutate_state(state, preserve=False)
        for model in _models(state):
            fields = model._meta.concrete_fields
            rows = model._base_manager.order_by("pk").values_list(*(f.attname for f in fields))
            backup.add_table(model._meta.db_table, [f.attname for f in fields], rows.iterator())


def load(backup: Reader) -> None:
    if connection.introspection.table_names():
        raise Unusable("the database is not empty. Give DATABASE_URL a new, empty one.")
    is_postgresql = connection.vendor == "postgresql"
    # SQLite cannot be migrated inside a transaction. Its file is simply thrown away on a failure.
    with db.writing() if is_postgresql else nullcontext():
        executor = MigrationExecutor(connection)
        plan = [(each, False) for each in _in_order(executor, backup.manifest.migrations)]
        models = _models(executor.migrate([], plan))
        with db.writing(), connection.cursor() as cursor:
            if is_postgresql:
                # Migrations leave constraints immediate, but Stage and Match refer to each other.
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            for model in models:
                _fill(model, backup)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction. `atomic` would take SQLite's write lock, and taps would wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
        else:
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            # Writing the backup to a slow USB stick leaves the transaction idle.
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _in_order(executor: MigrationExecutor, names: list[str]) -> list[Migration]:
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    known = [migration for migration, _backwards in plan if str(migration) in names]
    if len(known) < len(names):
        raise Unusable("this data was written by a later version of Showrunner.")
    return known


def _models(state: ProjectState) -> list[type[Model]]:
    models = state.apps.get_models(include_auto_created=True)
    return sorted((m for m in models if not m._meta.proxy), key=lambda m: m._meta.db_table)


def _fill(model: type[Model], backup: Reader) -> None:
    """In plain SQL, since the ORM would give some columns new values, such as the time."""
    table, quote = model._meta.db_table, connection.ops.quote_name
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in backup.manifest.columns[table]]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = (
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in backup.rows(table)
    )
    with connection.cursor() as cursor:
        places = ", ".join(["%s"] * len(fields))
        insert = f"INSERT INTO {quote(table)} ({columns}) VALUES ({places})"
        while batch := list(islice(rows, 1000)):
            cursor.executemany(insert, batch)
