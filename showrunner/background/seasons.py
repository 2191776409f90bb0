"""The thread for the seasons' upkeep. As a Celery task it would keep a clock's task waiting."""

import logging
import threading
from contextlib import suppress

from django.db import Error as DatabaseError

from showrunner.lib import db
from showrunner.seasons import upkeep

EVERY_SECONDS = 1.0

logger = logging.getLogger(__name__)


class SeasonUpkeep(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="seasons", daemon=True)
        self._is_stopping = threading.Event()

    def run(self) -> None:
        while not self._is_stopping.wait(EVERY_SECONDS):
            try:
                with suppress(DatabaseError):  # the sweep logs it
                    db.job(upkeep.run)()
            except Exception:
                logger.exception("The seasons could not be brought up to date.")

    def stop(self) -> None:
        self._is_stopping.set()
        if self.is_alive():
            self.join()
