"""The rows that refer to a contestant.

They are found from the models, since the apps that have some of them are layered above the roster.
"""

from typing import Any, TypeAlias

from django.db.models import ForeignKey, ManyToOneRel, QuerySet

from showrunner.models import Contestant

Reference: TypeAlias = "ForeignKey[Any, Any]"


def every() -> list[Reference]:
    relations = Contestant._meta.get_fields(include_hidden=True)
    return [each.field for each in relations if isinstance(each, ManyToOneRel)]


def rows(reference: Reference, contestant: Contestant) -> QuerySet[Any]:
    return reference.model._default_manager.filter(**{reference.name: contestant})


def unreferenced(among: QuerySet[Contestant]) -> QuerySet[Contestant]:
    for each in every():
        referring = each.model._default_manager.exclude(**{each.name: None})
        among = among.exclude(id__in=referring.values(each.name))
    return among
