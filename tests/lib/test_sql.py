import pytest
from django.db import IntegrityError

from showrunner.lib import sql
from showrunner.models import Access, Entry, Stage


def fields(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def test_a_prepared_query_gives_what_the_orm_does_for_each_value(api):
    rows = Access.objects.select_related("stage").order_by("role")
    of_stage = sql.Prepared(rows.filter(stage=sql.Param("stage")).exclude(role="red"))

    for stage in (api.stage(), api.stage()):
        found, expected = of_stage(stage=stage.id), rows.filter(stage=stage.id).exclude(role="red")
        assert found
        assert [fields(each) for each in found] == [fields(each) for each in expected]
        assert fields(found[0].stage) == fields(Stage.objects.get(id=stage.id))
    assert of_stage(stage="' OR 1=1 --") == []


def test_a_prepared_list_of_values_keeps_their_order_and_types(stage):
    rows = Stage.objects.values_list("epochs", "created_at", "closed", "id")

    assert sql.Prepared(rows)() == list(rows)


def test_an_update_changes_only_the_rows_and_fields_named(api):
    one, other = api.stage(), api.stage()
    before = {each.id: fields(each) for each in Stage.objects.all()}
    changes = {"name": "It's 100% %s", "away": ["red"], "replay": None, "blank": True}

    assert sql.update(Stage, {"id": other.id, "closed": True}, changes) == 0
    assert sql.update(Stage, {"id": one.id, "closed": False}, changes) == 1

    after = {each.id: fields(each) for each in Stage.objects.all()}
    assert after == {**before, one.id: before[one.id] | changes}
    assert Stage.objects.filter(replay__isnull=True).count() == 2


def test_an_insert_keeps_the_constraints(db):
    row = {"chain": "c", "seq": 1, "text": "{}", "hash": "h", "seed": ""}
    sql.insert(Entry, [row, row | {"seq": 2}])

    assert list(Entry.objects.order_by("seq").values(*row)) == [row, row | {"seq": 2}]
    with pytest.raises(IntegrityError):
        sql.insert(Entry, [row])
