import signal
from argparse import ArgumentParser, Namespace

from django.conf import settings

from showrunner.cli import Failure, ending, show, startup

_TASK_SECONDS = 20
"""How long the running task has to finish, once the worker has been asked to stop."""


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> None:
    startup.set_up()
    if not settings.REDIS_URL:
        raise Failure("a worker of its own needs REDIS_URL. Without it, `serve` has one inside.")
    startup.open_database()
    startup.check_redis()
    from showrunner import celery

    def stop(*_: object) -> None:
        celery.stop_worker()
        ending.at_the_latest(_TASK_SECONDS)

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, stop)
    with ending.whole_process(has_worker=True):
        show("The worker is running.")
        worker = celery.new_worker()
        worker.start()
        # Celery logs an error that ends its loop, and returns instead of raising.
        if worker.exitcode:
            raise Failure("the worker has stopped because of the error above.")
