"""The files of uploaded pictures, kept in step with the transactions that name them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction

from showrunner.lib import world


def path_of(file: str) -> Path:
    return Path(settings.MEDIA_ROOT, file)


@contextmanager
def stored(picture: bytes | None) -> Iterator[str]:
    """Write the picture before any screen is told its name, and delete it if the block fails."""
    if picture is None:
        yield ""
        return
    path = path_of(f"{world.nonce()}.webp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture)
        yield path.name
    except BaseException:
        if path.exists():
            path.unlink()
        raise


def delete_on_commit(file: str) -> None:
    if file:
        transaction.on_commit(partial(path_of(file).unlink, missing_ok=True), robust=True)
