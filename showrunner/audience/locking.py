"""A change that a guest makes. It takes the stage's lock, so no reveal can come in its middle."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from showrunner.lib import db, signals
from showrunner.models import Stage


@contextmanager
def locked(stage_id: str) -> Iterator[Stage]:
    """Raise the stage's `guests_version` or `answers_version` to have its screens drawn again."""
    with db.writing():
        stage = Stage.objects.select_for_update().get(id=stage_id)
        revision = stage.revision
        yield stage
        if stage.revision != revision:
            stage.save(update_fields=["guests_joined", "guests_version", "answers_version"])
            transaction.on_commit(partial(signals.audience_changed.send, None, stage_id=stage_id))
